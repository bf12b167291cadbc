//! The markers of reasoning, and where a block of it ends.

use std::ops::Range;

use super::chars::{is_invisible, is_line_break, is_quote};
use super::values::Attempts;
use crate::text::markers::{FINAL_CHANNELS, REASONING, SIDE_CHANNELS};

/// Room for a control token, a namespace, or a header such as `<|channel|>final <|constrain|>json<|message|>`.
const MAX_MARKER_BYTES: usize = 64;

const MARKER_STARTS: [&str; 5] = ["<", "[T", "[/", "◁", "assistantf"];

/// Whether a marker may start with `c`. This spares most of a text the full test.
pub(super) fn may_start_marker(c: char) -> bool {
    matches!(c, '<' | '[' | '◁' | 'a')
}

/// What a marker in a model's text says.
#[derive(Clone, Copy, PartialEq)]
pub enum Marker {
    /// Reasoning starts, as at `<think>`.
    Open,
    /// It ends.
    Close,
    /// A harmony message that is no answer starts.
    SideChannel,
    /// Harmony's answer starts.
    FinalChannel,
    /// Any other token of a chat template, such as `<|im_end|>`.
    Control,
    /// The start of a marker, and the end of the text: `</thi`.
    CutOff,
}

/// The marker at `start` and its end, unless it is being talked about, as in `"</think>"`.
pub fn marker_at(text: &str, start: usize) -> Option<(Marker, usize)> {
    let (before, rest) = text.split_at(start);
    // With its tokens stripped, harmony starts as `analysisWe need`.
    if let Some(after) = rest
        .strip_prefix("analysis")
        .filter(|_| before.trim_end().is_empty())
    {
        let is_glued =
            after.starts_with(|c: char| c.is_uppercase() || c.is_numeric() || "\"{[".contains(c));
        return is_glued.then_some((Marker::SideChannel, text.len() - after.len()));
    }
    if !MARKER_STARTS.iter().any(|start| rest.starts_with(start)) {
        return None;
    }
    let (marker, len) = listed_marker(rest).or_else(|| control_token(rest))?;
    let after = &rest[len..];
    let is_named =
        before.ends_with(is_quote) && after.starts_with(is_quote) && !after.starts_with("```");
    (!is_named).then_some((marker, start + len))
}

fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_MARKER_BYTES)]
}

/// The marker from the tables that `text` starts with, and its length.
fn listed_marker(text: &str) -> Option<(Marker, usize)> {
    // `</Seed:Think>` is compared as `</think>`.
    let mut plain = head(text).to_ascii_lowercase();
    let name_start = if plain.starts_with("</") { 2 } else { 1 };
    if let Some(colon) = plain.find(':')
        && plain.starts_with('<')
        && plain[name_start..colon].chars().all(is_in_name)
    {
        plain.replace_range(name_start..=colon, "");
    }
    let namespace_len = head(text).len() - plain.len();
    let pairs = REASONING
        .iter()
        .flat_map(|(open, close)| [(Marker::Open, open), (Marker::Close, close)]);
    let side = SIDE_CHANNELS
        .iter()
        .map(|known| (Marker::SideChannel, known));
    let last = FINAL_CHANNELS
        .iter()
        .map(|known| (Marker::FinalChannel, known));
    let (marker, known) = pairs.chain(side).chain(last).find(|(_, known)| {
        known
            .bytes()
            .zip(plain.bytes())
            .all(|(listed, own)| listed.eq_ignore_ascii_case(&own))
    })?;
    let len = namespace_len + known.len();
    // The text ends in `</thi`, which may have been `</think>`.
    let Some(after) = text.get(len..) else {
        return Some((Marker::CutOff, text.len()));
    };
    // In `<|channel|>final <|constrain|>json<|message|>`, all before `<|message|>` belongs to the marker.
    let header = head(after)
        .find("<|message|>")
        .filter(|_| marker == Marker::FinalChannel);
    Some((marker, len + header.unwrap_or_default()))
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// A chat template's token, such as `<|im_end|>`, and its length.
fn control_token(text: &str) -> Option<(Marker, usize)> {
    let (name, _) = head(text).strip_prefix("<|")?.split_once("|>")?;
    name.chars()
        .all(is_in_name)
        .then_some((Marker::Control, name.len() + "<||>".len()))
}

/// Whether an opening marker starts a block. In `I left out the <think> block` it is a word of the sentence.
pub(super) fn opens_block(text: &str, marker: Range<usize>, in_quotation: bool) -> bool {
    let before =
        text[..marker.start].trim_end_matches(|c| c == ' ' || c == '\t' || is_invisible(c));
    let has_content =
        text[marker.end..].starts_with(|c: char| c.is_alphanumeric() || "{[\r\n".contains(c));
    let opens_line = before.is_empty() || before.ends_with(is_line_break);

    // `Sure. <think> maybe` opens a block after a finished sentence or value.
    let follows_end = before.ends_with(['}', ']', '>', '.', '!']);
    opens_line || (!in_quotation && (has_content || follows_end))
}

/// The end of the block whose content starts at `offset`, or `None` if the text ends inside it.
///
/// A marker in a complete value is data. Any other counts, since a draft may stop anywhere, even in a string.
pub(super) fn block_end(
    text: &str,
    mut offset: usize,
    opened_by: Marker,
    attempts: &mut Attempts,
) -> Option<usize> {
    let mut depth = 1_usize;
    while depth > 0 {
        let start = offset + text[offset..].find(|c| c == '{' || may_start_marker(c))?;
        let Some((marker, end)) = marker_at(text, start) else {
            // In `it starts with "{"`, the brace opens no value.
            let is_named = text[..start].ends_with('"') && text[start..].starts_with("{\"");
            let value_end = if is_named {
                None
            } else {
                attempts.value_end(text, start).and_then(Result::ok)
            };
            offset = value_end.unwrap_or(text.ceil_char_boundary(start + 1));
            continue;
        };
        match (opened_by, marker) {
            (_, Marker::FinalChannel) => depth = 0,
            (Marker::Open, Marker::Open) if opens_block(text, start..end, false) => depth += 1,
            (Marker::Open, Marker::Close) => depth -= 1,
            (Marker::SideChannel, Marker::Control) if ends_harmony(&text[start..]) => depth = 0,
            _ => {}
        }
        offset = end;
    }
    Some(offset)
}

/// Whether `text` is `<|end|>` and then the answer, not the header of another message.
fn ends_harmony(text: &str) -> bool {
    // `<|end|>[4, 5]` goes on with the answer, and `<|end|><|start|>assistant` with a header.
    let is_header = |after: &str| {
        after.starts_with("<|") || after.starts_with("assistant") || "<|".starts_with(after)
    };
    text.strip_prefix("<|end|>")
        .is_some_and(|after| !is_header(after.trim_start()))
}
