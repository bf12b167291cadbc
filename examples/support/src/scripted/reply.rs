//! What a script says, under any API.

/// The answer to one request.
#[derive(Clone)]
pub enum Reply {
    /// A text, and the end of the turn.
    Text(&'static str),
    /// Calls, each a name and its arguments, and the end of the turn.
    Calls(&'static [(&'static str, &'static str)]),
    /// A name and the start of its arguments. Then the stream drops.
    Dropped(&'static str, &'static str),
    /// An HTTP status, and the error's message.
    Error(u16, &'static str),
}

/// What every finished turn says that it used.
pub(super) const INPUT_TOKENS: u64 = 100;
pub(super) const OUTPUT_TOKENS: u64 = 20;

/// The pieces in which a text streams.
pub(super) fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(' ')
}
