//! What a reading gives: a verdict, or the reason why there is none.

use std::fmt;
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
    /// Whether it overrules a different statement before it, or a different value is quoted after it.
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
        /// At the very end, as in `so it is FALSE.`, because the reply has no statement. This is the least sure reading.
        Prose = "prose",
        /// Not at all: this is the default given to [`Reader::read_or`](super::Reader::read_or).
        Default = "default",
    }
}

/// Why a judge's reply has no usable verdict. `Display` and `Debug` never show the reply.
#[derive(Clone, PartialEq, Eq)]
pub struct VerdictError {
    pub(super) kind: VerdictErrorKind,
    pub(super) raw_text: String,
}

kind_enum! {
    /// The ways in which a reply can lack a verdict.
    VerdictErrorKind {
        /// It states none.
        NotFound = "not_found",
        /// Its statements disagree, or it takes its verdict back. For a strict reader, also a contested verdict.
        Ambiguous = "ambiguous",
        /// Its final verdict is none of the choices, or is off the scale.
        Invalid = "invalid",
        /// It ends inside its reasoning, a JSON object or a marker.
        Truncated = "truncated",
        /// It is larger than 64 MiB, or its JSON nests deeper than 128 levels.
        Limit = "limit",
    }
}

impl VerdictError {
    /// What is wrong with the reply.
    pub fn kind(&self) -> VerdictErrorKind {
        self.kind
    }

    /// The whole original reply.
    pub fn raw_text(&self) -> &str {
        &self.raw_text
    }
}

impl fmt::Display for VerdictError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            VerdictErrorKind::NotFound => "no verdict found",
            VerdictErrorKind::Ambiguous => "the reply gives different verdicts",
            VerdictErrorKind::Invalid => "the verdict is not one of the allowed values",
            VerdictErrorKind::Truncated => "the reply is cut off before its end",
            VerdictErrorKind::Limit => "the reply is too large to read",
        })
    }
}

impl fmt::Debug for VerdictError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VerdictError")
            .field("kind", &self.kind)
            .finish_non_exhaustive()
    }
}

impl std::error::Error for VerdictError {}
