//! A tagged enum as the root of a schema, where providers refuse `anyOf`.

use serde_json::Value;

use super::describe::{bullets, list_variants};
use super::node::{Schema, any_of, is_closed, list, names, object, properties, required, split_off};
use super::notes::{is_annotation, move_to_notes, note, settle};

/// One form of a field, and the variants in which it has that form.
type Form<'a> = (&'a Schema, Vec<String>);

/// One object: the tag as an enum, and every variant's fields as optional. The tag's description says which
/// fields go with which variant, since the schema no longer can.
pub(super) fn merge_variants(tag: &'static str, variants: Vec<(&'static str, Schema)>) -> Schema {
    let mut fields: Vec<(&str, Vec<Form<'_>>)> = Vec::new();
    let mut closed = true;
    for (name, variant) in &variants {
        let objects = objects(variant);
        for object in &objects {
            closed &= is_closed(object);
            let owner = if objects.len() > 1 { inner_name(name, object, tag) } else { (*name).to_owned() };
            for (key, schema) in properties(object).filter(|(key, _)| *key != tag) {
                entry(entry(&mut fields, key.as_str()), schema).push(owner.clone());
            }
        }
    }
    let mut choice = names(variants.iter().map(|(name, _)| *name));
    list_variants(&mut choice, variants.iter().map(|(name, variant)| (*name, summary(variant, tag))).collect());
    let fields = fields.into_iter().map(|(key, forms)| (key, field(forms)));
    let properties = [(tag, choice)].into_iter().chain(fields).map(|(key, schema)| (key.into(), schema.into()));
    object(properties.collect(), vec![tag], if closed { false.into() } else { Schema::new().into() })
}

/// The list under a key, in a map that keeps the order in which its keys came.
fn entry<K: PartialEq, V>(map: &mut Vec<(K, Vec<V>)>, key: K) -> &mut Vec<V> {
    let position = map.iter().position(|(known, _)| *known == key).unwrap_or(map.len());
    if position == map.len() {
        map.push((key, Vec::new()));
    }
    &mut map[position].1
}

/// A description or a default that holds in only some variants says in which: `for create or update`. No error would
/// tell a model that it had relied on the wrong one.
fn field(forms: Vec<Form<'_>>) -> Schema {
    let needs_owners = forms.len() > 1 && forms.iter().any(|(form, _)| form.keys().any(|key| is_annotation(key)));
    any_of(forms.into_iter().map(|(form, mut owners)| {
        let mut form = form.clone();
        if needs_owners {
            owners.dedup();
            note(&mut form, format!("for {}", owners.join(" or ")));
        }
        form
    }))
}

/// `Writes a file. Takes path, force (optional).` A variant that holds another enum lists that one's variants.
fn summary(variant: &Schema, tag: &str) -> String {
    let branches = list(variant, "anyOf").iter().filter_map(Value::as_object);
    let usage = match bullets(branches.map(|branch| summary(branch, tag)).filter(|line| !line.is_empty())) {
        inner if inner.is_empty() => usage(variant, tag),
        inner => format!("One of:\n{inner}"),
    };
    let docs = in_words(variant);
    let stop = if docs.ends_with(char::is_alphanumeric) && !usage.is_empty() { "." } else { "" };
    format!("{docs}{stop} {usage}").trim().to_owned()
}

/// A variant's description, followed by its title, examples and notes.
fn in_words(variant: &Schema) -> String {
    let mut words = split_off(&mut variant.clone(), |keyword, _| is_annotation(keyword));
    move_to_notes(&mut words, |keyword, _| keyword != "description");
    settle(&mut words);
    words.get("description").and_then(Value::as_str).unwrap_or_default().to_owned()
}

fn usage(object: &Schema, tag: &str) -> String {
    let required = required(object);
    let mut keys: Vec<_> = properties(object).filter(|(key, _)| *key != tag).collect();
    keys.sort_by_key(|(key, _)| (!required.contains(key.as_str()), *key));
    let keys = keys.into_iter().map(|(key, schema)| match list(schema, "enum") {
        _ if !required.contains(key.as_str()) => format!("{key} (optional)"),
        [only] => format!("{key}: {only}"),
        _ => key.clone(),
    });
    let keys: Vec<_> = keys.collect();
    if keys.is_empty() { String::new() } else { format!("Takes {}.", keys.join(", ")) }
}

/// `file/put`, for the variant `put` of an enum inside the variant `file`.
fn inner_name(outer: &str, object: &Schema, tag: &str) -> String {
    let required = required(object);
    let mut tags: Vec<_> =
        properties(object).filter(|(key, _)| *key != tag && required.contains(key.as_str())).collect();
    // The text must not depend on whether serde_json keeps the order of keys.
    tags.sort_by_key(|(key, _)| *key);
    let names = tags.into_iter().filter_map(|(_, schema)| match list(schema, "enum") {
        [only] => only.as_str(),
        _ => None,
    });
    [outer].into_iter().chain(names).collect::<Vec<_>>().join("/")
}

/// The objects that a variant can be: several if it holds another enum.
fn objects(schema: &Schema) -> Vec<&Schema> {
    match schema.get("anyOf").and_then(Value::as_array) {
        Some(branches) => branches.iter().filter_map(Value::as_object).flat_map(objects).collect(),
        None => vec![schema],
    }
}
