//! What a schema says in words because no keyword may say it.
//!
//! Notes wait under a key of their own until the schema is finished, since a field's docs replace the description of
//! its type. `{"description": "A name.", "$notes": ["maxLength: 8"]}` ends as `"A name.\n\nmaxLength: 8"`.

use serde_json::Value;

use super::node::{Schema, set, split_off, take, take_list};
use crate::support::vectors::{CollectVec, sort_by};

pub(super) const NOTES: &str = "$notes";

/// Marks an optional property for which `null` means something else than leaving it out. It is never advertised.
pub(super) const PATCH: &str = "$patch";

/// Keeps a text for the end of the description.
pub(super) fn note(schema: &mut Schema, text: String) {
    if let Value::Array(notes) = schema
        .entry(NOTES)
        .or_insert_with(|| Value::Array(Vec::new()))
    {
        notes.push(text.into());
    }
}

/// Notes `format: uri` or `default: "1"`. Only a default keeps its quotes, since the model has to tell `"1"` from `1`.
pub(super) fn note_keyword(schema: &mut Schema, keyword: &str, value: &Value) {
    match value {
        Value::String(text) if keyword != "default" => note(schema, format!("{keyword}: {text}")),
        _ => note(schema, format!("{keyword}: {value}")),
    }
}

/// Turns the keywords that `refused` picks into notes.
pub(super) fn move_to_notes(schema: &mut Schema, refused: &dyn Fn(&str, &Value) -> bool) {
    let moved = split_off(schema, &|keyword, value| {
        keyword != NOTES && keyword != PATCH && refused(keyword, value)
    });
    for (keyword, value) in moved {
        note_keyword(schema, &keyword, &value);
    }
}

/// Writes the notes of this one schema into its description.
pub(super) fn write_notes(schema: &mut Schema) {
    take(schema, PATCH);
    let Some(notes) = take_list(schema, NOTES) else {
        return;
    };
    let mut notes = notes.iter().filter_map(Value::as_str).collect_vec();
    // The text must not depend on whether serde_json keeps the order of keys.
    sort_by(&mut notes, &Ord::cmp);
    notes.dedup();
    append(schema, &notes.join(", "));
}

/// Adds a paragraph to the description.
pub(super) fn append(schema: &mut Schema, paragraph: &str) {
    match schema.get_mut("description") {
        _ if paragraph.is_empty() => {}
        Some(Value::String(description)) if !description.is_empty() => {
            description.extend(["\n\n", paragraph])
        }
        _ => set(schema, "description", Some(paragraph)),
    }
}

/// Whether a keyword only tells the model something, and refuses no value.
pub(super) fn is_annotation(keyword: &str) -> bool {
    matches!(
        keyword,
        "description" | "title" | "default" | "examples" | NOTES | PATCH
    )
}

pub(super) fn take_annotations(schema: &mut Schema) -> Schema {
    split_off(schema, &|keyword, _| is_annotation(keyword))
}

/// Moves the annotations of `inner` to `outer`. Descriptions and notes add up; otherwise the outer one wins.
pub(super) fn move_annotations(inner: &mut Schema, outer: &mut Schema) {
    for (keyword, value) in take_annotations(inner) {
        match (keyword.as_str(), outer.get_mut(&keyword), value) {
            (_, None, value) => _ = outer.insert(keyword, value),
            (NOTES, Some(Value::Array(notes)), Value::Array(mut more)) => notes.append(&mut more),
            ("description", Some(own), Value::String(text)) if *own != text => append(outer, &text),
            _ => {}
        }
    }
}
