//! Adds the keywords of schemars' attributes to a schema that is already in the plain subset.

use std::mem::take;

use serde_json::Value;

use super::describe::list_positions;
use super::keywords::{add_pattern, bound};
use super::sharing::Sharing;
use crate::json::Kind;
use crate::schema::annotations::Keywords;
use crate::schema::plain::{MAX_SAFE_INTEGER, Schema};
use crate::schema::types::{common_kind, dedup};
use crate::shape::{Keyword, Rules};

/// Applies the keywords in their order, except that `extend` comes last, as it does in schemars.
pub(super) fn amend(
    schema: &mut Schema,
    keywords: Vec<Keyword>,
    is_root: bool,
    sharing: &mut Sharing,
) {
    let mut examples = Vec::new();
    let mut extension = Keywords::new();
    for keyword in keywords {
        match keyword {
            Keyword::Title(title) if title.is_empty() => {}
            Keyword::Title(title) => annotate(schema, "title", title),
            Keyword::Default(default) => set_default(schema, default.unwrap_or_default()),
            Keyword::Example(example) => examples.extend(example),
            Keyword::Extend(key, value) => _ = extension.insert(key.into(), value),
            Keyword::Positions(docs) => list_positions(schema, &docs),
        }
    }
    if !examples.is_empty() {
        annotate(schema, "examples", examples);
    }
    if !extension.is_empty() {
        extend(schema, extension, is_root, sharing);
    }
}

fn annotate(schema: &mut Schema, keyword: &str, value: impl Into<Value>) {
    schema
        .annotations
        .keywords
        .insert(keyword.into(), value.into());
}

/// A default of `null` is not stated, since that is what a model expects of a field that it leaves out.
pub(super) fn set_default(schema: &mut Schema, default: Value) {
    match default {
        Value::Null => {}
        // A client would round `u64::MAX`, so the description says "default: 18446744073709551615".
        _ if !is_portable(&default) => schema.annotations.note_keyword("default", &default),
        _ => annotate(schema, "default", default),
    }
}

/// Adds constraints to a schema that was built without them, such as one from `schema_with`. Each goes to the branches
/// whose type it is about, and a branch without a type may be of any.
pub(super) fn apply_rules(schema: &mut Schema, rules: &Rules) {
    if !schema.any_of.is_empty() {
        for branch in &mut schema.any_of {
            apply_rules(branch, rules);
        }
        return;
    }
    let own = schema.kind;
    let may_be = |kind| own.is_none_or(|own| common_kind(own, kind).is_some());
    let numbers = rules.bounds().map(|limit| limit.map(bound));
    let lengths = rules.length_bounds().map(|limit| limit.map(Value::from));
    for (kind, keywords, limits) in [
        (Kind::Number, ["minimum", "maximum"], &numbers),
        (Kind::String, ["minLength", "maxLength"], &lengths),
        (Kind::Array, ["minItems", "maxItems"], &lengths),
    ] {
        for (keyword, limit) in keywords.into_iter().zip(limits) {
            if let Some(limit) = limit.as_ref().filter(|_| may_be(kind)) {
                tighten(schema, keyword, limit);
            }
        }
    }
    if may_be(Kind::String) {
        for pattern in rules.all_patterns() {
            add_pattern(schema, pattern);
        }
        if let Some(format) = rules.format {
            schema.constraints.remove("format");
            schema.add_format(format);
        }
    }
    if let (Some(items), Some(rules)) = (&mut schema.items, rules.for_items()) {
        apply_rules(items, &rules);
    }
}

/// Whether a client that reads numbers as floats keeps the value: 2^53 - 1 and 1e300 pass, but the integer 2^53 fails.
fn is_portable(value: &Value) -> bool {
    value.is_f64()
        || value
            .as_f64()
            .is_none_or(|whole| whole.abs() <= MAX_SAFE_INTEGER)
}

/// A bound that is there stays if it is tighter, since it is enforced: `range(max = 999)` on a `u8` gives 255.
fn tighten(schema: &mut Schema, keyword: &str, limit: &Value) {
    if limit.is_number() && is_portable(limit) {
        schema.constrain(keyword, limit.clone());
    }
}

/// schemars' `extend`, which adds or replaces any keyword. The result has to stay in the plain subset.
fn extend(schema: &mut Schema, extension: Keywords, is_root: bool, sharing: &mut Sharing) {
    let mut annotations = take(&mut schema.annotations);
    let mut foreign = Keywords::new();
    for (keyword, value) in extension {
        // `"x-order": 1` and `"deprecated": true` are for programs, which would not find them in a description.
        if keyword.starts_with("x-") || keyword == "deprecated" {
            annotations.keywords.insert(keyword, value);
        } else if is_root && matches!(keyword.as_str(), "anyOf" | "oneOf") {
            // A tool's root has to stay one object.
            annotations.note_keyword(&keyword, &value);
        } else {
            foreign.insert(keyword, value);
        }
    }
    let mut added = sharing.embed(foreign.into());
    let mut words = take(&mut added.annotations);
    if !words.description.is_empty() {
        annotations.description.clear();
    }
    words.add(annotations);
    let mut combined = Vec::new();
    for added in branches(&added) {
        // `{"enum": [1, 2]}` narrows the integer of "integer or null". `{"type": "string"}` replaces both.
        let agrees = |own: &&Schema| match (own.kind, added.kind) {
            (Some(own), Some(new)) => common_kind(own, new).is_some(),
            _ => true,
        };
        let own: Vec<_> = branches(schema).iter().filter(agrees).collect();
        if own.is_empty() {
            combined.push(added.clone());
        }
        combined.extend(
            own.into_iter()
                .map(|own| replaced(own.clone(), added.clone())),
        );
    }
    *schema = Schema::any_of(combined);
    words.add(take(&mut schema.annotations));
    schema.annotations = words;
}

/// The branches of a choice. Any other schema is its own only branch.
fn branches(schema: &Schema) -> &[Schema] {
    match &schema.any_of[..] {
        [] => std::slice::from_ref(schema),
        branches => branches,
    }
}

/// Each keyword of `new` replaces that of `own`, as in schemars. `properties` and `required` add up, so that no field
/// which is read goes missing.
fn replaced(mut own: Schema, new: Schema) -> Schema {
    if own.kind == Some(Kind::Null) {
        return own;
    }
    own.kind = new.kind.or(own.kind);
    own.reference = new.reference.or(own.reference);
    own.items = new.items.or(own.items);
    if !new.prefix.is_empty() {
        own.prefix = new.prefix;
    }
    if new.is_closed || new.additional.is_some() {
        (own.is_closed, own.additional) = (new.is_closed, new.additional);
    }
    own.constraints.extend(new.constraints);
    own.annotations.add(new.annotations);
    let is_replaced = |key: &String| new.properties.iter().any(|(new, _)| new == key);
    own.properties.retain(|(key, _)| !is_replaced(key));
    own.properties.extend(new.properties);
    own.required.extend(new.required);
    dedup(&mut own.required);
    own
}
