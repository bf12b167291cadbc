//! Writes recovered arguments and plain schemas with the digits that they came with.
//!
//! A `Value` holds `12345678901234567890123` as the nearest float, but the server may be able to read all of it.
//! serde_json's `arbitrary_precision` would keep it too, and change numbers for every other crate in the build.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Number, Value, ser::Formatter};

/// Spellings with at most this many digits are the same number if they are the same normal float.
const EXACT_DIGITS: usize = 15;
/// How deep JSON may lie in strings within strings.
const MAX_DECODINGS: usize = 16;

/// The ways in which each float is spelled, by its bits.
#[derive(Default)]
struct Spellings(HashMap<u64, BTreeSet<String>>);

/// How often each string, as a key or a value, is in the JSON to be written.
#[derive(Default)]
struct Texts<'a>(HashMap<&'a str, usize>);

/// `value` as JSON, with each float spelled as it is in the `source` that it was read from. Gives `None` if `source`
/// has different numbers that are one float.
pub fn write_like(value: &Value, source: &str) -> Option<String> {
    let mut texts = Texts::default();
    texts.add(value);
    let mut spellings = Spellings::default();
    spellings.collect(source, &mut texts, MAX_DECODINGS)?;

    let mut json = Vec::new();
    let mut serializer = serde_json::Serializer::with_formatter(&mut json, spellings);
    value.serialize(&mut serializer).ok()?;
    String::from_utf8(json).ok()
}

impl<'a> Texts<'a> {
    fn add(&mut self, value: &'a Value) {
        match value {
            Value::String(text) => *self.0.entry(text).or_default() += 1,
            Value::Array(items) => items.iter().for_each(|item| self.add(item)),
            Value::Object(members) => {
                for (key, value) in members {
                    *self.0.entry(key).or_default() += 1;
                    self.add(value);
                }
            }
            _ => {}
        }
    }

    /// Crosses one off, and tells whether there was one.
    fn take(&mut self, text: &str) -> bool {
        let count = self.0.get_mut(text).filter(|count| **count > 0);
        count.map(|count| *count -= 1).is_some()
    }
}

impl Spellings {
    /// A string that is still among the `texts` has no numbers, though `"commit a0e12b"` seems to. Any other string
    /// was read as what it holds, as `"[1.50]"` is.
    fn collect(&mut self, json: &str, texts: &mut Texts<'_>, decodings: usize) -> Option<()> {
        let mut rest = json;
        while let Some(start) = rest.find(['"', '\'']) {
            self.collect_numbers(&rest[..start]);
            let (text, after) = split_string(&rest[start..]);
            if !texts.take(&text) {
                self.collect(&text, texts, decodings.checked_sub(1)?)?;
            }
            rest = after;
        }
        self.collect_numbers(rest);
        Some(())
    }

    fn collect_numbers(&mut self, json: &str) {
        let words = json.split(|c| !matches!(c, '0'..='9' | '-' | '+' | '.' | 'e' | 'E'));
        for word in words.filter(|word| !word.is_empty()) {
            let number = word.parse().ok().filter(Number::is_f64);
            if let Some(float) = number.and_then(|number| number.as_f64()) {
                let spellings = self.0.entry(float.to_bits()).or_default();
                spellings.insert(word.into());
            }
        }
    }
}

/// The text of the string that `json` starts with, and what follows it. A recovered string may be in Python's quotes
/// or hold a raw line break, so serde_json would not do.
fn split_string(json: &str) -> (String, &str) {
    let mut chars = json.chars();
    let quote = chars.next();
    let mut units = Vec::new();
    while let Some(c) = chars.next().filter(|&c| Some(c) != quote) {
        let c = match c {
            '\\' => match chars.next() {
                Some('u') => {
                    let (hex, after) = chars.as_str().split_at_checked(4).unwrap_or_default();
                    if let Ok(unit) = u16::from_str_radix(hex, 16) {
                        units.push(unit);
                        chars = after.chars();
                    }
                    continue;
                }
                Some('b') => '\u{8}',
                Some('f') => '\u{c}',
                Some('n') => '\n',
                Some('r') => '\r',
                Some('t') => '\t',
                escaped => escaped.unwrap_or(c),
            },
            c => c,
        };
        units.extend_from_slice(c.encode_utf16(&mut [0; 2]));
    }
    (String::from_utf16_lossy(&units), chars.as_str())
}

/// Whether `word` is surely the number that `float` stands for. `1e-400` is the float of `0.0`, and a server
/// may read `-0` as an integer.
fn is_exact(word: &str, float: f64) -> bool {
    if float.is_normal() {
        return word.bytes().filter(u8::is_ascii_digit).count() <= EXACT_DIGITS;
    }
    let mantissa = word.split(['e', 'E']).next().unwrap_or(word);
    word != "-0" && mantissa.bytes().all(|byte| b"-0.".contains(&byte))
}

impl Formatter for Spellings {
    fn write_f64<W: ?Sized + Write>(&mut self, writer: &mut W, float: f64) -> io::Result<()> {
        let Some(words) = self.0.get_mut(&float.to_bits()) else {
            return write!(writer, "{float:?}");
        };
        if words.len() > 1 && !words.iter().all(|word| is_exact(word, float)) {
            return Err(io::Error::other("ambiguous"));
        }
        // The others are the same number. Dropping them saves checking them for every use.
        while words.len() > 1 {
            words.pop_last();
        }
        words
            .iter()
            .try_for_each(|word| writer.write_all(word.as_bytes()))
    }
}
