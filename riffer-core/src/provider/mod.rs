//! What each provider is told about a tool. Derived and foreign schemas are held to the same rules.
//!
//! `dialect` is the table of those rules, which `plain` and `strict` apply. `definition` lays out the result.

mod api;
mod definition;
mod dialect;
mod hints;
mod limits;
mod names;
mod plain;
mod references;
mod root;
mod strict;

pub use api::Provider;
pub(crate) use definition::{Definition, Parameters, strict_schema};
pub(crate) use hints::GivenHints;
pub use hints::Hints;
pub(crate) use names::{StandIn, further_stand_ins, stand_ins};
