//! The options that apply to every field, and the values that have more than one reading.

use std::collections::{BTreeMap, BTreeSet};

use riffer_runtime::Recover::Lossless;
use riffer_runtime::dynamic::Schema;
use riffer_runtime::{Invalid, Options, Parsed, Recover, ToolParams, UnknownKeys};
use serde_json::{Value, json};

use crate::{error, error_at, read, recovered};

fn outcome<T>(
    result: Result<Parsed<T>, riffer_runtime::Error>,
) -> Result<(T, Vec<String>), String> {
    let parsed = result.map_err(|error| error.to_string())?;
    Ok((
        parsed.value,
        parsed
            .recoveries
            .iter()
            .map(|it| format!("{} at {}", it.kind(), it.path()))
            .collect(),
    ))
}

fn dynamic(
    properties: Value,
    json: &str,
    options: &Options,
) -> Result<(Value, Vec<String>), String> {
    outcome(
        Schema::new(&json!({"type": "object", "properties": properties}))
            .unwrap()
            .read(json, options),
    )
}

#[test]
fn refuse_denies_unknown_keys_wherever_nothing_allows_them() {
    #[derive(Debug, ToolParams)]
    #[riffer(allow_unknown_fields)]
    struct Lax {
        inner: Option<Inner>,
    }
    #[derive(Debug, ToolParams)]
    struct Inner {
        n: u8,
    }
    #[derive(Debug, ToolParams)]
    struct Open {
        #[serde(flatten)]
        rest: BTreeMap<String, u8>,
    }
    let options = Options::new().unknown_keys(UnknownKeys::Refuse);
    let error =
        Lax::from_input(r#"{"why": 1, "inner": {"n": 1, "how": 1}}"#, &options).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"inner.how: unknown field, expected one of "n""#
    );
    assert_eq!(
        Lax::from_input(r#"{"inner": {"n": 1}}"#, &options)
            .unwrap()
            .value
            .inner
            .unwrap()
            .n,
        1
    );
    assert_eq!(
        Open::from_input(r#"{"why": 1}"#, &options)
            .unwrap()
            .value
            .rest["why"],
        1
    );

    let properties = json!({"open": {"properties": {"n": {}}, "additionalProperties": true}, "any": {"type": "object"}});
    let refused = dynamic(
        properties.clone(),
        r#"{"open": {"x": 1}, "any": {"x": 1}, "why": 1}"#,
        &options,
    );
    assert!(
        refused
            .unwrap_err()
            .starts_with("why: unknown field, expected one of")
    );
    assert!(
        dynamic(
            properties,
            r#"{"open": {"x": 1}, "any": {"x": 1}}"#,
            &options
        )
        .is_ok()
    );
}

#[test]
fn one_or_many_reaches_every_field_that_is_a_list_or_a_set() {
    #[derive(Debug, Default, PartialEq, ToolParams)]
    #[serde(default)]
    struct Find {
        words: Vec<String>,
        ids: Option<BTreeSet<u8>>,
        grid: Vec<Vec<u8>>,
        pair: Option<[u8; 1]>,
    }
    let options = Options::new().one_or_many(true);
    let find = |json| outcome(Find::from_input(json, &options));
    let expected = Find {
        words: vec!["a".into()],
        ids: Some([1].into()),
        ..Find::default()
    };
    let recoveries = vec![
        "one_or_many at words".to_owned(),
        "one_or_many at ids".to_owned(),
    ];
    assert_eq!(
        find(r#"{"words": "a", "ids": 1}"#),
        Ok((expected, recoveries))
    );
    assert_eq!(
        find(r#"{"grid": [1]}"#),
        Err("grid[0]: expected array, got integer".into())
    );
    assert_eq!(
        find(r#"{"pair": 1}"#),
        Err("pair: expected array, got integer".into())
    );
    assert_eq!(
        outcome(Vec::<u8>::from_input("1", &options)),
        Err("arguments: expected array, got integer".into())
    );

    let list = json!({"type": "array", "items": {"type": "string"}});
    let properties = json!({"a": list, "b": {"anyOf": [list, {"type": "string"}]}});
    let lifted = (
        json!({"a": ["x"], "b": "y"}),
        vec!["one_or_many at a".to_owned()],
    );
    assert_eq!(
        dynamic(properties, r#"{"a": "x", "b": "y"}"#, &options),
        Ok(lifted)
    );
}

#[test]
fn one_or_many_takes_a_glob_but_no_set_literal() {
    #[derive(Debug, ToolParams)]
    struct Find {
        #[riffer(one_or_many)]
        globs: Vec<String>,
    }
    for glob in [
        "{src,tests}/**",
        "{a,b}",
        "{1,2}",
        "*.{rs, md}",
        r#"{"a": 1}"#,
    ] {
        assert_eq!(
            read::<Find>(&json!({"globs": glob}).to_string()).globs,
            [glob]
        );
    }
    for set in [
        "{'a'}",
        r#"{"a", "b"}"#,
        " { 'a','b' } ",
        "{1, 2}",
        "'a', 'b'",
        r#""a", "b"]"#,
    ] {
        assert_eq!(
            error::<Find>(&json!({"globs": set}).to_string()),
            "globs: expected array, got string",
            "{set}"
        );
    }
}

#[test]
fn empty_as_none_reaches_every_option_that_refuses_an_empty_string() {
    fn not_blank(text: &Option<String>) -> Result<(), Invalid> {
        if text.as_deref() == Some("") {
            Err("is blank".into())
        } else {
            Ok(())
        }
    }
    #[derive(Debug, Default, PartialEq, ToolParams)]
    struct Edit {
        text: Option<String>,
        line: Option<u8>,
        #[riffer(min_len = 1)]
        path: Option<String>,
        #[riffer(check = not_blank)]
        owner: Option<String>,
        #[serde(default)]
        count: u8,
    }
    let options = Options::new().empty_as_none(true);
    let edit = |json| outcome(Edit::from_input(json, &options));
    let recoveries = ["line", "path", "owner"]
        .map(|path| format!("empty_as_none at {path}"))
        .to_vec();
    let expected = Edit {
        text: Some(String::new()),
        ..Edit::default()
    };
    assert_eq!(
        edit(r#"{"text": "", "line": "", "path": "", "owner": ""}"#),
        Ok((expected, recoveries))
    );
    assert_eq!(
        edit(r#"{"count": ""}"#),
        Err("count: expected integer, got string".into())
    );

    let properties =
        json!({"a": {"type": "string"}, "b": {"enum": ["x"]}, "c": {"type": ["integer", "null"]}});
    let recoveries = vec![
        "empty_as_none at b".to_owned(),
        "empty_as_none at c".to_owned(),
    ];
    assert_eq!(
        dynamic(properties, r#"{"a": "", "b": "", "c": ""}"#, &options),
        Ok((json!({"a": "", "c": null}), recoveries))
    );
}

#[test]
fn none_if_reaches_the_flattened_fields_that_have_no_list_of_their_own() {
    #[derive(Debug, ToolParams)]
    #[riffer(none_if = ["outer"])]
    struct Outer {
        #[serde(flatten)]
        middle: Middle,
    }
    #[derive(Debug, ToolParams)]
    struct Middle {
        #[riffer(serde)]
        host: Option<std::net::IpAddr>,
        #[riffer(none_if = [])]
        kept: Option<String>,
        #[serde(flatten)]
        inner: Inner,
    }
    #[derive(Debug, ToolParams)]
    #[riffer(none_if = ["inner"])]
    struct Inner {
        near: Option<String>,
    }
    let Middle { host, kept, inner } =
        read::<Outer>(r#"{"host": "outer", "kept": "outer", "near": "outer"}"#).middle;
    assert_eq!(
        (host, kept.as_deref(), inner.near.as_deref()),
        (None, Some("outer"), Some("outer"))
    );
}

#[test]
fn case_is_not_recovered_where_it_carries_meaning() {
    let options = Options::new().recover(Lossless);
    let choose = |name: &str, written: &str| {
        dynamic(
            json!({"x": {"enum": [name]}}),
            &json!({"x": written}).to_string(),
            &options,
        )
        .map(|(value, _)| value)
    };
    for (name, written) in [
        ("a", "A"),
        ("5m", "5M"),
        ("-rf", "-RF"),
        ("Mb", "MB"),
        ("mb", "Mb"),
        ("10mb", "10MB"),
    ] {
        assert_eq!(
            choose(name, written),
            Err(format!(r#"x: expected one of "{name}""#))
        );
    }
    for (name, written) in [
        ("de", "DE"),
        ("OK", "ok"),
        ("a", " a\n"),
        ("Mb", "Mb "),
        ("asc", "Asc"),
    ] {
        assert_eq!(choose(name, written), Ok(json!({"x": name})));
    }
}

#[test]
fn a_short_key_in_another_case_is_another_key() {
    let options = Options::new().recover(Lossless);
    let read = |json| {
        dynamic(json!({"r": {}, "-a": {}, "id": {}}), json, &options).map(|(value, _)| value)
    };
    assert_eq!(
        read(r#"{"R": 1}"#),
        Err(r#"R: unknown field, did you mean "r"?"#.into())
    );
    assert_eq!(
        read(r#"{"-A": 1}"#),
        Err(r#"-A: unknown field, did you mean "-a"?"#.into())
    );
    assert_eq!(read(r#"{"Id": 1}"#), Ok(json!({"id": 1})));
}

#[test]
fn backslashes_are_judged_for_the_whole_text() {
    for mixed in [
        r#"["\d", "\\d"]"#,
        r#"["\u00e9", "\d"]"#,
        r#"["\U0001F600"]"#,
        r#"["a\/b", "\."]"#,
    ] {
        assert!(
            error_at::<Vec<String>>(Lossless, mixed).ends_with("an unknown escape in a string"),
            "{mixed}"
        );
    }
    assert_eq!(
        recovered::<Vec<String>>(Lossless, r#"["C:\Users\xml"]"#).0,
        [r"C:\Users\xml"]
    );

    let in_strings = json!([r#"["C:\Work"]"#, r#"["C:\temp"]"#]).to_string();
    assert_eq!(
        error_at::<Vec<Vec<String>>>(Lossless, &in_strings),
        "[1]: expected array, got string"
    );
}

#[test]
fn a_wrong_boolean_or_number_is_told_its_form() {
    let error =
        <(bool, bool, u8, u8, f32)>::from_json(r#"["no", 1, "two", 1.5, "3 kg"]"#).unwrap_err();
    let boolean = "send true or false, without quotes";
    let integer = "send a whole number in digits, without quotes or a unit";
    let number = "send a number in digits, without quotes or a unit";
    let hints: Vec<_> = error
        .issues()
        .iter()
        .filter_map(|issue| issue.hint())
        .collect();
    assert_eq!(hints, [boolean, boolean, integer, integer, number]);
    assert_eq!(error.issues()[0].message(), "expected boolean, got string");
}

#[test]
fn a_notice_names_the_first_skipped_keys_on_one_line() {
    #[derive(Debug, ToolParams)]
    struct Count {
        n: u8,
    }
    let parse = |json: &str| {
        Count::from_input(json, &Options::new().unknown_keys(UnknownKeys::Skip))
            .unwrap()
            .map(|count| count.n)
    };
    assert_eq!(parse(r#"{"n": 1}"#).notice(), None);
    let keys: String = (0..11).map(|n| format!(r#", "k{n}": 0"#)).collect();
    let parsed = parse(&format!(r#"{{"n": 1, "a\nb": 0{keys}}}"#));
    assert_eq!(parsed.value, 1);
    assert_eq!(
        parsed.notice().unwrap(),
        r#"Note: unknown keys were skipped and had no effect: ["a\nb"], k0, k1, k2, k3, k4, k5, k6, k7, k8 and more"#
    );
}

#[test]
fn a_tool_without_arguments_refuses_every_key() {
    let refuse = Options::new();
    let empty = json!({"type": "object", "properties": {}});
    let schema = Schema::new(&empty).unwrap();
    let call = json!({"dry_run": true});
    assert_eq!(
        schema.read(&call, &refuse).unwrap_err().to_string(),
        "dry_run: unknown field, expected none"
    );
    assert_eq!(schema.read("{}", &refuse).unwrap().value, json!({}));

    let with_map = Schema::new(&json!({"properties": {"dry_run": {}, "labels": empty}})).unwrap();
    let call = json!({"labels": {"dry_run": true}});
    assert_eq!(with_map.read(&call, &refuse).unwrap().value, call);
}

#[test]
fn settings_have_names_for_flags_and_files() {
    assert_eq!("lossless".parse(), Ok(Lossless));
    assert_eq!(
        json!([Recover::Nothing, UnknownKeys::Refuse]),
        json!(["nothing", "refuse"])
    );
    assert_eq!(
        serde_json::from_str::<UnknownKeys>(r#""skip""#).unwrap(),
        UnknownKeys::Skip
    );
    assert_eq!(
        "deny".parse::<UnknownKeys>().unwrap_err().to_string(),
        "expected one of skip, refuse"
    );
}
