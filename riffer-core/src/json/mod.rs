//! A pull reader for JSON, over text or over a parsed value. It knows nothing of the caller's types.

mod cursor;
mod literal_key;
mod mark;
mod number;
mod python;
mod scanner;
mod source;
mod string;
mod suspect;

pub(crate) use cursor::{Cursor, Repairs};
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

/// A JSON type. Peeking gives `Number` for every number; `Integer` is told apart once it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Null,
    Boolean,
    Integer,
    Number,
    String,
    Array,
    Object,
}

impl Kind {
    pub(crate) const COUNT: usize = Self::Object as usize + 1;
}

/// Why reading cannot go on. The cursor stays where it happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The text ends inside a value.
    Truncated,
    /// The text is not JSON.
    Syntax(Cause),
    /// The depth limit was passed.
    TooDeep,
    /// The budget for reading things again ran out.
    TooComplex,
}

/// What is wrong with text that is not JSON.
///
/// It fills a word so that a `Result` around it is moved in whole words. Moving one in pieces stalls the processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(usize)]
pub enum Cause {
    ExpectedValue,
    ExpectedKey,
    ExpectedColon,
    ExpectedArrayEnd,
    ExpectedObjectEnd,
    TrailingComma,
    TrailingText,
    InvalidNumber,
    InvalidEscape,
    LoneSurrogate,
    ControlCharacter,
    Fragment,
}

pub(crate) type Scan<T> = Result<T, Fault>;
