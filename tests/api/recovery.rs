use std::collections::BTreeMap;

use riffer_runtime::Recover::{Arrays, Lossless, Nothing};
use riffer_runtime::{Input, Options, ToolParams};
use serde_json::{Value, json};

use crate::{error, error_at, read, recovered};

#[derive(Debug, Default, PartialEq, ToolParams)]
struct Call {
    page_size: Option<u8>,
    parts: Option<Vec<Part>>,
    #[riffer(one_or_many)]
    names: Option<Vec<String>>,
    #[riffer(one_or_many)]
    some_parts: Option<Vec<Part>>,
    #[riffer(min_len = 5)]
    code: Option<String>,
    #[riffer(empty_as_none)]
    id: Option<uuid::Uuid>,
}

#[derive(Debug, PartialEq, ToolParams)]
struct Part {
    text: String,
}

#[test]
fn each_recovery_has_its_path() {
    let input = "{\"args\": {\"parts\": [{\"text\": \"a\tb\",}, \"{\\\"Text\\\": \\\"c\\\"}\",], \"names\": \"d\", \"id\": \"\"}}";
    let expected = [
        "wrapper at arguments",
        "raw_control at parts[0].text",
        "trailing_comma at parts[0]",
        "stringified_object at parts[1]",
        "key_case at parts[1].text",
        "trailing_comma at parts",
        "one_or_many at names",
        "empty_as_none at id",
    ];
    assert_eq!(recovered::<Call>(Lossless, input).1, expected);
}

#[test]
fn a_broken_string_leaves_no_trace_of_its_inside() {
    let error = Call::from_input(
        r#"{"parts": "[{\"x\": 1, \"text\": 2}, oops]"}"#,
        &Options::new(),
    )
    .unwrap_err();
    assert_eq!(
        (error.to_string().as_str(), error.omitted()),
        ("parts: expected array, got string", 0)
    );
}

#[test]
fn two_spellings_of_one_field_are_a_duplicate() {
    assert_eq!(
        error_at::<Call>(Lossless, r#"{"pageSize": 1, "PageSize": 2}"#),
        "page_size: duplicate field"
    );
}

#[test]
fn separators_matter_unless_they_stand_before_a_letter() {
    #[derive(Debug, PartialEq, ToolParams)]
    struct Grid {
        x_1: Option<u8>,
        id: Option<u8>,
    }
    assert_eq!(
        recovered::<Grid>(Lossless, r#"{"I D": 1}"#).0,
        Grid {
            x_1: None,
            id: Some(1)
        }
    );
    for key in ["x1", "_x_1"] {
        let message = error_at::<Grid>(Lossless, &format!(r#"{{"id": 1, "{key}": 2}}"#));
        assert_eq!(
            message,
            format!(r#"{key}: unknown field, expected one of "x_1", "id""#)
        );
    }
}

#[test]
fn a_wrapper_is_recovered_only_when_it_is_all_there_is() {
    assert_eq!(
        recovered::<Call>(Lossless, r#""{\"input\": {\"page_size\": 1}}""#)
            .0
            .page_size,
        Some(1)
    );
    for input in [
        r#"{"input": {"page_size": 1}, "why": 1}"#,
        r#"{"input": "{}"}"#,
        r#"{"input": "{\"page_size\": 1}"}"#,
    ] {
        assert!(
            error_at::<Call>(Lossless, input).contains("input: unknown field, expected one of"),
            "{input}"
        );
    }
    #[derive(ToolParams)]
    struct Ping {}
    assert_eq!(
        recovered::<Ping>(Lossless, r#"{"args": {}}"#).1,
        ["wrapper at arguments"]
    );
    let map = recovered::<BTreeMap<String, Value>>(Lossless, r#"{"input": {}}"#);
    assert_eq!(map, ([("input".into(), json!({}))].into(), vec![]));
}

#[test]
fn a_byte_order_mark_is_no_recovery() {
    for level in [Nothing, Arrays, Lossless] {
        assert_eq!(
            recovered::<Vec<u8>>(level, "\u{feff}[1]"),
            (vec![1], vec![])
        );
    }
}

#[test]
fn empty_arguments() {
    assert_eq!(
        recovered::<BTreeMap<String, u8>>(Arrays, "\u{feff} \n").1,
        ["empty_arguments at arguments"]
    );
    assert_eq!(Call::from_value(&Value::Null).unwrap(), Call::default());
    assert!(
        Call::from_input(Input::Absent, &Options::new().recover(Nothing))
            .unwrap()
            .recoveries
            .is_empty()
    );
    assert_eq!(
        error_at::<Call>(Nothing, "null"),
        "arguments: expected object, got null"
    );
    assert_eq!(
        error_at::<Call>(Nothing, ""),
        "arguments: JSON is cut off before its end"
    );
    assert_eq!(
        error::<Vec<u8>>("null"),
        "arguments: expected array, got null"
    );
}

#[test]
fn null_text_is_none_only_if_the_type_would_not_take_it() {
    assert_eq!(
        recovered::<Call>(Lossless, r#"{"id": "null", "names": "null"}"#).0,
        Call::default()
    );
    assert_eq!(
        error_at::<Call>(Lossless, r#"{"code": "null"}"#),
        "code: expected at least 5 characters, got 4"
    );
}

#[test]
fn a_stringified_fraction_is_no_integer() {
    assert_eq!(recovered::<u8>(Lossless, r#"" 5.0 ""#).0, 5);
    assert_eq!(
        error_at::<u8>(Lossless, r#""5.7""#),
        "arguments: expected integer, got string"
    );
}

#[test]
fn one_or_many_wraps_only_what_is_an_item() {
    assert_eq!(
        read::<Call>(r#"{"some_parts": {"text": "a"}}"#).some_parts,
        Some(vec![Part { text: "a".into() }])
    );
    assert_eq!(
        error::<Call>(r#"{"some_parts": {}}"#),
        "some_parts[0].text: missing required field"
    );
    assert_eq!(
        error::<Call>(r#"{"names": 5}"#),
        "names: expected array, got integer"
    );
    for text in ["null", " ", "'[a]'", "\"[\"a\"]\"", "```json\n[\"a\"]\n```"] {
        assert_eq!(
            error::<Call>(&json!({"names": text}).to_string()),
            "names: expected array, got string",
            "{text}"
        );
    }
    assert_eq!(
        error_at::<Call>(Nothing, r#"{"names": "[\"a\"]"}"#),
        "names: expected array, got string"
    );
}

#[test]
fn lenient_text_is_still_never_completed() {
    assert_eq!(
        error_at::<Call>(Lossless, "{\"code\": \"a\nb"),
        "arguments: JSON is cut off before its end"
    );
    for input in ["[,]", "[1,,]", "[\"\0\"]"] {
        assert!(
            error_at::<Value>(Lossless, input).starts_with("arguments: invalid JSON"),
            "{input}"
        );
    }
}
