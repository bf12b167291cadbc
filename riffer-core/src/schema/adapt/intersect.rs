//! The one schema that accepts what two schemas both accept. `None` stands for a schema that accepts nothing.
//!
//! Each step takes time in proportion to the second schema, or draws on the allowance for copies. So the terms of a
//! long `allOf` can be folded into the first one by one.

use serde_json::Value;

use crate::schema::foreign::{
    also_in, common_kind, constrained_kind, is_within, kind_of, stated_kind,
};
use crate::schema::node::{
    Schema, any_of, children_mut, dedup, into_schema, is_closed, list, retain_members, schema, set,
    split_off, take, take_list, take_map, type_of,
};
use crate::schema::notes::{is_annotation, move_annotations, note, note_keyword};
use crate::schema::size::Allowance;
use crate::support::vectors::{CollectVec, retain};

/// A choice among branches. Repeats and nested choices stay until the schema is tidied.
pub(super) fn choice(mut branches: Vec<Schema>) -> Option<Schema> {
    if branches.len() > 1 {
        Some(schema([("anyOf", branches.into())]))
    } else {
        branches.pop()
    }
}

pub(super) fn intersect(
    mut first: Schema,
    mut second: Schema,
    allowance: &mut Allowance,
) -> Option<Schema> {
    if first.is_empty() {
        return Some(second);
    }
    move_annotations(&mut second, &mut first);

    // The two change places, so that a choice is always in `first`. The annotations stay in `first`.
    if only_annotates(&first) || (second.contains_key("anyOf") && !first.contains_key("anyOf")) {
        let constraints = split_off(&mut first, &|keyword, _| !is_annotation(keyword));
        second.extend(first);
        first = std::mem::replace(&mut second, constraints);
    }
    if second.is_empty() {
        return Some(first);
    }
    // Providers want each branch whole. `{"anyOf": [A, B]}` and `{"minimum": 1}` give a choice of `A` with that
    // minimum and `B` with it.
    let width = first.get("anyOf").and_then(Value::as_array).map(Vec::len);
    if width.is_some_and(|width| allowance.pay(&second, width)) {
        let mut branches = Vec::new();
        for branch in take_list(&mut first, "anyOf")? {
            branches.extend(intersect(into_schema(branch), second.clone(), allowance));
        }
        let mut choice = choice(branches)?;
        let shares_a_keyword = choice.keys().any(|keyword| first.contains_key(keyword));
        if !shares_a_keyword && only_annotates(&first) {
            choice.extend(first);
            return Some(choice);
        }
        return intersect_keywords(first, choice, allowance);
    }
    intersect_keywords(first, second, allowance)
}

/// Merges the two keyword by keyword, without going into the branches of a choice.
fn intersect_keywords(
    mut first: Schema,
    mut second: Schema,
    allowance: &mut Allowance,
) -> Option<Schema> {
    move_annotations(&mut second, &mut first);
    intersect_properties(&mut first, &mut second, allowance);
    intersect_items(&mut first, &mut second, allowance);
    let own_kind = stated_kind(&first);
    // `number` and `integer` give `integer`. `number` and `string` accept nothing.
    let kind = match (own_kind, stated_kind(&second)) {
        (Some(own), Some(other)) => Some(common_kind(own, other)?),
        (own, other) => own.or(other),
    };
    let narrowed = second.contains_key("enum") || kind != own_kind;
    for (keyword, value) in second {
        intersect_keyword(&mut first, keyword, value);
    }
    // `"enum": [1, "a"]` and `"type": "string"` leave `["a"]`.
    if narrowed && let Some(kind) = kind {
        first.insert("type".into(), kind.to_string().into());
        if let Some(Value::Array(values)) = first.get_mut("enum") {
            retain(values, &mut |value| is_within(kind_of(value), kind));
        }
    }
    let has_empty_enum = first
        .get("enum")
        .and_then(Value::as_array)
        .is_some_and(Vec::is_empty);
    if has_empty_enum { None } else { Some(first) }
}

fn intersect_keyword(first: &mut Schema, keyword: String, value: Value) {
    let Some(own) = first.get_mut(&keyword) else {
        first.insert(keyword, value);
        return;
    };
    let is_lower = own.as_f64() < value.as_f64();
    match (keyword.as_str(), own, value) {
        (_, own, value) if *own == value => {}
        ("enum", Value::Array(own), Value::Array(values)) => retain(own, &mut also_in(&values)),
        ("required", Value::Array(own), Value::Array(mut keys)) => own.append(&mut keys),
        // The tighter limit stays: minimums of 1 and 5 give 5, and maximums of 1 and 5 give 1.
        (
            "minimum" | "exclusiveMinimum" | "minLength" | "minItems" | "minProperties",
            own,
            value,
        ) if is_lower => {
            *own = value;
        }
        (
            "maximum" | "exclusiveMaximum" | "maxLength" | "maxItems" | "maxProperties",
            own,
            value,
        ) if !is_lower => {
            *own = value;
        }
        // With `"multipleOf": 2` and then 3, the keyword stays 2 and the description says "multipleOf: 3".
        ("pattern" | "format" | "multipleOf", _, value) => note_keyword(first, &keyword, &value),
        ("anyOf" | "$ref", ..) => {
            // The second choice or reference is dropped. It may have declared properties, so the object stays open.
            first
                .entry("additionalProperties")
                .or_insert(Schema::new().into());
            note(first, "further constraints apply".into());
        }
        _ => {}
    }
}

/// Narrows the schema in `slot`, and tells whether it still accepts anything.
fn narrow(slot: &mut Value, by: Schema, allowance: &mut Allowance) -> bool {
    let Some(both) = intersect(into_schema(slot.take()), by, allowance) else {
        return false;
    };
    *slot = both.into();
    true
}

/// A property that only one side declares is held to the other side's `additionalProperties`.
fn intersect_properties(first: &mut Schema, second: &mut Schema, allowance: &mut Allowance) {
    if !second.contains_key("properties") && !second.contains_key("additionalProperties") {
        return;
    }
    let declares = first.contains_key("properties") || second.contains_key("properties");
    let mut own = take_map(first, "properties");
    let mut added = take_map(second, "properties");
    apply_additional_properties(&mut own, &added, second, allowance);
    apply_additional_properties(&mut added, &own, first, allowance);
    for (key, property) in added {
        match own.get_mut(&key) {
            // `null` marks a property that nothing satisfies, since removing it now would take time.
            Some(Value::Null) => {}
            Some(slot) if property.is_null() => *slot = Value::Null,
            Some(slot) => _ = narrow(slot, into_schema(property), allowance),
            None => _ = own.insert(key, property),
        }
    }
    if declares {
        first.insert("properties".into(), own.into());
    }
    match (
        first.get_mut("additionalProperties"),
        take(second, "additionalProperties"),
    ) {
        (_, None) | (Some(Value::Bool(false)), _) => {}
        (Some(slot), Some(Value::Object(others))) => {
            if !narrow(slot, others, allowance) {
                *slot = false.into();
            }
        }
        (_, Some(others)) => set(first, "additionalProperties", Some(others)),
    }
}

/// Holds the `properties` that `other` has not `declared` to its `additionalProperties`. With `false`, they go.
fn apply_additional_properties(
    properties: &mut Schema,
    declared: &Schema,
    other: &Schema,
    allowance: &mut Allowance,
) {
    if is_closed(other) {
        retain_members(properties, &mut |key, _| declared.contains_key(key));
        return;
    }
    let Some(Value::Object(others)) = other.get("additionalProperties") else {
        return;
    };
    if others.is_empty() || properties.is_empty() || !allowance.pay(others, properties.len()) {
        return;
    }
    for (key, slot) in properties {
        if !declared.contains_key(key) && !slot.is_null() {
            narrow(slot, others.clone(), allowance);
        }
    }
}

/// A position that only one side's `prefixItems` reaches is held to the other side's `items`.
fn intersect_items(first: &mut Schema, second: &mut Schema, allowance: &mut Allowance) {
    let added = take_list(second, "prefixItems").unwrap_or_default();
    let mut prefix = take_list(first, "prefixItems").unwrap_or_default();
    let shared = added.len();
    let unmatched = prefix.len().abs_diff(shared);
    if prefix.len() < shared {
        let rest = first
            .get("items")
            .and_then(Value::as_object)
            .filter(|rest| allowance.pay(rest, unmatched));
        prefix.resize(shared, rest.cloned().unwrap_or_default().into());
    }
    let mut by = added.into_iter().map(into_schema).collect_vec();
    let rest = take(second, "items").map(into_schema);
    if let Some(rest) = &rest
        && prefix.len() > shared
        && allowance.pay(rest, unmatched)
    {
        by.resize(prefix.len(), rest.clone());
    }
    // If the second position has to be both a string and a number, the array gets `"maxItems": 1`.
    let mut longest = prefix
        .iter_mut()
        .zip(by)
        .position(|(slot, by)| !narrow(slot, by, allowance));
    if let Some(rest) = rest {
        let items = first.entry("items").or_insert(Value::Null);
        if !narrow(items, rest, allowance) {
            longest = longest.or(Some(prefix.len()));
        }
    }
    if !prefix.is_empty() {
        first.insert("prefixItems".into(), prefix.into());
    }
    if let Some(longest) = longest {
        intersect_keyword(first, "maxItems".into(), longest.into());
    }
}

/// Clears away what converting and intersecting leave behind.
pub(super) fn tidy(schema: &mut Schema) {
    // `{"type": "string", "minimum": 1}` loses its `minimum`.
    if let Some(kind) = stated_kind(schema) {
        retain_members(schema, &mut |keyword, _| {
            constrained_kind(keyword).is_none_or(|of| is_within(kind, of))
        });
    }
    for child in children_mut(schema) {
        tidy(child);
    }
    tidy_object(schema);
    tidy_array(schema);
    if let Some(branches) = take_list(schema, "anyOf") {
        let mut choice = any_of(branches.into_iter().map(into_schema).collect_vec());
        // `{"description": "D", "anyOf": [A, A]}` becomes `A` with that description.
        if only_annotates(schema) {
            move_annotations(&mut choice, schema);
            choice.extend(std::mem::take(schema));
            *schema = choice;
        } else {
            let is_bare = choice.len() == 1;
            let branches = match choice.get_mut("anyOf") {
                Some(branches) if is_bare => branches.take(),
                _ => vec![choice].into(),
            };
            schema.insert("anyOf".into(), branches);
        }
    }
}

fn tidy_object(schema: &mut Schema) {
    if let Some(Value::Array(required)) = schema.get_mut("required") {
        dedup(required);
    }
    if list(schema, "required").is_empty() {
        take(schema, "required");
    }
    let Some(Value::Object(properties)) = schema.get_mut("properties") else {
        return;
    };
    // `"properties": {"a": false}` loses `a`. Unless the object is closed, it then says `never send "a"`.
    let impossible = split_off(properties, &|_, property| property.is_null());
    if !is_closed(schema) {
        for (key, _) in impossible {
            note(schema, format!("never send {}", Value::from(key)));
        }
    }
}

/// Providers want `items` in every array. A tuple of items that are all alike needs nothing else.
fn tidy_array(schema: &mut Schema) {
    let longest = schema
        .get("maxItems")
        .and_then(Value::as_u64)
        .and_then(|longest| usize::try_from(longest).ok());
    if let Some(mut prefix) = take_list(schema, "prefixItems") {
        let is_complete = longest.is_some_and(|longest| longest <= prefix.len());
        prefix.truncate(longest.unwrap_or(usize::MAX));
        // `"prefixItems": [A, A]` with `"maxItems": 2` becomes `"items": A`.
        if is_complete && prefix.iter().all(|item| *item == prefix[0]) {
            schema.insert(
                "items".into(),
                prefix.pop().unwrap_or_else(|| Schema::new().into()),
            );
        } else {
            schema.insert("prefixItems".into(), prefix.into());
        }
    }
    if type_of(schema) == Some("array") || schema.contains_key("items") {
        let items = schema.entry("items").or_insert(Value::Null);
        *items = into_schema(items.take()).into();
    }
}

fn only_annotates(schema: &Schema) -> bool {
    schema.keys().all(|keyword| is_annotation(keyword))
}
