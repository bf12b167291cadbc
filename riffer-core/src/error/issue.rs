//! One mistake at one place.

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{Hint, Path, Problem};
use crate::support::kind::kind_enum;

/// One mistake in the input, displayed like `parts: expected array, got string`.
///
/// It serializes as `{path, kind, message, hint}`, where `message` is the `Display` text.
#[derive(Clone, PartialEq)]
pub struct Issue {
    path: Path,
    pub(super) problem: Problem,
    pub(super) hint: Option<Hint>,
}

impl Issue {
    pub(crate) fn new(path: Path, problem: Problem, hint: Option<Hint>) -> Self {
        Self {
            path,
            hint: hint.or_else(|| Hint::for_problem(&problem)),
            problem,
        }
    }

    /// The same issue, in a value that is at `outer`.
    pub(crate) fn inside(self, outer: Path) -> Self {
        let path = self.path.segments().fold(outer, Path::join);
        Self { path, ..self }
    }

    pub(crate) fn set_hint(&mut self, hint: Hint) {
        self.hint = Some(hint);
    }

    /// Where the mistake is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What sort of mistake it is.
    pub fn kind(&self) -> IssueKind {
        match self.problem {
            Problem::Type { .. } => IssueKind::Type,
            Problem::Missing => IssueKind::Missing,
            Problem::Variant(_) => IssueKind::Variant,
            Problem::Range(..) | Problem::Zero | Problem::Rounded => IssueKind::Range,
            Problem::Length { .. } => IssueKind::Length,
            Problem::Pattern(_)
            | Problem::Custom(_)
            | Problem::Forbidden
            | Problem::MangledBackslash
            | Problem::SwallowedParameter => IssueKind::Invalid,
            Problem::NearMiss(_) | Problem::UnknownField(_) => IssueKind::UnknownField,
            Problem::Duplicate | Problem::RepeatedItem => IssueKind::Duplicate,
            Problem::UnknownTool { .. } => IssueKind::UnknownTool,
            Problem::Truncated | Problem::Unfinished => IssueKind::Truncated,
            Problem::Syntax { .. } => IssueKind::Syntax,
            Problem::TooDeep(_) | Problem::TooLarge(_) | Problem::TooComplex => IssueKind::Limit,
            Problem::NotFound => IssueKind::NotFound,
            Problem::Ambiguous(_) | Problem::Retracted | Problem::QuotedArray => {
                IssueKind::Ambiguous
            }
        }
    }

    /// What is wrong, without the path: `expected array, got string`.
    pub fn message(&self) -> String {
        self.problem.to_string()
    }

    /// What the model should send instead, where the message alone does not say. The wording may improve.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_ref().map(Hint::as_str)
    }
}

impl fmt::Display for Issue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.kind() != IssueKind::UnknownTool {
            self.path.fmt(f)?;
            f.write_str(": ")?;
        }
        self.problem.fmt(f)
    }
}

impl fmt::Debug for Issue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Issue")
            .field("kind", &self.kind())
            .field("message", &self.to_string())
            .field("hint", &self.hint())
            .finish()
    }
}

impl std::error::Error for Issue {}

impl Serialize for Issue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut issue = serializer.serialize_struct("Issue", 4)?;
        issue.serialize_field("path", &self.path)?;
        issue.serialize_field("kind", &self.kind())?;
        issue.serialize_field("message", &self.to_string())?;
        issue.serialize_field("hint", &self.hint())?;
        issue.end()
    }
}

kind_enum! {
    /// The sorts of mistake. `UnknownTool` and those after it end the reading and stand alone, but for an ambiguous string.
    IssueKind {
        /// A value has the wrong JSON type.
        Type = "type",
        /// A required field is absent.
        Missing = "missing",
        /// A name is none of the enum's variants.
        Variant = "variant",
        /// A number is outside the bounds of its attribute or type.
        Range = "range",
        /// A string, array or map is too short or too long.
        Length = "length",
        /// A pattern, a format, a check or a conversion refused the value, or a string is plainly not what was meant.
        Invalid = "invalid",
        /// A key is no field.
        UnknownField = "unknown_field",
        /// A field, a map key or an item that has to be unique was given twice.
        Duplicate = "duplicate",
        /// No tool has this name.
        UnknownTool = "unknown_tool",
        /// The text ends before its JSON does.
        Truncated = "truncated",
        /// The text is not JSON.
        Syntax = "syntax",
        /// The input is too large, too deep or too complex.
        Limit = "limit",
        /// A reply holds no JSON.
        NotFound = "not_found",
        /// A reply holds several different JSON values or takes its answer back, or a string may be the array that it holds.
        Ambiguous = "ambiguous",
    }
}
