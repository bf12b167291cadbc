//! Reads what a language model wrote.
//!
//! - **Tool arguments.** [`#[derive(ToolParams)]`](macro@ToolParams) generates a validator and a schema. An array
//!   written as a JSON string is recovered, and every other mistake is reported at once, in words that a model
//!   can act on. [`#[derive(ToolSet)]`](macro@ToolSet) dispatches on the tool's name.
//!   [`dynamic`] does the same for a tool that is known only by its JSON Schema, and [`stream`] shows a call while
//!   it is being written.
//! - **JSON inside a reply.** [`ToolParams::from_reply`] reads it past prose, code fences and reasoning.
//! - **Judge verdicts.** The [`verdict`] readers find the decision, not the first match.
//!
//! ```
//! use riffer_runtime::{ToolParams, ToolSet};
//!
//! /// Adds parts to a note.
//! #[derive(ToolParams)]
//! struct AddParts {
//!     title: String,
//!     parts: Vec<String>,
//! }
//!
//! #[derive(ToolSet)]
//! enum Call {
//!     AddParts(AddParts),
//!     ListNotes,
//! }
//!
//! fn run(name: &str, arguments: &str) -> String {
//!     match Call::from_call(name, arguments) {
//!         Ok(Call::AddParts(args)) => format!("added {} to {}", args.parts.len(), args.title),
//!         Ok(Call::ListNotes) => "no notes".into(),
//!         Err(error) => error.feedback_with_signature(),
//!     }
//! }
//!
//! assert_eq!(run("add_parts", r#"{"title": "Trip", "parts": "[\"tent\", \"map\"]"}"#), "added 2 to Trip");
//! assert!(run("add_parts", r#"{"title": "Trip", "parts": "tent"}"#).contains("parts: expected array, got string"));
//! ```
//!
//! A tool acting on a guess is worse than a tool reporting an error. So valid input is never changed, a recovery
//! has exactly one reading and is reported, and cut-off JSON is never completed.
//!
//! A message never repeats a value from the input. The one exception is text from code other than riffer's: your own
//! `check` or `try_from`, or a foreign `Deserialize`. That is passed on, cut at 200 characters.
//!
//! The crate `riffer-turn` reads a provider's response into the names and arguments that this one takes.
//!
//! # Features
//!
//! All are off by default.
//!
//! | Feature | Adds |
//! |---|---|
//! | `pattern` | `#[riffer(pattern = "...")]`, through the `regex` crate |
//! | `uuid`, `url`, `chrono` | those crates' types as fields |
//! | `schemars` | `JsonSchema` for [`Validated`] and [`Lossless`], which rmcp needs; a `JsonSchema` describes a field that serde reads |
//! | `preserve_order` | schema properties in declaration order, through serde_json's feature of that name |

#![warn(missing_docs)]

#[doc(hidden)]
pub use riffer_core::__private;
#[doc(no_inline)]
pub use riffer_core::serde_json;
#[doc(inline)]
pub use riffer_core::{
    Error, Hints, Input, Invalid, Issue, IssueKind, Lossless, Options, ParseSettingError, Parsed,
    Path, Pick, Provider, Recover, Recovery, RecoveryKind, SchemaError, SchemaErrorKind, Segment,
    Tool, ToolParams, ToolSet, UnknownKeys, Validated, dynamic, reply, stream, verdict,
};
pub use riffer_derive::{ToolParams, ToolSet};
