//! The compiled form of a `pattern` attribute.

use std::sync::OnceLock;

use regex::Regex;

/// A regular expression that is compiled at its first use.
pub struct LazyRegex(&'static str, OnceLock<Option<Regex>>);

impl LazyRegex {
    /// Takes an expression that the derive has already compiled once.
    pub const fn new(source: &'static str) -> Self {
        Self(source, OnceLock::new())
    }

    /// Whether it matches anywhere in `text`.
    pub fn is_match(&self, text: &str) -> bool {
        self.1.get_or_init(|| Regex::new(self.0).ok()).as_ref().is_some_and(|regex| regex.is_match(text))
    }
}
