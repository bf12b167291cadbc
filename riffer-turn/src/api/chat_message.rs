//! A message in Chat's layout, which Ollama has too.

use serde_json::{Value, json};

use super::chat_calls::Calls;
use super::kind::Api;
use super::merge::{has_text, merge};
use crate::draft::{Draft, Writer};
use crate::json::Json;

/// Servers may give the same reasoning under several of these keys, so only the first counts.
const REASONING: [&str; 4] = [
    "reasoning_content",
    "reasoning",
    "reasoning_text",
    "thinking",
];

#[derive(Default)]
pub(super) struct Message {
    /// Without its calls.
    pub(super) members: Value,
    pub(super) calls: Calls,
}

impl Message {
    /// Takes a message whose calls are whole, or a delta.
    pub(super) fn add(&mut self, message: Json<'_>, is_whole: bool, out: &mut Writer<'_>) {
        match REASONING.into_iter().find_map(|key| message.string(key)) {
            Some(reasoning) => out.reasoning(reasoning),
            None => {
                for detail in message.objects("reasoning_details") {
                    out.reasoning(detail.string("text").unwrap_or(detail.text("summary")));
                }
            }
        }
        out.text(message.text("content"));
        // Mistral's content may be a list of parts.
        for part in message.objects("content") {
            if part.text("type") == "thinking" {
                out.reasoning(part.text("thinking"));
                part.objects("thinking")
                    .for_each(|inner| out.reasoning(inner.text("text")));
            } else {
                out.text(part.text("text"));
            }
        }
        for (key, value) in message.members() {
            match key {
                "tool_calls" | "function_call" if !value.is_null() => {}
                // These describe the chunk, and their servers refuse them in a message.
                "tool_calls" | "function_call" | "index" | "channel" if !is_whole => {}
                _ => merge(&mut self.members, key, value.to_value()),
            }
        }
        self.calls.add(message, is_whole, out);
    }

    pub(super) fn replay(self, api: Api, draft: &Draft) -> Vec<Value> {
        let mut message = self.members;
        // A request takes only the id of audio.
        if message["audio"].is_object()
            && let Some(audio) = message
                .as_object_mut()
                .and_then(|members| members.remove("audio"))
            && let Some(id) = audio.get("id")
        {
            message["audio"] = json!({"id": id});
        }
        let has_content = |key| match &message[key] {
            Value::Array(items) => !items.is_empty(),
            other => other.is_object() || has_text(&message, key),
        };
        if draft.calls.is_empty()
            && !["content", "images", "audio", "refusal"]
                .into_iter()
                .any(has_content)
        {
            return Vec::new();
        }
        if !has_text(&message, "role") {
            message["role"] = "assistant".into();
        }
        self.calls.replay(api, &mut message, draft);
        vec![message]
    }
}
