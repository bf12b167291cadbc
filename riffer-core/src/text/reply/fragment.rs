//! Whether a valid value is only a piece of a larger one.

use crate::json::{Cause, Fault};
use crate::text::lexer::{Breakage, Token};

/// The error for a piece of a value.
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
    let item = after.next().skip(is_margin);
    // `{"city": "Oslo"}, 2]` goes on as a list. `{"city": "Oslo"}, 3 sources agree.` goes on as prose.
    let is_item = item.is_value()
        || item.is("\"")
        || item.next().is(",]}")
        || (item.is_number() && item.next().is_break());
    let goes_on = after.is("}]") || (after.is(",") && is_item) || ended_early(candidate);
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
fn ended_early(candidate: Token<'_>) -> bool {
    let mut rest = candidate
        .next()
        .onward()
        .take_while(|token| !token.is("{[") && !token.is_value() && !token.is_break());
    let quotes = rest.clone().filter(|token| token.is("\"")).count();
    let has_stray_quote =
        quotes % 2 == 1 || (candidate.next().is("\"") && !candidate.next().spaced);
    let is_quoted = candidate.previous().is("\"");
    let ends_with_string = candidate
        .text()
        .trim_end_matches([']', '}', ' '])
        .ends_with('"');
    ends_with_string && ((has_stray_quote && !is_quoted) || rest.any(|token| token.is("]}")))
}

/// A quoted key and its colon, opening their line or following a comma.
fn follows_key(candidate: Token<'_>) -> bool {
    let colon = candidate.before(is_margin);
    let closing = colon.previous();
    let before = closing
        .before(|token| !token.is("\"") && !token.is_break())
        .previous();
    let is_key = colon.is(":") && closing.is("\"") && colon.fence == candidate.fence;
    is_key && (is_margin(before) || before.is(","))
}
