//! What counts as a value: a whole choice or score, followed by nothing that changes its meaning.

use std::ops::Range;

use super::rubric::{Grade, Scale, Term, number};
use crate::text::lexer::{Class, Token};

/// What may follow a value without changing it.
const REASONS: &[&str] = &["because", "since", "due to", "based on"];
const UNITS: &[&str] = &["points", "point", "pts", "marks", "点", "分"];
const RANGE_MARKS: &[&str] = &["-", "–", "—", "~", "〜", "to", ". . .", ". .", "…"];
const OPERATORS: &[&str] = &[
    "- >", "= >", "+", "-", "*", "×", "x", "÷", "=", "≈", "→", "±", "plus", "minus",
];
/// The numbers from three, for `a five-point scale`.
const NUMERALS: &[&str] = &[
    "three", "four", "five", "six", "seven", "eight", "nine", "ten",
];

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
    /// The claim at `start`, unless it is only the start of a sentence, as in `A does not fit`.
    pub(super) fn complete(start: Token<'a>, scale: &Scale) -> Option<Self> {
        Self::read(start, scale).filter(|claim| claim.is_complete())
    }

    /// The claim that fills the brackets which end at `close`. Any word may follow them.
    pub(super) fn enclosed(start: Token<'a>, close: Token<'a>, scale: &Scale) -> Option<Self> {
        let mut claim = Self::read(start, scale)?;
        // What follows may change a score, as in `[[4]]/5`, but no choice, as in `[[A]], [[B]]`.
        if !scale.is_score() && claim.term.end.index == close.index {
            claim = Self::choice(claim.term, scale);
        }
        (claim.end.skip(Token::is_closer).index > close.index).then_some(claim)
    }

    /// A choice alone, or with the others that a template offers after it: `"A", "B" or "C"`.
    pub(super) fn choice(term: Term<'a>, scale: &Scale) -> Self {
        let mut claim = Self {
            term,
            is_valid: true,
            is_template: false,
            end: term.end,
        };
        let mut last = term;
        for _ in 0..MAX_OFFERED {
            let link = last.end.past_remark();
            let alternative = link.past(&["|", "/", "or", ", or"]);
            let next = alternative.or(link.past(&[",", ":"]));
            let Some(next) = next
                .and_then(|next| scale.term(past_wrappers(next, scale)))
                .filter(|next| !is_article(*next) || next.is_upper_case())
            else {
                break;
            };
            claim.is_template |= alternative.is_some() && next.grade != term.grade;
            if claim.is_template {
                claim.end = next.end;
            }
            last = next;
        }
        claim
    }

    /// The claim at `start`, past any wrappers, whatever follows it.
    pub(super) fn read(start: Token<'a>, scale: &Scale) -> Option<Self> {
        let term = scale.term(past_wrappers(start, scale))?;
        // `<5` is a comparison, `$5` a price, and `[1` may have been `[10]`.
        for (open, close) in [("<", ">"), ("{", "}"), ("[", "]"), ("$", "$")] {
            if start.up_to(term.first).any(|token| token.is(open))
                && !term.end.seek(close).is(close)
            {
                return None;
            }
        }
        // `Score: >5` is a comparison too. At the start of a line, `>` opens a block quote.
        if scale.is_score() && start.is(">") && !start.opens_line() {
            return None;
        }
        // Neither `A-` nor `A.D.` is `A`.
        let has_minus = term.end.is("-") && !term.end.spaced && !term.end.next().is_alphanumeric();
        let is_abbreviation =
            term.end.is(".") && term.end.is_joint() && term.end.next().next().is(".");
        if term.is_letter() && (has_minus || is_abbreviation) {
            return None;
        }
        let mut claim = Self::choice(term, scale);
        if let (Scale::Score(range), Grade::Score(score)) = (scale, term.grade) {
            (claim.end, claim.is_valid) = read_suffix(term, score, *range.end());
            claim.is_valid &= range.contains(&score);
            claim.is_template = false;
        } else if let Some(second) = second_spelling(term, scale).filter(|_| !claim.is_template) {
            // `B: INCORRECT` names one choice twice. `A: INCORRECT` names two, and is invalid.
            claim.is_valid = second.grade == term.grade;
            claim.end = second.end;
        }
        Some(claim)
    }

    pub(super) fn is_complete(self) -> bool {
        // `Rating: 8 on a scale of 1-10` is 8, although a word follows the number.
        if self.end.skip(Token::is_closer).spells("on") && named_top(self.term.first).is_some() {
            return true;
        }
        // After a word in upper case more may follow: `TRUE as both match`, `PASS The tests run`.
        let last = self.end.previous();
        let is_emphatic =
            last.text().len() > 1 && last.text().bytes().all(|byte| byte.is_ascii_uppercase());
        let goes_on =
            self.end.is_in(&["as", "with"]) || self.end.text().starts_with(char::is_uppercase);
        let has_two_parts = self.end.index > self.term.end.index;
        (has_two_parts && !self.is_valid)
            || self.is_template
            || (is_emphatic && goes_on)
            || is_complete(self.end)
    }

    pub(super) fn stated(self) -> Option<(Grade, Range<usize>)> {
        self.is_valid.then(|| self.term.stated())
    }
}

/// Skips quotes, brackets and emoji, but stops at one that is itself a choice, such as `✅`.
pub(super) fn past_wrappers<'a>(start: Token<'a>, scale: &Scale) -> Token<'a> {
    start.skip(|token| token.is_wrapper() && scale.term(token).is_none())
}

/// Whether a value may end before `end`: at the line's end, punctuation, a reason, or the next field's label.
pub(super) fn is_complete(end: Token<'_>) -> bool {
    // `TRUE-ish` goes on as another word, and `4/` was cut off before its scale.
    if (end.is("-'’/") && end.is_joint()) || (end.is("/") && end.next().is_break()) {
        return false;
    }
    let next = end.skip(|token| token.is_pictograph() || (token.is_closer() && !token.spaced));
    match next.class {
        // `B because a date differs` and `yes confidence: 95%` are complete. `A does not fit` is not.
        Class::Word => {
            let after_name = next
                .next()
                .skip(|token| token.is("_") || token.previous().is("_"));
            next.is_in(REASONS) || after_name.is(":")
        }
        Class::Number => false,
        // `8%` and `TRUE?` state neither 8 nor TRUE.
        _ => !next.is_quote() && !next.is("+%#&*?"),
    }
}

/// Whether the term is `A` before a word that it could be the article of.
pub(super) fn is_article(term: Term<'_>) -> bool {
    // `A date differs` has an article. `A is right` and `A because it matches` have the letter.
    let next = term.end.skip(Token::is_quote);
    let has_noun =
        term.end.spaced && next.is_alphanumeric() && !next.is_in(&["is"]) && !next.is_in(REASONS);
    term.is_letter() && term.first.spells("a") && has_noun
}

/// The spelling that follows `first` in the same statement: `INCORRECT` in `B: INCORRECT`.
fn second_spelling<'a>(first: Term<'a>, scale: &Scale) -> Option<Term<'a>> {
    let second = scale.term(
        first
            .end
            .skip(|token| token.is_wrapper() || token.is(":=,.-–—")),
    )?;
    // In `Incorrect. A CORRECT reply needs the year.`, the `A` starts a new sentence.
    let after_full_stop = second.first.before(Token::is_wrapper).is(".");
    let is_emphatic = second.is_upper_case() && !after_full_stop && !is_article(second);
    let is_long = second.text().chars().nth(1).is_some();
    let stands_alone = is_complete(second.end) && (second.is_upper_case() || is_long);
    (is_emphatic || stands_alone).then_some(second)
}

/// How many tokens away a sentence may name the scale of its score.
const MAX_SCALE_DISTANCE: usize = 24;

/// The token after all that belongs to a score, such as `points` or `/10`, and whether that leaves it valid.
fn read_suffix<'a>(term: Term<'a>, score: f64, top: f64) -> (Token<'a>, bool) {
    let past_unit = |token: Token<'a>| token.skip(Token::is_closer).past(UNITS).unwrap_or(token);
    let end = past_unit(term.end);
    // `7,5` and `8.5.1` are no scores, and `7-8` is two. In `8 - 3 errors`, the dash is punctuation.
    let is_glued = end.is(",.:|-") && end.is_joint() && end.next().class == Class::Number;
    let upper = operand(end, RANGE_MARKS).filter(|&(upper, _)| is_glued || upper > score);
    // `7 or 8` and `[0, 10]` offer two scores and are invalid. `8, 2 slips` is 8.
    let second = operand(end, &["or", ", or", ", maybe", ","])
        .filter(|(_, after)| after.skip(Token::is_closer).ends_line());
    if let Some((_, after)) = upper.or(second) {
        return (after, false);
    }
    // For a reader from 1 to 5, `4/5` is 4 and `4/10` is invalid.
    let (stated_top, end) = match operand(end, &["/", "out of", ", out of", "of"]) {
        Some((stated_top, after)) => (stated_top, past_unit(after)),
        None => (top, end),
    };
    let is_same_scale = stated_top == top && named_top(term.first).is_none_or(|named| named == top);
    (
        end,
        is_same_scale && !is_glued && !goes_on_as_arithmetic(end),
    )
}

/// The number that follows one of `signs`, and the token after it: `10` in `]] / [[10` and in `(worst) to 10`.
fn operand<'a>(start: Token<'a>, signs: &[&str]) -> Option<(f64, Token<'a>)> {
    let past_sign = |sign: Token<'a>| {
        sign.skip(|token| token.is_closer() || token.is("("))
            .past(signs)
    };
    let digits = past_sign(start)
        .or_else(|| past_sign(start.past_remark()))?
        .skip(Token::is_wrapper);
    Some((number(digits)?, digits.next()))
}

/// Whether the score is only the start of a sum, as in `5 - 2 = 3` and `5 (base) + 1`.
fn goes_on_as_arithmetic(end: Token<'_>) -> bool {
    let sign = end.past_remark();
    operand(sign, OPERATORS).is_some_and(|(_, after)| {
        // `8 - 2 small slips` is 8, but `9 - 2 slips = 7` is a sum.
        let is_remark = sign.is("-") && !sign.next().is(">") && after.class == Class::Word;
        !is_remark
            || after
                .rest_of_sentence()
                .take(MAX_SCALE_DISTANCE)
                .any(|token| token.is("="))
    })
}

/// The top of a scale that the score's sentence names: `on a 1-5 scale`, `scale of 1 to 5`, `4 (1-5)`, `4 (max 5)`.
fn named_top(score: Token<'_>) -> Option<f64> {
    // Before the score, `it uses a 5-point scale` is about the work that is graded.
    let opening = score
        .backward()
        .take(MAX_SCALE_DISTANCE)
        .find(|token| token.opens_sentence || token.is_in(&["on a"]));
    let start = opening.filter(|token| token.spells("on")).unwrap_or(score);
    let scale = start
        .rest_of_sentence()
        .take(2 * MAX_SCALE_DISTANCE)
        .find(|token| token.spells("scale"));
    scale.and_then(top_beside).or_else(|| {
        let inside = score.next().skip(Token::is_closer).past(&["("])?;
        range_top(inside).or_else(|| number(inside.past(&["max", "maximum"])?.seek(")").previous()))
    })
}

/// The 5 of `scale of 1 to 5`, `1-5 scale`, `5-point scale` and `five-point scale`.
fn top_beside(word: Token<'_>) -> Option<f64> {
    let low = word
        .next()
        .skip(|token| token.is_in(&["of", "from", "is", ":", "("]));
    let size = word.before(|token| token.is("-") || token.is_in(UNITS));
    let numeral = NUMERALS.iter().position(|name| size.spells(name));
    range_top(low)
        .or(number(size))
        .or(numeral.map(|index| index as f64 + 3.0))
}

/// The upper end of the range that starts at `low`.
fn range_top(low: Token<'_>) -> Option<f64> {
    number(low)
        .and(operand(low.next(), RANGE_MARKS))
        .map(|(top, _)| top)
}
