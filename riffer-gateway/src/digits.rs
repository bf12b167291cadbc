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

/// The ways in which each float is spelled, by its bits.
struct Spellings<'a>(HashMap<u64, BTreeSet<&'a str>>);

/// `value` as JSON, with each float spelled as it is in `source`, inside a string or not. Gives `None` if `source` has
/// different numbers that are one float.
pub fn write_like(value: &Value, source: &str) -> Option<String> {
    let source = unescape(source);
    let mut spellings = Spellings(HashMap::new());
    for word in source
        .split(|c| !matches!(c, '0'..='9' | '-' | '+' | '.' | 'e' | 'E'))
        .filter(|word| !word.is_empty())
    {
        if let Some(float) = word
            .parse()
            .ok()
            .filter(Number::is_f64)
            .and_then(|number| number.as_f64())
        {
            spellings.0.entry(float.to_bits()).or_default().insert(word);
        }
    }
    let mut text = Vec::new();
    value
        .serialize(&mut serde_json::Serializer::with_formatter(
            &mut text, spellings,
        ))
        .ok()?;
    String::from_utf8(text).ok()
}

/// Decodes each `\u` escape, however many strings it is inside. .NET writes `["1e+30"]` in a
/// string as `[\u00221e\u002B30\u0022]`, where the number would not be found.
fn unescape(source: &str) -> String {
    let mut decoded = String::with_capacity(source.len());
    for c in source.chars() {
        decoded.push(c);
        while let Some((before, escaped)) = split_last_escape(&decoded) {
            decoded.truncate(before.trim_end_matches('\\').len());
            decoded.push(escaped);
        }
    }
    decoded
}

/// `1\u0032` gives `1` and `2`.
fn split_last_escape(text: &str) -> Option<(&str, char)> {
    let (rest, hex) = text.split_at_checked(text.len().checked_sub(4)?)?;
    let before = rest.strip_suffix("\\u")?;
    let code = u32::from_str_radix(hex, 16).ok()?;
    Some((
        before,
        char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER),
    ))
}

/// Whether `word` is surely the number that `float` stands for. `1e-400` is the float of `0.0`, and a server
/// may read `-0` as an integer.
fn is_exact(word: &str, float: f64) -> bool {
    if float.is_normal() {
        return word.bytes().filter(u8::is_ascii_digit).count() <= EXACT_DIGITS;
    }
    word.contains('.') && word.bytes().all(|byte| b"-0.".contains(&byte))
}

impl Formatter for Spellings<'_> {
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
