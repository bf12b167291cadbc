//! OpenAI's Chat Completions API, and the many servers that copy it.

use serde_json::{Map, Value, json};

use super::chat_calls::Calls;
use super::merge::{has_text, merge_json};
use super::{Reader, anthropic, error_message, first_choice, gemini};
use crate::call::{ToolCall, ToolResult};
use crate::draft::{Draft, Writer};
use crate::json::Object;
use crate::stop::Stop;

#[derive(Default)]
pub(super) struct Chat {
    /// Without its calls.
    message: Map<String, Value>,
    calls: Calls,
    has_choice: bool,
    has_delta: bool,
}

pub(super) fn is_response(body: &Object<'_>) -> bool {
    body.objects("choices")
        .any(|choice| choice.get("message").is_some())
        || body.text("object") == "chat.completion"
}

pub(super) fn is_event(event: &Object<'_>) -> bool {
    event.has_key("choices")
}

fn stop(reason: &str) -> Option<Stop> {
    Some(match reason {
        "stop" | "tool_calls" | "function_call" | "eos" | "eos_token" | "stop_sequence" => {
            Stop::Finished
        }
        "length"
        | "model_length"
        | "model_context_window_exceeded"
        | "max_output_tokens"
        | "incomplete" => Stop::Interrupted,
        "content_filter" | "sensitive" => Stop::Refused,
        "error" | "network_error" | "insufficient_system_resource" => Stop::Failed,
        _ => return None,
    })
}

impl Reader for Chat {
    fn response(&mut self, response: &Object<'_>, out: &mut Writer<'_>) {
        out.draft.set_id(response, "id");
        out.draft.set_usage_from(response, "usage");
        let Some(choice) = response.objects("choices").next() else {
            return;
        };
        self.add(&choice.object("message").unwrap_or_default(), true, out);
        self.end(&choice, out.draft);
        // A whole body needs no terminal event, and Snowflake gives no reason.
        self.done(out.draft);
    }

    fn event(&mut self, event: &Object<'_>, out: &mut Writer<'_>) {
        out.draft.set_id(event, "id");
        out.draft.set_usage_from(event, "usage");
        let Some(choice) = first_choice(event, "choices", out.draft) else {
            return;
        };
        if let Some(delta) = choice.object("delta") {
            self.has_delta = true;
            self.add(&delta, false, out);
        } else if let Some(message) = choice.object("message").filter(|_| !self.has_delta) {
            // The server did not stream after all. Beside deltas, Perplexity's `message` only repeats them.
            self.add(&message, true, out);
        }
        if self.has_delta && choice.string("finish_reason").is_some() {
            self.calls
                .fill_gaps(&choice.object("message").unwrap_or_default(), out);
        }
        self.end(&choice, out.draft);
    }

    fn done(&mut self, draft: &mut Draft) {
        if self.has_choice {
            self.end_with(Stop::Finished, None, draft);
        }
    }

    fn replay(mut self: Box<Self>, draft: &mut Draft) -> Vec<Value> {
        let mut message = self.message;
        let has_audio = message
            .get("audio")
            .and_then(Value::as_object)
            .is_some_and(|audio| has_text(audio, "id"));
        let has_list = |key| {
            message
                .get(key)
                .and_then(Value::as_array)
                .is_some_and(|items| !items.is_empty())
        };
        let has_content =
            has_text(&message, "content") || has_list("content") || has_list("images") || has_audio;
        if draft.calls.is_empty() && !has_content && !has_text(&message, "refusal") {
            return Vec::new();
        }
        if !has_text(&message, "role") {
            message.insert("role".into(), "assistant".into());
        }
        if self.has_delta {
            message.entry("content").or_insert(Value::Null);
            self.calls.drop_repeats(&mut draft.calls);
            self.calls
                .refuse_calls_that_lost_their_arguments(&mut draft.calls);
        }
        self.calls.replay(&mut message, &mut draft.calls);
        vec![message.into()]
    }
}

impl Chat {
    fn add(&mut self, message: &Object<'_>, is_whole: bool, out: &mut Writer<'_>) {
        self.has_choice = true;
        add_reasoning(message, out);
        add_content(message, out);
        for (key, value) in message.members() {
            match key {
                "tool_calls" | "function_call" if !value.is_null() => {}
                // These describe the chunk, and their servers refuse them in a message.
                "tool_calls" | "function_call" | "index" | "channel" if !is_whole => {}
                _ => merge_json(&mut self.message, key, value),
            }
        }
        self.calls.add(message, is_whole, out);
    }

    fn end(&self, choice: &Object<'_>, draft: &mut Draft) {
        if let Some(reason) = choice.string("finish_reason") {
            let own = stop(reason).unwrap_or(Stop::Interrupted);
            // OpenRouter says `tool_calls` for a call that the model's own provider cut off.
            let native = choice.text("native_finish_reason");
            match stop(native)
                .or(anthropic::stop(native))
                .or(gemini::stop(native))
            {
                Some(stop) if own == Stop::Finished && stop != own => draft.end(stop, Some(native)),
                _ => self.end_with(own, Some(reason), draft),
            }
        }
        if let Some(message) = choice.get("error").and_then(|_| error_message(choice)) {
            draft.fail(message);
        }
    }

    fn end_with(&self, stop: Stop, reason: Option<&str>, draft: &mut Draft) {
        match self
            .message
            .get("refusal")
            .and_then(Value::as_str)
            .filter(|refusal| !refusal.is_empty())
        {
            Some(refusal) if matches!(stop, Stop::Finished | Stop::Interrupted) => {
                draft.end(Stop::Refused, Some(refusal))
            }
            _ => draft.end(stop, reason),
        }
    }
}

/// Servers may give the same reasoning under several keys, so only the first counts.
fn add_reasoning(message: &Object<'_>, out: &mut Writer<'_>) {
    match ["reasoning_content", "reasoning", "reasoning_text"]
        .into_iter()
        .find_map(|key| message.string(key))
    {
        Some(reasoning) => out.reasoning(reasoning),
        None => {
            for detail in message.objects("reasoning_details") {
                out.reasoning(
                    detail
                        .string("text")
                        .unwrap_or_else(|| detail.text("summary")),
                );
            }
        }
    }
}

/// Mistral's content may be a list of parts.
fn add_content(message: &Object<'_>, out: &mut Writer<'_>) {
    out.text(message.text("content"));
    for part in message.objects("content") {
        if part.text("type") == "thinking" {
            out.reasoning(part.text("thinking"));
            part.objects("thinking")
                .for_each(|inner| out.reasoning(inner.text("text")));
        } else {
            out.text(part.text("text"));
        }
    }
}

pub(super) fn result(call: &ToolCall, result: ToolResult) -> Value {
    match call.replayed_id() {
        Some(id) => {
            json!({"role": "tool", "tool_call_id": id, "content": result.into_marked_text()})
        }
        // Only the old `function_call` goes without an id.
        None => {
            json!({"role": "function", "name": call.replayed_name(), "content": result.into_marked_text()})
        }
    }
}
