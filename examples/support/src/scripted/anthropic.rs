//! Anthropic's Messages API.

use serde_json::{Value, json};

use super::api::{Api, Call, items};
use super::reply::{INPUT_TOKENS, OUTPUT_TOKENS, pieces};

pub(super) struct Anthropic;

impl Api for Anthropic {
    fn start(&self) -> Vec<Value> {
        let usage = json!({"input_tokens": INPUT_TOKENS, "output_tokens": 1});
        let message =
            json!({"type": "message", "role": "assistant", "content": [], "usage": usage});
        vec![json!({"type": "message_start", "message": message})]
    }

    fn text(&self, text: &str) -> Vec<Value> {
        let mut events = vec![start_block(0, json!({"type": "text", "text": ""}))];
        for piece in pieces(text) {
            events.push(delta(0, json!({"type": "text_delta", "text": piece})));
        }
        events.push(stop_block(0));
        events
    }

    fn call(&self, call: &Call) -> Vec<Value> {
        let block = json!({"type": "tool_use", "id": call.id, "name": call.name, "input": {}});
        let mut events = vec![start_block(call.index, block)];
        for piece in pieces(call.arguments) {
            let piece = json!({"type": "input_json_delta", "partial_json": piece});
            events.push(delta(call.index, piece));
        }
        events
    }

    fn end_call(&self, call: &Call) -> Vec<Value> {
        vec![stop_block(call.index)]
    }

    fn end(&self, has_calls: bool) -> Vec<Value> {
        let reason = if has_calls { "tool_use" } else { "end_turn" };
        let usage = json!({"output_tokens": OUTPUT_TOKENS});
        vec![
            json!({"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}),
            json!({"type": "message_stop"}),
        ]
    }

    fn calls<'a>(&self, request: &'a Value) -> Vec<(&'a Value, Value)> {
        blocks(request, "tool_use")
            .map(|call| (&call["id"], call["input"].clone()))
            .collect()
    }

    fn results<'a>(&self, request: &'a Value) -> Vec<&'a Value> {
        blocks(request, "tool_result")
            .map(|result| &result["tool_use_id"])
            .collect()
    }
}

fn start_block(index: usize, block: Value) -> Value {
    json!({"type": "content_block_start", "index": index, "content_block": block})
}

fn delta(index: usize, delta: Value) -> Value {
    json!({"type": "content_block_delta", "index": index, "delta": delta})
}

fn stop_block(index: usize) -> Value {
    json!({"type": "content_block_stop", "index": index})
}

fn blocks<'a>(request: &'a Value, kind: &str) -> impl Iterator<Item = &'a Value> {
    items(&request["messages"])
        .flat_map(|message| items(&message["content"]))
        .filter(move |block| block["type"] == kind)
}
