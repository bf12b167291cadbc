//! Writes a turn as each provider streams it.

use riffer_runtime::Provider;
use serde_json::{Value, json};

pub const PROVIDERS: [Provider; 6] = [
    Provider::OpenAiChat,
    Provider::OpenAiResponses,
    Provider::Anthropic,
    Provider::Gemini,
    Provider::Bedrock,
    Provider::Ollama,
];

/// What a model says, in the pieces in which it is sent.
pub struct Script {
    pub text: Vec<String>,
    /// The arguments of each call of `write`. Joined, they are a JSON object.
    pub calls: Vec<Vec<String>>,
    pub hits_limit: bool,
}

pub fn frame(provider: Provider, events: &[Value]) -> String {
    let frame = |event: &Value| match (provider, event["type"].as_str()) {
        (Provider::Bedrock | Provider::Ollama, _) => format!("{event}\n"),
        (Provider::Gemini, _) => format!("data: {event}\r\n\r\n"),
        (_, Some(kind)) => format!("event: {kind}\ndata: {event}\n\n"),
        (_, None) => format!("data: {event}\n\n"),
    };
    events.iter().map(frame).collect()
}

impl Script {
    pub fn events(&self, provider: Provider) -> Vec<Value> {
        match provider {
            Provider::OpenAiResponses => self.responses(),
            Provider::Anthropic => self.anthropic(),
            Provider::Gemini => self.gemini(),
            Provider::Bedrock => self.bedrock(),
            Provider::Ollama => self.ollama(),
            _ => self.chat(),
        }
    }

    fn reason(&self, finished: &'static str, at_limit: &'static str) -> &'static str {
        match finished {
            _ if self.hits_limit => at_limit,
            "tool_calls" if self.calls.is_empty() => "stop",
            "tool_use" if self.calls.is_empty() => "end_turn",
            _ => finished,
        }
    }

    fn objects(&self) -> impl Iterator<Item = Value> {
        self.calls
            .iter()
            .map(|pieces| serde_json::from_str(&pieces.concat()).unwrap())
    }

    fn chat(&self) -> Vec<Value> {
        let chunk = |delta: Value, reason: Option<&str>| {
            let choice = json!({"index": 0, "delta": delta, "finish_reason": reason});
            json!({"id": "chatcmpl-1", "object": "chat.completion.chunk", "created": 1, "model": "m", "choices": [choice]})
        };
        let mut deltas = vec![json!({"role": "assistant"})];
        deltas.extend(self.text.iter().map(|text| json!({"content": text})));
        for (index, pieces) in self.calls.iter().enumerate() {
            let start = json!({"index": index, "id": format!("c{index}"), "function": {"name": "write", "arguments": ""}});
            let pieces = pieces
                .iter()
                .map(|piece| json!({"index": index, "function": {"arguments": piece}}));
            deltas.extend(
                [start]
                    .into_iter()
                    .chain(pieces)
                    .map(|call| json!({"tool_calls": [call]})),
            );
        }
        let last = chunk(json!({}), Some(self.reason("tool_calls", "length")));
        deltas
            .into_iter()
            .map(|delta| chunk(delta, None))
            .chain([last])
            .collect()
    }

    fn responses(&self) -> Vec<Value> {
        let item = |stage: &str, index: usize, item: &Value| json!({"type": format!("response.output_item.{stage}"), "output_index": index, "item": item});
        let delta = |kind: &str, index: usize, piece: &String| json!({"type": format!("response.{kind}.delta"), "output_index": index, "item_id": "i", "delta": piece});
        let mut message = json!({"type": "message", "role": "assistant", "content": []});
        let created = json!({"type": "response.created", "response": {"id": "resp_1"}});
        let mut events = vec![created, item("added", 0, &message)];
        events.extend(self.text.iter().map(|text| delta("output_text", 0, text)));
        message["content"] = json!([{"type": "output_text", "text": self.text.concat()}]);
        events.push(item("done", 0, &message));
        let mut output = vec![message];
        for (pieces, index) in self.calls.iter().zip(1..) {
            let mut call = json!({"type": "function_call", "call_id": format!("c{index}"), "name": "write", "arguments": ""});
            events.push(item("added", index, &call));
            events.extend(
                pieces
                    .iter()
                    .map(|piece| delta("function_call_arguments", index, piece)),
            );
            call["arguments"] = pieces.concat().into();
            events.push(item("done", index, &call));
            output.push(call);
        }
        let status = self.reason("completed", "incomplete");
        events.push(json!({"type": format!("response.{status}"), "response": {"status": status, "output": output}}));
        events
    }

    fn anthropic(&self) -> Vec<Value> {
        let start = |index: usize, block: Value| json!({"type": "content_block_start", "index": index, "content_block": block});
        let delta = |index: usize, delta: Value| json!({"type": "content_block_delta", "index": index, "delta": delta});
        let mut events =
            vec![json!({"type": "message_start", "message": {"id": "msg_1", "content": []}})];
        events.push(start(0, json!({"type": "text", "text": ""})));
        events.extend(
            self.text
                .iter()
                .map(|text| delta(0, json!({"type": "text_delta", "text": text}))),
        );
        for (pieces, index) in self.calls.iter().zip(1..) {
            events.push(start(
                index,
                json!({"type": "tool_use", "id": format!("c{index}"), "name": "write", "input": {}}),
            ));
            events.extend(pieces.iter().map(|piece| {
                delta(
                    index,
                    json!({"type": "input_json_delta", "partial_json": piece}),
                )
            }));
        }
        events.push(json!({"type": "message_delta", "delta": {"stop_reason": self.reason("tool_use", "max_tokens")}}));
        events.push(json!({"type": "message_stop"}));
        events
    }

    fn gemini(&self) -> Vec<Value> {
        let text = self.text.iter().map(|text| json!({"text": text}));
        let calls = self
            .objects()
            .map(|args| json!({"functionCall": {"name": "write", "args": args}}));
        let usage = json!({"promptTokenCount": 9, "totalTokenCount": 9});
        let chunk = |part| json!({"candidates": [{"content": {"role": "model", "parts": [part]}, "index": 0}], "usageMetadata": usage, "responseId": "r"});
        let last = json!({"candidates": [{"finishReason": self.reason("STOP", "MAX_TOKENS")}]});
        text.chain(calls).map(chunk).chain([last]).collect()
    }

    fn bedrock(&self) -> Vec<Value> {
        let delta = |index: usize, delta: Value| json!({"contentBlockDelta": {"contentBlockIndex": index, "delta": delta}});
        let mut events = vec![json!({"messageStart": {"role": "assistant"}})];
        events.extend(self.text.iter().map(|text| delta(0, json!({"text": text}))));
        for (pieces, index) in self.calls.iter().zip(1..) {
            let start = json!({"toolUse": {"toolUseId": format!("c{index}"), "name": "write"}});
            events.push(json!({"contentBlockStart": {"contentBlockIndex": index, "start": start}}));
            events.extend(
                pieces
                    .iter()
                    .map(|piece| delta(index, json!({"toolUse": {"input": piece}}))),
            );
        }
        events.push(json!({"messageStop": {"stopReason": self.reason("tool_use", "max_tokens")}}));
        events
    }

    fn ollama(&self) -> Vec<Value> {
        let text = self
            .text
            .iter()
            .map(|text| json!({"role": "assistant", "content": text}));
        let calls = self.objects().map(
            |object| json!({"tool_calls": [{"function": {"name": "write", "arguments": object}}]}),
        );
        let last = json!({"message": {"content": ""}, "done": true, "done_reason": self.reason("stop", "length")});
        text.chain(calls)
            .map(|message| json!({"model": "m", "message": message, "done": false}))
            .chain([last])
            .collect()
    }
}
