//! How a turn ended, and the providers' words for that.

use serde::{Deserialize, Serialize};

/// How a turn ended. Only the calls of a finished turn can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stop {
    /// The model said all that it meant to, with or without calls.
    Finished,
    /// The turn hit a length limit, its stream was dropped, it lacks the calls that its reason speaks of, or it ended
    /// for a reason that is not known to be good.
    Interrupted,
    /// The model or a filter declined to answer.
    Refused,
    /// The provider is in the middle of its own work. Send the turn's [messages](crate::Turn::messages) back to continue.
    Paused,
    /// The provider reported an error, or its stream could not be read.
    Failed,
}

impl Stop {
    /// One table serves every API, because gateways pass on each other's words.
    pub(crate) fn of_known(reason: &str) -> Option<Self> {
        let reason = reason.to_ascii_lowercase();
        Some(match reason.strip_prefix("image_").unwrap_or(&reason) {
            "stop" | "end_turn" | "stop_sequence" | "eos" | "eos_token" | "completed" => {
                Self::Finished
            }
            reason if promises_calls(reason) => Self::Finished,
            "length"
            | "max_tokens"
            | "max_output_tokens"
            | "model_length"
            | "model_context_window_exceeded"
            | "incomplete" => Self::Interrupted,
            "refusal"
            | "content_filter"
            | "content_filtered"
            | "guardrail_intervened"
            | "sensitive"
            | "safety"
            | "recitation"
            | "prohibited_content"
            | "blocklist"
            | "spii"
            | "language"
            | "model_armor"
            | "escalation"
            | "pup_limited_disabled" => Self::Refused,
            "pause_turn" | "compaction" | "continuation" => Self::Paused,
            "error"
            | "network_error"
            | "insufficient_system_resource"
            | "malformed_tool_use"
            | "malformed_model_output"
            | "malformed_function_call"
            | "malformed_response"
            | "unexpected_tool_call"
            | "too_many_tool_calls"
            | "missing_thought_signature"
            | "no_image"
            | "other"
            | DISCARD => Self::Failed,
            _ => return None,
        })
    }

    pub(crate) fn of(reason: &str) -> Self {
        Self::of_known(reason).unwrap_or(Self::Interrupted)
    }
}

/// Anthropic's reason for a response that must not go into the history.
pub(crate) const DISCARD: &str = "schema_enforcement_failed";

pub(crate) fn promises_calls(reason: &str) -> bool {
    let reason = reason.to_ascii_lowercase();
    matches!(reason.as_str(), "tool_calls" | "tool_use" | "function_call")
}
