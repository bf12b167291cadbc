//! Values in running text: the last resort for a verdict, and the way that a judge takes one back.

use super::claim::{Claim, is_article, is_complete};
use super::cues::Cues;
use super::position::is_in_longer_quotation;
use super::rubric::{Grade, Scale, Term};
use crate::text::lexer::{Class, Token};
use crate::text::words::LEAD_UPS;

/// The choice of a last sentence that ends in `is FALSE`, and has no other choice, negation or hedge.
pub(super) fn verdict<'a>(sentence: Token<'a>, scale: &Scale, cues: &[Cues]) -> Option<Term<'a>> {
    let terms: Vec<_> = scale
        .terms(sentence.onward())
        .filter(|term| term.is_upper_case() && !is_article(*term) && !is_name(*term))
        .collect();
    let last = *terms.last()?;
    let cues = cues[last.first.index];
    let stop = last.end.skip(|token| token.is_closer() || token.is(".!。"));
    let is_trailing_off = last.end.is_in(&[". ."]);
    let is_stated = last.first.before(Token::is_wrapper).spells("is");
    let is_sure = !(cues.hedges || cues.generalizes) && is_asserted(last, cues);
    let is_alone = terms.iter().all(|term| term.grade == last.grade);
    (stop.is_end() && !is_trailing_off && is_stated && is_sure && is_alone).then_some(last)
}

/// Whether the text from `start` on puts another value forward: `On reflection, it is FALSE.`
pub(super) fn disagrees(start: Token<'_>, verdict: Grade, scale: &Scale, cues: &[Cues]) -> bool {
    let mut read_to = 0;
    scale.terms(start.onward()).any(|term| {
        let Some(claim) = Claim::read(term.first, scale).filter(|_| term.first.index >= read_to)
        else {
            return false;
        };
        // The 10 of `8 out of 10` is no value of its own.
        read_to = claim.end.index;
        let cues = cues[term.first.index];
        let is_other = term.grade != verdict && scale.holds(term.grade) && !claim.is_template;
        // `Wait, that is not TRUE.` takes the verdict back without naming another.
        let is_withdrawn = term.grade == verdict && cues.retracts && cues.denies;
        is_withdrawn || (is_other && is_asserted(term, cues) && is_put_forward(claim, cues))
    })
}

fn is_put_forward(claim: Claim<'_>, cues: Cues) -> bool {
    let term = claim.term;
    if cues.retracts {
        // `no` and `true` are common words, so in lower case they have to end their clause.
        return !is_article(term)
            && (is_complete(claim.end) || !term.text().contains(char::is_lowercase));
    }
    let stop = claim.end.skip(|token| token.is_closer() || token.is("|"));
    let ends_sentence = stop.is_break() || stop.is(".!。");
    let is_word = term.first.class == Class::Word && !term.is_letter();
    let is_emphatic = is_word && (term.is_upper_case() || term.first.previous().is_break());
    // `Clarity: 9` names a part, and `It needs a test to pass` has a verb.
    let lead = term.first.before(Token::is_wrapper);
    let is_verb = lead.spells("to") && term.first.class == Class::Word && !term.is_upper_case();
    let is_led_up_to = lead.is_in(LEAD_UPS) && !lead.is(":") && !is_verb && !is_name(term);
    let is_meant = is_emphatic || cues.is_personal || (ends_sentence && stop.ends_text());
    (is_emphatic && ends_sentence) || (is_led_up_to && is_meant && is_complete(claim.end))
}

/// Whether the judge itself says the term, as a word of its own and not as part of `N/A`.
fn is_asserted(term: Term<'_>, cues: Cues) -> bool {
    let is_joined = term.first.previous().is_joint();
    let is_borrowed = term.first.fence.is_some() || is_in_longer_quotation(term.first, term.end);
    !(cues.mentions || cues.denies || is_joined || is_borrowed)
}

/// Whether a letter or a number is what something else is, as in `The gold target is A`, unlike in `so it is A`.
fn is_name(term: Term<'_>) -> bool {
    let verb = term.first.before(Token::is_wrapper);
    let is_short = term.is_letter() || term.first.class == Class::Number;
    is_short && verb.is_in(&["is", "are"]) && !verb.previous().is_in(&["it", "this"])
}
