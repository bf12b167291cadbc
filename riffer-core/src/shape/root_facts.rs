//! What is asked about a value as a whole, before it is read.

use super::Shape;
use crate::json::Kind;

/// A derived type answers from its [`Shape`], and a schema known at run time from its own nodes.
pub(crate) trait RootFacts {
    /// Whether a value that is not `null` has to be an object.
    fn is_object(&self) -> bool;

    /// Whether a value that is not `null` has to be an array.
    fn is_sequence(&self) -> bool;

    /// Whether `{}` is what no arguments at all would mean.
    fn takes_empty(&self) -> bool;

    /// Whether `null` can stand for the whole value.
    fn takes_null(&self) -> bool;

    /// Whether an object can have keys that it does not declare as data.
    fn takes_any_key(&self) -> bool;

    /// Whether an object is valid with keys that it does not declare, and has to come back with them.
    fn passes_keys_on(&self) -> bool {
        false
    }

    /// Whether `test` holds for any key that an object declares, aliases included.
    fn any_key(&self, test: &dyn Fn(&str) -> bool) -> bool;

    /// Whether `test` holds for the name of any field that takes a value of this kind.
    fn any_field_of(&self, kind: Kind, test: &dyn Fn(&str) -> bool) -> bool;
}

impl RootFacts for Shape {
    fn is_object(&self) -> bool {
        Shape::is_object(self.present())
    }

    fn is_sequence(&self) -> bool {
        matches!(
            self.present(),
            Self::List(_) | Self::Set(_) | Self::Array(..) | Self::Tuple(_)
        )
    }

    fn takes_empty(&self) -> bool {
        Shape::is_object(self)
    }

    fn takes_null(&self) -> bool {
        Shape::takes_null(self)
    }

    fn takes_any_key(&self) -> bool {
        Shape::takes_any_key(self)
    }

    fn any_key(&self, test: &dyn Fn(&str) -> bool) -> bool {
        Shape::any_key(self, test)
    }

    fn any_field_of(&self, kind: Kind, test: &dyn Fn(&str) -> bool) -> bool {
        self.present()
            .record()
            .iter()
            .any(|field| field.shape.kinds().contains(&kind) && test(field.name))
    }
}
