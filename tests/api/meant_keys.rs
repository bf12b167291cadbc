//! The three rules for a key that was meant for a field. Each call is read by a type and by that type's schema.

use std::collections::BTreeMap;

use riffer_runtime::dynamic::Schema;
use riffer_runtime::{Error, Options, Recover, ToolParams};
use serde_json::Value;

use crate::{error, read};

#[derive(Debug, PartialEq, ToolParams)]
struct Deploy {
    service: String,
    region: Option<String>,
    ttl_ms: Option<u32>,
    seconds: Option<u32>,
    policies: Option<Vec<String>>,
    indices: Option<Vec<u32>>,
    id: Option<u32>,
    verify_tls: Option<bool>,
    skip_checks: Option<bool>,
    exclude_hosts: Option<Vec<String>>,
    include_hosts: Option<Vec<String>>,
    steps: Option<Vec<Vec<Step>>>,
    by_zone: Option<BTreeMap<String, Zone>>,
}

#[derive(Debug, PartialEq, ToolParams)]
struct Step {
    run: String,
    retry: Option<Retry>,
}

#[derive(Debug, PartialEq, ToolParams)]
struct Retry {
    times: u8,
}

#[derive(Debug, PartialEq, ToolParams)]
struct Zone {
    weight: u8,
}

fn open_schema() -> Schema {
    let source = Deploy::schema()
        .to_string()
        .replace(r#""additionalProperties":false"#, r#""title":"""#);
    Schema::new(&source.parse().unwrap()).unwrap()
}

/// The path and the advice of each issue, which is the same for the type and its schema, as text and as a `Value`.
#[track_caller]
fn issues(members: &str) -> Vec<String> {
    let text = format!(r#"{{"service": "api", {members}}}"#);
    let value: Value = text.parse().unwrap();
    let describe = |error: Option<Error>| -> Vec<_> {
        let issues = error.iter().flat_map(Error::issues);
        let advice =
            |issue: &riffer_runtime::Issue| match issue.message().split_once(", did you mean ") {
                Some((_, name)) => name.to_owned(),
                None => issue.hint().unwrap_or_default().to_owned(),
            };
        issues
            .map(|issue| format!("{}: {}", issue.path(), advice(issue)))
            .collect()
    };
    let options = Options::new();
    let found = describe(Deploy::from_json(&text).err());
    assert_eq!(describe(Deploy::from_value(&value).err()), found, "{text}");
    assert_eq!(
        describe(open_schema().read(&text, &options).err()),
        found,
        "{text}"
    );
    assert_eq!(
        describe(open_schema().read(&value, &options).err()),
        found,
        "{text}"
    );
    found
}

#[test]
fn a_key_with_the_words_of_an_absent_field_is_refused() {
    for (key, field) in [
        ("policy", "policies"),
        ("index", "indices"),
        ("ids", "id"),
        ("ttl", "ttl_ms"),
        ("ttlInMillis", "ttl_ms"),
        ("aws_target_region", "region"),
        ("region2", "region"),
        ("tls_verify", "verify_tls"),
        ("hosts", "include_hosts"),
    ] {
        assert_eq!(
            issues(&format!(r#""{key}": 1"#)),
            [format!(r#"{key}: "{field}"?"#)]
        );
    }
}

#[test]
fn a_key_is_shown_only_up_to_where_a_value_may_start() {
    for (key, shown) in [
        ("id=secret", "id=…"),
        ("id: secret", "id:…"),
        ("--id=secret", "--id=…"),
        ("<parameter=id>secret", "<…"),
        (r#"<parameter name=\"id\">secret"#, "<…"),
        ("params.id", "params.id"),
        ("args[id]", "args[id]"),
        ("id?", "id?"),
    ] {
        assert_eq!(
            issues(&format!(r#""{key}": 1"#)),
            [format!(r#"["{shown}"]: "id"?"#)]
        );
    }
    assert_eq!(
        issues(r#""verify\\_tls": 1"#),
        [r#"["verify\\_tls"]: "verify_tls"?"#]
    );

    let parsed =
        Deploy::from_input(r#"{"service": "a", "token=secret": 1}"#, &Options::new()).unwrap();
    assert_eq!(
        parsed.notice().unwrap(),
        r#"Note: unknown keys were skipped and had no effect: ["token=…"]"#
    );
    assert!(
        !Deploy::from_json(r#"{"id": 1, "token=secret": 1}"#)
            .unwrap_err()
            .feedback()
            .contains("secret")
    );
}

#[test]
fn a_field_with_another_meaning_is_never_suggested() {
    let opposite = "means the opposite, so do not only rename the key";
    let unit = "may take another unit, so convert the value for it";
    for (key, field, warning) in [
        ("checks", "skip_checks", opposite),
        ("disable_verify_tls", "verify_tls", opposite),
        ("keep_policies", "policies", opposite),
        ("ttl_s", "ttl_ms", unit),
        ("ttl_m", "ttl_ms", unit),
        ("ttl_in_hours", "ttl_ms", unit),
        ("minutes", "seconds", unit),
    ] {
        assert_eq!(
            issues(&format!(r#""{key}": 1"#)),
            [format!(r#"{key}: "{field}" {warning}"#)]
        );
    }
}

#[test]
fn an_unrelated_key_is_let_through() {
    for key in [
        "reason",
        "user_id",
        "ttl_kb",
        "tls",
        "regional",
        "service_note",
        "weight",
        "times",
        "_run",
    ] {
        assert_eq!(issues(&format!(r#""{key}": 1"#)), [""; 0]);
    }
}

#[test]
fn a_twin_of_a_present_field_has_to_agree_with_it() {
    assert_eq!(
        issues(r#""ttl_ms": 5, "ttlMs": 6"#),
        [r#"ttlMs: "ttl_ms"?"#]
    );
    assert_eq!(
        issues(r#""Policies": ["a"], "policies": ["a", "b"]"#),
        [r#"Policies: "policies"?"#]
    );
    assert_eq!(issues(r#""ttl_ms": 5, "ttlMs": 5.0"#), [""; 0]);
    assert_eq!(issues(r#""ttl_ms": 5, "ttlMs": null"#), [""; 0]);
    assert_eq!(issues(r#""Policies": ["a"], "policies": ["a"]"#), [""; 0]);
}

#[test]
fn a_twin_of_a_tag_has_to_agree_with_it() {
    #[derive(Debug, PartialEq, ToolParams)]
    #[serde(tag = "op")]
    enum Change {
        Keep,
        Drop,
    }
    assert_eq!(
        error::<Change>(r#"{"op": "Drop", "Op": "Keep"}"#),
        r#"Op: unknown field, expected one of "op""#
    );
    assert_eq!(
        read::<Change>(r#"{"op": "Drop", "Op": "Drop"}"#),
        Change::Drop
    );
}

#[test]
fn a_field_of_the_next_level_is_told_where_it_belongs() {
    assert_eq!(
        issues(r#""Run": "make""#),
        ["Run: this field belongs inside `steps`"]
    );
    assert_eq!(
        issues(r#""steps": [[{"run": "a", "verifyTls": false}]]"#),
        ["steps[0][0].verifyTls: this field belongs at the top level"]
    );
    assert_eq!(
        issues(r#""steps": [[{"run": "a", "retry": {"times": 1, "run": "b"}}]]"#),
        ["steps[0][0].retry.run: this field belongs inside `steps[0][0]`"]
    );
    assert_eq!(
        issues(r#""steps": "[[{\"run\": \"a\", \"region\": \"eu\"}]]""#),
        ["steps[0][0].region: this field belongs at the top level"]
    );
}

#[test]
fn a_field_of_the_next_level_is_found_in_markup_and_in_an_unknown_object() {
    assert_eq!(
        issues(r#""run</k>": "make""#),
        [r#"["run</k>"]: this field belongs inside `steps`"#]
    );
    assert_eq!(
        issues(r#""steps": [[{"run": "a", "again": {"times": 2}}]]"#),
        ["steps[0][0].again: send the fields one level up, not inside this key"]
    );
    assert_eq!(issues(r#""steps": [], "last": {"run": "a"}"#), [""; 0]);
}

#[test]
fn the_next_level_ends_at_a_map_and_at_the_nearest_struct() {
    assert_eq!(
        issues(r#""by_zone": {"a": {"weight": 1, "region": "eu"}}"#),
        [""; 0]
    );
    assert_eq!(
        issues(r#""steps": [[{"run": "a", "retry": {"times": 1, "region": "eu"}}]]"#),
        [""; 0]
    );
}

#[test]
fn only_a_scalar_can_echo_the_enclosing_struct_and_it_may_come_first() {
    assert_eq!(
        issues(r#""steps": [[{"run": "a", "region": "eu", "id": null}]], "region": "eu""#),
        [""; 0]
    );
    assert_eq!(
        issues(r#""steps": "[[{\"run\": \"a\", \"id\": 7}]]", "id": 7"#),
        [""; 0]
    );
    assert_eq!(
        issues(r#""indices": [1], "steps": [[{"run": "a", "indices": [1]}]]"#),
        ["steps[0][0].indices: this field belongs at the top level"]
    );
}

#[test]
fn a_key_that_holds_an_absent_field_is_refused() {
    let unwrap = "extra: send the fields at the top level, not inside this key";
    let padding: String = (0..300).map(|n| format!(r#""k{n}": 0, "#)).collect();
    assert_eq!(
        issues(&format!(r#""extra": {{{padding} "verifyTls": true}}"#)),
        [unwrap]
    );
    assert_eq!(issues(r#""extra": "{'verify_tls': True}""#), [unwrap]);
    assert_eq!(issues(r#""extra": "{\"region\": \"e""#), [unwrap]);
    assert_eq!(
        issues(r#""steps": [[{"run": "a", "with": {"retry": {"times": 1}}}]]"#),
        ["steps[0][0].with: send the fields one level up, not inside this key"]
    );
    assert_eq!(
        issues(r#""extra": {"service": "db"}, "_meta": {"region": "eu"}"#),
        [""; 0]
    );
}

#[test]
fn a_string_that_is_read_as_none_leaves_its_field_absent() {
    let options = Options::new().recover(Recover::Lossless);
    let error =
        Deploy::from_input(r#"{"service": "a", "id": "null", "ids": [4]}"#, &options).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"ids: unknown field, did you mean "id"?"#
    );
}

#[test]
fn the_untagged_variant_that_skips_the_fewest_keys_wins() {
    #[derive(Debug, PartialEq, ToolParams)]
    struct Limited {
        weight: u8,
        ceiling: u8,
    }
    #[derive(Debug, PartialEq, ToolParams)]
    #[serde(untagged)]
    enum Route {
        Plain { zones: Vec<Zone> },
        Limited { zones: Vec<Limited> },
    }
    let limited = Route::Limited {
        zones: vec![Limited {
            weight: 1,
            ceiling: 2,
        }],
    };
    assert_eq!(
        read::<Route>(r#"{"zones": [{"weight": 1, "ceiling": 2}]}"#),
        limited
    );
    assert_eq!(
        read::<Route>(r#"{"why": 1, "zones": [{"weight": 1, "ceiling": 2}]}"#),
        limited
    );
    assert_eq!(
        read::<Route>(r#"{"zones": [{"weight": 1, "why": 2}]}"#),
        Route::Plain {
            zones: vec![Zone { weight: 1 }]
        }
    );
}

#[test]
fn feedback_lists_the_fields_of_an_object_once() {
    let error = Step::from_json(r#"{"a": 1, "b": 2}"#).unwrap_err();
    let lines = |feedback: String| {
        feedback
            .lines()
            .skip(1)
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        lines(error.feedback()),
        [
            r#"- a: unknown field, expected one of "run", "retry""#,
            "- b: unknown field",
            "- run: missing required field"
        ]
    );
    assert_eq!(
        lines(error.feedback_with_signature()),
        [
            "- a: unknown field",
            "- b: unknown field",
            "- run: missing required field",
            r#"Expected: {"run": string, "retry"?: {"times": integer}}"#
        ]
    );
}
