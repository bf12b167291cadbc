//! A model with typical mistakes.

use example_support::scripted::Reply;
use serde_json::Value;

pub fn reply(request: &Value) -> Reply {
    let history = request["messages"]
        .as_array()
        .map_or(&[][..], Vec::as_slice);
    let turns = history
        .iter()
        .filter(|message| message["role"] == "assistant");
    match turns.count() {
        // The wrong key is reported.
        0 => Reply::Calls(&[("add", r#"{"items": ["tent", "map"]}"#)]),
        // The list in a string is recovered.
        1 => Reply::Calls(&[("add", r#"{"notes": "['tent', 'map']"}"#)]),
        // The stream drops before the arguments. Read as `{}`, this would delete every note.
        2 => Reply::Dropped("delete", ""),
        3 => Reply::Text(r#"<tool_call>{"name": "list", "arguments": {}}</tool_call>"#),
        _ if history.last().is_some_and(is_result) => Reply::Text("You need a tent and a map."),
        _ => Reply::Calls(&[("list", "{}")]),
    }
}

fn is_result(message: &Value) -> bool {
    let text = message["content"].as_str().unwrap_or_default();
    message["role"] == "tool" || text.starts_with("<tool_response>")
}
