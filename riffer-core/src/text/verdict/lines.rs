//! Lines that hold a value without a label, and runs of lines that only list the choices.

use std::ops::Range;

use super::claim::{Claim, is_complete};
use super::rubric::{Grade, Rubric, Scale, number};
use crate::text::lexer::{Class, Token, Tokens};
use crate::text::words::ARTICLES;

/// After a letter, fewer words are an option of the graded work, as in `A. Paris`, and no reason.
const MIN_REASON_WORDS: usize = 4;

/// The value that a line holds alone. With `may_go_on`, more may follow a choice and punctuation: `Yes, both match`.
pub(super) fn claim<'a>(start: Token<'a>, scale: &Scale, may_go_on: bool) -> Option<Claim<'a>> {
    let content = start.past(&["< answer >"]).unwrap_or(start);
    // `- TRUE` and `# TRUE` hold a value. The dash of `-3` is a sign.
    let is_bullet = |token: Token<'_>| token.is("#>•") || (token.is("-*") && token.next().spaced);
    let claim = Claim::complete(content.skip(is_bullet), scale)?;
    if claim.end.ends_line() || claim.end.is_in(&["< / answer"]) {
        return (!is_list_number(claim.term.first, scale)).then_some(claim);
    }
    (may_go_on && has_reason(claim, scale)).then_some(claim)
}

/// `B. The year is off` and `Yes, both match` open with a verdict. `No errors` and `Correct: Paris` do not.
fn has_reason(claim: Claim<'_>, scale: &Scale) -> bool {
    let term = claim.term;
    let mark = term.end.skip(Token::is_closer);
    let word = mark.next();
    let is_set_off = if term.first.class == Class::Number {
        !scale.is_score() && mark.is(",-–—") && word.spaced
    } else if term.is_letter() && claim.end.index == term.end.index {
        let words = word
            .rest_of_sentence()
            .filter(|word| word.is_alphanumeric());
        term.is_upper_case()
            && !mark.is(":")
            && words.take(MIN_REASON_WORDS).count() == MIN_REASON_WORDS
    } else {
        let is_clause = word.text().starts_with(char::is_lowercase) || word.is_in(ARTICLES);
        let is_explained =
            is_clause && word.next().is_alphanumeric() && !word.is_in(&["no", "not"]);
        mark.is(".,;!-–—(。、") || term.is_upper_case() || (mark.is(":") && is_explained)
    };
    is_set_off && mark.quote_depth == 0
}

/// Whether it opens or continues a list that was cut off, as in `Issues:\n1.` and `1. Clear\n2.`
fn is_list_number(token: Token<'_>, scale: &Scale) -> bool {
    let list_number = |token: Token<'_>| {
        number(token).filter(|_| token.previous().is_break() && token.next().is(".)"))
    };
    list_number(token).is_some_and(|own| {
        let opens_list = own == 1.0 && scale.is_score() && token.index > 1;
        opens_list || token.previous().backward().find_map(list_number) == Some(own - 1.0)
    })
}

/// The indices of the tokens in each run of evenly spaced lines that list every choice once.
pub(super) fn rubrics(tokens: &Tokens<'_>, rubric: &Rubric) -> Vec<Range<usize>> {
    let Scale::Choices {
        count: count @ 2.., ..
    } = rubric.scale
    else {
        return Vec::new();
    };
    let mut lists = Vec::new();
    let mut run = Vec::<(Token<'_>, Grade)>::new();
    for line_break in tokens.iter().filter(|token| token.is_break()) {
        if run.len() == count {
            lists.push(run[0].0.index..line_break.index);
            run.clear();
        }
        let Some(grade) = listed_choice(line_break.next(), rubric) else {
            run.clear();
            continue;
        };
        // A change of spacing ends the list: in `A: CORRECT\nB: INCORRECT\n\nC`, the `C` is the verdict.
        if matches!(run[..], [_, .., (last, _)] if last.spaced != line_break.spaced) {
            run.drain(..run.len() - 1);
        }
        // A choice that comes again drops the lines up to its first mention: A, B, A leaves B, A.
        if let Some(repeat) = run.iter().position(|(_, listed)| *listed == grade) {
            run.drain(..=repeat);
        }
        run.push((line_break, grade));
    }
    lists
}

/// The choice that the line at `start` is about.
fn listed_choice(start: Token<'_>, rubric: &Rubric) -> Option<Grade> {
    let is_margin = |token: Token<'_>| {
        (token.is_symbol() || token.class == Class::Number) && rubric.scale.term(token).is_none()
    };
    let first = start.skip(is_margin);
    let label_end = rubric.label_end(first);
    let term = rubric
        .scale
        .term(label_end.unwrap_or(first).skip(is_margin))?;
    // Two plain `Decision: X` lines are a judge changing its mind, which is not a list.
    let is_statement = (term.is_sentence || label_end.is_some())
        && first.index == start.index
        && term.end.ends_line();
    let is_explained =
        term.end
            .skip(Token::is_closer)
            .is_in(&["if", "for", "when", "means", "otherwise"]);
    ((is_explained || is_complete(term.end)) && !is_statement).then_some(term.grade)
}
