//! The variants of an enum.

use super::{Enum, Shape, Variant};
use crate::json::Kind;
use crate::support::names::Names;

impl Variant {
    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    pub(crate) fn shape(&self) -> &'static Shape {
        self.payload.unwrap_or(&Shape::Null)
    }

    /// Whether `test` holds for a key that any of the variants declares.
    pub(crate) fn any_key(variants: &[Self], test: &dyn Fn(&'static str) -> bool) -> bool {
        variants.iter().any(|variant| variant.shape().any_key(test))
    }
}

impl Names for [Variant] {
    #[inline]
    fn count(&self) -> usize {
        self.len()
    }

    #[inline]
    fn name(&self, index: usize) -> &str {
        self[index].name
    }

    #[inline]
    fn aliases(&self, index: usize) -> &[&str] {
        self[index].aliases
    }
}

impl Enum {
    pub(crate) fn kinds(&self) -> &'static [Kind] {
        let units = self
            .variants
            .iter()
            .filter(|variant| variant.payload.is_none())
            .count();
        match units {
            0 => &[Kind::Object],
            _ if units == self.variants.len() => &[Kind::String],
            _ => &[Kind::String, Kind::Object],
        }
    }
}
