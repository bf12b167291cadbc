//! What a model wrote as prose: the JSON in a `reply` and a judge's `verdict`, both read from the tokens of one `lexer`.

pub(crate) mod lexer;
pub mod markers;
pub mod reply;
pub mod verdict;
mod words;
