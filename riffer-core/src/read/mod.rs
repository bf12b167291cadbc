//! Reads a source against a shape: recovers what has one reading and reports the rest.
//!
//! Outside a trial, a reader consumes its whole value even when it is invalid, so that the issues after it are
//! found too. Readers take closures for the types inside them and know nothing of the `ToolParams` trait.

mod annotated;
mod context;
mod decode;
mod foreign;
mod log;
mod map;
mod mismatch;
mod optional;
mod protocol;
mod record;
mod root;
mod scalar;
mod scope;
mod sequence;
mod text;
mod tool_name;
mod untagged;
mod value;
mod variant;
mod wrapper;

pub use annotated::{check, convert, lacks_default, read_annotated};
pub use context::Context;
pub(crate) use decode::{read_container_or, read_stringified_scalar};
pub use foreign::{
    BySerde, HasNone, read_foreign, read_foreign_or_none, reads_plain_option, takes_null,
};
pub(crate) use log::Notes;
pub(crate) use map::read_map;
pub(crate) use optional::read_optional;
pub(crate) use protocol::REST;
pub use protocol::{Drive, Fill, fill, flatten, read_into};
pub use record::read_record;
pub(crate) use record::{Blank, Fields, KeyPolicy, Member, TRIED_IN_PLACE, read_object};
pub(crate) use root::{Destination, read_input, with_notes};
pub use scalar::read_null;
pub(crate) use scalar::{read_boolean, read_str};
pub(crate) use scalar::{read_double, read_integer, read_single};
pub(crate) use sequence::{read_fixed, read_sequence};
pub(crate) use text::{quoted_array, take_meant_string};
pub(crate) use tool_name::{meant_tool, read_call};
pub(crate) use untagged::{Candidates, read_untagged};
pub(crate) use value::{read_free_form, store_number};
pub(crate) use variant::find_tagged;
pub use variant::read_enum;
pub(crate) use variant::recover_name;

use crate::json::Fault;

/// Why there is no value.
#[derive(Clone, Copy)]
pub enum Stop {
    /// The value was consumed and its issues are logged. Reading goes on.
    Invalid,
    /// The variant on trial does not fit. The rest of its value is left unread.
    Backtrack,
    /// Reading ends here.
    Fatal(Fault),
}

/// The result of reading one value.
pub type Outcome<T> = Result<T, Stop>;

impl From<Fault> for Stop {
    #[inline]
    fn from(fault: Fault) -> Self {
        Self::Fatal(fault)
    }
}

/// Gives `None` for an invalid value, so that `?` leaves only when reading cannot go on.
#[inline]
pub(crate) fn carry_on<T>(outcome: Outcome<T>) -> Outcome<Option<T>> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(Stop::Invalid) => Ok(None),
        Err(stop) => Err(stop),
    }
}

/// The outcome of a container whose parts have logged their own issues.
#[inline]
pub(crate) fn valid_if(valid: bool) -> Outcome<()> {
    if valid { Ok(()) } else { Err(Stop::Invalid) }
}
