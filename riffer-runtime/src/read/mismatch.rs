//! Reports a value of the wrong JSON type, with a hint at what to send.

use super::decode::parse_boolean;
use super::scope::Scope;
use super::{Context, Stop};
use crate::error::{Hint, Problem};
use crate::json::{Cursor, Fault, Kind, Number, Scan, Source};

impl Context<'_> {
    /// Reports the value that comes next and skips it.
    #[cold]
    pub(super) fn wrong_type(&self, source: &mut Source<'_>, expected: &[Kind]) -> Stop {
        if self.give_up_trial() {
            return Stop::Invalid;
        }
        match self.pass_value(source, expected) {
            Ok((found, hint)) => self.report_with(hint, || Problem::Type { expected: expected.to_vec(), found }),
            Err(fault) => Stop::Fatal(fault),
        }
    }

    /// Reports a number, already read, that is no integer.
    #[cold]
    pub(super) fn not_an_integer(&self) -> Stop {
        if self.give_up_trial() {
            return Stop::Invalid;
        }
        self.report(|| Problem::Type { expected: vec![Kind::Integer], found: Kind::Number })
    }

    /// Tells a trial that is reading this very value that it has the wrong type, which the trial then reports.
    fn give_up_trial(&self) -> bool {
        self.scope.and_then(Scope::as_trial).map(|trial| trial.wrong_type.set(true)).is_some()
    }

    fn pass_value(&self, source: &mut Source<'_>, expected: &[Kind]) -> Scan<(Kind, Option<Hint>)> {
        let found = match source.peek()? {
            Kind::Number => source.number()?.kind(),
            Kind::String if self.keeps_issues() => {
                return Ok((Kind::String, hint_for_string(source.string()?.trim(), expected, self.depth_left)));
            }
            found => self.skip(source).map(|()| found)?,
        };
        let hint = match (expected, found) {
            ([Kind::Object], Kind::Null) if self.is_root() => Some(Hint::EmptyObject),
            ([Kind::Array], _) => Some(Hint::Brackets),
            _ => None,
        };
        Ok((found, hint))
    }
}

fn hint_for_string(text: &str, expected: &[Kind], max_depth: usize) -> Option<Hint> {
    let expects = |kind| expected.contains(&kind);
    if (expects(Kind::Integer) || expects(Kind::Number)) && Number::parse(text).is_some() {
        return Some(Hint::Unquote(Kind::Number));
    }
    if expects(Kind::Boolean) && parse_boolean(text).is_some() {
        return Some(Hint::Unquote(Kind::Boolean));
    }
    if text == "null" {
        return Some(Hint::QuotedNull);
    }
    if !expects(Kind::Array) && !expects(Kind::Object) {
        return None;
    }
    let mut cursor = Cursor::new(text, 0);
    let Ok(held @ (Kind::Array | Kind::Object | Kind::String)) = cursor.peek() else {
        return Some(if expects(Kind::Array) { Hint::Brackets } else { Hint::HoldsBrokenJson });
    };
    Some(match cursor.skip(max_depth).and_then(|()| cursor.end()) {
        Ok(()) if expects(held) => Hint::Unquote(held),
        Ok(()) => Hint::HoldsOtherJson,
        Err(Fault::Truncated) => Hint::HoldsCutOffJson,
        Err(_) => Hint::HoldsBrokenJson,
    })
}
