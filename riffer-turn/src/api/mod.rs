//! The providers' APIs: a reader for each, and what tells their bodies apart.

mod anthropic;
mod bedrock;
mod chat;
mod chat_calls;
mod chat_choices;
mod errors;
mod gemini;
mod merge;
mod ollama;
mod partial_args;
mod reader;
mod responses;

use riffer_runtime::Provider;
use serde_json::{Value, json};

use crate::call::{CallKind, ToolCall, ToolResult};
use crate::json::{Document, Object};
use crate::text::enclose;
use reader::message;

pub(crate) use reader::Reader;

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

    /// Gemini and Ollama match results to calls by name and order.
    pub(crate) fn needs_ids(self) -> bool {
        !matches!(self, Self::Gemini | Self::Ollama)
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
                _ => {
                    let mut written = write(call, result);
                    for (key, value) in &call.repeated {
                        written[key] = value.clone();
                    }
                    results.push(written);
                }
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

/// The error that a body or an event reports.
pub(crate) fn error_message(body: &Object<'_>) -> Option<String> {
    errors::message(body)
        .or_else(|| errors::bare_message(body).filter(|_| Api::recognize(body).is_none()))
}

/// The message in what a server framed as an error, which need not be JSON.
pub(crate) fn framed_error_message(data: &str) -> String {
    match Document::parse(data).as_ref().map(Document::root) {
        Ok(json) => json
            .object()
            .and_then(|body| error_message(&body))
            .unwrap_or_else(|| errors::describe(json)),
        Err(_) if data.is_empty() => "error".into(),
        Err(_) => data.into(),
    }
}
