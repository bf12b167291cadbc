//! Python's lists and dicts, and backslashes that start no escape.

use riffer_runtime::Recover::{Arrays, Lossless};
use riffer_runtime::{Input, IssueKind, Options, ToolParams};
use serde_json::{Value, json};

use crate::{error_at, recovered};

#[derive(Debug, PartialEq, ToolParams)]
struct Call {
    items: Vec<Value>,
}

#[test]
fn only_what_has_one_reading_is_a_python_literal() {
    let read = |literal: &str| json!({"items": literal}).to_string();
    let (call, recoveries) = recovered::<Call>(
        Lossless,
        &read(r#"['say "hi"', "it's", 'None', None, -1.5, {'a': True}]"#),
    );
    assert_eq!(
        json!(call.items),
        json!(["say \"hi\"", "it's", "None", null, -1.5, {"a": true}])
    );
    assert_eq!(recoveries, ["python_literal at items"]);
    let refused = [
        r"['a\nb']",
        "('a', 'b')",
        "[('a', 1)]",
        "[{'a'}]",
        "['a' 'b']",
        "['a'] # ok",
        "[{1: 'a'}]",
        "['a', true]",
        "[b'a']",
        "['''a''']",
        "['a', 007]",
        "['a', .5]",
        "['a', inf]",
        "['a', Nonesuch]",
        "['a'], ['b']",
        "{'a': 1}",
        "['a', ...]",
    ];
    for literal in refused {
        assert_eq!(
            error_at::<Call>(Lossless, &read(literal)),
            "items: expected array, got string",
            "{literal}"
        );
    }
}

#[test]
fn whole_arguments_may_be_a_python_dict() {
    let (call, recoveries) = recovered::<Call>(Lossless, " {'items': [False]}\n");
    assert_eq!(
        (call.items, recoveries),
        (
            vec![json!(false)],
            vec!["python_literal at arguments".to_owned()]
        )
    );
    assert_eq!(
        error_at::<Call>(Lossless, "{'items': 1}"),
        "items: expected array, got integer"
    );
    assert!(
        error_at::<Call>(Arrays, "{'items': []}")
            .starts_with("arguments: invalid JSON at line 1 column 2")
    );
}

#[test]
fn backslashes_are_literal_only_in_a_text_without_escapes() {
    let (words, recoveries) = recovered::<Vec<String>>(Lossless, r#"["\"a\"", "C:\Work\é"]"#);
    assert_eq!(
        (words, recoveries),
        (
            vec!["\"a\"".into(), r"C:\Work\é".into()],
            vec!["raw_backslash at [1]".to_owned()]
        )
    );
    for mixed in [
        r#""D:\Work\new""#,
        r#""\n\d""#,
        r#""\d\\""#,
        r#""\d\"""#,
        r#""\d\u0041""#,
        r#""C:\users""#,
        r#""\d\'""#,
    ] {
        assert!(
            error_at::<String>(Lossless, mixed).ends_with("an unknown escape in a string"),
            "{mixed}"
        );
    }
    assert_eq!(
        error_at::<String>(Lossless, r#""\d+"#),
        "arguments: JSON is cut off before its end"
    );
}

#[test]
fn blank_text_after_an_interruption_is_cut_off() {
    #[derive(Debug, ToolParams)]
    struct Ping {}
    let read = |text| {
        Ping::from_input(Input::Interrupted(text), &Options::new())
            .map_err(|error| error.issues()[0].kind())
    };
    assert_eq!(
        [read("").err(), read(" \n").err(), read("{}").err()],
        [Some(IssueKind::Truncated), Some(IssueKind::Truncated), None]
    );
}

#[test]
fn a_tuple_in_a_string_is_no_lone_item() {
    #[derive(Debug, PartialEq, ToolParams)]
    struct Words(#[riffer(one_or_many)] Vec<String>);
    assert_eq!(
        error_at::<Words>(Lossless, r#""('a', 'b')""#),
        "arguments: expected array, got string"
    );
    assert_eq!(
        recovered::<Words>(Lossless, r#""(a or b)""#).0,
        Words(vec!["(a or b)".into()])
    );
}

#[test]
fn a_quoted_null_reads_like_null_through_any_number_of_options() {
    assert_eq!(
        recovered::<Option<Option<u8>>>(Lossless, r#""null""#).0,
        None
    );
}
