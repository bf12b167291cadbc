//! Readers for the judge prompts of public benchmarks.

// The presets are `#[inline]`, so that each is compiled only for a program that calls it.

use super::reader::{Reader, choices, score};

/// A grade of the SimpleQA benchmark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum SimpleQa {
    /// `A` or `CORRECT`.
    Correct,
    /// `B` or `INCORRECT`.
    Incorrect,
    /// `C` or `NOT_ATTEMPTED`.
    NotAttempted,
}

/// The outcome of comparing two answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Pair {
    /// `[[A]]`: the first is better.
    A,
    /// `[[B]]`: the second is better.
    B,
    /// `[[C]]`: neither is.
    Tie,
}

/// SimpleQA: a letter or its name, alone or after `grade`, `answer` or `verdict`.
///
/// Its prompt asks for the letter alone, so a bare line counts as much as a label.
#[inline]
pub fn simple_qa() -> Reader<SimpleQa> {
    use SimpleQa::{Correct, Incorrect, NotAttempted};
    let spellings = [
        ("A", Correct),
        ("B", Incorrect),
        ("C", NotAttempted),
        ("CORRECT", Correct),
        ("INCORRECT", Incorrect),
        ("NOT_ATTEMPTED", NotAttempted),
    ];
    let mut reader = choices(spellings)
        .label("grade")
        .label("answer")
        .label("verdict");
    reader.rubric.labels_outrank_lines = false;
    reader
}

/// FRAMES: `Decision: TRUE` or `Decision: FALSE`.
#[inline]
pub fn frames() -> Reader<bool> {
    choices([("TRUE", true), ("FALSE", false)]).label("Decision")
}

/// BrowseComp: `correct: yes` or `correct: no`.
#[inline]
pub fn browse_comp() -> Reader<bool> {
    choices([("yes", true), ("no", false)]).label("correct")
}

/// FinSearchComp: a score from 0 to 1 under the JSON key `answer_score`, else `score`.
#[inline]
pub fn fin_search_comp() -> Reader<f64> {
    score(0.0..=1.0).json_key("answer_score").json_key("score")
}

/// MT-Bench, one answer: `Rating: [[8]]`, from 1 to 10.
#[inline]
pub fn mt_bench_score() -> Reader<f64> {
    score(1.0..=10.0).label("Rating")
}

/// MT-Bench, two answers: `[[A]]`, `[[B]]` or `[[C]]`.
///
/// It never reads prose, where both assistants are named all the time.
#[inline]
pub fn mt_bench_pair() -> Reader<Pair> {
    let mut reader = choices([("A", Pair::A), ("B", Pair::B), ("C", Pair::Tie)]);
    reader.rubric.reads_prose = false;
    reader
}
