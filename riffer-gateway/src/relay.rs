//! Moves lines between the client and the server.
//!
//! Each direction has a thread, which writes a line on itself. Two more take what must not block them: the gateway's
//! own answers, which a client may be slow to read, and the lines that wait for a listing.

use std::io;
use std::process::ChildStdout;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::message::has_only_responses;
use crate::pipe::{Line, Reader, Writer};
use crate::session::{ClientAction, ServerAction, Session};

/// With this many lines held, the client has to wait.
const MAX_HELD: usize = 4096;
const POLL: Duration = Duration::from_millis(5);

/// The running threads. An error in one means that a pipe has closed, which ends it like the end of its input.
pub struct Relay {
    shared: Arc<Shared>,
    upstream: JoinHandle<io::Result<()>>,
    downstream: JoinHandle<io::Result<()>>,
}

struct Shared {
    session: Arc<Session>,
    to_server: Arc<Writer>,
    to_client: Writer,
    answers: Sender<String>,
    /// How many of the answers are not yet written.
    unwritten_answers: AtomicUsize,
    /// How many of the held lines are not yet dealt with.
    held: AtomicUsize,
}

struct HeldLine {
    line: Vec<u8>,
    arrived: Instant,
}

impl Relay {
    pub fn start(session: Arc<Session>, to_server: Arc<Writer>, from_server: ChildStdout) -> Self {
        let (answers, answer_queue) = mpsc::channel();
        let (hold, held_queue) = mpsc::sync_channel(MAX_HELD);
        let shared = Arc::new(Shared {
            session,
            to_server,
            to_client: Writer::new(io::stdout()),
            answers,
            unwritten_answers: AtomicUsize::new(0),
            held: AtomicUsize::new(0),
        });
        shared.spawn(move |shared| shared.write_answers(answer_queue));
        shared.spawn(move |shared| shared.release_held(held_queue));
        let upstream = shared.spawn(move |shared| shared.relay_client(&hold));
        let downstream = shared.spawn(move |shared| shared.relay_server(from_server));
        Self {
            shared,
            upstream,
            downstream,
        }
    }

    /// Whether all of the client's lines are dealt with, or the server takes no more.
    pub fn input_has_ended(&self) -> bool {
        self.upstream.is_finished() && !self.shared.is_holding()
    }

    /// Whether all of the server's lines are dealt with, or the client takes no more.
    pub fn output_has_ended(&self) -> bool {
        self.downstream.is_finished()
    }

    pub fn is_holding(&self) -> bool {
        self.shared.is_holding()
    }

    /// Whether a line is on its way to the client.
    pub fn is_writing(&self) -> bool {
        self.shared.unwritten_answers.load(Ordering::SeqCst) > 0 || self.shared.to_client.is_busy()
    }

    /// A number that grows with each line in either direction.
    pub fn traffic(&self) -> u64 {
        self.shared.to_server.lines() + self.shared.to_client.lines()
    }

    /// Does nothing while a line is on its way to the server.
    pub fn try_close_server_input(&self) {
        self.shared.to_server.try_close();
    }
}

impl Shared {
    fn spawn<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> T + Send + 'static,
    ) -> JoinHandle<T> {
        let shared = Arc::clone(self);
        thread::spawn(move || work(&shared))
    }

    fn relay_client(&self, hold: &SyncSender<HeldLine>) -> io::Result<()> {
        let mut reader = Reader::new(io::stdin().lock());
        while let Some(line) = reader.next_line()? {
            match line {
                Line::Whole(line) => self.route(line, hold)?,
                Line::TooLong(line) => {
                    while self.is_holding() {
                        thread::sleep(POLL);
                    }
                    self.to_server.copy(line)?;
                }
            }
        }
        Ok(())
    }

    /// Lines keep their order behind a held call, so its cancellation cannot overtake it. Only the client's responses
    /// go ahead: the server may need one, such as its roots, before it lists its tools.
    fn route(&self, line: &[u8], hold: &SyncSender<HeldLine>) -> io::Result<()> {
        let may_go = !self.is_holding() || has_only_responses(line);
        if may_go && let Some(action) = self.session.try_client_line(line) {
            return self.act(line, action);
        }
        self.held.fetch_add(1, Ordering::SeqCst);
        hold.send(HeldLine {
            line: line.to_vec(),
            arrived: Instant::now(),
        })
        .map_err(io::Error::other)
    }

    fn release_held(&self, queue: Receiver<HeldLine>) {
        for HeldLine { line, arrived } in queue {
            let action = self.session.try_client_line(&line);
            let action = action.unwrap_or_else(|| self.session.call_after_listing(&line, arrived));
            _ = self.act(&line, action);
            self.held.fetch_sub(1, Ordering::SeqCst);
        }
    }

    fn is_holding(&self) -> bool {
        self.held.load(Ordering::SeqCst) > 0
    }

    fn act(&self, line: &[u8], action: ClientAction) -> io::Result<()> {
        match action {
            ClientAction::Pass => self.to_server.write(line),
            ClientAction::PassThenFree(_arguments) => self.to_server.write(line),
            ClientAction::Replace(line) => self.to_server.write(&line),
            ClientAction::Answer(answer) => {
                self.unwritten_answers.fetch_add(1, Ordering::SeqCst);
                self.answers.send(answer).map_err(io::Error::other)
            }
        }
    }

    fn write_answers(&self, queue: Receiver<String>) {
        for answer in queue {
            _ = self.to_client.write(answer.as_bytes());
            self.unwritten_answers.fetch_sub(1, Ordering::SeqCst);
        }
    }

    fn relay_server(&self, from_server: ChildStdout) -> io::Result<()> {
        let mut reader = Reader::new(from_server);
        while let Some(line) = reader.next_line()? {
            match line {
                Line::Whole(line) => match self.session.server_line(line) {
                    ServerAction::Pass => self.to_client.write(line)?,
                    ServerAction::Replace(line) => self.to_client.write(&line)?,
                    ServerAction::Drop => {}
                },
                Line::TooLong(line) if self.session.take_unreadable(line.start) => {
                    line.discard()?
                }
                Line::TooLong(line) => self.to_client.copy(line)?,
            }
        }
        Ok(())
    }
}
