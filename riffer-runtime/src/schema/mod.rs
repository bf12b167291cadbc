//! JSON Schemas and tool definitions.
//!
//! A shape (`plain`) or a stranger's schema (`adapt`) becomes a `Document` in the plain subset. `dialect` rewrites
//! that for a provider, and `definition` lays it out.

mod adapt;
mod definition;
mod describe;
mod dialect;
mod document;
#[cfg(feature = "schemars")]
mod embed;
mod error;
mod graph;
mod keywords;
mod merge;
mod node;
mod notes;
mod plain;
mod provider;
mod sharing;
mod size;
mod tool_name;

pub(crate) use definition::{Definition, Hints, Parameters, strict};
pub(crate) use describe::variant_description;
#[cfg(feature = "schemars")]
pub(crate) use embed::for_schemars;
pub use error::SchemaError;
pub(crate) use plain::plain;
pub use provider::Provider;
#[allow(unused_imports, reason = "tools known at run time will use these")]
pub(crate) use tool_name::{is_tool_name, stand_in, stand_ins};
