//! Google's Gemini API, in which each chunk of a stream is a response with further parts.

use std::collections::HashMap;

use serde_json::{Map, Value};

use super::kind::Api;
use super::merge::{append, has_text, merge_all};
use super::partial_args::PartialArgs;
use super::reader::{Reader, message};
use crate::call::to_object;
use crate::draft::{Draft, Writer};
use crate::json::Object;
use crate::stop::Stop;

const SIGNATURE: &str = "thoughtSignature";

#[derive(Default)]
pub(super) struct Gemini {
    parts: Vec<Part>,
    /// The call whose arguments Vertex is still streaming.
    open: Option<OpenCall>,
}

struct Part {
    members: Map<String, Value>,
    /// For a `functionCall`, its index among the calls.
    call: Option<usize>,
}

struct OpenCall {
    call: usize,
    part: usize,
    arguments: PartialArgs,
}

pub(super) fn is_response(body: &Object<'_>) -> bool {
    ["candidates", "promptFeedback", "usageMetadata"]
        .into_iter()
        .any(|key| body.has_key(key))
}

impl Reader for Gemini {
    fn response(&mut self, response: &Object<'_>, out: &mut Writer<'_>) {
        self.read(response, response.objects("candidates").next(), out);
    }

    fn event(&mut self, event: &Object<'_>, out: &mut Writer<'_>) {
        // A stream may send each candidate in chunks of its own.
        let is_first =
            |candidate: &Object<'_>| out.draft.index(candidate, "index").unwrap_or(0) <= 0;
        let candidate = event.objects("candidates").find(is_first);
        // Every chunk names its role, so its id alone tells a restart.
        out.draft.begin(event.string("responseId"));
        self.read(event, candidate, out);
    }

    fn finish(&mut self, out: &mut Writer<'_>) {
        self.abandon_open_call(out.draft);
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
                return Some(part.members.into());
            };
            let call = draft.kept_call(call)?;
            if let Some(signature) = call.id().and_then(|id| signatures.remove(id)) {
                part.members.entry(SIGNATURE).or_insert(signature);
            }
            let function = part.members.get_mut("functionCall")?;
            function["name"] = Api::Gemini.valid_name(&call.name).into();
            if let Some(id) = call.id() {
                function["id"] = id.into();
            }
            if !call.arguments.is_empty() {
                function["args"] = to_object(&call.arguments);
            }
            Some(part.members.into())
        });
        message("model", "parts", parts.collect())
    }
}

impl Gemini {
    fn read(&mut self, body: &Object<'_>, candidate: Option<Object<'_>>, out: &mut Writer<'_>) {
        let candidate = candidate.unwrap_or_default();
        out.draft.add_members(body);
        out.draft.add_members(&candidate);
        for part in candidate
            .object("content")
            .unwrap_or_default()
            .objects("parts")
        {
            match part.object("functionCall") {
                Some(function) => self.add_call(&part, &function, out),
                None => self.add_part(&part, out),
            }
            if out.draft.has_failed() {
                break;
            }
        }
        if let Some(reason) = candidate.string("finishReason") {
            out.draft.end(Stop::of(reason), Some(reason));
        }
        if let Some(reason) = body
            .object("promptFeedback")
            .and_then(|feedback| feedback.string("blockReason"))
        {
            out.draft.end(Stop::Refused, Some(reason));
        }
    }

    fn add_part(&mut self, part: &Object<'_>, out: &mut Writer<'_>) {
        let text = part.text("text");
        let is_thought = part.is_true("thought");
        if is_thought {
            out.reasoning(text);
        } else {
            out.text(text);
        }
        // Text with anything beside it, such as a signature, stays a part of its own, even if it is empty.
        let is_plain = part.members().all(|(key, _)| is_text_key(key));
        if is_plain && text.is_empty() {
            return;
        }
        if !part.has_key("text") || !text.is_empty() {
            out.draft.reopen();
        }
        match self
            .parts
            .last_mut()
            .filter(|last| out.draft.is_streamed() && is_plain && last.is_plain_text(is_thought))
        {
            Some(last) => append(&mut last.members, "text", text),
            None => self.parts.push(Part {
                members: part.to_map(),
                call: None,
            }),
        }
    }

    fn add_call(&mut self, part: &Object<'_>, function: &Object<'_>, out: &mut Writer<'_>) {
        if let Some(name) = function.string("name") {
            self.abandon_open_call(out.draft);
            let Some(call) = out.call(function.string("id"), name) else {
                return;
            };
            self.open = Some(OpenCall {
                call,
                part: self.parts.len(),
                arguments: PartialArgs::default(),
            });
            let members = function.to_map_without(&["partialArgs", "willContinue"]);
            let members = Map::from_iter([("functionCall".into(), members.into())]);
            self.parts.push(Part {
                members,
                call: Some(call),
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
            part.to_map_without(&["functionCall"]),
        );

        let mut text = String::new();
        let is_streamed = function.has_key("partialArgs") || function.is_true("willContinue");
        if let Some(whole) = function
            .get("args")
            .filter(|whole| !is_streamed || whole.raw() != "{}")
        {
            text.push_str(whole.raw());
        }
        if function
            .objects("partialArgs")
            .any(|piece| open.arguments.add(&piece, &mut text).is_none())
        {
            return out
                .draft
                .fail("a call's `partialArgs` cannot be put together");
        }
        let call = open.call;
        if function.is_true("willContinue") {
            self.open = Some(open);
        } else {
            open.arguments.close(&mut text);
        }
        out.arguments(call, &text);
        out.draft.look_for_arguments(call, function);
    }

    /// More of it was promised and never came.
    fn abandon_open_call(&mut self, draft: &mut Draft) {
        if let Some(open) = self.open.take() {
            draft.calls[open.call].is_readable = false;
        }
    }
}

impl Part {
    fn is_plain_text(&self, is_thought: bool) -> bool {
        let thought = self
            .members
            .get("thought")
            .and_then(Value::as_bool)
            .unwrap_or_default();
        has_text(&self.members, "text")
            && thought == is_thought
            && self.members.keys().all(|key| is_text_key(key))
    }
}

fn is_text_key(key: &str) -> bool {
    matches!(key, "text" | "thought")
}
