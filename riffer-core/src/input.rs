//! The forms in which arguments arrive.

use std::fmt;

use serde_json::{Map, Value};

/// Arguments as a provider or framework hands them over.
///
/// It converts from text, a `Value`, a `Map` and an `Option` of any of them, so it rarely has to be named.
/// `Debug` shows only the variant, because arguments may be secret.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Input<'a> {
    /// JSON text.
    Json(&'a str),
    /// A parsed value.
    Value(&'a Value),
    /// A parsed object.
    Object(&'a Map<String, Value>),
    /// A model's whole reply, with JSON somewhere in it.
    Reply(&'a str),
    /// No arguments, which reads as `{}`.
    Absent,
    /// JSON text from a turn that hit its length limit. It reads like `Json`, but blank text is `truncated`,
    /// since the arguments may not have begun.
    Interrupted(&'a str),
}

macro_rules! input_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl<'a> From<&'a $source> for Input<'a> {
            fn from(input: &'a $source) -> Self {
                Self::$variant(input)
            }
        }

        impl<'a> From<Option<&'a $source>> for Input<'a> {
            fn from(input: Option<&'a $source>) -> Self {
                input.map_or(Self::Absent, Self::from)
            }
        }

        impl<'a> From<&Option<&'a $source>> for Input<'a> {
            fn from(input: &Option<&'a $source>) -> Self {
                Self::from(*input)
            }
        }
    )*};
}

input_from!(str => Json, String => Json, Value => Value, Map<String, Value> => Object);

macro_rules! input_from_owned_option {
    ($($source:ty),*) => {$(
        impl<'a> From<&'a Option<$source>> for Input<'a> {
            fn from(input: &'a Option<$source>) -> Self {
                Self::from(input.as_ref())
            }
        }
    )*};
}

input_from_owned_option!(String, Value, Map<String, Value>);

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Json(_) => "Json(..)",
            Self::Value(_) => "Value(..)",
            Self::Object(_) => "Object(..)",
            Self::Reply(_) => "Reply(..)",
            Self::Absent => "Absent",
            Self::Interrupted(_) => "Interrupted(..)",
        })
    }
}
