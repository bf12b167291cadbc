//! OpenAI's Chat Completions API, and the many servers that copy it.

use serde_json::{Map, Value};

use super::chat_calls::Calls;
use super::chat_choices::LaterChoices;
use super::errors;
use super::merge::{has_text, merge_json, text};
use super::reader::Reader;

use crate::draft::{Draft, Writer};
use crate::json::{Document, Json, Object};
use crate::stop::{self, Stop};

#[derive(Default)]
pub(super) struct Chat {
    /// Without its calls.
    message: Map<String, Value>,
    calls: Calls,
    later_choices: LaterChoices,
    has_choice: bool,
    has_delta: bool,
    /// Whether the body is whole, or `[DONE]` has come.
    is_done: bool,
}

pub(super) fn is_response(body: &Object<'_>) -> bool {
    body.objects("choices")
        .any(|choice| choice.get("message").is_some())
        || body.text("object") == "chat.completion"
}

pub(super) fn is_event(event: &Object<'_>) -> bool {
    event.has_key("choices")
}

impl Reader for Chat {
    fn response(&mut self, response: &Object<'_>, out: &mut Writer<'_>) {
        self.read(response, out);
        // A whole body needs no terminal event, and Snowflake gives no reason.
        self.done(out.draft);
    }

    fn event(&mut self, event: &Object<'_>, out: &mut Writer<'_>) {
        self.is_done = false;
        self.read(event, out);
    }

    fn done(&mut self, draft: &mut Draft) {
        self.is_done = true;
        if self.has_choice {
            self.end_with(Stop::Finished, None, draft);
        }
    }

    fn finish(&mut self, out: &mut Writer<'_>) {
        if out.draft.calls.is_empty() {
            self.add_later_choices(out);
        }
        if self.has_delta {
            self.calls.finish_stream(out.draft);
        }
    }

    fn replay(self: Box<Self>, draft: &Draft) -> Vec<Value> {
        let mut message = self.message;
        // A request takes only the id of audio.
        if let Some(Value::Object(audio)) = message.get_mut("audio") {
            audio.retain(|key, _| key == "id");
            if audio.is_empty() {
                message.remove("audio");
            }
        }
        let has_content = ["content", "images", "audio", "refusal"]
            .into_iter()
            .any(|key| match message.get(key) {
                Some(Value::Array(items)) => !items.is_empty(),
                Some(Value::Object(_)) => true,
                _ => has_text(&message, key),
            });
        if draft.calls.is_empty() && !has_content {
            return Vec::new();
        }
        if !has_text(&message, "role") {
            message.insert("role".into(), "assistant".into());
        }
        if self.has_delta {
            message.entry("content").or_insert(Value::Null);
        }
        self.calls.replay(&mut message, draft);
        vec![message.into()]
    }
}

impl Chat {
    fn read(&mut self, body: &Object<'_>, out: &mut Writer<'_>) {
        let is_streamed = out.draft.is_streamed();
        out.draft
            .add_usage(body.object("x_groq").and_then(|groq| groq.object("usage")));
        let choices = body.get("choices").into_iter().flat_map(Json::items);
        for (json, place) in choices.zip(0..) {
            let choice = json.object().unwrap_or_default();
            // A stream may send each choice in chunks of its own. Copilot gives no index.
            let index = out
                .draft
                .index(&choice, "index")
                .filter(|index| is_streamed && *index > 0);
            match index.unwrap_or(place) {
                0 => self.add_first_choice(&choice, body.string("id"), out),
                index => self.later_choices.add(index, json, &choice),
            }
        }
        out.draft.add_members(body);
    }

    fn add_first_choice(&mut self, choice: &Object<'_>, id: Option<&str>, out: &mut Writer<'_>) {
        let delta = choice.object("delta");
        let message = choice.object("message");
        if delta
            .or(message)
            .is_some_and(|it| it.string("role").is_some())
        {
            out.draft.begin(id);
        }
        match (
            delta.filter(|_| out.draft.is_streamed() || message.is_none()),
            message,
        ) {
            (Some(delta), _) => {
                self.has_delta = true;
                self.add(&delta, false, out);
            }
            // Beside deltas, Perplexity's `message` only repeats them.
            (None, Some(message)) if !self.has_delta => self.add(&message, true, out),
            _ => {}
        }
        if self.has_delta && choice.string("finish_reason").is_some() {
            self.calls.fill_gaps(&message.unwrap_or_default(), out);
        }
        self.end(choice, out.draft);
    }

    /// Calls that may be alternatives are shown, and cannot be read.
    fn add_later_choices(&mut self, out: &mut Writer<'_>) {
        let choices = std::mem::take(&mut self.later_choices);
        let are_promised = out
            .draft
            .stop_reason
            .as_deref()
            .is_some_and(stop::promises_calls);
        for pieces in choices.pieces() {
            self.calls.forget_indexes();
            for document in pieces.iter().filter_map(|json| Document::parse(json).ok()) {
                let choice = document.root().object().unwrap_or_default();
                let delta = choice.object("delta");
                let message = delta.or(choice.object("message")).unwrap_or_default();
                self.has_delta |= delta.is_some();
                self.calls.add(&message, delta.is_none(), out);
                self.end(&choice, out.draft);
            }
            if self.is_done {
                out.draft.end(Stop::Finished, None);
            } else if !out.draft.is_finished() {
                out.draft.end(Stop::Interrupted, None);
            }
        }
        if !are_promised && choices.may_be_alternatives() {
            out.draft
                .calls
                .iter_mut()
                .for_each(|call| call.is_readable = false);
        }
    }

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
            let own = Stop::of(reason);
            // OpenRouter says `tool_calls` for a call that the model's own provider cut off.
            let native = choice.text("native_finish_reason");
            match Stop::of_known(native) {
                Some(stop) if own == Stop::Finished && stop != own => draft.end(stop, Some(native)),
                _ => self.end_with(own, Some(reason), draft),
            }
        }
        if let Some(failure) = choice.get("error").and_then(|_| errors::find(choice)) {
            draft.report(failure);
        }
    }

    fn end_with(&self, stop: Stop, reason: Option<&str>, draft: &mut Draft) {
        let refusal = text(&self.message, "refusal");
        if !refusal.is_empty() && matches!(stop, Stop::Finished | Stop::Interrupted) {
            draft.end(Stop::Refused, Some(refusal));
        } else {
            draft.end(stop, reason);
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
