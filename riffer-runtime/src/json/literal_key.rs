//! Recognises a declared key without scanning it as a string.

/// The bytes `"name":`, ready to be compared with the next 16 bytes of input in one step.
#[derive(Clone, Copy)]
pub struct LiteralKey {
    bytes: u128,
    mask: u128,
    pub(super) len: usize,
}

impl LiteralKey {
    /// For a name that is too long or needs escapes. Such a key is read the general way.
    const NEVER: Self = Self { bytes: 1, mask: 0, len: 0 };

    pub(crate) const fn new(name: &str) -> Self {
        let mut rest = name.as_bytes();
        while let [first, others @ ..] = rest {
            if matches!(*first, b'"' | b'\\' | ..b' ') {
                return Self::NEVER;
            }
            rest = others;
        }
        let len = name.len() + 3;
        if len > 16 {
            return Self::NEVER;
        }
        let bytes = b'"' as u128 | pack(name.as_bytes()) << 8 | pack(b"\":") << (8 * (len - 2));
        Self { bytes, mask: u128::MAX >> (128 - 8 * len), len }
    }

    /// The first 16 bytes of the text, padded with zeros.
    #[inline(always)]
    pub(super) fn window(text: &[u8]) -> u128 {
        match text.first_chunk() {
            Some(chunk) => u128::from_le_bytes(*chunk),
            None => pack(text),
        }
    }

    #[inline(always)]
    pub(crate) fn matches(&self, window: u128) -> bool {
        window & self.mask == self.bytes
    }
}

/// At most 16 bytes, the first in the lowest place.
#[cold]
const fn pack(mut bytes: &[u8]) -> u128 {
    let mut packed = 0;
    while let [before @ .., last] = bytes {
        packed = packed << 8 | *last as u128;
        bytes = before;
    }
    packed
}
