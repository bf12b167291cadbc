//! Notices a whole reply that is a call without a marker. It is never read, because an answer can look the same.

use std::collections::HashMap;

use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::cursor::Cursor;

pub(super) fn is_call(reply: &str) -> bool {
    let reply = reply.trim_start_matches('\u{feff}').trim();
    let first_item = reply.strip_prefix('[').unwrap_or(reply);
    let mut cursor = Cursor {
        text: first_item,
        offset: 0,
    };
    if cursor.name().is_empty() {
        return reply.ends_with(['}', ']']) && starts_with_envelope(first_item);
    }
    // Llama's `[search(query="a")]`.
    let is_python = reply.starts_with('[')
        && reply.ends_with(")]")
        && cursor.eat("(")
        && (cursor.name().is_empty() || cursor.sees("="));
    is_python || cursor.sees("[ARGS]{")
}

fn starts_with_envelope(text: &str) -> bool {
    const KEYS: [&str; 5] = ["name", "arguments", "parameters", "type", "id"];
    let mut objects = Deserializer::from_str(text).into_iter::<HashMap<String, &RawValue>>();
    let Some(Ok(object)) = objects.next() else {
        return false;
    };
    object.contains_key("name")
        && (object.contains_key("arguments") || object.contains_key("parameters"))
        && object.keys().all(|key| KEYS.contains(&key.as_str()))
}
