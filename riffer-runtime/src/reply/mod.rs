//! JSON inside a model's reply.
//!
//! [`ToolParams::from_reply`](crate::ToolParams::from_reply) is the full reader: it knows the target type, skips
//! reasoning and tells prose from JSON. [`json_payload`] is the minimal helper, for use with any parser.

mod candidates;
mod choose;
mod leftovers;
mod openers;
mod quotes;
mod reasoning;

use std::ops::Range;

pub(crate) use quotes::Quotes;
pub(crate) use reasoning::answer_spans;

use crate::data::Options;
use crate::error::Problem;
use crate::json::{Cursor, Fault};
use crate::shape::Outline;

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
    let span = text.find(['{', '[']).and_then(|start| Some(start..value_end(text, start, usize::MAX).ok()?));
    span.map_or(text, |span| &text[span])
}

/// Where in the reply the one value for this shape is.
pub(crate) fn find_answer(text: &str, shape: &dyn Outline, options: &Options) -> Result<Range<usize>, Problem> {
    let describe = |broken: Broken| Problem::from_fault(broken.fault, text, broken.at, options.max_depth);
    let spans = answer_spans(text, options.max_depth).ok_or(Problem::Truncated)?;
    let found = candidates::scan(text, spans, shape.is_sequence(), options.max_depth).map_err(describe)?;
    let candidates = choose::drop_impossible(text, found.candidates, shape);
    if let Some(elision) = found.elision
        && candidates.last().is_none_or(|last| last.start < elision.at)
    {
        return Err(describe(elision));
    }
    candidates.iter().try_for_each(|candidate| leftovers::check(text, candidate)).map_err(describe)?;
    choose::pick(text, &candidates, options.pick)
}

/// A fault and where it is.
#[derive(Clone, Copy)]
pub(crate) struct Broken {
    pub(crate) fault: Fault,
    pub(crate) at: usize,
}

/// The end of the strictly valid value at `start`.
pub(crate) fn value_end(text: &str, start: usize, max_depth: usize) -> Result<usize, Broken> {
    let mut cursor = Cursor::new(text, start);
    match cursor.skip(max_depth) {
        Ok(()) => Ok(cursor.position()),
        Err(fault) => Err(Broken { fault, at: cursor.position() }),
    }
}
