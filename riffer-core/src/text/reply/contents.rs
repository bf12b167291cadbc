//! What a complete value holds: whether it is a template or a schema, has a type's keys, or equals another.
//!
//! The lexer has already checked its syntax and its depth.

use std::collections::HashSet;

use serde_json::Value;

use crate::json::{Cursor, Kind, Scan};
use crate::shape::RootFacts;
use crate::support::names::near_miss;

/// Whether the shape is an object with a fixed set of keys, by which its answer can be recognised.
pub(super) fn has_closed_keys(shape: &dyn RootFacts) -> bool {
    shape.is_object() && !shape.takes_any_key()
}

pub(super) fn is_own_key(key: &str, shape: &dyn RootFacts) -> bool {
    shape.any_key(&|name| near_miss(key, name))
}

/// Whether any key at any depth is one of the shape's.
pub(super) fn has_own_key(json: &str, shape: &dyn RootFacts) -> bool {
    strings(json).any(|(text, value)| value.is_some() && is_own_key(&text, shape))
}

/// Whether it has strings, and all of them are `...` or a name in angle brackets.
pub(super) fn is_template(json: &str) -> bool {
    let is_placeholder = |text: &str| {
        let is_name = text.starts_with('<') && text.find('>') == Some(text.len() - 1);
        is_name || matches!(text, "..." | "…")
    };
    let mut texts = strings(json)
        .filter(|(_, value)| value.is_none())
        .peekable();
    texts.peek().is_some() && texts.all(|(text, _)| is_placeholder(&text))
}

pub(super) fn can_be_answer(json: &str, shape: &dyn RootFacts) -> bool {
    if shape.is_sequence() {
        return json.starts_with('[');
    }
    // For a shape with the field `city`, `{"City": 7}` and `{}` can be the answer, and `{"page": 2}` cannot.
    let fits = !has_closed_keys(shape) || json == "{}" || has_own_key(json, shape);
    // An echoed `{"type": "object", "properties": {...}}` is no answer, unless the shape has such fields itself.
    fits && (!is_schema(json)
        || shape.any_key(&|name| matches!(name, "properties" | "items" | "$schema")))
}

/// Whether the text starts with `[]`.
pub(super) fn is_empty_array(json: &str) -> bool {
    json.strip_prefix('[')
        .is_some_and(|rest| rest.trim_start().starts_with(']'))
}

pub(super) fn is_schema(json: &str) -> bool {
    if !json.contains(r#""properties""#) && !json.contains(r#""items""#) {
        return false;
    }
    let value: Value = serde_json::from_str(json).unwrap_or_default();
    // `{"type": "object", "properties": {"city": "Oslo"}}` is an answer dressed up as a schema: `"Oslo"` is no schema.
    let describes_fields = value["properties"]
        .as_object()
        .is_some_and(|fields| fields.values().all(Value::is_object));
    describes_fields || (value["type"] == "array" && value["items"].is_object())
}

/// The items of an array, or of the arrays that are an object's members.
pub(super) fn items(json: &str) -> HashSet<Value> {
    let lists = match serde_json::from_str(json).unwrap_or_default() {
        Value::Object(members) => members.into_values().collect(),
        list => vec![list],
    };
    lists
        .iter()
        .filter_map(Value::as_array)
        .flatten()
        .cloned()
        .collect()
}

/// Each string at any depth. A key comes with the text from its value on.
pub(super) fn strings(json: &str) -> impl Iterator<Item = (String, Option<&str>)> {
    let mut rest = json;
    std::iter::from_fn(move || {
        let mut cursor = Cursor::new(rest, rest.find('"')?).lenient(true);
        let text = cursor.string().ok()?.to_owned();
        rest = rest[cursor.position()..].trim_start();
        Some((text, rest.strip_prefix(':').map(str::trim_start)))
    })
}

/// A form that two values share only if they differ in white space, escapes or the order of keys. Unlike a
/// `Value`, it loses neither digits nor repeated keys.
pub(super) fn canonical(json: &str, cursor: &mut Cursor<'_>) -> Scan<String> {
    let mut parts = Vec::new();
    match cursor.peek()? {
        Kind::String => Ok(format!("{:?}", cursor.string()?)),
        Kind::Array => {
            cursor.take_bracket();
            while cursor.next_item(parts.is_empty())? {
                parts.push(canonical(json, cursor)?);
            }
            Ok(format!("[{}]", parts.join(",")))
        }
        Kind::Object => {
            cursor.take_bracket();
            while cursor.next_member(parts.is_empty())? {
                parts.push(format!("{:?}:", cursor.key()?) + &canonical(json, cursor)?);
            }
            parts.sort();
            Ok(format!("{{{}}}", parts.join(",")))
        }
        _ => {
            let start = cursor.position();
            cursor.skip(0)?;
            Ok(json[start..cursor.position()]
                .trim_end_matches(".0")
                .to_owned())
        }
    }
}
