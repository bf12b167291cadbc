//! A pull reader for JSON, over text or over a parsed value. It knows nothing of the caller's types.

mod cursor;
mod fault;
mod kind;
mod literal_key;
mod mark;
mod number;
mod python;
mod scanner;
mod source;
mod string;
mod suspect;

pub(crate) use cursor::{Cursor, Repairs};
pub(crate) use fault::Scan;
pub use fault::{Cause, Fault};
pub use kind::Kind;
pub(crate) use literal_key::LiteralKey;
pub(crate) use mark::{Bookmark, Mark};
pub(crate) use number::{
    Number, Unheld, Whole, has_many_digits, may_be_rounded, narrow, rounds_an_integer, rounds_twice,
};
pub(crate) use python::python_to_json;
pub(crate) use scanner::{Piece, Scanner};
pub use source::JsonSource;
pub(crate) use source::Node;
pub(crate) use string::Backslashes;
pub(crate) use suspect::{Parameter, Suspicion, is_suspect, suspicions};
