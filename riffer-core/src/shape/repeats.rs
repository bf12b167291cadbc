//! Finds a repeated name at compile time, where there is no `HashSet`, no `format!` and little patience.

const WORDS: usize = 4096;

/// The names so far, as one bit each. Comparing every name with every other would exhaust the compiler's steps at
/// about 300 of them; with this, only a name whose bit is already set has to be looked for among the others.
pub(crate) struct Sieve([u64; WORDS]);

impl Sieve {
    pub(crate) const EMPTY: Self = Self([0; WORDS]);

    /// Adds a name, and tells whether it may have been added before.
    pub(crate) const fn may_repeat(&mut self, name: &[u8]) -> bool {
        let bit = fnv1a(name) as usize % (WORDS * 64);
        let word = &mut self.0[bit / 64];
        let mask = 1 << (bit % 64);
        let was_set = *word & mask != 0;
        *word |= mask;
        was_set
    }
}

pub(crate) const fn fnv1a(mut bytes: &[u8]) -> u32 {
    let mut hash: u32 = 0x811c_9dc5;
    while let [byte, rest @ ..] = bytes {
        hash = (hash ^ *byte as u32).wrapping_mul(0x0100_0193);
        bytes = rest;
    }
    hash
}

pub(crate) const fn same(mut a: &[u8], mut b: &[u8]) -> bool {
    while let ([x, a_rest @ ..], [y, b_rest @ ..]) = (a, b)
        && *x == *y
    {
        a = a_rest;
        b = b_rest;
    }
    a.is_empty() && b.is_empty()
}

/// The text of a compile error that quotes a name.
pub struct Complaint {
    bytes: [u8; 512],
    len: usize,
}

impl Complaint {
    /// Joins the parts. One that is too long is left out.
    pub(crate) const fn new(mut parts: &[&[u8]]) -> Self {
        let mut complaint = Self {
            bytes: [0; _],
            len: 0,
        };
        while let [part, rest @ ..] = parts {
            if let Some((room, _)) = complaint
                .bytes
                .split_at_mut(complaint.len)
                .1
                .split_at_mut_checked(part.len())
            {
                room.copy_from_slice(part);
                complaint.len += part.len();
            }
            parts = rest;
        }
        complaint
    }

    /// The text.
    pub const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => "",
        }
    }
}
