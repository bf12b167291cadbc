//! Turns a model's reply into tokens, once, for both the JSON reader and the verdict readers.
//!
//! `<think>Hm.</think> **So:** {"n": 1}` becomes the word `So`, the symbol `:` and one value. Reasoning, struck-out
//! text and Markdown's marks are gone, and each token knows its line, sentence, quotation and fence.

mod chars;
mod layout;
mod pass;
mod reasoning;
mod token;
mod values;

pub(crate) use pass::{MAX_TEXT_BYTES, lex};
pub use reasoning::{Marker, marker_at};
pub(crate) use token::{Fence, Token, Tokens};
pub(crate) use values::{Breakage, Grammar};
