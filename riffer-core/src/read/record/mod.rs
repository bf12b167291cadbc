//! Objects with declared keys.
//!
//! `object` runs over the members, and hands each field's value on. A key that is no field goes to `unknown`.

mod fields;
mod object;
mod open_object;
mod unknown;

pub(crate) use fields::{Blank, Fields, KeyPolicy, Member};
pub use object::read_record;
pub(crate) use object::{TRIED_IN_PLACE, read_object};
