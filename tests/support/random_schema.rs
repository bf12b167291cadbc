//! Random schemas of the keywords that are enforced, and values that often come close to them.

use serde_json::{Map, Value, json};

use crate::Rng;

/// No two are near misses of each other, so only the schema decides about them.
const KEYS: [&str; 3] = ["a", "b", "c"];
const TYPES: [&str; 7] = [
    "null", "boolean", "integer", "number", "string", "array", "object",
];

pub fn value(rng: &mut Rng, depth: usize) -> Value {
    match rng.below(if depth == 0 { 3 } else { 6 }) {
        0 => rng.pick(&[json!(null), json!(true), json!(false)]).clone(),
        1 => rng
            .pick(&[
                json!(0),
                json!(1),
                json!(1.0),
                json!(1.5),
                json!(2),
                json!(-3),
                json!(1e19),
            ])
            .clone(),
        2 => json!(*rng.pick(&[
            "", "a", "A", "b", "ab", "éé", "1", "true", "null", "[1]", "{}"
        ])),
        3 => (0..rng.below(4)).map(|_| value(rng, depth - 1)).collect(),
        _ => (0..rng.below(4))
            .map(|_| (*rng.pick(&KEYS), value(rng, depth - 1)))
            .collect(),
    }
}

pub fn schema(rng: &mut Rng) -> Value {
    let mut root = keywords(rng, 3, &["#/$defs/d"], false);
    root.insert("$defs".into(), json!({"d": keywords(rng, 2, &[], false)}));
    root.into()
}

/// A reference goes back up only from further inside the value, so that no loop is endless.
fn keywords(rng: &mut Rng, depth: usize, targets: &[&str], is_branch: bool) -> Map<String, Value> {
    let inner = |rng: &mut Rng| match rng.below(10) {
        0 => json!(rng.one_in(2)),
        _ => keywords(rng, depth - 1, &["#", "#/$defs/d"], false).into(),
    };
    let branches = |rng: &mut Rng| {
        (0..=rng.below(3))
            .map(|_| keywords(rng, depth - 1, targets, true))
            .collect::<Vec<_>>()
    };
    let mut schema = Map::new();
    for _ in 0..rng.below(4) + usize::from(is_branch) {
        let (keyword, value) = match rng.below(if depth == 0 { 10 } else { 19 }) {
            0 | 1 => ("type", json!(*rng.pick(&TYPES))),
            2 => (
                "type",
                json!([*rng.pick(&TYPES[..3]), *rng.pick(&TYPES[3..])]),
            ),
            3 => ("enum", (0..=rng.below(4)).map(|_| value(rng, 1)).collect()),
            4 => ("const", value(rng, 1)),
            5 => (
                *rng.pick(&["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"]),
                json!(rng.below(5) as f64 / 2.0),
            ),
            6 => (
                *rng.pick(&[
                    "minLength",
                    "maxLength",
                    "minItems",
                    "maxItems",
                    "minProperties",
                    "maxProperties",
                ]),
                json!(rng.below(3)),
            ),
            7 => rng
                .pick(&[
                    ("uniqueItems", json!(true)),
                    ("pattern", json!("^a")),
                    ("pattern", json!("^.$")),
                ])
                .clone(),
            8 => ("required", json!([*rng.pick(&KEYS)])),
            9 if targets.is_empty() => continue,
            9 => ("$ref", json!(*rng.pick(targets))),
            10 | 11 => (
                "properties",
                (0..=rng.below(3))
                    .map(|_| (*rng.pick(&KEYS), inner(rng)))
                    .collect(),
            ),
            12 => (
                "additionalProperties",
                if rng.one_in(2) {
                    json!(false)
                } else {
                    inner(rng)
                },
            ),
            13 => ("items", inner(rng)),
            14 => (
                "prefixItems",
                (0..=rng.below(2)).map(|_| inner(rng)).collect(),
            ),
            15 | 16 => ("anyOf", json!(branches(rng))),
            17 => ("allOf", json!(branches(rng))),
            _ => {
                let mut tagged = |name| json!({"required": ["a"], "properties": {"a": {"const": name}, "b": inner(rng)}});
                ("anyOf", json!([tagged("a"), tagged("b")]))
            }
        };
        schema.insert(keyword.into(), value);
    }
    schema
}
