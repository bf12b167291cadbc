//! The keys that an object let through, one of which may have been meant for a field that is missing.

use super::fields::Fields;
use super::slots::Slots;
use super::stray::unwrap_hint;
use crate::error::{Hint, cut_name};
use crate::json::{JsonSource, Mark, Scan};
use crate::read::wrapper::holds_a_field;

/// How many of them a hint names.
const NAMED: usize = 4;

#[derive(Default)]
pub(super) struct Skips<'s> {
    count: usize,
    /// Where the first of them start.
    first: [Option<Mark<'s>>; NAMED],
}

impl<'s> Skips<'s> {
    #[inline]
    pub(super) fn add(&mut self, start: Mark<'s>) {
        if let Some(place) = self.first.get_mut(self.count) {
            *place = Some(start);
        }
        self.count += 1;
    }

    /// What the issue of a missing field says about them.
    #[cold]
    pub(super) fn hint(&self, slots: &Slots<'_, '_, impl Fields>, source: &mut JsonSource<'s>) -> Scan<Option<Hint>> {
        let (end, mut keys, mut wraps) = (source.mark(), Vec::new(), false);
        for start in self.first.into_iter().flatten() {
            source.rewind(start);
            keys.push(cut_name(source.key()?).to_owned());
            wraps = self.count == 1 && slots.given == 0 && holds_a_field(source, slots.at, slots.fields)?;
        }
        source.rewind(end);
        Ok(if wraps { unwrap_hint(slots.at) } else { (!keys.is_empty()).then(|| Hint::skipped(&keys, self.count)) })
    }
}
