//! What the examples `agent` and `host` share.

pub mod scripted;
pub mod terminal;
