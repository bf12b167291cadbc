//! A control character, read as the backslash and the letter that were written for it.

/// A tab, return or line feed that may have begun a word. In `3 \times 4` the `word` is `times`.
pub(super) struct Escape<'a> {
    pub(super) before: &'a str,
    pub(super) word: &'a [u8],
    pub(super) after: &'a str,
}
