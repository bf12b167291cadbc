//! From a field's default, which is a Rust value, to what a model can be told about it.

use std::mem::discriminant;
use std::rc::Rc;
use std::sync::Arc;

use serde_json::{Value, json};

use crate::input::Input;
use crate::json::JsonSource;
use crate::options::{Options, Recover};
use crate::read::{Context, Destination, Outcome, read_input};
use crate::shape::{DefaultValue, Shape};

/// What a model would write for a value. Enums and newtypes derive it, since few of them have `Serialize`.
pub trait Spell {
    /// `None` for a variant that holds something.
    fn spell(&self) -> Option<Value>;
}

impl<T: Spell> Spell for Option<T> {
    fn spell(&self) -> Option<Value> {
        self.as_ref()?.spell()
    }
}

impl<T: Spell> Spell for Vec<T> {
    fn spell(&self) -> Option<Value> {
        self.iter().map(T::spell).collect()
    }
}

macro_rules! pointers {
    ($($pointer:ident)*) => {$(
        impl<T: Spell> Spell for $pointer<T> {
            fn spell(&self) -> Option<Value> {
                T::spell(self)
            }
        }
    )*};
}

pointers!(Box Arc Rc);

/// A unit variant: `"name"`, or `{"tag": "name"}`.
pub fn spell_variant(tag: Option<&str>, name: &str) -> Option<Value> {
    let Some(tag) = tag else {
        return Some(name.into());
    };
    Some(json!({tag: name}))
}

/// Keeps a scalar, or an array of scalars. A serialized object may show fields that are never read.
pub fn if_simple(json: Option<Value>) -> Option<Value> {
    let is_scalar = |value: &Value| value.is_boolean() || value.is_number() || value.is_string();
    json.filter(|json| {
        is_scalar(json)
            || json
                .as_array()
                .is_some_and(|items| items.iter().all(is_scalar))
    })
}

/// A default is advertised only if sending it would give it. So a fresh id is not, and neither is the 5000 that a
/// `deserialize_with` makes of 5 seconds.
pub fn describe_default<T>(
    make: fn() -> T,
    spell: fn(&T) -> Option<Value>,
    read: fn(&mut JsonSource<'_>, &Context<'_>) -> Outcome<T>,
) -> DefaultValue {
    let options = Options::new().recover(Recover::Nothing);
    let read = |json: &Value| {
        read_input(
            Input::Value(json),
            &options,
            None,
            Destination::of(&Shape::Any),
            read,
        )
        .ok()
    };
    let default = make();
    let is_faithful = |json: &Value| {
        let gives_it = |value: T| spell(&value).as_ref() == Some(json);
        let is_noise = json.as_array().is_some_and(Vec::is_empty);
        // A second call of `make` shows up a default that changes, such as the time.
        !is_noise && gives_it(make()) && read(json).is_some_and(gives_it)
    };
    DefaultValue {
        json: spell(&default).filter(is_faithful),
        differs_from_null: read(&Value::Null)
            .is_some_and(|null| discriminant(&null) != discriminant(&default)),
    }
}
