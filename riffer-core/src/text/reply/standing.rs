//! Tells a value that is offered as an answer from one that is part of a sentence.

use crate::text::lexer::tables::{CITING, COPULAS};
use crate::text::lexer::{Class, Fence, Token};

#[derive(PartialEq)]
pub(super) enum Standing {
    Candidate,
    /// `[3]` in a sentence, which may be a citation or an answer. Also `{}` after a colon, with more to follow.
    Aside,
    /// An index, a checkbox, or `{}` in a sentence.
    Prose,
}

pub(super) fn standing(value: Token<'_>) -> Standing {
    // `df["name"]` holds no list.
    if is_index(value) {
        return Standing::Prose;
    }
    // Only `{}`, `[]` and one whole number such as `[3]` are in doubt, and only on a single line.
    let inside = &value.text()[1..value.text().len() - 1];
    let is_doubtful =
        inside.trim().bytes().all(|byte| byte.is_ascii_digit()) && !inside.contains('\n');
    if !is_doubtful {
        Standing::Candidate
    } else if value.text().starts_with('[') {
        short_array_standing(value, inside)
    } else {
        empty_object_standing(value)
    }
}

fn empty_object_standing(value: Token<'_>) -> Standing {
    if value.fence == Some(Fence::Other) {
        // In a `js` fence, `{}` is an empty block.
        Standing::Prose
    } else if stands_apart(value) {
        Standing::Candidate
    } else if lead(value).is(":") {
        // `Mine: {} as all is well.` may be the answer.
        Standing::Aside
    } else {
        Standing::Prose
    }
}

/// For an array that is empty or holds one whole number. `inside` is the text between its brackets.
fn short_array_standing(value: Token<'_>, inside: &str) -> Standing {
    let lead = lead(value);
    let next = value.next();
    if lead.is("=") && !next.ends_text() {
        // `ids = []` starts a program more often than it answers.
        Standing::Aside
    } else if stands_apart(value) || (lead.is(":") && !next.is_alphanumeric()) {
        // `The match is: [3]` answers, unlike `Relevant documents: [2] and [5]`.
        Standing::Candidate
    } else if !inside.trim().is_empty() {
        // `See the policy [1].` is most likely a citation.
        Standing::Aside
    } else if inside.is_empty() && !lead.is("-+*") {
        // `Of [1, 2], the matches are [].` must not leave the example as the only candidate.
        Standing::Candidate
    } else {
        // `- [ ] read the docs` is a checkbox.
        Standing::Prose
    }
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

/// Which asides may be the real answer, so that `chosen` would be only the input or an example.
///
/// `[7]` is one in `Of [4, 7], only [7] remains`, and none in `As [7] shows, the ids are [4, 5]`.
pub(super) fn rivals<'a>(chosen: Token<'a>) -> impl Fn(&Token<'a>) -> bool {
    let line = chosen.index
        ..chosen
            .onward()
            .find(|token| token.is_break())
            .map_or(chosen.index, |end| end.index);
    let is_offered = |value| lead(value).is(":") || lead(value).is_in(COPULAS);
    move |&aside| {
        if aside.text()[..1] != chosen.text()[..1] {
            return false;
        }
        // `the only prime is [7]` and `[7] is the only prime` offer the aside as a result.
        if is_offered(aside) || aside.next().is_in(COPULAS) {
            return true;
        }
        // A value that is offered or set off has such rivals only after it on its own line. `see [7]` is never one.
        let is_prominent = is_offered(chosen) || is_set_off(chosen);
        let is_in_reach = !is_prominent || line.contains(&aside.index);
        is_in_reach && !lead(aside).is_in(CITING)
    }
}

/// The last word before a value, past any colon, line break or fence.
pub(super) fn label(value: Token<'_>) -> Token<'_> {
    value.before(|token| token.is_symbol() || token.is_break() || token.spells("json"))
}

/// The token that leads up to a value.
fn lead(value: Token<'_>) -> Token<'_> {
    value.before(|token| token.is("`$"))
}

/// Whether the value opens a line, a fence or an element, or follows a colon.
pub(super) fn is_set_off(value: Token<'_>) -> bool {
    lead(value).is_break() || lead(value).is(">:") || lead(value).fence != value.fence
}

/// Whether the value has a line, a fence, an element or what follows a colon to itself.
fn stands_apart(value: Token<'_>) -> bool {
    let after = value.next().skip(|token| token.is("`$.。"));
    is_set_off(value) && (after.is_break() || after.is("<") || after.fence != value.fence)
}
