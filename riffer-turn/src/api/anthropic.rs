//! Anthropic's Messages API.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::blocks::{self, Block, Blocks};
use super::kind::Api;
use super::merge::{append, has_text, merge, text};
use super::reader::Reader;

use crate::draft::{Draft, Writer};
use crate::json::Json;
use crate::stop::Stop;

#[derive(Default)]
pub(super) struct Anthropic {
    blocks: Blocks,
    /// It comes one event before the terminal one.
    stop_reason: Option<String>,
    /// How many blocks came before the last `fallback`, from models that then declined.
    declined: usize,
    /// Whether `message_start` came again. That is harmless until the blocks start again too.
    is_restarted: bool,
}

impl Reader for Anthropic {
    fn response(&mut self, response: Json<'_>, out: &mut Writer<'_>) {
        self.start_message(response, out);
        out.draft.end_for(self.stop_reason.as_deref());
    }

    fn event(&mut self, event: Json<'_>, out: &mut Writer<'_>) {
        let index = out.draft.index(event, "index");
        let delta = event.get("delta");
        match event.text("type") {
            "content_block_delta" => self.add(index, delta, out),
            "content_block_start"
                if self.is_restarted
                    && index.is_none_or(|index| self.blocks.get(index).is_some()) =>
            {
                out.draft.fail_as_restarted();
            }
            "content_block_start" => self.open(index, event.get("content_block"), false, out),
            "content_block_stop" if event.is_true("incomplete") => self.discard(index, out.draft),
            "content_block_stop" => self.blocks.close(self.index(index), out.draft),
            "message_start" => self.start_message(event.get("message"), out),
            "message_delta" => {
                out.draft.add_members(event);
                self.add_members(delta, out.draft);
            }
            "message_stop" => out.draft.end_for(self.stop_reason.as_deref()),
            _ => {}
        }
    }

    /// The text of an incomplete block has been shown, and is no part of the turn.
    fn finish(&mut self, out: &mut Writer<'_>) {
        let blocks = self.blocks.list.iter().map(|block| &block.members);
        let joined = |kind| {
            let of_kind = blocks.clone().filter(|block| block["type"] == kind);
            of_kind.map(|block| text(block, kind)).collect()
        };
        if blocks.clone().any(Value::is_null) {
            out.draft.text = joined("text");
            out.draft.reasoning = joined("thinking");
        }
    }

    fn replay(self: Box<Self>, draft: &Draft) -> Vec<Value> {
        let blocks = self.blocks.list;
        let answered: HashSet<_> = blocks
            .iter()
            .map(|block| text(&block.members, "tool_use_id"))
            .collect();
        let will_go_on = matches!(draft.stop(), Stop::Finished | Stop::Paused);
        let is_kept = |(place, Block { members, .. }): &(usize, &Block)| {
            let is_current = *place >= self.declined;
            match text(members, "type") {
                "" => false,
                "text" => has_text(members, "text"),
                // Other vendors never sign their thinking, so only a cut one is dropped.
                "thinking" => is_current && (has_text(members, "signature") || draft.is_finished()),
                "redacted_thinking" | "connector_text" | "tool_use" => is_current,
                // The API refuses one whose result will never come.
                "server_tool_use" | "mcp_tool_use" => {
                    answered.contains(text(members, "id")) || (will_go_on && is_current)
                }
                _ => true,
            }
        };
        let kept = blocks.iter().enumerate().filter(is_kept);
        blocks::replay(
            kept.filter_map(|(_, block)| replay_block(block, draft))
                .collect(),
            draft,
        )
    }
}

impl Anthropic {
    fn start_message(&mut self, message: Json<'_>, out: &mut Writer<'_>) {
        if !self.blocks.list.is_empty() {
            if message.string("id") != out.draft.first_id.as_deref() {
                out.draft.fail_as_restarted();
            }
            self.is_restarted = true;
            return;
        }
        out.draft.begin(message.string("id"));
        self.add_members(message, out.draft);
        for block in message.objects("content") {
            self.open(None, block, true, out);
        }
    }

    fn add_members(&mut self, message: Json<'_>, draft: &mut Draft) {
        draft.add_members(message);
        let is_good = |reason: &str| Stop::of(reason) == Stop::Finished;
        if let Some(reason) = message.string("stop_reason")
            && self.stop_reason.as_deref().is_none_or(is_good)
        {
            self.stop_reason = Some(reason.into());
        }
    }

    /// The block that an event is about. Without an index, it is the last.
    fn index(&self, index: Option<i64>) -> i64 {
        index
            .or_else(|| self.blocks.places.keys().next_back().copied())
            .unwrap_or_default()
    }

    fn discard(&mut self, index: Option<i64>, draft: &mut Draft) {
        if let Some(place) = self.blocks.places.remove(&self.index(index)) {
            let block = &mut self.blocks.list[place];
            block.members.take();
            if let Some(call) = block.call {
                draft.drop_call(call);
            }
        }
    }

    fn open(&mut self, index: Option<i64>, block: Json<'_>, is_whole: bool, out: &mut Writer<'_>) {
        let mut call = None;
        match block.text("type") {
            "text" => out.text(block.text("text")),
            "thinking" => out.reasoning(block.text("thinking")),
            "fallback" => {
                self.declined = self.blocks.list.len();
                self.blocks.places.clear();
                out.draft.withdraw_calls();
            }
            "tool_use" => {
                call = blocks::open_call(block, Api::Anthropic, index, is_whole, out);
                if call.is_none() {
                    return;
                }
            }
            _ => {}
        }
        self.blocks.push(index, block.to_object(&[]), call);
    }

    fn add(&mut self, label: Option<i64>, delta: Json<'_>, out: &mut Writer<'_>) {
        let index = self.index(label);
        let takes_text =
            |block: &Block| block.call.is_none() && block.members["type"] != "thinking";
        // Some proxies leave out the start of text. A call has no name without its start.
        let starts_text = match self.blocks.get(index) {
            Some(block) => delta.string("text").is_some() && !takes_text(block),
            None => delta.has_key("text"),
        };
        if starts_text {
            self.blocks.push(Some(index), json!({"type": "text"}), None);
        }
        let Some(block) = self.blocks.get(index) else {
            return out.draft.fail_as_stray();
        };
        for (key, value) in delta.members() {
            match (key, value.as_str()) {
                ("type", _) => {}
                ("partial_json", piece) => {
                    let takes_input = block.call.is_some()
                        || text(&block.members, "type").ends_with("tool_use")
                        || block.members.get("input").is_some();
                    if !takes_input && piece != Some("") && !value.is_null() {
                        return out.draft.fail_as_stray();
                    }
                    block.add_input(value, label.is_some(), out);
                }
                ("text", _) if !takes_text(block) => {}
                ("citation", _) => {
                    merge(&mut block.members, "citations", json!([value.to_value()]))
                }
                (_, Some(piece)) => append(&mut block.members, key, piece),
                _ => {}
            }
        }
        out.reasoning(delta.text("thinking"));
        out.text(delta.text("text"));
    }
}

fn replay_block(block: &Block, draft: &Draft) -> Option<Value> {
    let mut members = block.members.clone();
    block.replay_tool(&mut members, Api::Anthropic, draft)?;
    Some(members)
}
