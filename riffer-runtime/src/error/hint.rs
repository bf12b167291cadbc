//! The wording of every hint: what the model should send instead.

use super::Problem;
use crate::json::{Cause, Kind};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Hint {
    /// A string holds a good value of this kind.
    Unquote(Kind),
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
    NoTrailingComma,
    EscapeControls,
    EscapeBackslash,
    OneValue,
}

impl Hint {
    /// The hint that a problem has wherever it occurs.
    pub(super) fn for_problem(problem: &Problem) -> Option<Self> {
        Some(match problem {
            Problem::NearMiss(_) => Self::ExactName,
            Problem::Truncated => Self::Resend,
            Problem::Syntax { cause: Cause::TrailingComma, .. } => Self::NoTrailingComma,
            Problem::Syntax { cause: Cause::ControlCharacter, .. } => Self::EscapeControls,
            Problem::Syntax { cause: Cause::InvalidEscape, .. } => Self::EscapeBackslash,
            Problem::Syntax { cause: Cause::TrailingText | Cause::Fragment, .. }
            | Problem::NotFound
            | Problem::Ambiguous(_) => Self::OneValue,
            _ => return None,
        })
    }

    pub(super) fn as_str(self) -> &'static str {
        match self {
            Self::Unquote(Kind::Array) => "send the array itself, not a string that holds it",
            Self::Unquote(Kind::Object) => "send the object itself, not a string that holds it",
            Self::Unquote(Kind::Boolean) => "send true or false, without quotes",
            Self::Unquote(Kind::Integer | Kind::Number) => "send the number without quotes",
            Self::Unquote(Kind::Null | Kind::String) => "send it without the extra quotes",
            Self::HoldsCutOffJson => "the JSON in the string is cut off; send the whole value, not in a string",
            Self::HoldsBrokenJson => "the string is not valid JSON; send the value as JSON, not in a string",
            Self::HoldsOtherJson => "the string holds JSON of another type; send the expected type, not in a string",
            Self::Brackets => "send a JSON array, in [ ] even for one item",
            Self::QuotedNull => "if the field is optional, leave it out; otherwise send a real value",
            Self::EmptyObject => "send a JSON object, or {} for no arguments",
            Self::Unwrap => "send the fields at the top level, not inside this key",
            Self::ExactName => "spell the name exactly as given here",
            Self::VariantAsKey => "send an object whose only key is the name of the variant",
            Self::Resend => "send the complete JSON again, shorter if it hit a length limit",
            Self::NoTrailingComma => "leave out the comma after the last item",
            Self::EscapeControls => r"write a line break as \n and a tab as \t",
            Self::EscapeBackslash => r"write a backslash as \\",
            Self::OneValue => "send exactly one complete JSON value",
        }
    }
}
