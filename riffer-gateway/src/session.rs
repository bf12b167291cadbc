//! Follows the conversation, and says what becomes of each line.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Instant;

use memchr::memmem::Finder;
use riffer_runtime::{Options, dynamic};
use serde_json::Value;

use crate::calls::{Call, Mistake, Verdict};
use crate::catalog::Catalog;
use crate::cli::{Cli, OnInvalid, Schemas};
use crate::lister::Lister;
use crate::log::{CallLog, Entry, Outcome, is_bare_name};
use crate::message::{Message, batch, splice};
use crate::pipe::Writer;
use crate::split::SplitLine;
use crate::tools::{ListedTool, Page};

const LIST_CHANGED: &str = "notifications/tools/list_changed";

pub struct Session {
    options: Options,
    on_invalid: OnInvalid,
    schemas: Schemas,
    log: CallLog,
    catalog: Arc<Catalog>,
    lister: Arc<Lister>,
    /// Without the slashes, which some servers escape.
    list_changed_finder: Finder<'static>,
}

/// What to do with a line from the client.
pub enum ClientAction {
    Pass,
    /// Freeing a valid call's arguments can wait until the server is at work on them.
    PassThenFree(Value),
    /// Send this to the server in its place.
    Replace(Vec<u8>),
    /// Send this to the client, and nothing to the server.
    Answer(String),
}

/// What to do with a line from the server.
pub enum ServerAction {
    Pass,
    Replace(Vec<u8>),
    Drop,
}

impl Session {
    pub fn new(cli: &Cli, log: CallLog, to_server: Arc<Writer>) -> Self {
        let catalog = Arc::new(Catalog::default());
        Self {
            options: cli.options(),
            on_invalid: cli.on_invalid,
            schemas: cli.schemas,
            log,
            lister: Arc::new(Lister::new(Arc::clone(&catalog), to_server)),
            catalog,
            list_changed_finder: Finder::new("list_changed"),
        }
    }

    pub fn log_has_failed(&self) -> bool {
        self.log.has_failed()
    }

    /// Never waits. `None` means that the line is a call for which the tools have to be listed first.
    pub fn try_client_line(&self, line: &[u8]) -> Option<ClientAction> {
        if let Some(action) = self.pass_if_valid(line) {
            return Some(action);
        }
        let Some(message) = Message::parse(line) else {
            for message in batch(line).into_iter().flatten().filter_map(Message::parse) {
                self.expect_page_for(&message);
            }
            return Some(ClientAction::Pass);
        };
        self.expect_page_for(&message);
        match Call::new(line, &message) {
            Some(call) => self.decide_from_catalog(&call),
            None => Some(ClientAction::Pass),
        }
    }

    /// Waits for a listing, and then decides on a call that `try_client_line` could not.
    pub fn call_after_listing(&self, line: &[u8], arrived: Instant) -> ClientAction {
        let message = Message::parse(line);
        let Some(call) = message
            .as_ref()
            .and_then(|message| Call::new(line, message))
        else {
            return ClientAction::Pass;
        };
        let tools = self.lister.list(arrived, call.client_meta());
        match tools.as_ref().and_then(|tools| tools.find(&call.name)) {
            Some(tool) => self.conclude(&call, Some(tool), call.read(tool, &self.options)),
            None => self.conclude(&call, None, Verdict::Unread),
        }
    }

    fn expect_page_for(&self, message: &Message<'_>) {
        if let Some(id) = message.id.filter(|_| message.is("tools/list")) {
            self.catalog
                .expect_page(id, message.params.cursor.is_none());
        }
    }

    /// The fast path. It gives up on all but a valid call to a known tool, and the line is then parsed whole.
    fn pass_if_valid(&self, line: &[u8]) -> Option<ClientAction> {
        let split = SplitLine::new(line)?;
        let message = split.message()?;
        let call = Call::new(&split.envelope, &message)?;
        let tool = self.catalog.get(&call.name)?;
        let parsed = tool
            .toolbox()?
            .read(&call.name, split.arguments, &self.options)
            .ok()?;
        let dynamic::Call::Dynamic { arguments, .. } = parsed.value;
        parsed
            .recoveries
            .is_empty()
            .then(|| self.conclude(&call, Some(&tool), Verdict::Valid(arguments)))
    }

    /// An expired schema is good enough to let a call pass, but not to change or refuse it.
    fn decide_from_catalog(&self, call: &Call<'_>) -> Option<ClientAction> {
        let tool = self.catalog.get(&call.name)?;
        let verdict = call.read(&tool, &self.options);
        let stands = matches!(verdict, Verdict::Valid(_) | Verdict::Unread) || !tool.has_expired();
        stands.then(|| self.conclude(call, Some(&tool), verdict))
    }

    fn conclude(
        &self,
        call: &Call<'_>,
        tool: Option<&ListedTool>,
        verdict: Verdict,
    ) -> ClientAction {
        let (action, outcome, mistakes) = match verdict {
            Verdict::Valid(arguments) => (
                ClientAction::PassThenFree(arguments),
                Outcome::Valid,
                Vec::new(),
            ),
            Verdict::Unread => (ClientAction::Pass, Outcome::Unread, Vec::new()),
            Verdict::Recovered(line, mistakes) => {
                (ClientAction::Replace(line), Outcome::Recovered, mistakes)
            }
            Verdict::Invalid(error) => match self.on_invalid {
                OnInvalid::Forward => (
                    ClientAction::Pass,
                    Outcome::Forwarded,
                    Mistake::all_in(&error),
                ),
                OnInvalid::Refuse => (
                    ClientAction::Answer(call.refusal(&error)),
                    Outcome::Refused,
                    Mistake::all_in(&error),
                ),
            },
        };
        let name = match tool {
            Some(tool) => Some(tool.name.as_str()),
            None => is_bare_name(&call.name).then_some(call.name.as_str()),
        };
        if !call.is_continuation() {
            self.log.record(&Entry {
                tool: name,
                outcome,
                mistakes: &mistakes,
            });
        }
        action
    }

    /// Has to be called before the client gets the line, which it may answer with a call at once.
    pub fn server_line(&self, line: &[u8]) -> ServerAction {
        self.lister.server_wrote();
        // Most lines are results, and a search is far cheaper than parsing them.
        if !self.has_own_id(line)
            && !self.catalog.expects_pages()
            && self.list_changed_finder.find(line).is_none()
        {
            return ServerAction::Pass;
        }
        if let Some(message) = Message::parse(line) {
            return self.server_message(line, &message);
        }
        if let Some(items) = batch(line) {
            return self.server_batch(&items);
        }
        if self.take_unreadable(line) {
            ServerAction::Drop
        } else {
            ServerAction::Pass
        }
    }

    /// Takes a broken or overlong line from the server, and tells whether it is about the gateway's own request.
    pub fn take_unreadable(&self, line: &[u8]) -> bool {
        self.lister.receive_unreadable(line);
        self.has_own_id(line)
    }

    /// Whether the id of one of the gateway's own requests is anywhere in `text`.
    fn has_own_id(&self, text: &[u8]) -> bool {
        self.lister.is_mentioned_in(text)
    }

    /// Each item is treated like a line of its own.
    fn server_batch(&self, items: &[&[u8]]) -> ServerAction {
        let mut kept = Vec::new();
        for &item in items {
            match Message::parse(item).map_or(ServerAction::Pass, |message| {
                self.server_message(item, &message)
            }) {
                ServerAction::Pass => kept.push(Cow::Borrowed(item)),
                ServerAction::Replace(item) => kept.push(Cow::Owned(item)),
                ServerAction::Drop => {}
            }
        }
        if kept == items {
            ServerAction::Pass
        } else if kept.is_empty() {
            ServerAction::Drop
        } else {
            ServerAction::Replace([b"[", kept.join(&b',').as_slice(), b"]\n"].concat())
        }
    }

    fn server_message(&self, line: &[u8], message: &Message<'_>) -> ServerAction {
        if message.is(LIST_CHANGED) {
            self.catalog.list_changed();
        }
        let Some(id) = message.answered_id() else {
            return ServerAction::Pass;
        };
        if self.has_own_id(id.get().as_bytes()) {
            self.lister.receive(id, message);
            return ServerAction::Drop;
        }
        let Some(request) = self.catalog.take_request(id) else {
            return ServerAction::Pass;
        };
        let Some(page) = message.result.and_then(Page::parse) else {
            return ServerAction::Pass;
        };
        self.catalog.add_page(&request, &page);
        match self.schemas {
            Schemas::Original => ServerAction::Pass,
            Schemas::Plain => ServerAction::Replace(splice(line, page.plain_schemas())),
        }
    }
}
