//! Providers want a tool's schema to be one object with `properties`, and refuse `anyOf` or `$ref` in its place.

use super::overlay;
use crate::schema::document::Document;
use crate::schema::merge::merge_alternatives;
use crate::schema::node::{Schema, branches, of_type, take, type_of};
use crate::schema::notes::NOTES;

/// Gives the root `"type": "object"` and `properties`. Arguments are always an object, so this refuses no call.
pub(in crate::schema) fn as_one_object(mut document: Document, will_be_closed: bool) -> Document {
    if has_choice_or_ref(&document.root) {
        let mut merged = match alternatives(&document).as_slice() {
            // A root such as "string or number" accepts no object, and is left as it is.
            [] => return document,
            [only] => (*only).clone(),
            several => merge_alternatives(several, will_be_closed),
        };
        for schema in [&mut document.root, &mut merged] {
            take(schema, "anyOf");
            take(schema, "$ref");
        }
        overlay(&mut document.root, merged);
        document.drop_unused_defs();
    }
    let root = &mut document.root;
    if type_of(root).is_none() {
        // The unknown keywords of a root such as `{"path": "string"}` may be meant as parameters, so it stays open.
        if !root.contains_key("properties") && root.contains_key(NOTES) {
            root.entry("additionalProperties")
                .or_insert(Schema::new().into());
        }
        let untyped = std::mem::replace(root, of_type("object"));
        root.extend(untyped);
    }
    if type_of(root) == Some("object") {
        root.entry("properties").or_insert(Schema::new().into());
    }
    document
}

fn has_choice_or_ref(schema: &Schema) -> bool {
    schema.contains_key("anyOf") || schema.contains_key("$ref")
}

/// The schemas that the root's choices and references lead to, as far as an object can match them. One that has
/// properties beside its own choice counts as an alternative too.
fn alternatives(document: &Document) -> Vec<&Schema> {
    let positions = document.positions();
    let mut found = Vec::new();
    let mut seen = vec![false; document.defs.len()];
    let mut pending = vec![&document.root];
    while let Some(schema) = pending.pop() {
        if type_of(schema).is_some_and(|name| name != "object") {
            continue;
        }
        let is_root = std::ptr::eq(schema, &document.root);
        if !has_choice_or_ref(schema) || (!is_root && schema.contains_key("properties")) {
            found.push(schema);
        }
        pending.extend(branches(schema).into_iter().rev());
        if let Some(position) = positions.of(schema)
            && !seen[position]
        {
            seen[position] = true;
            pending.push(&document.defs[position].1);
        }
    }
    found
}
