//! Recognises a declared key without scanning it as a string.

/// The bytes `"name":`, ready to be compared with the input 16 bytes at a time.
#[derive(Clone, Copy)]
pub struct LiteralKey {
    /// The first 16 bytes, and the bits of them that count.
    head: (u128, u128),
    /// The last 16 bytes, if there are more than that.
    tail: [u8; 16],
    pub(super) len: usize,
}

impl LiteralKey {
    /// For a name that is too long or needs escapes. Such a key is read the general way.
    const NEVER: Self = Self { head: (1, 0), tail: [0; 16], len: 0 };

    pub(crate) const fn new(name: &str) -> Self {
        let (name, len) = (name.as_bytes(), name.len() + 3);
        if len > 32 {
            return Self::NEVER;
        }
        let (mut bytes, mut index) = ([0; 32], 0);
        while index < name.len() {
            if matches!(name[index], b'"' | b'\\' | ..b' ') {
                return Self::NEVER;
            }
            bytes[index + 1] = name[index];
            index += 1;
        }
        (bytes[0], bytes[len - 2], bytes[len - 1]) = (b'"', b'"', b':');
        let mask = u128::MAX >> (8 * 16_usize.saturating_sub(len));
        match (bytes.first_chunk(), bytes.split_at(len.saturating_sub(16)).1.first_chunk()) {
            (Some(head), Some(tail)) => Self { head: (u128::from_le_bytes(*head), mask), tail: *tail, len },
            _ => Self::NEVER,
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
                let has_tail = || rest.get(literal.len - 16..).and_then(<[u8]>::first_chunk) == Some(&literal.tail);
                window & literal.head.1 == literal.head.0 && (literal.len <= 16 || has_tail())
            }
            Self::Parsed(key) => key.len() == name.len() && same(key.as_bytes(), name.as_bytes()),
        }
    }
}

/// Names are short, so comparing their two ends beats a call to `memcmp`.
#[inline(always)]
fn same(a: &[u8], b: &[u8]) -> bool {
    match a.len() {
        ..4 => a.iter().zip(b).all(|(a, b)| a == b),
        4..=8 => a.first_chunk::<4>() == b.first_chunk() && a.last_chunk::<4>() == b.last_chunk(),
        _ => a == b,
    }
}
