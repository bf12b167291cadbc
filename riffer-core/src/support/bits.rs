//! A set of small numbers that stays off the heap while they are below 128.

#[derive(Default)]
pub(crate) struct Bits {
    first: u64,
    second: u64,
    spilled: Vec<u64>,
}

impl Bits {
    #[inline]
    pub(crate) fn contains(&self, index: usize) -> bool {
        let word = match index / 64 {
            0 => self.first,
            1 => self.second,
            word => self.spilled.get(word - 2).copied().unwrap_or(0),
        };
        word >> (index % 64) & 1 == 1
    }

    /// Adds or removes `index`, and says whether it was there before.
    #[inline]
    pub(crate) fn replace(&mut self, index: usize, present: bool) -> bool {
        if index < 64 {
            replace_bit(&mut self.first, index, present)
        } else {
            self.replace_later(index, present)
        }
    }

    #[cold]
    fn replace_later(&mut self, index: usize, present: bool) -> bool {
        let Some(word) = (index / 64).checked_sub(2) else {
            return replace_bit(&mut self.second, index, present);
        };
        self.spilled.resize(self.spilled.len().max(word + 1), 0);
        replace_bit(&mut self.spilled[word], index, present)
    }
}

#[inline]
fn replace_bit(word: &mut u64, index: usize, present: bool) -> bool {
    let bit = 1 << (index % 64);
    let before = *word & bit != 0;
    *word = if present { *word | bit } else { *word & !bit };
    before
}
