//! JSON Schemas, built from the same shapes that the reader follows.

mod describe;
#[cfg(feature = "schemars")]
mod embed;
mod error;
mod keywords;
mod merge;
mod plain;
mod provider;
mod strict;

use serde_json::{Map, Value};

pub(crate) use describe::variant_description;
#[cfg(feature = "schemars")]
pub(crate) use embed::for_schemars;
pub use error::SchemaError;
pub(crate) use plain::plain;
pub use provider::Provider;
pub(crate) use strict::strict;

/// A schema is always an object here, since some clients refuse `true` and `false`.
type Schema = Map<String, Value>;

const DEFS: &str = "#/$defs/";

fn schema<const N: usize>(keywords: [(&str, Value); N]) -> Schema {
    keywords.into_iter().map(|(keyword, value)| (keyword.to_owned(), value)).collect()
}

fn of_type(name: &str) -> Schema {
    schema([("type", name.into())])
}

fn names(names: impl IntoIterator<Item = &'static str>) -> Schema {
    schema([("type", "string".into()), ("enum", names.into_iter().collect())])
}

/// A choice among the distinct branches, with bare choices among them spliced in.
fn any_of(branches: impl IntoIterator<Item = Schema>) -> Schema {
    let mut distinct = Vec::new();
    for branch in branches {
        let spliced = match branch.get("anyOf") {
            Some(Value::Array(inner)) if branch.len() == 1 => inner.clone(),
            _ => vec![branch.into()],
        };
        for branch in spliced {
            if !distinct.contains(&branch) {
                distinct.push(branch);
            }
        }
    }
    match distinct.as_slice() {
        [Value::Object(only)] => only.clone(),
        _ => schema([("anyOf", distinct.into())]),
    }
}

/// Removes a keyword and keeps the others in order, which `Map::remove` does not under `preserve_order`.
fn take(schema: &mut Schema, keyword: &str) -> Option<Value> {
    let value = schema.get_mut(keyword).map(Value::take);
    schema.retain(|key, _| key != keyword);
    value
}

/// Removes a keyword that holds schemas by name, such as `$defs`.
fn take_map(schema: &mut Schema, keyword: &str) -> Schema {
    take(schema, keyword).map(into_schema).unwrap_or_default()
}

fn into_schema(value: Value) -> Schema {
    match value {
        Value::Object(schema) => schema,
        _ => Schema::new(),
    }
}
