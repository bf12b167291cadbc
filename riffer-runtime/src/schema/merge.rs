//! A tagged enum as the root of a schema, where providers refuse `anyOf`.

use std::collections::BTreeSet;

use serde_json::Value;

use super::describe::list_variants;
use super::node::{Schema, any_of, into_schema, names, object};

/// One object: the tag as an enum, and every variant's fields as optional. The tag's description says which
/// fields go with which variant, since the schema no longer can.
pub(super) fn merge_variants(tag: &'static str, variants: Vec<(&'static str, Schema)>) -> Schema {
    let mut fields: Vec<(&str, Vec<Schema>)> = Vec::new();
    let mut closed = true;
    let mut summaries = Vec::new();
    for (name, variant) in &variants {
        let mut usage = BTreeSet::new();
        for object in objects(variant) {
            closed &= object.get("additionalProperties") == Some(&Value::Bool(false));
            let required = object.get("required").and_then(Value::as_array);
            let properties = object.get("properties").and_then(Value::as_object).into_iter().flatten();
            for (key, schema) in properties.filter(|(key, _)| *key != tag) {
                let schema = into_schema(schema.clone());
                match fields.iter_mut().find(|(known, _)| known == key) {
                    Some((_, schemas)) => schemas.push(schema),
                    None => fields.push((key, vec![schema])),
                }
                let is_required = required.is_some_and(|required| required.iter().any(|name| name == key));
                usage.insert((!is_required, key));
            }
        }
        let docs = variant.get("description").and_then(Value::as_str).unwrap_or_default();
        let usage: Vec<_> = usage
            .iter()
            .map(|(optional, key)| format!("{key}{}", if *optional { " (optional)" } else { "" }))
            .collect();
        let usage = if usage.is_empty() { String::new() } else { format!("Takes {}.", usage.join(", ")) };
        summaries.push((*name, format!("{docs} {usage}").trim().to_owned()));
    }
    let mut choice = names(variants.iter().map(|(name, _)| *name));
    list_variants(&mut choice, summaries);
    let fields = fields.into_iter().map(|(key, schemas)| (key, any_of(schemas)));
    let properties = [(tag, choice)].into_iter().chain(fields).map(|(key, schema)| (key.into(), schema.into()));
    object(properties.collect(), vec![tag], if closed { false.into() } else { Schema::new().into() })
}

/// The objects that a variant can be: several if it holds another enum.
fn objects(schema: &Schema) -> Vec<&Schema> {
    match schema.get("anyOf").and_then(Value::as_array) {
        Some(branches) => branches.iter().filter_map(Value::as_object).flat_map(objects).collect(),
        None => vec![schema],
    }
}
