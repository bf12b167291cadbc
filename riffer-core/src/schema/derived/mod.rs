//! The schema of a derived type.

mod amend;
mod build;
mod describe;
#[cfg(feature = "schemars")]
mod embed;
mod patch;
mod rules;
mod sharing;
mod variants;

pub(crate) use build::build;
pub(crate) use describe::variant_description;
#[cfg(feature = "schemars")]
pub(crate) use embed::for_schemars;
