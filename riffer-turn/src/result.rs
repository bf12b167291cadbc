//! The answer to one call.

use std::fmt;

use crate::content::{Content, Part};

/// The answer to one call, from [`ToolCall::output`](crate::ToolCall::output) or the methods beside it. `Debug` does
/// not show its content.
///
/// It can be [saved](crate::Turn#saving), and fits its call in any process.
#[derive(Clone, PartialEq)]
#[must_use = "a result reaches the model only through `Turn::messages`"]
pub struct ToolResult {
    /// The key of its call.
    pub(crate) call: String,
    pub(crate) parts: Vec<Part>,
    pub(crate) is_error: bool,
}

impl ToolResult {
    pub(crate) fn new(
        call: &str,
        parts: impl IntoIterator<Item = Content>,
        is_error: bool,
    ) -> Self {
        let mut result = Self {
            call: call.into(),
            parts: parts.into_iter().map(|content| content.0).collect(),
            is_error,
        };
        // Anthropic refuses an error without text.
        if is_error && result.text().trim().is_empty() {
            result.parts.retain(|part| part.text().is_none());
            result
                .parts
                .insert(0, Part::Text("The tool failed.".into()));
        }
        result
    }

    /// Whether the tool failed or was not run.
    pub fn is_error(&self) -> bool {
        self.is_error
    }

    /// Its text and JSON parts, with a line break between them.
    pub fn text(&self) -> String {
        let texts: Vec<_> = self.parts.iter().filter_map(Part::text).collect();
        texts.join("\n")
    }
}

impl fmt::Debug for ToolResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ToolResult")
            .field("is_error", &self.is_error)
            .finish_non_exhaustive()
    }
}
