//! Providers want a tool's schema to be one object with `properties`, and refuse `anyOf` or `$ref` in its place.

use std::collections::HashSet;

use crate::json::Kind;
use crate::schema::document::Document;
use crate::schema::merge::{merge, usage};
use crate::schema::plain::Schema;
use crate::schema::types::dedup;

/// Gives the root `"type": "object"` and `properties`. Arguments are always an object, so this refuses no call.
///
/// `will_be_closed` says that strict mode is going to put `"additionalProperties": false` on each object.
pub(super) fn as_one_object(mut document: Document, will_be_closed: bool) -> Document {
    if document.root.is_indirect() {
        let object = match alternatives(&document)[..] {
            // A root such as "string or number" accepts no object, and is left as it is.
            [] => return document,
            [only] => only.clone(),
            ref several => merge_alternatives(several, will_be_closed),
        };
        document.root.resolve_to(object);
        document = Document::new(document.root, document.defs);
    }
    let root = &mut document.root;
    // The unknown keywords of a root such as `{"path": "string"}` may be meant as parameters, so it stays open.
    let is_only_described =
        root.kind.is_none() && !root.has_properties && !root.annotations.notes.is_empty();
    if is_only_described && !root.is_closed {
        root.additional.get_or_insert_default();
    }
    root.has_properties |= *root.kind.get_or_insert(Kind::Object) == Kind::Object;
    document
}

/// The schemas that the root's choices and references lead to, as far as an object can match them.
fn alternatives(document: &Document) -> Vec<&Schema> {
    let mut found = Vec::new();
    let mut seen = HashSet::new();
    let mut pending = vec![&document.root];
    while let Some(schema) = pending.pop() {
        if !schema.is_indirect() && schema.kind.is_none_or(|kind| kind == Kind::Object) {
            found.push(schema);
        }
        pending.extend(schema.any_of.iter().rev());
        let target = schema.reference.as_ref().filter(|&name| seen.insert(name));
        pending.extend(target.map(|name| &document.defs[name]));
    }
    found
}

/// A choice of `{id}` and `{url}` becomes `{id?, url?}`, described as `Takes one of:\n- id.\n- url.`
fn merge_alternatives(objects: &[&Schema], will_be_closed: bool) -> Schema {
    let is_open = |it: &Schema| it.additional.is_some() || !(it.is_closed || will_be_closed);
    let open = objects.iter().filter(|object| is_open(object)).count();
    let mut merged = merge(objects, |declared| {
        let mut choices: Vec<_> = declared.iter().map(|&(it, _)| it.clone()).collect();
        join_enums(&mut choices);
        // An open alternative that lacks the property accepts any value for it, so `{}` joins the choice.
        let open_owners = declared
            .iter()
            .filter(|(_, owner)| is_open(objects[*owner]));
        if open_owners.count() < open {
            choices.push(Schema::default());
        }
        Schema::any_of(choices)
    });
    merged.is_closed = open == 0;
    if objects.iter().any(|object| object.additional.is_some()) {
        merged.open(Schema::default());
    }
    let lines: Vec<_> = objects.iter().map(|object| line(object)).collect();
    merged.annotations.description = format!("Takes one of:\n{}", lines.join("\n"));
    merged
}

/// Schemas that differ only in their `enum` become one: a tag's `["put"]` and `["get"]` give `["put", "get"]`.
fn join_enums(schemas: &mut Vec<Schema>) {
    let mut values = Vec::new();
    let mut rests = schemas.clone();
    for rest in &mut rests {
        if rest.values().is_empty() {
            return;
        }
        values.extend_from_slice(rest.values());
        rest.constraints.remove("enum");
    }
    if rests.iter().all(|rest| *rest == rests[0]) {
        dedup(&mut values);
        schemas.truncate(1);
        schemas[0].constraints["enum"] = values.into();
    }
}

/// `- op: "put", path, force (optional). Writes a file.`
fn line(object: &Schema) -> String {
    let declared: HashSet<_> = object.properties.iter().map(|(key, _)| key).collect();
    let mut keys: Vec<_> = usage(object).into_iter().map(|(.., words)| words).collect();
    // `{"required": ["id"]}` without `properties` is still listed as `- id.`
    keys.extend(
        object
            .required
            .iter()
            .filter(|key| !declared.contains(key))
            .cloned(),
    );
    if keys.is_empty() {
        keys.push("nothing".into());
    }
    let line = format!("- {}. {}", keys.join(", "), object.annotations.description);
    line.trim_end().into()
}
