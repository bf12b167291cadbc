//! Writes the messages that answer a turn's calls.

use serde_json::{Value, json};

use super::kind::Api;
use super::media;
use super::reader::message;
use crate::call::{CallKind, ToolCall};
use crate::content::Part;
use crate::result::ToolResult;
use crate::text::enclose;

/// Text and media, in order.
#[derive(Default)]
struct Blocks(Vec<Block>);

enum Block {
    Text(String),
    /// In the API's layout.
    Media(Value),
}

pub(crate) fn result_messages(api: Api, answers: Vec<(&ToolCall, ToolResult)>) -> Vec<Value> {
    let mut results = Vec::new();
    // User content that follows them: the results of calls in the text, and media that a result has no place for.
    let mut user = Blocks::default();
    let mut attachments = Vec::new();
    for (call, result) in answers {
        let blocks = Blocks::of(api, call, &result, &mut attachments);
        if let CallKind::Text(open, close) = &call.kind {
            user.0
                .push(Block::Text(enclose(open, &blocks.text(), close)));
        } else {
            results.push(write_result(api, call, &result, blocks));
        }
    }
    user.0.extend(attachments.into_iter().flatten());

    match api {
        Api::Anthropic | Api::Bedrock | Api::Gemini => {
            results.extend(user.list(api));
            let key = if api == Api::Gemini {
                "parts"
            } else {
                "content"
            };
            return message("user", key, results);
        }
        _ if user.0.is_empty() => {}
        Api::Ollama if user.media().next().is_some() => {
            let images: Vec<_> = user.media().collect();
            results.push(json!({"role": "user", "content": user.text(), "images": images}));
        }
        _ => results.push(json!({"role": "user", "content": user.content(api)})),
    }
    results
}

fn write_result(api: Api, call: &ToolCall, result: &ToolResult, blocks: Blocks) -> Value {
    let (id, name) = (call.id(), api.valid_name(call.name()));
    let mut written = match api {
        Api::Chat if id.is_none() => {
            json!({"role": "function", "name": name, "content": blocks.text()})
        }
        Api::Chat => json!({"role": "tool", "tool_call_id": id, "content": blocks.text()}),
        Api::Ollama => {
            json!({"role": "tool", "tool_name": name, "tool_call_id": id, "content": blocks.text()})
        }
        Api::Responses => {
            let kind = match call.kind {
                CallKind::Custom => "custom_tool_call_output",
                _ => "function_call_output",
            };
            json!({"type": kind, "call_id": id, "output": blocks.content(api)})
        }
        Api::Anthropic => json!({
            "type": "tool_result",
            "tool_use_id": id,
            "content": blocks.content(api),
            "is_error": result.is_error.then_some(true),
        }),
        Api::Bedrock => {
            let mut content = blocks.list(api);
            if content.is_empty() {
                content.push(json!({"text": "(no output)"}));
            }
            let status = result.is_error.then_some("error");
            json!({"toolUseId": id, "content": content, "status": status})
        }
        Api::Gemini => {
            let text = blocks.text();
            let value = match &result.parts[..] {
                // Gemini takes a `$ref` for a pointer to media.
                [Part::Json(value)] if !text.contains("\"$ref\"") => value.clone(),
                _ => text.into(),
            };
            let key = if result.is_error { "error" } else { "output" };
            json!({"id": id, "name": name, "response": {key: value}})
        }
    };
    if let Value::Object(members) = &mut written {
        members.retain(|_, value| !value.is_null());
        members.extend(call.repeated.clone());
    }
    match api {
        Api::Gemini => json!({"functionResponse": written}),
        Api::Bedrock => json!({"toolResult": written}),
        _ => written,
    }
}

impl Blocks {
    /// The content of a result. Media that it has no place for go to `attachments`, each with its heading.
    fn of(
        api: Api,
        call: &ToolCall,
        result: &ToolResult,
        attachments: &mut Vec<[Block; 2]>,
    ) -> Self {
        let (takes_media, flags_errors) = match api {
            Api::Responses => (true, false),
            // Claude takes only text in an error.
            Api::Anthropic | Api::Bedrock => (!result.is_error, true),
            // Only Gemini 3 and later take media inside a result.
            Api::Gemini => (false, true),
            Api::Chat | Api::Ollama => (false, false),
        };
        let mut blocks = Vec::new();
        for (place, part) in result.parts.iter().enumerate() {
            let Part::Media(media) = part else {
                blocks.extend(part.text().map(Block::Text));
                continue;
            };
            let block = media::block(api, media, &format!("{}-{place}", call.key));
            blocks.push(match block {
                Some(block) if takes_media => Block::Media(block),
                // Bedrock's Claude takes no document beside a result.
                Some(block) if block.get("document").is_none() => {
                    let number = attachments.len() + 1;
                    let (name, id) = (call.name(), call.id().unwrap_or(call.name()));
                    let heading =
                        format!("Attachment {number}, from the tool {name:?}, call {id:?}:");
                    attachments.push([Block::Text(heading), Block::Media(block)]);
                    Block::Text(format!("[See attachment {number}, after the results.]"))
                }
                _ => Block::Text(media.to_text()),
            });
        }
        if result.is_error && !flags_errors {
            match blocks.first_mut() {
                Some(Block::Text(text)) => text.insert_str(0, "Error: "),
                _ => blocks.insert(0, Block::Text("Error:".into())),
            }
        }
        Self(blocks)
    }

    fn text(&self) -> String {
        let texts = self.0.iter().filter_map(|block| match block {
            Block::Text(text) => Some(text.as_str()),
            Block::Media(_) => None,
        });
        texts.collect::<Vec<_>>().join("\n")
    }

    fn media(&self) -> impl Iterator<Item = &Value> {
        self.0.iter().filter_map(|block| match block {
            Block::Text(_) => None,
            Block::Media(media) => Some(media),
        })
    }

    /// Without blank text, which Anthropic and Bedrock refuse.
    fn list(self, api: Api) -> Vec<Value> {
        let write = |block| match (block, api) {
            (Block::Media(media), _) => Some(media),
            (Block::Text(text), _) if text.trim().is_empty() => None,
            (Block::Text(text), Api::Gemini | Api::Bedrock) => Some(json!({"text": text})),
            (Block::Text(text), Api::Responses) => {
                Some(json!({"type": "input_text", "text": text}))
            }
            (Block::Text(text), _) => Some(json!({"type": "text", "text": text})),
        };
        self.0.into_iter().filter_map(write).collect()
    }

    /// A string where that will do, since some servers take nothing else.
    fn content(self, api: Api) -> Value {
        if self.media().next().is_none() {
            self.text().into()
        } else {
            self.list(api).into()
        }
    }
}
