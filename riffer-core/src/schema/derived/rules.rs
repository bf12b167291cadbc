//! States a type's range and its attributes' constraints. A type's schema is built first, and then narrowed.

use std::mem::take;

use serde_json::Value;

use crate::json::Kind;
use crate::schema::pattern::portable;
use crate::schema::plain::{MAX_SAFE_INTEGER, Schema};
use crate::schema::types::is_within;
use crate::shape::{Bound, IntegerRange, Rules, Shape};

pub(super) fn integer(range: IntegerRange) -> Schema {
    let between = |min, max| {
        let mut schema = Schema::of(Kind::Integer);
        limit(&mut schema, "minimum", min, true);
        limit(&mut schema, "maximum", max, true);
        schema
    };
    let (min, max) = (range.min as f64, range.max as f64);
    match range.nonzero {
        // `NonZeroI8` is a choice of -128 to -1 and 1 to 127.
        true if min < 0.0 => Schema::any_of([between(min, -1.0), between(1.0, max)]),
        true => between(1.0, max),
        false => between(min, max),
    }
}

/// Adds `min{unit}` and `max{unit}`.
pub(super) fn limit_length(schema: &mut Schema, unit: &str, lengths: [Option<usize>; 2]) {
    for (side, length) in ["min", "max"].into_iter().zip(lengths) {
        if let Some(length) = length {
            limit(schema, &format!("{side}{unit}"), length as f64, true);
        }
    }
}

/// `1.0` is written `1`. A whole limit beyond 2^53, as that of `u64`, goes unstated.
fn limit(schema: &mut Schema, keyword: &str, limit: f64, must_be_whole: bool) {
    if limit.fract() == 0.0 && limit.abs() <= MAX_SAFE_INTEGER {
        schema.constrain(keyword, (limit as i64).into());
    } else if limit.is_finite() && !must_be_whole {
        schema.constrain(keyword, limit.into());
    }
}

/// Narrows the schema of a value that is read as `shape`. Each rule goes to the branches whose type it is about, and
/// a branch without a type may be of any.
pub(super) fn apply_rules(schema: &mut Schema, rules: &Rules, shape: &Shape) {
    if !schema.any_of.is_empty() {
        let mut branches = take(&mut schema.any_of);
        for branch in &mut branches {
            apply_rules(branch, rules, shape);
        }
        branches.retain(|branch| !is_empty_range(branch));
        if rules.required {
            branches.retain(|branch| branch.kind != Some(Kind::Null));
        }
        return schema.resolve_to(Schema::any_of(branches));
    }
    let kinds = match schema.reference {
        Some(_) => shape.kinds(),
        None => Vec::from_iter(schema.kind),
    };
    let may_be = |kind| kinds.is_empty() || kinds.iter().any(|&own| is_within(own, kind));
    let lengths = rules.length_bounds();
    if may_be(Kind::Number) {
        limit_number(schema, rules);
    }
    if may_be(Kind::String) {
        limit_length(schema, "Length", lengths);
        limit_text(schema, rules);
    }
    if may_be(Kind::Array) {
        limit_length(schema, "Items", lengths);
        if let Some(rules) = rules.for_items() {
            let shape = match shape.present() {
                Shape::List(item) | Shape::Set(item) | Shape::Array(item, _) => item,
                _ => &Shape::Any,
            };
            for item in schema.prefix.iter_mut().chain(schema.items.as_deref_mut()) {
                apply_rules(item, &rules, shape);
            }
        }
    }
    // The keys of an object that serde reads are not counted.
    if schema.additional.is_some()
        && !schema.has_properties
        && shape.kinds().contains(&Kind::Object)
    {
        // A tag is a key too, so at most 3 entries beside one give `maxProperties: 4`.
        let with_tags = |length: usize| length.saturating_add(schema.properties.len());
        limit_length(schema, "Properties", lengths.map(|it| it.map(with_tags)));
    }
}

/// `min = 1` leaves this of the negative branch of a `NonZeroI8`.
fn is_empty_range(schema: &Schema) -> bool {
    let bound = |keyword| schema.constraints.get(keyword).and_then(Value::as_f64);
    let bounds = bound("minimum").zip(bound("maximum"));
    schema.kind.is_some() && bounds.is_some_and(|(min, max)| min > max)
}

/// For an integer, `min = 2.5` is `"minimum": 3`.
fn limit_number(schema: &mut Schema, rules: &Rules) {
    let is_integer = schema.kind == Some(Kind::Integer);
    let [min, max] = rules.bounds();
    if let Some(Bound { float, .. }) = min {
        let min = if is_integer { float.ceil() } else { float };
        limit(schema, "minimum", min, is_integer);
    }
    if let Some(Bound { float, .. }) = max {
        let max = if is_integer { float.floor() } else { float };
        limit(schema, "maximum", max, is_integer);
    }
}

/// A pattern is translated from the `regex` crate's syntax. One that is only advertised may be ECMA-262 already.
fn limit_text(schema: &mut Schema, rules: &Rules) {
    for pattern in rules.all_patterns() {
        let source = (pattern.source)();
        match portable(&source) {
            Some(ecma) => schema.constrain("pattern", ecma.into()),
            None if (pattern.matches)("").is_none() => schema.constrain("pattern", source.into()),
            None => schema.annotations.note(format!("pattern: {source}")),
        }
    }
    if let Some(format) = rules.format {
        schema.constraints.remove("format");
        schema.add_format(format);
    }
}
