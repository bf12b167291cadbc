//! Judges a `{` or `[` that opens no valid value: is it prose, a template, or an attempt at the answer?

use std::collections::HashMap;

use super::contents::{has_closed_keys, has_own_key, is_own_key};
use super::fragment::is_margin;
use super::position::{is_index, is_short};
use crate::json::{Cause, Fault};
use crate::shape::RootFacts;
use crate::text::lexer::{Breakage, Fence, Token, Tokens};

/// What stands for a value in a template: `{"city": string}`.
#[rustfmt::skip]
const PLACEHOLDERS: &[&str] = &[
    "string", "str", "text", "number", "integer", "int", "float", "boolean", "bool", "array", "list", "object", "your",
];

/// The bracket that closes each `{` and `[` that has one, by the opener's index.
///
/// A pair shares its fence and its quotation, so the `}` in `{'a': '}'}` closes nothing. `[0, 1)` is a pair too.
pub(super) fn closers<'a>(tokens: &'a Tokens<'a>) -> HashMap<usize, Token<'a>> {
    let mut closers = HashMap::new();
    let mut open = Vec::<Token<'_>>::new();
    for token in tokens.iter() {
        if open.is_empty() && !token.is("{[(") {
            continue;
        }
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
            closers.insert(opener.index, token);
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
    let after_name = first
        .next()
        .skip(|token| !token.spaced && is_in_name(token));
    let separator = if opener.is("{") { ":" } else { "," };
    // `{city:` and `[kelp,` start entries, and so may `{cit` at the end of the text.
    let is_entry = is_in_name(first) && (after_name.is(separator) || after_name.is_end());
    // `#` needs its space, because `[#12]` and `{#id}` are prose.
    let is_comment = first.is_in(&["/ /", "/ *"]) || (first.is("#") && first.next().spaced);
    let is_nested = first.is("{[") || first.is_value();
    first.is_end() || first.is_quote() || is_comment || is_nested || is_entry
}

fn is_in_name(token: Token<'_>) -> bool {
    token.is_alphanumeric() || token.is("_-+.$@")
}

/// Whether a balanced region that is not JSON could be the answer, or hold it.
pub(super) fn could_be_answer(opener: Token<'_>, closer: Token<'_>, shape: &dyn RootFacts) -> bool {
    let mut region = opener.up_to(closer);
    let follows_colon = opener.before(Token::is_break).is(":");
    if has_closed_keys(shape) {
        // For a shape with the field `city`, `{city: "Oslo"}` could be the answer, and `{place}` could not.
        // `Findings: [{'line': 3}]` could be one of its fields.
        let label = opener.before(|token| !token.is_word());
        let is_field = follows_colon && starts_like_json(opener) && is_own_key(label.text(), shape);
        return is_field || region.any(|token| names_own_key(token, shape));
    }
    // `Mine: [kelp]` is a list without its quotes, where `see [docs]` is prose and `[0, 1)` an interval.
    let is_attempt = (follows_colon && closer.next().ends_line())
        || (starts_like_json(opener) && !closer.is(")"))
        || opener.fence == Some(Fence::Json);
    let wanted = if shape.is_sequence() { '[' } else { '{' };
    let is_candidate = |token: Token<'_>| token.is_value() && !is_index(token) && !is_short(token);
    region.any(|token| token.text().starts_with(wanted) && (is_attempt || is_candidate(token)))
}

/// Whether one of the shape's keys starts here, as in `city:`, `'city' =` and `{"city"`, or is in this value.
pub(super) fn names_own_key(token: Token<'_>, shape: &dyn RootFacts) -> bool {
    if token.is_value() {
        return has_own_key(token.text(), shape);
    }
    if !is_in_name(token) || is_in_name(token.previous()) {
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

/// Whether the value at `opener` broke at a placeholder: `...`, `<name>` or the name of a type.
pub(super) fn is_template_at(opener: Token<'_>, breakage: Breakage) -> bool {
    // `{"city": text}` is a template. `{"city": "the "text" one"}` is a real answer with an unescaped quote.
    let in_place = matches!(
        breakage.fault,
        Fault::Syntax(Cause::ExpectedValue | Cause::ExpectedKey)
    );
    let broken = opener
        .onward()
        .find(|token| token.span().end > breakage.offset);
    broken.is_some_and(|token| {
        token.is_in(&[". . .", "…"]) || (in_place && (token.is("<") || token.is_in(PLACEHOLDERS)))
    })
}
