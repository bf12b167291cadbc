//! Reports a value of the wrong JSON type, with a hint at what to send.

use super::context::Mode;
use super::decode::parse_boolean;
use super::scope::Role;
use super::{Context, Stop};
use crate::error::{Hint, Problem};
use crate::json::{Cursor, Fault, JsonSource, Kind, Number, Scan};

impl Context<'_> {
    /// Reports the value that comes next and skips it.
    #[cold]
    pub(crate) fn wrong_type(&self, source: &mut JsonSource<'_>, expected: &[Kind]) -> Stop {
        self.wrong_type_or(source, expected, &|| None)
    }

    /// The same, with a hint for when the value itself suggests none.
    #[cold]
    pub(super) fn wrong_type_or(
        &self,
        source: &mut JsonSource<'_>,
        expected: &[Kind],
        otherwise: &dyn Fn() -> Option<Hint>,
    ) -> Stop {
        if let Some(stop) = self.leave_to_trial() {
            return stop;
        }
        match self.pass_value(source, expected) {
            Ok((found, hint)) => {
                let hint = hint.or_else(|| {
                    if self.keeps_issues() {
                        otherwise()
                    } else {
                        None
                    }
                });
                let hint = hint.or_else(|| hint_for_scalar(expected, found));
                self.report_with(hint, || Problem::Type {
                    expected: expected.to_vec(),
                    found,
                })
            }
            Err(fault) => Stop::Fatal(fault),
        }
    }

    /// Reports a number, already read, that is no integer.
    #[cold]
    pub(crate) fn not_an_integer(&self) -> Stop {
        let problem = || Problem::Type {
            expected: vec![Kind::Integer],
            found: Kind::Number,
        };
        self.leave_to_trial()
            .unwrap_or_else(|| self.report_with(Some(Hint::Form(Kind::Integer)), problem))
    }

    /// How to stop without an issue, if an untagged enum is trying a variant.
    ///
    /// Where that enum is this very value, it reports the types of all its variants at once. Where it is further out,
    /// its trial ends here, so the value need not be skipped.
    fn leave_to_trial(&self) -> Option<Stop> {
        match self.scope.map(|scope| &scope.role) {
            Some(Role::Trial { wrong_type }) => {
                wrong_type.set(true);
                Some(if self.mode == Mode::Trial {
                    Stop::Backtrack
                } else {
                    Stop::Invalid
                })
            }
            _ => (self.mode == Mode::Trial).then_some(Stop::Backtrack),
        }
    }

    fn pass_value(
        &self,
        source: &mut JsonSource<'_>,
        expected: &[Kind],
    ) -> Scan<(Kind, Option<Hint>)> {
        let found = match source.peek()? {
            Kind::Number => source.number()?.kind(),
            Kind::String if self.keeps_issues() => {
                return Ok((
                    Kind::String,
                    hint_for_string(source.string()?.trim(), expected, self.depth_left),
                ));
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

/// Without this, small models send `"no"`, `1` or `"two"` again.
fn hint_for_scalar(expected: &[Kind], found: Kind) -> Option<Hint> {
    match expected {
        _ if found == Kind::Null => None,
        [kind @ (Kind::Boolean | Kind::Integer | Kind::Number)] => Some(Hint::Form(*kind)),
        [Kind::Integer, Kind::Number] | [Kind::Number, Kind::Integer] => {
            Some(Hint::Form(Kind::Number))
        }
        _ => None,
    }
}

fn hint_for_string(text: &str, expected: &[Kind], max_depth: usize) -> Option<Hint> {
    let expects = |kind| expected.contains(&kind);
    // `"5"` for a number, or `"true"` for a boolean, at a level that does not recover them.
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
    // `"red"` for an array holds no JSON, so the model is told to put it in brackets.
    let Ok(held @ (Kind::Array | Kind::Object | Kind::String)) = cursor.peek() else {
        return expects(Kind::Array).then_some(Hint::Brackets);
    };
    Some(match cursor.skip(max_depth).and_then(|()| cursor.end()) {
        // For an array: `"[1]"`, then `"{}"`, then `"[1"`, then `"[1 2]"`.
        Ok(()) if expects(held) => Hint::Unquote(held),
        Ok(()) => Hint::HoldsOtherJson,
        Err(Fault::Truncated) => Hint::HoldsCutOffJson,
        Err(_) => Hint::HoldsBrokenJson,
    })
}
