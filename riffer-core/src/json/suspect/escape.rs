//! A control character, read as the backslash and the letter that were written for it.

/// A tab, return or line feed that may have begun a word. In `3 \times 4` the `letter` is `t` and the `rest` is `imes`.
pub(super) struct Escape<'a> {
    pub(super) before: &'a str,
    pub(super) letter: u8,
    pub(super) rest: &'a str,
    pub(super) after: &'a str,
}

impl Escape<'_> {
    /// Whether the word is one of these.
    pub(super) fn spells(&self, words: &[&str]) -> bool {
        words
            .iter()
            .any(|word| word.as_bytes()[0] == self.letter && word[1..] == *self.rest)
    }
}
