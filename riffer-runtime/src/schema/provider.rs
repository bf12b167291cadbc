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
}
