//! OpenAI's Responses API.

use serde_json::{Value, json};

use super::api::{Api, Call, items, parse};
use super::reply::{INPUT_TOKENS, OUTPUT_TOKENS, pieces};

pub(super) struct Responses;

impl Api for Responses {
    fn start(&self) -> Vec<Value> {
        vec![json!({"type": "response.created", "response": {"status": "in_progress"}})]
    }

    fn text(&self, text: &str) -> Vec<Value> {
        let mut events = vec![item("added", 0, message("in_progress", json!([])))];
        events.extend(pieces(text).map(|piece| delta("output_text", 0, piece)));
        let content = json!([{"type": "output_text", "text": text, "annotations": []}]);
        events.push(item("done", 0, message("completed", content)));
        events
    }

    fn call(&self, call: &Call) -> Vec<Value> {
        let mut events = vec![item("added", call.index, function_call(call, ""))];
        for piece in pieces(call.arguments) {
            events.push(delta("function_call_arguments", call.index, piece));
        }
        events
    }

    fn end_call(&self, call: &Call) -> Vec<Value> {
        let whole = function_call(call, call.arguments);
        vec![item("done", call.index, whole)]
    }

    fn end(&self, _: bool) -> Vec<Value> {
        let usage = json!({"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS});
        let response = json!({"status": "completed", "usage": usage});
        vec![json!({"type": "response.completed", "response": response})]
    }

    fn calls<'a>(&self, request: &'a Value) -> Vec<(&'a Value, Value)> {
        items(&request["input"])
            .filter(|item| item["type"] == "function_call")
            .map(|call| (&call["call_id"], parse(&call["arguments"])))
            .collect()
    }

    fn results<'a>(&self, request: &'a Value) -> Vec<&'a Value> {
        items(&request["input"])
            .filter(|item| item["type"] == "function_call_output")
            .map(|result| &result["call_id"])
            .collect()
    }
}

fn message(status: &str, content: Value) -> Value {
    json!({"type": "message", "id": "msg_1", "role": "assistant", "status": status, "content": content})
}

fn function_call(call: &Call, arguments: &str) -> Value {
    json!({"type": "function_call", "call_id": call.id, "name": call.name, "arguments": arguments})
}

fn item(stage: &str, index: usize, item: Value) -> Value {
    json!({"type": format!("response.output_item.{stage}"), "output_index": index, "item": item})
}

fn delta(kind: &str, index: usize, piece: &str) -> Value {
    json!({"type": format!("response.{kind}.delta"), "output_index": index, "delta": piece})
}
