//! Shrinks the characters beyond ASCII to the few groups that one pattern tells apart.
//!
//! An automaton spells out every set in UTF-8, once for each repeat: `[\p{L}_-]{1,50}` takes 2 MB. But to that pattern
//! such a character is a letter or it is not. So one symbol stands for each group, in the pattern and in the text.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind};

use super::ecma::Ecma;
use super::flavor::Flavor;

/// ASCII stands for itself.
const BEYOND_ASCII: u32 = 0x80;
/// The symbols of word characters are ideographs, and the others are for private use, so that `\b` tells them apart.
const FIRST_WORD_SYMBOL: u32 = 0x4E00;
const FIRST_OTHER_SYMBOL: u32 = 0xE000;

pub(super) struct Alphabet {
    /// Where each run of characters that are in the same sets starts, in order.
    starts: Vec<u32>,
    /// The symbol of each run.
    symbols: Vec<char>,
}

impl Alphabet {
    /// The alphabet of a pattern, and the pattern over it: `\p{L}+` gives `[A-Za-z\x{E001}]+`.
    pub(super) fn of(ecma: &Ecma, flavor: &Flavor) -> Option<(Self, String)> {
        let parse = |written| parse_set(&flavor.spell_out(written));
        // It sorts before the pattern's own sets, which start with `[`.
        let mut sets = BTreeMap::from([(r"(?:\w)", parse(r"\w")?)]);
        for span in &ecma.sets {
            let written = &ecma.translated[span.clone()];
            if !sets.contains_key(written) {
                sets.insert(written, parse(written)?);
            }
        }
        let alphabet = Self::from_sets(&sets.values().collect::<Vec<_>>())?;
        let sets: HashMap<_, _> = sets
            .iter()
            .map(|(written, set)| (*written, alphabet.spell_set(set)))
            .collect();

        let mut pattern = String::new();
        let mut copied = 0;
        for span in &ecma.sets {
            pattern += &ecma.translated[copied..span.start];
            pattern += &sets[&ecma.translated[span.clone()]];
            copied = span.end;
        }
        pattern += &ecma.translated[copied..];
        Some((alphabet, pattern))
    }

    /// The first of the sets is that of word characters.
    fn from_sets(sets: &[&ClassUnicode]) -> Option<Self> {
        let ranges = sets.iter().flat_map(|set| set.iter());
        let edges = ranges.flat_map(|range| [u32::from(range.start()), u32::from(range.end()) + 1]);
        let mut starts: Vec<_> = edges
            .filter(|&edge| edge > BEYOND_ASCII)
            .chain([BEYOND_ASCII])
            .collect();
        starts.sort_unstable();
        starts.dedup();
        let mut alphabet = Self {
            starts,
            symbols: Vec::new(),
        };

        let mut memberships = vec![Vec::new(); alphabet.starts.len()];
        for (number, set) in sets.iter().enumerate() {
            alphabet
                .runs_in(set)
                .for_each(|run| memberships[run].push(number));
        }
        // Runs that are in the same sets share a symbol: for `\p{L}+`, `é` and `ж` get the same one.
        let mut symbols = HashMap::new();
        for membership in memberships {
            let first = match membership.first() {
                Some(0) => FIRST_WORD_SYMBOL,
                _ => FIRST_OTHER_SYMBOL,
            };
            let unused = char::from_u32(first + symbols.len() as u32)?;
            alphabet
                .symbols
                .push(*symbols.entry(membership).or_insert(unused));
        }
        Some(alphabet)
    }

    /// How many runs start at or before `point`.
    fn runs_up_to(&self, point: u32) -> usize {
        self.starts.partition_point(|&start| start <= point)
    }

    fn runs_in(&self, set: &ClassUnicode) -> impl Iterator<Item = usize> {
        set.iter().flat_map(|range| {
            let before = u32::from(range.start()).saturating_sub(1);
            self.runs_up_to(before)..self.runs_up_to(range.end().into())
        })
    }

    fn spell_set(&self, set: &ClassUnicode) -> String {
        let mut spelled = ClassUnicode::new([ClassUnicodeRange::new('\0', '\x7F')]);
        spelled.intersect(set);
        let symbols = self
            .runs_in(set)
            .map(|run| ClassUnicodeRange::new(self.symbols[run], self.symbols[run]));
        spelled.union(&ClassUnicode::new(symbols));
        Hir::class(Class::Unicode(spelled)).to_string()
    }

    /// The text with each character beyond ASCII replaced by its symbol.
    pub(super) fn spell<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if text.is_ascii() {
            return text.into();
        }
        text.chars()
            .map(|c| {
                if c.is_ascii() {
                    c
                } else {
                    self.symbols[self.runs_up_to(c.into()) - 1]
                }
            })
            .collect()
    }
}

fn parse_set(written: &str) -> Option<ClassUnicode> {
    match regex_syntax::parse(written).ok()?.into_kind() {
        HirKind::Class(Class::Unicode(set)) => Some(set),
        // The parser simplifies a set of no characters, and a set of one.
        HirKind::Class(Class::Bytes(set)) => set.to_unicode_class(),
        HirKind::Literal(bytes) => {
            let only = str::from_utf8(&bytes.0).ok()?.chars().next()?;
            Some(ClassUnicode::new([ClassUnicodeRange::new(only, only)]))
        }
        _ => None,
    }
}
