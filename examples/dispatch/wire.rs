//! Finds the tool calls in what a provider sent.

use riffer_runtime::Input;

use crate::raw::{Object, Raw};

/// Keys whose value is one call, or a list of calls.
const CALLS: [&str; 5] = ["tool_calls", "function", "function_call", "functionCall", "toolUse"];
/// Keys that lead to messages and their blocks, of which some may be calls.
const HOLDERS: [&str; 10] =
    ["choices", "candidates", "response", "messages", "message", "contents", "content", "parts", "input", "output"];
/// The keys and values by which providers say that a turn hit its length limit.
const LENGTH_LIMITS: [(&str, &str); 6] = [
    ("finish_reason", "length"),
    ("done_reason", "length"),
    ("status", "incomplete"),
    ("stop_reason", "max_tokens"),
    ("stopReason", "max_tokens"),
    ("finishReason", "MAX_TOKENS"),
];
/// Blocks that look like calls, but that the provider runs itself.
const NOT_OURS: [&str; 4] = ["server_tool_use", "mcp_tool_use", "mcp_call", "mcp_approval_request"];
/// Several times what any provider nests.
const MAX_DEPTH: usize = 32;

pub struct ToolCall {
    pub name: String,
    arguments: Arguments,
}

enum Arguments {
    /// A string that the model wrote.
    Text(String),
    /// A value inside the message, as it is written there.
    Value(String),
    Absent,
    Interrupted(String),
}

/// A call, or why this part of the message cannot be one.
pub type Found<'a> = (Raw<'a>, Result<ToolCall, &'static str>);

impl ToolCall {
    pub fn input(&self) -> Input<'_> {
        match &self.arguments {
            Arguments::Text(text) | Arguments::Value(text) => Input::Json(text),
            Arguments::Absent => Input::Absent,
            Arguments::Interrupted(text) => Input::Interrupted(text),
        }
    }

    /// Text shows whether it is complete. A value does not, since the provider may have closed its brackets.
    fn interrupt(&mut self) {
        self.arguments = Arguments::Interrupted(match &mut self.arguments {
            Arguments::Text(text) | Arguments::Interrupted(text) => std::mem::take(text),
            Arguments::Value(_) | Arguments::Absent => String::new(),
        });
    }
}

/// The calls in a call, message or response, or in an array of them. A message may well have none.
pub fn calls(value: Raw<'_>) -> Vec<Found<'_>> {
    match value.items() {
        Some(items) if items.is_empty() => vec![(value, Err("expected a tool call, not an empty array"))],
        _ => search(value, true, 0),
    }
}

/// Where a call is `expected`, a name is enough to make one, and what is no call or message is a mistake.
/// Among a message's blocks, only a `type` makes one.
fn search(value: Raw<'_>, expected: bool, depth: usize) -> Vec<Found<'_>> {
    let mistake = |complaint| vec![(value, Err(complaint))];
    if depth > MAX_DEPTH {
        return mistake("nested too deeply to be a message");
    }
    if let Some(items) = value.items() {
        return items.into_iter().flat_map(|item| search(item, expected, depth + 1)).collect();
    }
    let Some(object) = value.object() else {
        return if expected { mistake(r#"expected an object with a string "name""#) } else { Vec::new() };
    };
    let inside = |keys: &[&str], expected| -> Vec<_> {
        let values = keys.iter().filter_map(|key| object.get(key)).filter(|value| value.0 != "null");
        values.flat_map(|value| search(value, expected, depth + 1)).collect()
    };
    let mut found = match classify(&object, expected) {
        Part::Call => vec![(value, read_call(&object))],
        Part::Request => object.get("params").map_or(mistake(r#"expected "params""#), |it| search(it, true, depth + 1)),
        Part::Holder => inside(&HOLDERS, false).into_iter().chain(inside(&CALLS, true)).collect(),
        Part::Other => Vec::new(),
    };
    let at_limit = LENGTH_LIMITS.iter().any(|(key, reason)| object.string(key).as_deref() == Some(reason));
    if let (true, Some((_, Ok(last)))) = (at_limit, found.last_mut()) {
        last.interrupt();
    }
    found
}

enum Part {
    Call,
    /// MCP's `tools/call`.
    Request,
    Holder,
    Other,
}

fn classify(object: &Object<'_>, expected: bool) -> Part {
    let has = |key: &str| object.get(key).is_some();
    let [kind, role, method] = ["type", "role", "method"].map(|key| object.string(key).unwrap_or_default());
    match (kind.as_str(), role.as_str()) {
        _ if method == "tools/call" => Part::Request,
        ("tool_use" | "function_call", _) => Part::Call,
        (kind, _) if NOT_OURS.contains(&kind) => Part::Other,
        _ if expected && object.string("name").is_some() && (has("arguments") || !has("role")) => Part::Call,
        // What a tool or a person said may hold anything, and is never run.
        ("tool_result" | "function_call_output", _) | (_, "tool" | "function" | "user" | "system") => Part::Other,
        _ if CALLS.iter().chain(&HOLDERS).any(|key| has(key)) && !has("arguments") => Part::Holder,
        _ if expected && (has("arguments") || !["type", "role", "text", "jsonrpc"].into_iter().any(has)) => Part::Call,
        _ => Part::Other,
    }
}

fn read_call(call: &Object<'_>) -> Result<ToolCall, &'static str> {
    let name = call.string("name").ok_or(r#"expected an object with a string "name""#)?;
    let is_definition =
        ["parameters", "params", "input_schema", "inputSchema"].iter().any(|key| call.get(key).is_some());
    let arguments = match ["arguments", "input", "args"].map(|key| call.get(key)) {
        [Some(value), ..] => value.string().map_or_else(|| Arguments::Value(value.0.into()), Arguments::Text),
        [None, Some(value), None] | [None, None, Some(value)] => Arguments::Value(value.0.into()),
        [None, None, None] if !is_definition => Arguments::Absent,
        _ => return Err(r#"expected the arguments under one of "arguments", "input" and "args""#),
    };
    Ok(ToolCall { name, arguments })
}
