//! What a preview tells its caller.

use serde_json::Value;

use crate::error::Path;

/// Something that has become certain about the text so far. It is for display, and has not been validated.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// More of a string value. The pieces of one string add up to it.
    Text {
        /// Where the string is.
        path: &'a Path,
        /// The new characters, decoded. There is at least one.
        text: &'a str,
    },
    /// A value is complete. Inner values come before the array or object that holds them.
    Done {
        /// Where the value is.
        path: &'a Path,
        /// All of the value.
        value: &'a Value,
    },
}
