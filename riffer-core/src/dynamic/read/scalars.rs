//! Numbers and strings.

use serde_json::Value;

use crate::dynamic::model::{Numeric, Text};
use crate::error::{Allowed, Problem, Unit};
use crate::json::{JsonSource, Kind, Number, Whole, has_many_digits};
use crate::read::{
    Context, Outcome, carry_on, check_meaning, read_stringified_scalar, recover_name, store_number,
    valid_if,
};
use crate::support::name_table::NameTable;
use crate::support::names::Names;
use crate::support::vectors::CollectVec;

/// What comparing a name loosely costs, in bytes of the budget.
const COST_OF_A_NAME: usize = 32;

pub(super) fn read_number(
    form: &Numeric,
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
) -> Outcome<serde_json::Number> {
    if source.peek()? == Kind::Number {
        return take_number(form, source, at);
    }
    // "10" is read as 10 if the level allows that. "ten" has the wrong type.
    let number = read_stringified_scalar(source, at, |text| parse_exactly(text, form.is_integer))?
        .ok_or_else(|| {
            at.wrong_type(
                source,
                &[if form.is_integer {
                    Kind::Integer
                } else {
                    Kind::Number
                }],
            )
        })?;
    check_number(form, number, at)
}

/// The same for a value that is known to be a number. It comes back as written, so `5.0` for an integer stays `5.0`.
#[inline(always)]
pub(super) fn take_number(
    form: &Numeric,
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
) -> Outcome<serde_json::Number> {
    let number = match source.short_number() {
        Some(number) => number,
        None => take_long_number(form, source, at)?,
    };
    let is_plain = !(form.is_integer && number.is_f64());
    if is_plain
        && number
            .as_f64()
            .is_some_and(|float| form.well_within.contains(&float))
    {
        return Ok(number);
    }
    check_number(form, number, at)
}

fn take_long_number(
    form: &Numeric,
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
) -> Outcome<serde_json::Number> {
    let written = source.number()?;
    let number = store_number(written, at)?;
    // As a float, `9007199254740993.0` has become another integer, and `1.00000000000000001` has become one.
    let may_differ =
        form.is_integer && number.is_f64() && has_many_digits(written) && !at.rounds_integers();
    if may_differ && written.to_float().fract() == 0.0 {
        Err(at.report(|| Problem::Rounded))
    } else {
        Ok(number)
    }
}

#[inline(never)]
fn check_number(
    form: &Numeric,
    number: serde_json::Number,
    at: &Context<'_>,
) -> Outcome<serde_json::Number> {
    // `5.0` is an integer, and `5.5` is not.
    if form.is_integer
        && number.is_f64()
        && number.as_f64().is_some_and(|float| float.fract() != 0.0)
    {
        return Err(at.not_an_integer());
    }
    match form.bounds.problem(&number) {
        None => Ok(number),
        Some(problem) => Err(at.report(|| problem)),
    }
}

/// The number in a string. "12345678901234567890123" gives `None`, since a `Value` would round that integer.
fn parse_exactly(text: &str, is_integer: bool) -> Option<serde_json::Number> {
    let number = Number::parse(text)?;
    if !is_integer && number.kind() == Kind::Number {
        return number
            .to_stored()
            .ok()
            .filter(|_| number.to_float().is_finite());
    }
    let Whole::Signed(whole) = number.to_whole()? else {
        return None;
    };
    i64::try_from(whole)
        .map(Into::into)
        .or(u64::try_from(whole).map(Into::into))
        .ok()
}

pub(super) fn read_text(
    form: &Text,
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
) -> Outcome<Value> {
    if source.peek()? != Kind::String {
        return Err(at.wrong_type(source, &[Kind::String]));
    }
    take_text(form, source, at).map(Value::from)
}

/// The same for a value that is known to be a string.
#[inline(always)]
pub(super) fn take_text<'a>(
    form: &'a Text,
    source: &'a mut JsonSource<'_>,
    at: &Context<'_>,
) -> Outcome<&'a str> {
    let mut text = source.string()?;
    match &form.names {
        Some(names) => text = names.name(choose(names, text, at)?),
        None => check_meaning(text, at)?,
    }
    if !form.is_unbounded() {
        check_text(form, text, at)?;
    }
    Ok(text)
}

/// The position of the name that was written, or of the one that it can be recovered as.
#[inline]
pub(super) fn choose(names: &NameTable, written: &str, at: &Context<'_>) -> Outcome<usize> {
    if let Some(index) = names.find(written) {
        return Ok(index);
    }
    at.spend(COST_OF_A_NAME * names.count())?;
    recover_name(written, at, names).map_err(|hint| {
        at.report_with(hint, || {
            Problem::Variant(Allowed::names(&names.names().collect_vec(), written))
        })
    })
}

fn check_text(form: &Text, text: &str, at: &Context<'_>) -> Outcome<()> {
    // No character has more than four bytes, so the usual `"minLength": 1` needs no count.
    if form.patterns.is_empty()
        && text.len() / 4 >= form.lengths.min
        && form.lengths.max.is_none_or(|max| text.len() <= max)
    {
        return Ok(());
    }
    let mut valid = true;
    if let Some(problem) = form
        .lengths
        .problem(Unit::Character, || text.chars().count())
    {
        valid = carry_on(Err::<(), _>(at.report(|| problem)))?.is_some();
    }
    // `allOf` can put any number of patterns on one string.
    at.spend(
        form.patterns
            .len()
            .saturating_sub(1)
            .saturating_mul(text.len() + 1),
    )?;
    match form.patterns.iter().find(|pattern| !pattern.accepts(text)) {
        Some(pattern) => Err(at.report(|| Problem::Pattern(pattern.source().into()))),
        None => valid_if(valid),
    }
}
