//! The providers' APIs: a reader for each, and what tells their bodies apart.

mod anthropic;
mod bedrock;
mod chat;
mod chat_calls;
mod gemini;
mod merge;
mod ollama;
mod partial_args;
mod responses;

use riffer_runtime::Provider;
use serde_json::{Value, json};

use crate::call::{CallKind, ToolCall, ToolResult};
use crate::draft::{Draft, Writer};
use crate::json::{Document, Json, Object, Tables};
use crate::text::enclose;

/// A proxy that tries again may splice a second answer onto the start of the first.
const SECOND_MESSAGE: &str = "a second message starts inside the stream";

/// A layout of responses and messages.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Api {
    Chat,
    Responses,
    Anthropic,
    Gemini,
    Bedrock,
    Ollama,
}

/// Reads one turn into a draft, and keeps what the history needs of it.
pub(crate) trait Reader: Send + Sync {
    /// A whole response.
    fn response(&mut self, response: &Object<'_>, out: &mut Writer<'_>);

    /// One event of a stream.
    fn event(&mut self, event: &Object<'_>, out: &mut Writer<'_>);

    /// `[DONE]`, which OpenRouter adds to every format.
    fn done(&mut self, _: &mut Draft) {}

    /// The stream ended inside an event.
    fn cut(&mut self, _: &mut Draft) {}

    /// The turn as the next request needs it.
    fn replay(self: Box<Self>, draft: &mut Draft) -> Vec<Value>;
}

impl Api {
    const ALL: [Self; 6] = [
        Self::Chat,
        Self::Anthropic,
        Self::Responses,
        Self::Gemini,
        Self::Bedrock,
        Self::Ollama,
    ];

    pub(crate) fn of(provider: Provider) -> Result<Self, String> {
        match provider {
            Provider::OpenAiChat | Provider::OpenAiCompatible => Ok(Self::Chat),
            Provider::OpenAiResponses => Ok(Self::Responses),
            Provider::Anthropic => Ok(Self::Anthropic),
            Provider::Gemini => Ok(Self::Gemini),
            Provider::Bedrock => Ok(Self::Bedrock),
            Provider::Ollama => Ok(Self::Ollama),
            other => Err(format!(
                "Provider::{other:?} has no turns of a model to read"
            )),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Chat => "OpenAI Chat",
            Self::Responses => "OpenAI Responses",
            Self::Anthropic => "Anthropic",
            Self::Gemini => "Gemini",
            Self::Bedrock => "Bedrock",
            Self::Ollama => "Ollama",
        }
    }

    pub(crate) fn reader(self) -> Box<dyn Reader> {
        match self {
            Self::Chat => Box::<chat::Chat>::default(),
            Self::Responses => Box::<responses::Responses>::default(),
            Self::Anthropic => Box::<anthropic::Anthropic>::default(),
            Self::Gemini => Box::<gemini::Gemini>::default(),
            Self::Bedrock => Box::<bedrock::Bedrock>::default(),
            Self::Ollama => Box::<ollama::Ollama>::default(),
        }
    }

    pub(crate) fn is_response(self, body: &Object<'_>) -> bool {
        match self {
            Self::Chat => chat::is_response(body),
            Self::Responses => responses::is_response(body),
            Self::Anthropic => anthropic::is_response(body),
            Self::Gemini => gemini::is_response(body),
            Self::Bedrock => bedrock::is_response(body),
            Self::Ollama => ollama::is_response(body),
        }
    }

    pub(crate) fn is_event(self, event: &Object<'_>) -> bool {
        match self {
            Self::Chat => chat::is_event(event),
            Self::Responses => responses::is_event(event),
            Self::Anthropic => anthropic::is_event(event),
            Self::Gemini => gemini::is_response(event),
            Self::Bedrock => bedrock::is_event(event),
            Self::Ollama => ollama::is_response(event),
        }
    }

    pub(crate) fn recognize(body: &Object<'_>) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|api| api.is_response(body) || api.is_event(body))
    }

    /// Why a body cannot be read as this API's.
    pub(crate) fn mismatch(self, body: &Object<'_>) -> String {
        let found = match Self::recognize(body) {
            Some(other) if other != self => format!("looks like one of {}", other.name()),
            Some(_) if self.is_event(body) => {
                "is one event of a stream, which TurnStream reads".into()
            }
            Some(_) => "is not streamed, so Turn::from_response reads it".into(),
            None => "is that of no known provider".into(),
        };
        format!("expected a response of {}, but this {found}", self.name())
    }

    pub(crate) fn result_messages(self, answers: Vec<(&ToolCall, ToolResult)>) -> Vec<Value> {
        let write = match self {
            Self::Chat => chat::result,
            Self::Responses => responses::result,
            Self::Anthropic => anthropic::result,
            Self::Gemini => gemini::result,
            Self::Bedrock => bedrock::result,
            Self::Ollama => ollama::result,
        };
        let mut results = Vec::new();
        let mut as_text = Vec::new();
        for (call, result) in answers {
            match &call.kind {
                CallKind::Text(open, close) => {
                    as_text.push(enclose(open, &result.into_marked_text(), close))
                }
                _ => results.push(write(call, result)),
            }
        }
        if !as_text.is_empty() {
            results.push(json!({"role": "user", "content": as_text.join("\n")}));
        }
        match self {
            Self::Chat | Self::Responses | Self::Ollama => results,
            Self::Anthropic | Self::Bedrock => message("user", "content", results),
            Self::Gemini => message("user", "parts", results),
        }
    }
}

/// One message with these blocks, or none if there are none.
fn message(role: &str, key: &str, blocks: Vec<Value>) -> Vec<Value> {
    if blocks.is_empty() {
        return Vec::new();
    }
    let mut message = json!({"role": role});
    message[key] = blocks.into();
    vec![message]
}

/// Anthropic and Bedrock refuse a `text` that is only white space, but a signature may cover all that precedes it.
fn without_blank_text(
    mut blocks: Vec<Value>,
    text: &str,
    is_signed: impl Fn(&Value) -> bool,
) -> Vec<Value> {
    if text.trim().is_empty() {
        let rest = blocks.split_off(blocks.iter().rposition(is_signed).unwrap_or(0));
        blocks.extend(rest.into_iter().filter(|block| block.get("text").is_none()));
    }
    blocks
}

/// The error that a body or an event reports. Gateways pass on each other's errors, so every layout counts for all.
pub(crate) fn error_message(body: &Object<'_>) -> Option<String> {
    body.members().find_map(|(key, value)| match key {
        "error" if !matches!(value.raw(), "null" | "false" | "{}" | "\"\"") => {
            Some(describe(value))
        }
        "type" | "object" if value.raw() == "\"error\"" => Some(
            body.get("error")
                .or(body.get("message"))
                .map_or_else(|| "error".into(), describe),
        ),
        "x_groq" => value.object()?.string("error").map(Into::into),
        // MiniMax's, in which the code 0 is success.
        "base_resp" => {
            let status = value.object()?;
            (status.get("status_code")?.raw() != "0")
                .then(|| status.string("status_msg").unwrap_or(value.raw()).into())
        }
        // Bedrock's error bodies, and those of servers built on FastAPI.
        "message" | "Message" if value.string().is_some() && Api::recognize(body).is_none() => {
            Some(describe(value))
        }
        "detail" if Api::recognize(body).is_none() => Some(describe(value)),
        _ if key.ends_with("Exception") && !value.is_null() => Some(describe(value)),
        _ => None,
    })
}

/// The message in what a server framed as an error, which need not be JSON.
pub(crate) fn framed_error_message(data: &str) -> String {
    match Document::parse(data, &mut Tables::default())
        .as_ref()
        .map(Document::root)
    {
        Ok(json) => json
            .object()
            .and_then(|body| error_message(&body))
            .unwrap_or_else(|| describe(json)),
        Err(_) if data.is_empty() => "error".into(),
        Err(_) => data.into(),
    }
}

fn describe(error: Json<'_>) -> String {
    let message = error.string().or_else(|| error.object()?.string("message"));
    message.unwrap_or(error.raw()).into()
}

/// The first of several choices or candidates. A stream may send each in chunks of its own.
fn first_choice<'a>(body: &Object<'a>, key: &str, draft: &mut Draft) -> Option<Object<'a>> {
    body.objects(key)
        .find(|choice| draft.index(choice, "index", 0).unwrap_or(0) == 0)
}
