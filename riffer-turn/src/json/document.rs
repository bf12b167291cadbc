//! Notes where each value of a JSON text stands, in one pass.
//!
//! serde_json gives either a value's contents or its text. Getting both means parsing again at every level, which
//! takes two to three times as long. It still decodes `\u` escapes, and words every error.

use std::fmt;
use std::ops::Range;

use serde::de::{Deserializer as _, Error as _, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::{Json, validate};

pub(crate) struct Document<'a> {
    pub(super) text: &'a str,
    pub(super) tables: &'a Tables,
}

/// What is noted of a document. A stream keeps one for all its events, which saves five allocations for each.
#[derive(Default)]
pub(crate) struct Tables {
    /// Every key and value, in the order written.
    pub(super) nodes: Vec<Node>,
    /// The strings that have escapes.
    pub(super) decoded: Vec<Decoded>,
    /// Their text, one after another.
    pub(super) unescaped: String,
    /// Each open container's node, and the byte that closes it.
    open: Vec<(u32, u8)>,
}

pub(super) struct Node {
    pub(super) start: u32,
    pub(super) end: u32,
    /// The first node after all that this one holds.
    pub(super) next: u32,
    /// Its place in `decoded`, or `u32::MAX`.
    pub(super) decoded: u32,
}

pub(super) struct Decoded {
    /// In `unescaped`.
    pub(super) range: Range<usize>,
    /// Half a surrogate pair was replaced.
    pub(super) is_lossy: bool,
}

impl<'a> Document<'a> {
    pub(crate) fn parse(text: &'a str, tables: &'a mut Tables) -> serde_json::Result<Self> {
        let too_long = || serde_json::Error::custom("it is longer than 4 GiB");
        u32::try_from(text.len()).map_err(|_| too_long())?;
        match tables.read(text) {
            Some(()) => Ok(Self { text, tables }),
            None => Err(validate(text).err().unwrap_or_else(too_long)),
        }
    }

    pub(crate) fn root(&self) -> Json<'_> {
        Json {
            document: self,
            node: 0,
        }
    }
}

impl Tables {
    fn read(&mut self, text: &str) -> Option<()> {
        self.nodes.clear();
        self.decoded.clear();
        self.unescaped.clear();
        self.open.clear();
        let bytes = text.as_bytes();
        let mut offset = skip_space(bytes, 0);
        loop {
            if let Some((_, b'}')) = self.open.last() {
                offset = skip_space(bytes, self.string(text, offset)?);
                (*bytes.get(offset)? == b':').then_some(())?;
                offset = skip_space(bytes, offset + 1);
            }
            offset = match *bytes.get(offset)? {
                b'"' => self.string(text, offset)?,
                bracket @ (b'{' | b'[') => {
                    let close = if bracket == b'{' { b'}' } else { b']' };
                    self.open.push((self.nodes.len() as u32, close));
                    offset = skip_space(bytes, self.push(offset, offset + 1, u32::MAX));
                    if *bytes.get(offset)? != close {
                        continue;
                    }
                    offset
                }
                _ => self.scalar(text, offset)?,
            };

            offset = skip_space(bytes, offset);
            while let Some((node, _)) = self
                .open
                .pop_if(|(_, close)| bytes.get(offset) == Some(close))
            {
                self.nodes[node as usize].end = offset as u32 + 1;
                self.nodes[node as usize].next = self.nodes.len() as u32;
                offset = skip_space(bytes, offset + 1);
            }
            if self.open.is_empty() {
                return (offset == bytes.len()).then_some(());
            }
            (*bytes.get(offset)? == b',').then_some(())?;
            offset = skip_space(bytes, offset + 1);
        }
    }

    fn push(&mut self, start: usize, end: usize, decoded: u32) -> usize {
        self.nodes.push(Node {
            start: start as u32,
            end: end as u32,
            next: self.nodes.len() as u32 + 1,
            decoded,
        });
        end
    }

    #[inline(always)]
    fn string(&mut self, text: &str, start: usize) -> Option<usize> {
        let bytes = text.as_bytes();
        (*bytes.get(start)? == b'"').then_some(())?;
        let stop = start + 1 + plain_length(&bytes[start + 1..])?;
        if bytes[stop] == b'"' {
            return Some(self.push(start, stop + 1, u32::MAX));
        }
        self.escaped_string(text, start)
    }

    fn escaped_string(&mut self, text: &str, start: usize) -> Option<usize> {
        let from = self.unescaped.len();
        let mut is_lossy = false;
        let length = match unescape(&text[start..], &mut self.unescaped) {
            Some(length) => length,
            None => {
                self.unescaped.truncate(from);
                decode(&text[start..], &mut self.unescaped).or_else(|| {
                    is_lossy = true;
                    decode_lossy(&text[start..], &mut self.unescaped)
                })?
            }
        };
        self.decoded.push(Decoded {
            range: from..self.unescaped.len(),
            is_lossy,
        });
        Some(self.push(start, start + length, self.decoded.len() as u32 - 1))
    }

    fn scalar(&mut self, text: &str, start: usize) -> Option<usize> {
        let rest = &text.as_bytes()[start..];
        let length = rest
            .iter()
            .take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte))
            .count();
        let is_valid = match &rest[..length] {
            b"null" | b"true" | b"false" | b"0" => true,
            [b'1'..=b'9', digits @ ..] if digits.iter().all(u8::is_ascii_digit) => true,
            _ => validate(&text[start..start + length]).is_ok(),
        };
        is_valid.then(|| self.push(start, start + length, u32::MAX))
    }
}

/// How far it is to the first quote, backslash or control character. It looks at eight bytes at a time.
fn plain_length(bytes: &[u8]) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    // Sets the high bit of the first byte that is below `limit`, and of none before it.
    let below =
        |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit)) & !word & (ONES << 7);
    let equal = |word: u64, byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
    let (words, tail) = bytes.as_chunks::<8>();
    for (index, word) in words.iter().enumerate() {
        let word = u64::from_le_bytes(*word);
        let stops = equal(word, b'"') | equal(word, b'\\') | below(word, b' ');
        if stops != 0 {
            return Some(index * 8 + stops.trailing_zeros() as usize / 8);
        }
    }
    Some(
        words.len() * 8
            + tail
                .iter()
                .position(|byte| matches!(byte, b'"' | b'\\' | ..b' '))?,
    )
}

fn skip_space(bytes: &[u8], mut offset: usize) -> usize {
    while let Some(b' ' | b'\t' | b'\n' | b'\r') = bytes.get(offset) {
        offset += 1;
    }
    offset
}

/// Appends the string at the start of `text`, and gives its length there. It knows only the common escapes.
fn unescape(text: &str, out: &mut String) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut offset = 1;
    loop {
        let stop = offset + plain_length(&bytes[offset..])?;
        out.push_str(&text[offset..stop]);
        out.push(match bytes[stop..] {
            [b'"', ..] => return Some(stop + 1),
            [b'\\', b'"', ..] => '"',
            [b'\\', b'\\', ..] => '\\',
            [b'\\', b'n', ..] => '\n',
            [b'\\', b'r', ..] => '\r',
            [b'\\', b't', ..] => '\t',
            _ => return None,
        });
        offset = stop + 2;
    }
}

/// The same for any valid string.
fn decode(text: &str, out: &mut String) -> Option<usize> {
    let mut strings = Deserializer::from_str(text).into_iter::<String>();
    out.push_str(&strings.next()?.ok()?);
    Some(strings.byte_offset())
}

/// The same for one with half a surrogate pair.
fn decode_lossy(text: &str, out: &mut String) -> Option<usize> {
    let written: &RawValue = Deserializer::from_str(text).into_iter().next()?.ok()?;
    out.push_str(
        &Deserializer::from_str(written.get())
            .deserialize_bytes(LossyString)
            .ok()?,
    );
    Some(written.get().len())
}

struct LossyString;

impl Visitor<'_> for LossyString {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        // Half a pair is three bytes that are each invalid, and only the first is 0xED.
        let chunks = bytes.utf8_chunks();
        Ok(chunks
            .flat_map(|chunk| {
                [
                    chunk.valid(),
                    if chunk.invalid() == [0xED] {
                        "\u{fffd}"
                    } else {
                        ""
                    },
                ]
            })
            .collect())
    }
}
