//! Values in running text: the last resort for a verdict, and the way that a judge takes one back.

use super::claim::{Claim, is_complete};
use super::cues::Cues;
use super::position::is_in_longer_quotation;
use super::rubric::{Grade, Scale, Term};
use crate::text::lexer::Token;
use crate::text::words::LEAD_UPS;

/// The choice of a last sentence that ends in `is FALSE`, and has no other choice, negation or hedge.
pub(super) fn verdict<'a>(sentence: Token<'a>, scale: &Scale, cues: &[Cues]) -> Option<Term<'a>> {
    let term = scale
        .terms(sentence)
        .last()
        .filter(|term| term.is_upper_case() && !is_name(*term))?;
    let is_rival =
        |other: Term<'_>| other.grade != term.grade && other.is_upper_case() && !other.is_letter();
    let cues = cues[term.first.index];
    let stop = term.end.skip(Token::is_closer);
    let is_last = stop.past(&[".", "!", "。"]).unwrap_or(stop).is_end();
    let is_stated = term.first.before(Token::is_wrapper).spells("is");
    let is_sure = !cues.hedges && !cues.generalizes && is_asserted(term, cues);
    (is_last && is_stated && is_sure && !scale.terms(sentence).any(is_rival)).then_some(term)
}

/// Whether the text from `start` on puts another value forward: `On reflection, it is FALSE.`
pub(super) fn disagrees(start: Token<'_>, verdict: Grade, scale: &Scale, cues: &[Cues]) -> bool {
    scale.terms(start).any(|term| {
        let cues = cues[term.first.index];
        if term.grade == verdict {
            // `Wait, that is not TRUE.` takes the verdict back without naming another.
            return cues.retracts && cues.denies;
        }
        let claim =
            Claim::read(term.first, scale).filter(|claim| claim.is_valid && !claim.is_template);
        // `B: INCORRECT` is a line of the rubric.
        let is_defined =
            term.first.previous().is(":") && scale.term(term.first.previous().previous()).is_some();
        !is_defined
            && is_asserted(term, cues)
            && claim.is_some_and(|claim| is_put_forward(claim, cues))
    })
}

fn is_put_forward(claim: Claim<'_>, cues: Cues) -> bool {
    let term = claim.term;
    let lead = term.first.before(Token::is_wrapper);
    // `Clarity: 9` names a part, and `It needs a test to pass` has a verb.
    let is_verb = lead.spells("to") && term.first.is_word() && !cues.is_personal && !cues.retracts;
    let is_led_up_to = lead.is_in(LEAD_UPS) && !lead.is(":") && !is_verb;
    // `6 is fairer.` and `6 instead` go on, and are results all the same.
    let is_subject =
        claim.end.spells("instead") || (claim.end.spells("is") && !lead.is_alphanumeric());
    let is_result = is_complete(claim.end) || is_subject;
    // A number, a letter or a word in lower case is common in any prose, so it takes more to mean a verdict.
    let is_emphatic =
        term.first.is_word() && !term.is_letter() && (term.is_upper_case() || lead.is_break());
    if cues.retracts || claim.end.spells("instead") {
        // Neither the 10 of `8 out of 10` nor the `A` of `than Assistant A` is a value of its own.
        let is_part =
            lead.is_in(&["of", "/"]) || (term.is_letter() && lead.is_word() && !is_led_up_to);
        return !is_part && (is_result || lead.spells("to") || is_emphatic);
    }
    let is_meant = (cues.is_personal || claim.end.ends_text()) && !is_name(term);
    is_result && !is_verb && (is_emphatic || (is_led_up_to && is_meant))
}

/// Whether the judge itself says the term, as a word of its own and not as part of `N/A`.
fn is_asserted(term: Term<'_>, cues: Cues) -> bool {
    let is_joined = term.first.previous().is_joint();
    let is_borrowed = term.first.fence.is_some() || is_in_longer_quotation(term.first, term.end);
    !(cues.mentions || cues.denies || is_joined || is_borrowed)
}

/// Whether a term that is not a word in upper case says what something else is: `The gold target is A`, not `it is A`.
fn is_name(term: Term<'_>) -> bool {
    let verb = term.first.before(Token::is_wrapper);
    let is_common = term.is_letter() || !term.is_upper_case();
    is_common && verb.is_in(&["is", "are"]) && !verb.previous().is_in(&["it", "this"])
}
