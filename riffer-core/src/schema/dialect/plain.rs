//! Rewrites a schema for a provider outside strict mode. It cannot fail, and accepts every call that it did before.

use serde_json::Value;

use super::overlay;
use super::references::{break_required_loops, inline_references};
use super::refused::{Mode, Refusals, Refused};
use crate::json::Kind;
use crate::schema::document::Document;
use crate::schema::foreign::{constrained_kind, split_by_type, types_of_values};
use crate::schema::node::{
    Schema, any_of, children_mut, dedup, into_schema, is_closed, list, properties_mut, split_off,
    take, take_list, visit,
};
use crate::schema::notes::{move_to_notes, note, write_notes};
use crate::schema::provider::Provider;
use crate::schema::size::Allowance;
use crate::support::vectors::CollectVec;

pub(in crate::schema) fn plain(mut document: Document, provider: Provider) -> Document {
    let refusals = Refusals::of(provider, Mode::Always);
    if refusals.has(Refused::RequiredLoop) {
        break_required_loops(&mut document);
    }
    if refusals.has(Refused::Reference) {
        inline_references(&mut document);
    }
    let keeps_only_structure = refusals.has(Refused::KeywordsOtherThan(&[]));
    if keeps_only_structure {
        take(&mut document.root, "title");
    }
    let mut allowance = Allowance::new();
    document.visit(&mut |schema| {
        if keeps_only_structure {
            drop_needless_keywords(schema);
            describe_inner_schemas(schema);
        }
        if refusals.has(Refused::UntypedProperty) {
            state_types_inside(schema);
        }
        if refusals.has(Refused::UntypedBranch) {
            state_types_of_branches(schema, &mut allowance);
        }
        describe_keys(schema, &refusals);
        move_to_notes(schema, &|keyword, value| {
            refusals.refuses_keyword(keyword, value)
        });
    });
    document
}

/// Drops the keywords that would tell a model nothing if they were moved into the description.
fn drop_needless_keywords(schema: &mut Schema) {
    // `"additionalProperties": false` goes, since models send no other keys unasked. So does `{}` on a map.
    let is_open = schema
        .get("additionalProperties")
        .and_then(Value::as_object)
        .is_some_and(Schema::is_empty);
    if is_closed(schema) || (is_open && !schema.contains_key("properties")) {
        take(schema, "additionalProperties");
    }
    // pydantic gives `page_size` the title "Page Size".
    let letters = |text: &str| {
        text.to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "")
    };
    for (key, property) in properties_mut(schema) {
        let title = property.get("title").and_then(Value::as_str);
        if title.is_some_and(|title| letters(title) == letters(key)) {
            take(property, "title");
        }
    }
}

/// Describes a map's values and a tuple's items, as JSON.
fn describe_inner_schemas(schema: &mut Schema) {
    // Without `prefixItems`, `items` would hold for the first positions too.
    let is_tuple = schema.contains_key("prefixItems");
    let is_described = |keyword: &str| {
        matches!(keyword, "prefixItems" | "additionalProperties")
            || (is_tuple && keyword == "items")
    };
    for (_, value) in schema
        .iter_mut()
        .filter(|(keyword, _)| is_described(keyword))
    {
        let inner = match value {
            Value::Array(all) => all.as_mut_slice(),
            one => std::slice::from_mut(one),
        };
        for inner in inner.iter_mut().filter_map(Value::as_object_mut) {
            visit(inner, &mut write_notes);
        }
    }
    move_to_notes(schema, &|keyword, _| is_described(keyword));
    if is_tuple {
        schema.insert("items".into(), Schema::new().into());
    }
}

/// A property such as `$filter` is described instead, and the object is opened so that it can still be sent.
fn describe_keys(schema: &mut Schema, refusals: &Refusals) {
    let Some(Value::Object(properties)) = schema.get_mut("properties") else {
        return;
    };
    for (key, mut property) in split_off(properties, &|key, _| refusals.refuses_key(key)) {
        if let Value::Object(property) = &mut property {
            visit(property, &mut write_notes);
        }
        note(
            schema,
            format!("also takes the property {}: {property}", Value::from(key)),
        );
        schema.insert("additionalProperties".into(), Schema::new().into());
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
    if ["type", "anyOf", "$ref"]
        .iter()
        .any(|keyword| schema.contains_key(*keyword))
    {
        return;
    }
    let types = if schema.contains_key("enum") {
        types_of_values(list(schema, "enum"))
    } else {
        EVERY_TYPE.into()
    };
    let constraints = split_off(schema, &|keyword, _| {
        keyword == "enum" || constrained_kind(keyword).is_some()
    });
    let mut branches = split_by_type(constraints, &types);
    for array in branches
        .iter_mut()
        .filter(|branch| branch["type"] == "array")
    {
        array.entry("items").or_insert(Schema::new().into());
    }
    let annotations = std::mem::replace(schema, any_of(branches));
    schema.extend(annotations);
}

/// The same for the schemas directly inside this one. A bare `{}` is expanded only as a property: the choice of every
/// type has an array with `"items": {}`, and expanding that would never end.
fn state_types_inside(schema: &mut Schema) {
    for (_, property) in properties_mut(schema) {
        state_type(property);
    }
    for child in children_mut(schema) {
        if !child.is_empty() {
            state_type(child);
        }
    }
}

/// Leaves an `anyOf` with only branches that have a type. A choice inside it is spliced in.
fn state_types_of_branches(schema: &mut Schema, allowance: &mut Allowance) {
    if let Some(Value::Array(branches)) = schema.get_mut("anyOf") {
        *branches = all_typed(std::mem::take(branches), allowance)
            .into_iter()
            .map(Value::from)
            .collect_vec();
        dedup(branches);
    }
}

fn all_typed(branches: Vec<Value>, allowance: &mut Allowance) -> Vec<Schema> {
    let mut typed = Vec::new();
    for branch in branches {
        let mut branch = into_schema(branch);
        state_type(&mut branch);
        let inner = if branch.contains_key("type") {
            None
        } else {
            take_list(&mut branch, "anyOf")
        };
        let Some(inner) = inner else {
            typed.push(branch);
            continue;
        };
        let mut inner = all_typed(inner, allowance);
        // What stood beside the inner choice goes into each branch, or only into the first if copies have no room.
        let copies = if allowance.pay(&branch, inner.len()) {
            inner.len()
        } else {
            1
        };
        for inner_branch in inner.iter_mut().take(copies) {
            overlay(inner_branch, branch.clone());
        }
        typed.append(&mut inner);
    }
    typed
}
