//! How a user's own check refuses a value.

use std::fmt::Display;

use super::cut_text;

/// Why a `check` or a `try_from` refused a value. Anything that is `Display` converts into it.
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    pub(crate) field: Option<String>,
    pub(crate) message: String,
}

impl Invalid {
    /// Blames one field of the checked value, given by its JSON name.
    pub fn at(field: impl Into<String>, message: impl Display) -> Self {
        Self {
            field: Some(field.into()),
            ..Self::from(message)
        }
    }
}

impl<M: Display> From<M> for Invalid {
    fn from(message: M) -> Self {
        Self {
            field: None,
            message: cut_text(&message.to_string()).into(),
        }
    }
}
