//! The content blocks of a message, which Anthropic and Bedrock stream by index.

use std::collections::BTreeMap;

use serde_json::Value;

use super::kind::Api;
use super::merge::{has_text, text};
use super::reader::message;
use crate::call::{to_object, whole_name};
use crate::draft::{Draft, Writer};
use crate::json::Json;

#[derive(Default)]
pub(super) struct Blocks {
    pub(super) list: Vec<Block>,
    /// The place in `list` for each of the stream's indexes.
    pub(super) places: BTreeMap<i64, usize>,
}

pub(super) struct Block {
    /// An object.
    pub(super) members: Value,
    /// For a call that the client answers, its index among the calls.
    pub(super) call: Option<usize>,
    /// The streamed input of a tool that the server runs.
    server_input: String,
}

impl Blocks {
    /// Without an index, the block is the next.
    pub(super) fn push(&mut self, index: Option<i64>, members: Value, call: Option<usize>) {
        let place = self.list.len();
        self.places.insert(index.unwrap_or(place as i64), place);
        self.list.push(Block {
            members,
            call,
            server_input: String::new(),
        });
    }

    /// A call's block that got text stays open, since that may be its arguments.
    pub(super) fn close(&mut self, index: i64, draft: &mut Draft) {
        if let Some(block) = self.get(index)
            && let Some(call) = block.call
        {
            draft.set_open(call, has_text(&block.members, "text"));
        }
    }

    pub(super) fn get(&mut self, index: i64) -> Option<&mut Block> {
        self.list.get_mut(*self.places.get(&index)?)
    }
}

impl Block {
    /// `is_labelled` says whether the piece came with an index.
    pub(super) fn add_input(&mut self, piece: Json<'_>, is_labelled: bool, out: &mut Writer<'_>) {
        let piece = out.decode_arguments(piece);
        let Some(call) = self.call else {
            return self.server_input.push_str(piece);
        };
        if !is_labelled {
            out.draft.took_unlabelled_piece(call);
        }
        out.arguments(call, piece);
    }

    /// Makes `tool` what the API takes back. `None` if its call was dropped.
    pub(super) fn replay_tool(&self, tool: &mut Value, api: Api, draft: &Draft) -> Option<()> {
        if let Some(call) = self.call {
            let call = draft.kept_call(call)?;
            tool["name"] = api.valid_name(text(tool, "name")).into();
            tool[id_key(api)] = call.id().into();
            tool["input"] = to_object(&call.arguments);
        } else if !self.server_input.is_empty() {
            tool["input"] = to_object(&self.server_input);
        }
        Some(())
    }
}

fn id_key(api: Api) -> &'static str {
    if api == Api::Bedrock {
        "toolUseId"
    } else {
        "id"
    }
}

/// Takes a call, or the start of one, and gives its index unless there are too many.
pub(super) fn open_call(
    tool: Json<'_>,
    api: Api,
    index: Option<i64>,
    is_whole: bool,
    out: &mut Writer<'_>,
) -> Option<usize> {
    let toolset = tool.text("toolset_name");
    let call = out.call(
        tool.string(id_key(api)),
        &whole_name(toolset, tool.text("name")),
    )?;
    if !toolset.is_empty() {
        out.draft.calls[call]
            .repeated
            .insert("toolset_name".into(), toolset.into());
    }
    // In a stream, an empty object only holds the place of the deltas.
    let input = tool.get("input");
    let is_placeholder = !is_whole && input.is_empty_object();
    if !is_placeholder && !input.is_null() {
        out.arguments(call, input.raw);
    }
    out.draft.look_for_arguments(call, tool);
    out.draft.set_index(call, index);
    out.draft.set_open(call, !is_whole);
    Some(call)
}

/// Both APIs refuse a turn's text if it is only white space, but a signature may cover all that precedes it.
pub(super) fn replay(mut blocks: Vec<Value>, draft: &Draft) -> Vec<Value> {
    let is_signed = |block: &Value| {
        let reasoning = block
            .pointer("/reasoningContent/reasoningText")
            .unwrap_or(block);
        reasoning["signature"].is_string() || block["type"] == "redacted_thinking"
    };
    if draft.text.trim().is_empty() {
        let rest = blocks.split_off(blocks.iter().rposition(is_signed).unwrap_or(0));
        blocks.extend(rest.into_iter().filter(|block| block.get("text").is_none()));
    }
    message("assistant", "content", blocks)
}
