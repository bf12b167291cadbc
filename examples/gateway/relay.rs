//! Moves lines between the client and the server, on a thread for each direction, and ends when either side does.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::calls::Action;
use crate::log::log;
use crate::session::Session;

/// How long a silent server has to exit, once either side has ended.
const GRACE: Duration = Duration::from_secs(5);
/// How long to wait for more output from a server that has exited. A process that it started may hold the pipe open.
const LINGER: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(25);
const UNPOISONED: &str = "nothing panics while it holds the lock";

struct Relay {
    session: Session,
    /// `None` once it is closed.
    server_input: Mutex<Option<ChildStdin>>,
    /// Held while a line is written to the client, so that lines never mix.
    output: Mutex<Output>,
}

/// The way to the client.
struct Output {
    last_write: Instant,
    /// Only the server's last line can lack its line break.
    unterminated: bool,
}

pub fn run(command: &mut Command) -> io::Result<ExitStatus> {
    let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let server_output = BufReader::new(server.stdout.take().expect("it is piped"));
    let relay = Arc::new(Relay {
        session: Session::default(),
        server_input: Mutex::new(server.stdin.take()),
        output: Mutex::new(Output { last_write: Instant::now(), unterminated: false }),
    });
    // The gateway's own answers are queued, so that a client that is slow to read can still send. `None` ends the queue.
    let (answers, queue) = mpsc::channel::<Option<String>>();
    let end_of_answers = answers.clone();
    let answering = relay
        .spawn(move |relay| queue.iter().map_while(|it| it).try_for_each(|it| relay.output().write(it.as_bytes())));
    let upstream = relay.spawn(move |relay| for_each_line(io::stdin().lock(), |line| relay.route(line, &answers)));
    let downstream = relay.spawn(move |relay| {
        for_each_line(server_output, |line| {
            // Taken first, so that the time spent on a long line does not count as silence.
            let mut output = relay.output();
            relay.session.server_sent(line);
            output.write(line)
        })
    });

    while !upstream.is_finished() && !downstream.is_finished() && server.try_wait()?.is_none() {
        thread::sleep(POLL);
    }
    let status = relay.stop(&mut server);
    let exited = Instant::now();
    while !downstream.is_finished() && relay.silence(exited) < LINGER {
        thread::sleep(POLL);
    }
    _ = end_of_answers.send(None);
    _ = answering.join();
    status
}

fn for_each_line(mut input: impl BufRead, mut handle: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
    loop {
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        handle(&line)?;
    }
}

impl Relay {
    /// An error means that a pipe has closed, which ends the work like the end of its input.
    fn spawn(self: &Arc<Self>, work: impl FnOnce(&Self) -> io::Result<()> + Send + 'static) -> JoinHandle<()> {
        let relay = Arc::clone(self);
        thread::spawn(move || _ = work(&relay))
    }

    fn route(&self, line: &[u8], answers: &Sender<Option<String>>) -> io::Result<()> {
        let forward = |line: &[u8]| match &mut *self.server_input.lock().expect(UNPOISONED) {
            Some(input) => input.write_all(line),
            None => Err(io::ErrorKind::BrokenPipe.into()),
        };
        match self.session.client_sent(line) {
            Action::Pass => forward(line),
            Action::Forward(line) => forward(line.as_bytes()),
            Action::Answer(line) => answers.send(Some(line)).map_err(io::Error::other),
        }
    }

    fn output(&self) -> MutexGuard<'_, Output> {
        self.output.lock().expect(UNPOISONED)
    }

    /// The time without output since `start`. This waits while a line is on its way to a slow client.
    fn silence(&self, start: Instant) -> Duration {
        start.max(self.output().last_write).elapsed()
    }

    /// Closes the server's input and waits for it to exit.
    fn stop(&self, server: &mut Child) -> io::Result<ExitStatus> {
        let start = Instant::now();
        while server.try_wait()?.is_none() {
            // It is locked while a line is on its way to the server.
            if let Ok(mut input) = self.server_input.try_lock() {
                *input = None;
            }
            if self.silence(start) > GRACE {
                log("the server did not exit, so it is killed");
                server.kill()?;
                break;
            }
            thread::sleep(POLL);
        }
        server.wait()
    }
}

impl Output {
    fn write(&mut self, line: &[u8]) -> io::Result<()> {
        let mut client = io::stdout().lock();
        if self.unterminated {
            client.write_all(b"\n")?;
        }
        client.write_all(line)?;
        client.flush()?;
        *self = Self { last_write: Instant::now(), unterminated: !line.ends_with(b"\n") };
        Ok(())
    }
}
