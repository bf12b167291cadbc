//! Matchers, through the `regex` crate.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use regex::{Regex, RegexBuilder};

use super::alphabet::Alphabet;
use super::ecma::Ecma;
use super::flavor::{ECMA, FLAVORS};
use super::portable::portable;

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
            has_word_class: ecma.has_word_class,
            compiled: Default::default(),
        };
        Some(
            self.known
                .entry(source.into())
                .or_insert(matcher.into())
                .clone(),
        )
    }
}

/// A run-time schema's `pattern`. It is compiled at its first use.
///
/// The schema does not say in which language its server is written, so `^\w+$` may well be meant to take `Zoë`.
/// Text passes if it matches under any of the [`FLAVORS`].
pub(crate) struct Matcher {
    source: String,
    has_word_class: bool,
    compiled: [OnceLock<Option<(Alphabet, Regex)>>; FLAVORS.len()],
}

impl Matcher {
    pub(crate) fn source(&self) -> &str {
        &self.source
    }

    pub(crate) fn accepts(&self, text: &str) -> bool {
        let flavors_differ = || self.has_word_class && !text.is_ascii();
        self.matches(0, text)
            || (flavors_differ() && (1..FLAVORS.len()).any(|flavor| self.matches(flavor, text)))
    }

    fn matches(&self, flavor: usize, text: &str) -> bool {
        let compiled = self.compiled[flavor].get_or_init(|| {
            let (alphabet, pattern) = Alphabet::of(&Ecma::parse(&self.source)?, &FLAVORS[flavor])?;
            Some((alphabet, build(&pattern)?))
        });
        compiled
            .as_ref()
            .is_none_or(|(alphabet, regex)| regex.is_match(&alphabet.spell(text)))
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
pub struct LazyRegex(fn() -> String, OnceLock<Option<Regex>>);

impl LazyRegex {
    /// Takes the function that gives the expression.
    pub const fn new(source: fn() -> String) -> Self {
        Self(source, OnceLock::new())
    }

    /// Whether it matches anywhere in `text`, if it can be compiled.
    pub fn is_match(&self, text: &str) -> Option<bool> {
        let regex = self.1.get_or_init(|| compile_attribute(&(self.0)()));
        Some(regex.as_ref()?.is_match(text))
    }
}

/// A pattern that is advertised is compiled from the advertised text, so that the two cannot disagree.
fn compile_attribute(source: &str) -> Option<Regex> {
    let advertised = portable(source).and_then(|ecma| Ecma::parse(&ecma));
    let translated = advertised.map_or(source.into(), |ecma| ecma.translated);
    build(&ECMA.spell_out(&translated))
}
