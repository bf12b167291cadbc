//! What the readers ask of a shape.

use super::{Enum, Record, Shape, Variant};
use crate::json::Kind;
use crate::options::Recover;

impl Shape {
    /// `struct Id(Option<u8>)` gives `Option<u8>`. Like any constant, it stops at a `Lazy`.
    #[inline]
    pub(crate) const fn without_attributes(&self) -> &Self {
        let mut shape = self;
        while let Self::Annotated(annotated) = shape {
            shape = annotated.inner;
        }
        shape
    }

    /// `struct Id(Option<u8>)` gives `u8`. It stops at a `Lazy` too.
    pub(super) const fn without_options(&self) -> &Self {
        match self.without_attributes() {
            Self::Optional(inner) => inner.without_options(),
            shape => shape,
        }
    }

    /// The shape behind a `Lazy`.
    pub(crate) fn resolved(&self) -> &Self {
        if let Self::Lazy(shape) = self {
            shape()
        } else {
            self
        }
    }

    /// The shape of a value that is there: without attributes, `Option` or `Lazy`.
    pub(crate) fn present(&self) -> &Self {
        match self.without_options() {
            Self::Lazy(shape) => shape().present(),
            shape => shape,
        }
    }

    /// The declared keys of this shape, which are none unless it is a record.
    #[inline]
    pub(crate) const fn record(&self) -> &Record {
        match self.without_attributes() {
            Self::Record(record) => record,
            _ => &Record::EMPTY,
        }
    }

    /// The shape of the content of an adjacently tagged variant, which is a record of that one field.
    pub fn content(&'static self) -> &'static Self {
        self.record()
            .fields
            .first()
            .map_or(self, |field| field.shape)
    }

    /// The `recover` attribute nearest to the value.
    #[inline]
    pub(crate) const fn level(&self) -> Option<Recover> {
        match self {
            Self::Annotated(annotated) => match annotated.inner.level() {
                None => annotated.level,
                level => level,
            },
            Self::Optional(inner) => inner.level(),
            _ => None,
        }
    }

    /// Whether it has the `verbatim` attribute.
    pub(crate) fn is_verbatim(&self) -> bool {
        matches!(self, Self::Annotated(annotated) if annotated.verbatim || annotated.inner.is_verbatim())
    }

    /// Whether `null` is a value of this shape, and so does not ask for a field's default.
    pub(crate) fn takes_null(&self) -> bool {
        match self.without_attributes() {
            Self::Lazy(shape) => shape().takes_null(),
            Self::Foreign(foreign) => (foreign.takes_null)(),
            Self::Untagged(variants) => variants.iter().any(|variant| variant.shape().takes_null()),
            Self::Record(record) => record.unit,
            shape => matches!(shape, Self::Optional(_) | Self::Null | Self::Any),
        }
    }

    /// The JSON types that this shape expects, in the order declared.
    pub(crate) fn kinds(&self) -> Vec<Kind> {
        let mut kinds = Vec::new();
        self.list_kinds(&mut kinds);
        kinds
    }

    fn list_kinds(&self, kinds: &mut Vec<Kind>) {
        let own: &[Kind] = match self.present() {
            Self::Null => &[Kind::Null],
            Self::Boolean => &[Kind::Boolean],
            Self::Integer(_) => &[Kind::Integer],
            Self::Float => &[Kind::Number],
            Self::Text | Self::Char | Self::Formatted(_) => &[Kind::String],
            Self::List(_) | Self::Set(_) | Self::Array(..) | Self::Tuple(_) => &[Kind::Array],
            Self::Map(_) | Self::Record(_) => &[Kind::Object],
            Self::Enum(of) => of.kinds(),
            Self::Untagged(variants) => {
                return variants.iter().for_each(|v| v.shape().list_kinds(kinds));
            }
            _ => &[],
        };
        for kind in own {
            if !kinds.contains(kind) {
                kinds.push(*kind);
            }
        }
    }

    /// Whether an object of this shape can have keys that it does not declare as data.
    pub(crate) fn takes_any_key(&self) -> bool {
        let any = |variants: &[Variant]| {
            variants
                .iter()
                .any(|variant| variant.shape().takes_any_key())
        };
        match self.present() {
            Self::Map(_) | Self::Any | Self::Foreign(_) => true,
            Self::Record(record) => record.rest().is_some(),
            Self::Enum(of) => of.tag.is_some() && any(of.variants),
            Self::Untagged(variants) => any(variants),
            _ => false,
        }
    }

    /// Whether `test` holds for any key that an object of this shape declares, aliases included.
    pub(crate) fn any_key(&self, test: &dyn Fn(&'static str) -> bool) -> bool {
        match self.present() {
            Self::Record(record) => record.any_key(test),
            Self::Enum(Enum {
                tag: Some(tag),
                variants,
                ..
            }) => test(tag) || Variant::any_key(variants, test),
            // In `{"Set": 5}` the key is the variant's name.
            Self::Enum(of) => of
                .variants
                .iter()
                .any(|v| v.payload.is_some() && v.names().any(test)),
            Self::Untagged(variants) => Variant::any_key(variants, test),
            _ => false,
        }
    }

    /// Whether `test` holds for a field of the struct that this shape is, or that its arrays hold.
    pub(crate) fn any_key_in_items(&self, test: &dyn Fn(&'static str) -> bool) -> bool {
        /// An array may hold itself.
        const MAX_ARRAYS: usize = 4;
        fn search(shape: &Shape, test: &dyn Fn(&'static str) -> bool, arrays: usize) -> bool {
            let in_item = |item: &Shape| arrays < MAX_ARRAYS && search(item, test, arrays + 1);
            match shape.present() {
                Shape::List(item) | Shape::Set(item) | Shape::Array(item, _) => in_item(item),
                Shape::Tuple(items) => items.iter().any(in_item),
                Shape::Untagged(variants) => variants
                    .iter()
                    .any(|variant| search(variant.shape(), test, arrays)),
                shape @ (Shape::Record(_) | Shape::Enum(Enum { tag: Some(_), .. })) => {
                    shape.any_key(test)
                }
                _ => false,
            }
        }
        search(self, test, 0)
    }
}
