//! Numbers and strings.

use serde_json::Value;

use crate::dynamic::model::{Choice, Numeric, Text};
use crate::error::{Allowed, Problem, Unit};
use crate::json::{JsonSource, Kind, Number, Scan, Whole, has_many_digits};
use crate::parsed::RecoveryKind;
use crate::read::{
    Context, Outcome, carry_on, read_stringified_scalar, recover_name, store_number,
    take_meant_string, valid_if,
};
use crate::support::name_table::NameTable;
use crate::support::names::Names;

/// What comparing a name loosely costs, in bytes of the budget.
const COST_OF_A_NAME: usize = 32;

pub(super) fn read_number(
    branch: &Numeric,
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
) -> Outcome<serde_json::Number> {
    if source.peek()? == Kind::Number {
        return take_number(branch, source, at);
    }
    // "10" is read as 10 if the level allows that. "ten" has the wrong type.
    let is_integer = branch.kind == Kind::Integer;
    let number = read_stringified_scalar(source, at, |text| parse_exactly(text, is_integer))?;
    let number = number.ok_or_else(|| at.wrong_type(source, &[branch.kind]))?;
    check_number(branch, number, at)
}

/// The same for a value that is known to be a number. It comes back as written, so `5.0` for an integer stays `5.0`.
#[inline(always)]
pub(super) fn take_number(
    branch: &Numeric,
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
) -> Outcome<serde_json::Number> {
    let number = match source.short_number() {
        Some(number) => number,
        None => take_long_number(branch, source, at)?,
    };
    let is_plain = !(branch.kind == Kind::Integer && number.is_f64());
    if is_plain
        && number
            .as_f64()
            .is_some_and(|float| branch.bounds.well_within.contains(&float))
    {
        return Ok(number);
    }
    check_number(branch, number, at)
}

fn take_long_number(
    branch: &Numeric,
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
) -> Outcome<serde_json::Number> {
    let written = source.number()?;
    let number = store_number(written, at)?;
    // As a float, `9007199254740993.0` has become another integer, and `1.00000000000000001` has become one.
    let may_differ = branch.kind == Kind::Integer
        && number.is_f64()
        && has_many_digits(written)
        && !at.rounds_integers();
    if may_differ && written.to_float().fract() == 0.0 {
        Err(at.report(|| Problem::Rounded))
    } else {
        Ok(number)
    }
}

#[inline(never)]
fn check_number(
    branch: &Numeric,
    number: serde_json::Number,
    at: &Context<'_>,
) -> Outcome<serde_json::Number> {
    if !branch.takes_type_of(&number) {
        return Err(at.not_an_integer());
    }
    match branch.bounds.problem(&number) {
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
    let Whole::Signed(whole) = Number::parse_whole(text)? else {
        return None;
    };
    i64::try_from(whole)
        .map(Into::into)
        .or(u64::try_from(whole).map(Into::into))
        .ok()
}

pub(super) fn read_text(
    branch: &Text,
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
) -> Outcome<Value> {
    if source.peek()? != Kind::String {
        return Err(at.wrong_type(source, &[Kind::String]));
    }
    take_text(branch, source, at).map(Value::from)
}

/// The same for a value that is known to be a string.
#[inline(always)]
pub(super) fn take_text<'a>(
    branch: &'a Text,
    source: &'a mut JsonSource<'_>,
    at: &Context<'_>,
) -> Outcome<&'a str> {
    let text = match &branch.names {
        Some(names) => names.name(choose(names, source.string()?, at)?),
        None => take_meant_string(source, at)?,
    };
    if !branch.is_unbounded() {
        check_text(branch, text, at)?;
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
            Problem::Variant(Allowed::names(&names.names().collect::<Vec<_>>(), written))
        })
    })
}

fn check_text(branch: &Text, text: &str, at: &Context<'_>) -> Outcome<()> {
    // No character has more than four bytes, so the usual `"minLength": 1` needs no count.
    let is_surely_within = branch.lengths.allow(text.len() / 4) && branch.lengths.allow(text.len());
    let mut valid = true;
    if !is_surely_within
        && let Some(problem) = branch
            .lengths
            .problem(Unit::Character, text.chars().count())
    {
        valid = carry_on(Err::<(), _>(at.report(|| problem)))?.is_some();
    }
    // `allOf` can put any number of patterns on one string.
    let further = branch.patterns.len().saturating_sub(1);
    at.spend(further.saturating_mul(text.len() + 1))?;
    match branch
        .patterns
        .iter()
        .find(|pattern| !pattern.accepts(text))
    {
        Some(pattern) => Err(at.report(|| Problem::Pattern(pattern.source().into()))),
        None => valid_if(valid),
    }
}

/// Consumes the string `"null"` if the level allows that and the choice has no use for it as a string.
#[inline]
pub(super) fn take_quoted_null(
    choice: &Choice,
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
) -> Scan<bool> {
    let is_null = !choice.takes_quoted_null
        && at.allows(RecoveryKind::StringifiedScalar)
        && source.peek_string(&|text| text.trim() == "null")?;
    if is_null {
        at.skip(source)?;
        at.recovered(RecoveryKind::StringifiedScalar);
    }
    Ok(is_null)
}
