//! Recognises a declared key without scanning it as a string.

use crate::support::names::same;

/// The bytes `"name":`, ready to be compared with the input 16 bytes at a time.
#[derive(Clone, Copy)]
pub struct LiteralKey {
    /// The first 16 bytes, and the bits of them that count.
    head: (u128, u128),
    /// The last 16 bytes, if there are more than that.
    tail: u128,
    pub(super) len: usize,
}

impl LiteralKey {
    /// For a name that is too long or needs escapes. Such a key is read the general way.
    const NEVER: Self = Self { head: (1, 0), tail: 0, len: 0 };

    /// The compiler interprets this for every field of every type, so it keeps to plain arithmetic.
    pub(crate) const fn new(name: &str) -> Self {
        let (mut rest, len) = (name.as_bytes(), name.len() + 3);
        if len > 32 {
            return Self::NEVER;
        }
        // The bytes are shifted in from the last, so what is shifted out of `head` is the part beyond it.
        let (mut head, mut beyond) = (b'"' as u128 | (b':' as u128) << 8, 0);
        while let [before @ .., byte] = rest {
            if *byte < b' ' || *byte == b'"' || *byte == b'\\' {
                return Self::NEVER;
            }
            beyond = beyond << 8 | head >> 120;
            head = head << 8 | *byte as u128;
            rest = before;
        }
        beyond = beyond << 8 | head >> 120;
        head = head << 8 | b'"' as u128;
        match len {
            ..=16 => Self { head: (head, u128::MAX >> (8 * (16 - len))), tail: 0, len },
            32 => Self { head: (head, u128::MAX), tail: beyond, len },
            _ => Self { head: (head, u128::MAX), tail: head >> (8 * (len - 16)) | beyond << (8 * (32 - len)), len },
        }
    }
}

/// A key in the input that has not been decoded.
pub(crate) enum NextKey<'a> {
    /// The text from its opening quote on, and the first 16 bytes of that, padded with zeros.
    Written(&'a [u8], u128),
    Parsed(&'a str),
}

impl<'a> NextKey<'a> {
    #[inline(always)]
    pub(super) fn in_text(text: &'a str, offset: usize) -> Self {
        let rest = text.as_bytes().get(offset..).unwrap_or_default();
        let window = match (rest.first_chunk(), text.as_bytes().last_chunk()) {
            (Some(chunk), _) => u128::from_le_bytes(*chunk),
            (None, Some(last)) => u128::from_le_bytes(*last).unbounded_shr(8 * (16 - rest.len()) as u32),
            (None, None) => rest.iter().rev().fold(0, |packed, byte| packed << 8 | u128::from(*byte)),
        };
        Self::Written(rest, window)
    }

    /// Whether it is plainly this declared key. With an escape or a space before its colon, it is not.
    #[inline(always)]
    pub(crate) fn is(&self, name: &str, literal: &LiteralKey) -> bool {
        match *self {
            Self::Written(rest, window) => {
                let has_tail =
                    || rest.get(literal.len - 16..).and_then(<[u8]>::first_chunk) == Some(&literal.tail.to_le_bytes());
                window & literal.head.1 == literal.head.0 && (literal.len <= 16 || has_tail())
            }
            Self::Parsed(key) => same(key.as_bytes(), name.as_bytes()),
        }
    }
}
