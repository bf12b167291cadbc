//! The choices of a Chat response after the first. Copilot and LiteLLM put the turn's calls there.

use std::collections::BTreeMap;

use crate::json::Json;

/// Kept as text until the turn ends, since they count only if the first choice has no call.
#[derive(Default)]
pub(super) struct LaterChoices {
    by_index: BTreeMap<i64, Choice>,
    /// Alternatives always are.
    are_numbered: bool,
}

#[derive(Default)]
struct Choice {
    pieces: Vec<String>,
    has_calls: bool,
    has_text: bool,
}

impl LaterChoices {
    pub(super) fn add(&mut self, index: i64, choice: Json<'_>) {
        let message = choice.get("delta").or(choice.get("message"));
        let has_calls = message.objects("tool_calls").next().is_some();
        self.are_numbered |= !matches!(choice.get("index").raw, "0" | "null");
        let later = self.by_index.entry(index).or_default();
        later.has_calls |= has_calls;
        later.has_text |= !message.text("content").trim().is_empty();
        if has_calls || choice.string("finish_reason").is_some() {
            later.pieces.push(choice.raw.into());
        }
    }

    fn with_calls(&self) -> impl Iterator<Item = &Choice> {
        self.by_index.values().filter(|choice| choice.has_calls)
    }

    /// The JSON of each choice with calls, piece by piece.
    pub(super) fn pieces(&self) -> impl Iterator<Item = &[String]> {
        self.with_calls().map(|choice| choice.pieces.as_slice())
    }

    /// Whether the calls may belong to other answers, as under `n: 3`.
    pub(super) fn may_be_alternatives(&self) -> bool {
        self.with_calls().any(|choice| choice.has_text)
            || (self.are_numbered && self.with_calls().count() > 1)
    }
}
