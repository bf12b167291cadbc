//! The word lists that replies and verdicts share. Each other list stands beside its rule.
//!
//! An entry is in lower case, with a space between its tokens: `e.g` is `"e . g"`.

use super::lexer::Token;

pub(super) const EXAMPLES: &[&str] = &["for example", "for instance", "e . g"];

/// What opens a correction.
#[rustfmt::skip]
pub(super) const RETRACTIONS: &[&str] = &[
    "wait", "actually", "correction", "sorry", "oops", "edit :", "on reflection", "on second", "make that", "scratch that",
    "revised", "my mistake", "ignore that", "that's wrong", "that is wrong",
];

/// What leads up to a result: `so it is FALSE`, `I lower it to 6`.
pub(super) const LEAD_UPS: &[&str] = &[
    ":", "is", "are", "be", "so", "it", "to", "as", "a", "an", "meant", "say", "only", "leaves",
];

pub(super) fn is_negation(word: Token<'_>) -> bool {
    word.is_in(&[
        "not",
        "never",
        "cannot",
        "unable",
        "disagree",
        "doubt",
        "rather than",
        "instead of",
    ]) || word.text().ends_with("n't")
        || word.text().ends_with("n’t")
}
