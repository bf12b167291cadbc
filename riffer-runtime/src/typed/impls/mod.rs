//! `ToolParams` for the types of the standard library, serde_json and the optional crates.

mod formatted;
mod maps;
mod numbers;
mod sequences;
mod strings;
mod wrappers;
