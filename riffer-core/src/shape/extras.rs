//! What is advertised about a value but never enforced, most of it from schemars' attributes.
//!
//! Their values are any expression, as in `description = format!(..)`, so they stand behind functions.

use serde_json::Value;

/// One addition to a schema. A value is `None` if its type has no JSON form.
pub enum Keyword {
    /// `title`.
    Title(String),
    /// `example`.
    Example(Option<Value>),
    /// `default`.
    Default(Option<Value>),
    /// One key of `extend`.
    Extend(&'static str, Value),
    /// The docs of a tuple's fields, as written.
    Positions(Vec<String>),
}

/// What a model can be told about a field's default.
#[derive(Default)]
pub struct DefaultValue {
    /// The JSON that gives the same value, if there is some that is worth advertising.
    pub(crate) json: Option<Value>,
    /// Whether `null` is read as something else than the default.
    pub(crate) differs_from_null: bool,
}

impl DefaultValue {
    /// A default that is written as a literal.
    pub fn literal(json: Option<Value>) -> Self {
        Self {
            json,
            differs_from_null: false,
        }
    }

    /// Whether nothing but leaving the field out gives the default, as for "unchanged" where `null` says "clear".
    pub(crate) fn needs_absence(&self) -> bool {
        self.differs_from_null && self.json.is_none()
    }
}
