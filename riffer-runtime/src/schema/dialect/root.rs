//! Providers want a tool's schema to be one object with `properties`, and refuse `anyOf` or `$ref` in its place.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::overlay::overlay;
use crate::schema::document::Document;
use crate::schema::node::{
    Schema, any_of, dedup, into_schema, is_closed, list, of_type, properties, required, type_of,
};
use crate::schema::notes::{NOTES, append};

/// Arguments are always an object, so saying so refuses no call. A root that accepts no object is left as it is.
pub(in crate::schema) fn as_one_object(mut document: Document, will_be_closed: bool) -> Document {
    if delegates(&document.root) {
        let mut merged = match alternatives(&document).as_slice() {
            [] => return document,
            [only] => (*only).clone(),
            several => merge(several, will_be_closed),
        };
        for schema in [&mut document.root, &mut merged] {
            schema.retain(|keyword, _| keyword != "anyOf" && keyword != "$ref");
        }
        overlay(&mut document.root, merged);
        document.drop_unused_defs();
    }
    let root = &mut document.root;
    if type_of(root).is_none() {
        // What stands there instead of `properties`, as in `{"path": "string"}`, may be the tool's parameters.
        if !root.contains_key("properties") && root.contains_key(NOTES) {
            root.entry("additionalProperties").or_insert(Schema::new().into());
        }
        *root = of_type("object").into_iter().chain(std::mem::take(root)).collect();
    }
    if type_of(root) == Some("object") {
        root.entry("properties").or_insert(Schema::new().into());
    }
    document
}

fn delegates(schema: &Schema) -> bool {
    schema.contains_key("anyOf") || schema.contains_key("$ref")
}

/// The schemas that the root's choices and references lead to, as far as an object can match them. One that has
/// properties beside its own choice counts as an alternative too.
fn alternatives(document: &Document) -> Vec<&Schema> {
    let positions = document.positions();
    let (mut found, mut seen, mut pending) = (Vec::new(), HashSet::new(), vec![&document.root]);
    while let Some(schema) = pending.pop() {
        if type_of(schema).is_some_and(|name| name != "object") {
            continue;
        }
        let is_root = std::ptr::eq(schema, &document.root);
        found.extend((!delegates(schema) || (!is_root && schema.contains_key("properties"))).then_some(schema));
        pending.extend(list(schema, "anyOf").iter().rev().filter_map(Value::as_object));
        pending.extend(positions.of(schema).filter(|&to| seen.insert(to)).map(|to| &document.defs[to].1));
    }
    found
}

/// One object with the properties of all. Its description says which go together, since the schema no longer can.
fn merge(alternatives: &[&Schema], will_be_closed: bool) -> Schema {
    let is_open =
        |object: &Schema| !is_closed(object) && (!will_be_closed || object.contains_key("additionalProperties"));
    let open = alternatives.iter().filter(|object| is_open(object)).count();
    let (mut schemas, mut open_owners, mut requirers) = (Schema::new(), HashMap::new(), HashMap::new());
    for object in alternatives {
        for (key, property) in properties(object) {
            if let Value::Array(all) = schemas.entry(key).or_insert(Value::Array(Vec::new())) {
                all.push(property.clone().into());
            }
            *open_owners.entry(key.as_str()).or_insert(0) += usize::from(is_open(object));
        }
        for key in required(object) {
            *requirers.entry(key).or_insert(0) += 1;
        }
    }
    for (key, property) in &mut schemas {
        // An open object that lacks the property accepts any value for it.
        let anything = (open_owners[key.as_str()] < open).then(Schema::new);
        let all = property.as_array_mut().map(std::mem::take).unwrap_or_default();
        let all = join_enums(all.into_iter().map(into_schema).collect());
        *property = any_of(all.into_iter().chain(anything)).into();
    }
    let always = |key: &&Value| key.as_str().and_then(|key| requirers.get(key)) == Some(&alternatives.len());
    let always: Vec<_> = list(alternatives[0], "required").iter().filter(always).cloned().collect();
    let mut merged = of_type("object");
    merged.insert("properties".into(), schemas.into());
    merged.extend((!always.is_empty()).then(|| ("required".to_owned(), always.into())));
    if open == 0 {
        merged.insert("additionalProperties".into(), false.into());
    } else if alternatives.iter().any(|object| is_open(object) && object.contains_key("additionalProperties")) {
        merged.insert("additionalProperties".into(), Schema::new().into());
    }
    let lines: Vec<_> = alternatives.iter().map(|object| usage(object)).collect();
    append(&mut merged, &format!("Takes one of:\n{}", lines.join("\n")));
    merged
}

/// Schemas that differ only in their `enum`, as a tag's do, become one.
fn join_enums(mut schemas: Vec<Schema>) -> Vec<Schema> {
    let alike = |pair: &[Schema]| {
        let same = |(keyword, value): (&String, _)| {
            pair[1].get(keyword).is_some_and(|other| keyword == "enum" || other == value)
        };
        pair[0].contains_key("enum") && pair[0].len() == pair[1].len() && pair[0].iter().all(same)
    };
    if schemas.len() > 1 && schemas.windows(2).all(alike) {
        let mut values = schemas.iter().flat_map(|schema| list(schema, "enum")).cloned().collect();
        dedup(&mut values);
        schemas.truncate(1);
        schemas[0].insert("enum".into(), values.into());
    }
    schemas
}

/// `- op: "put", path, force (optional). Writes a file.`
fn usage(object: &Schema) -> String {
    let required = required(object);
    let declared = properties(object).map(|(key, property)| {
        let value = if let [only] = list(property, "enum") { format!(": {only}") } else { String::new() };
        format!("{key}{value}{}", if required.contains(key.as_str()) { "" } else { " (optional)" })
    });
    let names = list(object, "required").iter().filter_map(Value::as_str);
    let undeclared = names.filter(|key| object.get("properties").and_then(|all| all.get(key)).is_none());
    let keys: Vec<_> = declared.chain(undeclared.map(str::to_owned)).collect();
    let keys = if keys.is_empty() { "nothing".to_owned() } else { keys.join(", ") };
    let docs = object.get("description").and_then(Value::as_str).unwrap_or_default();
    format!("- {keys}. {docs}").trim_end().to_owned()
}
