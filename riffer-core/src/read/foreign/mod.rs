//! Values that a `Deserialize` impl or a `deserialize_with` function reads.

mod deserializer;
mod document;

use std::any::type_name;

use serde::de::{DeserializeOwned, Deserializer, Error as _, Visitor};
use serde_json::{Error, Value};

use self::deserializer::ValueDeserializer;
use self::document::Document;
use super::log::Log;
use super::value::check_rules;
use super::{Context, Outcome};
use crate::dynamic::advertised::breaches;
use crate::error::{Problem, Root, cut_text};
use crate::json::JsonSource;
use crate::options::{Options, UnknownKeys};
use crate::parsed::RecoveryKind;
use crate::shape::SchemaOverride;

/// A `Deserialize` impl or a `deserialize_with` function.
type Convert<T> = fn(ValueDeserializer<'_, '_>) -> Result<T, Error>;

type Advertised = fn() -> SchemaOverride;

/// Reads any JSON and hands it to `convert`.
pub fn read_foreign<T>(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    convert: Convert<T>,
    advertised: Advertised,
) -> Outcome<T> {
    let document = Document::read(source, at)?;
    if document.value.is_null() && at.rules().required {
        return Err(at.report(|| Problem::Missing));
    }
    check_rules(&document.value, at)?;
    check_advertised(&document, at, advertised)?;
    let converted = convert(ValueDeserializer::new(&document, at));
    if let Some(stop) = document.refusal.get() {
        return Err(stop);
    }
    converted.map_err(|error| {
        at.report(|| {
            let message = without_input(&without_place(&error));
            Problem::Custom(cut_text(&message).into())
        })
    })
}

fn check_advertised(document: &Document, at: &Context<'_>, advertised: Advertised) -> Outcome<()> {
    if document.value.is_null() {
        return Ok(());
    }
    let skips = document.allows_unknown_keys || at.lets_unknown_key_by(|| Ok(false))?;
    let unknown_keys = if skips {
        UnknownKeys::Skip
    } else {
        UnknownKeys::Refuse
    };
    // Its text and its digits are checked elsewhere.
    let options = Options::new()
        .unknown_keys(unknown_keys)
        .max_depth(at.depth_left)
        .verbatim(true)
        .__rounding_integers();
    let mut outcome = Ok(());
    for issue in breaches(advertised, &document.value, options) {
        outcome = Err(at.log_issue(Some(issue.inside(at.path()))));
    }
    outcome
}

/// The same for a field, which a `none_if` may reach. `none` is the type's `None`, if it is an `Option`.
pub fn read_foreign_or_none<T>(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    convert: Convert<T>,
    advertised: Advertised,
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
        _ => read_foreign(source, at, convert, advertised),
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
    fn convert(value: ValueDeserializer<'_, '_>) -> Result<Self, Error>;

    /// What a missing field is worth. As in serde, only an `Option` has an answer.
    fn absent() -> Option<Self>;
}

#[diagnostic::do_not_recommend]
impl<T: DeserializeOwned> BySerde for T {
    fn convert(value: ValueDeserializer<'_, '_>) -> Result<T, Error> {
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
pub fn takes_null<T>(convert: Convert<T>) -> bool {
    probe(convert, &Document::new(Value::Null))
}

/// Whether `convert` reads the one `null` in `json` into an `Option` that holds no other, without a helper function.
pub fn reads_plain_option<T>(convert: Convert<T>, json: Value) -> bool {
    let document = Document::new(json);
    // It fails for the fields that are missing, but only after it has come to the `null`.
    probe(convert, &document);
    let option = type_name::<Option<()>>().trim_end_matches("()>");
    let inner = document
        .type_of_null
        .get()
        .and_then(|name| name.strip_prefix(option));
    inner.is_some_and(|inner| !inner.starts_with(option))
}

/// Whether `convert` takes the document, outside any call.
fn probe<T>(convert: Convert<T>, document: &Document) -> bool {
    let options = Options::new();
    let log = Log::new(Root::Arguments, &[], &options, 0, false, false);
    let at = Context::root(&log, options.recover, options.max_depth);
    convert(ValueDeserializer::new(document, &at)).is_ok()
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
