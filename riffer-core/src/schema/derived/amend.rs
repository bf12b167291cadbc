//! Adds the keywords of schemars' attributes to a schema that is already in the plain subset.

use std::mem::take;

use serde_json::Value;

use super::describe::list_positions;
use super::sharing::Sharing;
use crate::json::Kind;
use crate::schema::annotations::Keywords;
use crate::schema::plain::{MAX_SAFE_INTEGER, Schema};
use crate::schema::types::{common_kind, dedup};
use crate::shape::{Extras, Keyword};

/// Applies the keywords in their order, except that `extend` comes last, as it does in schemars.
pub(super) fn amend(schema: &mut Schema, extras: &Extras, is_root: bool, sharing: &mut Sharing) {
    let mut examples = Vec::new();
    let mut extension = Keywords::new();
    for keyword in (extras.keywords)() {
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
    // A client would round `u64::MAX`, so the description says "default: 18446744073709551615".
    if !default.is_f64()
        && default
            .as_f64()
            .is_some_and(|it| it.abs() > MAX_SAFE_INTEGER)
    {
        schema.annotations.note_keyword("default", &default);
    } else if !default.is_null() {
        annotate(schema, "default", default);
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
    for added in added.branches() {
        // `{"enum": [1, 2]}` narrows the integer of "integer or null". `{"type": "string"}` replaces both.
        let agrees = |own: &&Schema| match (own.kind, added.kind) {
            (Some(own), Some(new)) => common_kind(own, new).is_some(),
            _ => true,
        };
        let own: Vec<_> = schema.branches().iter().filter(agrees).collect();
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
