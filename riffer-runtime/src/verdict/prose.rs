//! Values in running text: the last resort for a verdict, and the way that a judge takes one back.

use super::claim::{is_article, is_complete};
use super::rubric::{Grade, Scale, Term};
use super::stance::{Stance, is_in_longer_quotation};
use crate::lexer::tables::{CLAUSE_BREAKS, COPULAS, DENIALS, RETRACTIONS};
use crate::lexer::{Class, Token, Tokens};

/// The choices that the last sentence names in upper case, or ends with after a lead-up: `so it is no`.
pub(super) fn closing_choices<'a>(tokens: &'a Tokens<'a>, choices: &[Term<'a>]) -> Vec<Term<'a>> {
    let last_word = tokens.iter().rfind(|token| token.is_alphanumeric() || token.class == Class::Value);
    let sentence = last_word.and_then(|word| word.backward().find(|token| token.opens_sentence));
    let is_named = |term: &Term<'_>| {
        let lead = term.first.before(Token::is_wrapper);
        let concludes = || term.end.ends_text() && (lead.is_in(CLAUSE_BREAKS) || lead.is_in(COPULAS));
        sentence.is_some_and(|start| start.index <= term.first.index)
            && stands_alone(*term)
            && (term.is_upper_case() || concludes())
    };
    choices.iter().copied().filter(is_named).collect()
}

/// The one upper-case choice among them, if the sentence is finished and the judge commits to it.
pub(super) fn commitment<'a>(closing: &[Term<'a>], stances: &[Stance]) -> Option<Term<'a>> {
    let choice = *closing.last()?;
    let stop = choice.first.rest_of_sentence().filter(|token| token.is(".!?。") || token.is_alphanumeric()).last()?;
    let is_finished = (stop.is(".!。") && !stop.previous().is(".")) || stop.index < choice.end.index;
    let Stance { cued, doubted, conditional } = stances[choice.first.index];
    let is_denied = choice.end.skip(Token::is_closer).is_in(DENIALS);
    let is_meant = !(cued || doubted || conditional || is_denied || is_in_longer_quotation(choice.first, choice.end));
    let is_alone = closing.iter().all(|other| other.grade == choice.grade);
    (choice.is_upper_case() && is_finished && is_meant && is_alone).then_some(choice)
}

/// Whether a sentence from `start` on opens with Wait, Actually or Correction and names another value.
pub(super) fn retracts(start: Token<'_>, verdict: Grade, scale: &Scale, in_template: &[bool]) -> bool {
    let mut read_to = 0;
    start.onward().any(|cue| {
        if cue.index < read_to || !cue.is_in(RETRACTIONS) || !opens_clause(cue) {
            return false;
        }
        // In `Wait. It is FALSE.` the two sentences are one thought.
        let thought = cue.next().skip(|token| token.is_symbol() || token.is_break()).rest_of_sentence();
        read_to = thought.clone().last().map_or(0, |last| last.index);
        scale.terms(thought).any(|term| {
            // `no` and `true` are common words, so in lower case they have to end their clause.
            let is_meant = !term.text().contains(char::is_lowercase) || (!term.is_letter() && is_complete(term.end));
            let lead = term.first.before(|token| token.is_wrapper() || token.is_in(&["a", "an", "be"]));
            let is_denied = lead.spells("not") || lead.text().ends_with("n't") || lead.previous().is_in(&["out of"]);
            let is_other = term.grade != verdict && scale.holds(term.grade);
            is_other && is_meant && stands_alone(term) && !is_denied && !in_template[term.first.index]
        })
    })
}

/// Whether the term is neither the article that opens a sentence nor part of `U.S.A.`, `N/A` or `C++`.
fn stands_alone(term: Term<'_>) -> bool {
    let joins = |mark: Token<'_>| mark.is(".-/'’&") && mark.is_joint();
    let is_attached = joins(term.first.previous())
        || (joins(term.end) && !term.end.is("/"))
        || (term.end.is("+#") && !term.end.spaced);
    !(is_attached || (is_article(term) && opens_clause(term.first)))
}

/// Whether the word opens a sentence or follows a colon, as in `Explanation: A date differs`.
fn opens_clause(word: Token<'_>) -> bool {
    let before = word.before(|token| token.is_symbol() && !token.is(":") && !token.next().opens_sentence);
    word.opens_line() || before.is(":") || before.next().opens_sentence
}
