//! The wording of every message, with its list of allowed names or values.

use std::fmt;

use super::text::{Quoted, cut_name, cut_text, join, push_quoted};
use crate::json::{Cause, Fault, Kind, Whole};

#[derive(Clone, PartialEq)]
pub(crate) enum Problem {
    Type {
        expected: Vec<Kind>,
        found: Kind,
    },
    Missing,
    Variant(Allowed),
    Range(Relation, Limit),
    Zero,
    Length {
        relation: Relation,
        limit: usize,
        unit: Unit,
        found: usize,
    },
    Pattern(String),
    Custom(String),
    NearMiss(String),
    UnknownField(Allowed),
    Duplicate,
    RepeatedItem,
    Forbidden,
    MangledBackslash,
    SwallowedParameter,
    QuotedArray,
    Rounded,
    UnknownTool {
        name: String,
        near: Option<String>,
        known: Allowed,
    },
    Truncated,
    Unfinished,
    Syntax {
        line: usize,
        column: usize,
        cause: Cause,
    },
    TooDeep(usize),
    TooLarge(usize),
    TooComplex,
    NotFound,
    Ambiguous(usize),
    Retracted,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Relation {
    AtLeast,
    AtMost,
    Above,
    Below,
    Exactly,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Limit {
    Whole(Whole),
    Float(f64),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unit {
    Character,
    Item,
    Key,
}

impl Problem {
    /// Describes a fault at byte `offset` of `text`. Lines and columns count from 1, columns in characters.
    pub(crate) fn from_fault(fault: Fault, text: &str, offset: usize, max_depth: usize) -> Self {
        match fault {
            Fault::Truncated => Self::Truncated,
            Fault::TooDeep => Self::TooDeep(max_depth),
            Fault::TooComplex => Self::TooComplex,
            Fault::Syntax(cause) => {
                let before = text
                    .get(..offset)
                    .unwrap_or(text)
                    .trim_start_matches('\u{feff}');
                let last_line = before.rsplit('\n').next().unwrap_or(before);
                Self::Syntax {
                    line: before.matches('\n').count() + 1,
                    column: last_line.chars().count() + 1,
                    cause,
                }
            }
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Type { expected, found } => {
                f.write_str("expected ")?;
                join(f, expected, " or ")?;
                write!(f, ", got {found}")
            }
            Self::Missing => f.write_str("missing required field"),
            Self::Variant(names) => names.fmt(f),
            Self::Range(relation, limit) => write!(f, "expected {relation}{limit}"),
            Self::Zero => f.write_str("expected an integer other than 0"),
            Self::Length {
                relation,
                limit,
                unit,
                found,
            } => {
                let plural = if *limit == 1 { "" } else { "s" };
                write!(f, "expected {relation}{limit} {unit}{plural}, got {found}")
            }
            Self::Pattern(pattern) => write!(f, "expected a string matching {pattern}"),
            Self::Custom(text) => f.write_str(text),
            Self::NearMiss(name) => write!(f, "unknown field, did you mean {}?", Quoted(name)),
            Self::UnknownField(names) => write!(f, "unknown field, {names}"),
            Self::Duplicate => f.write_str("duplicate field"),
            Self::UnknownTool {
                name,
                near: Some(near),
                ..
            } => {
                write!(
                    f,
                    "unknown tool {}, did you mean {}?",
                    Quoted(name),
                    Quoted(near)
                )
            }
            Self::UnknownTool { name, known, .. } => {
                write!(f, "unknown tool {}, {known}", Quoted(name))
            }
            Self::RepeatedItem => f.write_str("duplicate item"),
            Self::Forbidden => f.write_str("no value is allowed here"),
            Self::MangledBackslash => {
                f.write_str("a backslash and the letter after it were read as a control character")
            }
            Self::SwallowedParameter => {
                f.write_str("the string holds the markup of another parameter")
            }
            Self::QuotedArray => f.write_str("may be a string or the array in it"),
            Self::Rounded => {
                f.write_str("expected an integer that fits 64 bits, written in digits alone")
            }
            Self::Truncated => f.write_str("JSON is cut off before its end"),
            Self::Unfinished => {
                f.write_str("the turn was cut off or declined, and its calls were not run")
            }
            Self::Syntax {
                line,
                column,
                cause,
            } => write!(f, "invalid JSON at line {line} column {column}: {cause}"),
            Self::TooDeep(levels) => write!(f, "nested deeper than {levels} levels"),
            Self::TooLarge(bytes) => write!(f, "larger than {bytes} bytes"),
            Self::TooComplex => f.write_str("too complex to read"),
            Self::NotFound => f.write_str("no JSON found"),
            Self::Ambiguous(count) => write!(f, "found {count} different JSON values"),
            Self::Retracted => f.write_str("the answer is taken back after it is given"),
        }
    }
}

impl Kind {
    /// Its name in JSON Schema.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Boolean => "boolean",
            Self::Integer => "integer",
            Self::Number => "number",
            Self::String => "string",
            Self::Array => "array",
            Self::Object => "object",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::AtLeast => "at least ",
            Self::AtMost => "at most ",
            Self::Above => "more than ",
            Self::Below => "less than ",
            Self::Exactly => "",
        })
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(value) => value.fmt(f),
            // 0.5 is written as `0.5`, but 1e300 as `1e300` and not in 301 digits.
            Self::Float(value) if *value == 0.0 || (1e-6..1e21).contains(&value.abs()) => {
                value.fmt(f)
            }
            Self::Float(value) => write!(f, "{value:e}"),
        }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Character => "character",
            Self::Item => "item",
            Self::Key => "key",
        })
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ExpectedValue => "expected a value",
            Self::ExpectedKey => "expected a key in double quotes",
            Self::ExpectedColon => "expected a colon after the key",
            Self::ExpectedArrayEnd => "expected a comma or the end of the array",
            Self::ExpectedObjectEnd => "expected a comma or the end of the object",
            Self::TrailingComma => "a comma before the closing bracket",
            Self::TrailingText => "more text after the value",
            Self::InvalidNumber => "a malformed number",
            Self::InvalidEscape => "an unknown escape in a string",
            Self::LoneSurrogate => "half of a surrogate pair in a string",
            Self::ControlCharacter => "an unescaped control character in a string",
            Self::Fragment => "a value that is part of a larger, broken one",
        })
    }
}

/// A list up to this long is given whole.
const WHOLE_BYTES: usize = 2000;
/// A longer one is cut to this.
const CUT_BYTES: usize = 1000;

/// Displays as `expected one of "a", "b"`. It owns its text, since an error may outlive a run-time schema.
#[derive(Clone, PartialEq)]
pub(crate) struct Allowed(String);

impl Allowed {
    /// If there are too many to list, those nearest to what was `written` are kept.
    pub(crate) fn names(names: &[&str], written: &str) -> Self {
        Self::list(names, written, push_quoted)
    }

    /// The same for values that are given as JSON text.
    pub(crate) fn values(texts: &[&str], written: &str) -> Self {
        Self::list(texts, written, String::push_str)
    }

    /// The list alone: `"a", "b"`.
    pub(super) fn as_str(&self) -> &str {
        &self.0
    }

    fn list(all: &[&str], written: &str, push: fn(&mut String, &str)) -> Self {
        if let (whole, None) = join_within(all, WHOLE_BYTES, push) {
            return Self(whole);
        }
        // Of hundreds of time zones, `Europe/Olso` gets those that look like it first, and then a count of the rest.
        let written = Bigrams::of(written);
        let mut ranked = all
            .iter()
            .map(|&name| (name, Bigrams::of(name).distance(&written)))
            .collect::<Vec<_>>();
        ranked.sort_by_key(|&(_, distance)| distance);
        let nearest = ranked.iter().map(|&(name, _)| name).collect::<Vec<_>>();
        let (list, listed) = join_within(&nearest, CUT_BYTES, push);
        match listed {
            Some(listed) => Self(format!("{list}, or {} more", nearest.len() - listed)),
            None => Self(list),
        }
    }
}

/// The list, and how many it holds if that is not all.
fn join_within(all: &[&str], bytes: usize, push: fn(&mut String, &str)) -> (String, Option<usize>) {
    let mut list = String::with_capacity(64);
    for (listed, name) in all.iter().enumerate() {
        if list.len() > bytes {
            return (list, Some(listed));
        }
        list += if listed == 0 { "" } else { ", " };
        push(&mut list, cut_text(name));
    }
    (list, None)
}

/// The pairs of neighbouring bytes in a name, hashed into bits. Names that look alike share most of them.
struct Bigrams([u64; 8]);

impl Bigrams {
    fn of(name: &str) -> Self {
        let mut bits = [0; 8];
        let mut before = 0;
        for byte in cut_name(name)
            .bytes()
            .map(|byte| usize::from(byte.to_ascii_lowercase()))
            .chain([0])
        {
            let pair = (before * 37 + byte) % 512;
            bits[pair / 64] |= 1 << (pair % 64);
            before = byte;
        }
        Self(bits)
    }

    /// The share of their pairs that only one of them has, in thousandths.
    fn distance(&self, other: &Self) -> u32 {
        let count = |combine: fn(u64, u64) -> u64| {
            self.0
                .iter()
                .zip(other.0)
                .map(|(a, b)| combine(*a, b).count_ones())
                .sum::<u32>()
        };
        1000 * count(|a, b| a ^ b) / count(|a, b| a | b)
    }
}

impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_empty() {
            "expected none"
        } else {
            "expected one of "
        })?;
        f.write_str(&self.0)
    }
}
