//! Joins the pieces in which a stream sends a message's members.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

/// Strings that a server repeats in every piece, instead of continuing them.
const LABELS: [&str; 5] = ["role", "id", "type", "format", "name"];
/// Items of a list that a stream sends in several pieces.
const SPLIT_ITEMS: [&str; 4] = ["text", "thinking", "reasoning.text", "reasoning.summary"];

/// Appends to the string under `key` of an object.
pub(super) fn append(object: &mut Value, key: &str, piece: &str) {
    let Some(Value::String(whole)) = object.get_mut(key) else {
        object[key] = piece.into();
        return;
    };
    match key {
        "redactedContent" | "bytes" if append_base64(whole, piece).is_some() => {}
        "signature" if whole == piece => {}
        _ => whole.push_str(piece),
    }
}

/// Bedrock encodes each piece of bytes by itself, so padding has to go from between them.
fn append_base64(whole: &mut String, piece: &str) -> Option<()> {
    let last_group = whole.len().checked_sub(4)?;
    let mut bytes = BASE64_STANDARD
        .decode(&whole.as_bytes()[last_group..])
        .ok()?;
    BASE64_STANDARD.decode_vec(piece, &mut bytes).ok()?;
    whole.truncate(last_group);
    BASE64_STANDARD.encode_string(bytes, whole);
    Some(())
}

/// Joins strings and lists, and merges objects. Any other value replaces the one under `key`, unless it is `null`.
pub(super) fn merge(object: &mut Value, key: &str, piece: Value) {
    let is_label = LABELS.contains(&key) || key.ends_with("signature");
    match (&mut object[key], piece) {
        (_, Value::Null) => {}
        (Value::Array(_) | Value::String(_), piece) if piece == "" => {}
        (Value::String(_), Value::String(piece)) if !is_label => append(object, key, &piece),
        (whole @ Value::Object(_), piece @ Value::Object(_)) => merge_all(whole, piece),
        // Mistral changes between a string and a list of parts within one stream.
        (whole @ Value::Array(_), piece @ (Value::Array(_) | Value::String(_)))
        | (whole @ Value::String(_), piece @ Value::Array(_)) => {
            let mut items = into_parts(whole.take());
            for piece in into_parts(piece) {
                extend(&mut items, piece);
            }
            *whole = Value::Array(items);
        }
        (whole, piece) => *whole = piece,
    }
}

pub(super) fn merge_all(object: &mut Value, pieces: Value) {
    if let Value::Object(pieces) = pieces {
        for (key, piece) in pieces {
            merge(object, &key, piece);
        }
    }
}

fn into_parts(content: Value) -> Vec<Value> {
    match content {
        Value::Array(parts) => parts,
        _ if content == "" => Vec::new(),
        _ => vec![json!({"type": "text", "text": content})],
    }
}

fn extend(items: &mut Vec<Value>, piece: Value) {
    let is_signed = has_text(&piece, "signature");
    match items.last_mut() {
        Some(last) if continues(last, &piece) => {
            // LiteLLM's signed piece repeats all the text before it.
            for key in ["thinking", "text"] {
                if is_signed
                    && has_text(&piece, key)
                    && text(&piece, key).starts_with(text(last, key))
                {
                    last[key] = "".into();
                }
            }
            merge_all(last, piece);
        }
        Some(last) if is_signed && *last == piece => {}
        _ => items.push(piece),
    }
}

/// Whether `piece` is more of `last`. A signature comes last, so what follows it is another item.
fn continues(last: &Value, piece: &Value) -> bool {
    let agrees = |key| last[key] == piece[key] || last[key].is_null() || piece[key].is_null();
    SPLIT_ITEMS.contains(&text(piece, "type"))
        && last["type"] == piece["type"]
        && agrees("index")
        && agrees("id")
        && !has_text(last, "signature")
}

/// The string under `key`, or `""`.
pub(super) fn text<'a>(object: &'a Value, key: &str) -> &'a str {
    object[key].as_str().unwrap_or_default()
}

pub(super) fn has_text(object: &Value, key: &str) -> bool {
    !text(object, key).is_empty()
}
