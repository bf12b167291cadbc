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
        let name = name.as_bytes();
        let len = name.len() + 3;
        if len > 16 {
            return Self::NEVER;
        }
        let mut bytes = u16::from_le_bytes(*b"\":") as u128;
        let mut rest = name;
        while let [before @ .., last] = rest {
            if matches!(*last, b'"' | b'\\' | ..b' ') {
                return Self::NEVER;
            }
            bytes = bytes << 8 | *last as u128;
            rest = before;
        }
        Self { bytes: bytes << 8 | b'"' as u128, mask: u128::MAX >> (128 - 8 * len), len }
    }

    #[inline]
    pub(crate) fn matches(&self, window: u128) -> bool {
        window & self.mask == self.bytes
    }
}
