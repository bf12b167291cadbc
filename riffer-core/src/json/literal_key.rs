//! Recognises a declared key without scanning it as a string.

use super::Cursor;
use super::source::JsonSource;

/// The bytes `"name":`, ready to be compared with the input 16 bytes at a time.
#[derive(Clone, Copy)]
pub struct LiteralKey {
    /// The first 16 bytes, and the bits of them that count.
    head: (u128, u128),
    /// The last 16 bytes, if there are more than that.
    tail: u128,
    len: usize,
}

impl LiteralKey {
    /// For a name that is too long or needs escapes. Such a key is read the general way.
    const NEVER: Self = Self {
        head: (1, 0),
        tail: 0,
        len: 0,
    };

    /// The compiler interprets this for every field of every type, so it keeps to plain arithmetic.
    pub(crate) const fn new(name: &str) -> Self {
        let mut rest = name.as_bytes();
        let len = name.len() + 3;
        if len > 32 {
            return Self::NEVER;
        }
        // The bytes are shifted in from the last, so what is shifted out of `head` is the part beyond it.
        let mut head = b'"' as u128 | (b':' as u128) << 8;
        let mut beyond = 0;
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
        // `"id":` fits in `head`. A key of 17 to 32 bytes is compared as its first and its last 16, which may overlap.
        match len {
            ..=16 => Self {
                head: (head, u128::MAX >> (8 * (16 - len))),
                tail: 0,
                len,
            },
            32 => Self {
                head: (head, u128::MAX),
                tail: beyond,
                len,
            },
            _ => Self {
                head: (head, u128::MAX),
                tail: head >> (8 * (len - 16)) | beyond << (8 * (32 - len)),
                len,
            },
        }
    }
}

/// A key in the text that has not been decoded.
pub(crate) struct NextKey<'a> {
    /// The text from its opening quote on.
    rest: &'a [u8],
    /// The first 16 bytes of that, padded with zeros.
    window: u128,
}

impl<'a> NextKey<'a> {
    #[inline(always)]
    fn new(text: &'a str, offset: usize) -> Self {
        let rest = &text.as_bytes()[offset.min(text.len())..];
        let window = match (rest.first_chunk(), text.as_bytes().last_chunk()) {
            (Some(chunk), _) => u128::from_le_bytes(*chunk),
            (None, Some(last)) => {
                u128::from_le_bytes(*last).unbounded_shr(8 * (16 - rest.len()) as u32)
            }
            // Such a short text has its keys decoded instead.
            (None, None) => 0,
        };
        Self { rest, window }
    }

    /// Whether it is plainly this declared key. With an escape or a space before its colon, it is not.
    #[inline(always)]
    pub(crate) fn is(&self, literal: &LiteralKey) -> bool {
        let tail = || {
            self.rest
                .get(literal.len - 16..)
                .and_then(<[u8]>::first_chunk)
        };
        self.window & literal.head.1 == literal.head.0
            && (literal.len <= 16 || tail() == Some(&literal.tail.to_le_bytes()))
    }
}

impl<'a> Cursor<'a> {
    /// The key that comes next, to be compared with declared ones. Nothing is consumed.
    #[inline(always)]
    pub(crate) fn next_key(&self) -> NextKey<'a> {
        NextKey::new(self.text, self.offset)
    }

    /// Takes the key that comes next, which is this one.
    #[inline(always)]
    pub(crate) fn take_key(&mut self, key: &LiteralKey) {
        let end = self.offset + key.len;
        match self.text.as_bytes().get(end..end + 2) {
            Some(&[b' ', next]) if next > b' ' => self.offset = end + 1,
            _ => _ = self.token_from(end),
        }
    }
}

impl<'a> JsonSource<'a> {
    /// Takes the key that comes next if it is written exactly as the `likely` one, or any other of the first `count`.
    #[inline(always)]
    pub(crate) fn take_field<'k>(
        &mut self,
        likely: usize,
        count: usize,
        key: impl Fn(usize) -> &'k LiteralKey,
    ) -> Option<usize> {
        let Self::Text(cursor) = self else {
            return None;
        };
        let next = cursor.next_key();
        let index = if likely < count && next.is(key(likely)) {
            likely
        } else {
            (0..count).find(|&index| next.is(key(index)))?
        };
        cursor.take_key(key(index));
        Some(index)
    }
}
