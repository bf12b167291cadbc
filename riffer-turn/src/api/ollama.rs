//! Ollama's chat API, in which each line of a stream is a response with more of the message.

use serde_json::{Map, Value};

use super::kind::Api;
use super::merge::merge_json;
use super::reader::Reader;
use crate::call::{ToolCall, to_object};
use crate::draft::{Draft, Writer};
use crate::json::Object;
use crate::stop::Stop;

#[derive(Default)]
pub(super) struct Ollama {
    /// Without its calls.
    message: Map<String, Value>,
    /// Each call as it came.
    entries: Vec<Map<String, Value>>,
}

pub(super) fn is_response(body: &Object<'_>) -> bool {
    // The generate API has `done` too, with `response` for the message.
    (body.has_key("done") || body.has_key("done_reason")) && !body.has_key("response")
}

impl Reader for Ollama {
    fn response(&mut self, response: &Object<'_>, out: &mut Writer<'_>) {
        self.event(response, out);
    }

    fn event(&mut self, event: &Object<'_>, out: &mut Writer<'_>) {
        let message = event.object("message").unwrap_or_default();
        // Nothing follows `done`, and there is no id by which to tell a second answer.
        if out.draft.is_finished() && !event.is_true("done") {
            return out.draft.fail_as_restarted();
        }
        out.reasoning(message.text("thinking"));
        out.text(message.text("content"));
        for (key, value) in message.members().filter(|(key, _)| *key != "tool_calls") {
            merge_json(&mut self.message, key, value);
        }
        for entry in message.objects("tool_calls") {
            let function = entry.object("function").unwrap_or_default();
            let Some(call) = out.call(entry.string("id"), function.text("name")) else {
                return;
            };
            let arguments = out.decode_arguments(function.get("arguments"));
            out.arguments(call, arguments);
            out.draft.look_for_arguments(call, &entry);
            out.draft.look_for_arguments(call, &function);
            let mut entry = entry.to_map();
            entry.insert("function".into(), function.to_map().into());
            self.entries.push(entry);
        }

        let reason = event.string("done_reason");
        if event.is_true("done") || (reason.is_some() && !event.has_key("done")) {
            // Old versions give no reason.
            out.draft
                .end(reason.map_or(Stop::Finished, Stop::of), reason);
            out.draft.add_members(event);
            for (key, count) in event.members() {
                if key.ends_with("_count") || key.ends_with("_duration") {
                    out.draft.usage.set(key, count);
                }
            }
        }
    }

    fn replay(self: Box<Self>, draft: &Draft) -> Vec<Value> {
        if draft.text.is_empty() && draft.calls.is_empty() {
            return Vec::new();
        }
        let mut message = self.message;
        message.insert("role".into(), "assistant".into());
        if !draft.calls.is_empty() {
            let entries = self.entries.into_iter().enumerate();
            let entries = entries
                .filter_map(|(index, entry)| Some(replay_entry(entry, draft.kept_call(index)?)));
            message.insert("tool_calls".into(), entries.collect());
        }
        vec![message.into()]
    }
}

fn replay_entry(entry: Map<String, Value>, call: &ToolCall) -> Value {
    let mut entry = Value::Object(entry);
    if let Some(id) = call.id() {
        entry["id"] = id.into();
    }
    entry["function"]["name"] = Api::Ollama.valid_name(&call.name).into();
    entry["function"]["arguments"] = to_object(&call.arguments);
    entry
}
