//! Matchers, through the `regex` crate.

use std::sync::OnceLock;

use regex::{Regex, RegexBuilder};

use super::{Ecma, portable};

/// The weight of one pattern from a stranger, and of all in one schema. `.{0,1000}` weighs 31,000.
const HEAVIEST: usize = 100_000;
const TOTAL_WEIGHT: usize = 500_000;
/// What even the smallest matcher costs.
const BASE_WEIGHT: usize = 250;
/// The `regex` crate compiles by recursion.
const DEEPEST: u32 = 64;

/// What is left to spend on the patterns of one schema.
pub(crate) struct PatternBudget(usize);

impl PatternBudget {
    pub(crate) fn new() -> Self {
        Self(TOTAL_WEIGHT)
    }

    /// A matcher with the meaning that `source` has in ECMA-262. It is `None` if the pattern is invalid, needs
    /// backtracking, or is too large by itself or for what is left.
    pub(crate) fn compile(&mut self, source: &str) -> Option<Regex> {
        let ecma = Ecma::parse(source).filter(|ecma| !ecma.backtracks && ecma.weight <= HEAVIEST)?;
        let weight = BASE_WEIGHT + ecma.weight;
        self.0 = self.0.checked_sub(weight)?;
        // The weight is an estimate, so the compiler is held to it.
        RegexBuilder::new(&ecma.translated).size_limit(weight * 128).nest_limit(DEEPEST).build().ok()
    }
}

/// A `pattern` attribute, compiled at its first use.
pub struct LazyRegex(&'static str, OnceLock<Option<Regex>>);

impl LazyRegex {
    /// Takes an expression that the derive has already compiled once.
    pub const fn new(source: &'static str) -> Self {
        Self(source, OnceLock::new())
    }

    /// Whether it matches anywhere in `text`.
    pub fn is_match(&self, text: &str) -> bool {
        self.1.get_or_init(|| compile_attribute(self.0)).as_ref().is_some_and(|regex| regex.is_match(text))
    }
}

/// A pattern that is advertised is compiled from the advertised text, so that the two cannot disagree.
fn compile_attribute(source: &str) -> Option<Regex> {
    let advertised = portable(source).and_then(|ecma| Ecma::parse(&ecma));
    let translated = advertised.map_or_else(|| with_ascii_classes(source), |ecma| ecma.translated);
    // The derive held the source to the usual limits, which its translation may pass.
    RegexBuilder::new(&translated).size_limit(usize::MAX).nest_limit(u32::MAX).build().ok()
}

/// In JSON Schema `\d`, `\w` and `\b` know only ASCII. In the `regex` crate they would let any script through.
fn with_ascii_classes(source: &str) -> String {
    let mut translated = String::new();
    let mut chars = source.chars();
    while let Some(c) = chars.next() {
        match (c == '\\').then(|| chars.next()).flatten() {
            Some('d') => translated += "[0-9]",
            Some('D') => translated += "[^0-9]",
            Some('w') => translated += "[0-9A-Za-z_]",
            Some('W') => translated += "[^0-9A-Za-z_]",
            Some('b') => {
                // The name in `\b{start}` is part of the escape.
                let named = chars.as_str().strip_prefix('{').is_some_and(|name| name.starts_with(char::is_alphabetic));
                let len = chars.as_str().find('}').filter(|_| named).map_or(0, |end| end + 1);
                let (name, rest) = chars.as_str().split_at(len);
                translated += &format!(r"(?-u:\b{name})");
                chars = rest.chars();
            }
            Some('B') => translated += r"(?-u:\B)",
            escaped => translated.extend([c].into_iter().chain(escaped)),
        }
    }
    translated
}
