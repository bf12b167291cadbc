//! What counts as a value: a whole choice or score, followed by nothing that changes its meaning.

use std::ops::Range;

use super::rubric::{Grade, Scale, Term};
use super::score;
use crate::text::lexer::Token;

/// What may follow a value without changing it.
const REASONS: &[&str] = &["because", "since", "due to", "based on", "on a"];

/// How many choices a template may offer. The limit keeps an endless one from taking quadratic time.
const MAX_OFFERED: usize = 16;

/// What stands where a verdict is expected, if it is clearly meant as one.
#[derive(Clone, Copy)]
pub(super) struct Claim<'a> {
    pub(super) term: Term<'a>,
    /// False if it contradicts itself or the scale.
    pub(super) is_valid: bool,
    /// Whether it only offers the choices, as in `TRUE|FALSE`.
    pub(super) is_template: bool,
    /// The token after all that belongs to it, such as a second spelling or `/10`.
    pub(super) end: Token<'a>,
}

impl<'a> Claim<'a> {
    /// The claim at `start`, past any wrappers, whatever follows it.
    pub(super) fn read(start: Token<'a>, scale: &Scale) -> Option<Self> {
        let term = term_at(start, scale)?;
        // `<5` is a comparison, `$5` a price, and `[1` may have been `[10]`.
        let is_unclosed = start.up_to(term.first).any(|token| token.is("<>[$"))
            && !term.end.seek(">]$").is(">]$");
        // `A-` is not `A`.
        let has_minus =
            term.is_letter() && term.end.is("-") && !term.end.spaced && !term.end.is_joint();
        let mut claim = Self {
            term,
            is_valid: true,
            is_template: false,
            end: term.end,
        };
        if let Scale::Score(range) = scale {
            (claim.end, claim.is_valid) = score::read_suffix(term, *range.end());
            claim.is_valid &= scale.holds(term.grade);
        } else if let Some(last) = last_alternative(term, scale) {
            claim.is_template = true;
            claim.end = last.end;
        } else if let Some(second) = second_spelling(term, scale) {
            // `B: INCORRECT` names one choice twice. `A: INCORRECT` names two, and is invalid.
            claim.is_valid = second.grade == term.grade;
            claim.end = second.end;
        }
        (!is_unclosed && !has_minus).then_some(claim)
    }

    /// The claim at `start`, unless it is only the start of a sentence, as in `A does not fit`.
    pub(super) fn complete(start: Token<'a>, scale: &Scale) -> Option<Self> {
        Self::read(start, scale).filter(|claim| claim.is_complete())
    }

    /// The claim that fills the brackets which end at `close`. Any word may follow them.
    pub(super) fn enclosed(start: Token<'a>, close: Token<'a>, scale: &Scale) -> Option<Self> {
        Self::read(start, scale)
            .filter(|claim| claim.end.skip(Token::is_closer).index > close.index)
    }

    pub(super) fn is_complete(self) -> bool {
        // After a word in upper case more may follow: `TRUE as both match`, `PASS The tests run`.
        let last = self.end.previous().text();
        let is_emphatic = last.len() > 1 && last.bytes().all(|byte| byte.is_ascii_uppercase());
        let goes_on =
            self.end.is_in(&["as", "with"]) || self.end.text().starts_with(char::is_uppercase);
        self.is_template || (is_emphatic && goes_on) || is_complete(self.end)
    }

    pub(super) fn stated(self) -> Option<(Grade, Range<usize>)> {
        self.is_valid.then(|| self.term.stated())
    }
}

/// The term past any quotes, brackets and emoji, one of which may itself be a choice, such as `✅`.
fn term_at<'a>(start: Token<'a>, scale: &Scale) -> Option<Term<'a>> {
    scale.term(start.skip(|token| token.is_wrapper() && scale.term(token).is_none()))
}

/// Whether a value may end before `end`: at the line's end, punctuation, a reason, or the next field's label.
pub(super) fn is_complete(end: Token<'_>) -> bool {
    let next = end.skip(|token| token.is_pictograph() || (token.is_closer() && !token.spaced));
    if next.is_alphanumeric() {
        // `B because a date differs` and `yes confidence: 95%` are complete. `A does not fit` is not.
        return next.is_in(REASONS) || next.next().is(":_");
    }
    // `TRUE-ish` and `A.D.` go on as other words. `8%`, `4/` and `TRUE?` state neither a score nor TRUE.
    let is_joined = end.is("-'’.") && end.is_joint();
    !is_joined && !next.is_quote() && !next.is("+%#&*?/")
}

/// The last of the choices that a template offers: `"A", "B" or "C"`.
fn last_alternative<'a>(first: Term<'a>, scale: &Scale) -> Option<Term<'a>> {
    let next = |term: &Term<'a>| {
        let link = term.end.past_remark();
        term_at(link.past(&["|", "/", "or", ", or", ",", ":"])?, scale)
    };
    let last = std::iter::successors(Some(first), next)
        .take(MAX_OFFERED)
        .last()?;
    let is_offered = first
        .end
        .up_to(last.first)
        .any(|link| link.is_in(&["|", "/", "or"]));
    (is_offered && last.grade != first.grade).then_some(last)
}

/// The spelling that follows `first` in the same statement: `INCORRECT` in `B: INCORRECT`.
fn second_spelling<'a>(first: Term<'a>, scale: &Scale) -> Option<Term<'a>> {
    let second = term_at(
        first
            .end
            .skip(|token| token.is_closer() || token.is(":=,.-–—")),
        scale,
    )?;
    // In `Incorrect. A CORRECT reply needs the year.`, the `A` starts a new sentence.
    let is_emphatic = second.is_upper_case() && !second.is_letter() && !second.first.opens_sentence;
    (is_emphatic || is_complete(second.end)).then_some(second)
}
