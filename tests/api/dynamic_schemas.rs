//! Schemas that are known only at run time.

mod choices;
mod patterns;

use riffer_runtime::Recover::{self, Arrays, Lossless, Nothing};
use riffer_runtime::dynamic::Schema;
use riffer_runtime::{Input, IssueKind, Options};
use serde_json::{Value, json};

/// The value and each recovery as `kind at path`, or the error's text.
fn read(schema: &Value, level: Recover, json: &str) -> Result<(Value, Vec<String>), String> {
    let parsed = Schema::new(schema)
        .unwrap()
        .read(json, &Options::new().recover(level))
        .map_err(|error| error.to_string())?;
    Ok((
        parsed.value,
        parsed
            .recoveries
            .iter()
            .map(|it| format!("{} at {}", it.kind(), it.path()))
            .collect(),
    ))
}

#[track_caller]
fn is_unchanged(schema: &Value, json: &str) {
    for level in [Nothing, Arrays, Lossless] {
        assert_eq!(
            read(schema, level, json),
            Ok((serde_json::from_str(json).unwrap(), vec![])),
            "{schema}"
        );
    }
}

#[track_caller]
fn error(schema: &Value, json: &str) -> String {
    read(schema, Lossless, json).unwrap_err()
}

fn search() -> Value {
    json!({"type": "object", "required": ["query"], "properties": {
        "query": {"type": "string"},
        "dry_run": {"type": "boolean", "default": false},
        "ids": {"type": "array", "items": {"type": "integer"}},
        "id": {"type": ["integer", "string"]},
    }})
}

fn with(mut schema: Value, keyword: &str, value: Value) -> Value {
    schema[keyword] = value;
    schema
}

#[test]
fn a_byte_order_mark_is_no_recovery() {
    for level in [Nothing, Arrays, Lossless] {
        assert_eq!(
            read(&search(), level, "\u{feff}{\"query\": \"a\"}"),
            Ok((json!({"query": "a"}), vec![]))
        );
    }
}

#[test]
fn what_the_schema_accepts_comes_back_equal() {
    for json in [
        r#"{"query": "[1]", "id": "5"}"#,
        r#"{"query": "null", "ids": [5.0, 1e20, 1, 1]}"#,
    ] {
        is_unchanged(&search(), json);
    }
    is_unchanged(
        &with(search(), "additionalProperties", json!(true)),
        r#"{"query": "", "dryRun": true, "ids[0]": 1}"#,
    );
    is_unchanged(&json!({"type": "object"}), r#"{"arguments": {"x": 1}}"#);
    is_unchanged(&json!({"properties": {"a": {}}}), r#""{\"a\": 1}""#);
    is_unchanged(&json!(true), "null");
}

#[test]
fn a_key_that_the_server_would_drop_is_treated_as_in_a_struct() {
    let expected = Ok((
        json!({"query": "", "dry_run": true}),
        vec!["key_case at dry_run".to_owned()],
    ));
    assert_eq!(
        read(&search(), Lossless, r#"{"query": "", "dryRun": true}"#),
        expected
    );
    assert_eq!(
        error(&search(), r#"{"query": "", "dry_rnu": 1}"#),
        r#"dry_rnu: unknown field, did you mean "dry_run"?"#
    );
    assert_eq!(
        read(&search(), Lossless, r#"{"args": {"query": ""}}"#)
            .unwrap()
            .1,
        ["wrapper at arguments"]
    );
    assert!(
        error(&search(), r#"{"query": "", "args": {"ids": []}}"#)
            .starts_with("args: unknown field")
    );
}

#[test]
fn a_property_that_is_null_is_as_good_as_absent() {
    for property in [
        json!({"type": "boolean"}),
        json!({"type": ["boolean", "null"]}),
        json!({}),
    ] {
        let schema = json!({"properties": {"dry_run": property}});
        for key in ["dry_rnu", "dry_runs"] {
            for json in [
                format!(r#"{{"dry_run": null, "{key}": true}}"#),
                format!(r#"{{"{key}": true, "dry_run": null}}"#),
            ] {
                assert!(
                    error(&schema, &json).ends_with(r#"unknown field, did you mean "dry_run"?"#),
                    "{schema} {json}"
                );
            }
        }
        assert_eq!(
            error(&schema, r#"{"dry_run": null, "dryRun": true}"#),
            "dry_run: duplicate field"
        );
    }
    let schema = json!({"properties": {"dry_run": {}}});
    is_unchanged(
        &with(schema, "additionalProperties", json!(true)),
        r#"{"dry_run": null, "dryRun": true}"#,
    );
}

#[test]
fn a_key_that_any_branch_may_declare_is_not_unknown() {
    let call = r#"{"query": "", "dryRun": true}"#;
    let other = json!({"properties": {"dryRun": {}}});
    is_unchanged(&with(search(), "anyOf", json!([{}, other])), call);
    is_unchanged(&with(search(), "allOf", json!([other])), call);
    is_unchanged(&with(search(), "then", other), call);
    is_unchanged(
        &with(search(), "$ref", json!("https://example.test/more")),
        call,
    );
    is_unchanged(
        &with(
            with(search(), "patternProperties", json!({"^d": {}})),
            "additionalProperties",
            json!(false),
        ),
        call,
    );
}

#[test]
fn null_for_an_optional_property_that_refuses_it_is_left_out() {
    let call = r#"{"query": "", "ids": null}"#;
    assert_eq!(
        read(&search(), Arrays, call),
        Ok((
            json!({"query": ""}),
            vec!["null_as_absent at ids".to_owned()]
        ))
    );
    assert_eq!(
        read(&search(), Nothing, call).unwrap_err(),
        "ids: expected array, got null"
    );
    assert_eq!(
        error(&search(), r#"{"query": null}"#),
        "query: expected string, got null"
    );
    is_unchanged(
        &json!({"properties": {"a": {"nullable": true, "allOf": [{"enum": ["x"]}]}}}),
        r#"{"a": null}"#,
    );
}

#[test]
fn a_number_in_a_string_is_recovered_only_if_nothing_is_lost() {
    for (kind, text) in [
        ("integer", "007"),
        ("integer", "1.5"),
        ("integer", "1e20"),
        ("number", "1e999"),
        ("number", ""),
    ] {
        assert_eq!(
            error(&json!({"type": kind}), &json!(text).to_string()),
            format!("arguments: expected {kind}, got string")
        );
    }
    assert!(
        read(
            &json!({"type": "number"}),
            Lossless,
            r#""18446744073709551617""#
        )
        .is_err()
    );
    assert_eq!(
        read(&json!({"enum": ["auto", 5]}), Lossless, r#""5""#)
            .unwrap()
            .0,
        5
    );
}

#[test]
fn each_keyword_has_its_message() {
    let cases = [
        (json!({"exclusiveMinimum": 1}), "1", "expected more than 1"),
        (
            json!({"maximum": 1.5, "exclusiveMaximum": true}),
            "1.5",
            "expected less than 1.5",
        ),
        (
            json!({"maximum": 9007199254740992_u64}),
            "9007199254740993",
            "expected at most 9007199254740992",
        ),
        (
            json!({"allOf": [{"minimum": 1}, {"exclusiveMinimum": 1}, {"minimum": 0}]}),
            "1",
            "expected more than 1",
        ),
        (json!({"enum": ["1", 2]}), "1", r#"expected one of 2, "1""#),
        (
            json!({"anyOf": [{"not": {}}, {"type": "string"}]}),
            "1",
            "expected string, got integer",
        ),
        (json!({"enum": [1, 2]}), "3", "expected one of 1, 2"),
        (
            json!({"anyOf": [{"const": "a"}, {"const": "b"}]}),
            r#""c""#,
            r#"expected one of "a", "b""#,
        ),
        (
            json!({"type": ["integer", "array", "null"]}),
            "true",
            "expected integer or array, got boolean",
        ),
        (
            json!({"items": [{}], "additionalItems": false}),
            "[1, 2]",
            "expected at most 1 item, got 2",
        ),
        (
            json!({"maxLength": 1}),
            r#""éé""#,
            "expected at most 1 character, got 2",
        ),
        (
            json!({"pattern": "^\\d$"}),
            r#""x""#,
            "expected a string matching ^\\d$",
        ),
        (json!(false), "1", "no value is allowed here"),
    ];
    for (schema, json, message) in cases {
        assert_eq!(
            error(&schema, json),
            format!("arguments: {message}"),
            "{schema}"
        );
    }
    assert_eq!(
        error(&json!({"uniqueItems": true}), r#"[{"a": 1}, {"a": 1.0}]"#),
        "[1]: duplicate item"
    );
}

#[test]
fn a_number_at_or_next_to_a_bound_is_compared_exactly() {
    for (schema, inside, outside) in [
        (
            json!({"maximum": 9_007_199_254_740_992_u64}),
            "9007199254740992",
            "9007199254740993",
        ),
        (
            json!({"minimum": 9_007_199_254_740_993_u64}),
            "9007199254740993",
            "9007199254740992",
        ),
        (
            json!({"exclusiveMaximum": u64::MAX}),
            "18446744073709551614",
            "18446744073709551615",
        ),
        (
            json!({"exclusiveMinimum": i64::MIN}),
            "-9223372036854775807",
            "-9223372036854775808",
        ),
        (json!({"exclusiveMinimum": 0}), "5e-324", "-0.0"),
        (json!({"maximum": 0.1}), "0.1", "0.10000000000000002"),
        (json!({"minimum": 2, "maximum": 2}), "2.0", "2.5"),
        (
            json!({"minimum": f64::MAX}),
            "1.7976931348623157e308",
            "1e308",
        ),
    ] {
        is_unchanged(&schema, inside);
        let error = Schema::new(&schema)
            .unwrap()
            .read(outside, &Options::new())
            .unwrap_err();
        assert_eq!(error.issues()[0].kind(), IssueKind::Range, "{schema}");
    }
}

#[test]
fn an_integer_equals_a_float_only_if_they_are_the_same_number() {
    for (integer, float, is_same) in [
        (json!(0), json!(-0.0), true),
        (json!(i64::MIN), json!(i64::MIN as f64), true),
        (json!(1_u64 << 63), json!(i64::MAX as f64), true),
        (json!(10_u64.pow(19)), json!(1e19), true),
        (json!(i64::MAX), json!(i64::MAX as f64), false),
        (json!(u64::MAX), json!(u64::MAX as f64), false),
        (json!(i64::MIN), json!(-1e19), false),
    ] {
        let accepts = |schema, call: &Value| read(&schema, Lossless, &call.to_string()).is_ok();
        assert_eq!(
            accepts(json!({"const": integer}), &float),
            is_same,
            "{integer}"
        );
        assert_eq!(
            accepts(json!({"enum": [float]}), &integer),
            is_same,
            "{integer}"
        );
        assert_eq!(
            accepts(json!({"uniqueItems": true}), &json!([integer, float])),
            !is_same,
            "{integer}"
        );
    }
}

#[test]
fn a_call_that_fits_but_for_its_text_is_still_refused_or_noted() {
    let branch = |op| json!({"required": ["op"], "properties": {"op": {"const": op}, "to": {"type": "object"}}});
    let tagged = json!({"anyOf": [branch("add"), branch("drop")]});
    let map = json!({"type": "object"});
    is_unchanged(&tagged, r#"{"to": {"op": "drop"}, "\u006fp": "add"}"#);
    assert_eq!(
        error(&tagged, r#"{"op": "add", "op": "drop"}"#),
        "op: duplicate field"
    );
    assert_eq!(
        error(&search(), r#"{"query": "a", "\u0071uery": "b"}"#),
        "query: duplicate field"
    );
    assert_eq!(
        error(&map, r#"{"a": {"b": 1, "b": 2}}"#),
        "a.b: duplicate field"
    );
    for (json, recovery) in [
        (r#"{"a": [1,], "b": 2}"#, "trailing_comma at a"),
        ("{\"a\": \"\n\"}", "raw_control at a"),
    ] {
        assert_eq!(read(&map, Lossless, json).unwrap().1, [recovery]);
        assert!(read(&map, Arrays, json).is_err());
    }
    for (open, close) in [("[", "]"), (r#"{"a":"#, "}")] {
        let nested = |depth: usize| format!("{}1{}", open.repeat(depth), close.repeat(depth));
        let read = |depth| {
            Schema::new(&json!(true))
                .unwrap()
                .read(&nested(depth), &Options::new().max_depth(5))
        };
        assert!(read(5).is_ok());
        assert_eq!(read(6).unwrap_err().issues()[0].kind(), IssueKind::Limit);
    }
}

#[test]
fn objects_that_a_key_tells_apart_read_like_a_tagged_enum() {
    let branch = |name: &str, field: &str| {
        json!({"type": "object", "required": ["op", field], "additionalProperties": false,
            "properties": {"op": {"const": name}, field: {"type": "integer"}}})
    };
    let schema = json!({"anyOf": [branch("add", "x"), branch("drop", "y")]});
    assert_eq!(
        error(&schema, r#"{"op": "move"}"#),
        r#"op: expected one of "add", "drop""#
    );
    assert_eq!(
        error(&schema, r#"{"x": 1, "op": "drop", "y": 1}"#),
        r#"x: unknown field, expected one of "op", "y""#
    );
    let (value, recoveries) =
        read(&schema, Lossless, r#"{"op": "DROP", "x": null, "y": 1}"#).unwrap();
    assert_eq!(value, json!({"op": "drop", "y": 1}));
    assert_eq!(recoveries, ["variant_case at op"]);
}

#[test]
fn what_is_not_enforced_is_listed_and_refuses_nothing() {
    let schema = json!({
        "additionalProperties": {"$ref": "#/additionalProperties"},
        "properties": {
            "a/b": {"minimum": "1", "type": "float"},
            "c": {"items": false, "pattern": "(?=x)", "prefixItems": 1},
            "d": {"format": "email", "oneOf": [{}, {}], "x-note": 1},
            "e": 5,
        },
        "required": true,
    });
    let under = |name, keywords: &[&str]| {
        keywords
            .iter()
            .map(|keyword| format!("/properties/{name}/{keyword}"))
            .collect()
    };
    let expected: [Vec<String>; 5] = [
        vec!["/additionalProperties/$ref".into()],
        under("a~1b", &["minimum", "type"]),
        under("c", &["items", "pattern", "prefixItems"]),
        under("d", &["oneOf"]),
        vec!["/properties/e".into(), "/required".into()],
    ];
    assert_eq!(Schema::new(&schema).unwrap().unchecked(), expected.concat());
    is_unchanged(&schema, r#"{"a/b": 0, "c": [1], "d": "x", "e": 1, "f": 1}"#);
}

#[test]
fn the_neighbours_of_a_reference_count_after_draft_7() {
    let schema =
        json!({"$ref": "#/definitions/n", "maximum": 1, "definitions": {"n": {"type": "integer"}}});
    assert_eq!(error(&schema, "2"), "arguments: expected at most 1");
    is_unchanged(
        &with(
            schema,
            "$schema",
            json!("http://json-schema.org/draft-07/schema#"),
        ),
        "2",
    );
}

#[test]
fn loading_fails_only_for_a_non_schema_or_past_a_limit() {
    let message = |schema: Value| Schema::new(&schema).unwrap_err().to_string();
    assert_eq!(
        message(json!("object")),
        "expected a JSON Schema, which is an object or a boolean"
    );
    assert_eq!(
        message(json!({"title": "x".repeat(5 << 20)})),
        "the schema is larger than the limit of 4194304 bytes"
    );
    let nested = |levels| (1..levels).fold(json!({}), |inner, _| json!({"items": inner}));
    assert_eq!(
        message(nested(129)),
        "the schema is nested deeper than the limit of 128 levels"
    );
    assert!(Schema::new(&nested(128)).unwrap().unchecked().is_empty());
}

#[test]
fn properties_without_a_type_are_shown_as_an_object() {
    let schema = Schema::new(&json!({"properties": {"n": {"type": "integer"}}})).unwrap();
    let feedback = schema
        .read(r#"{"n": []}"#, &Options::new())
        .unwrap_err()
        .feedback_with_signature();
    assert_eq!(
        feedback.lines().last(),
        Some(r#"Expected: {"n"?: integer}"#)
    );
}

#[test]
fn an_error_outlives_its_schema() {
    let schema = json!({"type": "object", "required": ["a"], "properties": {
        "a": {"type": "array", "items": {"$ref": "#"}},
        "b": {"enum": ["x", 1, null]},
    }});
    let error = Schema::new(&schema)
        .unwrap()
        .read(Input::Reply("Here: {}"), &Options::new())
        .unwrap_err();
    assert!(
        error
            .feedback_with_signature()
            .ends_with(r#"Expected: {"a": [{…}], "b"?: 1 | "x"}"#)
    );
}

#[test]
fn a_long_list_of_names_is_cut_to_the_nearest() {
    let names: Vec<_> = (0..2000)
        .map(|n| format!("zone/{n}"))
        .chain(["Europe/Lisbon".into()])
        .collect();
    let error = Schema::new(&json!({"enum": names}))
        .unwrap()
        .read(r#""Lisbon""#, &Options::new())
        .unwrap_err();
    let feedback = error.feedback_with_signature();
    assert!(
        feedback.contains(r#"expected one of "Europe/Lisbon", "#)
            && feedback.contains(" more\n")
            && feedback.len() < 2500,
        "{feedback}"
    );
}

#[test]
fn a_key_of_any_length_is_told_from_one_that_differs_in_one_place() {
    for len in 1..40 {
        let name = &"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMN"[..len];
        let schema = json!({"properties": {name: false}, "additionalProperties": true});
        assert_eq!(
            error(&schema, &format!(r#"{{"{name}":1}}"#)),
            format!("{name}: no value is allowed here")
        );
        for place in 0..=len {
            is_unchanged(
                &schema,
                &format!(
                    r#"{{"{}0{}":1}}"#,
                    &name[..place],
                    name.get(place + 1..).unwrap_or_default()
                ),
            );
        }
    }
}

#[test]
fn an_enum_that_contradicts_its_type_is_unchecked() {
    let tags = json!({"type": "array", "items": {"type": "string"}, "enum": ["a", "b"]});
    is_unchanged(&tags, r#"["a", "c"]"#);
    assert_eq!(error(&tags, "1"), "arguments: expected array, got integer");
    assert_eq!(Schema::new(&tags).unwrap().unchecked(), ["/enum"]);
    assert_eq!(
        Schema::new(&json!({"type": "string", "const": 1}))
            .unwrap()
            .unchecked(),
        ["/const"]
    );
    assert_eq!(
        error(&json!({"type": "string", "enum": ["a", 1]}), r#""b""#),
        r#"arguments: expected one of "a""#
    );
    assert_eq!(
        error(&json!({"type": "number", "enum": [1]}), "2"),
        "arguments: expected one of 1"
    );

    let tool =
        riffer_runtime::dynamic::Tool::new("tag", "", &json!({"properties": {"tags": tags}}))
            .unwrap();
    assert_eq!(
        tool.definition(riffer_runtime::Provider::Mcp)["inputSchema"]["properties"]["tags"],
        json!({"type": "array", "items": {"type": "string"}, "description": r#"enum: ["a","b"]"#})
    );
}

#[test]
fn a_condition_lets_by_only_the_keys_that_it_names() {
    let condition = json!({"if": {"required": ["id"]}, "then": {"required": ["reason"]}});
    let schemas = [
        with(search(), "allOf", json!([condition])),
        with(search(), "dependentRequired", json!({"id": ["reason"]})),
        with(
            with(search(), "unevaluatedProperties", json!(false)),
            "then",
            json!({"properties": {"reason": {}}}),
        ),
    ];
    for schema in schemas {
        is_unchanged(&schema, r#"{"query": "a", "id": 1, "reason": "b"}"#);
        let message = error(&schema, r#"{"query": "a", "simulate": true}"#);
        assert!(message.starts_with("simulate: unknown field"), "{message}");
    }
}
