//! The word lists that replies and verdicts share. Each other list stands beside its rule.
//!
//! An entry is in lower case, with a space between its tokens: `e.g` is `"e . g"`.

pub(super) const ARTICLES: &[&str] = &["a", "an", "the"];

pub(super) const EXAMPLES: &[&str] = &["for example", "for instance", "e . g"];

/// What opens a correction.
#[rustfmt::skip]
pub(super) const RETRACTIONS: &[&str] = &[
    "wait", "actually", "correction", "sorry", "oops", "edit", "on reflection", "on second", "make that", "scratch that",
    "changing",
];

/// What leads up to a result: `so it is FALSE`, `I lower it to 6`.
pub(super) const LEAD_UPS: &[&str] = &[
    ":", "is", "are", "be", "so", "it", "to", "as", "a", "an", "meant", "say", "leaves", "only",
];
