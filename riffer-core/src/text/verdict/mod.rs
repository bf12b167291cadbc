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
// 1. Find each `statement`, such as `Grade: B`, and the `claim` that it makes. `labels` and `keys` find two kinds.
// 2. Set aside `templates` such as `A|B|C`, and the statements whose `stance` shows that they are only mentioned.
// 3. `decide` among the rest, or fall back on `prose` such as `so it is B.`
mod claim;
mod decide;
mod decision;
mod keys;
mod labels;
mod presets;
mod prose;
mod reader;
mod rubric;
mod stance;
mod statement;
mod templates;

pub use decision::{Source, Verdict, VerdictError, VerdictErrorKind};
pub use presets::{
    Pair, SimpleQa, browse_comp, fin_search_comp, frames, mt_bench_pair, mt_bench_score, simple_qa,
};
pub use reader::{Reader, choices, score};
