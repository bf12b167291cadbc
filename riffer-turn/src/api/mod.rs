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

    pub(crate) fn recognize(body: Json<'_>) -> Option<Self> {
        Self::ALL.into_iter().find(|api| {
            let reader = api.reader();
            reader.is_response(body) || reader.is_event(body)
        })
    }

    /// Why a body cannot be read as this API's.
    pub(crate) fn mismatch(self, body: Json<'_>) -> String {
        let found = match Self::recognize(body) {
            Some(other) if other != self => format!("looks like one of {}", other.name()),
            Some(_) if self.reader().is_event(body) => {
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
