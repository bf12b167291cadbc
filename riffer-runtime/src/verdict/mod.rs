//! A judge's verdict: the decision, not the first match in its reasoning or in an echoed rubric.
//!
//! Use one of the readers for a known benchmark, or build your own with [`choices`] or [`score`].
//!
//! ```
//! use riffer_runtime::verdict::{self, SimpleQa, Source};
//!
//! let reader = verdict::simple_qa();
//! let verdict = reader.read("Based on the target, the years match.\nGrade: A")?;
//! assert_eq!((verdict.value, verdict.source), (SimpleQa::Correct, Source::Label));
//!
//! // A rubric is no verdict, and `read` has no default.
//! assert!(reader.read("A: CORRECT\nB: INCORRECT\nC: NOT_ATTEMPTED").is_err());
//! # Ok::<(), verdict::VerdictError>(())
//! ```

// The steps, in order: `normalize` the reply; find its `statements` (`keys`, `labels`, markers and lines), each
// with a `value`; set aside `templates` and `mentions`; `decide`, falling back on `prose`.
mod decide;
mod error;
mod keys;
mod labels;
mod mentions;
mod normalize;
mod presets;
mod prose;
mod reader;
mod statements;
mod templates;
mod value;
mod words;

use std::ops::Range;

pub use error::{VerdictError, VerdictErrorKind};
pub use presets::{Pair, SimpleQa, browse_comp, fin_search_comp, frames, mt_bench_pair, mt_bench_score, simple_qa};
pub use reader::{Reader, choices, score};

use crate::support::kind::kind_enum;

/// What a judge decided, and how sure the reading is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict<T> {
    /// The decision.
    pub value: T,
    /// How the judge stated it.
    pub source: Source,
    /// Whether the reply also states, or later mentions, a different value.
    pub contested: bool,
    /// The bytes of the original reply that spell the value. A default has none.
    pub span: Option<Range<usize>>,
}

kind_enum! {
    /// How a verdict was stated.
    Source {
        /// After one of the reader's labels, as in `Decision: TRUE`.
        Label = "label",
        /// In double brackets, as in `[[8]]`.
        Marker = "marker",
        /// Under a top-level key of a JSON object.
        JsonKey = "json_key",
        /// On the first or last line, with nothing before it.
        Line = "line",
        /// In running text, because the reply has no statement. This is the least sure reading.
        Prose = "prose",
        /// Not at all: this is the default given to [`Reader::read_or`].
        Default = "default",
    }
}
