//! What a stream shows on the way.

use riffer_runtime::stream;

/// Something to show while a turn streams. The turn may still be cut off or refused, so nothing may run on it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum TurnEvent<'a> {
    /// More of the answer.
    Text(&'a str),
    /// More of the reasoning.
    Reasoning(&'a str),
    /// A call has begun. If Anthropic falls back to another model, the calls so far are void and `index` starts again.
    #[non_exhaustive]
    Call {
        /// Its place in [`Turn::calls`](crate::Turn::calls), unless a server sends a call twice: the repeat is not among those.
        index: usize,
        /// The provider's id for it.
        id: Option<&'a str>,
        /// The tool's name.
        name: &'a str,
    },
    /// More of a call's arguments. Those of several calls may be interleaved.
    #[non_exhaustive]
    Arguments {
        /// The call's place in [`Turn::calls`](crate::Turn::calls).
        index: usize,
        /// What the call's [`Preview`](stream::Preview) has seen.
        event: stream::Event<'a>,
    },
}
