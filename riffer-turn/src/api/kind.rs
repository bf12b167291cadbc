//! The layouts of responses and messages.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Api {
    Chat,
    Responses,
    Anthropic,
    Gemini,
    Bedrock,
    Ollama,
}

impl Api {
    /// A name that the provider takes in a history, where one that it refuses fails every later request.
    pub(super) fn valid_name(self, name: &str) -> String {
        // A call may be cut off before it has one.
        let name = if name.is_empty() { "unknown" } else { name };
        let (max_length, marks) = match self {
            Self::Chat | Self::Responses | Self::Bedrock => (64, "-"),
            Self::Anthropic => (128, "-"),
            Self::Gemini => (128, "-.:"),
            Self::Ollama => return name.into(),
        };
        let is_valid = |c: char| c.is_ascii_alphanumeric() || marks.contains(c);
        let valid = name.chars().map(|c| if is_valid(c) { c } else { '_' });
        valid.take(max_length).collect()
    }
}
