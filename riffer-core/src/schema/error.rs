//! Why a schema or a tool cannot be used.

use std::fmt;

use crate::error::{Path, Root};
use crate::support::kind::kind_enum;

/// A field that a provider's strict mode has no way to describe, or a schema or tool name that cannot be used at all.
///
/// ```
/// use std::collections::BTreeMap;
/// use riffer_runtime::{Provider, SchemaErrorKind, ToolParams};
///
/// #[derive(ToolParams)]
/// struct Run {
///     env: BTreeMap<String, String>,
/// }
///
/// let error = Run::strict_schema(Provider::OpenAiChat).unwrap_err();
/// assert_eq!(error.to_string(), "env: OpenAI's strict mode cannot express a map");
/// assert_eq!(error.kind(), SchemaErrorKind::Inexpressible);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SchemaError {
    path: Path,
    reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    Inexpressible {
        provider: &'static str,
        what: &'static str,
    },
    NotASchema,
    NotATool {
        /// A phrase such as "a `name` that is a string".
        lacks: &'static str,
    },
    TooLarge {
        bytes: usize,
    },
    TooDeep {
        levels: usize,
    },
    EmptyName,
    RepeatedName(String),
    SharedStandIn {
        first: String,
        second: String,
        stand_in: String,
    },
}

kind_enum! {
    /// The sorts of [`SchemaError`].
    SchemaErrorKind {
        /// A provider's strict mode cannot express a field. The plain definition still can.
        Inexpressible = "inexpressible",
        /// The value is neither an object nor a boolean.
        NotASchema = "not_a_schema",
        /// An MCP tool's definition lacks its `name` or its `inputSchema`.
        NotATool = "not_a_tool",
        /// The schema is too large or nested too deeply.
        Limit = "limit",
        /// The tool's name is empty.
        EmptyName = "empty_name",
        /// Another tool has this name, or would be advertised under the same stand-in.
        NameTaken = "name_taken",
    }
}

impl SchemaError {
    /// What sort of error it is.
    pub fn kind(&self) -> SchemaErrorKind {
        match self.reason {
            Reason::Inexpressible { .. } => SchemaErrorKind::Inexpressible,
            Reason::NotASchema => SchemaErrorKind::NotASchema,
            Reason::NotATool { .. } => SchemaErrorKind::NotATool,
            Reason::TooLarge { .. } | Reason::TooDeep { .. } => SchemaErrorKind::Limit,
            Reason::EmptyName => SchemaErrorKind::EmptyName,
            Reason::RepeatedName(_) | Reason::SharedStandIn { .. } => SchemaErrorKind::NameTaken,
        }
    }

    /// The field, as the keys that lead to it. Arrays on the way add nothing to the path. It is the root for an
    /// error that concerns the whole schema or the tool's name.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn at(path: Path, reason: Reason) -> Self {
        Self { path, reason }
    }
}

impl From<Reason> for SchemaError {
    fn from(reason: Reason) -> Self {
        Self::at(Path::new(Root::Arguments), reason)
    }
}

impl fmt::Display for SchemaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.reason {
            Reason::Inexpressible { provider, what } => {
                write!(
                    f,
                    "{}: {provider}'s strict mode cannot express {what}",
                    self.path
                )
            }
            Reason::NotASchema => {
                f.write_str("expected a JSON Schema, which is an object or a boolean")
            }
            Reason::NotATool { lacks } => write!(f, "expected a tool definition with {lacks}"),
            Reason::TooLarge { bytes } => {
                write!(f, "the schema is larger than the limit of {bytes} bytes")
            }
            Reason::TooDeep { levels } => write!(
                f,
                "the schema is nested deeper than the limit of {levels} levels"
            ),
            Reason::EmptyName => f.write_str("a tool needs a name that is not empty"),
            Reason::RepeatedName(name) => write!(f, "there is already a tool named {name:?}"),
            Reason::SharedStandIn {
                first,
                second,
                stand_in,
            } => {
                write!(
                    f,
                    "the tools {first:?} and {second:?} would both be advertised as {stand_in:?}; rename one"
                )
            }
        }
    }
}

impl std::error::Error for SchemaError {}
