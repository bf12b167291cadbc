//! What follows a score, and may make it no score on the reader's scale: `7-8`, `4/5`, `5 - 2 = 3`.

use super::rubric::{Grade, Term, number};
use crate::text::lexer::Token;

const UNITS: &[&str] = &["points", "point", "pts", "marks", "点", "分"];

/// The token after all that belongs to a score, such as `points` or `/10`, and whether that leaves it valid.
pub(super) fn read_suffix<'a>(score: Term<'a>, top: f64) -> (Token<'a>, bool) {
    let past_unit = |token: Token<'a>| token.skip(Token::is_closer).past(UNITS).unwrap_or(token);
    let mut end = past_unit(score.end);
    // For a reader from 1 to 5, `4/5` is 4 and `4/10` is invalid.
    if let Some(after) = end
        .skip(Token::is_closer)
        .past(&["/", "out of", ", out of", "of"])
    {
        let stated_top = after.skip(Token::is_wrapper);
        if number(stated_top) != Some(top) {
            return (stated_top.next(), false);
        }
        end = past_unit(stated_top.next());
    }
    // `8 [[8]]` says the score twice.
    let is_repeat = |second: &Token<'_>| {
        second.previous().is("[") && number(*second).map(Grade::Score) == Some(score.grade)
    };
    if let Some(second) = second_number(end).filter(|second| !is_repeat(second)) {
        return (second.next(), false);
    }
    // A remark that ends in another number gives another scale or score: `4 (1-5)`, `8 (lowered to 6)`.
    let close = end.past_remark().previous();
    let remarked = number(close.previous()).filter(|_| close.is(")") && close.index > end.index);
    let is_same = remarked.is_none_or(|other| other == top || Grade::Score(other) == score.grade);
    (end, is_same && !names_other_scale(score.first, top))
}

/// The number that makes a score part of a range, a sum or a choice. In `8 - 2 small slips` it is a remark.
fn second_number(end: Token<'_>) -> Option<Token<'_>> {
    let is_link = |token: Token<'_>| {
        token.is_symbol() || token.is_in(&["to", "or", "maybe", "plus", "minus", "x"])
    };
    let mut rest = end.past_remark().rest_of_sentence();
    let second = rest
        .find(|&token| !is_link(token))
        .filter(|token| token.is_number())?;
    let is_set_off = second.spaced && second.previous().is(",;:-–—|");
    // `7 - 8 overall` is a range, because it rises.
    let is_above = second.previous().is("-–")
        && number(second)
            .zip(number(end.previous()))
            .is_some_and(|(high, low)| high > low);
    let is_remark =
        is_set_off && second.next().is_word() && !is_above && !rest.any(|token| token.is("="));
    (!is_remark).then_some(second)
}

/// Whether the score's sentence names a scale with another top: `on a 1-5 scale`, `4 (five-point scale)`.
fn names_other_scale(score: Token<'_>, top: f64) -> bool {
    // Before the score, `it uses a 5-point scale` is about the work that is graded.
    let start = score.sentence_so_far().find(|token| token.is_in(&["on a"]));
    let sentence = start.unwrap_or(score).rest_of_sentence();
    let is_named = sentence.clone().any(|token| {
        token.is_in(&["- point", "scale of", "scale from", "scale :", "scale ("])
            || (token.is_number() && token.next().spells("scale"))
    });
    let highest = sentence.filter_map(number).reduce(f64::max);
    is_named && highest != Some(top)
}
