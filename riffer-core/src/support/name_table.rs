//! Names that are known only at run time, and may be many.

use std::collections::HashMap;

use super::names::{Names, same};

/// Up to this many are searched one by one, which is faster than hashing.
const FEW: usize = 12;

#[derive(Clone, Default)]
pub(crate) struct NameTable {
    names: Vec<String>,
    /// Empty while the names are few.
    numbers: HashMap<String, usize>,
}

impl NameTable {
    /// The number of `name`, and whether it is new.
    pub(crate) fn insert(&mut self, name: &str) -> (usize, bool) {
        if let Some(known) = self.find(name) {
            return (known, false);
        }
        self.names.push(name.into());
        if self.names.len() > FEW {
            // The name that passes `FEW` brings all the earlier ones into the map. Each later name adds only itself.
            for number in self.numbers.len()..self.names.len() {
                self.numbers.insert(self.names[number].clone(), number);
            }
        }
        (self.names.len() - 1, true)
    }
}

impl<'a> FromIterator<&'a str> for NameTable {
    fn from_iter<I: IntoIterator<Item = &'a str>>(names: I) -> Self {
        let mut table = Self::default();
        for name in names {
            table.insert(name);
        }
        table
    }
}

impl Names for NameTable {
    #[inline]
    fn count(&self) -> usize {
        self.names.len()
    }

    #[inline]
    fn name(&self, index: usize) -> &str {
        &self.names[index]
    }

    #[inline]
    fn find(&self, written: &str) -> Option<usize> {
        match self.names.len() {
            ..=FEW => self
                .names
                .iter()
                .position(|name| same(name.as_bytes(), written.as_bytes())),
            _ => self.numbers.get(written).copied(),
        }
    }
}
