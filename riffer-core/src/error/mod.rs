//! What went wrong, as data, and the one place where it is put into words.

mod feedback;
mod hint;
mod invalid;
mod issue;
mod path;
mod problem;
mod signature;
mod text;

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

pub(crate) use feedback::skipped_keys_notice;
pub(crate) use hint::Hint;
pub use invalid::Invalid;
pub use issue::{Issue, IssueKind};
pub(crate) use path::Root;
pub use path::{Path, Segment};
pub(crate) use problem::{Allowed, Limit, Problem, Relation, Unit};
pub(crate) use signature::{Parameter, PartId, Signature, SignatureNode, Signed};
pub(crate) use text::{cut_name, cut_text, shown_key};

/// Everything that is wrong with one input.
///
/// `Display` joins the issues on one line, for a log. [`feedback`](Self::feedback) is the text for the model.
/// It serializes as `{issues, omitted}`. None of these, nor `Debug`, repeats a value from the input, unless
/// your own `check`, `try_from` or `Deserialize` puts one in its message.
///
/// ```
/// use riffer_runtime::{IssueKind, ToolParams};
///
/// #[derive(Debug, ToolParams)]
/// struct Move {
///     x: u8,
///     y: u8,
/// }
///
/// let error = Move::from_json(r#"{"x": 300}"#).unwrap_err();
/// assert_eq!(error.to_string(), "x: expected at most 255; y: missing required field");
/// assert_eq!(error.issues()[1].kind(), IssueKind::Missing);
/// ```
#[derive(Clone, PartialEq)]
pub struct Error(Box<Inner>);

#[derive(Clone)]
struct Inner {
    issues: Vec<Issue>,
    omitted: usize,
    raw_text: Option<String>,
    signature: Option<Signature>,
}

/// Errors are equal if they say the same about the input, whichever type it was read as.
impl PartialEq for Inner {
    fn eq(&self, other: &Self) -> bool {
        (&self.issues, self.omitted, &self.raw_text)
            == (&other.issues, other.omitted, &other.raw_text)
    }
}

impl Error {
    pub(crate) fn new(issues: Vec<Issue>, omitted: usize) -> Self {
        Self(Box::new(Inner {
            issues,
            omitted,
            raw_text: None,
            signature: None,
        }))
    }

    /// An error whose one issue concerns the input as a whole.
    pub(crate) fn alone(root: Root, problem: Problem) -> Self {
        Self::new(vec![Issue::new(Path::new(root), problem, None)], 0)
    }

    pub(crate) fn with_raw_text(mut self, text: &str) -> Self {
        self.0.raw_text = Some(text.to_owned());
        self
    }

    pub(crate) fn with_signature(mut self, signature: Option<Signature>) -> Self {
        self.0.signature = signature;
        self
    }

    /// The first 20 issues, in the order found.
    pub fn issues(&self) -> &[Issue] {
        &self.0.issues
    }

    /// How many more issues were found.
    pub fn omitted(&self) -> usize {
        self.0.omitted
    }

    /// The text to send back to the model: a heading, then a line for each issue with its hint.
    ///
    /// Issues that would take it past 4 KB are counted instead of listed. The layout may improve in any release.
    pub fn feedback(&self) -> String {
        feedback::render(self.issues(), self.omitted(), "")
    }

    /// [`feedback`](Self::feedback) and one more line, with the parameters. Small models mend more calls with it.
    ///
    /// Past about 600 bytes, the parts without an issue collapse to `{…}`. An unknown tool has no such line.
    ///
    /// ```
    /// use riffer_runtime::ToolParams;
    ///
    /// #[derive(Debug, ToolParams)]
    /// struct Tag {
    ///     note: u32,
    ///     tags: Option<Vec<String>>,
    /// }
    ///
    /// let feedback = Tag::from_json("{}").unwrap_err().feedback_with_signature();
    /// assert_eq!(feedback.lines().last(), Some(r#"Expected: {"note": integer, "tags"?: [string]}"#));
    /// ```
    pub fn feedback_with_signature(&self) -> String {
        let Some(signature) = &self.0.signature else {
            return self.feedback();
        };
        let line = signature.line(self.issues());
        format!(
            "{}\nExpected: {line}",
            feedback::render(self.issues(), self.omitted(), &line)
        )
    }

    /// The whole original reply, if a reply was being read.
    pub fn raw_text(&self) -> Option<&str> {
        self.0.raw_text.as_deref()
    }

    /// Whether no tool has the name that was called. MCP wants this answered as a protocol error.
    pub fn is_unknown_tool(&self) -> bool {
        self.issues()
            .iter()
            .any(|issue| issue.kind() == IssueKind::UnknownTool)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::join(f, self.issues(), "; ")?;
        match self.omitted() {
            0 => Ok(()),
            omitted => write!(f, "; and {omitted} more"),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Error")
            .field("issues", &self.issues())
            .field("omitted", &self.omitted())
            .finish()
    }
}

impl std::error::Error for Error {}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut error = serializer.serialize_struct("Error", 2)?;
        error.serialize_field("issues", self.issues())?;
        error.serialize_field("omitted", &self.omitted())?;
        error.end()
    }
}
