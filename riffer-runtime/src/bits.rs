//! A set of small numbers that stays off the heap while they are below 128.

#[derive(Clone, Default)]
pub(crate) struct Bits {
    inline: [u64; 2],
    spilled: Vec<u64>,
}

impl Bits {
    #[inline]
    pub(crate) fn contains(&self, index: usize) -> bool {
        let word = match self.inline.get(index / 64) {
            Some(word) => Some(word),
            None => self.spilled.get(index / 64 - self.inline.len()),
        };
        word.is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    /// Adds or removes `index`, and says whether it was there before.
    #[inline]
    pub(crate) fn replace(&mut self, index: usize, present: bool) -> bool {
        let word = match index / 64 {
            word @ (0 | 1) => &mut self.inline[word],
            word => self.spilled_word(word - 2),
        };
        let bit = 1 << (index % 64);
        let before = *word & bit != 0;
        *word = if present { *word | bit } else { *word & !bit };
        before
    }

    #[cold]
    fn spilled_word(&mut self, word: usize) -> &mut u64 {
        if self.spilled.len() <= word {
            self.spilled.resize(word + 1, 0);
        }
        &mut self.spilled[word]
    }
}
