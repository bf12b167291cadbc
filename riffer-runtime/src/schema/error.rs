//! What a strict mode cannot express.

use std::fmt;

use crate::error::Path;

/// A field that a provider's strict mode has no way to describe.
///
/// ```
/// use std::collections::BTreeMap;
/// use riffer_runtime::{Provider, ToolParams};
///
/// #[derive(ToolParams)]
/// struct Run {
///     env: BTreeMap<String, String>,
/// }
///
/// let error = Run::strict_schema(Provider::OpenAiChat).unwrap_err();
/// assert_eq!(error.to_string(), "env: OpenAI's strict mode cannot express a map");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SchemaError {
    pub(super) path: Path,
    pub(super) provider: &'static str,
    pub(super) what: &'static str,
}

impl SchemaError {
    /// The field, as the keys that lead to it. Arrays on the way add nothing to the path.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl fmt::Display for SchemaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}'s strict mode cannot express {}", self.path, self.provider, self.what)
    }
}

impl std::error::Error for SchemaError {}
