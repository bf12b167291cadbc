//! Moves lines between the client and the server.
//!
//! Each direction has a thread, which writes a line on itself. Two more take what must not block them: the gateway's
//! own answers, which a client may be slow to read, and the lines that wait for a listing.

use std::io;
use std::process::ChildStdout;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use crate::backlog::Backlog;
use crate::message::{Forward, has_only_responses};
use crate::pipe::{Line, Reader, Writer};
use crate::requests::{Action, Requests};
use crate::responses::Responses;

/// The running threads. An error in one means that a pipe has closed, which ends it like the end of its input.
pub struct Relay {
    shared: Arc<Shared>,
    upstream: JoinHandle<io::Result<()>>,
    downstream: JoinHandle<io::Result<()>>,
}

struct Shared {
    requests: Requests,
    responses: Responses,
    to_server: Arc<Writer>,
    to_client: Writer,
    answers: Backlog,
    held: Backlog,
}

impl Relay {
    pub fn start(
        requests: Requests,
        responses: Responses,
        to_server: Arc<Writer>,
        from_server: ChildStdout,
    ) -> Self {
        let shared = Arc::new(Shared {
            requests,
            responses,
            to_server,
            to_client: Writer::new(io::stdout()),
            answers: Backlog::default(),
            held: Backlog::default(),
        });
        shared.spawn(Shared::write_answers);
        shared.spawn(Shared::release_held);
        let upstream = shared.spawn(Shared::relay_client);
        let downstream = shared.spawn(move |shared| shared.relay_server(from_server));
        Self {
            shared,
            upstream,
            downstream,
        }
    }

    /// Whether all of the client's lines are dealt with, or the server takes no more.
    pub fn input_has_ended(&self) -> bool {
        self.upstream.is_finished() && !self.is_holding()
    }

    /// Whether all of the server's lines are dealt with, or the client takes no more.
    pub fn output_has_ended(&self) -> bool {
        self.downstream.is_finished()
    }

    pub fn is_holding(&self) -> bool {
        !self.shared.held.is_empty()
    }

    pub fn log_has_failed(&self) -> bool {
        self.shared.requests.log_has_failed()
    }

    /// Whether a line is on its way to the client.
    pub fn is_writing(&self) -> bool {
        !self.shared.answers.is_empty() || self.shared.to_client.is_busy()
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

    fn relay_client(&self) -> io::Result<()> {
        let mut reader = Reader::new(io::stdin().lock());
        while let Some(line) = reader.next_line()? {
            match line {
                Line::Whole(line) => self.route(line)?,
                Line::TooLong(line) => {
                    self.held.wait_until_empty();
                    self.requests
                        .pass_unread(line.start, "its line is too long");
                    self.to_server.copy(line)?;
                }
            }
        }
        Ok(())
    }

    /// Lines keep their order behind a held call. Only the client's responses go ahead: the server may need one, such
    /// as its roots, before it lists its tools.
    fn route(&self, line: &[u8]) -> io::Result<()> {
        let may_go = self.held.is_empty() || has_only_responses(line);
        if may_go && let Some(action) = self.requests.try_decide(line) {
            return self.act(line, action);
        }
        self.requests.note_held(line);
        self.held.push(line.to_vec());
        Ok(())
    }

    fn release_held(&self) {
        self.held.serve(|line, arrived| {
            _ = self.act(line, self.requests.decide_held(line, arrived));
        });
    }

    fn act(&self, line: &[u8], action: Action) -> io::Result<()> {
        if let Some(answer) = action.to_client {
            self.answers.push(answer);
        }
        let forwarded = action.to_server.bytes(line);
        forwarded.map_or(Ok(()), |line| self.to_server.write(line))
    }

    fn write_answers(&self) {
        self.answers
            .serve(|answer, _| _ = self.to_client.write(answer));
    }

    fn relay_server(&self, from_server: ChildStdout) -> io::Result<()> {
        let mut reader = Reader::new(from_server);
        while let Some(line) = reader.next_line()? {
            match line {
                Line::Whole(line) => {
                    if let Some(line) = self.responses.decide(line).bytes(line) {
                        self.to_client.write(line)?;
                    }
                }
                Line::TooLong(line) => match self.responses.decide_unreadable(line.start) {
                    Forward::Nothing => line.discard()?,
                    _ => self.to_client.copy(line)?,
                },
            }
        }
        Ok(())
    }
}
