//! The APIs that tools are advertised to.

use crate::support::setting::setting_names;

/// An API that tools are advertised to. It decides the layout of a definition and what strict mode allows.
///
/// `Display`, `FromStr` and serde use its name in kebab-case, so a flag or a configuration file can choose one.
///
/// ```
/// use riffer_runtime::Provider;
///
/// assert_eq!("openai-chat".parse(), Ok(Provider::OpenAiChat));
/// assert_eq!(Provider::Anthropic.to_string(), "anthropic");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Provider {
    /// The Model Context Protocol.
    Mcp,
    /// OpenAI's Chat Completions API.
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
    /// Another vendor's server that copies Chat Completions, such as DeepSeek, xAI, Moonshot or llama.cpp. It has that
    /// layout, a schema that all of them take, and no strict mode.
    OpenAiCompatible,
}

setting_names!(Provider {
    Mcp = "mcp",
    OpenAiChat = "openai-chat",
    OpenAiResponses = "openai-responses",
    Anthropic = "anthropic",
    Gemini = "gemini",
    Bedrock = "bedrock",
    Ollama = "ollama",
    OpenAiCompatible = "openai-compatible",
});

/// Whose rules a provider has for strict mode.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum StrictMode {
    OpenAi,
    Anthropic,
}

impl Provider {
    /// `None` for a provider without a strict mode.
    pub(super) fn strict_mode(self) -> Option<StrictMode> {
        match self {
            Self::OpenAiChat | Self::OpenAiResponses => Some(StrictMode::OpenAi),
            Self::Anthropic | Self::Bedrock => Some(StrictMode::Anthropic),
            Self::Mcp | Self::Gemini | Self::Ollama | Self::OpenAiCompatible => None,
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
            Self::OpenAiCompatible => "an OpenAI-compatible server",
        }
    }
}
