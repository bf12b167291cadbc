//! Google's Gemini API, in which each chunk of a stream is a response with further parts.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::kind::Api;
use super::merge::{append, merge_all};
use super::partial_args::PartialArgs;
use super::reader::{Reader, message};
use crate::call::to_object;
use crate::draft::{Draft, Writer};
use crate::json::{Json, NULL};
use crate::stop::Stop;

const SIGNATURE: &str = "thoughtSignature";

#[derive(Default)]
pub(super) struct Gemini {
    parts: Vec<Part>,
    /// The call whose arguments Vertex is still streaming.
    open: Option<OpenCall>,
}

struct Part {
    members: Value,
    /// For a `functionCall`, its index among the calls.
    call: Option<usize>,
    /// For text with nothing beside it, whether it is a thought.
    plain_thought: Option<bool>,
}

struct OpenCall {
    call: usize,
    part: usize,
    arguments: PartialArgs,
}

impl Reader for Gemini {
    fn response(&mut self, response: Json<'_>, out: &mut Writer<'_>) {
        // A stream may send each candidate in chunks of its own.
        let is_first = |candidate: &Json<'_>| {
            !out.draft.is_streamed() || out.draft.index(candidate, "index") <= Some(0)
        };
        let candidate = response
            .objects("candidates")
            .find(is_first)
            .unwrap_or(&NULL);
        // Every chunk names its role, so its id alone tells a restart.
        out.draft.begin(response.string("responseId"));
        out.draft.add_members(response);
        out.draft.add_members(candidate);
        let known_calls = out.draft.calls.len();
        let content = candidate.get("content");
        for part in content.objects("parts") {
            if part.get("functionCall").is_object() {
                self.add_call(part, out);
            } else {
                self.add_part(part, out);
            }
        }
        out.draft.set_origin(known_calls, content.raw);
        if let Some(reason) = candidate.string("finishReason") {
            out.draft.end_for(Some(reason));
        }
        if let Some(reason) = response.get("promptFeedback").string("blockReason") {
            out.draft.end(Stop::Refused, Some(reason));
        }
    }

    fn replay(self: Box<Self>, draft: &Draft) -> Vec<Value> {
        // Only the repeat of a call may be signed.
        let repeats = self.parts.iter().filter_map(|part| {
            let call = part.call.filter(|call| draft.kept_call(*call).is_none())?;
            Some((
                draft.calls[call].id()?,
                part.members.get(SIGNATURE)?.clone(),
            ))
        });
        let mut signatures: HashMap<_, _> = repeats.collect();
        let parts = self.parts.into_iter().filter_map(|mut part| {
            let Some(call) = part.call else {
                return Some(part.members);
            };
            let call = draft.kept_call(call)?;
            if let Some(signature) = call.id().and_then(|id| signatures.remove(id)) {
                part.members
                    .as_object_mut()?
                    .entry(SIGNATURE)
                    .or_insert(signature);
            }
            let function = part.members.get_mut("functionCall")?;
            function["name"] = Api::Gemini.valid_name(&call.name).into();
            if let Some(id) = call.id() {
                function["id"] = id.into();
            }
            if !call.arguments.is_empty() {
                function["args"] = to_object(&call.arguments);
            }
            Some(part.members)
        });
        message("model", "parts", parts.collect())
    }
}

impl Gemini {
    fn add_part(&mut self, part: Json<'_>, out: &mut Writer<'_>) {
        let text = part.text("text");
        let is_thought = part.is_true("thought");
        if is_thought {
            out.reasoning(text);
        } else {
            out.text(text);
        }
        // Text with anything beside it, such as a signature, stays a part of its own, even if it is empty.
        let is_plain = part
            .members()
            .all(|(key, _)| matches!(key, "text" | "thought"));
        if is_plain && text.is_empty() {
            return;
        }
        if !part.has_key("text") || !text.is_empty() {
            out.draft.reopen();
        }
        let plain_thought = is_plain.then_some(is_thought);
        let goes_on = |last: &&mut Part| {
            out.draft.is_streamed() && is_plain && last.plain_thought == plain_thought
        };
        match self.parts.last_mut().filter(goes_on) {
            Some(last) => append(&mut last.members, "text", text),
            None => self.parts.push(Part {
                members: part.to_object(&[]),
                call: None,
                plain_thought,
            }),
        }
    }

    fn add_call(&mut self, part: Json<'_>, out: &mut Writer<'_>) {
        let function = part.get("functionCall");
        if let Some(name) = function.string("name") {
            let Some(call) = out.call(function.string("id"), name) else {
                return;
            };
            self.open = Some(OpenCall {
                call,
                part: self.parts.len(),
                arguments: PartialArgs::default(),
            });
            let members =
                json!({"functionCall": function.to_object(&["partialArgs", "willContinue"])});
            self.parts.push(Part {
                members,
                call: Some(call),
                plain_thought: None,
            });
        }
        let Some(mut open) = self.open.take() else {
            if function.has_key("args") || function.has_key("partialArgs") {
                out.draft.fail("arguments belong to no call");
            }
            return;
        };
        merge_all(
            &mut self.parts[open.part].members,
            part.to_object(&["functionCall"]),
        );

        let mut text = String::new();
        let is_streamed = function.has_key("partialArgs") || function.is_true("willContinue");
        let whole = function.get("args");
        let is_placeholder = is_streamed && whole.raw == "{}";
        if !whole.is_null() && !is_placeholder {
            text.push_str(whole.raw);
        }
        if function
            .objects("partialArgs")
            .any(|piece| open.arguments.add(piece, &mut text).is_none())
        {
            return out
                .draft
                .fail("a call's `partialArgs` cannot be put together");
        }
        let call = open.call;
        let goes_on = function.is_true("willContinue");
        // What is promised may never come.
        out.draft.calls[call].is_readable = !goes_on;
        if goes_on {
            self.open = Some(open);
        } else {
            open.arguments.close(&mut text);
        }
        out.arguments(call, &text);
        out.draft.look_for_arguments(call, function);
    }
}
