//! The providers' APIs: a reader for each, and what tells their bodies apart.

mod anthropic;
mod bedrock;
mod blocks;
mod chat;
mod chat_calls;
mod chat_choices;
mod chat_message;
mod errors;
mod gemini;
mod kind;
mod media;
mod merge;
mod ollama;
mod partial_args;
mod reader;
mod responses;
mod responses_item;
mod results;

use riffer_runtime::Provider;

use crate::failure::Failure;
use crate::json::{self, Json};

pub(crate) use kind::Api;
pub(crate) use reader::Reader;
pub(crate) use results::result_messages;

const BEDROCK_EVENTS: [&str; 5] = [
    "messageStart",
    "contentBlockStart",
    "contentBlockDelta",
    "contentBlockStop",
    "messageStop",
];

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

    /// Whether this is a whole response of the API.
    pub(crate) fn is_response(self, body: Json<'_>) -> bool {
        let has = |key| body.has_key(key);
        match self {
            Self::Chat => {
                body.objects("choices")
                    .any(|choice| !choice.get("message").is_null())
                    || body.text("object") == "chat.completion"
            }
            Self::Responses => {
                body.get("output").raw.starts_with('[') || body.text("object") == "response"
            }
            Self::Anthropic => {
                !body.get("content").is_null()
                    && (body.text("type") == "message" || has("stop_reason"))
            }
            Self::Gemini => has("candidates") || has("promptFeedback") || has("usageMetadata"),
            Self::Bedrock => has("stopReason") || body.get("output").has_key("message"),
            // The generate API has `done` too, with `response` for the message.
            Self::Ollama => (has("done") || has("done_reason")) && !has("response"),
        }
    }

    /// Whether this is an event of its streams.
    pub(crate) fn is_event(self, event: Json<'_>) -> bool {
        let kind = event.text("type");
        let keys = event.members().map(|(key, _)| key);
        match self {
            Self::Chat => event.has_key("choices"),
            Self::Responses => kind.starts_with("response."),
            Self::Anthropic => kind.starts_with("message_") || kind.starts_with("content_block_"),
            // Other providers' bodies have `metadata` too, beside more.
            Self::Bedrock => {
                BEDROCK_EVENTS.iter().any(|key| event.has_key(key)) || keys.eq(["metadata"])
            }
            Self::Gemini | Self::Ollama => self.is_response(event),
        }
    }

    pub(crate) fn recognize(body: Json<'_>) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|api| api.is_response(body) || api.is_event(body))
    }

    /// Why a body cannot be read as this API's.
    pub(crate) fn mismatch(self, body: Json<'_>) -> String {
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
}

/// The error that a body or an event reports.
pub(crate) fn failure(body: Json<'_>) -> Option<Failure> {
    errors::find(body)
        .or_else(|| errors::find_bare(body).filter(|_| Api::recognize(body).is_none()))
}

/// What a server framed as an error, which need not be JSON.
pub(crate) fn framed_failure(data: &str) -> Failure {
    let Ok(document) = json::parse(data) else {
        return Failure::reported(&[], if data.is_empty() { "error" } else { data });
    };
    let body = &document;
    failure(body).unwrap_or_else(|| errors::read(body, body))
}
