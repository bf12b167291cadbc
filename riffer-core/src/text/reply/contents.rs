//! What a complete value holds: whether it is a template or a schema, has a type's keys, or equals another.
//!
//! The lexer has already checked its syntax and its depth.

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
    any_string(&mut cursor(json), &mut |text, is_key| {
        is_key && is_own_key(text, shape)
    }) != Ok(false)
}

/// Whether it has strings, and all of them are `...` or a name in angle brackets.
pub(super) fn is_template(json: &str) -> bool {
    let mut has_placeholder = false;
    let mut is_filled_in = |text: &str, is_key: bool| {
        let name = text
            .strip_prefix('<')
            .and_then(|rest| rest.strip_suffix('>'));
        let is_placeholder =
            matches!(text, "..." | "…") || name.is_some_and(|name| !name.contains(['<', '>']));
        has_placeholder |= !is_key && is_placeholder;
        !is_key && !is_placeholder
    };
    any_string(&mut cursor(json), &mut is_filled_in) == Ok(false) && has_placeholder
}

pub(super) fn can_be_answer(json: &str, shape: &dyn RootFacts) -> bool {
    if shape.is_sequence() {
        return json.starts_with('[');
    }
    // An echoed `{"type": "object", "properties": {...}}` is no answer, unless the shape has such fields itself.
    if is_schema(json) && !shape.any_key(&|name| matches!(name, "properties" | "items" | "$schema"))
    {
        return false;
    }
    // For a shape with the field `city`, `{"City": 7}` and `{}` can be the answer, and `{"page": 2}` cannot.
    !has_closed_keys(shape) || (json.starts_with('{') && is_empty(json)) || has_own_key(json, shape)
}

pub(super) fn is_empty(json: &str) -> bool {
    json[1..].trim_start().starts_with([']', '}'])
}

pub(super) fn is_schema(json: &str) -> bool {
    let value: Value = serde_json::from_str(json).unwrap_or_default();
    // `{"type": "object", "properties": {"city": "Oslo"}}` is an answer dressed up as a schema: `"Oslo"` is no schema.
    let describes_fields = value["properties"]
        .as_object()
        .is_some_and(|fields| fields.values().all(Value::is_object));
    (describes_fields && (value["type"] == "object" || value["required"].is_array()))
        || (value["type"] == "array" && value["items"].is_object())
        || value["$schema"]
            .as_str()
            .is_some_and(|uri| uri.contains("json-schema.org"))
}

/// The keys of an object, each with the text of its value.
pub(super) fn members(json: &str) -> Scan<Vec<(String, &str)>> {
    let mut cursor = cursor(json);
    let mut members = Vec::new();
    cursor.open();
    while cursor.next_member(members.is_empty())? {
        let key = cursor.key()?.to_owned();
        let start = cursor.position();
        cursor.skip(usize::MAX)?;
        members.push((key, json[start..cursor.position()].trim_start()));
    }
    Ok(members)
}

/// A form that two values share only if they differ in white space, escapes or the order of keys. Unlike a
/// `Value`, it loses neither digits nor repeated keys.
pub(super) fn canonical(json: &str) -> String {
    fn write(json: &str, cursor: &mut Cursor<'_>) -> Scan<String> {
        let mut parts = Vec::new();
        match cursor.peek()? {
            Kind::String => Ok(format!("{:?}", cursor.string()?)),
            Kind::Array => {
                cursor.open();
                while cursor.next_item(parts.is_empty())? {
                    parts.push(write(json, cursor)?);
                }
                Ok(format!("[{}]", parts.join(",")))
            }
            Kind::Object => {
                cursor.open();
                while cursor.next_member(parts.is_empty())? {
                    parts.push(format!("{:?}:", cursor.key()?) + &write(json, cursor)?);
                }
                parts.sort();
                Ok(format!("{{{}}}", parts.join(",")))
            }
            _ => {
                let start = cursor.position();
                cursor.skip(0)?;
                let mut scalar = &json[start..cursor.position()];
                // `1.50` gives `1.5`, and `2.0` gives `2`.
                if scalar.contains('.') && !scalar.contains(['e', 'E']) {
                    scalar = scalar.trim_end_matches('0').trim_end_matches('.');
                }
                Ok(scalar.to_owned())
            }
        }
    }
    write(json, &mut cursor(json)).unwrap_or_default()
}

fn cursor(json: &str) -> Cursor<'_> {
    Cursor::new(json, 0).lenient(true)
}

/// Whether any string at any depth passes `test`, which is told whether it is a key.
fn any_string(cursor: &mut Cursor<'_>, test: &mut dyn FnMut(&str, bool) -> bool) -> Scan<bool> {
    let is_object = match cursor.peek()? {
        Kind::String => return Ok(test(cursor.string()?, false)),
        Kind::Array => false,
        Kind::Object => true,
        _ => return cursor.skip(0).map(|()| false),
    };
    let next = if is_object {
        Cursor::next_member
    } else {
        Cursor::next_item
    };
    let mut is_first = true;
    cursor.open();
    while next(cursor, std::mem::take(&mut is_first))? {
        if (is_object && test(cursor.key()?, true)) || any_string(cursor, test)? {
            return Ok(true);
        }
    }
    Ok(false)
}
