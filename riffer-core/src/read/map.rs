//! Objects whose keys are data, and `Value`, which takes any JSON as it is.

use std::cell::Cell;

use serde_json::{Map, Number, Value};

use super::decode::read_container;
use super::sequence::read_items;
use super::{Context, Fill, Outcome, REST, carry_on, valid_if};
use crate::error::{Limit, Problem, Relation, Unit};
use crate::json::{JsonSource, Kind};
use crate::support::bits::Bits;

/// Calls `entry` before each key, which it takes together with the value. `len` tells how many different keys
/// it has taken.
pub(crate) fn read_map(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    len: &Cell<usize>,
    entry: &mut Fill<'_>,
) -> Outcome<()> {
    read_container(source, at, Kind::Object, |source, at| {
        let entries = carry_on(read_entries(source, at, entry))?;
        at.check_length(Unit::Key, || len.get())
            .and(valid_if(entries.is_some()))
    })
}

pub(super) fn read_entries(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    entry: &mut Fill<'_>,
) -> Outcome<()> {
    at.check_depth()?;
    let mut members = source.open_object();
    let mut valid = true;
    let mut tags = Bits::default();
    while source.next_member(&mut members)? {
        let start = source.mark();
        // As the variant of a tagged enum, a map gets `{"type": "env", "A": "1"}` without `type`.
        let tag = match at.scope {
            Some(_) => at.pass_tag(&source.lasting_key()?, source, &mut tags),
            None => None,
        };
        let outcome = match tag {
            Some(outcome) => outcome,
            None => {
                source.rewind(start);
                entry(REST, source, &at.as_map())
            }
        };
        valid &= carry_on(outcome)?.is_some();
    }
    valid_if(valid)
}

/// What becomes of `{"a": 1, "a": 2}`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum RepeatedKeys {
    /// As in serde_json's `Value`.
    LastWins,
    Refused,
}

pub(crate) fn read_free_form(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<Value> {
    read_value(source, at, RepeatedKeys::LastWins)
}

pub(super) fn read_value(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    repeats: RepeatedKeys,
) -> Outcome<Value> {
    match source.peek()? {
        Kind::Null => Ok(source.null().map(|()| Value::Null)?),
        Kind::Boolean => Ok(source.boolean()?.into()),
        Kind::Integer | Kind::Number => read_stored_number(source, at).map(Value::Number),
        Kind::String => Ok(source.string()?.into()),
        Kind::Array => read_array(source, at, repeats),
        Kind::Object => read_object(source, at, repeats),
    }
}

/// Reads the number that comes next as serde_json would hold it.
#[inline]
pub(crate) fn read_stored_number(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<Number> {
    match source.short_number() {
        Some(number) => Ok(number),
        None => read_long_number(source, at),
    }
}

fn read_long_number(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<Number> {
    let number = source.number()?;
    // No `Value` can hold `1e400`.
    number.to_stored().ok_or_else(|| {
        at.report(|| match number.to_float() < 0.0 {
            true => Problem::Range(Relation::AtLeast, Limit::Float(f64::MIN)),
            false => Problem::Range(Relation::AtMost, Limit::Float(f64::MAX)),
        })
    })
}

fn read_array(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    repeats: RepeatedKeys,
) -> Outcome<Value> {
    let mut items = Vec::new();
    let tally = read_items(source, at, &mut |_, source, at| {
        read_value(source, at, repeats).map(|item| items.push(item))
    })?;
    valid_if(tally.invalid == 0).map(|()| Value::Array(items))
}

fn read_object(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    repeats: RepeatedKeys,
) -> Outcome<Value> {
    let mut members = Map::new();
    read_entries(source, at, &mut |_, source, at| {
        let key = source.key()?.to_owned();
        let at = at.key(&key);
        if repeats == RepeatedKeys::Refused && members.contains_key(&key) {
            return at.duplicate(source);
        }
        let value = read_value(source, &at, repeats)?;
        at.note_repairs(source);
        members.insert(key, value);
        Ok(())
    })?;
    Ok(Value::Object(members))
}
