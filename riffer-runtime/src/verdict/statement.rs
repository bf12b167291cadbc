//! A place where the reply has the form of a verdict, and how much that form counts.

use std::ops::Range;

use super::claim::Claim;
use super::decision::Source;
use super::rubric::Grade;
use crate::lexer::{Class, Token};

/// The last statement of the highest rank wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// `max score: 10` is never the verdict, though it contests one.
    Foreign,
    /// `Helpfulness score: 8` yields to anything else, prose included.
    Qualified,
    /// A bare line, a phrase, `a score of 7`, `\boxed{7}`: forms that a judge's reasoning has too.
    Loose,
    /// A label, a tag, a marker or a key.
    Firm,
}

pub(super) struct Statement<'a> {
    pub(super) source: Source,
    pub(super) rank: Rank,
    /// Where its label, marker, object or line starts.
    pub(super) start: Token<'a>,
    /// Its value's first token, or where one was expected. For a key, the object.
    pub(super) value: Token<'a>,
    pub(super) end: Token<'a>,
    /// What it states and the bytes that spell it, unless that is no usable value.
    pub(super) stated: Option<(Grade, Range<usize>)>,
    /// Which of the reader's JSON keys it has.
    pub(super) key: Option<usize>,
    /// Whether it is part of a sentence, which can negate it: `I doubt the grade is A`.
    pub(super) in_sentence: bool,
}

impl<'a> Statement<'a> {
    pub(super) fn new(source: Source, rank: Rank, start: Token<'a>, claim: Claim<'a>) -> Self {
        Self { rank, end: claim.end, stated: claim.stated(), ..Self::unusable(source, start, claim.term.first) }
    }

    /// A statement with no value at `value`, such as `Decision: UNSURE`.
    pub(super) fn unusable(source: Source, start: Token<'a>, value: Token<'a>) -> Self {
        Self { source, rank: Rank::Firm, start, value, end: value, stated: None, key: None, in_sentence: false }
    }

    /// Whether it says in a word what something is like, as `the answer is WRONG` does. A letter or a number may be
    /// the thing itself: `the answer is C`.
    pub(super) fn describes(&self) -> bool {
        self.in_sentence && self.value.class == Class::Word && self.value.text().chars().nth(1).is_some()
    }

    pub(super) fn grade(&self) -> Option<Grade> {
        self.stated.as_ref().map(|(grade, _)| *grade)
    }
}
