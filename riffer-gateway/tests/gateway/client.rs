//! Plays the client of a running gateway.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// Only a gateway that hangs gets near this.
const PATIENCE: Duration = Duration::from_secs(120);

pub fn gateway() -> Command {
    Command::new(env!("CARGO_BIN_EXE_riffer-gateway"))
}

pub struct Client {
    pub pid: u32,
    pub input: Option<ChildStdin>,
    pub output: Option<BufReader<ChildStdout>>,
    /// Dropping it ends the watch.
    watch: Sender<()>,
    watchdog: JoinHandle<Child>,
}

/// How the gateway ended.
#[derive(Debug)]
pub struct End {
    /// `None` if it was killed.
    pub code: Option<i32>,
    pub unread: String,
    pub log: String,
}

impl Client {
    /// Starts a gateway in front of a shell script.
    pub fn start(server: &str) -> Self {
        Self::start_with(&[], server)
    }

    pub fn start_with(flags: &[&str], server: &str) -> Self {
        let mut command = gateway();
        command.args(flags);
        command
            .args(["sh", "-c", server])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let pid = child.id();
        let input = child.stdin.take();
        let output = child.stdout.take().map(BufReader::new);
        let (watch, ended) = mpsc::channel();
        let watchdog = thread::spawn(move || {
            if ended.recv_timeout(PATIENCE) == Err(mpsc::RecvTimeoutError::Timeout) {
                child.kill().unwrap();
            }
            child
        });
        Self {
            pid,
            input,
            output,
            watch,
            watchdog,
        }
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.input
            .as_mut()
            .unwrap()
            .write_all(bytes.as_ref())
            .unwrap();
    }

    pub fn send_line(&mut self, line: impl ToString) {
        self.send(line.to_string() + "\n");
    }

    pub fn receive(&mut self) -> Vec<u8> {
        let mut line = Vec::new();
        self.output
            .as_mut()
            .unwrap()
            .read_until(b'\n', &mut line)
            .unwrap();
        line
    }

    /// Sends a line, and gives the next one that comes.
    pub fn exchange(&mut self, line: impl ToString) -> String {
        self.send_line(line);
        self.receive_text()
    }

    pub fn receive_text(&mut self) -> String {
        String::from_utf8(self.receive())
            .unwrap()
            .strip_suffix('\n')
            .expect("a whole line")
            .into()
    }

    /// Waits for the gateway to end by itself.
    pub fn end(mut self) -> End {
        let mut unread = String::new();
        if let Some(output) = &mut self.output {
            output.read_to_string(&mut unread).unwrap();
        }
        drop(self.watch);
        let output = self.watchdog.join().unwrap().wait_with_output().unwrap();
        End {
            code: output.status.code(),
            unread,
            log: String::from_utf8(output.stderr).unwrap(),
        }
    }

    pub fn hang_up(mut self) -> End {
        self.input = None;
        self.end()
    }
}
