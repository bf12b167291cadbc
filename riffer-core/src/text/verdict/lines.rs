//! Lines that hold a value without a label, and runs of lines that only list the choices.

use std::collections::HashSet;

use super::claim::Claim;
use super::rubric::{Scale, Term, number};
use crate::text::lexer::{Token, Tokens};

/// After a letter, fewer words are an option of the graded work, as in `A. Paris`, and no reason.
const MIN_REASON_WORDS: usize = 4;

/// The value that a line holds alone. With `may_go_on`, more may follow a choice and punctuation: `Yes, both match`.
pub(super) fn claim<'a>(start: Token<'a>, scale: &Scale, may_go_on: bool) -> Option<Claim<'a>> {
    let content = start.past(&["< answer >"]).unwrap_or(start);
    // `- TRUE` and `# TRUE` hold a value. The dash of `-3` is a sign.
    let is_bullet = |token: Token<'_>| token.is("#>•") || (token.is("-*") && token.next().spaced);
    let claim = Claim::complete(content.skip(is_bullet), scale)?;
    if claim.end.ends_line() || claim.end.is_in(&["< / answer"]) {
        return (!is_list_number(claim.term.first)).then_some(claim);
    }
    (may_go_on && has_reason(claim)).then_some(claim)
}

/// `B. The year is off` and `Yes, both match` open with a verdict. `No errors` and `Correct: Paris` do not.
fn has_reason(claim: Claim<'_>) -> bool {
    let mark = claim.end.skip(Token::is_closer);
    let words = mark.next().rest_of_sentence().filter(|word| word.is_word());
    let is_clause = words.count() >= MIN_REASON_WORDS;
    let is_set_off = match claim.end.previous() {
        last if last.is_number() => mark.is(",-–—") && is_clause,
        last if last.text().len() == 1 => claim.term.is_upper_case() && !mark.is(":") && is_clause,
        _ if mark.is(":") => is_clause,
        _ => mark.is_symbol() || claim.term.is_upper_case(),
    };
    is_set_off && mark.quote_depth == 0
}

/// Whether a bare value runs on into a sentence, and its line then turns: `Yes, it gives a date, but the wrong one.`
pub(super) fn turns_round(end: Token<'_>) -> bool {
    let runs_on = !end.skip(Token::is_closer).is(".!。");
    let mut line = end.onward().take_while(|token| !token.is_break());
    runs_on && line.any(|word| word.is_in(&["but", "however", "yet", "though", "although"]))
}

/// Whether it opens or continues a list that was cut off, as in `Issues:\n1.` and `1. Clear\n2.`
fn is_list_number(token: Token<'_>) -> bool {
    let list_number = |token: Token<'_>| {
        number(token).filter(|_| token.previous().is_break() && token.next().is(".)"))
    };
    let previous = || {
        token
            .previous()
            .backward()
            .find_map(list_number)
            .unwrap_or_default()
    };
    token.index > 1 && list_number(token).is_some_and(|own| own == previous() + 1.0)
}

/// The indices of the choices in each run of lines that open with every choice once.
pub(super) fn listed_choices(tokens: &Tokens<'_>, scale: &Scale) -> HashSet<usize> {
    let mut listed = HashSet::new();
    let Scale::Choices {
        count: count @ 2.., ..
    } = *scale
    else {
        return listed;
    };
    let is_margin =
        |token: Token<'_>| (token.is_symbol() || token.is_number()) && scale.term(token).is_none();
    let mut run = Vec::<Term<'_>>::new();
    for line_break in tokens.iter().filter(|token| token.is_break()) {
        let Some(Claim { term, .. }) = Claim::complete(line_break.next().skip(is_margin), scale)
        else {
            run.clear();
            continue;
        };
        // In A, A, B, C the first A is a verdict. In `A: CORRECT`, `B: INCORRECT`, `C` so is the last line.

        run.retain(|other| {
            other.grade != term.grade && other.end.is_break() == term.end.is_break()
        });
        run.push(term);
        if run.len() == count {
            listed.extend(run.drain(..).map(|term| term.first.index));
        }
    }
    listed
}
