use std::collections::BTreeMap;

use riffer_runtime::Recover::{Arrays, Lossless};
use riffer_runtime::{Options, ToolParams};
use serde_json::{Value, json};

use crate::{error, error_at, read, recovered};

#[derive(Debug, PartialEq, ToolParams)]
enum External {
    Stop,
    Wait(u8),
    Go { speed: u8 },
}

#[derive(Debug, PartialEq, ToolParams)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
enum Internal {
    Stop,
    Go { speed: u8 },
    Env(BTreeMap<String, u8>),
    Raw(Value),
}

#[derive(Debug, PartialEq, ToolParams)]
#[serde(tag = "t", content = "c")]
enum Adjacent {
    Stop,
    Ids(Vec<u8>),
    Go { speed: u8 },
}

#[test]
fn external_tag() {
    let all = vec![
        External::Stop,
        External::Stop,
        External::Wait(1),
        External::Go { speed: 2 },
    ];
    assert_eq!(
        read::<Vec<External>>(r#"["Stop", {"Stop": null}, {"Wait": 1}, {"Go": {"speed": 2}}]"#),
        all
    );
    assert_eq!(
        error::<Vec<External>>(r#"[1, "Go", {"Go": {}}, {"Fly": 1}, {"Wait": "x", "Stop": null}]"#),
        "[0]: expected string or object, got integer; [1]: expected object, got string; [2].Go.speed: missing required field; \
         [3]: expected one of \"Stop\", \"Wait\", \"Go\"; [4]: expected 1 key, got 2"
    );
    let (value, recoveries) = recovered::<External>(Lossless, r#""{\"wait\": 1}""#);
    assert_eq!(value, External::Wait(1));
    assert_eq!(
        recoveries,
        [
            "stringified_object at arguments",
            "variant_case at arguments"
        ]
    );
}

#[test]
fn internal_tag_is_no_part_of_the_payload() {
    assert_eq!(
        read::<Internal>(r#"{"a": 1, "kind": "env"}"#),
        Internal::Env([("a".into(), 1)].into())
    );
    assert_eq!(
        read::<Internal>(r#"{"kind": "raw", "a": {"kind": 1}}"#),
        Internal::Raw(json!({"a": {"kind": 1}}))
    );
    assert_eq!(
        error::<Internal>(r#"{"kind": "stop", "kind": "go"}"#),
        "kind: duplicate field"
    );
    assert_eq!(
        error::<Internal>(r#"{"kind": 1}"#),
        "kind: expected string, got integer"
    );
    assert_eq!(
        error::<Internal>(r#"{"kind": "stop", "speed": 1}"#),
        r#"speed: unknown field, expected one of "kind""#
    );
}

#[test]
fn null_for_another_variants_field_is_ignored_because_strict_mode_forces_it() {
    let parsed =
        Internal::from_input(r#"{"kind": "stop", "speed": null}"#, &Options::new()).unwrap();
    assert_eq!(
        (parsed.value, parsed.ignored[0].to_string().as_str()),
        (Internal::Stop, "speed")
    );
}

#[test]
fn miscased_tag() {
    let input = r#"{"speed": 1, "Kind": "GO"}"#;
    assert_eq!(
        error::<Internal>(input),
        r#"Kind: unknown field, did you mean "kind"?; kind: missing required field"#
    );
    assert_eq!(
        recovered::<Internal>(Lossless, input),
        (
            Internal::Go { speed: 1 },
            vec!["key_case at kind".into(), "variant_case at kind".into()]
        )
    );
    assert_eq!(
        error_at::<Internal>(Lossless, r#"{"Kind": "stop", "KIND": "go"}"#),
        "kind: duplicate field"
    );
}

#[test]
fn adjacent_tag() {
    let all = vec![
        Adjacent::Stop,
        Adjacent::Ids(vec![1]),
        Adjacent::Go { speed: 2 },
    ];
    assert_eq!(
        read::<Vec<Adjacent>>(
            r#"[{"t": "Stop"}, {"c": "[1]", "t": "Ids"}, {"t": "Go", "c": {"speed": 2}}]"#
        ),
        all
    );
    assert_eq!(
        error::<Vec<Adjacent>>(r#"[{"t": "Ids"}, {"t": "Go", "c": {"speed": true}}]"#),
        "[0].c: missing required field; [1].c.speed: expected integer, got boolean"
    );
}

#[test]
fn other_takes_every_name_so_none_is_recovered() {
    #[derive(Debug, PartialEq, ToolParams)]
    enum Mode {
        Fast,
        #[serde(other)]
        Unknown,
    }
    assert_eq!(
        recovered::<Vec<Mode>>(Lossless, r#"["Fast", "FAST"]"#),
        (vec![Mode::Fast, Mode::Unknown], vec![])
    );
}

#[test]
fn a_name_near_two_variants_is_not_recovered() {
    #[derive(Debug, PartialEq, ToolParams)]
    enum Unit {
        #[riffer(rename = "mb")]
        Bits,
        #[riffer(rename = "MB")]
        Bytes,
    }
    assert_eq!(
        error_at::<Unit>(Lossless, r#""Mb""#),
        r#"arguments: expected one of "mb", "MB""#
    );
}

#[derive(Debug, PartialEq, ToolParams)]
#[serde(untagged)]
enum Untagged {
    Nothing,
    Count(u8),
    Ids(Vec<u8>),
    Point { x: u8, y: u8 },
    Named { name: String, size: Option<u8> },
}

#[test]
fn untagged_reports_the_variant_that_came_closest() {
    assert_eq!(
        read::<Vec<Untagged>>("[null, 5.0]"),
        [Untagged::Nothing, Untagged::Count(5)]
    );
    assert_eq!(
        error::<Untagged>("true"),
        "arguments: expected null or integer or array or object, got boolean"
    );
    assert_eq!(
        error::<Untagged>("1.5"),
        "arguments: expected null or integer or array or object, got number"
    );
    assert_eq!(error::<Untagged>("300"), "arguments: expected at most 255");
    assert_eq!(
        error::<Untagged>(r#""[true]""#),
        "[0]: expected integer, got boolean"
    );
    assert_eq!(
        error::<Untagged>(r#"{"x": 1}"#),
        "y: missing required field"
    );
    assert_eq!(
        error::<Untagged>(r#"{"name": "a", "x": 1}"#),
        r#"x: unknown field, expected one of "name", "size""#
    );
}

#[test]
fn untagged_logs_only_the_variant_that_won() {
    let parsed = Untagged::from_input(
        r#"{"name": "a", "size": "1", "why": null}"#,
        &Options::new().recover(Lossless),
    )
    .unwrap();
    assert_eq!(
        parsed.value,
        Untagged::Named {
            name: "a".into(),
            size: Some(1)
        }
    );
    assert_eq!(
        json!([parsed.recoveries, parsed.ignored]),
        json!([[{"path": "size", "kind": "stringified_scalar"}], ["why"]])
    );
    assert_eq!(
        recovered::<Untagged>(Arrays, r#""[1]""#).1,
        ["stringified_array at arguments"]
    );
}
