//! Says what becomes of each line from the server.

use std::sync::Arc;

use memchr::memmem::Finder;

use crate::catalog::Catalog;
use crate::cli::Schemas;
use crate::json::splice;
use crate::lister::Lister;
use crate::message::{Forward, Message, Messages};
use crate::tools::Page;

const LIST_CHANGED: &str = "notifications/tools/list_changed";

pub struct Responses {
    schemas: Schemas,
    catalog: Arc<Catalog>,
    lister: Arc<Lister>,
    /// Without the slashes, which some servers escape.
    list_changed_finder: Finder<'static>,
}

impl Responses {
    pub fn new(schemas: Schemas, catalog: Arc<Catalog>, lister: Arc<Lister>) -> Self {
        Self {
            schemas,
            catalog,
            lister,
            list_changed_finder: Finder::new("list_changed"),
        }
    }

    /// Has to be called before the client gets the line, which it may answer with a call at once.
    pub fn decide(&self, line: &[u8]) -> Forward {
        self.lister.server_wrote();
        // Most lines are results, and a search is far cheaper than parsing them.
        if !self.lister.is_mentioned_in(line)
            && !self.catalog.expects_pages()
            && self.list_changed_finder.find(line).is_none()
        {
            return Forward::AsItCame;
        }
        let Some(messages) = Messages::parse(line) else {
            return self.decide_unreadable(line);
        };
        let forwards = messages.items.iter().map(|message| self.follow(message));
        messages.forward(forwards.collect())
    }

    /// A broken or overlong line passes, unless it is about the gateway's own request.
    pub fn decide_unreadable(&self, line: &[u8]) -> Forward {
        if self.lister.is_mentioned_in(line) {
            self.lister.receive_unreadable(line);
            Forward::Nothing
        } else {
            Forward::AsItCame
        }
    }

    fn follow(&self, message: &Message<'_>) -> Forward {
        if message.is(LIST_CHANGED) {
            self.catalog.list_changed();
        }
        let Some(id) = message.answered_id() else {
            return Forward::AsItCame;
        };
        let result = message.members.get("result");
        if self.lister.is_mentioned_in(id.as_bytes()) {
            self.lister.receive(id, result);
            return Forward::Nothing;
        }
        let Some(request) = self.catalog.take_request(id) else {
            return Forward::AsItCame;
        };
        let Some(page) = result.and_then(Page::parse) else {
            return Forward::AsItCame;
        };
        self.catalog.add_page(&request, &page);
        match self.schemas {
            Schemas::Original => Forward::AsItCame,
            Schemas::Plain => Forward::Changed(splice(message.text, page.plain_schemas())),
        }
    }
}
