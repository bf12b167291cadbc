//! What counts as a value: a whole term, followed by nothing that changes its meaning.

use std::ops::Range;

use super::rubric::{Grade, Scale, Term};
use super::score;
use crate::lexer::tables::REASONS;
use crate::lexer::{Class, Token};

/// What stands where a verdict is expected, if it is clearly meant as one.
#[derive(Clone, Copy)]
pub(super) struct Claim<'a> {
    pub(super) term: Term<'a>,
    /// False if it contradicts itself or the scale.
    pub(super) is_valid: bool,
    /// The token after all that belongs to it, such as a second spelling or `/10`.
    pub(super) end: Token<'a>,
}

impl<'a> Claim<'a> {
    /// The claim at `start`, unless it is only the start of a sentence, as in `A does not fit`.
    pub(super) fn complete(start: Token<'a>, scale: &Scale) -> Option<Self> {
        Self::read(start, scale).filter(|claim| claim.is_complete())
    }

    /// The claim that fills the brackets which end at `close`. Any word may follow them.
    pub(super) fn enclosed(start: Token<'a>, close: Token<'a>, scale: &Scale) -> Option<Self> {
        let fills = |claim: &Self| claim.end.skip(Token::is_closer).index > close.index;
        let claim = Self::read(start, scale)?;
        // What follows may change a score, as in `[[4]]/5`, but no choice, as in `[[A]], [[B]]`.
        Some(Self::of(claim.term)).filter(|bare| fills(bare) && !scale.is_score()).or(Some(claim).filter(fills))
    }

    pub(super) fn of(term: Term<'a>) -> Self {
        Self { term, is_valid: true, end: term.end }
    }

    /// The claim at `start`, past any wrappers, whatever follows it.
    pub(super) fn read(start: Token<'a>, scale: &Scale) -> Option<Self> {
        let term = scale.term(past_wrappers(start, scale))?;
        // `<5` is a comparison, `$5` a price, and `[1` may have been `[10]`.
        let is_closed = |(open, close)| {
            !start.onward().take(term.first.index - start.index).any(|token| token.is(open))
                || term.end.seek(close).is(close)
        };
        [("<", ">"), ("{", "}"), ("[", "]"), ("$", "$")].into_iter().all(is_closed).then_some(())?;
        // `>5` is a comparison too, and `A-` and `A.D.` are not `A`.
        let is_bound = scale.is_score() && start.is(">") && !start.opens_line();
        let is_suffixed = (term.end.is("-") && !term.end.spaced && !term.end.next().is_alphanumeric())
            || (term.end.is(".") && term.end.is_joint() && term.end.next().next().is("."));
        (!(is_bound || (term.is_letter() && is_suffixed))).then_some(())?;
        let claim = match (scale, term.grade, second_spelling(term, scale)) {
            (Scale::Score(range), Grade::Score(score), _) => {
                let (end, is_valid) = score::follow(term, score, *range.end());
                Self { term, is_valid, end }
            }
            (.., Some(second)) => Self { term, is_valid: second.grade == term.grade, end: second.end },
            _ => Self::of(term),
        };
        Some(Self { is_valid: claim.is_valid && scale.holds(term.grade), ..claim })
    }

    pub(super) fn is_complete(self) -> bool {
        let names_scale = self.end.skip(Token::is_closer).spells("on") && score::named_top(self.term.first).is_some();
        let has_two_parts = self.end.index > self.term.end.index;
        let is_choice = matches!(self.term.grade, Grade::Choice(_));
        names_scale
            || (has_two_parts && (!self.is_valid || (is_choice && is_complete(self.term.end))))
            || (is_complete(self.end) && (has_two_parts || !is_article(self.term)))
    }

    pub(super) fn stated(self) -> Option<(Grade, Range<usize>)> {
        self.is_valid.then(|| self.term.stated())
    }
}

/// A pictograph may be a spelling itself.
pub(super) fn past_wrappers<'a>(start: Token<'a>, scale: &Scale) -> Token<'a> {
    start.skip(|token| token.is_wrapper() && scale.term(token).is_none())
}

/// Whether a value may end before `end`: at the line's end, punctuation, a reason, or the next field's label.
pub(super) fn is_complete(end: Token<'_>) -> bool {
    if (end.is("-'’/") && end.is_joint()) || (end.is("/") && end.next().is_break()) {
        return false;
    }
    let next = end.skip(|token| token.is_pictograph() || (token.is_closer() && !token.spaced));
    match next.class {
        Class::Word => next.is_in(REASONS) || next.next().skip(|it| it.is("_") || it.previous().is("_")).is(":"),
        Class::Number => false,
        _ => !next.is_quote() && !next.is("+%#&*?"),
    }
}

/// Whether the term is `A` before a word that it could be the article of.
pub(super) fn is_article(term: Term<'_>) -> bool {
    let next = term.end.skip(Token::is_quote);
    let has_noun = term.end.spaced && next.is_alphanumeric() && !next.is_in(&["is"]) && !next.is_in(REASONS);
    term.is_letter() && term.first.spells("a") && has_noun
}

/// As in `B: INCORRECT`. A spelling that only starts the next sentence or clause is none.
fn second_spelling<'a>(first: Term<'a>, scale: &Scale) -> Option<Term<'a>> {
    let second = scale.term(first.end.skip(|token| token.is_wrapper() || token.is(":=,.-–—")))?;
    let is_emphatic = second.is_upper_case() && !second.first.before(Token::is_wrapper).is(".") && !is_article(second);
    let is_plain = is_complete(second.end) && (second.is_upper_case() || second.text().chars().nth(1).is_some());
    (is_emphatic || is_plain).then_some(second)
}
