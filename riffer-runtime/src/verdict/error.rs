//! A reply without a usable verdict.

use std::fmt;

use crate::support::kind::kind_enum;

/// Why a judge's reply has no usable verdict. `Display` and `Debug` never show the reply.
#[derive(Clone, PartialEq, Eq)]
pub struct VerdictError {
    pub(super) kind: VerdictErrorKind,
    pub(super) raw_text: String,
}

kind_enum! {
    /// The ways in which a reply can lack a verdict.
    VerdictErrorKind {
        /// It states none.
        NotFound = "not_found",
        /// It takes its verdict back, grades only parts, or, for a strict reader, states several.
        Ambiguous = "ambiguous",
        /// Its final verdict is none of the choices, or is off the scale.
        Invalid = "invalid",
        /// It ends inside its reasoning, a JSON object or a marker.
        Truncated = "truncated",
        /// It is larger than 64 MiB, or its JSON nests deeper than 128 levels.
        Limit = "limit",
    }
}

impl VerdictError {
    /// What is wrong with the reply.
    pub fn kind(&self) -> VerdictErrorKind {
        self.kind
    }

    /// The whole original reply.
    pub fn raw_text(&self) -> &str {
        &self.raw_text
    }
}

impl fmt::Display for VerdictError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            VerdictErrorKind::NotFound => "no verdict found",
            VerdictErrorKind::Ambiguous => "the reply gives different verdicts",
            VerdictErrorKind::Invalid => "the verdict is not one of the allowed values",
            VerdictErrorKind::Truncated => "the reply is cut off before its end",
            VerdictErrorKind::Limit => "the reply is too large to read",
        })
    }
}

impl fmt::Debug for VerdictError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VerdictError").field("kind", &self.kind).finish_non_exhaustive()
    }
}

impl std::error::Error for VerdictError {}
