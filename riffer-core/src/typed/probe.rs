//! Uses a trait if a type has it, and does without if not, so that generated code asks nothing of a user's types.
//!
//! A method whose bounds do not hold is passed over for the one of the same name behind `Deref`. So
//! `probe_type::<u8>().schema_override()` gives a shape, and `probe_type::<File>().schema_override()` ends at [`Lacking`]. A type
//! parameter counts as having only the traits that it is declared with.

use std::fmt::Display;
use std::marker::PhantomData;
use std::ops::Deref;

use serde::Serialize;
use serde_json::Value;

use super::ToolParams;
use super::defaults::Spell;
use crate::error::Invalid;
use crate::shape::{Bound, SchemaOverride};

/// Asks about a type.
pub struct TypeProbe<T: ?Sized>(SchemarsProbe<T>);

/// Asks about a type, leaving its `ToolParams` aside.
pub struct SchemarsProbe<T: ?Sized>(PhantomData<T>);

/// Asks about a value.
pub struct ValueProbe<'a, T: ?Sized>(pub &'a T);

/// Asks about what a check or a conversion fails with.
pub struct ErrorProbe<E>(DisplayProbe<E>);

/// Asks about an error that does not convert into an [`Invalid`].
pub struct DisplayProbe<E>(PhantomData<E>);

/// Starts a question about an error.
pub fn probe_error<E>(_: &E) -> ErrorProbe<E> {
    ErrorProbe(DisplayProbe(PhantomData))
}

impl<E: Into<Invalid>> ErrorProbe<E> {
    /// Its conversion.
    pub fn explainer(&self) -> fn(E) -> Invalid {
        E::into
    }
}

impl<E: Display> DisplayProbe<E> {
    /// Takes its text, as serde's `try_from` does.
    pub fn explainer(&self) -> fn(E) -> Invalid {
        Invalid::whole
    }
}

impl<E> Deref for ErrorProbe<E> {
    type Target = DisplayProbe<E>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// Answers for the types that lack a trait.
pub struct Lacking;

/// Starts a question about `T`.
pub fn probe_type<T: ?Sized>() -> TypeProbe<T> {
    TypeProbe(SchemarsProbe(PhantomData))
}

impl<T: ToolParams> TypeProbe<T> {
    /// Its shape.
    pub fn schema_override(&self) -> SchemaOverride {
        SchemaOverride::Shape(T::__SHAPE)
    }

    /// Its value if the model gives none of it.
    pub fn left_out(&self) -> Option<T> {
        T::__absent().or_else(|| T::from_json("{}").ok())
    }
}

impl<T: Default> TypeProbe<T> {
    /// Its default.
    pub fn default_value(&self) -> Option<T> {
        Some(T::default())
    }
}

impl<T> TypeProbe<Option<T>> {
    /// Its `None`.
    pub fn none(&self) -> Option<Option<T>> {
        Some(None)
    }
}

#[cfg(feature = "schemars")]
impl<T: schemars::JsonSchema + ?Sized> SchemarsProbe<T> {
    /// Its `JsonSchema`.
    pub fn schema_override(&self) -> SchemaOverride {
        let mut generator = schemars::SchemaGenerator::default();
        generated(&T::json_schema(&mut generator), generator.definitions())
    }
}

impl<T: Serialize + ?Sized> ValueProbe<'_, T> {
    /// What it serializes as.
    pub fn serialized(&self) -> Option<Value> {
        // By way of text, `0.7f32` stays 0.7.
        from_text(&serde_json::to_string(self.0).ok()?)
    }

    /// The number that it serializes as.
    #[inline]
    pub fn bound(&self) -> Option<Bound> {
        let integer = serde_json::to_value(self.0)
            .ok()
            .filter(|value| !value.is_f64());
        Bound::of(integer.or_else(|| self.serialized())?.as_number()?)
    }
}

impl<T: Spell> ValueProbe<'_, T> {
    /// What a model would write for it.
    pub fn spelled(&self) -> Option<Value> {
        self.0.spell()
    }
}

impl<F: Fn() -> T, T: Serialize> ValueProbe<'_, F> {
    /// What its result serializes as.
    pub fn called(&self) -> Option<Value> {
        ValueProbe(&self.0()).serialized()
    }
}

impl Lacking {
    pub fn schema_override(&self) -> SchemaOverride {
        SchemaOverride::Nothing
    }

    pub fn none<T>(&self) -> Option<T> {
        None
    }

    pub fn left_out<T>(&self) -> Option<T> {
        None
    }

    pub fn default_value<T>(&self) -> Option<T> {
        None
    }

    pub fn bound(&self) -> Option<Bound> {
        None
    }

    pub fn serialized(&self) -> Option<Value> {
        None
    }

    pub fn spelled(&self) -> Option<Value> {
        None
    }

    pub fn called(&self) -> Option<Value> {
        None
    }
}

impl<T: ?Sized> Deref for TypeProbe<T> {
    type Target = SchemarsProbe<T>;

    fn deref(&self) -> &SchemarsProbe<T> {
        &self.0
    }
}

impl<T: ?Sized> Deref for SchemarsProbe<T> {
    type Target = Lacking;

    fn deref(&self) -> &Lacking {
        &Lacking
    }
}

impl<T: ?Sized> Deref for ValueProbe<'_, T> {
    type Target = Lacking;

    fn deref(&self) -> &Lacking {
        &Lacking
    }
}

/// The pattern that matches this text: `a\.b` for `a.b`.
pub fn escape_pattern(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if r"^$\.*+?()[]{}|".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// The value of some JSON text.
pub fn from_text(json: &str) -> Option<Value> {
    serde_json::from_str(json).ok()
}

/// A schema and its generator's definitions, from any version of schemars.
pub fn generated(schema: &impl Serialize, definitions: &impl Serialize) -> SchemaOverride {
    let (Ok(mut schema), Ok(definitions)) = (
        serde_json::to_value(schema),
        serde_json::to_value(definitions),
    ) else {
        return SchemaOverride::Nothing;
    };
    if let (Value::Object(root), Value::Object(definitions)) = (&mut schema, definitions) {
        // Version 1 refers to the first, and 0.8 to the second.
        for place in ["$defs", "definitions"] {
            if let Value::Object(own) = root
                .entry(place)
                .or_insert_with(|| serde_json::Map::new().into())
            {
                own.extend(definitions.clone());
            }
        }
    }
    SchemaOverride::Schema(schema)
}
