//! Amazon Bedrock's Converse API.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::kind::Api;
use super::merge::{append, has_text, merge_json, push};
use super::reader::{Reader, message, without_blank_text};
use crate::call::to_object;
use crate::draft::{Draft, Writer};
use crate::json::{Json, Object};
use crate::stop::Stop;

const EVENTS: [&str; 5] = [
    "messageStart",
    "contentBlockStart",
    "contentBlockDelta",
    "contentBlockStop",
    "messageStop",
];

#[derive(Default)]
pub(super) struct Bedrock {
    blocks: Vec<Block>,
    /// The place in `blocks` for each of the stream's indexes.
    places: BTreeMap<i64, usize>,
}

#[derive(Default)]
struct Block {
    members: Map<String, Value>,
    /// For a `toolUse` of the client's, its index among the calls.
    call: Option<usize>,
    /// The streamed input of a tool that the server runs.
    server_input: String,
    /// Streamed `text`, `signature` and `redactedContent`, which a message lays out otherwise.
    reasoning: Map<String, Value>,
    citations: Vec<Value>,
}

pub(super) fn is_response(body: &Object<'_>) -> bool {
    body.has_key("stopReason")
        || body
            .object("output")
            .is_some_and(|output| output.has_key("message"))
}

pub(super) fn is_event(event: &Object<'_>) -> bool {
    // Other providers' bodies have `metadata` too, beside more.
    EVENTS.into_iter().any(|key| event.has_key(key))
        || event.members().map(|(key, _)| key).eq(["metadata"])
}

fn end(holder: &Object<'_>, draft: &mut Draft) {
    draft.add_members(holder);
    let reason = holder.string("stopReason");
    draft.end(reason.map_or(Stop::Interrupted, Stop::of), reason);
}

impl Reader for Bedrock {
    fn response(&mut self, response: &Object<'_>, out: &mut Writer<'_>) {
        let message = response
            .object("output")
            .and_then(|output| output.object("message"))
            .unwrap_or_default();
        self.blocks.extend(
            message
                .objects("content")
                .map_while(|block| Block::new(&block, out)),
        );

        end(response, out.draft);
    }

    fn event(&mut self, event: &Object<'_>, out: &mut Writer<'_>) {
        for (kind, body) in event.members() {
            let body = body.object().unwrap_or_default();
            let label = out.draft.index(&body, "contentBlockIndex");
            let index = label.unwrap_or(0);
            match kind {
                "contentBlockDelta" => {
                    let delta = body.object("delta").unwrap_or_default();
                    // Text and reasoning come without a start.
                    let known = self
                        .places
                        .get(&index)
                        .copied()
                        .filter(|place| self.blocks[*place].takes(&delta));
                    let place = known.unwrap_or_else(|| {
                        self.places.insert(index, self.blocks.len());
                        self.blocks.push(Block::default());
                        self.blocks.len() - 1
                    });
                    if let Some(call) = self.blocks[place].call.filter(|_| label.is_none()) {
                        out.draft.took_unlabelled_piece(call);
                    }
                    self.blocks[place].add(&delta, out);
                }
                "contentBlockStart" => {
                    if let Some(block) = Block::new(&body.object("start").unwrap_or_default(), out)
                    {
                        self.places.insert(index, self.blocks.len());
                        self.blocks.push(block);
                    }
                }
                "messageStart" if !self.blocks.is_empty() => out.draft.fail_as_restarted(),
                "messageStop" => end(&body, out.draft),
                "metadata" => out.draft.add_members(&body),
                _ => {}
            }
        }
    }

    fn replay(self: Box<Self>, draft: &Draft) -> Vec<Value> {
        let blocks = self
            .blocks
            .into_iter()
            .filter_map(|block| block.replay(draft))
            .collect();
        let is_signed =
            |block: &Value| block["reasoningContent"]["reasoningText"]["signature"].is_string();
        message(
            "assistant",
            "content",
            without_blank_text(blocks, &draft.text, is_signed),
        )
    }
}

impl Block {
    /// From a whole block, or the start of one. `None` if there are too many calls.
    fn new(block: &Object<'_>, out: &mut Writer<'_>) -> Option<Self> {
        out.text(block.text("text"));
        if let Some(cited) = block.object("citationsContent") {
            cited
                .objects("content")
                .for_each(|part| out.text(part.text("text")));
        }
        if let Some(reasoning) = block
            .object("reasoningContent")
            .and_then(|content| content.object("reasoningText"))
        {
            out.reasoning(reasoning.text("text"));
        }
        let mut members = block.to_map();
        let mut call = None;
        if let Some(tool) = block.object("toolUse") {
            members.insert("toolUse".into(), tool.to_map().into());
            if tool.text("type") != "server_tool_use" {
                let index = out.call(tool.string("toolUseId"), tool.text("name"))?;
                out.arguments(index, tool.get("input").map_or("", Json::raw));
                out.draft.look_for_arguments(index, &tool);
                call = Some(index);
            }
        }
        Some(Self {
            members,
            call,
            ..Self::default()
        })
    }

    /// A block holds text or reasoning, never both, even if they come under one index.
    fn takes(&self, delta: &Object<'_>) -> bool {
        if delta.get("reasoningContent").is_some() {
            return !has_text(&self.members, "text");
        }
        self.reasoning.is_empty() || delta.string("text").is_none()
    }

    fn add(&mut self, delta: &Object<'_>, out: &mut Writer<'_>) {
        for (key, value) in delta.members().filter(|(_, value)| !value.is_null()) {
            match key {
                "text" => {
                    let piece = value.string().unwrap_or_default();
                    append(&mut self.members, key, piece);
                    out.text(piece);
                }
                "toolUse" => {
                    let piece =
                        out.decode_arguments(value.object().and_then(|tool| tool.get("input")));
                    match self.call {
                        Some(call) => out.arguments(call, piece),
                        None if self.members.contains_key(key) => self.server_input.push_str(piece),
                        None => out.draft.fail("a delta belongs to no block"),
                    }
                }
                "reasoningContent" => {
                    let reasoning = value.object().unwrap_or_default();
                    for (key, piece) in reasoning
                        .members()
                        .filter_map(|(key, piece)| Some((key, piece.string()?)))
                    {
                        append(&mut self.reasoning, key, piece);
                    }
                    out.reasoning(reasoning.text("text"));
                }
                "citation" => self.citations.push(value.to_value()),
                "toolResult" => {
                    if let Some(Value::Object(result)) = self.members.get_mut(key) {
                        value
                            .items()
                            .for_each(|item| push(result, "content", item.to_value()));
                    }
                }
                _ => merge_json(&mut self.members, key, value),
            }
        }
    }

    fn replay(mut self, draft: &Draft) -> Option<Value> {
        if let Some(Value::Object(tool)) = self.members.get_mut("toolUse") {
            if let Some(call) = self.call {
                let call = draft.kept_call(call)?;
                tool.insert("name".into(), Api::Bedrock.valid_name(&call.name).into());
                tool.insert("toolUseId".into(), call.id().into());
                tool.insert("input".into(), to_object(&call.arguments));
            } else if !self.server_input.is_empty() || !tool.contains_key("input") {
                tool.insert("input".into(), to_object(&self.server_input));
            }
        } else if has_text(&self.reasoning, "redactedContent") {
            return Some(
                json!({"reasoningContent": {"redactedContent": self.reasoning["redactedContent"]}}),
            );
        } else if has_text(&self.reasoning, "signature")
            || (has_text(&self.reasoning, "text") && draft.is_finished())
        {
            // Only some models sign, so unsigned reasoning is dropped only where it may have been cut.
            append(&mut self.reasoning, "text", "");
            return Some(json!({"reasoningContent": {"reasoningText": self.reasoning}}));
        } else if !self.citations.is_empty() {
            let mut cited = json!({"citations": self.citations});
            if has_text(&self.members, "text") {
                cited["content"] = json!([{"text": self.members["text"]}]);
            }
            return Some(json!({"citationsContent": cited}));
        } else if self.members.is_empty() || self.members.get("text").is_some_and(|text| text == "")
        {
            return None;
        }
        Some(self.members.into())
    }
}
