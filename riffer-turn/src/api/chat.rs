//! OpenAI's Chat Completions API, and the many servers that copy it.

use serde_json::Value;

use super::chat_choices::LaterChoices;
use super::chat_message::Message;
use super::errors;
use super::kind::Api;
use super::merge::{merge, text};
use super::reader::Reader;
use crate::draft::{Draft, Writer};
use crate::json::{self, Json};
use crate::stop::{self, Stop};

#[derive(Default)]
pub(super) struct Chat {
    message: Message,
    later_choices: LaterChoices,
    has_choice: bool,
    has_delta: bool,
    /// Whether a call came without a role, so that this server does not name it in every chunk.
    has_call_without_role: bool,
    /// Whether it then named the role alone. That is harmless until the text or the calls start again too.
    is_restarted: bool,
    /// Whether the body is whole, or `[DONE]` has come.
    is_done: bool,
}

impl Reader for Chat {
    fn response(&mut self, response: Json<'_>, out: &mut Writer<'_>) {
        self.event(response, out);
        // A whole body needs no terminal event, and Snowflake gives no reason.
        self.done(out.draft);
    }

    fn event(&mut self, event: Json<'_>, out: &mut Writer<'_>) {
        self.is_done = false;
        for (choice, place) in event.get("choices").items().iter().zip(0..) {
            // A stream may send each choice in chunks of its own. Copilot gives no index.
            let index = out.draft.index(choice, "index");
            match index
                .filter(|index| out.draft.is_streamed() && *index > 0)
                .unwrap_or(place)
            {
                0 => self.add_first_choice(choice, event.string("id"), out),
                index => self.later_choices.add(index, choice),
            }
        }
        out.draft.add_usage(event.get("x_groq").get("usage"));
        out.draft.add_members(event);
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
            self.message.calls.finish_stream(out.draft);
            merge(&mut self.message.members, "content", Value::Null);
        }
    }

    fn replay(self: Box<Self>, draft: &Draft) -> Vec<Value> {
        self.message.replay(Api::Chat, draft)
    }
}

impl Chat {
    fn add_first_choice(&mut self, choice: Json<'_>, id: Option<&str>, out: &mut Writer<'_>) {
        let (delta, message) = (choice.get("delta"), choice.get("message"));
        let has_role = delta.or(message).string("role").is_some();
        if has_role {
            out.draft.begin(id);
        }
        self.has_choice |= delta.is_object() || message.is_object();
        if delta.is_object() && (out.draft.is_streamed() || !message.is_object()) {
            self.has_delta = true;
            self.add_delta(delta, has_role, out);
        } else if !self.has_delta {
            // Beside deltas, Perplexity's `message` only repeats them.
            self.message.add(message, true, out);
        }
        if self.has_delta && choice.string("finish_reason").is_some() {
            self.message.calls.fill_gaps(message, out);
        }
        self.end(choice, out.draft);
    }

    fn add_delta(&mut self, delta: Json<'_>, has_role: bool, out: &mut Writer<'_>) {
        let known_calls = out.draft.calls.len();
        self.message.add(delta, false, out);
        let opens_call = out.draft.calls.len() > known_calls;
        let has_text = || !delta.text("content").trim().is_empty();
        let first_call = || delta.objects("tool_calls").next();
        let is_first = |call: Json<'_>| call.get("index").raw == "0";
        if self.is_restarted && (has_text() || (opens_call && first_call().is_some_and(is_first))) {
            out.draft.fail_as_restarted();
        }
        self.has_call_without_role |= opens_call && !has_role;
        self.is_restarted |=
            has_role && self.has_call_without_role && !has_text() && first_call().is_none();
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
            self.message.calls.forget_indexes();
            for document in pieces.iter().filter_map(|json| json::parse(json).ok()) {
                let choice = &document;
                let delta = choice.get("delta");
                self.has_delta |= delta.is_object();
                self.message
                    .calls
                    .add(delta.or(choice.get("message")), !delta.is_object(), out);
                self.end(choice, out.draft);
            }
            if self.is_done {
                out.draft.end(Stop::Finished, None);
            } else if !out.draft.is_finished() {
                out.draft.end_for(None);
            }
        }
        if !are_promised && choices.may_be_alternatives() {
            out.draft
                .calls
                .iter_mut()
                .for_each(|call| call.is_readable = false);
        }
    }

    fn end(&self, choice: Json<'_>, draft: &mut Draft) {
        if let Some(reason) = choice.string("finish_reason") {
            // Moonshot counts the tokens here.
            draft.add_usage(choice.get("usage"));
            let own = Stop::of(reason);
            // OpenRouter says `tool_calls` for a call that the model's own provider cut off.
            let native = choice.text("native_finish_reason");
            match Stop::of_known(native) {
                Some(stop) if own == Stop::Finished && stop != own => draft.end(stop, Some(native)),
                _ => self.end_with(own, Some(reason), draft),
            }
        }
        draft.report(errors::find(choice));
    }

    fn end_with(&self, stop: Stop, reason: Option<&str>, draft: &mut Draft) {
        let refusal = text(&self.message.members, "refusal");
        if !refusal.is_empty() && matches!(stop, Stop::Finished | Stop::Interrupted) {
            draft.end(Stop::Refused, Some(refusal));
        } else {
            draft.end(stop, reason);
        }
    }
}
