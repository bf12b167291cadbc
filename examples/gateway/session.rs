//! Follows the conversation, to know the server's tools as the client knows them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use riffer_runtime::dynamic::{Tool, Toolbox};
use riffer_runtime::serde_json::{self, Value};

use crate::calls::{self, Action, Request};
use crate::log::log;
use crate::raw::{Object, Raw};

#[derive(Default)]
pub struct Session(Mutex<State>);

#[derive(Default)]
struct State {
    /// Each tool has a toolbox of its own, found by its exact name. Any other name is for the server to judge.
    tools: HashMap<String, Arc<Toolbox>>,
    /// The `tools/list` requests that have no answer yet, by id.
    listings: HashMap<String, Page>,
}

#[derive(PartialEq)]
enum Page {
    First,
    Later,
}

impl Session {
    pub fn client_sent(&self, line: &[u8]) -> Action {
        let Ok(line) = str::from_utf8(line) else { return Action::Pass };
        let Some(message) = Raw(line).object() else { return Action::Pass };
        let (Some(method), Some(id)) = (message.string("method"), message.get("id")) else { return Action::Pass };
        let params = message.get("params").and_then(Raw::object);
        match (method.as_str(), params) {
            ("tools/list", params) => {
                let page = params.and_then(|params| params.string("cursor")).map_or(Page::First, |_| Page::Later);
                self.state().listings.insert(id_key(id), page);
                Action::Pass
            }
            ("tools/call", Some(params)) => {
                let known = params.string("name").and_then(|name| Some((self.state().tools.get(&name)?.clone(), name)));
                known.map_or(Action::Pass, |(toolbox, name)| {
                    calls::decide(&Request { line, id, name: &name, arguments: params.get("arguments") }, &toolbox)
                })
            }
            _ => Action::Pass,
        }
    }

    /// Has to be called before the client gets the line, which it may answer with a call at once.
    pub fn server_sent(&self, line: &[u8]) {
        let Ok(line) = str::from_utf8(line).map(Raw) else { return };
        for message in line.items().unwrap_or(vec![line]).into_iter().filter_map(Raw::object) {
            match (message.string("method").as_deref(), message.get("id")) {
                // An old schema could refuse a call that has become valid.
                (Some("notifications/tools/list_changed"), _) => self.state().tools.clear(),
                (None, Some(id)) => self.answered(id, &message),
                _ => {}
            }
        }
    }

    fn answered(&self, id: Raw<'_>, response: &Object<'_>) {
        let Some(page) = self.state().listings.remove(&id_key(id)) else { return };
        let Some(definitions) = response.get("result").and_then(|result| result.object()?.get("tools")?.items()) else {
            return;
        };
        let tools: Vec<_> = definitions.into_iter().filter_map(load).collect();
        let mut state = self.state();
        if page == Page::First {
            state.tools.clear();
        }
        state.tools.extend(tools);
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("nothing panics while it holds the lock")
    }
}

fn load(definition: Raw<'_>) -> Option<(String, Arc<Toolbox>)> {
    let name = definition.object()?.string("name")?;
    let toolbox = || -> Result<Toolbox, Box<dyn std::error::Error>> {
        let mut toolbox = Toolbox::new();
        toolbox.add(Tool::from_mcp(&serde_json::from_str(definition.0)?)?)?;
        Ok(toolbox)
    };
    let toolbox = toolbox().inspect_err(|error| log(format_args!("{name:?}: calls pass unread: {error}"))).ok()?;
    Some((name, Arc::new(toolbox)))
}

/// A server may spell an id anew: `"\u0061"` comes back as `"a"`, and `1.0` as `1`.
fn id_key(id: Raw<'_>) -> String {
    match serde_json::from_str(id.0) {
        Ok(Value::Number(number)) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        Ok(value) => value.to_string(),
        Err(_) => id.0.to_owned(),
    }
}
