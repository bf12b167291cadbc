//! Small tools that know nothing of JSON or of the rest of the crate.

pub(crate) mod bits;
pub(crate) mod kind;
pub(crate) mod name_table;
pub(crate) mod names;
pub(crate) mod setting;
