//! A value together with what was done to get it.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::error::{Path, skipped_keys_notice};
use crate::support::kind::kind_enum;

/// A value that was read, with everything that was put right or left out on the way.
///
/// ```
/// use riffer_runtime::{Options, RecoveryKind, ToolParams};
///
/// #[derive(ToolParams)]
/// struct Delete {
///     ids: Vec<u32>,
/// }
///
/// let parsed = Delete::from_input(r#"{"ids": "[1, 2]", "why": null}"#, &Options::new())?;
/// assert_eq!(parsed.value.ids, [1, 2]);
/// assert_eq!(parsed.recoveries[0].kind(), RecoveryKind::StringifiedArray);
/// assert_eq!(parsed.ignored[0].to_string(), "why");
/// # Ok::<(), riffer_runtime::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parsed<T> {
    /// The value.
    pub value: T,
    /// The first 100 recoveries.
    pub recoveries: Vec<Recovery>,
    /// The first 100 unknown keys that were skipped.
    pub ignored: Vec<Path>,
}

impl<T> Parsed<T> {
    #[inline]
    pub(crate) fn as_it_stood(value: T) -> Self {
        Self {
            value,
            recoveries: Vec::new(),
            ignored: Vec::new(),
        }
    }

    /// One line that tells the model which keys were skipped, if any were. Add it to the tool's result.
    ///
    /// ```
    /// use riffer_runtime::{Options, ToolParams, UnknownKeys};
    ///
    /// #[derive(ToolParams)]
    /// struct Search {
    ///     query: String,
    /// }
    ///
    /// let options = Options::new().unknown_keys(UnknownKeys::Skip);
    /// let parsed = Search::from_input(r#"{"query": "tent", "sort": "date"}"#, &options)?;
    /// assert_eq!(parsed.notice().unwrap(), "Note: unknown keys were skipped and had no effect: sort");
    /// # Ok::<(), riffer_runtime::Error>(())
    /// ```
    pub fn notice(&self) -> Option<String> {
        (!self.ignored.is_empty()).then(|| skipped_keys_notice(&self.ignored))
    }

    /// Converts the value, and keeps the recoveries and skipped keys.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Parsed<U> {
        Parsed {
            value: convert(self.value),
            recoveries: self.recoveries,
            ignored: self.ignored,
        }
    }
}

/// One mistake that was put right. It serializes as `{path, kind}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recovery {
    pub(crate) path: Path,
    pub(crate) kind: RecoveryKind,
}

impl Recovery {
    /// Where the mistake was.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What the mistake was.
    pub fn kind(&self) -> RecoveryKind {
        self.kind
    }
}

impl Serialize for Recovery {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut recovery = serializer.serialize_struct("Recovery", 2)?;
        recovery.serialize_field("path", &self.path)?;
        recovery.serialize_field("kind", &self.kind)?;
        recovery.end()
    }
}

kind_enum! {
    /// The mistakes that can be put right.
    RecoveryKind {
        /// An array written as a JSON string.
        StringifiedArray = "stringified_array",
        /// Blank text or `null` as the whole arguments, read as `{}`.
        EmptyArguments = "empty_arguments",
        /// An object written as a JSON string.
        StringifiedObject = "stringified_object",
        /// A number, boolean, `null` or quoted variant written inside a string.
        StringifiedScalar = "stringified_scalar",
        /// A key that differs from its field only in case and word separators.
        KeyCase = "key_case",
        /// A name that differs from its variant only in case, word separators and white space around it.
        VariantCase = "variant_case",
        /// The whole arguments inside an object such as `{"arguments": ...}`.
        Wrapper = "wrapper",
        /// An unescaped line break, tab or other control character inside a string.
        RawControl = "raw_control",
        /// A comma before `]` or `}`.
        TrailingComma = "trailing_comma",
        /// A lone item for a field with `#[riffer(one_or_many)]`, or under the option of that name.
        OneOrMany = "one_or_many",
        /// `""` for a field with `#[riffer(empty_as_none)]`, or under the option of that name.
        EmptyAsNone = "empty_as_none",
        /// Backslashes that start no escape, as in `"\d+"`, in a text that has no escapes.
        RawBackslash = "raw_backslash",
        /// A list or dict in Python's spelling, as in `"['a', 'b']"`.
        PythonLiteral = "python_literal",
        /// A tool's name in another case, or with white space or control tokens around it.
        ToolName = "tool_name",
        /// `null` for an optional property of a run-time schema that refuses it, which was left out.
        NullAsAbsent = "null_as_absent",
        /// A string that `#[riffer(none_if = [...])]` lists, read as `None`.
        NoneIf = "none_if",
    }
}
