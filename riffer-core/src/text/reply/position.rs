//! Tells a value that stands apart, as an answer does, from one that is only mentioned.

use super::fragment::is_margin;
use crate::text::lexer::{Fence, Token};
use crate::text::words::{EXAMPLES, LEAD_UPS, RETRACTIONS, is_negation};

/// Right before a value, these offer it as an example.
const COMPARISONS: &[&str] = &["like this", "like", "such as", "says", "maybe"];
/// So do these, anywhere in its clause: `an example of the format`, `Draft answer`.
const SAMPLES: &[&str] = &[
    "example",
    "examples",
    "draft",
    "drafting",
    "first guess",
    "initial guess",
];
/// And these, if they open the sentence.
const HEADINGS: &[&str] = &["sample", "format", "template", "input :"];

/// Between two values, these make them rivals.
const CONJUNCTIONS: &[&str] = &["or", "and", "plus", "then", "vs", "versus"];

/// Whether the value stands where an answer does.
pub(super) fn stands_apart(value: Token<'_>) -> bool {
    let stop = value.next().skip(Token::is_closer);
    let ends_sentence = stop.is_break() || stop.is(".!。<") || stop.fence != value.fence;
    let ends_reply = ends_sentence && stop.ends_text();
    let is_placed = if is_short(value) {
        // `[3]` is also a citation, `[ ]` a checkbox and `{}` a block of code, so its sentence may not go on.
        // In code it has to end the reply.
        let is_in_code = value.inline_code || value.fence == Some(Fence::Other);
        let is_over = ends_reply || (!is_in_code && (ends_sentence || stop.is("(")));
        (is_set_off(value) && is_over) || (ends_reply && lead(value).is_in(&["is", "are"]))
    } else {
        is_set_off(value) || ends_reply || (ends_sentence && value.text().starts_with('{'))
    };
    // `I cannot choose among [4, 7].` ends with its input, and `If it were fine: []` offers nothing.
    let is_offered = is_set_off(value) || lead(value).is_in(&["is", "are"]);
    let is_refused = !is_offered && clause_before(value).any(is_negation);
    let is_supposed = (!is_offered || is_short(value))
        && clause_before(value).any(|word| {
            word.spells("if") || (word.opens_sentence && word.is_in(&["a", "an"]) && !is_offered)
        });
    is_placed && !is_refused && !is_supposed && !stop.is("?") && !is_shown(value)
}

/// Whether the value is only shown, in a line of code or as an example.
pub(super) fn is_shown(value: Token<'_>) -> bool {
    is_code(value) || is_example(value)
}

/// Whether a value that is mentioned after the answer may be meant to replace it.
pub(super) fn may_correct(mention: Token<'_>, answer: Token<'_>) -> bool {
    // `only [7] remains` and `I meant [9].` correct `[4, 7]`. `the policy [1].`, `see [1] for` and `[1] Lee` cite.
    let is_cited = mention.opens_line() || lead(mention).is_in(&["see", "in", "source"]);
    let is_subject = mention.next().is_word() && !is_cited && mention.text() != "[]";
    let is_result = lead(mention).is_in(LEAD_UPS) || mention.next().spells("is") || is_subject;
    let is_plain = !is_short(mention) || (is_result && mention.text()[..1] == answer.text()[..1]);
    (is_plain && !is_shown(mention)) || is_correction(mention)
}

pub(super) fn is_correction(value: Token<'_>) -> bool {
    sentence_before(value).any(|word| word.is_in(RETRACTIONS) || word.is_in(&["should be"]))
}

/// Whether a sentence after the answer opens by taking it back: `Wait, that's wrong.`, but not `Sorry for the delay.`
pub(super) fn is_taken_back(answer: Token<'_>) -> bool {
    answer.onward().any(|word| {
        // One word may come first: `But wait`, `Hmm, actually`.
        let lead = word.previous();
        let opens = !lead.is_word() || (lead.leads_sentence() && lead.is_in(&["but", "oh", "no"]));
        opens
            && !word.quoted
            && word.fence.is_none()
            && word
                .past(RETRACTIONS)
                .is_some_and(|next| !next.spells("for"))
    })
}

/// The values that an operator or a conjunction joins to this one: `[3] > [1]`, `[1, 2] or [3]`.
pub(super) fn joined_values(value: Token<'_>) -> impl Iterator<Item = Token<'_>> {
    let is_link = |token: Token<'_>| !token.is_value() && !token.is_break() && !token.is(":");
    let left = value.before(is_link);
    let right = value.next().skip(is_link);
    let is_joined = |first: Token<'_>, second: Token<'_>| {
        let link = first
            .next()
            .skip(|token| token.is_symbol() && !token.is(".!?。"));
        link.index == second.index || link.is_in(CONJUNCTIONS)
    };
    let left = is_joined(left, value).then_some(left);
    let right = is_joined(value, right).then_some(right);
    left.into_iter()
        .chain(right)
        .filter(|&other| other.is_value() && !is_index(other))
}

/// Whether the token opens a line, a sentence, a fence or an element, or follows a colon.
pub(super) fn is_set_off(value: Token<'_>) -> bool {
    let lead = lead(value);
    value.opens_line() || value.leads_sentence() || lead.is(">:") || lead.fence != value.fence
}

/// Whether a bracket is attached to a name, as in `df["a"]`, `f(x)[0]` and `grid[1][2]`.
pub(super) fn is_index(bracket: Token<'_>) -> bool {
    let name = bracket.before(|token| token.is_value() && !token.spaced);
    let is_name =
        name.is(")]") || (name.is_word() && name.text().is_ascii() && !name.spells("json"));
    bracket.text().starts_with('[')
        && is_name
        && name.span().end == name.next().span().start
        && !bracket.spaced
}

/// Whether it is `{}`, `[]`, or one whole number such as `[3]`.
pub(super) fn is_short(value: Token<'_>) -> bool {
    let inside = &value.text()[1..value.text().len() - 1];
    inside
        .trim_matches(' ')
        .bytes()
        .all(|byte| byte.is_ascii_digit())
}

/// The token that leads up to a value.
fn lead(value: Token<'_>) -> Token<'_> {
    value.before(|token| token.is("$") || token.is_quote())
}

/// Whether the value is inside a line of code, or a quotation of more than itself: `rows = [1, 2]`, `return []`.
fn is_code(value: Token<'_>) -> bool {
    let previous = value.previous();
    let open = value.before(|token| token.is_word() || token.is(","));
    let is_argument = open.is("(") && !open.spaced && open.previous().is_word();
    let is_returned = previous.text() == "return" && previous.previous().is_break();
    let is_inside_span = (value.inline_code || value.quoted)
        && !previous.is_quote()
        && (value.quote_depth > 0 || is_short(value));
    let above = value.before(Token::is_break);
    let is_in_program = match value.fence {
        Some(_) if above.fence != value.fence => false,
        Some(Fence::Other) => !previous.is_break() || is_short(value) || above.is("([,=:)"),
        Some(_) => is_short(value) || !(previous.is_break() || previous.is(":")),
        None => false,
    };
    previous.is("=")
        || is_index(value)
        || is_argument
        || is_returned
        || is_inside_span
        || is_in_program
}

/// Whether a cue such as `like`, `for example` or `Draft:` introduces the value.
fn is_example(value: Token<'_>) -> bool {
    let last = value.before(|token| !token.is_alphanumeric());
    clause_before(value).any(|word| {
        let compares = word
            .past(COMPARISONS)
            .is_some_and(|end| end.index > last.index);
        // `Following the example:` refers to another value.
        let article = word.previous();
        let refers = article.is_in(&["the", "this", "your"]) && !article.leads_sentence();
        let is_sample = word.is_in(SAMPLES) && !refers;
        let is_heading = word.is_in(HEADINGS) && word.leads_sentence();
        (compares && !word.previous().spells("would"))
            || is_sample
            || is_heading
            || word.is_in(EXAMPLES)
    })
}

/// The words of a value's clause, the nearest first.
fn clause_before(value: Token<'_>) -> impl Iterator<Item = Token<'_>> {
    sentence_before(value)
        .take_while(|token| !token.is_in(&["so", "but"]))
        .filter(|token| token.is_word())
}

/// What introduces a value, the nearest token first: its sentence, or a heading or lead-in above it.
fn sentence_before(value: Token<'_>) -> impl Iterator<Item = Token<'_>> {
    let above = value.before(is_margin);
    // In `That was the draft.\n{...}` the sentence before is over.
    let is_over = value.leads_sentence() && above.is(".!?。") && !above.previous().spells("g");
    above
        .sentence_so_far()
        .take_while(move |token| !is_over && !token.is_value())
}
