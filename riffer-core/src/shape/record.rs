//! The fields of a struct, numbered in declaration order through the structs flattened into it.

use super::{DefaultValue, Extras, Field, Flattened, Record, Shape, UnknownFields};
use crate::json::LiteralKey;
use crate::options::Recover;
use crate::support::names::Names;

/// On which side of a flattened field a slot is, and its number there.
pub(crate) enum Side {
    Inside(usize),
    Outside(usize),
}

impl Flattened {
    /// In `struct { a, #[serde(flatten)] { x, y }, b }` the slots 0 to 3 are outside 0, inside 0, inside 1 and outside 1.
    #[inline]
    pub(crate) const fn divide(&self, index: usize) -> Side {
        let len = self.shape.record().len();
        match index.checked_sub(self.position) {
            None => Side::Outside(index),
            Some(inner) if inner < len => Side::Inside(inner),
            Some(_) => Side::Outside(index - len),
        }
    }
}

impl Field {
    /// A required field without attributes, whose shape is still to be set.
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            literal: LiteralKey::new(name),
            aliases: &[],
            shape: &Shape::Null,
            description: "",
            rules: None,
            level: None,
            verbatim: false,
            is_optional: || false,
            has_default: false,
            default: DefaultValue::default,
            extras: &Extras::NONE,
        }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    pub(crate) fn has_none_if(&self) -> bool {
        self.rules.is_some_and(|rules| rules.none_if.is_some())
    }

    #[inline]
    pub(crate) fn is_required(&self) -> bool {
        self.rules.is_some_and(|rules| rules.required)
            || (!self.has_default && !(self.is_optional)())
    }
}

impl Record {
    /// No fields.
    pub const EMPTY: Self = Self {
        fields: &[],
        flattened: &[],
        unknown_keys: None,
        unit: false,
    };

    #[inline]
    pub(crate) const fn len(&self) -> usize {
        if self.flattened.is_empty() {
            self.fields.len()
        } else {
            self.flattened_len()
        }
    }

    const fn flattened_len(&self) -> usize {
        let mut len = self.fields.len();
        let mut rest = self.flattened;
        while let [first, others @ ..] = rest {
            len += first.shape.record().len();
            rest = others;
        }
        len
    }

    /// The field with this number, and the level that the flattened struct which owns it sets.
    #[inline(always)]
    pub(crate) const fn field(&self, index: usize) -> (&'static Field, Option<Recover>) {
        if self.flattened.is_empty() {
            (&self.fields[index], None)
        } else {
            self.flattened_field(index)
        }
    }

    const fn flattened_field(&self, mut index: usize) -> (&'static Field, Option<Recover>) {
        let mut rest = self.flattened;
        while let [first, others @ ..] = rest {
            match first.divide(index) {
                Side::Outside(outer) => {
                    index = outer;
                    rest = others;
                }
                Side::Inside(inner) => {
                    return match first.shape.record().field(inner) {
                        (field, None) => (field, first.shape.level()),
                        found => found,
                    };
                }
            }
        }
        (&self.fields[index], None)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &'static Field> + Clone {
        (0..self.len()).map(|index| self.field(index).0)
    }

    /// Whether `test` holds for any field's name or alias.
    pub(crate) fn any_key(&self, test: &dyn Fn(&'static str) -> bool) -> bool {
        self.iter().any(|field| field.names().any(test))
    }

    /// The flattened map that takes the keys which are no field, and the level set on the way to it.
    pub(crate) fn rest(&self) -> Option<(&'static Shape, Option<Recover>)> {
        self.flattened.iter().find_map(|flattened| {
            // The map may be flattened into a struct that is itself flattened.
            let (values, level) = match flattened.shape.without_attributes() {
                Shape::Map(values) => (*values, None),
                shape => shape.record().rest()?,
            };
            Some((values, level.or(flattened.shape.level())))
        })
    }

    /// A flattened struct shares its parent's keys, so its attribute covers them all.
    pub(crate) fn unknown_keys(&self) -> Option<UnknownFields> {
        self.flattened
            .iter()
            .map(|flattened| flattened.shape.record().unknown_keys())
            .fold(self.unknown_keys, Ord::max)
    }
}

impl Names for Record {
    #[inline]
    fn count(&self) -> usize {
        self.len()
    }

    #[inline]
    fn name(&self, index: usize) -> &str {
        self.field(index).0.name
    }

    #[inline]
    fn aliases(&self, index: usize) -> &[&str] {
        self.field(index).0.aliases
    }
}
