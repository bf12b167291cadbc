//! OpenAI's Chat Completions API.

use serde_json::{Value, json};

use super::api::{Api, Call, items, parse};
use super::reply::{INPUT_TOKENS, OUTPUT_TOKENS, pieces};

pub(super) struct Chat {
    pub includes_usage: bool,
}

impl Api for Chat {
    fn start(&self) -> Vec<Value> {
        vec![chunk(json!({"role": "assistant"}), None)]
    }

    fn text(&self, text: &str) -> Vec<Value> {
        pieces(text)
            .map(|piece| chunk(json!({"content": piece}), None))
            .collect()
    }

    fn call(&self, call: &Call) -> Vec<Value> {
        let function = json!({"name": call.name});
        let mut deltas = vec![
            json!({"index": call.index, "id": call.id, "type": "function", "function": function}),
        ];
        for piece in pieces(call.arguments) {
            deltas.push(json!({"index": call.index, "function": {"arguments": piece}}));
        }
        deltas
            .iter()
            .map(|delta| chunk(json!({"tool_calls": [delta]}), None))
            .collect()
    }

    fn end_call(&self, _: &Call) -> Vec<Value> {
        Vec::new()
    }

    fn end(&self, has_calls: bool) -> Vec<Value> {
        let reason = if has_calls { "tool_calls" } else { "stop" };
        let mut events = vec![chunk(json!({}), Some(reason))];
        if self.includes_usage {
            let usage = json!({"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS});
            events.push(json!({"choices": [], "usage": usage}));
        }
        events.push(json!("[DONE]"));
        events
    }

    fn calls<'a>(&self, request: &'a Value) -> Vec<(&'a Value, Value)> {
        items(&request["messages"])
            .flat_map(|message| items(&message["tool_calls"]))
            .map(|call| (&call["id"], parse(&call["function"]["arguments"])))
            .collect()
    }

    fn results<'a>(&self, request: &'a Value) -> Vec<&'a Value> {
        items(&request["messages"])
            .filter_map(|message| message.get("tool_call_id"))
            .collect()
    }
}

fn chunk(delta: Value, reason: Option<&str>) -> Value {
    json!({"choices": [{"index": 0, "delta": delta, "finish_reason": reason}]})
}
