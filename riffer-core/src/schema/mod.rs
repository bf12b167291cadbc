//! JSON Schemas and tool definitions.
//!
//! A shape (`plain`) or a `foreign` schema (`adapt`) becomes a `Document` in the plain subset. `dialect` rewrites
//! that for a provider, and `definition` lays it out.
//!
//! The plain subset is the part of JSON Schema that clients agree on. A schema in it is an object, never `true` or
//! `false`. It has at most one `type`, and `anyOf` is its only way to combine schemas. So
//! `{"type": ["string", "null"]}` is written `{"anyOf": [{"type": "string"}, {"type": "null"}]}`.

mod adapt;
mod amend;
mod definition;
mod describe;
mod dialect;
mod document;
#[cfg(feature = "schemars")]
mod embed;
mod error;
pub(crate) mod foreign;
mod keywords;
mod merge;
mod node;
mod notes;
mod patch;
mod plain;
mod provider;
mod search;
mod sharing;
mod size;

pub(crate) use definition::{Definition, Hints, Parameters, strict};
pub(crate) use describe::variant_description;
#[cfg(feature = "schemars")]
pub(crate) use embed::for_schemars;
pub use error::{SchemaError, SchemaErrorKind};
pub(crate) use plain::plain;
pub use provider::Provider;
pub(crate) use provider::{StandIn, further_stand_ins, stand_ins};
