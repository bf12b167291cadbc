//! Token counts that mean the same under every API.

use std::iter::Sum;
use std::ops::{Add, AddAssign};

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// What a turn used. `input` and `output` add up to all of it, and a count that the provider does not give is 0.
///
/// ```
/// use riffer_runtime::Provider;
/// use riffer_turn::{Tokens, Turn};
///
/// let body = r#"{"type": "message", "content": [], "stop_reason": "end_turn",
///     "usage": {"input_tokens": 10, "cache_read_input_tokens": 900, "output_tokens": 5}}"#;
/// let turn = Turn::from_response(Provider::Anthropic, body)?;
/// let total: Tokens = [&turn, &turn].into_iter().filter_map(Turn::tokens).sum();
/// assert_eq!((total.input, total.cache_read, total.output), (1820, 1800, 10));
/// # Ok::<(), riffer_turn::TurnError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Tokens {
    /// All that the model read, from the cache or not.
    pub input: u64,
    /// All that the model wrote, with its reasoning.
    pub output: u64,
    /// The part of `input` that came from the cache.
    pub cache_read: u64,
    /// The part of `input` that went into the cache.
    pub cache_write: u64,
    /// The part of `output` that was reasoning.
    pub reasoning: u64,
}

// Where the APIs and their copies keep each count. The first that is there counts.
const INPUT: &[&str] = &[
    "/prompt_tokens",
    "/input_tokens",
    "/inputTokens",
    "/promptTokenCount",
    "/prompt_eval_count",
];
const OUTPUT: &[&str] = &[
    "/completion_tokens",
    "/output_tokens",
    "/outputTokens",
    "/candidatesTokenCount",
    "/eval_count",
];
const CACHE_READ: &[&str] = &[
    "/prompt_tokens_details/cached_tokens",
    "/input_tokens_details/cached_tokens",
    "/cache_read_input_tokens",
    "/cacheReadInputTokens",
    "/cachedContentTokenCount",
    "/prompt_eval_cached_count",
    "/prompt_cache_hit_tokens",
    "/num_cached_tokens",
    "/cached_tokens",
];
const CACHE_WRITE: &[&str] = &[
    "/prompt_tokens_details/cache_write_tokens",
    "/input_tokens_details/cache_write_tokens",
    "/cache_creation_input_tokens",
    "/cacheWriteInputTokens",
];
const REASONING: &[&str] = &[
    "/completion_tokens_details/reasoning_tokens",
    "/output_tokens_details/reasoning_tokens",
    "/output_tokens_details/thinking_tokens",
    "/thoughtsTokenCount",
    "/reasoning_tokens",
];

impl Tokens {
    pub(crate) fn read(usage: &Value, is_cache_apart: bool) -> Self {
        // No sum of a few `u32` overflows.
        let count = |paths: &[&str]| {
            let mut counts = paths
                .iter()
                .filter_map(|path| usage.pointer(path)?.as_f64());
            let count = counts.find(|count| *count > 0.0).unwrap_or_default();
            u64::from(count as u32)
        };
        let mut tokens = Self {
            input: count(INPUT) + count(&["/toolUsePromptTokenCount"]),
            output: count(OUTPUT) + count(&["/thoughtsTokenCount"]),
            cache_read: count(CACHE_READ),
            cache_write: count(CACHE_WRITE),
            reasoning: count(REASONING),
        };
        if is_cache_apart {
            tokens.input += tokens.cache_read + tokens.cache_write;
        }
        // xAI and Gemini's Chat endpoint count the reasoning only in the total.
        let rest = count(&["/total_tokens"]).saturating_sub(tokens.input + tokens.output);
        tokens.output += rest;
        tokens.reasoning = tokens.reasoning.max(rest);

        // Anthropic counts a compaction only here.
        let iterations = usage["iterations"].as_array().into_iter().flatten();
        for compaction in iterations.filter(|iteration| iteration["type"] == "compaction") {
            tokens += Self::read(compaction, is_cache_apart);
        }
        tokens
    }
}

impl Add for Tokens {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            input: self.input.saturating_add(other.input),
            output: self.output.saturating_add(other.output),
            cache_read: self.cache_read.saturating_add(other.cache_read),
            cache_write: self.cache_write.saturating_add(other.cache_write),
            reasoning: self.reasoning.saturating_add(other.reasoning),
        }
    }
}

impl AddAssign for Tokens {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Tokens {
    fn sum<I: Iterator<Item = Self>>(tokens: I) -> Self {
        tokens.fold(Self::default(), Add::add)
    }
}
