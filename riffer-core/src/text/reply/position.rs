//! Tells a value that stands apart, as an answer does, from one that is only mentioned.

use crate::text::lexer::{Class, Fence, Token};
use crate::text::words::{EXAMPLES, LEAD_UPS, RETRACTIONS};

/// Right before a value, these offer it as an example.
const COMPARISONS: &[&str] = &["like", "like this", "such as"];
/// So do these, among the last few words: `an example of the format`, `Draft answer`.
const SAMPLES: &[&str] = &["example", "draft", "template"];
const REFUSALS: &[&str] = &["cannot", "can't", "won't", "unable"];
const NEAR_WORDS: usize = 4;
/// How many tokens before a value any cue may stand.
const MAX_CUE_DISTANCE: usize = 16;

/// Whether the value stands where an answer does.
pub(super) fn stands_apart(value: Token<'_>) -> bool {
    let stop = value.next().skip(Token::is_closer);
    let ends_sentence = stop.is_break() || stop.is(".!。<") || stop.fence != value.fence;
    let ends_reply = ends_sentence && stop.ends_text();
    let is_placed = if is_short(value) {
        // `[3]` is also a citation, `[ ]` a checkbox and `{}` a block of code, so no word may follow them.
        let is_followed = !stop.is_symbol() && !ends_sentence;
        (is_set_off(value) && !is_followed) || (ends_reply && lead(value).is_in(&["is", "are"]))
    } else {
        // `I cannot choose among [4, 7].` ends with its input.
        let is_refused = words_before(value)
            .take(NEAR_WORDS)
            .any(|word| word.is_in(REFUSALS));
        let is_last = ends_reply || (ends_sentence && value.text().starts_with('{'));
        is_set_off(value) || (is_last && !is_refused)
    };
    is_placed && !is_shown(value)
}

/// Whether the value is only shown, in a line of code or as an example.
pub(super) fn is_shown(value: Token<'_>) -> bool {
    is_code(value) || is_example(value)
}

/// Whether a value that is mentioned after the answer may be meant to replace it.
pub(super) fn may_correct(mention: Token<'_>, answer: Token<'_>) -> bool {
    // `only [7] remains` and `I meant [9].` correct `[4, 7]`. `the policy [1].`, `see [1] for` and `[1] Lee` cite.
    let is_cited = mention.opens_line() || lead(mention).is_in(&["see", "in", "source"]);
    let is_subject =
        mention.next().class == Class::Word && !is_cited && mention.text().len() > "[]".len();
    let is_result = lead(mention).is_in(LEAD_UPS) || mention.next().spells("is") || is_subject;
    let is_plain = !is_short(mention) || (is_result && mention.text()[..1] == answer.text()[..1]);
    (is_plain && !is_shown(mention)) || words_before(mention).any(|word| word.is_in(RETRACTIONS))
}

/// Whether the token opens a line, a sentence, a fence or an element, or follows a colon.
pub(super) fn is_set_off(value: Token<'_>) -> bool {
    let lead = lead(value);
    value.opens_line() || value.leads_sentence() || lead.is(">:") || lead.fence != value.fence
}

/// Whether a bracket is attached to a name, as in `df["a"]`, `f(x)[0]` and `grid[1][2]`.
pub(super) fn is_index(bracket: Token<'_>) -> bool {
    let name = bracket.before(|token| token.class == Class::Value && !token.spaced);
    let is_name =
        name.is(")]") || (name.is_alphanumeric() && name.text().is_ascii() && !name.spells("json"));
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

/// The last word before a value, past any colon, line break or fence.
pub(super) fn label(value: Token<'_>) -> Token<'_> {
    value.before(|token| token.is_symbol() || token.is_break() || token.spells("json"))
}

/// The token that leads up to a value.
fn lead(value: Token<'_>) -> Token<'_> {
    value.before(|token| token.is("$") || token.is_quote())
}

/// Whether the value is inside a line of code: `rows = [1, 2]`, `load({"n": 1})`, `return []`.
fn is_code(value: Token<'_>) -> bool {
    let previous = value.previous();
    let is_argument =
        previous.is("(") && !previous.spaced && previous.previous().class == Class::Word;
    let is_returned = previous.text() == "return" && previous.previous().is_break();
    let is_inside_span = value.inline_code && !previous.is("`");
    let above = value.before(Token::is_break);
    let is_in_program = match value.fence {
        None => false,
        Some(_) if value.next().is(".") && !value.next().ends_line() => true,
        Some(_) if above.fence != value.fence => false,
        Some(Fence::Other) => !previous.is_break() || above.is("([,=:)"),
        Some(_) => !previous.is_break() && (is_short(value) || !previous.is(":")),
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
    let last = label(value);
    words_before(value).enumerate().any(|(distance, word)| {
        let compares = word
            .past(COMPARISONS)
            .is_some_and(|end| end.index > last.index);
        compares || word.is_in(EXAMPLES) || (distance < NEAR_WORDS && word.is_in(SAMPLES))
    })
}

/// The words that introduce a value, the nearest first: those of its sentence, or of a heading or lead-in above it.
fn words_before(value: Token<'_>) -> impl Iterator<Item = Token<'_>> {
    let above = value.before(Token::is_break);
    // In `That was the draft.\n{...}` the sentence before is over.
    let is_over = value.opens_sentence && above.is(".!?。") && !above.previous().spells("g");
    above
        .backward()
        .take(MAX_CUE_DISTANCE)
        .take_while(move |token| {
            let is_same_sentence = token.index == above.index || !token.next().opens_sentence;
            !is_over && is_same_sentence && token.class != Class::Value
        })
        .filter(|token| token.class == Class::Word)
}
