//! Plays the client of a running gateway.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::LazyLock;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde_json::Value;

/// Only a gateway that hangs gets near this.
const PATIENCE: Duration = Duration::from_secs(120);

static GATEWAY: LazyLock<String> = LazyLock::new(|| {
    let build = ["build", "--quiet", "--message-format=json", "-p", "riffer-examples", "--example", "gateway"];
    let output = Command::new(env!("CARGO")).args(build).stderr(Stdio::inherit()).output().unwrap();
    let mut messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().map(Result::unwrap);
    messages.find_map(|message| message["executable"].as_str().map(String::from)).expect("the gateway builds")
});

pub fn gateway() -> Command {
    Command::new(&*GATEWAY)
}

pub struct Client {
    pub input: Option<ChildStdin>,
    pub output: Option<BufReader<ChildStdout>>,
    /// Dropping it ends the watch.
    watch: Sender<()>,
    watchdog: JoinHandle<Child>,
}

/// How the gateway ended.
#[derive(Debug)]
pub struct End {
    pub code: i32,
    pub unread: String,
    pub log: String,
}

impl Client {
    /// Starts a gateway in front of a shell script.
    pub fn start(server: &str) -> Self {
        let mut command = gateway();
        command.args(["sh", "-c", server]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (input, output) = (child.stdin.take(), child.stdout.take().map(BufReader::new));
        let (watch, ended) = mpsc::channel();
        let watchdog = thread::spawn(move || {
            if ended.recv_timeout(PATIENCE) == Err(mpsc::RecvTimeoutError::Timeout) {
                child.kill().unwrap();
            }
            child
        });
        Self { input, output, watch, watchdog }
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.input.as_mut().unwrap().write_all(bytes.as_ref()).unwrap();
    }

    pub fn receive(&mut self) -> Vec<u8> {
        let mut line = Vec::new();
        self.output.as_mut().unwrap().read_until(b'\n', &mut line).unwrap();
        line
    }

    /// Sends a line, and gives the next one that comes.
    pub fn exchange(&mut self, line: impl ToString) -> String {
        self.send(line.to_string() + "\n");
        String::from_utf8(self.receive()).unwrap().strip_suffix('\n').expect("a whole line").into()
    }

    /// Waits for the gateway to end by itself.
    pub fn end(mut self) -> End {
        let mut unread = String::new();
        if let Some(output) = &mut self.output {
            output.read_to_string(&mut unread).unwrap();
        }
        drop(self.watch);
        let output = self.watchdog.join().unwrap().wait_with_output().unwrap();
        End { code: output.status.code().expect("no hang"), unread, log: String::from_utf8(output.stderr).unwrap() }
    }

    pub fn hang_up(mut self) -> End {
        self.input = None;
        self.end()
    }
}
