//! Objects with declared keys.
//!
//! `object` runs over the members, and `slots` hands each field's value on. A key that is no field goes to `strays`,
//! which has `stray` settle it once enough is known. The rules themselves are in `likeness` and `fate`.

mod fate;
mod fields;
mod glance;
mod likeness;
mod object;
mod skips;
mod slots;
mod stray;
mod strays;

pub(crate) use fate::Others;
pub(crate) use fields::{Fields, Member};
pub use object::read_record;
pub(crate) use object::{TRIED_IN_PLACE, read_object};
pub(crate) use strays::is_harmless;
