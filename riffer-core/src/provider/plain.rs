//! Rewrites a schema for a provider outside strict mode. It cannot fail, and accepts every call that it did before.

use std::collections::BTreeSet;
use std::mem::take;

use serde_json::Value;

use super::api::Provider;
use super::dialect::{Dialect, Mode, Structure};
use super::references::{break_required_loops, inline_references, isolate_reference};
use crate::json::Kind;
use crate::schema::budget::Budget;
use crate::schema::document::Document;
use crate::schema::plain::Schema;
use crate::schema::types::{dedup, types_of_values};

pub(super) fn plain(mut document: Document, provider: Provider) -> Document {
    let dialect = Dialect(provider, Mode::Always);
    if dialect.refuses(Structure::RequiredLoop) {
        break_required_loops(&mut document);
    }
    if dialect.refuses(Structure::Reference) {
        inline_references(&mut document);
    }
    if dialect.refuses(Structure::Title) {
        document.root.annotations.keywords.remove("title");
    }
    let mut budget = Budget::INLINING;
    document.visit(|schema| {
        if dialect.refuses(Structure::Title) {
            drop_needless_titles(schema);
        }
        if dialect.refuses(Structure::MapOrTuple) {
            describe_map_or_tuple(schema);
        }
        if dialect.refuses(Structure::UntypedProperty) {
            state_types_inside(schema);
        }
        if dialect.refuses(Structure::UntypedBranch) {
            state_types_of_branches(schema, &mut budget);
        }
        if dialect.refuses(Structure::KeywordBesideReference) {
            isolate_reference(schema);
        }
        describe_keys(schema, dialect);
        schema.move_to_notes(|keyword, value| dialect.refuses_keyword(keyword, value));
    });
    document
}

/// pydantic gives `page_size` the title "Page Size".
fn drop_needless_titles(schema: &mut Schema) {
    let letters = |text: &str| {
        text.to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "")
    };
    for (key, property) in &mut schema.properties {
        let keywords = &mut property.annotations.keywords;
        let title = keywords.get("title").and_then(Value::as_str);
        if title.is_some_and(|title| letters(title) == letters(key)) {
            keywords.remove("title");
        }
    }
}

/// Describes a map's values and a tuple's items, as JSON.
fn describe_map_or_tuple(schema: &mut Schema) {
    let notes = &mut schema.annotations;
    // `"additionalProperties": false` just goes, since models send no other keys unasked. So does `{}` on a map.
    schema.is_closed = false;
    if let Some(others) = schema.additional.take()
        && (schema.has_properties || *others != Schema::default())
    {
        notes.note_keyword("additionalProperties", &Value::from(*others));
    }
    if !schema.prefix.is_empty() {
        notes.note_keyword("prefixItems", &take(&mut schema.prefix).into());
        // Without `prefixItems`, `items` would hold for the first positions too.
        if let Some(items) = schema.items.replace(Box::default()) {
            notes.note_keyword("items", &Value::from(*items));
        }
    }
}

/// A property such as `$filter` is described instead, and the object is opened so that it can still be sent.
fn describe_keys(schema: &mut Schema, dialect: Dialect) {
    let mut required: BTreeSet<_> = schema
        .required
        .extract_if(.., |key| dialect.refuses_key(key))
        .collect();
    let refused = schema
        .properties
        .extract_if(.., |(key, _)| dialect.refuses_key(key));
    let mut notes = Vec::new();
    let mut note = |key: String, property: Schema, is_required| {
        let (key, property) = (Value::from(key), Value::from(property));
        let suffix = if is_required { " (required)" } else { "" };
        notes.push(format!("also takes the property {key}: {property}{suffix}"));
    };
    for (key, property) in refused {
        let is_required = required.remove(&key);
        note(key, property, is_required);
    }
    for undeclared in required {
        note(undeclared, Schema::default(), true);
    }
    if !notes.is_empty() {
        schema.annotations.notes.extend(notes);
        schema.open(Schema::default());
    }
}

const EVERY_TYPE: [Kind; 6] = [
    Kind::String,
    Kind::Number,
    Kind::Boolean,
    Kind::Object,
    Kind::Array,
    Kind::Null,
];

/// States a `type` where a provider wants one, without changing what is accepted.
///
/// `{"enum": ["a", null]}` becomes a choice of that string and null, and `{}` a choice of every type.
pub(super) fn state_type(schema: &mut Schema) {
    if schema.kind.is_none() && !schema.is_indirect() {
        let kinds = match schema.values() {
            [] => EVERY_TYPE.into(),
            values => types_of_values(values),
        };
        schema.split_by_type(&kinds);
    }
}

/// The same for the schemas directly inside this one. A bare `{}` is expanded only as a property.
fn state_types_inside(schema: &mut Schema) {
    for (_, property) in &mut schema.properties {
        state_type(property);
    }
    for child in schema.children_mut() {
        if *child != Schema::default() {
            state_type(child);
        }
    }
}

/// Leaves an `anyOf` with only branches that have a type. A choice inside it is spliced in.
fn state_types_of_branches(schema: &mut Schema, budget: &mut Budget) {
    for mut branch in take(&mut schema.any_of) {
        state_type(&mut branch);
        if branch.any_of.is_empty() {
            schema.any_of.push(branch);
            continue;
        }
        state_types_of_branches(&mut branch, budget);
        let mut inner = take(&mut branch.any_of);
        // What stood beside the inner choice goes into each branch, or only into the first if copies have no room.
        let copies = budget.spend(|| branch.size() * inner.len());
        let copies = copies.map_or(1, |()| inner.len());
        for inner in &mut inner[..copies] {
            inner.annotations.add(branch.annotations.clone());
        }
        schema.any_of.append(&mut inner);
    }
    dedup(&mut schema.any_of);
}
