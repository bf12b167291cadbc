//! Joins the pieces in which a stream sends a message's members.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value};

use crate::json::Json;

/// Strings that a server repeats in every piece, instead of continuing them.
const LABELS: [&str; 5] = ["role", "id", "type", "format", "name"];
/// Items of a list that a stream sends in several pieces.
const SPLIT_ITEMS: [&str; 4] = ["text", "thinking", "reasoning.text", "reasoning.summary"];

/// Appends to the string under `key`.
pub(super) fn append(map: &mut Map<String, Value>, key: &str, piece: &str) {
    match map.get_mut(key) {
        Some(Value::String(text)) => append_text(text, key, piece),
        _ => _ = map.insert(key.into(), piece.into()),
    }
}

/// Adds to the array under `key`.
pub(super) fn push(map: &mut Map<String, Value>, key: &str, item: Value) {
    match map.get_mut(key) {
        Some(Value::Array(items)) => items.push(item),
        _ => _ = map.insert(key.into(), vec![item].into()),
    }
}

/// The same as [`merge`], without a `Value` for each piece of text.
pub(super) fn merge_json(map: &mut Map<String, Value>, key: &str, piece: Json<'_>) {
    match (map.get_mut(key), piece.string()) {
        (Some(Value::String(whole)), Some(piece)) => merge_text(whole, key, piece),
        _ => merge(map, key, piece.to_value()),
    }
}

fn merge_text(whole: &mut String, key: &str, piece: &str) {
    if !piece.is_empty() && (LABELS.contains(&key) || key.ends_with("signature")) {
        whole.clear();
    }
    append_text(whole, key, piece);
}

fn append_text(whole: &mut String, key: &str, piece: &str) {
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

/// Joins strings and lists, and merges objects. Any other value replaces the one before, unless it is `null`.
fn merge(map: &mut Map<String, Value>, key: &str, piece: Value) {
    let Some(whole) = map.get_mut(key) else {
        map.insert(key.into(), piece);
        return;
    };
    match (whole, piece) {
        (_, Value::Null) => {}
        (Value::Array(_), Value::String(piece)) if piece.is_empty() => {}
        (Value::String(whole), Value::String(piece)) => merge_text(whole, key, &piece),
        (Value::Object(whole), Value::Object(piece)) => merge_all(whole, piece),
        (Value::Array(whole), Value::Array(pieces)) => {
            pieces.into_iter().for_each(|piece| extend(whole, piece))
        }
        // Mistral changes between a string and a list of parts within one stream.
        (Value::Array(whole), Value::String(piece)) => extend(whole, text_part(piece)),
        (whole @ Value::String(_), Value::Array(pieces)) => {
            let mut parts = Vec::new();
            if let Value::String(text) = whole.take() {
                parts.extend((!text.is_empty()).then(|| text_part(text)));
            }
            pieces
                .into_iter()
                .for_each(|piece| extend(&mut parts, piece));
            *whole = parts.into();
        }
        (whole, piece) => *whole = piece,
    }
}

pub(super) fn merge_all(map: &mut Map<String, Value>, pieces: Map<String, Value>) {
    for (key, piece) in pieces {
        merge(map, &key, piece);
    }
}

fn text_part(text: String) -> Value {
    serde_json::json!({"type": "text", "text": text})
}

fn extend(items: &mut Vec<Value>, piece: Value) {
    match (items.last_mut(), piece) {
        (Some(Value::Object(last)), Value::Object(piece)) if continues(last, &piece) => {
            // LiteLLM's signed piece repeats all the text before it.
            for key in ["thinking", "text"] {
                if has_text(&piece, "signature")
                    && text(&piece, key).starts_with(text(last, key))
                    && has_text(&piece, key)
                {
                    last.insert(key.into(), "".into());
                }
            }
            merge_all(last, piece)
        }
        (Some(Value::Object(last)), Value::Object(piece))
            if has_text(&piece, "signature") && *last == piece => {}
        (_, piece) => items.push(piece),
    }
}

/// Whether `piece` is more of `last`. A signature comes last, so what follows it is another item.
fn continues(last: &Map<String, Value>, piece: &Map<String, Value>) -> bool {
    let agrees = |key| {
        last.get(key)
            .zip(piece.get(key))
            .is_none_or(|(a, b)| a == b || a.is_null() || b.is_null())
    };
    let is_split = piece
        .get("type")
        .and_then(Value::as_str)
        .is_some_and(|kind| SPLIT_ITEMS.contains(&kind));
    is_split
        && last.get("type") == piece.get("type")
        && agrees("index")
        && agrees("id")
        && !has_text(last, "signature")
}

/// The string under `key`, or `""`.
pub(super) fn text<'a>(map: &'a Map<String, Value>, key: &str) -> &'a str {
    map.get(key).and_then(Value::as_str).unwrap_or_default()
}

pub(super) fn has_text(map: &Map<String, Value>, key: &str) -> bool {
    !text(map, key).is_empty()
}
