//! The tools that the gateway knows now, from the client's listings and from its own.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use crate::message::id_key;
use crate::tools::{ListedTool, Page, Tools};

#[derive(Default)]
pub struct Catalog(Mutex<State>);

#[derive(Default)]
struct State {
    tools: Tools,
    version: Version,
    /// The client's `tools/list` requests that have no answer yet, by id.
    requests: HashMap<String, PageRequest>,
}

/// How often the server has said that its list changed. What was asked for under an earlier version may be outdated.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Version(u64);

pub struct PageRequest {
    is_first: bool,
    version: Version,
}

impl Catalog {
    pub fn get(&self, name: &str) -> Option<Arc<ListedTool>> {
        self.state().tools.get(name).cloned()
    }

    pub fn version(&self) -> Version {
        self.state().version
    }

    /// Forgets every tool, since an old schema could refuse a call that has become valid.
    pub fn list_changed(&self) {
        let mut state = self.state();
        state.tools = Tools::default();
        state.version.0 += 1;
    }

    /// Takes a whole list that was asked for under `version`, and tells whether it is still current.
    pub fn replace(&self, tools: &Tools, version: Version) -> bool {
        let mut state = self.state();
        let is_current = state.version == version;
        if is_current {
            state.tools = tools.clone();
        }
        is_current
    }

    /// Takes a page of the gateway's own listing, which may yet break off.
    pub fn extend(&self, page: &Page<'_>, version: Version) {
        let is_first = false;
        self.add_page(&PageRequest { is_first, version }, page);
    }

    pub fn expect_page(&self, id: &str, is_first: bool) {
        let mut state = self.state();
        let request = PageRequest {
            is_first,
            version: state.version,
        };
        state.requests.insert(id_key(id), request);
    }

    pub fn expects_pages(&self) -> bool {
        !self.state().requests.is_empty()
    }

    pub fn take_request(&self, id: &str) -> Option<PageRequest> {
        self.state().requests.remove(&id_key(id))
    }

    /// Pages add up, and a first page starts the list anew.
    pub fn add_page(&self, request: &PageRequest, page: &Page<'_>) {
        let mut state = self.state();
        if request.version != state.version {
            return;
        }
        if request.is_first {
            state.tools = Tools::default();
        }
        state.tools.add(page);
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0
            .lock()
            .expect("nothing panics while it holds the lock")
    }
}
