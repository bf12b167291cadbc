//! Amazon Bedrock's Converse API.

use serde_json::{Value, json};

use super::blocks::{self, Block, Blocks};
use super::kind::Api;
use super::merge::{append, has_text, merge};
use super::reader::Reader;

use crate::draft::{Draft, Writer};
use crate::json::Json;

/// Where a block keeps its streamed `text`, `signature` and `redactedContent`, which a message lays out otherwise.
const REASONING: &str = "reasoningDelta";

#[derive(Default)]
pub(super) struct Bedrock(Blocks);

impl Reader for Bedrock {
    fn response(&mut self, response: Json<'_>, out: &mut Writer<'_>) {
        for block in response.get("output").get("message").objects("content") {
            self.open(None, block, out);
        }
        end(response, out.draft);
    }

    fn event(&mut self, event: Json<'_>, out: &mut Writer<'_>) {
        for (kind, body) in event.members() {
            let index = out.draft.index(body, "contentBlockIndex");
            match kind {
                "contentBlockDelta" => self.add(index, body.get("delta"), out),
                "contentBlockStart" => self.open(index.or(Some(0)), body.get("start"), out),
                "contentBlockStop" => self.0.close(index.unwrap_or(0), out.draft),
                "messageStart" if !self.0.list.is_empty() => out.draft.fail_as_restarted(),
                "messageStop" => end(body, out.draft),
                "metadata" => out.draft.add_members(body),
                _ => {}
            }
        }
    }

    fn replay(self: Box<Self>, draft: &Draft) -> Vec<Value> {
        let blocks = self.0.list.into_iter();
        blocks::replay(
            blocks
                .filter_map(|block| replay_block(block, draft))
                .collect(),
            draft,
        )
    }
}

fn end(holder: Json<'_>, draft: &mut Draft) {
    draft.add_members(holder);
    draft.end_for(holder.string("stopReason"));
}

impl Bedrock {
    /// Takes a whole block, or the start of one.
    fn open(&mut self, index: Option<i64>, block: Json<'_>, out: &mut Writer<'_>) {
        out.text(block.text("text"));
        for part in block.get("citationsContent").objects("content") {
            out.text(part.text("text"));
        }
        out.reasoning(
            block
                .get("reasoningContent")
                .get("reasoningText")
                .text("text"),
        );
        let mut members = block.to_object(&[REASONING]);
        let mut call = None;
        let tool = block.get("toolUse");
        if tool.is_object() {
            members["toolUse"] = tool.to_object(&[]);
            if tool.text("type") != "server_tool_use" {
                call = blocks::open_call(tool, Api::Bedrock, index, index.is_none(), out);
                if call.is_none() {
                    return;
                }
            }
        }
        self.0.push(index, members, call);
    }

    fn add(&mut self, label: Option<i64>, delta: Json<'_>, out: &mut Writer<'_>) {
        let index = label.unwrap_or(0);
        // Text and reasoning come without a start. A block never holds both, even if they come under one index.
        let takes_delta = |block: &mut Block| {
            if delta.get("reasoningContent").is_null() {
                block.members[REASONING].is_null() || delta.string("text").is_none()
            } else {
                !has_text(&block.members, "text")
            }
        };
        if !self.0.get(index).is_some_and(takes_delta) {
            self.0.push(Some(index), json!({}), None);
        }
        let Some(block) = self.0.get(index) else {
            return;
        };
        for (key, value) in delta.members().filter(|(_, value)| !value.is_null()) {
            let members = &mut block.members;
            match key {
                "text" => {
                    let piece = value.as_str().unwrap_or_default();
                    append(members, key, piece);
                    out.text(piece);
                }
                "toolUse" if members.get(key).is_none() => out.draft.fail_as_stray(),
                "toolUse" => block.add_input(value.get("input"), label.is_some(), out),
                "reasoningContent" => {
                    for (key, piece) in value.members() {
                        if let Some(piece) = piece.as_str() {
                            append(&mut members[REASONING], key, piece);
                        }
                    }
                    out.reasoning(value.text("text"));
                }
                "citation" => merge(members, "citations", json!([value.to_value()])),
                "toolResult" => {
                    if let Some(result @ Value::Object(_)) = members.get_mut(key) {
                        merge(result, "content", value.to_value());
                    }
                }
                REASONING => {}
                _ => merge(members, key, value.to_value()),
            }
        }
    }
}

fn replay_block(mut block: Block, draft: &Draft) -> Option<Value> {
    let mut members = block.members.take();
    let mut reasoning = members
        .as_object_mut()?
        .remove(REASONING)
        .unwrap_or_default();
    if let Some(tool @ Value::Object(_)) = members.get_mut("toolUse") {
        // A tool of the server may have come without any input.
        merge(tool, "input", json!({}));
        block.replay_tool(tool, Api::Bedrock, draft)?;
    } else if has_text(&reasoning, "redactedContent") {
        return Some(
            json!({"reasoningContent": {"redactedContent": reasoning["redactedContent"]}}),
        );
    } else if has_text(&reasoning, "signature")
        || (has_text(&reasoning, "text") && draft.is_finished())
    {
        // Only some models sign, so unsigned reasoning is dropped only where it may have been cut.
        append(&mut reasoning, "text", "");
        return Some(json!({"reasoningContent": {"reasoningText": reasoning}}));
    } else if let Some(citations) = members.get("citations") {
        let mut cited = json!({"citations": citations});
        if has_text(&members, "text") {
            cited["content"] = json!([{"text": members["text"]}]);
        }
        return Some(json!({"citationsContent": cited}));
    } else if members == json!({}) || members["text"] == "" {
        return None;
    }
    Some(members)
}
