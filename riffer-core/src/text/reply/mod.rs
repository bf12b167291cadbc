//! JSON inside a model's reply.
//!
//! [`ToolParams::from_reply`](crate::ToolParams::from_reply) is the full reader: it knows the target type, skips
//! reasoning and tells prose from JSON. [`json_payload`] is the minimal helper, for use with any parser.

// The steps, in order:
// 1. Find the `candidates`: the values whose `position` and `contents` are those of an answer.
// 2. Fail on `broken` JSON that could be the answer, or a `fragment` of it, so that an example never takes its place.
// 3. `choose` one.
mod broken;
mod candidates;
mod choose;
mod contents;
mod fragment;
mod position;

use std::ops::Range;

use crate::error::Problem;
use crate::options::{Options, Pick};
use crate::shape::RootFacts;
use crate::text::lexer::{Breakage, Grammar, MAX_TEXT_BYTES, Token, lex};

/// The pairs of markers between which models write their reasoning, such as `("<think>", "</think>")`.
///
/// The list may grow.
pub const REASONING_MARKERS: &[(&str, &str)] = super::markers::REASONING;

/// The JSON value that starts at the first `{` or `[` of `text`, byte for byte.
///
/// If there is no complete value there, `text` comes back unchanged, so that a strict parser reports the real
/// error at the real position. No later or inner value is tried.
///
/// ```
/// use riffer_runtime::reply::json_payload;
///
/// assert_eq!(json_payload("Sure:\n```json\n{\"n\": 1}\n```"), r#"{"n": 1}"#);
///
/// let cut_off = r#"Sure: {"rows": [{"n": 1}, "#;
/// assert_eq!(json_payload(cut_off), cut_off);
/// ```
pub fn json_payload(text: &str) -> &str {
    let strict = Grammar {
        arrays: true,
        lenient: false,
        max_depth: usize::MAX,
    };
    let span = text
        .find(['{', '['])
        .and_then(|start| Some(start..strict.value_end(text, start).ok()?));
    span.map_or(text, |span| &text[span])
}

/// Where in the reply the one value for this shape is. `options` has the root's level.
pub(crate) fn find_answer(
    text: &str,
    shape: &dyn RootFacts,
    options: &Options,
) -> Result<Range<usize>, Problem> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(Problem::TooLarge(MAX_TEXT_BYTES));
    }
    let describe = |breakage: Breakage| {
        Problem::from_fault(breakage.fault, text, breakage.offset, options.max_depth)
    };
    let grammar = Grammar {
        arrays: true,
        lenient: options.recover.repairs_syntax(),
        max_depth: options.max_depth,
    };
    let tokens = lex(text, grammar).ok_or(Problem::Truncated)?;
    let found = candidates::find(text, &tokens, shape, grammar).map_err(describe)?;
    // `Draft: {...} Final:` was cut off before its answer, and so was a reply that ends by opening a `json` fence.
    // The marks are counted because some models close a fence by repeating its opening mark.
    let end = text.trim_end().trim_end_matches('*');
    let ends_in_open_fence = end.ends_with("```json") && text.matches("```").count() % 2 == 1;
    let is_announced = end.ends_with([':', '：']) || ends_in_open_fence;
    if is_announced && tokens.iter().any(Token::is_value) && options.pick != Pick::First {
        return Err(Problem::Truncated);
    }
    choose::pick(&found, shape, options.pick).map(Token::span)
}
