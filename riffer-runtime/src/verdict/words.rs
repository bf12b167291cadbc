//! Words, lines and sentences of normalized text.

use std::ops::Range;

pub(super) fn is_quote(c: char) -> bool {
    "\"'`“”‘’「」『』＂".contains(c)
}

pub(super) fn is_closer(c: char) -> bool {
    is_quote(c) || ")]}>".contains(c)
}

/// A quote, bracket or space: what may surround a label or a value without mattering.
pub(super) fn is_wrapper(c: char) -> bool {
    is_closer(c) || " ([{<".contains(c)
}

pub(super) fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Whether `at` is between two words. Scripts without spaces run straight into Latin text, so a change to or
/// from one of them counts.
pub(super) fn is_boundary(text: &str, at: usize) -> bool {
    let is_wide = |c: char| c >= '\u{2e80}';
    match (text[..at].chars().next_back(), text[at..].chars().next()) {
        (Some(before), Some(after)) => !is_word(before) || !is_word(after) || is_wide(before) != is_wide(after),
        _ => true,
    }
}

/// Every place in `range` where a word or a symbol starts.
pub(super) fn word_starts(text: &str, range: Range<usize>) -> impl Iterator<Item = usize> {
    let starts = text[range.clone()].char_indices().filter(|(_, c)| !matches!(c, ' ' | '\n'));
    starts.map(move |(at, _)| range.start + at).filter(|&at| is_boundary(text, at))
}

/// The end of `phrase` if it stands at `at` and ends a word. Case and the kind of separator do not matter.
pub(super) fn phrase_end(text: &str, at: usize, phrase: &str) -> Option<usize> {
    let is_separator = |c| matches!(c, ' ' | '_' | '-');
    let mut chars = text[at..].chars();
    for wanted in phrase.chars() {
        let same = match chars.next()? {
            c if c.is_ascii() && wanted.is_ascii() => {
                c.eq_ignore_ascii_case(&wanted) || (is_separator(c) && is_separator(wanted))
            }
            c => c.to_lowercase().eq(wanted.to_lowercase()),
        };
        same.then_some(())?;
    }
    Some(text.len() - chars.as_str().len()).filter(|&end| end > at && is_boundary(text, end))
}

pub(super) fn any_phrase_end(text: &str, at: usize, phrases: &[impl AsRef<str>]) -> Option<usize> {
    phrases.iter().filter_map(|phrase| phrase_end(text, at, phrase.as_ref())).max()
}

/// `text` without the word that it ends in, if that is one of `words`.
pub(super) fn strip_last_word<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    words.iter().find_map(|word| {
        let (before, last) = text.split_at_checked(text.len().checked_sub(word.len())?)?;
        (last.eq_ignore_ascii_case(word) && is_boundary(text, before.len())).then_some(before)
    })
}

/// The first place from `at` whose character is not to be skipped. No run of markup that matters is long, and
/// the limit keeps a text that is all markup from taking quadratic time.
pub(super) fn skip(text: &str, at: usize, skipped: impl Fn(char) -> bool) -> usize {
    at + text[at..].chars().take(MAX_MARKUP).take_while(|&c| skipped(c)).map(char::len_utf8).sum::<usize>()
}

/// The text before `at`, without the characters at its end that are to be skipped.
pub(super) fn skip_back(text: &str, at: usize, skipped: impl Fn(char) -> bool) -> &str {
    &text[..at
        - text[..at].chars().rev().take(MAX_MARKUP).take_while(|&c| skipped(c)).map(char::len_utf8).sum::<usize>()]
}

const MAX_MARKUP: usize = 32;

pub(super) fn is_upper_case(word: &str) -> bool {
    word.contains(char::is_uppercase) && !word.contains(char::is_lowercase)
}

/// Bullets, heading marks, quotes, brackets and other symbols.
pub(super) fn is_decoration(c: char) -> bool {
    c != '\n' && !c.is_alphanumeric()
}

pub(super) fn at_line_start(before: &str) -> bool {
    before.is_empty() || before.ends_with('\n')
}

/// Whether only decoration, or a list's number, stands before `at` on its line.
pub(super) fn opens_line(text: &str, at: usize) -> bool {
    let before = skip_back(text, at, is_decoration);
    let numbered = text[before.len()..].starts_with(['.', ')']);
    at_line_start(skip_back(text, before.len(), |c| is_decoration(c) || (numbered && c.is_ascii_digit())))
}

/// Whether no word follows `at` on its line.
pub(super) fn ends_line(text: &str, at: usize) -> bool {
    text[skip(text, at, is_decoration)..].chars().next().is_none_or(|c| c == '\n')
}

/// The lines that hold a word or a symbol.
pub(super) fn lines(text: &str) -> impl DoubleEndedIterator<Item = Range<usize>> {
    let place = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    text.split('\n').filter(|line| !line.is_empty()).map(move |line| place(line)..place(line) + line.len())
}

/// Whether the character at `at` is the last of a sentence.
pub(super) fn ends_sentence(text: &str, at: usize) -> bool {
    let mut chars = text[at..].chars();
    match chars.next() {
        Some('\n' | '。') => true,
        Some('.' | '!' | '?') => {
            let next = text[skip(text, at + 1, is_closer)..].chars().next();
            next.is_none_or(|c| c == ' ' || !c.is_ascii())
                && strip_last_word(&text[..at], &["e.g", "i.e", "vs"]).is_none()
        }
        _ => false,
    }
}

/// What follows a colon counts as a sentence, as in `Explanation: A date differs`.
pub(super) fn opens_sentence(text: &str, at: usize) -> bool {
    let before = skip_back(text, at, is_decoration).len();
    opens_line(text, at)
        || text[before..at].char_indices().any(|(gap, c)| c == ':' || ends_sentence(text, before + gap))
}

/// Ranges in order, none inside another.
#[derive(Default)]
pub(super) struct Regions(Vec<Range<usize>>);

impl Regions {
    /// Adds a range that starts no earlier than those before it.
    pub(super) fn add(&mut self, range: Range<usize>) {
        match self.0.last_mut() {
            Some(last) if range.start < last.end => last.end = last.end.max(range.end),
            _ => self.0.push(range),
        }
    }

    pub(super) fn around(&self, at: usize) -> Option<&Range<usize>> {
        self.0.get(self.0.partition_point(|range| range.end <= at)).filter(|range| range.start <= at)
    }

    pub(super) fn contains(&self, at: usize) -> bool {
        self.around(at).is_some()
    }
}
