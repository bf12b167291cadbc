//! Large calls against choices of many branches.

use riffer_runtime::dynamic::Schema;
use riffer_runtime::{Options, Recover};
use serde_json::{Value, json};

use super::{error, read};

fn list_of_choices(width: usize, branch: impl Fn(usize) -> Value) -> Value {
    json!({"type": "array", "items": {"oneOf": (0..width).map(branch).collect::<Vec<_>>()}})
}

/// Reads 20,000 items, which go through all the branches in turn.
#[track_caller]
fn is_read(width: usize, branch: impl Fn(usize) -> Value, item: impl Fn(usize) -> Value) {
    let schema = Schema::new(&list_of_choices(width, branch)).unwrap();
    assert_eq!(schema.unchecked(), ["/items/oneOf"]);
    let call: Value = (0..20_000).map(|index| item(index % width)).collect();
    let parsed = schema
        .read(
            &call.to_string(),
            &Options::new().recover(Recover::Lossless),
        )
        .unwrap();
    assert!(parsed.value == call && parsed.recoveries.is_empty());
}

fn holding(key: &str, property: Value) -> Value {
    json!({"type": "object", "properties": {key: property}, "required": [key]})
}

#[test]
fn constants_of_every_type_are_read() {
    is_read(60, |n| json!({"const": n}), Value::from);
    is_read(
        5000,
        |n| json!({"type": "integer", "const": n, "title": "A level"}),
        Value::from,
    );
    let mixed = |n: usize| {
        [
            json!(n),
            json!(n as f64 + 0.5),
            json!(n.to_string()),
            json!([n]),
            json!({"n": n}),
        ]
    };
    is_read(
        1000,
        |n| json!({"const": mixed(n)[n % 5]}),
        |n| mixed(n)[n % 5].clone(),
    );
    is_read(100, |n| json!({"const": n, "minimum": 0}), Value::from);
}

#[test]
fn ranges_lengths_and_patterns_are_read() {
    is_read(
        500,
        |n| json!({"type": "integer", "minimum": 2 * n, "maximum": 2 * n + 1}),
        |n| json!(2 * n),
    );
    is_read(
        100,
        |n| json!({"type": "string", "minLength": n, "maxLength": n}),
        |n| json!("x".repeat(n)),
    );
    is_read(
        100,
        |n| json!({"type": "string", "pattern": format!("^{n}-")}),
        |n| json!(format!("{n}-a")),
    );
}

#[test]
fn objects_and_tuples_without_a_string_tag_are_read() {
    is_read(
        120,
        |n| holding("code", json!({"const": n})),
        |n| json!({"code": n}),
    );
    is_read(
        120,
        |n| holding(&format!("k{n}"), json!({})),
        |n| json!({format!("k{n}"): 1}),
    );
    is_read(
        100,
        |n| holding("a", holding("b", json!({"const": n}))),
        |n| json!({"a": {"b": n}}),
    );
    is_read(
        100,
        |n| json!({"type": "array", "prefixItems": [{"const": n}]}),
        |n| json!([n, 0]),
    );
}

#[test]
fn nested_choices_that_differ_only_at_the_end_are_read() {
    let branch = |n| json!({"type": "object", "properties": {"a": {"$ref": "#"}, "z": {"items": {"const": n}}}});
    let schema = json!({"anyOf": (0..8).map(branch).collect::<Vec<_>>()});
    let call = (0..100).fold(json!({}), |inner, _| json!({"a": inner, "z": [7]}));
    assert_eq!(
        read(&schema, Recover::Lossless, &call.to_string()),
        Ok((call, vec![]))
    );
}

#[test]
fn one_mistake_among_many_items_is_recovered_or_named() {
    let call = |last: &str| format!("[{}{last}]", "59,".repeat(20_000));
    let constants = list_of_choices(60, |n| json!({"const": n}));
    let (_, recoveries) = read(&constants, Recover::Lossless, &call(r#""7""#)).unwrap();
    assert_eq!(recoveries, ["stringified_scalar at [20000]"]);
    let allowed: Vec<_> = (0..60).map(|n| n.to_string()).collect();
    assert_eq!(
        error(&constants, &call("60")),
        format!("[20000]: expected one of {}", allowed.join(", "))
    );
    let ranges = list_of_choices(
        60,
        |n| json!({"type": "integer", "minimum": n, "maximum": n}),
    );
    assert_eq!(
        error(&ranges, &call("true")),
        "[20000]: expected integer, got boolean"
    );
}

#[test]
fn a_signature_names_each_alternative_once() {
    let signature = |schema: Value| {
        let schema = Schema::new(&holding("a", schema)).unwrap();
        let error = schema.read("{}", &Options::new()).unwrap_err();
        let feedback = error.feedback_with_signature();
        feedback.split_once("Expected: ").unwrap().1.to_owned()
    };
    assert_eq!(
        signature(json!({"type": "string", "anyOf": [{"maxLength": 2}, {"pattern": "^a"}]})),
        r#"{"a": string}"#
    );
    assert_eq!(
        signature(json!({"anyOf": [{"required": ["b"]}, {"required": ["c"]}]})),
        r#"{"a": {"b": any} | {"c": any}}"#
    );
}
