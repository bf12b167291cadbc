//! The APIs that tools are advertised to.

/// An API that tools are advertised to. It decides the layout of a definition and what strict mode allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Provider {
    /// The Model Context Protocol.
    Mcp,
    /// OpenAI's Chat Completions API, and the many APIs that copy it.
    OpenAiChat,
    /// OpenAI's Responses API.
    OpenAiResponses,
    /// Anthropic's Messages API.
    Anthropic,
    /// Google's Gemini API.
    Gemini,
    /// Amazon Bedrock's Converse API.
    Bedrock,
    /// Ollama's chat API.
    Ollama,
}

/// Whose rules a provider has for schemas and for strict mode.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Family {
    OpenAi,
    Anthropic,
}

impl Provider {
    /// `None` for a provider without a strict mode.
    pub(super) fn family(self) -> Option<Family> {
        match self {
            Self::OpenAiChat | Self::OpenAiResponses => Some(Family::OpenAi),
            Self::Anthropic | Self::Bedrock => Some(Family::Anthropic),
            Self::Mcp | Self::Gemini | Self::Ollama => None,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Mcp => "MCP",
            Self::OpenAiChat | Self::OpenAiResponses => "OpenAI",
            Self::Anthropic => "Anthropic",
            Self::Gemini => "Gemini",
            Self::Bedrock => "Bedrock",
            Self::Ollama => "Ollama",
        }
    }
}
