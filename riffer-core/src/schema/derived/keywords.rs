//! The keywords that state a type's range and its attributes' constraints.

use serde_json::Value;

use crate::json::{Kind, Whole};
use crate::schema::pattern;
use crate::schema::plain::{MAX_SAFE_INTEGER, Schema};
use crate::shape::{Bound, IntegerRange, Pattern, Rules};

/// The limits of 64-bit types go unstated.
fn portable(limit: Whole) -> Option<i64> {
    match limit {
        Whole::Signed(value) if (value as f64).abs() <= MAX_SAFE_INTEGER => {
            i64::try_from(value).ok()
        }
        _ => None,
    }
}

fn set(schema: &mut Schema, keyword: &str, value: Option<impl Into<Value>>) {
    if let Some(value) = value {
        schema.constrain(keyword, value.into());
    }
}

pub(super) fn integer(range: IntegerRange, rules: &Rules) -> Schema {
    let between = |min, max| {
        let mut schema = Schema::of(Kind::Integer);
        set(&mut schema, "minimum", portable(min));
        set(&mut schema, "maximum", portable(max));
        schema
    };
    let (min, max) = range.limits(rules);
    if !range.nonzero {
        return between(min, max);
    }
    // `NonZeroI8` is a choice of -128 to -1 and 1 to 127. `NonZeroU8` has only the second side.
    let sides = [
        (min, max.min(Whole::Signed(-1))),
        (min.max(Whole::Signed(1)), max),
    ];
    let mut branches = Vec::new();
    for (min, max) in sides {
        if min <= max {
            branches.push(between(min, max));
        }
    }
    Schema::any_of(branches)
}

/// `min = 1.0` is written `1`, and `min = 0.5` stays `0.5`.
pub(super) fn bound(bound: Bound) -> Value {
    match portable(Whole::Signed(bound.float as i128)) {
        Some(whole) if bound.float.fract() == 0.0 => Value::from(whole),
        _ => Value::from(bound.float),
    }
}

pub(super) fn float(rules: &Rules) -> Schema {
    let mut schema = Schema::of(Kind::Number);
    let [min, max] = rules.bounds();
    set(&mut schema, "minimum", min.map(bound));
    set(&mut schema, "maximum", max.map(bound));
    schema
}

pub(super) fn string(format: Option<&str>, rules: &Rules) -> Schema {
    let mut schema = with_length(Schema::of(Kind::String), "Length", rules.length_bounds());
    for pattern in rules.all_patterns() {
        add_pattern(&mut schema, pattern);
    }
    if let Some(format) = rules.format.or(format) {
        schema.add_format(format);
    }
    schema
}

/// Translates a pattern from the `regex` crate's syntax. One that is only advertised may be ECMA-262 already.
pub(super) fn add_pattern(schema: &mut Schema, pattern: &Pattern) {
    let source = (pattern.source)();
    match pattern::portable(&source) {
        Some(ecma) => schema.constrain("pattern", ecma.into()),
        None if pattern.matches.is_none() => schema.constrain("pattern", source.into()),
        None => schema.annotations.note(format!("pattern: {source}")),
    }
}

/// Adds `min{unit}` and `max{unit}`.
pub(super) fn with_length(
    mut schema: Schema,
    unit: &str,
    [min, max]: [Option<usize>; 2],
) -> Schema {
    let stated = |len: &usize| *len as f64 <= MAX_SAFE_INTEGER;
    set(&mut schema, &format!("min{unit}"), min.filter(stated));
    set(&mut schema, &format!("max{unit}"), max.filter(stated));
    schema
}
