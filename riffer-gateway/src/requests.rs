//! Says what becomes of each line from the client.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;

use memchr::memmem;
use riffer_runtime::Options;

use crate::calls::{Call, Verdict};
use crate::catalog::Catalog;
use crate::cli::{Cli, OnInvalid};
use crate::lister::Lister;
use crate::log::{CallLog, Entry, Outcome, is_bare_name, warn};
use crate::message::{Forward, Message, Messages, id_key};

pub struct Requests {
    options: Options,
    on_invalid: OnInvalid,
    log: CallLog,
    catalog: Arc<Catalog>,
    lister: Arc<Lister>,
    /// The ids that are cancelled by a line which is still held.
    cancelled: Mutex<HashSet<String>>,
}

pub struct Action {
    pub to_server: Forward,
    /// The gateway's own answer.
    pub to_client: Option<Vec<u8>>,
}

struct Reading {
    /// The name that the server lists the tool by.
    tool: Option<String>,
    verdict: Verdict,
}

impl Requests {
    pub fn new(cli: &Cli, log: CallLog, catalog: Arc<Catalog>, lister: Arc<Lister>) -> Self {
        Self {
            options: cli.options(),
            on_invalid: cli.on_invalid,
            log,
            catalog,
            lister,
            cancelled: Mutex::default(),
        }
    }

    pub fn log_has_failed(&self) -> bool {
        self.log.has_failed()
    }

    /// Never waits. `None` means that the line has a call for which the tools have to be listed first.
    pub fn try_decide(&self, line: &[u8]) -> Option<Action> {
        let Some(messages) = Messages::parse(line) else {
            return Some(self.pass_unread(line, "its line is no JSON"));
        };
        let mut readings = Vec::new();
        for call in messages.items.iter().filter_map(Call::new) {
            readings.push(self.read_by_catalog(&call)?);
        }
        Some(self.conclude(&messages, readings))
    }

    /// Has to be called before a line is held, since it may cancel a call that is held ahead of it.
    pub fn note_held(&self, line: &[u8]) {
        if let Some(messages) = Messages::parse(line) {
            let ids = messages.items.iter().filter_map(Message::cancelled_id);
            self.cancelled().extend(ids.map(id_key));
        }
    }

    /// Waits for a listing if one is needed.
    pub fn decide_held(&self, line: &[u8], arrived: Instant) -> Action {
        let Some(messages) = Messages::parse(line) else {
            return self.pass_unread(line, "its line is no JSON");
        };
        let calls = messages.items.iter().filter_map(Call::new);
        let readings = calls.map(|call| {
            self.read_by_catalog(&call)
                .or_else(|| self.read_after_listing(&call, arrived))
                .unwrap_or(Reading::without_tool(Verdict::Unread))
        });
        self.conclude(&messages, readings.collect())
    }

    /// Logs a line that cannot be read, if it looks like a call.
    pub fn pass_unread(&self, line: &[u8], reason: &str) -> Action {
        let spellings = [r#""tools/call""#, r#""tools\/call""#];
        if (spellings.iter()).any(|method| memmem::find(line, method.as_bytes()).is_some()) {
            warn_unread(reason);
            self.log.record(&Entry {
                tool: None,
                outcome: Outcome::Unread,
                mistakes: &[],
            });
        }
        Action {
            to_server: Forward::AsItCame,
            to_client: None,
        }
    }

    /// An expired schema is good enough to let a call pass, but not to change or refuse it.
    fn read_by_catalog(&self, call: &Call<'_>) -> Option<Reading> {
        let name = match call.tool_name() {
            Ok(name) => name,
            Err(verdict) => return Some(Reading::without_tool(verdict)),
        };
        let tool = self.catalog.get(name)?;
        let verdict = call.read(name, &tool, &self.options);
        let stands = matches!(verdict, Verdict::Valid | Verdict::Unread) || !tool.has_expired();
        stands.then(|| Reading {
            tool: Some(tool.name.clone()),
            verdict,
        })
    }

    /// Only a whole list can tell which tool `Delete` means. One that broke off still gives the exact names in it.
    fn read_after_listing(&self, call: &Call<'_>, arrived: Instant) -> Option<Reading> {
        let name = call.name.as_deref()?;
        let Some(tools) = self.lister.list(arrived, call.message.client_meta()) else {
            return self.read_by_catalog(call);
        };
        let tool = tools.find(name)?;
        Some(Reading {
            tool: Some(tool.name.clone()),
            verdict: call.read(name, tool, &self.options),
        })
    }

    /// Takes a reading for each call among the messages.
    fn conclude(&self, messages: &Messages<'_>, readings: Vec<Reading>) -> Action {
        let mut readings = readings.into_iter();
        let mut forwards = Vec::new();
        let mut answers = Vec::new();
        for message in &messages.items {
            let call = Call::new(message).and_then(|call| Some((call, readings.next()?)));
            let (forward, answer) = match call {
                Some((call, reading)) => self.conclude_call(&call, reading),
                None => (self.follow(message), None),
            };
            forwards.push(forward);
            answers.extend(answer);
        }
        let answers: Vec<_> = answers.iter().map(String::as_bytes).collect();
        Action {
            to_server: messages.forward(forwards),
            to_client: messages.line_of(&answers),
        }
    }

    /// Takes note of a message that is no call.
    fn follow(&self, message: &Message<'_>) -> Forward {
        if let Some(id) = message.id().filter(|_| message.is("tools/list")) {
            self.catalog.expect_page(id, !message.params.has("cursor"));
        }
        if let Some(id) = message.cancelled_id() {
            self.cancelled().remove(&id_key(id));
        }
        Forward::AsItCame
    }

    /// Logs the call. Gives what the server gets, and what the client does.
    fn conclude_call(&self, call: &Call<'_>, reading: Reading) -> (Forward, Option<String>) {
        let id = call.message.id();
        let is_cancelled = id.is_some_and(|id| self.cancelled().contains(&id_key(id)));
        let mut answer = None;
        let (forward, outcome, mistakes) = match reading.verdict {
            _ if is_cancelled => (Forward::Nothing, Outcome::Cancelled, Vec::new()),
            Verdict::Valid => (Forward::AsItCame, Outcome::Valid, Vec::new()),
            Verdict::Unread => (Forward::AsItCame, Outcome::Unread, Vec::new()),
            Verdict::Malformed(reason) => {
                warn_unread(reason);
                (Forward::AsItCame, Outcome::Unread, Vec::new())
            }
            Verdict::Recovered(message, mistakes) => {
                (Forward::Changed(message), Outcome::Recovered, mistakes)
            }
            Verdict::Invalid(_, mistakes) if self.on_invalid == OnInvalid::Forward => {
                (Forward::AsItCame, Outcome::Forwarded, mistakes)
            }
            Verdict::Invalid(feedback, mistakes) => {
                answer = Some(call.refusal(&feedback));
                (Forward::Nothing, Outcome::Refused, mistakes)
            }
        };
        if !call.is_continuation() {
            let written = call.name.as_deref().filter(|name| is_bare_name(name));
            self.log.record(&Entry {
                tool: reading.tool.as_deref().or(written),
                outcome,
                mistakes: &mistakes,
            });
        }
        (forward, answer)
    }

    fn cancelled(&self) -> MutexGuard<'_, HashSet<String>> {
        self.cancelled
            .lock()
            .expect("nothing panics while it holds the lock")
    }
}

impl Reading {
    fn without_tool(verdict: Verdict) -> Self {
        Self {
            tool: None,
            verdict,
        }
    }
}

fn warn_unread(reason: &str) {
    warn(format_args!("a call passes unread: {reason}"));
}
