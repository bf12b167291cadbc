//! One item of a Responses output: its final form, and its replay.

use serde_json::{Value, json};

use super::kind::Api;
use super::merge::{has_text, text};
use crate::call::{is_empty_arguments, whole_name};
use crate::draft::{Draft, Writer};
use crate::json::Json;

pub(super) const FUNCTION_CALL: &str = "function_call";
pub(super) const CUSTOM_CALL: &str = "custom_tool_call";

#[derive(Default)]
pub(super) struct Item {
    pub(super) index: i64,
    pub(super) kind: String,
    /// An object.
    pub(super) members: Value,
    /// For a function's or a custom tool's call, its index among the calls.
    pub(super) call: Option<usize>,
    /// That of a message, or of reasoning.
    pub(super) text: String,
    pub(super) is_done: bool,
}

pub(super) fn is_call(kind: &str) -> bool {
    kind == FUNCTION_CALL || kind == CUSTOM_CALL
}

impl Item {
    pub(super) fn complete(&mut self, last: Json<'_>, out: &mut Writer<'_>) {
        let announced = std::mem::replace(&mut self.members, last.to_object(&[]));
        for key in ["name", "namespace", "phase"] {
            if has_text(&announced, key) && !has_text(&self.members, key) {
                self.members[key] = announced[key].clone();
            }
        }
        self.is_done = true;

        if let Some(index) = self.call {
            let call = &mut out.draft.calls[index];
            call.id = last.string("call_id").map(Into::into).or(call.id.take());
            call.is_readable = last.text("status") != "incomplete";
            let name = whole_name(
                text(&self.members, "namespace"),
                text(&self.members, "name"),
            );
            if call.name.is_empty() {
                out.name(index, &name);
            } else {
                call.name = name;
            }
            set_arguments(index, last, out);
        } else if self.kind == "message" {
            let parts = last
                .objects("content")
                .filter(|part| part.text("type") != "reasoning_text");
            let text: String = parts.map(|part| part.text("text")).collect();
            out.text(text.strip_prefix(&self.text).unwrap_or_default());
            self.text = text;
        } else if self.kind == "reasoning" {
            let joined = |key| {
                last.objects(key)
                    .map(|part| part.text("text"))
                    .collect::<String>()
            };
            if let Some(text) = ["content", "summary"]
                .into_iter()
                .map(joined)
                .find(|text| !text.is_empty())
            {
                out.reasoning(text.strip_prefix(&self.text).unwrap_or_default());
                self.text = text;
            }
        }
    }

    pub(super) fn replay(self, draft: &Draft) -> Option<Value> {
        let mut item = self.members;
        if let Some(call) = self.call.map(|call| &draft.calls[call]) {
            item["call_id"] = call.id().into();
            item["name"] = Api::Responses.valid_name(text(&item, "name")).into();
            item[call.arguments_key()] = call.replayed_text().into();
        } else if self.kind == "message" {
            if !self.is_done {
                item["type"] = "message".into();
                item["role"] = "assistant".into();
                item["content"] =
                    json!([{"type": "output_text", "text": self.text, "annotations": []}]);
            }
            if let Some(Value::Array(parts)) = item.get_mut("content") {
                parts.retain(|part| part["text"] != "");
                (!parts.is_empty()).then_some(())?;
            }
        } else if !self.is_done || is_call(&self.kind) {
            // A call without an index is past the limit, and gets no result.
            return None;
        } else if self.kind == "reasoning" {
            // Some servers refuse it in a request.
            item.as_object_mut()?.retain(|key, _| key != "status");
        }
        Some(item)
    }
}

/// Takes a call's final arguments. The preview gets what it lacks, if its deltas were right so far.
pub(super) fn set_arguments(call: usize, holder: Json<'_>, out: &mut Writer<'_>) {
    let whole = out.decode_arguments(holder.get(out.draft.calls[call].arguments_key()));
    match whole.strip_prefix(&out.draft.calls[call].arguments) {
        Some(rest) => out.arguments(call, rest),
        // Arguments that were streamed are never given up for none.
        None if is_empty_arguments(whole) => {}
        None => out.draft.calls[call].arguments = whole.into(),
    }
    out.draft.look_for_arguments(call, holder);
}
