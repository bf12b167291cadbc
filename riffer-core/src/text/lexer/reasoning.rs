//! The markers of reasoning, and where a block of it ends.

use std::ops::Range;

use super::chars::{is_invisible, is_line_break, is_quote};
use super::values::Attempts;
use crate::text::markers::{FINAL_CHANNELS, REASONING, SIDE_CHANNELS};

/// Room for a control token, a namespace, or a header such as `<|channel|>final <|constrain|>json<|message|>`.
const MAX_MARKER_BYTES: usize = 64;

pub(super) const MARKER_INITIALS: [char; 4] = ['<', '[', '◁', 'a'];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marker {
    Open,
    Close,
    SideChannel,
    FinalChannel,
    /// Any other token of a chat template, such as `<|im_end|>`.
    Control,
    /// The start of a marker, and the end of the text: `</thi`.
    CutOff,
}

/// The marker at `start` and its end, unless it is being talked about, as in `"</think>"`.
pub(super) fn marker_at(text: &str, start: usize) -> Option<(Marker, usize)> {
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
    let may_be_marker = match rest.as_bytes() {
        [b'[', next, ..] => next.is_ascii_uppercase() || *next == b'/',
        [b'<', ..] => true,
        _ => rest.starts_with('◁') || rest.starts_with("assistantf"),
    };
    if !may_be_marker {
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
    // `</seed:think>` is compared as `</` and `think>`.
    let opening = match text.as_bytes() {
        [b'<', b'/', ..] => "</",
        [b'<', ..] => "<",
        _ => "",
    };
    let name = &text[opening.len()..];
    let namespace = head(name)
        .find(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .unwrap_or_default();
    let name = name[namespace..]
        .strip_prefix(':')
        .filter(|_| !opening.is_empty())
        .unwrap_or(name);

    let compare = |marker, known: &str| {
        let known = known.strip_prefix(opening)?.as_bytes();
        let shared = known.len().min(name.len());
        let own = &name.as_bytes()[..shared];
        let listed = &known[..shared];
        let is_same = if opening.is_empty() {
            own == listed
        } else {
            own.eq_ignore_ascii_case(listed)
        };
        if !is_same {
            return None;
        }
        // The text ends in `</thi`, which may have been `</think>`.
        let marker = if shared < known.len() {
            Marker::CutOff
        } else {
            marker
        };
        Some((marker, text.len() - name.len() + shared))
    };
    let (marker, len) = find_in_tables(&compare)?;
    if marker != Marker::FinalChannel {
        return Some((marker, len));
    }
    // In `<|channel|>final <|constrain|>json<|message|>`, all before `<|message|>` belongs to the marker.
    let header = head(&text[len..]).find("<|message|>").unwrap_or_default();
    Some((marker, len + header))
}

/// The first thing that `compare` gives for a spelling from the tables.
fn find_in_tables(
    compare: &impl Fn(Marker, &str) -> Option<(Marker, usize)>,
) -> Option<(Marker, usize)> {
    for (open, close) in REASONING {
        if let Some(found) = compare(Marker::Open, open).or(compare(Marker::Close, close)) {
            return Some(found);
        }
    }
    let side = SIDE_CHANNELS
        .iter()
        .find_map(|channel| compare(Marker::SideChannel, channel));
    side.or(FINAL_CHANNELS
        .iter()
        .find_map(|channel| compare(Marker::FinalChannel, channel)))
}

/// A chat template's token, such as `<|im_end|>`, and its length.
fn control_token(text: &str) -> Option<(Marker, usize)> {
    let (name, _) = head(text).strip_prefix("<|")?.split_once("|>")?;
    name.chars()
        .all(|c| c.is_alphanumeric() || c == '_')
        .then_some((Marker::Control, name.len() + "<||>".len()))
}

/// Whether an opening marker starts a block. In `I left out the <think> block` it is a word of the sentence.
pub(super) fn opens_block(text: &str, marker: Range<usize>, in_quotation: bool) -> bool {
    let before =
        text[..marker.start].trim_end_matches(|c| c == ' ' || c == '\t' || is_invisible(c));
    let has_content =
        text[marker.end..].starts_with(|c: char| c.is_alphanumeric() || "{[\r\n".contains(c));
    let opens_line = before.is_empty() || before.ends_with(is_line_break);
    let follows_tag = before.ends_with('>');
    // `Sure. <think> maybe` opens a block after a finished sentence or value.
    let follows_end = before.ends_with(['}', ']', '.', '!']);
    opens_line || follows_tag || (!in_quotation && (has_content || follows_end))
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
        let start = offset + text[offset..].find(|c| c == '{' || MARKER_INITIALS.contains(&c))?;
        let Some((marker, end)) = marker_at(text, start) else {
            // In `it starts with "{"`, the brace opens no value.
            let is_named =
                text[..start].ends_with('"') && text[start..].chars().nth(1) == Some('"');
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
    let Some(after) = text.strip_prefix("<|end|>") else {
        return false;
    };
    let after = after.trim_start();
    // `<|end|>[4, 5]` goes on with the answer, and `<|end|><|start|>assistant` with a header.
    let is_header = after.starts_with("<|") || after.starts_with("assistant");
    let is_cut_off = "<|".starts_with(after);
    !is_header && !is_cut_off
}
