//! A value that serde is to read, with what a `Value` alone would have lost of it.

use std::cell::Cell;
use std::collections::HashMap;
use std::ptr;

use serde_json::Value;

use crate::json::{JsonSource, Kind, Number, Scan, Unheld, rounds_twice};
use crate::read::context::Context;
use crate::read::value::{read_value, store_number};
use crate::read::{Outcome, Stop};
use crate::shape::UnknownFields;

/// One value that serde is to read.
pub(super) struct Document {
    /// It is boxed so that it keeps its address.
    pub(super) value: Box<Value>,
    /// The text of each number that the `Value` may have lost digits of, by that number's address.
    pub(super) digits: HashMap<*const Value, String>,
    /// Whether an attribute lets serde skip its unknown keys.
    pub(super) allows_unknown_keys: bool,
    /// Whether someone else has parsed it, and may have rounded a long integer.
    pub(super) was_parsed: bool,
    /// Set once something in it was reported.
    pub(super) refusal: Cell<Option<Stop>>,
    /// The type that serde last wanted for a member that is `null`.
    pub(super) type_of_null: Cell<Option<&'static str>>,
}

impl Document {
    pub(super) fn new(value: Value) -> Self {
        Self {
            value: value.into(),
            digits: HashMap::new(),
            allows_unknown_keys: false,
            was_parsed: false,
            refusal: Cell::new(None),
            type_of_null: Cell::new(None),
        }
    }

    pub(super) fn read(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<Self> {
        let start = source.mark();
        let needs_digits = Cell::new(false);
        let value = read_value(source, at, &|source, at| {
            let written = source.number()?;
            needs_digits.set(needs_digits.get() || lost_digits(written).is_some());
            // Whether a long integer is rounded depends on the type that serde asks for.
            match written.to_stored() {
                Err(Unheld::Rounded(nearest)) => Ok(nearest),
                _ => store_number(written, at),
            }
        })?;
        let mut document = Self::new(value);
        document.was_parsed = matches!(source, JsonSource::Tree(_));
        document.allows_unknown_keys = match at.unknown_keys {
            Some(attribute) => attribute == UnknownFields::Allowed,
            None => at
                .enclosing
                .is_some_and(|object| object.allows_unknown_keys()),
        };
        if needs_digits.get() {
            let end = source.mark();
            source.rewind(start);
            find_digits(source, &document.value, &mut document.digits)?;
            source.rewind(end);
        }
        Ok(document)
    }
}

/// A float this large may have been an integer, and some floats give another `f32` than their text does.
fn lost_digits(number: Number<'_>) -> Option<&str> {
    let Number::Written(text) = number else {
        return None;
    };
    let float = number.to_float();
    (float.abs() >= (1u64 << f64::MANTISSA_DIGITS) as f64 || rounds_twice(float)).then_some(text)
}

/// Goes over the text of `value` once more.
fn find_digits(
    source: &mut JsonSource<'_>,
    value: &Value,
    digits: &mut HashMap<*const Value, String>,
) -> Scan<()> {
    match (source.peek()?, value) {
        (Kind::Number, Value::Number(_)) => {
            digits.extend(
                lost_digits(source.number()?).map(|text| (ptr::from_ref(value), text.to_owned())),
            );
        }
        (Kind::Array, Value::Array(values)) => {
            let mut items = source.open_array();
            let mut values = values.iter();
            while source.next_item(&mut items)? {
                find_digits(source, values.next().unwrap_or(&Value::Null), digits)?;
            }
        }
        (Kind::Object, Value::Object(_)) => {
            let mut members = source.open_object();
            while source.next_member(&mut members)? {
                let member = &value[source.key()?];
                find_digits(source, member, digits)?;
            }
        }
        _ => source.skip(usize::MAX)?,
    }
    Ok(())
}
