//! Notices a whole reply that is a call without a marker. It is never read, because an answer can look the same.

use super::cursor::Cursor;
use super::json_call;

pub(super) fn is_call(reply: &str) -> bool {
    let reply = reply.trim_start_matches('\u{feff}').trim();
    // Qwen2.5-Coder puts it in a fence.
    let fenced = reply
        .strip_prefix("```")
        .and_then(|rest| rest.strip_suffix("```"));
    let reply = fenced.map_or(reply, |code| {
        code.trim_start_matches(char::is_alphabetic).trim()
    });
    let first_item = reply.strip_prefix('[').unwrap_or(reply);
    let mut cursor = Cursor {
        text: first_item,
        offset: 0,
    };
    if cursor.name().is_empty() {
        return reply.ends_with(['}', ']']) && json_call::is_envelope(cursor);
    }
    // Llama's `[search(query="a")]`.
    let is_python = reply.starts_with('[')
        && reply.ends_with(")]")
        && cursor.eat("(")
        && (cursor.name().is_empty() || cursor.sees("="));
    is_python || cursor.sees("[ARGS]{")
}
