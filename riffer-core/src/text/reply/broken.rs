//! Judges broken JSON. Was a `{` or `[` that opens no valid value prose, a template, or an attempt at the answer? Is a
//! valid value only a fragment of a larger one?

use std::collections::HashMap;

use super::contents::{has_closed_keys, has_own_key, is_own_key};
use super::position::{is_index, is_short};
use crate::json::{Cause, Fault};
use crate::shape::RootFacts;
use crate::text::lexer::{Breakage, Class, Fence, Token, Tokens};

/// What stands for a value in a template: `{"city": string}`.
#[rustfmt::skip]
const PLACEHOLDERS: &[&str] = &[
    "string", "str", "text", "number", "integer", "int", "float", "double", "boolean", "bool", "array", "list",
    "object", "dict", "your",
];

/// The index of the bracket that closes each `{` and `[` that has one.
///
/// A pair shares its fence and its quotation, so the `}` in `{'a': '}'}` closes nothing. `[0, 1)` is a pair too.
pub(super) fn closers(tokens: &Tokens<'_>) -> HashMap<usize, usize> {
    let mut closers = HashMap::new();
    let mut open = Vec::<Token<'_>>::new();
    for token in tokens.iter() {
        let is_level = |opener: &Token<'_>| opener.quote_depth == token.quote_depth;
        let is_left_open = |opener: &mut Token<'_>| {
            // In `{"a": [1}`, the `}` gives up on the `[` and closes the `{`.
            let is_passed = token.is("}") && is_level(opener) && !opener.is("{");
            is_passed || opener.quote_depth > token.quote_depth || opener.fence != token.fence
        };
        while open.pop_if(is_left_open).is_some() {}
        let closes = |opener: &mut Token<'_>| {
            is_level(opener) && token.is(if opener.is("{") { "}" } else { "])" })
        };
        if token.is("{[(") {
            open.push(token);
        } else if let Some(opener) = open.pop_if(closes).filter(|opener| !opener.is("(")) {
            closers.insert(opener.index, token.index);
        }
    }
    closers
}

/// Whether what follows the bracket is a quote, a comment, a bracket, a key and its colon, or an item and its comma.
pub(super) fn starts_like_json(opener: Token<'_>) -> bool {
    // Stringified JSON, such as `{\"ids\": [1]}`, has backslashes before its first quote.
    let first = opener
        .next()
        .skip(|token| is_margin(token) || token.is("\\") || token.previous().is_in(&["\\ n"]));
    // `#` needs its space, because `[#12]` and `{#id}` are prose.
    let is_comment = first.is_in(&["/ /", "/ *"]) || (first.is("#") && first.next().spaced);
    let after_word = first
        .next()
        .skip(|token| !token.spaced && is_in_name(token));
    let separator = if opener.is("{") { ":" } else { "," };
    // `{city:` and `[kelp,` start entries, and so may `{cit` at the end of the text.
    let is_entry = is_in_name(first) && (after_word.is(separator) || after_word.is_end());
    let is_nested = first.is("{[") || first.class == Class::Value;
    first.is_end() || first.is_quote() || is_comment || is_nested || is_entry
}

/// Whether the closing bracket is in a string that runs over several lines, so that it closes nothing.
pub(super) fn ends_in_string(opener: Token<'_>, closer: Token<'_>) -> bool {
    let is_delimiter = |token: &Token<'_>| {
        token.is("\"") && token.quote_depth == opener.quote_depth && !token.previous().is("\\")
    };
    if !opener.next().skip(is_margin).is("\"") {
        return false;
    }
    // `{"note": "one\n} two"}` has three quotes before its first `}`.
    let quotes = opener.up_to(closer).filter(is_delimiter).count();
    quotes % 2 == 1
}

fn is_in_name(token: Token<'_>) -> bool {
    token.is_alphanumeric() || token.is("_-+.$@")
}

pub(super) fn opens_with(token: Token<'_>, bracket: char) -> bool {
    token.class == Class::Symbol(bracket)
        || (token.class == Class::Value && token.text().starts_with(bracket))
}

/// Whether a balanced region that is not JSON could be the answer, or hold it.
pub(super) fn could_be_answer(opener: Token<'_>, closer: Token<'_>, shape: &dyn RootFacts) -> bool {
    let mut region = opener.up_to(closer);
    if has_closed_keys(shape) {
        // For a shape with the field `city`, `{city: "Oslo"}` could be the answer, and `{place}` could not.
        return region.any(|token| names_own_key(token, shape));
    }
    // `[0, 1)` is an interval, not a broken list.
    let is_interval = closer.is(")")
        && region.clone().filter(|token| token.is(",")).count() == 1
        && !region
            .clone()
            .any(|token| token.is_quote() || token.class == Class::Value);
    // `Mine: [kelp]` is a list without its quotes, where `see [docs]` is prose.
    let is_bare_list = opener.previous().is(":")
        && closer.next().ends_line()
        && region
            .clone()
            .skip(1)
            .all(|token| is_in_name(token) || token.is(",;") || token.is_break());
    let is_attempt =
        (starts_like_json(opener) || is_bare_list || opener.fence == Some(Fence::Json))
            && !is_interval;
    let wanted = if shape.is_sequence() { '[' } else { '{' };
    let is_candidate =
        |token: Token<'_>| token.class == Class::Value && !is_index(token) && !is_short(token);
    region.any(|token| opens_with(token, wanted) && (is_attempt || is_candidate(token)))
}

/// Whether one of the shape's keys starts here, as in `city:`, `'city' =` and `{"city"`, or is in this value.
pub(super) fn names_own_key(token: Token<'_>, shape: &dyn RootFacts) -> bool {
    if token.class == Class::Value {
        return has_own_key(token.text(), shape);
    }
    if !is_in_name(token) || (is_in_name(token.previous()) && !token.previous().opens_line()) {
        return false;
    }
    let is_quoting = |token: Token<'_>| token.is_quote() || token.is("\\");
    let after = token.skip(is_in_name);
    // The first string after `{` is a key even without its colon, as in `{"city" "Oslo"}`.
    let is_first_string =
        token.previous().is_quote() && token.before(|it| is_quoting(it) || is_margin(it)).is("{");
    (is_first_string || after.skip(is_quoting).is(":="))
        && is_own_key(token.text_to(after.previous()), shape)
}

pub(super) enum Placeholder {
    /// `<name>`, a type name or `your ...` as the first item.
    Certain,
    /// One of those after real items, or `...`. Either may be a gap in a real answer.
    Doubtful,
}

/// What a template has at the place where the value at `opener` broke.
pub(super) fn placeholder(opener: Token<'_>, breakage: Breakage) -> Option<Placeholder> {
    let token = opener
        .onward()
        .find(|token| token.span().end > breakage.offset)?;
    if token.is_in(&[". . .", "…"]) {
        return Some(Placeholder::Doubtful);
    }
    let name = token.next();
    let in_angles = token.is("<") && !(name.spaced || name.is("/>")) && name.seek("<>").is(">");
    // `{"city": text}` is a template. `{"city": "the "text" one"}` is a real answer with an unescaped quote.
    let in_place = matches!(
        breakage.fault,
        Fault::Syntax(Cause::ExpectedValue | Cause::ExpectedKey)
    );
    let is_first = !opener.up_to(token).any(|before| before.is(","));
    let placeholder = if is_first {
        Placeholder::Certain
    } else {
        Placeholder::Doubtful
    };
    (in_place && (in_angles || token.is_in(PLACEHOLDERS))).then_some(placeholder)
}

/// The error for a value that is only a piece of a larger one, whose start is missing.
pub(super) fn fragment(token: Token<'_>) -> Breakage {
    Breakage {
        fault: Fault::Syntax(Cause::Fragment),
        offset: token.span().start,
    }
}

/// What may stand between two tokens of a value: line breaks, and the marks of a block quote.
pub(super) fn is_margin(token: Token<'_>) -> bool {
    token.is_break() || (token.is(">") && token.opens_line())
}

/// Fails on `"key": {...}`, `{...}}` and `{...}, 2`.
pub(super) fn check_not_fragment(candidate: Token<'_>) -> Result<(), Breakage> {
    let after = candidate.next().skip(is_margin);
    // `{"city": "Oslo"}, 2]` goes on as a list. `{"city": "Oslo"}, 3 sources agree.` goes on as prose.
    let has_next_item = after.is(",") && is_item(after.next().skip(is_margin));
    let goes_on = after.is("}]") || has_next_item || ended_in_string(candidate);
    if follows_key(candidate) {
        Err(fragment(candidate))
    } else if goes_on && after.fence == candidate.fence {
        Err(fragment(after))
    } else {
        Ok(())
    }
}

/// In `["split on "]" first"]`, an unescaped quote seemed to end the value. The rest of its line then has the real
/// end, or a quote that nothing opened.
fn ended_in_string(candidate: Token<'_>) -> bool {
    let ends_with_string = candidate
        .text()
        .trim_end_matches([']', '}', ' '])
        .ends_with('"');
    let mut rest = candidate
        .next()
        .onward()
        .take_while(|token| !token.is("{[") && token.class != Class::Value && !token.is_break());
    let quotes = rest.clone().filter(|token| token.is("\"")).count();
    let goes_on = quotes % 2 == 1 || (candidate.next().is("\"") && !candidate.next().spaced);
    let is_quoted = candidate.previous().is("\"") || candidate.quote_depth > 0;
    ends_with_string && ((goes_on && !is_quoted) || rest.any(|token| token.is("]}")))
}

/// A quoted key and its colon, opening their line or following a comma.
fn follows_key(candidate: Token<'_>) -> bool {
    let colon = candidate.before(is_margin);
    let closing = colon.previous();
    let opening = closing.before(|token| !token.is("\"") && !token.is_break());
    let before = opening.previous();
    let is_key = colon.is(":") && closing.is("\"") && opening.is("\"");
    is_key && colon.fence == candidate.fence && (is_margin(before) || before.is(","))
}

/// A number or a literal may be the first word of prose, so it counts only if no word follows it.
fn is_item(token: Token<'_>) -> bool {
    let scalar = token.skip(|sign| sign.is("-"));
    let is_scalar = scalar.class == Class::Number || scalar.is_in(&["true", "false", "null"]);
    token.class == Class::Value
        || token.is("\"")
        || (is_scalar && (scalar.next().is_break() || scalar.next().is(",]}")))
}
