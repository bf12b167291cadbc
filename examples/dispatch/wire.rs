//! Finds the tool calls in a value. riffer-turn reads a response; the rest is for calls and messages on their own.

use riffer_runtime::{Input, Provider};
use riffer_turn::Turn;

use crate::raw::{Object, Raw};

/// Keys whose value is one call, or a list of calls.
const CALLS: [&str; 5] = [
    "tool_calls",
    "function",
    "function_call",
    "functionCall",
    "toolUse",
];
/// Keys that lead to messages and their blocks, of which some may be calls.
const HOLDERS: [&str; 10] = [
    "choices",
    "candidates",
    "response",
    "messages",
    "message",
    "contents",
    "content",
    "parts",
    "input",
    "output",
];
/// Blocks that look like calls, but that the provider runs itself.
const NOT_OURS: [&str; 4] = [
    "server_tool_use",
    "mcp_tool_use",
    "mcp_call",
    "mcp_approval_request",
];
/// Several times what any provider nests.
const MAX_DEPTH: usize = 32;

pub enum ToolCall {
    InTurn(riffer_turn::ToolCall),
    /// Nothing says how its turn ended.
    Alone {
        name: String,
        arguments: Option<String>,
    },
}

/// A call, or why this part of the message cannot be one.
pub type Found<'a> = (Raw<'a>, Result<ToolCall, String>);

impl ToolCall {
    pub fn name(&self) -> &str {
        match self {
            Self::InTurn(call) => call.name(),
            Self::Alone { name, .. } => name,
        }
    }

    pub fn input(&self) -> Input<'_> {
        match self {
            Self::InTurn(call) => call.input(),
            Self::Alone { arguments, .. } => arguments.into(),
        }
    }
}

/// The calls in a call, message or response, or in an array of them. A message may well have none.
pub fn calls(value: Raw<'_>) -> Vec<Found<'_>> {
    match value.items() {
        Some(items) if items.is_empty() => vec![(
            value,
            Err("expected a tool call, not an empty array".into()),
        )],
        _ => search(value, true, 0),
    }
}

/// Where a call is `expected`, a name is enough to make one, and what is no call or message is a mistake.
/// Among a message's blocks, only a `type` makes one.
fn search(value: Raw<'_>, expected: bool, depth: usize) -> Vec<Found<'_>> {
    let mistake = |complaint: &str| vec![(value, Err(complaint.into()))];
    if depth > MAX_DEPTH {
        return mistake("nested too deeply to be a message");
    }
    if let Some(items) = value.items() {
        return items
            .into_iter()
            .flat_map(|item| search(item, expected, depth + 1))
            .collect();
    }
    let Some(object) = value.object() else {
        return if expected {
            mistake(r#"expected an object with a string "name""#)
        } else {
            Vec::new()
        };
    };
    let inside = |keys: &[&str], expected| -> Vec<_> {
        let values = keys
            .iter()
            .filter_map(|key| object.get(key))
            .filter(|value| value.0 != "null");
        values
            .flat_map(|value| search(value, expected, depth + 1))
            .collect()
    };
    match classify(&object, expected) {
        Part::Call => vec![(value, read_call(&object).map_err(Into::into))],
        Part::Request => object
            .get("params")
            .map_or(mistake(r#"expected "params""#), |it| {
                search(it, true, depth + 1)
            }),
        Part::Holder => {
            match as_response(value, &object)
                .map(|(provider, body)| Turn::from_response(provider, &body))
            {
                Some(Ok(turn)) => turn
                    .calls()
                    .iter()
                    .map(|call| (value, Ok(ToolCall::InTurn(call.clone()))))
                    .collect(),
                Some(Err(error)) => mistake(&error.to_string()),
                None => inside(&HOLDERS, false)
                    .into_iter()
                    .chain(inside(&CALLS, true))
                    .collect(),
            }
        }
        Part::Other => Vec::new(),
    }
}

/// What says how a turn ended, as a whole response. Each choice or candidate is made one of its own.
fn as_response(value: Raw<'_>, object: &Object<'_>) -> Option<(Provider, String)> {
    let has = |key| object.get(key).is_some_and(|value| value.0 != "null");
    let json = value.0;
    Some(
        match [
            "finish_reason",
            "finishReason",
            "stopReason",
            "done_reason",
            "stop_reason",
        ]
        .into_iter()
        .find(|key| has(key))
        {
            Some("finish_reason") if has("message") => {
                (Provider::OpenAiChat, format!(r#"{{"choices": [{json}]}}"#))
            }
            // A log may put the reason into the message.
            Some("finish_reason") => (
                Provider::OpenAiChat,
                format!(r#"{{"choices": [{{"message": {json}, {}]}}"#, &json[1..]),
            ),
            Some("finishReason") => (Provider::Gemini, format!(r#"{{"candidates": [{json}]}}"#)),
            Some("stopReason") => (Provider::Bedrock, json.into()),
            Some("done_reason") => (Provider::Ollama, json.into()),
            Some(_) => (Provider::Anthropic, json.into()),
            None if has("status") && has("output") => (Provider::OpenAiResponses, json.into()),
            None if has("error") && has("choices") => (Provider::OpenAiChat, json.into()),
            None => return None,
        },
    )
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
    let [kind, role, method] =
        ["type", "role", "method"].map(|key| object.string(key).unwrap_or_default());
    match (kind.as_str(), role.as_str()) {
        _ if method == "tools/call" => Part::Request,
        ("tool_use" | "function_call", _) => Part::Call,
        (kind, _) if NOT_OURS.contains(&kind) => Part::Other,
        _ if expected && object.string("name").is_some() && (has("arguments") || !has("role")) => {
            Part::Call
        }
        // What a tool or a person said may hold anything, and is never run.
        ("tool_result" | "function_call_output", _)
        | (_, "tool" | "function" | "user" | "system") => Part::Other,
        _ if CALLS.iter().chain(&HOLDERS).any(|key| has(key)) && !has("arguments") => Part::Holder,
        _ if expected
            && (has("arguments") || !["type", "role", "text", "jsonrpc"].into_iter().any(has)) =>
        {
            Part::Call
        }
        _ => Part::Other,
    }
}

fn read_call(call: &Object<'_>) -> Result<ToolCall, &'static str> {
    let name = call
        .string("name")
        .ok_or(r#"expected an object with a string "name""#)?;
    let is_definition = ["parameters", "params", "input_schema", "inputSchema"]
        .iter()
        .any(|key| call.get(key).is_some());
    let arguments = match ["arguments", "input", "args"].map(|key| call.get(key)) {
        [Some(value), ..] => Some(value.string().unwrap_or_else(|| value.0.into())),
        [None, Some(value), None] | [None, None, Some(value)] => Some(value.0.into()),
        [None, None, None] if !is_definition => None,
        _ => return Err(r#"expected the arguments under one of "arguments", "input" and "args""#),
    };
    Ok(ToolCall::Alone { name, arguments })
}
