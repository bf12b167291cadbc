//! The wording of every hint: what the model should send instead.

use super::text::{Quoted, cut_name, cut_text, push_quoted};
use super::{Path, Problem};
use crate::json::{Cause, Kind};

const NAMED_FIELDS: usize = 12;
const SEND_FIELDS: &str = "send a JSON object with the fields ";

#[derive(Clone, PartialEq)]
pub(crate) enum Hint {
    /// A string holds a good value of this kind.
    Unquote(Kind),
    /// How a boolean or a number is written.
    Form(Kind),
    HoldsCutOffJson,
    HoldsBrokenJson,
    HoldsOtherJson,
    Brackets,
    QuotedNull,
    EmptyObject,
    Unwrap,
    ExactName,
    VariantAsKey,
    Resend,
    CallAgain,
    NoTrailingComma,
    EscapeControls,
    EscapeBackslash,
    DoubleBackslash,
    ArrayWithoutQuotes,
    OneValue,
    UnwrapInner,
    LeaveOut,
    BareName,
    /// One that lists an object's fields.
    Fields(Box<str>),
    /// Any other hint whose text is built at run time, because it holds names.
    Worded(Box<str>),
}

impl Hint {
    /// The hint that a problem has wherever it occurs.
    pub(super) fn for_problem(problem: &Problem) -> Option<Self> {
        Some(match problem {
            Problem::NearMiss(_) => Self::ExactName,
            Problem::Truncated => Self::Resend,
            Problem::Unfinished => Self::CallAgain,
            Problem::MangledBackslash => Self::DoubleBackslash,
            Problem::QuotedArray => Self::ArrayWithoutQuotes,
            Problem::Syntax {
                cause: Cause::TrailingComma,
                ..
            } => Self::NoTrailingComma,
            Problem::Syntax {
                cause: Cause::ControlCharacter,
                ..
            } => Self::EscapeControls,
            Problem::Syntax {
                cause: Cause::InvalidEscape,
                ..
            } => Self::EscapeBackslash,
            Problem::Syntax {
                cause: Cause::TrailingText | Cause::Fragment,
                ..
            }
            | Problem::NotFound
            | Problem::Retracted
            | Problem::Ambiguous(_) => Self::OneValue,
            _ => return None,
        })
    }

    /// Names the fields of an object in whose place something else came.
    pub(crate) fn fields(names: &[&str]) -> Option<Self> {
        let mut text = SEND_FIELDS.to_owned();
        for (position, name) in names.iter().take(NAMED_FIELDS).enumerate() {
            text += if position == 0 { "" } else { ", " };
            push_quoted(&mut text, cut_name(name));
        }
        if names.len() > NAMED_FIELDS {
            text += &format!(" and {} more", names.len() - NAMED_FIELDS);
        }
        (!names.is_empty()).then(|| Self::Fields(text.into()))
    }

    /// Says in which object a key is a field.
    pub(crate) fn belongs_in(object: &Path) -> Self {
        Self::Worded(match object.segments().len() {
            0 => "this field belongs at the top level".into(),
            _ => format!(
                "this field belongs inside `{}`",
                cut_text(&object.to_string())
            )
            .into(),
        })
    }

    /// Names the field that a string has swallowed.
    pub(crate) fn own_key(field: &str) -> Self {
        Self::Worded(
            format!(
                "end the string before the markup, and send {} as its own key",
                Quoted(cut_name(field))
            )
            .into(),
        )
    }

    /// The quoted fields that it lists, if it is a list of them.
    pub(super) fn listed_fields(&self) -> Option<&str> {
        if let Self::Fields(text) = self {
            text.strip_prefix(SEND_FIELDS)
        } else {
            None
        }
    }

    pub(super) fn as_str(&self) -> &str {
        match self {
            Self::Fields(text) | Self::Worded(text) => text,
            Self::Form(Kind::Boolean) => "send true or false, without quotes",
            Self::Form(Kind::Integer) => "send a whole number in digits, without quotes or a unit",
            Self::Form(_) => "send a number in digits, without quotes or a unit",
            Self::Unquote(Kind::Array) => "send the array itself, not a string that holds it",
            Self::Unquote(Kind::Object) => "send the object itself, not a string that holds it",
            Self::Unquote(Kind::Boolean) => "send true or false, without quotes",
            Self::Unquote(Kind::Integer | Kind::Number) => "send the number without quotes",
            Self::Unquote(Kind::Null | Kind::String) => "send it without the extra quotes",
            Self::HoldsCutOffJson => {
                "the JSON in the string is cut off; send the whole value, not in a string"
            }
            Self::HoldsBrokenJson => {
                "the string is not valid JSON; send the value as JSON, not in a string"
            }
            Self::HoldsOtherJson => {
                "the string holds JSON of another type; send the expected type, not in a string"
            }
            Self::Brackets => "send a JSON array, in [ ] even for one item",
            Self::QuotedNull => {
                "if the field is optional, leave it out; otherwise send a real value"
            }
            Self::EmptyObject => "send a JSON object, or {} for no arguments",
            Self::Unwrap => "send the fields at the top level, not inside this key",
            Self::ExactName => "spell the name exactly as given here",
            Self::VariantAsKey => "send an object whose only key is the name of the variant",
            Self::Resend => "send the complete JSON again, shorter if it hit a length limit",
            Self::CallAgain => "if it hit a length limit, try again with less",
            Self::NoTrailingComma => "leave out the comma after the last item",
            Self::EscapeControls => r"write a line break as \n, a tab as \t and a backslash as \\",
            Self::EscapeBackslash => r"write a backslash as \\",
            Self::DoubleBackslash => r"double the backslash: write \\ in the JSON for each one",
            Self::ArrayWithoutQuotes => "send the array without quotes around it",
            Self::OneValue => "send exactly one complete JSON value",
            Self::UnwrapInner => "send the fields one level up, not inside this key",
            Self::LeaveOut => "the field is optional: leave it out if there is no value",
            Self::BareName => "send the name alone, with nothing before or after it",
        }
    }
}
