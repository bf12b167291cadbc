//! Builds a `Value` by following the model through the readers that derived types use.
//!
//! `choices` is the way in. It tries the `fast_path` first, and asks `validate` which of several branches to read.

mod choices;
mod containers;
mod fast_path;
mod properties;
mod scalars;
mod validate;
