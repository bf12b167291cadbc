//! JSON Schema's types: the values and the keywords that belong to each.

use std::collections::HashSet;
use std::hash::Hash;

use serde_json::Value;

use crate::json::{Kind, Node};

/// In the order of their discriminants.
pub(crate) const KINDS: [Kind; Kind::COUNT] = [
    Kind::Null,
    Kind::Boolean,
    Kind::Integer,
    Kind::Number,
    Kind::String,
    Kind::Array,
    Kind::Object,
];

/// The distinct types that a `type` keyword names, or `None` if it is broken.
pub(super) fn named_types(keyword: &Value) -> Option<Vec<Kind>> {
    let names = keyword
        .as_array()
        .map_or(std::slice::from_ref(keyword), Vec::as_slice);
    let mut kinds = Vec::new();
    for name in names {
        kinds.push(KINDS.into_iter().find(|kind| name == kind.name())?);
    }
    (!kinds.is_empty()).then(|| distinct(kinds))
}

/// The distinct types of an `enum`'s values.
pub(crate) fn types_of_values(values: &[Value]) -> Vec<Kind> {
    distinct(values.iter().map(kind_of).collect())
}

/// Without repeats, and without `integer` beside `number`.
fn distinct(mut kinds: Vec<Kind>) -> Vec<Kind> {
    dedup(&mut kinds);
    if kinds.contains(&Kind::Number) {
        kinds.retain(|&kind| kind != Kind::Integer);
    }
    kinds
}

/// The narrowest type of a value. Any whole number is an integer.
pub(crate) fn kind_of(value: &Value) -> Kind {
    let is_whole = value.as_f64().is_some_and(|number| number.fract() == 0.0);
    if is_whole {
        Kind::Integer
    } else {
        Node::Value(value).kind()
    }
}

/// Whether every value of the type `narrow` is one of the type `wide`.
pub(crate) fn is_within(narrow: Kind, wide: Kind) -> bool {
    narrow == wide || (narrow, wide) == (Kind::Integer, Kind::Number)
}

/// The type of the values that have both types: `number` and `integer` give `integer`.
pub(crate) fn common_kind(first: Kind, second: Kind) -> Option<Kind> {
    if is_within(first, second) {
        Some(first)
    } else {
        is_within(second, first).then_some(second)
    }
}

/// The only type that a keyword constrains: a string for `maxLength`, and `None` for `enum`.
pub(crate) fn constrained_kind(keyword: &str) -> Option<Kind> {
    match keyword {
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf" => {
            Some(Kind::Number)
        }
        "minLength" | "maxLength" | "pattern" | "format" => Some(Kind::String),
        "items" | "prefixItems" | "minItems" | "maxItems" | "uniqueItems" => Some(Kind::Array),
        "properties" | "required" | "additionalProperties" | "minProperties" | "maxProperties" => {
            Some(Kind::Object)
        }
        _ => None,
    }
}

/// A value that equals another's exactly if JSON Schema calls the two equal: `[1.0]` gives `[1]`.
pub(crate) fn comparable(value: &Value) -> Value {
    match value {
        Value::Number(number) if !number.is_i64() && !number.is_u64() => match number.as_f64() {
            // Each range leaves out its end, which is the float that the type's largest integer rounds up to.
            Some(float) if float.fract() == 0.0 && (i64::MIN as f64..0.0).contains(&float) => {
                (float as i64).into()
            }
            Some(float) if float.fract() == 0.0 && (0.0..u64::MAX as f64).contains(&float) => {
                (float as u64).into()
            }
            float => float.map_or_else(|| value.clone(), Value::from),
        },
        Value::Array(items) => items.iter().map(comparable).collect(),
        Value::Object(members) => members
            .iter()
            .map(|(key, member)| (key.clone(), comparable(member)))
            .collect(),
        _ => value.clone(),
    }
}

/// Keeps the first of equal items.
pub(crate) fn dedup<T: Eq + Hash>(items: &mut Vec<T>) {
    if items.len() < 2 {
        return;
    }
    let mut seen = HashSet::new();
    let is_new: Vec<_> = items.iter().map(|item| seen.insert(item)).collect();
    let mut is_new = is_new.into_iter();
    items.retain(|_| is_new.next() == Some(true));
}

/// Narrows a list of allowed values by another: `[2.0, 3]` and `[1, 2]` leave `[2.0]`.
pub(super) fn keep_common<'a>(values: &mut Option<Vec<&'a Value>>, other: Vec<&'a Value>) {
    let Some(values) = values else {
        *values = Some(other);
        return;
    };
    let other: HashSet<_> = other.into_iter().map(comparable).collect();
    values.retain(|value| other.contains(&comparable(value)));
}
