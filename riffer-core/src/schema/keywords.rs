//! The keywords that state a type's range and its attributes' constraints.

use serde_json::Value;

use super::node::{Schema, any_of, of_type, set};
use super::notes::note;
use crate::json::Whole;
use crate::pattern::{self, Ecma};
use crate::shape::{Bound, IntegerRange, Pattern, Rules};

/// A client that passes a larger integer through a float rounds it, and providers are reported to refuse the
/// result along with the whole request. So the limits of 64-bit types go unstated.
pub(super) const MAX_SAFE_INTEGER: u128 = (1 << 53) - 1;

fn portable(limit: Whole) -> Option<i64> {
    match limit {
        Whole::Signed(value) if value.unsigned_abs() <= MAX_SAFE_INTEGER => {
            i64::try_from(value).ok()
        }
        _ => None,
    }
}

pub(super) fn integer(range: IntegerRange, rules: &Rules) -> Schema {
    let between = |min, max| {
        let mut schema = of_type("integer");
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
    any_of(branches)
}

/// `min = 1.0` is written `1`, and `min = 0.5` stays `0.5`.
pub(super) fn bound(bound: Bound) -> Value {
    match portable(Whole::Signed(bound.float as i128)) {
        Some(whole) if bound.float.fract() == 0.0 => Value::from(whole),
        _ => Value::from(bound.float),
    }
}

pub(super) fn float(rules: &Rules) -> Schema {
    let mut schema = of_type("number");
    let [min, max] = rules.bounds();
    set(&mut schema, "minimum", min.map(bound));
    set(&mut schema, "maximum", max.map(bound));
    schema
}

pub(super) fn string(format: Option<&str>, rules: &Rules) -> Schema {
    let mut schema = with_length(of_type("string"), "Length", rules.length_bounds());
    for pattern in rules.all_patterns() {
        add_pattern(&mut schema, pattern);
    }
    if let Some(format) = rules.format.or(format) {
        set_format(&mut schema, format);
    }
    schema
}

/// Translates a pattern from the `regex` crate's syntax. One that is only advertised may be ECMA-262 already.
pub(super) fn add_pattern(schema: &mut Schema, pattern: &Pattern) {
    let source = (pattern.source)();
    let ecma =
        pattern::portable(&source).or_else(|| pattern.matches.is_none().then(|| source.clone()));
    match ecma {
        // A schema has room for one `pattern`, so a second one goes into the description.
        Some(ecma) if schema.get("pattern").is_none_or(|first| *first == ecma) => {
            set_pattern(schema, &ecma)
        }
        _ => note(schema, format!("pattern: {source}")),
    }
}

/// Sets a pattern if it is valid ECMA-262. Any other, such as `(?i)abc`, makes clients throw, so it is described.
pub(super) fn set_pattern(schema: &mut Schema, source: &str) {
    match Ecma::parse(source) {
        Some(_) => set(schema, "pattern", Some(source)),
        None => note(schema, format!("pattern: {source}")),
    }
}

/// JSON Schema has no format for a time without an offset, so its layout is described.
pub(super) fn set_format(schema: &mut Schema, format: &str) {
    match format {
        "partial-time" => note(schema, "format: hh:mm:ss without an offset".into()),
        "partial-date-time" => note(
            schema,
            "format: YYYY-MM-DDThh:mm:ss without an offset".into(),
        ),
        _ => set(schema, "format", Some(format)),
    }
}

/// Adds `min{unit}` and `max{unit}`.
pub(super) fn with_length(
    mut schema: Schema,
    unit: &str,
    [min, max]: [Option<usize>; 2],
) -> Schema {
    let stated = |len: &usize| *len as u128 <= MAX_SAFE_INTEGER;
    set(&mut schema, &format!("min{unit}"), min.filter(stated));
    set(&mut schema, &format!("max{unit}"), max.filter(stated));
    schema
}
