//! Matchers, through the `regex` crate.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use regex::{Regex, RegexBuilder};

use super::alphabet::Alphabet;
use super::{Ecma, portable};

/// The weight of one pattern of a run-time schema, and of all in one schema. `.{0,1000}` weighs 31,000.
const MAX_WEIGHT: usize = 100_000;
const MAX_TOTAL_WEIGHT: usize = 500_000;
/// What even the smallest matcher costs.
const BASE_WEIGHT: usize = 250;
/// The most groups inside one another, since the `regex` crate compiles by recursion.
const MAX_DEPTH: usize = 24;

/// The patterns of one run-time schema.
#[derive(Default)]
pub(crate) struct Matchers {
    known: HashMap<String, Arc<Matcher>>,
    weight: usize,
}

impl Matchers {
    /// `None` if the pattern is invalid, needs backtracking, or is too large by itself or beside the others.
    pub(crate) fn get(&mut self, source: &str) -> Option<Arc<Matcher>> {
        if let Some(known) = self.known.get(source) {
            return Some(known.clone());
        }
        let ecma = Ecma::parse(source)?;
        if ecma.backtracks() || ecma.weight > MAX_WEIGHT || ecma.depth > MAX_DEPTH {
            return None;
        }
        let total = self.weight + BASE_WEIGHT + ecma.weight;
        if total > MAX_TOTAL_WEIGHT {
            return None;
        }
        self.weight = total;
        let matcher = Matcher {
            source: source.into(),
            only_ascii: ecma.has_ascii_class,
            compiled: OnceLock::new(),
        };
        Some(
            self.known
                .entry(source.into())
                .or_insert(matcher.into())
                .clone(),
        )
    }
}

/// A run-time schema's `pattern`, with the meaning that it has in ECMA-262. It is compiled at its first use.
pub(crate) struct Matcher {
    source: String,
    /// `\w`, `\d` and `\b` know every script in Python, where many servers are written. So `^\w+$` may well be meant
    /// to take `Zoë`, and says nothing certain about text beyond ASCII.
    only_ascii: bool,
    compiled: OnceLock<Option<(Alphabet, Regex)>>,
}

impl Matcher {
    pub(crate) fn source(&self) -> &str {
        &self.source
    }

    pub(crate) fn accepts(&self, text: &str) -> bool {
        if self.only_ascii && !text.is_ascii() {
            return true;
        }
        let compiled = self.compiled.get_or_init(|| self.compile());
        compiled
            .as_ref()
            .is_none_or(|(alphabet, regex)| regex.is_match(&alphabet.spell(text)))
    }

    fn compile(&self) -> Option<(Alphabet, Regex)> {
        let (alphabet, pattern) = Alphabet::of(&Ecma::parse(&self.source)?)?;
        Some((alphabet, build(&pattern)?))
    }
}

/// The callers have their own limits on the source, which its translation may pass.
fn build(translated: &str) -> Option<Regex> {
    RegexBuilder::new(translated)
        .size_limit(usize::MAX)
        .nest_limit(u32::MAX)
        .build()
        .ok()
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
        self.1
            .get_or_init(|| compile_attribute(self.0))
            .as_ref()
            .is_some_and(|regex| regex.is_match(text))
    }
}

/// A pattern that is advertised is compiled from the advertised text, so that the two cannot disagree.
fn compile_attribute(source: &str) -> Option<Regex> {
    let advertised = portable(source).and_then(|ecma| Ecma::parse(&ecma));
    let translated = advertised.map_or_else(|| with_ascii_classes(source), |ecma| ecma.translated);
    build(&translated)
}

/// In JSON Schema `\d`, `\w` and `\b` know only ASCII. In the `regex` crate they would let any script through.
fn with_ascii_classes(source: &str) -> String {
    let mut translated = String::new();
    let mut chars = source.chars();
    while let Some(c) = chars.next() {
        if c != '\\' {
            translated.push(c);
            continue;
        }
        match chars.next() {
            Some('d') => translated += "[0-9]",
            Some('D') => translated += "[^0-9]",
            Some('w') => translated += "[0-9A-Za-z_]",
            Some('W') => translated += "[^0-9A-Za-z_]",
            Some('b') => {
                // The name in `\b{start}` is part of the escape.
                let named = chars
                    .as_str()
                    .strip_prefix('{')
                    .is_some_and(|name| name.starts_with(char::is_alphabetic));
                let len = chars
                    .as_str()
                    .find('}')
                    .filter(|_| named)
                    .map_or(0, |end| end + 1);
                let (name, rest) = chars.as_str().split_at(len);
                translated += &format!(r"(?-u:\b{name})");
                chars = rest.chars();
            }
            Some('B') => translated += r"(?-u:\B)",
            Some(escaped) => translated.extend(['\\', escaped]),
            None => translated.push('\\'),
        }
    }
    translated
}
