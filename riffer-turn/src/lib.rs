//! From a provider's response to its tool calls, and from their results to the next request.
//!
//! A [`Turn`] is one answer of a model: read it from a whole body, or from a stream with [`TurnStream`]. It knows
//! OpenAI's Chat and Responses APIs, Anthropic, Gemini, Bedrock and Ollama. It sends nothing, so it works with any
//! HTTP client.
//! [`Turn::with_text_calls`] also reads the calls that a local model wrote into its text.
//!
//! ```
//! use riffer_runtime::{Provider, ToolSet, serde_json::json};
//! use riffer_turn::Turn;
//!
//! #[derive(ToolSet)]
//! enum Call {
//!     Add { a: i32, b: i32 },
//! }
//!
//! let body = r#"{"type": "message", "role": "assistant", "stop_reason": "tool_use", "content": [
//!     {"type": "tool_use", "id": "toolu_1", "name": "add", "input": {"a": 2, "b": 3}}
//! ]}"#;
//! let turn = Turn::from_response(Provider::Anthropic, body)?;
//! let results = turn.calls().iter().map(|call| match Call::from_call(call.name(), call.input()) {
//!     Ok(Call::Add { a, b }) => call.output((i64::from(a) + i64::from(b)).to_string()),
//!     Err(error) => call.error(error.feedback_with_signature()),
//! });
//!
//! // Append these to the history: the model's turn, and then the results.
//! let messages = turn.messages(results)?;
//! assert_eq!(messages[1]["content"], json!([{"type": "tool_result", "tool_use_id": "toolu_1", "content": "5"}]));
//! # Ok::<(), riffer_turn::TurnError>(())
//! ```
//!
//! Only the calls of a [finished](Stop::Finished) turn can be read, so a loop like this one runs nothing from a turn
//! that was cut off, refused or dropped.

#![warn(missing_docs)]

// `frames` cuts a stream into events. A reader in `api` puts each event, or a whole body, into a `draft`, which
// holds the rules that all APIs share, and becomes a `turn`. `text` looks for calls in a turn's text.
mod api;
mod call;
mod content;
mod draft;
mod error;
mod event;
mod failure;
mod frames;
mod json;
mod mcp;
mod members;
mod repeats;
mod result;
mod saved;
mod stop;
mod stream;
mod text;
mod text_calls;
mod tokens;
mod turn;

pub use call::ToolCall;
pub use content::Content;
pub use error::{TurnError, TurnErrorKind};
pub use event::TurnEvent;
pub use failure::{Failure, FailureKind};
pub use result::ToolResult;
pub use stop::Stop;
pub use stream::TurnStream;
pub use tokens::Tokens;
pub use turn::Turn;
