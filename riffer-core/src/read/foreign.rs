//! Values that a `Deserialize` impl or a `deserialize_with` function reads.

use std::ops::Deref;

use serde::de::{DeserializeOwned, Deserializer, Error as _, Visitor};
use serde_json::{Error, Value};

use super::map::{RepeatedKeys, read_value};
use super::{Context, Outcome};
use crate::data::RecoveryKind;
use crate::error::{Problem, cut_text};
use crate::json::{Cursor, JsonSource, rounds_twice};

/// Reads any JSON and hands it to `convert`.
pub fn read_foreign<T>(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    convert: fn(&Exact) -> Result<T, Error>,
) -> Outcome<T> {
    let start = source.mark();
    // serde refuses a field that is given twice, but would not see it in a `Value`.
    let value = read_value(source, at, RepeatedKeys::Refused)?;
    let value = Exact::new(value, source.text_since(start));
    convert(&value).map_err(|error| {
        at.report(|| {
            let message = without_input(&without_place(&error));
            Problem::Custom(cut_text(&message).into())
        })
    })
}

/// The same for a field, which a `none_if` may reach. `none` is the type's `None`, if it is an `Option`.
pub fn read_foreign_or_none<T>(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    convert: fn(&Exact) -> Result<T, Error>,
    none: Option<T>,
) -> Outcome<T> {
    match none {
        Some(none)
            if at.rules.is_some()
                && source.peek_string(&|text| at.rules().spells_none(text).is_some())? =>
        {
            at.skip(source)?;
            at.recovered(RecoveryKind::NoneIf);
            Ok(none)
        }
        _ => read_foreign(source, at, convert),
    }
}

/// The type of a field with `#[riffer(serde)]`. With one trait for all that is asked of it, a type that lacks
/// `Deserialize` is reported once.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be read by serde",
    label = "`serde` needs a `Deserialize` that does not borrow"
)]
pub trait BySerde: Sized {
    /// The field's `convert`.
    fn convert(value: &Exact) -> Result<Self, Error>;

    /// What a missing field is worth. As in serde, only an `Option` has an answer.
    fn absent() -> Option<Self>;
}

#[diagnostic::do_not_recommend]
impl<T: DeserializeOwned> BySerde for T {
    fn convert(value: &Exact) -> Result<T, Error> {
        T::deserialize(value)
    }

    fn absent() -> Option<T> {
        T::deserialize(Absent).ok()
    }
}

/// The type of a field that serde reads and that has a `none_if` of its own.
#[diagnostic::on_unimplemented(message = "`none_if` needs an `Option<T>`", label = "no `Option`")]
pub trait HasNone {
    /// `None`.
    const NONE: Self;
}

#[diagnostic::do_not_recommend]
impl<T> HasNone for Option<T> {
    const NONE: Self = None;
}

/// Whether `convert` has a meaning for `null`.
pub fn takes_null<T>(convert: fn(&Exact) -> Result<T, Error>) -> bool {
    convert(&Exact::new(Value::Null, None)).is_ok()
}

struct Absent;

impl<'de> Deserializer<'de> for Absent {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(Error::custom("absent"))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_none()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

/// A line and column within one value would only mislead.
fn without_place(error: &Error) -> String {
    let message = error.to_string();
    let place = format!(" at line {} column {}", error.line(), error.column());
    message.strip_suffix(&place).unwrap_or(&message).to_owned()
}

/// serde's standard messages quote the input, so only what they expected is kept. This works on the text,
/// because hand-written impls often wrap a standard message in a custom one.
fn without_input(message: &str) -> String {
    const QUOTING: [(&str, &str); 5] = [
        ("invalid type: ", ""),
        ("invalid value: ", ""),
        ("invalid length ", ""),
        ("unknown variant `", "unknown variant, "),
        ("unknown field `", "unknown field, "),
    ];
    // `bad port: invalid type: string "x", expected u16` becomes `bad port: expected u16`.
    let found = QUOTING
        .iter()
        .filter_map(|(opening, kept)| Some((message.find(opening)?, kept)))
        .min();
    let Some((start, kept)) = found else {
        return message.to_owned();
    };
    let (before, standard) = message.split_at(start);
    let nothing_expected = ["`, there are no variants", "`, there are no fields"]
        .iter()
        .any(|end| standard.contains(end));
    // The last `, expected ` is serde's own. An earlier one may be part of the quoted input.
    match standard.rsplit_once(", expected ") {
        _ if nothing_expected => format!("{before}{kept}expected none"),
        Some((_, expected)) => format!("{before}{kept}expected {expected}"),
        None => message.to_owned(),
    }
}

/// A `Value` holds 18446744073709551617 as a float, which no `u128` takes. So where one of its numbers may have
/// lost something, serde reads the text instead.
pub struct Exact {
    value: Value,
    text: Option<String>,
}

impl Exact {
    pub(super) fn new(value: Value, text: Option<&str>) -> Self {
        // Text with a trailing comma or a raw line break is beyond serde_json, so the `Value` has to do.
        let is_strict = |text: &&str| Cursor::new(text, 0).skip(usize::MAX).is_ok();
        let text = text
            .filter(|_| may_have_lost_digits(&value))
            .filter(is_strict)
            .map(str::to_owned);
        Self { value, text }
    }
}

fn may_have_lost_digits(value: &Value) -> bool {
    match value {
        Value::Number(number) if number.is_f64() => {
            // A float this large may have been an integer, and some floats give another `f32` than their text does.
            number
                .as_f64()
                .is_some_and(|float| float.abs() >= i64::MAX as f64 || rounds_twice(float))
        }
        Value::Array(items) => items.iter().any(may_have_lost_digits),
        Value::Object(members) => members.values().any(may_have_lost_digits),
        _ => false,
    }
}

/// For a `deserialize_with` function that takes a `&Value` and no other deserializer.
impl Deref for Exact {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.value
    }
}

macro_rules! forward {
    ($($method:ident($($argument:ident: $type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, Error> {
            match &self.text {
                Some(text) => serde_json::Deserializer::from_str(text).$method($($argument,)* visitor),
                None => (&self.value).$method($($argument,)* visitor),
            }
        }
    )*};
}

type Name = &'static str;

impl<'de> Deserializer<'de> for &'de Exact {
    type Error = Error;

    forward! {
        deserialize_any() deserialize_bool() deserialize_char() deserialize_f32() deserialize_f64()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
        deserialize_str() deserialize_string() deserialize_bytes() deserialize_byte_buf() deserialize_option()
        deserialize_unit() deserialize_seq() deserialize_map() deserialize_identifier() deserialize_ignored_any()
        deserialize_unit_struct(name: Name) deserialize_newtype_struct(name: Name) deserialize_tuple(len: usize)
        deserialize_tuple_struct(name: Name, len: usize) deserialize_struct(name: Name, fields: &'static [Name])
        deserialize_enum(name: Name, variants: &'static [Name])
    }
}
