//! The calls of a Chat message, and which of them a delta belongs to.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Value, json};

use super::kind::Api;
use super::merge::{has_text, merge, merge_all};
use crate::call::{CallKind, ToolCall, to_object};
use crate::draft::{Draft, Writer};
use crate::json::{Json, validate};
use crate::repeats::Resent;

#[derive(Default)]
pub(super) struct Calls {
    /// One for each call.
    entries: Vec<Entry>,
    /// The latest call under each `index`.
    by_index: BTreeMap<i64, usize>,
    by_id: HashMap<String, usize>,
    /// Whether the last message held a call that matches no streamed one.
    has_stray_arguments: bool,
}

#[derive(Default)]
struct Entry {
    /// What the call came with, such as `extra_content`.
    members: Value,
    resent: Resent,
    /// The call that had its `index` before, if that was in the middle of its arguments.
    rival: Option<usize>,
}

/// One entry of `tool_calls` in a stream.
struct Delta<'a> {
    index: Option<i64>,
    id: Option<&'a str>,
    name: &'a str,
    arguments: &'a str,
}

impl Calls {
    pub(super) fn add(&mut self, message: Json<'_>, is_whole: bool, out: &mut Writer<'_>) {
        // Some servers give one call without an array.
        let calls = message.get("tool_calls");
        let mut entries = calls
            .items()
            .iter()
            .chain([calls])
            .filter(|entry| entry.is_object());
        entries.try_for_each(|entry| self.add_entry(entry, is_whole, out));
        self.add_legacy(message.get("function_call"), out);
    }

    /// Some servers repeat the first of `tool_calls` as `function_call`, and Snowflake sends an empty one.
    fn add_legacy(&mut self, function: Json<'_>, out: &mut Writer<'_>) -> Option<()> {
        if self.entries.is_empty() {
            let call = self.open(None, function.string("name")?, out)?;
            out.draft.calls[call].kind = CallKind::Legacy;
        }
        if out.draft.calls[0].kind == CallKind::Legacy {
            let arguments = out.decode_arguments(function.get("arguments"));
            self.add_arguments(0, arguments, out);
        }
        Some(())
    }

    /// Takes what the deltas lacked from the whole message that some servers send last.
    pub(super) fn fill_gaps(&mut self, message: Json<'_>, out: &mut Writer<'_>) {
        if self.entries.is_empty() {
            return self.add(message, true, out);
        }
        if message.objects("tool_calls").count() > self.entries.len() {
            return out
                .draft
                .fail("the last message has calls that the stream lacks");
        }
        for entry in message.objects("tool_calls") {
            match self.by_id.get(entry.text("id")) {
                Some(&call) if matches!(out.draft.calls[call].arguments.as_str(), "" | "{}") => {
                    let arguments = out.decode_arguments(entry.get("function").get("arguments"));
                    self.add_arguments(call, arguments, out);
                }
                Some(_) => {}
                None => self.has_stray_arguments = true,
            }
        }
    }

    /// Each choice counts its calls from the start.
    pub(super) fn forget_indexes(&mut self) {
        self.by_index.clear();
    }

    /// `None` if there are too many calls.
    fn add_entry(&mut self, entry: Json<'_>, is_whole: bool, out: &mut Writer<'_>) -> Option<()> {
        let custom = entry.get("custom");
        let is_custom =
            custom.string("name").is_some() || (custom.is_object() && !entry.has_key("function"));
        let function = if is_custom {
            custom
        } else {
            entry.get("function")
        };
        let delta = Delta {
            index: out.draft.index(entry, "index"),
            id: entry.string("id"),
            name: function.text("name"),
            arguments: out.decode_arguments(function.get("arguments").or(function.get("input"))),
        };
        let is_unlabelled = delta.id.is_none() && delta.name.is_empty();
        if is_unlabelled && delta.arguments.is_empty() && !entry.has_key("extra_content") {
            return Some(());
        }

        let call = match self.find(&delta, out.draft).filter(|_| !is_whole) {
            Some(call) => call,
            None => {
                let call = self.open(delta.id, "", out)?;
                // Ollama keeps the index beside the name.
                let index = delta.index.or(function.get("index").raw.parse().ok());
                out.draft.set_index(call, index);
                call
            }
        };
        self.label(call, &delta, out.draft);
        if is_unlabelled && !is_whole && !delta.arguments.is_empty() {
            self.doubt(call, &delta, out.draft);
        }
        if is_custom {
            out.draft.calls[call].kind = CallKind::Custom;
        }
        let known = &mut out.draft.calls[call];
        if known.name != delta.name && !delta.name.is_empty() {
            // Without an id, more of a name may as well be another call.
            known.is_readable &= known.name.is_empty() || known.id.is_some();
            out.name(call, delta.name);
        }
        self.add_arguments(call, delta.arguments, out);
        out.draft.look_for_arguments(call, entry);
        out.draft.look_for_arguments(call, function);

        let members = &mut self.entries[call].members;
        if is_whole {
            *members = entry.to_object(&[]);
        } else {
            merge_all(members, entry.to_object(&["index", "id", "function"]));
            if !is_custom {
                merge(
                    members,
                    "function",
                    function.to_object(&["name", "arguments", "input"]),
                );
            }
        }
        Some(())
    }

    fn open(&mut self, id: Option<&str>, name: &str, out: &mut Writer<'_>) -> Option<usize> {
        let call = out.call(id, name)?;
        self.entries.push(Entry::default());
        Some(call)
    }

    fn add_arguments(&mut self, call: usize, piece: &str, out: &mut Writer<'_>) {
        self.entries[call]
            .resent
            .add(&out.draft.calls[call].arguments, piece);
        out.arguments(call, piece);
    }

    fn label(&mut self, call: usize, delta: &Delta<'_>, draft: &mut Draft) {
        if let Some(index) = delta.index
            && let Some(before) = self.by_index.insert(index, call)
            && before != call
            && !draft.calls[before].arguments.is_empty()
            && !draft.is_complete(before)
        {
            self.entries[call].rival = Some(before);
        }
        if let Some(id) = delta.id {
            draft.calls[call].id.get_or_insert_with(|| id.into());
            self.by_id.insert(id.into(), call);
        }
    }

    /// Arguments without an id or a name may be those of another call that is still open.
    fn doubt(&self, call: usize, delta: &Delta<'_>, draft: &mut Draft) {
        if delta.index.is_none() {
            draft.took_unlabelled_piece(call);
        } else if let Some(rival) = self.entries[call]
            .rival
            .filter(|rival| !draft.is_complete(*rival))
        {
            draft.calls[rival].is_readable = false;
            draft.calls[call].is_readable = false;
        }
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
            let is_resent = call.id.is_some() && call.arguments.starts_with(delta.arguments);
            let fills_placeholder = call.arguments == "{}" && delta.arguments != "{}";
            let has_own_arguments =
                !delta.arguments.trim().is_empty() && !is_resent && !fills_placeholder;
            is_complete && (delta.id.is_some() || has_own_arguments)
        } else {
            // Before the arguments, this may be the rest of the name.
            !call.arguments.is_empty()
        };
        (!starts_call).then_some(latest)
    }

    pub(super) fn finish_stream(&self, draft: &mut Draft) {
        let has_ended = draft.stop_reason.is_some();
        for (entry, call) in self.entries.iter().zip(&mut draft.calls) {
            if call.kind != CallKind::Custom
                && let Some(once) = entry.resent.once(&call.arguments, has_ended)
            {
                call.arguments = once.into();
            }
        }
        // Arguments that are broken or have no name may be those that another call lacks, sent under the wrong label.
        let is_stray = |call: &ToolCall| {
            !call.is_blank() && (call.name.is_empty() || validate(&call.arguments).is_err())
        };
        if self.has_stray_arguments || draft.calls.iter().any(is_stray) {
            for call in &mut draft.calls {
                call.is_readable &= !call.is_blank();
            }
        }
    }

    pub(super) fn replay(self, api: Api, message: &mut Value, draft: &Draft) {
        let mut replayed = Vec::new();
        for (index, entry) in self.entries.into_iter().enumerate() {
            match draft.kept_call(index) {
                Some(call) if call.kind == CallKind::Legacy => {
                    message["function_call"] = json!({"name": api.valid_name(&call.name), "arguments": call.replayed_text()});
                }
                Some(call) => replayed.push(replay_entry(api, entry.members, call)),
                None => {}
            }
        }
        if !replayed.is_empty() {
            message["tool_calls"] = replayed.into();
        }
    }
}

fn replay_entry(api: Api, mut entry: Value, call: &ToolCall) -> Value {
    let kind = if call.kind == CallKind::Custom {
        "custom"
    } else {
        "function"
    };
    if let Some(id) = call.id() {
        entry["id"] = id.into();
    }
    if api == Api::Chat && !has_text(&entry, "type") {
        entry["type"] = kind.into();
    }
    let function = &mut entry[kind];
    if !function.is_object() {
        *function = json!({});
    }
    function["name"] = api.valid_name(&call.name).into();
    function[call.arguments_key()] = match api {
        Api::Ollama => to_object(&call.arguments),
        _ => call.replayed_text().into(),
    };
    entry
}
