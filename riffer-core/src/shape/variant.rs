//! The variants of an enum.

use super::{Extras, Shape};
use crate::json::Kind;
use crate::support::names::Names;

/// An enum whose variant is named in the input. An adjacent tag is an internal one beside a single field.
pub struct Enum {
    /// The key that holds the variant's name. Without one, the name is the value itself or its only key.
    pub tag: Option<&'static str>,
    /// The variants that can be read.
    pub variants: &'static [Variant],
    /// The variant with `#[serde(other)]`.
    pub other: Option<usize>,
}

/// One variant of an enum, or one tool of a set.
pub struct Variant {
    /// Its JSON name.
    pub name: &'static str,
    /// The other names that it is read under.
    pub aliases: &'static [&'static str],
    /// Doc comments as written, or a `description`.
    pub description: &'static str,
    /// What it holds. Only a unit variant that is written as its name, or as `null`, holds nothing.
    pub payload: Option<&'static Shape>,
    /// schemars' `description`. Its other attributes annotate the payload.
    pub extras: &'static Extras,
}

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
