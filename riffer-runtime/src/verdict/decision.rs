//! What a reader gives back.

use std::ops::Range;

use crate::support::kind::kind_enum;

/// What a judge decided, and how sure the reading is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict<T> {
    /// The decision.
    pub value: T,
    /// How the judge stated it.
    pub source: Source,
    /// Whether the reply also states, or later mentions, a different value, or may have meant this one only as a step.
    pub contested: bool,
    /// The bytes of the original reply that spell the value. A default has none.
    pub span: Option<Range<usize>>,
}

kind_enum! {
    /// How a verdict was stated.
    Source {
        /// After one of the reader's labels, as in `Decision: TRUE`, in a tag of its name, or in a spelling of three
        /// or more words, which needs no label.
        Label = "label",
        /// In double brackets, as in `[[8]]`, or in `\boxed{8}`.
        Marker = "marker",
        /// Under a top-level key of a JSON object.
        JsonKey = "json_key",
        /// On the first or last line, with nothing before it.
        Line = "line",
        /// In the last sentence, because the reply has no statement. This is the least sure reading.
        Prose = "prose",
        /// Not at all: this is the default given to [`Reader::read_or`](super::Reader::read_or).
        Default = "default",
    }
}
