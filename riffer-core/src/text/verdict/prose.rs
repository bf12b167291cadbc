//! Values in running text: the last resort for a verdict, and the way that a judge takes one back.

use super::claim::{is_article, is_complete};
use super::rubric::{Grade, Scale, Term};
use super::stance::{Stance, is_in_longer_quotation};
use crate::text::lexer::tables::{
    ARTICLES, CHOOSING, CLAUSE_BREAKS, COPULAS, DENIALS, FOREIGN, RETRACTIONS,
};
use crate::text::lexer::{Class, Token, Tokens};

/// The choices that the last sentence names in upper case, or ends with after a lead-up: `so it is no`.
pub(super) fn closing_choices<'a>(tokens: &'a Tokens<'a>, choices: &[Term<'a>]) -> Vec<Term<'a>> {
    let start = last_sentence(tokens).index;
    let mut closing = Vec::new();
    for &term in choices {
        if term.first.index < start || !stands_alone(term) {
            continue;
        }
        let lead = term.first.before(Token::is_wrapper);
        let has_lead_up = lead.is_in(CLAUSE_BREAKS) || lead.is_in(COPULAS);
        if term.is_upper_case() || (has_lead_up && term.end.ends_text()) {
            closing.push(term);
        }
    }
    closing
}

/// The first token of the last sentence that has a word or a value.
pub(super) fn last_sentence<'a>(tokens: &'a Tokens<'a>) -> Token<'a> {
    let last_word = tokens
        .iter()
        .rfind(|token| token.is_alphanumeric() || token.class == Class::Value);
    last_word
        .and_then(|word| word.backward().find(|token| token.opens_sentence))
        .unwrap_or(tokens.get(usize::MAX))
}

/// Whether the sentence that goes on at `start` has no more words, or has a full stop or a closing tag after them.
pub(super) fn is_finished(start: Token<'_>) -> bool {
    let rest = start
        .rest_of_sentence()
        .filter(|token| token.is(".!?。") || token.is_alphanumeric());
    let is_stop = |last: Token<'_>| last.is(".!。") && !last.previous().is(".");
    // `so it is TRUE.` is finished. `TRUE when they` was cut off, and `TRUE?` and `TRUE...` are left open.
    rest.last()
        .is_none_or(|last| is_stop(last) || last.previous().previous().is_in(&["< /"]))
}

/// The one upper-case choice among them, if the sentence is finished and the judge commits to it.
pub(super) fn asserted_choice<'a>(closing: &[Term<'a>], stances: &[Stance]) -> Option<Term<'a>> {
    let choice = *closing.last()?;
    // `At first it looked TRUE, but it is FALSE.` names two choices, and gives neither.
    let is_alone = closing.iter().all(|other| other.grade == choice.grade);
    if !is_alone || !choice.is_upper_case() {
        return None;
    }
    (is_finished(choice.end) && is_asserted(choice, stances)).then_some(choice)
}

/// Whether a sentence ends by asserting the term: `so it is FALSE.` A number or a word in lower case may be anything,
/// so it counts only where the judge speaks of itself: `I lower it to 6.`
pub(super) fn is_conclusion(term: Term<'_>, stances: &[Stance]) -> bool {
    let stop = term.end.skip(|token| token.is_closer() || token.is("|"));
    let is_marked = term.is_upper_case() || (stances[term.first.index].personal && is_chosen(term));
    (stop.is_break() || stop.is(".!。"))
        && is_marked
        && stands_alone(term)
        && is_asserted(term, stances)
}

fn is_asserted(term: Term<'_>, stances: &[Stance]) -> bool {
    let Stance {
        cued,
        doubted,
        conditional,
        personal,
    } = stances[term.first.index];
    // `Calling it TRUE would be wrong.` does not assert TRUE.
    let is_denied = term.end.skip(Token::is_closer).is_in(DENIALS);
    // In `It is written in C.` and `The gold target is A.` the letter is a name, not a grade.
    let lead = term.first.before(Token::is_wrapper);
    let is_name = match lead.is_in(COPULAS) {
        true => lead.backward().take(3).any(|word| word.is_in(FOREIGN)),
        false => {
            lead.is_alphanumeric() && !(personal || is_chosen(term) || lead.is_in(CLAUSE_BREAKS))
        }
    };
    let is_borrowed =
        cued || (is_name && term.is_letter()) || is_in_longer_quotation(term.first, term.end);
    !(doubted || conditional || is_denied || is_borrowed)
}

/// Whether an article or a word of choosing leads up to the term: `I make that a B`, `I mark it B`.
fn is_chosen(term: Term<'_>) -> bool {
    [ARTICLES, CHOOSING]
        .iter()
        .any(|words| term.first.before(Token::is_wrapper).is_in(words))
}

/// Whether a sentence from `start` on opens with Wait, Actually or Correction and names another value.
pub(super) fn retracts(
    start: Token<'_>,
    verdict: Grade,
    scale: &Scale,
    in_template: &[bool],
) -> bool {
    let mut read_to = 0;
    for cue in start.onward() {
        if cue.index < read_to || !cue.is_in(RETRACTIONS) || !opens_clause(cue) {
            continue;
        }
        // In `Wait. It is FALSE.` the two sentences are one thought.
        let thought = cue
            .next()
            .skip(|token| token.is_symbol() || token.is_break())
            .rest_of_sentence();
        read_to = thought.clone().last().map_or(0, |last| last.index);
        for term in scale.terms(thought) {
            let is_other = term.grade != verdict && scale.holds(term.grade);
            if is_other && !in_template[term.first.index] && is_proposed(term) {
                return true;
            }
        }
    }
    false
}

/// Whether a term after `Wait` or `Actually` is put forward as the new verdict.
fn is_proposed(term: Term<'_>) -> bool {
    // `no` and `true` are common words, so in lower case they have to end their clause.
    let is_meant =
        !term.text().contains(char::is_lowercase) || (!term.is_letter() && is_complete(term.end));
    // `Actually it is not FALSE` proposes nothing, and nor does the 10 in `Actually 8 out of 10 is generous`.
    let lead = term
        .first
        .before(|token| token.is_wrapper() || token.is_in(&["a", "an", "be"]));
    let is_denied =
        lead.spells("not") || lead.text().ends_with("n't") || lead.previous().is_in(&["out of"]);
    is_meant && !is_denied && stands_alone(term)
}

/// Whether the term is neither the article that opens a sentence nor part of `U.S.A.`, `N/A` or `C++`.
fn stands_alone(term: Term<'_>) -> bool {
    let joins = |mark: Token<'_>| mark.is(".-/'’&") && mark.is_joint();
    let is_joined = joins(term.first.previous()) || (joins(term.end) && !term.end.is("/"));
    let has_suffix = term.end.is("+#") && !term.end.spaced;
    let is_opening_article = is_article(term) && opens_clause(term.first);
    !(is_joined || has_suffix || is_opening_article)
}

/// Whether the word opens a sentence or follows a colon, as in `Explanation: A date differs`.
fn opens_clause(word: Token<'_>) -> bool {
    let before =
        word.before(|token| token.is_symbol() && !token.is(":") && !token.next().opens_sentence);
    word.opens_line() || before.is(":") || before.next().opens_sentence
}
