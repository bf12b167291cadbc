//! One schema in the plain subset: how to build it, take it apart and walk it.

use std::collections::HashSet;

use serde_json::{Map, Value};

use crate::support::vectors::{CollectVec, retain};

/// A schema is always an object here, since some clients refuse `true` and `false`.
pub(super) type Schema = Map<String, Value>;

pub(super) const DEFS: &str = "#/$defs/";

// Maps are filled by `insert` or `extend`. Each kind of iterator that is collected into one compiles a sort of its own.
pub(super) fn schema<const N: usize>(mut keywords: [(&str, Value); N]) -> Schema {
    let mut schema = Schema::new();
    for (keyword, value) in &mut keywords {
        schema.insert((*keyword).into(), value.take());
    }
    schema
}

/// Sets a keyword if there is a value for it.
pub(super) fn set(schema: &mut Schema, keyword: &str, value: Option<impl Into<Value>>) {
    if let Some(value) = value {
        schema.insert(keyword.into(), value.into());
    }
}

pub(super) fn of_type(name: &str) -> Schema {
    schema([("type", name.into())])
}

/// `{"type": "string", "enum": ["a", "b"]}`.
pub(super) fn names(names: Vec<&str>) -> Schema {
    schema([("type", "string".into()), ("enum", names.into())])
}

pub(super) fn object(properties: Schema, required: Vec<&str>, others: Value) -> Schema {
    let mut object = schema([("type", "object".into()), ("properties", properties.into())]);
    if !required.is_empty() {
        object.insert("required".into(), required.into());
    }
    object.insert("additionalProperties".into(), others);
    object
}

pub(super) fn reference(name: &str) -> Schema {
    schema([("$ref", format!("{DEFS}{name}").into())])
}

/// An `anyOf` of the distinct branches, or the branch itself if there is only one.
pub(super) fn any_of(branches: Vec<Schema>) -> Schema {
    let mut spliced = Vec::new();
    for mut branch in branches {
        // `A` and `{"anyOf": [B, C]}` give `[A, B, C]`. An inner choice that also has a description stays nested.
        let bare = branch.len() == 1;
        match branch.get_mut("anyOf") {
            Some(Value::Array(inner)) if bare => spliced.append(inner),
            _ => spliced.push(branch.into()),
        }
    }
    dedup(&mut spliced);
    match spliced.as_mut_slice() {
        [only] => into_schema(only.take()),
        _ => schema([("anyOf", spliced.into())]),
    }
}

/// Keeps the first of equal values.
pub(super) fn dedup(values: &mut Vec<Value>) {
    let mut seen = HashSet::new();
    // A hash reads all of a value, whereas comparing a few of them stops at the first difference.
    let is_long = values.len() > 8;
    let mut keep = Vec::with_capacity(values.len());
    for (index, value) in values.iter().enumerate() {
        let is_new = if is_long {
            seen.insert(value)
        } else {
            !values[..index].contains(value)
        };
        keep.push(is_new);
    }
    let mut keep = keep.into_iter();
    retain(values, &mut |_| keep.next() == Some(true));
}

/// Removes a keyword and keeps the others in order, which `Map::remove` does not under `preserve_order`. It runs
/// over all keys, so it is not for maps of properties or definitions.
pub(super) fn take(schema: &mut Schema, keyword: &str) -> Option<Value> {
    let value = schema.get_mut(keyword)?.take();
    retain_members(schema, &mut |key, _| key != keyword);
    Some(value)
}

/// `Map::retain`, compiled once.
pub(super) fn retain_members(
    schema: &mut Schema,
    keep: &mut dyn FnMut(&String, &mut Value) -> bool,
) {
    schema.retain(keep);
}

/// Removes a keyword that holds schemas by name, such as `properties`.
pub(super) fn take_map(schema: &mut Schema, keyword: &str) -> Schema {
    take(schema, keyword).map(into_schema).unwrap_or_default()
}

/// Removes a keyword that holds a list, such as `anyOf`.
pub(super) fn take_list(schema: &mut Schema, keyword: &str) -> Option<Vec<Value>> {
    take(schema, keyword)?.as_array_mut().map(std::mem::take)
}

/// Removes the keywords that `test` picks.
pub(super) fn split_off(schema: &mut Schema, test: &dyn Fn(&str, &Value) -> bool) -> Schema {
    let mut picked = Schema::new();
    retain_members(schema, &mut |keyword, value| {
        let is_picked = test(keyword, value);
        if is_picked {
            picked.insert(keyword.clone(), value.take());
        }
        !is_picked
    });
    picked
}

pub(super) fn into_schema(value: Value) -> Schema {
    match value {
        Value::Object(schema) => schema,
        _ => Schema::new(),
    }
}

/// The items of a keyword that holds a list. There are none if it is absent.
pub(super) fn list<'a>(schema: &'a Schema, keyword: &str) -> &'a [Value] {
    schema
        .get(keyword)
        .and_then(Value::as_array)
        .map_or(&[], Vec::as_slice)
}

pub(super) fn properties(schema: &Schema) -> Vec<(&str, &Schema)> {
    let Some(Value::Object(all)) = schema.get("properties") else {
        return Vec::new();
    };
    all.iter()
        .filter_map(|(key, property)| Some((key.as_str(), property.as_object()?)))
        .collect_vec()
}

pub(super) fn properties_mut(schema: &mut Schema) -> Vec<(&str, &mut Schema)> {
    let Some(Value::Object(all)) = schema.get_mut("properties") else {
        return Vec::new();
    };
    all.iter_mut()
        .filter_map(|(key, property)| Some((key.as_str(), property.as_object_mut()?)))
        .collect_vec()
}

/// The branches of its `anyOf`.
pub(super) fn branches(schema: &Schema) -> Vec<&Schema> {
    list(schema, "anyOf")
        .iter()
        .filter_map(Value::as_object)
        .collect_vec()
}

pub(super) fn branches_mut(schema: &mut Schema) -> Vec<&mut Schema> {
    let Some(Value::Array(all)) = schema.get_mut("anyOf") else {
        return Vec::new();
    };
    all.iter_mut()
        .filter_map(Value::as_object_mut)
        .collect_vec()
}

pub(super) fn required(schema: &Schema) -> HashSet<&str> {
    let mut keys = HashSet::new();
    for key in list(schema, "required") {
        if let Value::String(key) = key {
            keys.insert(key.as_str());
        }
    }
    keys
}

pub(super) fn type_of(schema: &Schema) -> Option<&str> {
    schema.get("type")?.as_str()
}

pub(super) fn is_closed(schema: &Schema) -> bool {
    schema.get("additionalProperties") == Some(&Value::Bool(false))
}

/// The name of the definition that a schema refers to.
pub(super) fn target(schema: &Schema) -> Option<&str> {
    schema.get("$ref")?.as_str()?.strip_prefix(DEFS)
}

/// The schemas directly inside this one.
pub(super) fn children(schema: &Schema) -> Vec<&Schema> {
    let mut children = Vec::new();
    for (keyword, value) in schema {
        match (keyword.as_str(), value) {
            ("items" | "additionalProperties", Value::Object(child)) => children.push(child),
            ("properties", Value::Object(all)) => {
                for child in all.values() {
                    children.extend(child.as_object());
                }
            }
            ("anyOf" | "prefixItems", Value::Array(all)) => {
                for child in all {
                    children.extend(child.as_object());
                }
            }
            _ => {}
        }
    }
    children
}

/// The same, to be changed.
pub(super) fn children_mut(schema: &mut Schema) -> Vec<&mut Schema> {
    let mut children = Vec::new();
    for (keyword, value) in schema {
        match (keyword.as_str(), value) {
            ("properties", Value::Object(all)) => {
                for child in all.values_mut() {
                    children.extend(child.as_object_mut());
                }
            }
            ("anyOf" | "prefixItems", Value::Array(all)) => {
                for child in all {
                    children.extend(child.as_object_mut());
                }
            }
            ("items" | "additionalProperties", Value::Object(child)) => children.push(child),
            _ => {}
        }
    }
    children
}

/// Applies `change` to a schema and to all inside it. Outer ones go first, so a schema that `change` adds is visited.
pub(super) fn visit(schema: &mut Schema, change: &mut dyn FnMut(&mut Schema)) {
    let mut pending = vec![schema];
    while let Some(schema) = pending.pop() {
        change(schema);
        pending.append(&mut children_mut(schema));
    }
}
