//! JSON Schema's types: the values and the keywords that belong to each.

use std::collections::HashSet;

use serde_json::Value;

use crate::json::{Kind, Node};
use crate::schema::node::{Schema, list, of_type, split_off, type_of};
use crate::support::vectors::{CollectVec, retain};

fn kind_named(name: &str) -> Option<Kind> {
    Some(match name {
        "null" => Kind::Null,
        "boolean" => Kind::Boolean,
        "integer" => Kind::Integer,
        "number" => Kind::Number,
        "string" => Kind::String,
        "array" => Kind::Array,
        "object" => Kind::Object,
        _ => return None,
    })
}

/// The `type` of a schema in the plain subset.
pub(in crate::schema) fn stated_kind(schema: &Schema) -> Option<Kind> {
    kind_named(type_of(schema)?)
}

/// The distinct types that a `type` keyword names, or `None` if it is broken.
pub(super) fn named_types(keyword: &Value) -> Option<Vec<Kind>> {
    let names = keyword
        .as_array()
        .map_or(std::slice::from_ref(keyword), Vec::as_slice);
    let mut kinds = Vec::new();
    for name in names {
        kinds.push(kind_named(name.as_str()?)?);
    }
    (!kinds.is_empty()).then(|| distinct(kinds))
}

/// The distinct types of an `enum`'s values.
pub(in crate::schema) fn types_of_values(values: &[Value]) -> Vec<Kind> {
    distinct(values.iter().map(kind_of).collect_vec())
}

/// Without repeats, and without `integer` beside `number`.
fn distinct(mut kinds: Vec<Kind>) -> Vec<Kind> {
    let mut is_covered = [false; Kind::COUNT];
    is_covered[Kind::Integer as usize] = kinds.contains(&Kind::Number);
    retain(&mut kinds, &mut |&kind| {
        !std::mem::replace(&mut is_covered[kind as usize], true)
    });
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

/// A filter that keeps the values which are in `values`, each once: `[1, 2]` narrows `[2.0, 2, 3]` to `[2.0]`.
pub(crate) fn also_in(values: &[Value]) -> impl FnMut(&Value) -> bool + use<> {
    let mut left = HashSet::new();
    for value in values {
        left.insert(comparable(value));
    }
    move |value| left.remove(&comparable(value))
}

/// The only type that a keyword constrains: a string for `maxLength`, and `None` for `enum`.
pub(in crate::schema) fn constrained_kind(keyword: &str) -> Option<Kind> {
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

/// One branch for each type that has a value, with the keywords that concern it:
/// `["string", "null"]` and `{"enum": ["a"], "minimum": 1}` give only `{"type": "string", "enum": ["a"]}`.
pub(in crate::schema) fn split_by_type(mut keywords: Schema, kinds: &[Kind]) -> Vec<Schema> {
    let mut branches = Vec::new();
    for &kind in kinds {
        let concerns_kind = |keyword: &str, _: &Value| {
            constrained_kind(keyword).is_some_and(|of| is_within(kind, of))
        };
        let mut branch = of_type(&kind.to_string());
        branch.extend(split_off(&mut keywords, &concerns_kind));
        if keywords.contains_key("enum") {
            let values = list(&keywords, "enum")
                .iter()
                .filter(|value| is_within(kind_of(value), kind));
            let values = values.cloned().collect_vec();
            if values.is_empty() {
                continue;
            }
            // `{"type": "null"}` needs no `"enum": [null]`.
            if kind != Kind::Null {
                branch.insert("enum".into(), values.into());
            }
        }
        branches.push(branch);
    }
    branches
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
        Value::Array(items) => Value::Array(items.iter().map(comparable).collect_vec()),
        Value::Object(members) => {
            let mut all = Schema::new();
            for (key, member) in members {
                all.insert(key.clone(), comparable(member));
            }
            all.into()
        }
        _ => value.clone(),
    }
}
