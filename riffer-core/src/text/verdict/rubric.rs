//! What one reader looks for, and how its labels, keys and spellings are matched with tokens.

use std::ops::{Range, RangeInclusive};

use crate::options::Options;
use crate::text::lexer::{Grammar, Token, lex};

#[derive(Clone, Debug)]
pub(super) struct Rubric {
    pub(super) scale: Scale,
    pub(super) labels: Vec<Phrase>,
    pub(super) keys: Vec<Phrase>,
    pub(super) strict: bool,
    pub(super) reads_prose: bool,
    pub(super) labels_outrank_lines: bool,
}

impl Rubric {
    pub(super) fn new(scale: Scale) -> Self {
        Self {
            scale,
            labels: Vec::new(),
            keys: Vec::new(),
            strict: false,
            reads_prose: true,
            labels_outrank_lines: true,
        }
    }

    /// The token after the longest label that starts at `first`.
    pub(super) fn label_end<'a>(&self, first: Token<'a>) -> Option<Token<'a>> {
        self.labels
            .iter()
            .filter_map(|label| label.end(first))
            .max_by_key(|end| end.index)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Scale {
    /// Each spelling with the number of its choice, the longest first.
    Choices {
        spellings: Vec<(Phrase, usize)>,
        count: usize,
    },
    Score(RangeInclusive<f64>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grade {
    Choice(usize),
    Score(f64),
}

/// A spelling or a number in the text.
#[derive(Clone, Copy)]
pub(super) struct Term<'a> {
    pub(super) grade: Grade,
    pub(super) first: Token<'a>,
    /// The token after it.
    pub(super) end: Token<'a>,
    /// Whether it has so many words that it is a statement by itself: `Draft (a) is better`.
    pub(super) is_sentence: bool,
}

impl Scale {
    pub(super) fn term<'a>(&self, first: Token<'a>) -> Option<Term<'a>> {
        match self {
            Self::Choices { spellings, .. } => spellings.iter().find_map(|(spelling, choice)| {
                let end = spelling.end(first)?;
                Some(Term {
                    grade: Grade::Choice(*choice),
                    first,
                    end,
                    is_sentence: spelling.count_words() >= 3,
                })
            }),
            Self::Score(_) => {
                // `-3` is a negative score, but the dash of `- 3` is no sign.
                let digits = first
                    .past(&["-", "+"])
                    .filter(|next| !next.spaced)
                    .unwrap_or(first);
                let score = number(digits)? * if first.is("-") { -1.0 } else { 1.0 };
                Some(Term {
                    grade: Grade::Score(score),
                    first,
                    end: digits.next(),
                    is_sentence: false,
                })
            }
        }
    }

    /// The terms from `start` on, none inside another.
    pub(super) fn terms<'a>(&self, start: Token<'a>) -> impl Iterator<Item = Term<'a>> {
        let find = |from: Token<'a>| from.onward().find_map(|token| self.term(token));
        std::iter::successors(find(start), move |last| find(last.end))
    }

    pub(super) fn holds(&self, grade: Grade) -> bool {
        match (self, grade) {
            (Self::Score(range), Grade::Score(score)) => range.contains(&score),
            _ => true,
        }
    }

    pub(super) fn is_score(&self) -> bool {
        matches!(self, Self::Score(_))
    }
}

impl<'a> Term<'a> {
    pub(super) fn text(self) -> &'a str {
        self.first.text_to(self.end.previous())
    }

    /// Its grade, and the bytes that spell it.
    pub(super) fn stated(self) -> (Grade, Range<usize>) {
        (
            self.grade,
            self.first.span().start..self.end.previous().span().end,
        )
    }

    pub(super) fn is_upper_case(self) -> bool {
        self.text().contains(char::is_uppercase) && !self.text().contains(char::is_lowercase)
    }

    pub(super) fn is_letter(self) -> bool {
        self.first.is_word() && self.text().chars().nth(1).is_none()
    }
}

pub(super) fn number(token: Token<'_>) -> Option<f64> {
    if !token.is_number() {
        return None;
    }
    token.folded().collect::<String>().parse().ok()
}

/// An array is text to a verdict reader, since `[[8]]` is a marker.
pub(super) const GRAMMAR: Grammar = Grammar {
    arrays: false,
    lenient: false,
    max_depth: Options::new().max_depth,
};

/// The folded text of each token, and whether a space may come before it.
#[derive(Clone, Debug, Default)]
pub(super) struct Phrase(Vec<(String, bool)>);

impl Phrase {
    /// Leaves out the tokens at either end for which `trimmed` holds, such as the colon of `Score:`.
    pub(super) fn new(text: &str, trimmed: fn(Token<'_>) -> bool) -> Self {
        let Some(tokens) = lex(text, GRAMMAR) else {
            return Self::default();
        };
        let mut kept = tokens
            .iter()
            .filter(|&token| !token.is_break() && !trimmed(token));
        let (Some(first), Some(last)) = (kept.clone().next(), kept.next_back()) else {
            return Self::default();
        };
        let words = first
            .up_to(last.next())
            .filter(|&token| !joins_words(token));
        let piece = |token: Token<'_>| {
            (
                token.folded().collect(),
                token.spaced || joins_words(token.previous()),
            )
        };
        Self(words.map(piece).collect())
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn count_words(&self) -> usize {
        self.0
            .iter()
            .filter(|(piece, _)| piece.starts_with(char::is_alphanumeric))
            .count()
    }

    /// The token after the phrase, if it starts at `first`. `NOT_ATTEMPTED` matches `not attempted`, but `score`
    /// matches no part of `max_score`.
    pub(super) fn end<'a>(&self, first: Token<'a>) -> Option<Token<'a>> {
        let ((head, _), tail) = self.0.split_first()?;
        if !first.spells(head) {
            return None;
        }
        let mut token = first.next();
        for (piece, may_be_spaced) in tail {
            if joins_words(token) {
                token = token.next();
            }
            if !token.spells(piece) || (token.spaced && !may_be_spaced) {
                return None;
            }
            token = token.next();
        }
        let is_in_longer_name = first.previous().is("_") || token.is("_");
        (!is_in_longer_name).then_some(token)
    }
}

/// Whether this is the `_` or `-` between two words.
fn joins_words(token: Token<'_>) -> bool {
    token.is("_-") && token.is_joint() && token.previous().is_word()
}
