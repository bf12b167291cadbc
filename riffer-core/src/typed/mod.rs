//! Tools that are Rust types: the traits that the derives implement, and their impls for other crates' types.

pub(crate) mod defaults;
mod distinct_keys;
mod impls;
pub(crate) mod maybe_params;
mod params;
pub(crate) mod probe;
mod tool;
mod tool_set;
pub(crate) mod tool_table;
mod validated;

pub use params::{ToolParams, first_pass_alone};
pub use tool::Tool;
pub use tool_set::ToolSet;
pub(crate) use tool_set::read_set;
pub use validated::{Lossless, Validated};
