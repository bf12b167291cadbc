//! Adds the keywords of schemars' attributes to a schema that is already in the plain subset.

use serde_json::Value;

use super::describe::list_positions;
use super::keywords::{MAX_SAFE_INTEGER, add_pattern, bound, set_format};
use super::node::{
    Schema, any_of, branches_mut, into_schema, set, split_off, take, take_list, take_map, type_of,
};
use super::notes::{NOTES, is_annotation, move_to_notes, note, note_keyword, take_annotations};
use super::sharing::Sharing;
use crate::shape::{Keyword, Rules};
use crate::support::vectors::{CollectVec, retain};

/// Applies the keywords in their order, except that `extend` comes last, as it does in schemars.
pub(super) fn amend(
    schema: &mut Schema,
    keywords: Vec<Keyword>,
    is_root: bool,
    sharing: &mut Sharing,
) {
    let mut examples = Vec::new();
    let mut extension = Schema::new();
    for keyword in keywords {
        match keyword {
            Keyword::Title(title) if title.is_empty() => {}
            Keyword::Title(title) => set(schema, "title", Some(title)),
            Keyword::Default(default) => set_default(schema, default.unwrap_or_default()),
            Keyword::Example(example) => examples.extend(example),
            Keyword::Extend(key, value) => _ = extension.insert(key.into(), value),
            Keyword::Positions(docs) => list_positions(schema, &docs),
        }
    }
    if !examples.is_empty() {
        schema.insert("examples".into(), examples.into());
    }
    if !extension.is_empty() {
        extend(schema, extension, is_root, sharing);
    }
}

/// A default of `null` is not stated, since that is what a model expects of a field that it leaves out.
pub(super) fn set_default(schema: &mut Schema, default: Value) {
    match default {
        Value::Null => {}
        // A client would round `u64::MAX`, so the description says "default: 18446744073709551615".
        _ if !is_portable(&default) => note_keyword(schema, "default", &default),
        _ => set(schema, "default", Some(default)),
    }
}

/// Adds constraints to a schema that was built without them, such as one from `schema_with`. Each goes to the branches
/// whose type it is about, and a branch without a type may be of any.
pub(super) fn apply_rules(schema: &mut Schema, rules: &Rules) {
    if schema.contains_key("anyOf") {
        return branches_mut(schema)
            .into_iter()
            .for_each(|branch| apply_rules(branch, rules));
    }
    let own = type_of(schema).map(str::to_owned);
    let may_be = |name: &str| own.as_deref().is_none_or(|own| own == name);
    let numbers = rules.bounds().map(|limit| limit.map(bound));
    let lengths = rules.length_bounds().map(|limit| limit.map(Value::from));
    for (applies, keywords, limits) in [
        (
            may_be("number") || may_be("integer"),
            ["minimum", "maximum"],
            &numbers,
        ),
        (may_be("string"), ["minLength", "maxLength"], &lengths),
        (may_be("array"), ["minItems", "maxItems"], &lengths),
    ] {
        for (keyword, limit) in keywords.into_iter().zip(limits) {
            if let Some(limit) = limit.as_ref().filter(|_| applies) {
                tighten(schema, keyword, limit);
            }
        }
    }
    if may_be("string") {
        rules
            .all_patterns()
            .for_each(|pattern| add_pattern(schema, pattern));
        rules
            .format
            .into_iter()
            .for_each(|format| set_format(schema, format));
    }
    if let (Some(Value::Object(items)), Some(rules)) = (schema.get_mut("items"), rules.for_items())
    {
        apply_rules(items, &rules);
    }
}

/// Whether a client that reads numbers as floats keeps the value: 2^53 - 1 and 1e300 pass, but the integer 2^53 fails.
fn is_portable(value: &Value) -> bool {
    value.is_f64()
        || value
            .as_f64()
            .is_none_or(|whole| whole.abs() <= MAX_SAFE_INTEGER as f64)
}

/// A bound that is there stays if it is tighter, since it is enforced: `range(max = 999)` on a `u8` gives 255.
fn tighten(schema: &mut Schema, keyword: &str, limit: &Value) {
    let Some(new) = limit.as_f64().filter(|_| is_portable(limit)) else {
        return;
    };
    let is_tighter = |old: f64| {
        if keyword.starts_with("min") {
            new > old
        } else {
            new < old
        }
    };
    if schema
        .get(keyword)
        .and_then(Value::as_f64)
        .is_none_or(is_tighter)
    {
        schema.insert(keyword.into(), limit.clone());
    }
}

/// schemars' `extend`, which adds or replaces any keyword. The result has to stay in the plain subset.
fn extend(schema: &mut Schema, mut extension: Schema, is_root: bool, sharing: &mut Sharing) {
    // `"x-order": 1` and `"deprecated": true` are for programs, which would not find them in a description.
    let verbatim = split_off(&mut extension, &|keyword, _| {
        keyword.starts_with("x-") || keyword == "deprecated"
    });
    let mut choices = Schema::new();
    if is_root {
        // A tool's root has to stay one object, so an `anyOf` or `oneOf` that is added there is only described.
        choices = split_off(&mut extension, &|keyword, _| {
            matches!(keyword, "anyOf" | "oneOf")
        });
        move_to_notes(&mut choices, &|_, _| true);
    }
    let mut added = sharing.embed(extension.into());
    for part in [&mut added, &mut choices] {
        for text in take_list(part, NOTES).unwrap_or_default() {
            note(schema, text.as_str().unwrap_or_default().into());
        }
    }
    schema.extend(take_annotations(&mut added));
    if !added.is_empty() {
        let constraints = split_off(schema, &|keyword, _| {
            !is_annotation(keyword) && !keyword.starts_with("x-")
        });
        let own = branches(constraints);
        let mut combined = Vec::new();
        for added in branches(added) {
            combined.append(&mut combine(&own, &added));
        }
        let annotations = std::mem::take(schema);
        *schema = any_of(combined);
        schema.extend(annotations);
    }
    schema.extend(verbatim);
}

/// `{"type": "string"}` added to an integer replaces it. `{"enum": [1, 2]}` added to "integer or null" narrows the
/// integer.
fn combine(own: &[Schema], added: &Schema) -> Vec<Schema> {
    let is_number = |name: &str| matches!(name, "integer" | "number");
    let agrees = |own: &&Schema| match (type_of(own), type_of(added)) {
        (Some(own), Some(new)) => own == new || (is_number(own) && is_number(new)),
        _ => true,
    };
    let combined = own
        .iter()
        .filter(agrees)
        .map(|own| overwritten(own.clone(), added.clone()))
        .collect_vec();
    if combined.is_empty() {
        vec![added.clone()]
    } else {
        combined
    }
}

/// The keywords of `added` replace those of `own`, except that `properties` and `required` add up, so that no field
/// which is read goes missing.
fn overwritten(mut own: Schema, mut added: Schema) -> Schema {
    // `{"minimum": 1}` added to "integer or null" leaves the `null` branch alone.
    if type_of(&own) == Some("null") {
        return own;
    }
    if let Some(Value::Object(properties)) = own.get_mut("properties") {
        properties.extend(take_map(&mut added, "properties"));
    }
    if let Some(Value::Array(required)) = own.get_mut("required") {
        let mut more = take_list(&mut added, "required").unwrap_or_default();
        retain(&mut more, &mut |key| !required.contains(key));
        required.append(&mut more);
    }
    // `{"type": "array"}` was adapted to have `"items": {}`, which must not replace the field's own items.
    let adds_empty_items = added
        .get("items")
        .and_then(Value::as_object)
        .is_some_and(Schema::is_empty);
    if adds_empty_items && own.contains_key("items") {
        take(&mut added, "items");
    }
    own.extend(added);
    own
}

/// The branches of a choice, each with the keywords that stood beside it. Any other schema is its own only branch.
fn branches(mut schema: Schema) -> Vec<Schema> {
    match take_list(&mut schema, "anyOf") {
        Some(all) => all
            .into_iter()
            .map(|branch| overwritten(into_schema(branch), schema.clone()))
            .collect_vec(),
        None => vec![schema],
    }
}
