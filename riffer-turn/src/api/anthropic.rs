//! Anthropic's Messages API.

use std::collections::{BTreeMap, HashSet};

use serde_json::{Map, Value};

use super::kind::Api;
use super::merge::{append, has_text, push, text};
use super::reader::{Reader, message, without_blank_text};
use crate::call::{to_object, whole_name};
use crate::draft::{Draft, Writer};
use crate::json::{Json, Object};
use crate::stop::Stop;

#[derive(Default)]
pub(super) struct Anthropic {
    blocks: Vec<Block>,
    /// The place in `blocks` for each of the stream's indexes.
    places: BTreeMap<i64, usize>,
    /// It comes one event before the terminal one.
    stop_reason: Option<String>,
    /// How many blocks came before the last `fallback`, from models that then declined.
    declined: usize,
    /// Whether `message_start` came again. That is harmless until the blocks start again too.
    is_restarted: bool,
}

struct Block {
    members: Map<String, Value>,
    /// For `tool_use`, its index among the calls.
    call: Option<usize>,
    /// The streamed input of a tool that the server runs.
    server_input: String,
}

pub(super) fn is_response(body: &Object<'_>) -> bool {
    body.get("content").is_some() && (body.text("type") == "message" || body.has_key("stop_reason"))
}

pub(super) fn is_event(event: &Object<'_>) -> bool {
    let kind = event.text("type");
    kind.starts_with("message_") || kind.starts_with("content_block_")
}

impl Reader for Anthropic {
    fn response(&mut self, response: &Object<'_>, out: &mut Writer<'_>) {
        self.start_message(response, out);
        self.end(out.draft);
    }

    fn event(&mut self, event: &Object<'_>, out: &mut Writer<'_>) {
        let index = out.draft.index(event, "index");
        match event.text("type") {
            "content_block_delta" => {
                self.add(index, &event.object("delta").unwrap_or_default(), out)
            }
            "content_block_start"
                if self.is_restarted
                    && index.is_none_or(|index| self.places.contains_key(&index)) =>
            {
                out.draft.fail_as_restarted();
            }
            "content_block_start" => self.open(
                index,
                &event.object("content_block").unwrap_or_default(),
                false,
                out,
            ),
            "content_block_stop" if event.is_true("incomplete") => self.discard(index, out.draft),
            "message_start" => {
                self.start_message(&event.object("message").unwrap_or_default(), out)
            }
            "message_delta" => {
                let delta = event.object("delta").unwrap_or_default();
                out.draft.add_members(event);
                out.draft.add_members(&delta);
                self.set_reason(&delta);
            }
            "message_stop" => self.end(out.draft),
            _ => {}
        }
    }

    /// The text of an incomplete block has been shown, and is no part of the turn.
    fn finish(&mut self, out: &mut Writer<'_>) {
        let joined = |kind| {
            let blocks = self
                .blocks
                .iter()
                .filter(|block| block.text("type") == kind);
            blocks.map(|block| block.text(kind)).collect()
        };
        if self.blocks.iter().any(|block| block.members.is_empty()) {
            out.draft.text = joined("text");
            out.draft.reasoning = joined("thinking");
        }
    }

    fn replay(self: Box<Self>, draft: &Draft) -> Vec<Value> {
        let answered: HashSet<_> = self
            .blocks
            .iter()
            .map(|block| block.text("tool_use_id").to_owned())
            .collect();
        let will_go_on = matches!(draft.stop(), Stop::Finished | Stop::Paused);
        let is_kept = |(place, block): &(usize, Block)| match block.text("type") {
            "thinking" | "redacted_thinking" | "connector_text" | "tool_use" => {
                *place >= self.declined
            }
            // The API refuses one whose result will never come.
            "server_tool_use" | "mcp_tool_use" => {
                answered.contains(block.text("id")) || (will_go_on && *place >= self.declined)
            }
            _ => true,
        };
        let blocks = self
            .blocks
            .into_iter()
            .enumerate()
            .filter(is_kept)
            .filter_map(|(_, block)| block.replay(draft));
        let blocks = blocks.collect();
        let is_signed =
            |block: &Value| block["signature"].is_string() || block["type"] == "redacted_thinking";
        message(
            "assistant",
            "content",
            without_blank_text(blocks, &draft.text, is_signed),
        )
    }
}

impl Anthropic {
    fn start_message(&mut self, message: &Object<'_>, out: &mut Writer<'_>) {
        if !self.blocks.is_empty() {
            if message.string("id") != out.draft.first_id.as_deref() {
                out.draft.fail_as_restarted();
            }
            self.is_restarted = true;
            return;
        }
        out.draft.first_id = None;
        out.draft.add_members(message);
        self.set_reason(message);
        for block in message.objects("content") {
            if out.draft.has_failed() {
                break;
            }
            self.open(None, &block, true, out);
        }
    }

    fn set_reason(&mut self, holder: &Object<'_>) {
        let is_bad = |reason: &str| Stop::of(reason) != Stop::Finished;
        if let Some(reason) = holder.string("stop_reason")
            && !self.stop_reason.as_deref().is_some_and(is_bad)
        {
            self.stop_reason = Some(reason.into());
        }
    }

    fn end(&self, draft: &mut Draft) {
        let reason = self.stop_reason.as_deref();
        draft.end(reason.map_or(Stop::Interrupted, Stop::of), reason);
    }

    /// The block that an event is about. Without an index, it is the last.
    fn index(&self, index: Option<i64>) -> i64 {
        index
            .or_else(|| self.places.keys().next_back().copied())
            .unwrap_or_default()
    }

    fn discard(&mut self, index: Option<i64>, draft: &mut Draft) {
        if let Some(place) = self.places.remove(&self.index(index)) {
            let block = &mut self.blocks[place];
            block.members.clear();
            if let Some(call) = block.call.take() {
                draft.drop_call(call);
            }
        }
    }

    fn open(
        &mut self,
        index: Option<i64>,
        block: &Object<'_>,
        is_whole: bool,
        out: &mut Writer<'_>,
    ) {
        let mut call = None;
        match block.text("type") {
            "text" => out.text(block.text("text")),
            "thinking" => out.reasoning(block.text("thinking")),
            "fallback" => {
                self.declined = self.blocks.len();
                self.places.clear();
                out.draft.withdraw_calls();
            }
            "tool_use" => {
                let toolset = block.string("toolset_name");
                let name = whole_name(toolset, block.text("name"));
                let Some(index) = out.call(block.string("id"), &name) else {
                    return;
                };
                if let Some(toolset) = toolset {
                    out.draft.calls[index]
                        .repeated
                        .insert("toolset_name".into(), toolset.into());
                }
                // In a stream, an empty object only holds the place of the deltas.
                let is_placeholder = |input: &Json<'_>| {
                    input
                        .object()
                        .is_some_and(|input| input.members().count() == 0)
                };
                let input = block
                    .get("input")
                    .filter(|input| is_whole || !is_placeholder(input));
                out.arguments(index, input.map_or("", Json::raw));
                out.draft.look_for_arguments(index, block);
                call = Some(index);
            }
            _ => {}
        }
        self.push(index, block.to_map(), call);
    }

    fn push(&mut self, index: Option<i64>, members: Map<String, Value>, call: Option<usize>) {
        self.places
            .insert(index.unwrap_or(self.blocks.len() as i64), self.blocks.len());
        self.blocks.push(Block {
            members,
            call,
            server_input: String::new(),
        });
    }

    fn add(&mut self, index: Option<i64>, delta: &Object<'_>, out: &mut Writer<'_>) {
        let is_unlabelled = index.is_none();
        let index = self.index(index);
        // Some proxies leave out the start of text. A call has no name without its start.
        let starts_text = match self.places.get(&index) {
            Some(&place) => {
                delta.string("text").is_some() && self.blocks[place].is_call_or_thinking()
            }
            None => delta.has_key("text"),
        };
        if starts_text {
            self.push(
                Some(index),
                Map::from_iter([("type".into(), "text".into())]),
                None,
            );
        }
        let Some(&place) = self.places.get(&index) else {
            return out.draft.fail("a delta belongs to no block");
        };
        let block = &mut self.blocks[place];
        for (key, value) in delta.members() {
            match key {
                "type" => {}
                "partial_json" => {
                    let piece = out.decode_arguments(delta.get(key));
                    match block.call {
                        Some(call) => {
                            if is_unlabelled {
                                out.draft.took_unlabelled_piece(call);
                            }
                            out.arguments(call, piece);
                        }
                        None if piece.is_empty() || block.takes_input() => {
                            block.server_input.push_str(piece)
                        }
                        None => out.draft.fail("a delta belongs to no block"),
                    }
                }
                "text" if block.is_call_or_thinking() => {}
                "citation" => push(&mut block.members, "citations", value.to_value()),
                _ => {
                    let Some(piece) = value.string() else {
                        continue;
                    };
                    append(&mut block.members, key, piece);
                    match key {
                        "text" => out.text(piece),
                        "thinking" => out.reasoning(piece),
                        _ => {}
                    }
                }
            }
        }
    }
}

impl Block {
    fn text(&self, key: &str) -> &str {
        text(&self.members, key)
    }

    fn is_call_or_thinking(&self) -> bool {
        self.call.is_some() || self.text("type") == "thinking"
    }

    fn takes_input(&self) -> bool {
        self.text("type").ends_with("tool_use") || self.members.contains_key("input")
    }

    fn replay(mut self, draft: &Draft) -> Option<Value> {
        let is_refused = match self.members.get("type")?.as_str()? {
            "text" => !has_text(&self.members, "text"),
            // Other vendors never sign their thinking, so only a cut one is dropped.
            "thinking" => !has_text(&self.members, "signature") && !draft.is_finished(),
            _ => false,
        };
        if let Some(call) = self.call {
            let call = draft.kept_call(call)?;
            let name = Api::Anthropic.valid_name(self.text("name"));
            self.members.insert("name".into(), name.into());
            self.members.insert("id".into(), call.id().into());
            self.members
                .insert("input".into(), to_object(&call.arguments));
        } else if !self.server_input.is_empty() {
            self.members
                .insert("input".into(), to_object(&self.server_input));
        }
        (!is_refused).then(|| self.members.into())
    }
}
