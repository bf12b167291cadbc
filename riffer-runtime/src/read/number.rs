//! Integers and floats.

use super::decode::read_stringified_scalar;
use super::{Context, Outcome};
use crate::error::{Limit, Problem, Relation};
use crate::json::{JsonSource, Kind, Number, Whole, narrow, rounds_twice};
use crate::shape::IntegerRange;

#[inline]
pub(crate) fn read_integer<T>(source: &mut JsonSource<'_>, at: &Context<'_>, range: &IntegerRange) -> Outcome<T>
where
    T: TryFrom<i64> + TryFrom<i128> + TryFrom<u128>,
{
    source.skip_space();
    let small = source.small_integer();
    if let Some(small) = small
        && let Ok(value) = T::try_from(small)
        && !(range.nonzero && small == 0)
        && at.rules.is_none_or(|rules| rules.admits(small.into()))
    {
        return Ok(value);
    }
    let value = match check_integer(small, source, at, range)? {
        Whole::Signed(value) => T::try_from(value).ok(),
        Whole::AboveSigned(value) => T::try_from(value).ok(),
        Whole::BelowAll | Whole::AboveAll => None,
    };
    value.ok_or_else(|| at.not_an_integer())
}

/// The general way, for a small integer that was taken or for whatever else comes next.
#[cold]
fn check_integer(
    small: Option<i64>,
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    range: &IntegerRange,
) -> Outcome<Whole> {
    let value = match small {
        Some(small) => Whole::Signed(small.into()),
        None if source.peek()? == Kind::Number => source.number()?.to_whole().ok_or_else(|| at.not_an_integer())?,
        None => read_stringified_scalar(source, at, |text| Number::parse(text)?.to_whole())?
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

#[inline]
pub(crate) fn read_double(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<f64> {
    source.skip_space();
    let value = match source.short_decimal() {
        Some(value) if at.rules.is_none() => return Ok(value),
        Some(value) => value,
        None => read_float(source, at, |number| number.to_float())?,
    };
    check_float(value, at, f64::MAX, |bound| bound)
}

pub(crate) fn read_single(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<f32> {
    /// `f32::MAX` as Rust prints it, which is how a message should show it.
    const LARGEST: f64 = 3.402_823_5e38;
    source.skip_space();
    let start = source.mark();
    let value = match source.short_decimal() {
        Some(value) if !rounds_twice(value) => f64::from(value as f32),
        _ => {
            source.rewind(start);
            read_float(source, at, |number| number.to_single().into())?
        }
    };
    if at.rules.is_none() && value.is_finite() {
        return Ok(value as f32);
    }
    check_float(value, at, LARGEST, |bound| narrow(bound).into()).map(|value| value as f32)
}

fn read_float(source: &mut JsonSource<'_>, at: &Context<'_>, parse: fn(Number<'_>) -> f64) -> Outcome<f64> {
    match source.peek()? {
        Kind::Number => Ok(parse(source.number()?)),
        _ => read_stringified_scalar(source, at, |text| Number::parse(text).map(parse))?
            .ok_or_else(|| at.wrong_type(source, &[Kind::Number])),
    }
}

/// Checks a float of a type whose greatest value is `largest`. Bounds are compared after `round`ing to that
/// type, so that `0.1` is within `max = 0.1` for an `f32` too.
fn check_float(value: f64, at: &Context<'_>, largest: f64, round: fn(f64) -> f64) -> Outcome<f64> {
    let min = at.rules().min.map_or(-largest, |min| min.float.max(-largest));
    let max = at.rules().max.map_or(largest, |max| max.float.min(largest));
    match value {
        _ if value < round(min) => Err(at.report(|| Problem::Range(Relation::AtLeast, Limit::Float(min)))),
        _ if value > round(max) => Err(at.report(|| Problem::Range(Relation::AtMost, Limit::Float(max)))),
        _ => Ok(value),
    }
}
