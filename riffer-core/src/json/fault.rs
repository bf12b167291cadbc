//! Why text cannot be read as JSON.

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
