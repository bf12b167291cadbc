//! The parts of a tool's result.

use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// One part of a result, for [`ToolCall::content`](crate::ToolCall::content). `Debug` shows none of it.
#[derive(Clone, PartialEq)]
pub struct Content(pub(crate) Part);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Part {
    Text(String),
    Json(Value),
    Media(Media),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Media {
    pub(crate) name: String,
    pub(crate) mime: String,
    pub(crate) base64: String,
}

impl Content {
    /// Plain text.
    pub fn text(text: impl Into<String>) -> Self {
        Self(Part::Text(text.into()))
    }

    /// Structured data. Gemini gets it as it is, if it is all of the result, and the others as text.
    pub fn json(value: Value) -> Self {
        Self(Part::Json(value))
    }

    /// An image in standard base64. Every API takes `image/png`, `image/jpeg` and `image/webp`, and all but Gemini
    /// take `image/gif`.
    pub fn image(mime: &str, base64: impl Into<String>) -> Self {
        Self::file("image", mime, base64)
    }

    /// A file in standard base64. Every API but Ollama takes `application/pdf`, and Responses and Bedrock take Word
    /// and Excel files. A text file is sent as its text.
    pub fn file(name: &str, mime: &str, base64: impl Into<String>) -> Self {
        // Providers know only `image/jpeg`, and not `image/JPG; q=1`.
        let essence = mime.split(';').next().unwrap_or_default().trim();
        let mut base64 = base64.into();
        base64.retain(|c| !c.is_ascii_whitespace());
        Self(Part::Media(Media {
            name: name.into(),
            mime: essence.to_ascii_lowercase().replace("/jpg", "/jpeg"),
            base64,
        }))
    }
}

impl Part {
    pub(crate) fn text(&self) -> Option<String> {
        match self {
            Self::Text(text) => Some(text.clone()),
            Self::Json(value) => Some(value.to_string()),
            Self::Media(_) => None,
        }
    }
}

impl Media {
    /// Data that is plainly no base64 would fail every later request.
    pub(crate) fn is_base64(&self) -> bool {
        let is_digit = |c: char| c.is_ascii_alphanumeric() || "+/=".contains(c);
        !self.base64.is_empty() && self.base64.chars().all(is_digit)
    }

    /// What stands for it where the API takes no such media: the text of a text file, or else a line that says so.
    pub(crate) fn to_text(&self) -> String {
        let Self { name, mime, base64 } = self;
        let is_text = mime.starts_with("text/") || mime.ends_with("json") || mime.ends_with("xml");
        match BASE64_STANDARD.decode(base64).map(String::from_utf8) {
            Ok(Ok(text)) if is_text => format!("{name:?}:\n{text}"),
            _ => format!("[{name:?} of type {mime:?} was left out: it cannot be sent.]"),
        }
    }
}

impl fmt::Debug for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Content(..)")
    }
}
