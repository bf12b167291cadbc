//! JSON Schemas.
//!
//! A foreign schema is taken apart by `load`, and `normalise` merges what holds together. Calls are read by that
//! normal form, and `emit` writes it as a [`Document`] in the [`plain`] subset. `derived` writes one for a type.

pub(crate) mod annotations;
pub(crate) mod budget;
pub(crate) mod derived;
pub(crate) mod document;
pub(crate) mod emit;
pub(crate) mod error;
pub(crate) mod load;
pub(crate) mod merge;
pub(crate) mod normalise;
pub(crate) mod pattern;
pub(crate) mod plain;
pub(crate) mod search;
pub(crate) mod subschema;
pub(crate) mod types;
