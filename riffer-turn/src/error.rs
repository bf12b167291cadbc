//! The mistakes of a caller, as opposed to a turn that failed.

use std::fmt;

/// A body that is no response of the provider, or results that do not fit the turn.
///
/// A provider's own error is not one of these: it is a turn that [failed](crate::Stop::Failed). The message repeats
/// nothing from the body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurnError {
    kind: TurnErrorKind,
    message: String,
}

/// What a [`TurnError`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TurnErrorKind {
    /// The body is not JSON. It may be a proxy's error page, or a stream.
    NotJson,
    /// The body is JSON, but no response of this provider.
    NotAResponse,
    /// A result answers a call of another turn.
    ForeignResult,
    /// A call has two results.
    DuplicateResult,
}

impl TurnError {
    pub(crate) fn new(kind: TurnErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
        }
    }

    /// What went wrong.
    pub fn kind(&self) -> TurnErrorKind {
        self.kind
    }
}

impl fmt::Display for TurnError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for TurnError {}
