//! Values in running text: the last resort for a verdict, and the way that a judge takes one back.

use std::ops::Range;

use super::templates::tokens;
use super::value::{Reading, Scale, Token, is_article, is_complete};
use super::words::{
    any_phrase_end, ends_sentence, is_decoration, is_upper_case, is_wrapper, opens_sentence, skip, skip_back,
    strip_last_word, word_starts,
};

/// The upper-case choices that stand as words of their own.
pub(super) fn choices<'a>(text: &'a str, scale: &'a Scale) -> impl Iterator<Item = Token> + 'a {
    tokens(text, 0..text.len(), scale)
        .filter(|token| is_upper_case(&text[token.span.clone()]) && is_named(text, &token.span))
}

/// Whether a sentence after `from` opens with Wait, Actually or Correction and names another value.
pub(super) fn retracts(
    text: &str,
    from: usize,
    verdict: Reading,
    scale: &Scale,
    is_data: impl Fn(usize) -> bool,
) -> bool {
    let mut read_to = from;
    word_starts(text, from..text.len()).any(|at| {
        let opening = any_phrase_end(text, at, &["wait", "actually", "correction"]);
        let Some(end) = opening.filter(|_| at >= read_to && opens_sentence(text, at) && !is_data(at)) else {
            return false;
        };
        // In `Wait. It is FALSE.` the two sentences are one thought.
        let start = skip(text, end, |c| is_decoration(c) || c == '\n');
        let mut places = text[start..].char_indices().map(|(at, _)| start + at);
        read_to = places.find(|&at| ends_sentence(text, at)).unwrap_or(text.len());
        tokens(text, end..read_to, scale).any(|token| {
            let spelling = &text[token.span.clone()];
            // `no` and `true` are common words, so in lower case they have to end their clause.
            let is_meant =
                !spelling.contains(char::is_lowercase) || (spelling.len() > 1 && is_complete(text, token.span.end));
            token.reading != verdict
                && scale.holds(token.reading)
                && is_meant
                && is_named(text, &token.span)
                && !is_data(token.span.start)
        })
    })
}

/// Whether the token is not negated, not the article that opens a sentence, not the top of a scale, and not part
/// of something like `U.S.A.`, `N/A` or `C++`.
fn is_named(text: &str, span: &Range<usize>) -> bool {
    let joins = |c: char| ".-/'’&".contains(c);
    let (before, after) = (&text[..span.start], &text[span.end..]);
    let attached = before.strip_suffix(joins).is_some_and(|before| before.ends_with(char::is_alphanumeric))
        || after
            .strip_prefix(|c| joins(c) && c != '/')
            .is_some_and(|after| after.starts_with(|c: char| c.is_ascii_alphanumeric()))
        || after.starts_with(['+', '#']);
    let previous = skip_back(text, span.start, is_wrapper);
    let previous = strip_last_word(previous, &["a", "an", "be"]).map_or(previous, str::trim_end);
    let negated = strip_last_word(previous, &["not", "out of"]).is_some()
        || previous.ends_with("n't")
        || previous.ends_with("n’t");
    !(attached || negated || (is_article(text, span) && opens_sentence(text, span.start)))
}
