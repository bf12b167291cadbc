//! The calls of a Chat message, and which of them a delta belongs to.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::{Map, Value, json};

use super::merge::{has_text, merge_all};
use crate::call::{ToolCall, separate_repeated_ids};
use crate::draft::{Draft, Writer};
use crate::json::{Object, validate};

#[derive(Default)]
pub(super) struct Calls {
    /// For each call, the members that it came with, such as `extra_content`.
    entries: Vec<Map<String, Value>>,
    /// The latest call under each `index`.
    by_index: BTreeMap<usize, usize>,
    by_id: HashMap<String, usize>,
    /// The call that came as the old `function_call`.
    legacy: Option<usize>,
    /// Whether the last message held a call that matches no streamed one.
    has_stray_arguments: bool,
}

/// One entry of `tool_calls` in a stream.
struct Delta<'a> {
    index: Option<usize>,
    id: Option<&'a str>,
    name: &'a str,
    arguments: &'a str,
}

impl Calls {
    pub(super) fn add(&mut self, message: &Object<'_>, is_whole: bool, out: &mut Writer<'_>) {
        for entry in message
            .objects("tool_calls")
            .chain(message.object("tool_calls"))
        {
            self.add_entry(&entry, is_whole, out);
        }
        // Some servers repeat the first of `tool_calls` here, and Snowflake sends an empty one.
        if let Some(function) = message
            .object("function_call")
            .filter(|_| self.entries.len() == self.legacy.iter().len())
        {
            if let Some(name) = function.string("name").filter(|_| self.legacy.is_none()) {
                self.legacy = Some(self.open(None, name, out));
            }
            if let Some(call) = self.legacy {
                let arguments = out.decode_arguments(function.get("arguments"));
                out.arguments(call, arguments);
            }
        }
    }

    /// Takes what the deltas lacked from the whole message that some servers send last.
    pub(super) fn fill_gaps(&mut self, message: &Object<'_>, out: &mut Writer<'_>) {
        let has_calls = !self.entries.is_empty();
        for entry in message.objects("tool_calls") {
            let function = entry.object("function").unwrap_or_default();
            match entry
                .string("id")
                .and_then(|id| self.by_id.get(id))
                .filter(|_| has_calls)
            {
                Some(&call) if out.draft.calls[call].arguments.is_empty() => {
                    let arguments = out.decode_arguments(function.get("arguments"));
                    out.arguments(call, arguments);
                }
                Some(_) => {}
                None if has_calls => self.has_stray_arguments = true,
                None => self.add_entry(&entry, true, out),
            }
        }
    }

    fn add_entry(&mut self, entry: &Object<'_>, is_whole: bool, out: &mut Writer<'_>) {
        // A custom tool takes free text.
        let custom = entry
            .object("custom")
            .filter(|custom| custom.string("name").is_some() || !entry.has_key("function"));
        let function = custom
            .or_else(|| entry.object("function"))
            .unwrap_or_default();
        let id = entry.string("id");
        let name = function.text("name");
        let arguments = out.decode_arguments(function.get("arguments").or(function.get("input")));
        let index = out.draft.index(entry, "index", self.entries.len());
        if id.is_none()
            && name.is_empty()
            && arguments.is_empty()
            && !entry.has_key("extra_content")
        {
            return;
        }

        let delta = Delta {
            index,
            id,
            name,
            arguments,
        };
        let known = if is_whole {
            None
        } else {
            self.find(&delta, out.draft)
        };
        let call = known.unwrap_or_else(|| self.open(delta.id, "", out));
        if let Some(index) = index {
            self.by_index.insert(index, call);
        }
        if let Some(id) = delta.id {
            out.draft.calls[call].id.get_or_insert_with(|| id.into());
            self.by_id.insert(id.into(), call);
        }
        if out.draft.calls[call].name != name {
            out.name(call, name);
        }
        out.arguments(call, arguments);
        out.draft.look_for_arguments(call, entry);
        out.draft.look_for_arguments(call, &function);
        let others = if is_whole {
            entry.to_map()
        } else {
            entry.to_map_without(&["index", "id", "function"])
        };
        merge_all(&mut self.entries[call], others);
        let others = function.to_map_without(&["name", "arguments", "input"]);
        if !is_whole && !others.is_empty() {
            merge_all(
                &mut self.entries[call],
                Map::from_iter([("function".into(), others.into())]),
            );
        }
    }

    fn open(&mut self, id: Option<&str>, name: &str, out: &mut Writer<'_>) -> usize {
        self.entries.push(Map::new());
        out.call(id, name)
    }

    /// The call that a delta continues. Servers repeat ids and names, leave them out, or give all calls one index.
    fn find(&self, delta: &Delta<'_>, draft: &Draft) -> Option<usize> {
        let same_id = delta.id.and_then(|id| self.by_id.get(id)).copied();
        let latest = match delta.index {
            Some(index) => self.by_index.get(&index).copied(),
            None => self.entries.len().checked_sub(1),
        };
        // A name under a new index starts a call, even if the server gives all calls one id.
        let Some(latest) = latest else {
            return same_id.filter(|_| delta.name.is_empty());
        };
        let call = &draft.calls[latest];
        let is_complete = draft.is_complete(latest);
        if delta.id.is_some() && delta.id == call.id() {
            let is_other_tool = is_complete && !delta.name.is_empty() && delta.name != call.name;
            return (!is_other_tool).then_some(latest);
        }
        if same_id.is_some() {
            return same_id;
        }
        let starts_call = if delta.id.is_some() && call.id.is_some() {
            // Under a new id, only more of unfinished arguments is no new call.
            !delta.name.is_empty() || delta.arguments.is_empty() || is_complete
        } else if delta.name.is_empty() || call.name.is_empty() {
            false
        } else if delta.name == call.name {
            is_complete && (delta.id.is_some() || !delta.arguments.trim().is_empty())
        } else {
            // Before the arguments, this may be the rest of the name.
            !call.arguments.is_empty()
        };
        (!starts_call).then_some(latest)
    }

    /// Arguments that are broken or have no name may be those that another call lacks, sent under the wrong label.
    pub(super) fn refuse_calls_that_lost_their_arguments(&self, calls: &mut [ToolCall]) {
        let is_stray = |call: &ToolCall| {
            !call.is_blank() && (call.name.is_empty() || validate(&call.arguments).is_err())
        };
        if calls.iter().any(ToolCall::is_blank)
            && (self.has_stray_arguments || calls.iter().any(is_stray))
        {
            for call in calls {
                call.is_readable &= !call.is_blank();
            }
        }
    }

    /// LocalAI streams one call under several indexes, and it must not run twice.
    pub(super) fn drop_repeats(&mut self, calls: &mut Vec<ToolCall>) {
        let mut seen = HashSet::new();
        let keys = calls
            .iter()
            .map(|call| (call.id().ok_or(call.serial), &call.name, &call.arguments));
        let kept: Vec<_> = keys.map(|key| seen.insert(key)).collect();
        let pairs = self.entries.drain(..).zip(calls.drain(..)).zip(kept);
        (self.entries, *calls) = pairs
            .filter_map(|(pair, is_kept)| is_kept.then_some(pair))
            .unzip();
    }

    pub(super) fn replay(self, message: &mut Map<String, Value>, calls: &mut [ToolCall]) {
        separate_repeated_ids(calls);
        let mut replayed = Vec::new();
        for (index, (entry, call)) in self.entries.into_iter().zip(calls).enumerate() {
            if self.legacy == Some(index) {
                let function =
                    json!({"name": call.replayed_name(), "arguments": call.replayed_text()});
                message.insert("function_call".into(), function);
            } else {
                call.invent_missing_id();
                replayed.push(replay_entry(entry, call));
            }
        }
        if !replayed.is_empty() {
            message.insert("tool_calls".into(), replayed.into());
        }
    }
}

pub(super) fn replay_entry(mut entry: Map<String, Value>, call: &ToolCall) -> Value {
    entry.insert("id".into(), call.replayed_id().into());
    if !has_text(&entry, "type") {
        entry.insert("type".into(), "function".into());
    }
    if entry["type"] != "custom" {
        let function = entry.entry("function").or_insert(Value::Null);
        if !function.is_object() {
            *function = json!({});
        }
        function["name"] = call.replayed_name().into();
        function["arguments"] = call.replayed_text().into();
    }
    entry.into()
}
