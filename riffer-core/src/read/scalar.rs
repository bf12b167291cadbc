//! `null`, booleans, strings and numbers.

use super::decode::{parse_boolean, read_stringified_scalar};
use super::text::take_meant_string;
use super::{Context, Outcome};
use crate::error::{Limit, Problem, Relation, Unit};
use crate::json::{JsonSource, Kind, Number, Whole, narrow, rounds_an_integer};
use crate::shape::IntegerRange;

/// Reads `null`.
pub fn read_null(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<()> {
    match source.peek()? {
        Kind::Null => Ok(source.null()?),
        _ => Err(at.wrong_type(source, &[Kind::Null])),
    }
}

#[inline]
pub(crate) fn read_boolean(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<bool> {
    match source.peek()? {
        Kind::Boolean => Ok(source.boolean()?),
        _ => read_stringified_scalar(source, at, parse_boolean)?
            .ok_or_else(|| at.wrong_type(source, &[Kind::Boolean])),
    }
}

/// Reads a string and applies its rules. It is never decoded.
#[inline]
pub(crate) fn read_str<'s>(source: &'s mut JsonSource<'_>, at: &Context<'_>) -> Outcome<&'s str> {
    if !source.next_is(Kind::String)? {
        return Err(at.wrong_type(source, &[Kind::String]));
    }
    let text = take_meant_string(source, at)?;
    if at.rules.is_some_and(|rules| !rules.admits_text(text)) {
        check_str(text, at)?;
    }
    Ok(text)
}

#[inline(never)]
pub(super) fn check_str(text: &str, at: &Context<'_>) -> Outcome<()> {
    let length = at.check_length(Unit::Character, || text.chars().count());
    match at.rules().failed_pattern(text) {
        Some(pattern) => Err(at.report(|| Problem::Pattern((pattern.source)()))),
        None => length,
    }
}

#[inline]
pub(crate) fn read_integer<T>(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    range: &IntegerRange,
) -> Outcome<T>
where
    T: TryFrom<i128> + TryFrom<u128>,
{
    let value = match read_whole(source, at, range)? {
        Whole::Signed(value) => T::try_from(value).ok(),
        Whole::AboveSigned(value) => T::try_from(value).ok(),
        Whole::BelowAll | Whole::AboveAll => None,
    };
    value.ok_or_else(|| at.not_an_integer())
}

fn read_whole(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    range: &IntegerRange,
) -> Outcome<Whole> {
    let value = match source.peek()? {
        // `5.0` and `5e0` are 5, and `5.5` is no integer.
        Kind::Number => source
            .number()?
            .to_whole()
            .ok_or_else(|| at.not_an_integer())?,
        _ => read_stringified_scalar(source, at, |text| Number::parse_whole(text))?
            .ok_or_else(|| at.wrong_type(source, &[Kind::Integer]))?,
    };
    let (min, max) = range.limits(at.rules());
    let problem = match value {
        _ if value < min => Problem::Range(Relation::AtLeast, Limit::Whole(min)),
        _ if value > max => Problem::Range(Relation::AtMost, Limit::Whole(max)),
        Whole::Signed(0) if range.nonzero => Problem::Zero,
        _ => return Ok(value),
    };
    Err(at.report(|| problem))
}

pub(crate) fn read_double(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<f64> {
    let value = read_float(source, at, |number| number.to_float())?;
    check_float(value, at, f64::MAX, |bound| bound)
}

pub(crate) fn read_single(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<f32> {
    /// `f32::MAX` as Rust prints it, which is how a message should show it.
    const LARGEST: f64 = 3.402_823_5e38;
    let value = read_float(source, at, |number| number.to_single().into())?;
    check_float(value, at, LARGEST, |bound| narrow(bound).into()).map(|value| value as f32)
}

fn read_float(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    parse: fn(Number<'_>) -> f64,
) -> Outcome<f64> {
    match source.peek()? {
        Kind::Number => Ok(parse(source.number()?)),
        _ => read_stringified_scalar(source, at, |text| parse_unrounded(text, parse))?
            .ok_or_else(|| at.wrong_type(source, &[Kind::Number])),
    }
}

/// The float in a string. No recovery rounds an integer, so `"9007199254740993"` gives `None`.
fn parse_unrounded(text: &str, parse: fn(Number<'_>) -> f64) -> Option<f64> {
    let number = Number::parse(text)?;
    Some(parse(number))
        .filter(|float| !float.is_finite() || !rounds_an_integer(text, &format!("{float:e}")))
}

/// Checks a float of a type whose greatest value is `largest`. Bounds are compared after `round`ing to that
/// type, so that `0.1` is within `max = 0.1` for an `f32` too.
pub(super) fn check_float(
    value: f64,
    at: &Context<'_>,
    largest: f64,
    round: fn(f64) -> f64,
) -> Outcome<f64> {
    let (min, max) = at.rules().float_limits(largest).into_inner();
    match value {
        _ if value < round(min) => {
            Err(at.report(|| Problem::Range(Relation::AtLeast, Limit::Float(min))))
        }
        _ if value > round(max) => {
            Err(at.report(|| Problem::Range(Relation::AtMost, Limit::Float(max))))
        }
        _ => Ok(value),
    }
}
