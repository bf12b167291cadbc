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

// The steps, in order:
// 1. `find` each `statement`, such as `Grade: B`, and the `claim` or `score` that it makes. `brackets`, `keys`,
//    `labels` and `lines` each know some of the forms.
// 2. Its `position`, and a few `cues` before it, say whether it is the judge's own word.
// 3. `decide` among those, or fall back on `prose` such as `so it is FALSE.`
mod brackets;
mod claim;
mod cues;
mod decide;
mod decision;
mod find;
mod keys;
mod labels;
mod lines;
mod position;
mod presets;
mod prose;
mod reader;
mod rubric;
mod score;
mod statement;

pub use decision::{Source, Verdict, VerdictError, VerdictErrorKind};
pub use presets::{
    Pair, SimpleQa, browse_comp, fin_search_comp, frames, mt_bench_pair, mt_bench_score, simple_qa,
};
pub use reader::{Reader, choices, score};
