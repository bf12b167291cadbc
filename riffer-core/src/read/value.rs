//! `Value`, which takes any JSON that it can hold without a loss.

use serde_json::{Map, Number, Value};

use super::context::Context;
use super::map::read_entries;
use super::scalar::{check_float, check_str};
use super::sequence::read_items;
use super::text::take_meant_string;
use super::{Outcome, carry_on, valid_if};
use crate::error::{Limit, Problem, Relation, Segment, Unit};
use crate::json::{self, JsonSource, Kind, Unheld, may_be_rounded};

/// Reads the number that comes next.
type ReadNumber<'a> = dyn Fn(&mut JsonSource<'_>, &Context<'_>) -> Outcome<Number> + 'a;

pub(crate) fn read_free_form(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<Value> {
    let value = read_value(source, at, &|source, at| {
        let is_parsed = matches!(source, JsonSource::Tree(_));
        let number = store_number(source.number()?, at)?;
        // A framework that has parsed the call has rounded a card's number already.
        if is_parsed && may_be_rounded(&number) {
            Err(at.report(|| Problem::Rounded))
        } else {
            Ok(number)
        }
    })?;
    check_rules(&value, at).map(|()| value)
}

/// Applies the constraints to JSON whose type is not riffer's to read, each to the JSON type that it is about.
pub(super) fn check_rules(value: &Value, at: &Context<'_>) -> Outcome<()> {
    let Some(rules) = at.rules else { return Ok(()) };
    let check_number = |number: json::Number<'_>| {
        check_float(number.to_float(), at, f64::MAX, |bound| bound).map(drop)
    };
    match value {
        Value::Number(number) => check_number(json::Number::Stored(number)),
        // A helper may take `"5000"` for the number that the bound is about.
        Value::String(text) => match json::Number::parse(text.trim()) {
            Some(number) if rules.bounds().iter().any(Option::is_some) => check_number(number),
            _ => check_str(text, at),
        },
        Value::Array(items) => {
            let rules = rules.for_items();
            let mut valid = true;
            for (index, item) in items.iter().enumerate() {
                let at = Context {
                    rules: rules.as_ref(),
                    ..at.child(Segment::Index(index))
                };
                valid &= carry_on(check_rules(item, &at))?.is_some();
            }
            at.check_length(Unit::Item, || items.len())
                .and(valid_if(valid))
        }
        _ => Ok(()),
    }
}

pub(super) fn read_value(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    number: &ReadNumber<'_>,
) -> Outcome<Value> {
    match source.peek()? {
        Kind::Null => Ok(source.null().map(|()| Value::Null)?),
        Kind::Boolean => Ok(source.boolean()?.into()),
        Kind::Integer | Kind::Number => number(source, at).map(Value::Number),
        Kind::String => take_meant_string(source, at).map(Value::from),
        Kind::Array => read_array(source, at, number),
        Kind::Object => read_object(source, at, number),
    }
}

/// The number as serde_json would hold it.
pub(crate) fn store_number(number: json::Number<'_>, at: &Context<'_>) -> Outcome<Number> {
    let problem = match number.to_stored() {
        Ok(stored) => return Ok(stored),
        Err(Unheld::Rounded(nearest)) if at.rounds_integers() => return Ok(nearest),
        Err(Unheld::Rounded(_)) => Problem::Rounded,
        Err(Unheld::TooLarge) if number.to_float() < 0.0 => {
            Problem::Range(Relation::AtLeast, Limit::Float(f64::MIN))
        }
        Err(Unheld::TooLarge) => Problem::Range(Relation::AtMost, Limit::Float(f64::MAX)),
    };
    Err(at.report(|| problem))
}

fn read_array(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    number: &ReadNumber<'_>,
) -> Outcome<Value> {
    let mut items = Vec::new();
    let tally = read_items(source, at, &mut |_, source, at| {
        read_value(source, at, number).map(|item| items.push(item))
    })?;
    valid_if(tally.invalid == 0).map(|()| Value::Array(items))
}

fn read_object(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    number: &ReadNumber<'_>,
) -> Outcome<Value> {
    let mut members = Map::new();
    read_entries(source, at, &mut |_, source, at| {
        let key = source.key()?.to_owned();
        let at = at.key(&key);
        if members.contains_key(&key) {
            return at.duplicate(source);
        }
        let value = read_value(source, &at, number)?;
        at.note_repairs(source);
        members.insert(key, value);
        Ok(())
    })?;
    Ok(Value::Object(members))
}
