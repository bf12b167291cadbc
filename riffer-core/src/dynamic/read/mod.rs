//! Builds a `Value` by following the model through the readers that derived types use.

mod checker;
mod containers;
mod fast_path;
mod properties;
mod scalars;
mod validate;

use serde_json::Value;

use self::checker::Checker;
use self::fast_path::FastPath;
use self::validate::{Fit, Validator, is_choice};
use super::model::{ANY, Form, FormId, Listed, Model, Place, PlaceId, Text};
use crate::data::RecoveryKind;
use crate::error::{Allowed, Problem};
use crate::json::{JsonSource, Kind, Scan};
use crate::read::{Candidates, Context, Outcome, read_boolean, read_untagged};
use crate::schema::types::comparable;
use crate::support::names::Names;
use crate::support::vectors::CollectVec;

/// What trying one more form costs, in bytes of the budget.
const TRIAL_COST: usize = 16;

impl Model {
    /// Tries the [fast path](fast_path), and if that gives up, reads again through the shared readers.
    pub(super) fn read_root(
        &self,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Outcome<Value> {
        let value = at.as_it_stands(source, |source, at| {
            FastPath(self).value(self.root, source, at)
        });
        value.map_or_else(|| self.read(self.root, source, at), Ok)
    }

    /// Like `read_root` for a call of `size` bytes, but it builds a value only if the [checker] gives up.
    pub(super) fn check_root(
        &self,
        size: usize,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Outcome<()> {
        let checked = at.as_it_stands_within(size, source, |source, at| {
            Checker(self).value(self.root, source, at)
        });
        checked.map_or_else(|| self.read(self.root, source, at).map(drop), Ok)
    }

    /// Plain strings, numbers and booleans are most of any call, and are read without another call.
    #[inline(always)]
    fn read(
        &self,
        place: PlaceId,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Outcome<Value> {
        let place = &self.places[place];
        let kind = source.peek()?;
        match (
            kind,
            place.sole[kind as usize].map(|form| &self.forms[form]),
        ) {
            // For `"enum": ["a", null]`, the string "null" may stand for `null`, which `read_other` decides.
            (Kind::String, Some(Form::Text(text)))
                if place.forms.len() == 1 && (place.takes_quoted_null || !place.takes_null) =>
            {
                scalars::take_text(text, source, at).map(Value::from)
            }
            (Kind::Number, Some(Form::Number(numeric))) => {
                scalars::take_number(numeric, source, at).map(Value::Number)
            }
            (Kind::Boolean, Some(Form::Boolean)) => Ok(Value::Bool(source.boolean()?)),
            _ => self.read_other(place, kind, source, at),
        }
    }

    #[inline(never)]
    fn read_other(
        &self,
        place: &Place,
        kind: Kind,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Outcome<Value> {
        match (kind, place.sole[kind as usize]) {
            (Kind::Null, _) if place.takes_null => Ok(source.null().map(|()| Value::Null)?),
            (Kind::String, _) if place.takes_null && take_quoted_null(place, source, at)? => {
                Ok(Value::Null)
            }
            (Kind::String, _) if self.take_ambiguous(place, source, at)? => {
                Err(at.report(|| Problem::QuotedArray))
            }
            (_, Some(form)) => self.read_form(form, place, source, at),
            (_, None) => self.read_any_form(place, source, at),
        }
    }

    /// Consumes the string that comes next if the place takes both it and the array in it.
    fn take_ambiguous(
        &self,
        place: &Place,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Scan<bool> {
        let start = source.mark();
        let is_ambiguous =
            is_choice(place) && Validator::new(self, at).is_ambiguous(place, source.string()?)?;
        if !is_ambiguous {
            source.rewind(start);
        }
        Ok(is_ambiguous)
    }

    fn read_form(
        &self,
        form: FormId,
        place: &Place,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Outcome<Value> {
        match &self.forms[form] {
            Form::Boolean => read_boolean(source, at).map(Value::Bool),
            Form::Number(numeric) => scalars::read_number(numeric, source, at).map(Value::Number),
            Form::Text(text) => scalars::read_text(text, source, at),
            Form::Array(array) => self.read_array(array, source, at),
            Form::Object(object) => self.read_object(object, place, source, at),
            Form::Tagged(tagged) => self.read_tagged(tagged, place, source, at),
            Form::Listed(inner, listed) => self.check_listed(
                self.read_form(*inner, place, source, at)?,
                listed,
                place,
                at,
            ),
        }
    }

    #[inline(never)]
    fn read_any_form(
        &self,
        place: &Place,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Outcome<Value> {
        // The schema `false` refuses whatever is sent.
        if place.allows_nothing() {
            at.skip(source)?;
            return Err(at.report(|| Problem::Forbidden));
        }
        let start = source.mark();
        let mut first = 0;
        // A value that some form takes as it stands comes back unchanged, with no trial.
        if let Some(value) = self.parse_as_it_stands(source, at)? {
            match Validator::new(self, at).best(&place.forms, &value)? {
                (_, Fit::Yes) => return Ok(value),
                (position, _) => first = position,
            }
            source.rewind(start);
        }
        // The most promising form is tried first: if that is form 2 of four, the order is 2, 0, 1, 3.
        let form = |index: usize| match index {
            0 => place.forms[first],
            _ if index <= first => place.forms[index - 1],
            _ => place.forms[index],
        };
        // A foreign schema can have any number of forms, so each trial draws on the budget, unless the first one fits.
        let read = &|index: usize, source: &mut JsonSource<'_>, at: &Context<'_>| {
            let start = source.mark();
            let outcome = self.read_form(form(index), place, source, at);
            at.spend(if index > 0 || outcome.is_err() {
                TRIAL_COST + source.since(start)
            } else {
                0
            })?;
            outcome
        };
        read_untagged(
            source,
            at,
            &Candidates {
                count: place.forms.len(),
                kinds: &|| self.kinds(place),
                read,
            },
        )
    }

    /// The next value, whatever it is, unless its text needs a repair or repeats a key.
    fn parse_as_it_stands(
        &self,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Scan<Option<Value>> {
        let mut bytes = 0;
        let value = at.as_it_stands(source, |source, at| {
            let start = source.mark();
            let value = FastPath(self).value(ANY, source, at);
            bytes = source.since(start);
            value
        });
        at.spend(bytes)?;
        Ok(value)
    }

    /// Refuses a value that is not listed. The message names the allowed values of every type, since for
    /// `"enum": ["1", 2]`, a model that sent `1` may have meant `"1"`.
    fn check_listed(
        &self,
        value: Value,
        listed: &Listed,
        place: &Place,
        at: &Context<'_>,
    ) -> Outcome<Value> {
        if listed.comparable.contains(&comparable(&value)) {
            return Ok(value);
        }
        let mut texts = Vec::new();
        let forms = if at.keeps_issues() {
            &place.forms[..]
        } else {
            &[]
        };
        for &form in forms {
            match &self.forms[form] {
                Form::Listed(_, listed) => texts.extend_from_slice(&listed.texts),
                Form::Text(Text {
                    names: Some(names), ..
                }) => {
                    for name in names.names() {
                        texts.push(Value::from(name).to_string());
                    }
                }
                _ => {}
            }
        }
        at.spend(texts.iter().map(String::len).sum())?;
        let texts = texts.iter().map(String::as_str).collect_vec();
        Err(at.report(|| Problem::Variant(Allowed::values(&texts, &value.to_string()))))
    }
}

/// Consumes the string `"null"` if the level allows that and the place has no use for it as a string.
#[inline]
fn take_quoted_null(place: &Place, source: &mut JsonSource<'_>, at: &Context<'_>) -> Scan<bool> {
    let is_null = !place.takes_quoted_null
        && at.allows(RecoveryKind::StringifiedScalar)
        && source.peek_string(&|text| text.trim() == "null")?;
    if is_null {
        at.skip(source)?;
        at.recovered(RecoveryKind::StringifiedScalar);
    }
    Ok(is_null)
}
