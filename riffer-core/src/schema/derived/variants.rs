//! A tagged enum as a tool's root: the tag as an enum whose description lists the variants, and every field optional.

use serde_json::Value;

use super::describe::list_variants;
use crate::schema::annotations::bullets;
use crate::schema::merge::{Declaration, merge, usage};
use crate::schema::plain::Schema;

pub(super) fn merge_variants(tag: &str, variants: &[(&str, Schema)]) -> Schema {
    let mut all = Vec::new();
    let mut owners = Vec::new();
    for (name, variant) in variants {
        for object in objects(variant) {
            let is_nested = !variant.any_of.is_empty();
            owners.push(if is_nested {
                inner_name(name, object, tag)
            } else {
                name.to_string()
            });
            all.push(object);
        }
    }
    let mut choice = Schema::names(variants.iter().map(|(name, _)| *name).collect());
    let summaries = variants.iter().map(|(name, it)| (*name, summary(it, tag)));
    list_variants(&mut choice, summaries.collect());

    let mut merged = merge(&all, |declared| merge_field(declared, &owners));
    merged.required.clear();
    merged.put_first(tag, choice);
    if !all.iter().all(|object| object.is_closed) {
        merged.open(Schema::default());
    }
    merged
}

/// The objects that a variant can be: several if it holds another enum.
fn objects(schema: &Schema) -> Vec<&Schema> {
    match &schema.any_of[..] {
        [] => vec![schema],
        branches => branches.iter().flat_map(objects).collect(),
    }
}

/// `file/put`, for the variant `put` of an enum inside the variant `file`.
fn inner_name(outer: &str, object: &Schema, tag: &str) -> String {
    let mut name = outer.to_owned();
    for (key, property) in &object.properties {
        if let [Value::String(only)] = property.values()
            && key != tag
            && object.required.contains(key)
        {
            name.extend(["/", only]);
        }
    }
    name
}

/// A description or a default that holds in only some of the variants gets a note such as `for create or update`,
/// since no error would tell a model that it had relied on the wrong one.
fn merge_field(declared: &[Declaration<'_>], owners: &[String]) -> Schema {
    let differs = declared.iter().any(|(schema, _)| *schema != declared[0].0);
    let needs_owners = differs && declared.iter().any(|(schema, _)| schema.is_annotated());
    Schema::any_of(declared.iter().map(|&(schema, _)| {
        let mut branch = schema.clone();
        if needs_owners {
            let same = declared.iter().filter(|(other, _)| *other == schema);
            let mut names: Vec<_> = same.map(|&(_, owner)| owners[owner].as_str()).collect();
            names.dedup();
            branch
                .annotations
                .note(format!("for {}", names.join(" or ")));
        }
        branch
    }))
}

/// `Writes a file. Takes path, force (optional).` A variant that holds another enum lists that one's variants.
fn summary(variant: &Schema, tag: &str) -> String {
    let mut inner: Vec<_> = variant.any_of.iter().map(|it| summary(it, tag)).collect();
    inner.retain(|line| !line.is_empty());
    let mut keys = usage(variant);
    keys.retain(|(key, ..)| *key != tag);
    keys.sort_by_key(|&(key, is_required, _)| (!is_required, key));
    let keys: Vec<_> = keys.into_iter().map(|(.., words)| words).collect();
    let usage = match (&inner[..], &keys[..]) {
        ([], []) => String::new(),
        ([], _) => format!("Takes {}.", keys.join(", ")),
        _ => format!("One of:\n{}", bullets(&inner)),
    };
    let mut annotations = variant.annotations.clone();
    for (keyword, value) in &variant.annotations.keywords {
        annotations.note_keyword(keyword, value);
    }
    let mut docs = annotations.take_text();
    // "Writes a file" gets a full stop before "Takes path.".
    if docs.ends_with(char::is_alphanumeric) && !usage.is_empty() {
        docs.push('.');
    }
    format!("{docs} {usage}").trim().to_owned()
}
