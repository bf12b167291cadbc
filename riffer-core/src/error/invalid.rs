//! How a user's own check refuses a value.

use std::fmt::{self, Display};

use super::{Error, Issue, Path, Problem, Root, cut_text};

/// Why a `check`, a `try_from` or a later check of your own refused a value. Text and any error convert into it.
///
/// The text reaches the model, cut at 200 characters. It is the one way that a value from the input can get
/// into a message, so leave out what may be secret.
///
/// ```
/// use riffer_runtime::{Invalid, ToolParams};
///
/// #[derive(Debug, ToolParams)]
/// #[riffer(check = ordered)]
/// struct Lines {
///     start: u32,
///     end: u32,
/// }
///
/// fn ordered(lines: &Lines) -> Result<(), Invalid> {
///     if lines.end < lines.start {
///         return Err(Invalid::at("end", "must not be before start"));
///     }
///     Ok(())
/// }
///
/// let error = Lines::from_json(r#"{"start": 9, "end": 2}"#).unwrap_err();
/// assert_eq!(error.to_string(), "end: must not be before start");
/// ```
///
/// It converts into an [`Error`], so a check that needs the host's state gives feedback in the same words:
///
/// ```
/// use riffer_runtime::{Error, Invalid};
///
/// let error = Error::from(Invalid::at("edits[1].old", "is not in the file"));
/// assert!(error.feedback().ends_with("\n- edits[1].old: is not in the file"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    pub(crate) path: Option<String>,
    pub(crate) message: String,
}

impl Invalid {
    /// Blames a part of the checked value: a field by its JSON name, or a path such as `edits[1].old`.
    pub fn at(path: impl Into<String>, message: impl Display) -> Self {
        Self {
            path: Some(path.into()),
            ..Self::whole(message)
        }
    }

    pub(crate) fn whole(message: impl Display) -> Self {
        Self {
            path: None,
            message: cut_text(&message.to_string()).into(),
        }
    }
}

impl<'a, E: Into<Box<dyn std::error::Error + 'a>>> From<E> for Invalid {
    fn from(error: E) -> Self {
        Self::whole(error.into())
    }
}

impl Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{path}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl From<Invalid> for Error {
    fn from(Invalid { path, message }: Invalid) -> Self {
        let path = Path::new(Root::Arguments).join_written(&path.unwrap_or_default());
        let issue = Issue::new(path, Problem::Custom(message), None);
        Self::new(vec![issue], 0)
    }
}
