use std::collections::BTreeMap;

use riffer_runtime::{
    Error, Input, Invalid, Options, Recover, SchemaError, Segment, ToolParams,
    verdict::VerdictError,
};
use serde_json::json;

use crate::error;

#[derive(Debug, PartialEq, ToolParams)]
#[riffer(deny_unknown_fields)]
struct Call {
    parts: Option<Vec<u8>>,
    count: Option<u8>,
    place: Option<BTreeMap<String, u8>>,
    mode: Option<Mode>,
    #[riffer(serde)]
    foreign: Option<Foreign>,
}

#[derive(Debug, PartialEq, ToolParams)]
enum Mode {
    Fast,
}

#[derive(Debug, PartialEq, serde::Deserialize)]
#[serde(deny_unknown_fields)]
enum Foreign {
    Port(u16),
    Host { name: char },
}

#[test]
fn errors_can_cross_threads() {
    fn is_send_sync_clone<E: std::error::Error + Send + Sync + Clone + 'static>() {}
    is_send_sync_clone::<SchemaError>();
    is_send_sync_clone::<VerdictError>();
    is_send_sync_clone::<Error>();
    let error = std::thread::spawn(|| u8::from_json("true").unwrap_err())
        .join()
        .unwrap();
    assert_eq!(
        error.to_string(),
        "arguments: expected integer, got boolean"
    );
}

#[test]
fn issues_after_the_twentieth_are_counted() {
    let error = Vec::<u8>::from_value(&json!(vec![true; 27])).unwrap_err();
    assert_eq!((error.issues().len(), error.omitted()), (20, 7));
    assert!(
        error
            .to_string()
            .ends_with("; [19]: expected integer, got boolean; and 7 more")
    );
    assert_eq!(error.feedback().lines().last(), Some("- and 7 more"));
}

#[test]
fn serialized_form_and_segments() {
    let error = Call::from_json(r#"{"parts": [1, null]}"#).unwrap_err();
    let issue = json!({"path": "parts[1]", "kind": "type", "message": "parts[1]: expected integer, got null", "hint": null});
    assert_eq!(json!(error), json!({"issues": [issue], "omitted": 0}));
    assert!(
        error.issues()[0]
            .path()
            .segments()
            .eq([Segment::Key("parts"), Segment::Index(1)])
    );
}

#[test]
fn whatever_a_higher_level_would_recover_has_a_hint() {
    let inputs = [
        (
            r#"{"parts": "[1]"}"#,
            "send the array itself, not a string that holds it",
        ),
        (
            r#"{"parts": "[1,"}"#,
            "the JSON in the string is cut off; send the whole value, not in a string",
        ),
        (
            r#"{"parts": "['a']"}"#,
            "the string is not valid JSON; send the value as JSON, not in a string",
        ),
        (
            r#"{"parts": 1}"#,
            "send a JSON array, in [ ] even for one item",
        ),
        (
            r#"{"place": "{}"}"#,
            "send the object itself, not a string that holds it",
        ),
        (r#"{"count": "1"}"#, "send the number without quotes"),
        (
            r#"{"count": "null"}"#,
            "if the field is optional, leave it out; otherwise send a real value",
        ),
        (
            r#"{"mode": "FAST"}"#,
            "spell the name exactly as given here",
        ),
        (
            r#"{"mode": "\"Fast\""}"#,
            "send it without the extra quotes",
        ),
        (r#"{"Count": 1}"#, "spell the name exactly as given here"),
        (
            r#"{"args": {"count": 1}}"#,
            "send the fields at the top level, not inside this key",
        ),
        (
            r#"{"count": 1,}"#,
            "leave out the comma after the last item",
        ),
        (
            "{\"a\nb\": 1}",
            r"write a line break as \n, a tab as \t and a backslash as \\",
        ),
        ("", "send a JSON object, or {} for no arguments"),
    ];
    for (input, hint) in inputs {
        let error = Call::from_input(input, &Options::new().recover(Recover::Nothing)).unwrap_err();
        assert_eq!(error.issues()[0].hint(), Some(hint), "{input}");
        assert!(error.feedback().ends_with(&format!("({hint})")));
    }
}

#[test]
fn no_output_repeats_a_value() {
    let secrets = [
        json!("s3cret"),
        json!("[\"s3cret\"]"),
        json!("x, expected s3cret"),
        json!(["s3cret"]),
        json!(73_737_373),
        json!(7373.7373),
    ];
    for secret in secrets {
        for foreign in [
            secret.clone(),
            json!({"Port": secret}),
            json!({"Host": {"name": secret}}),
        ] {
            let text = json!({"parts": secret, "count": secret, "place": {"a": secret}, "mode": secret, "foreign": foreign, "x": secret}).to_string();
            let reply = format!("s3cret {text}");
            let broken = text.replace(':', ":s3cret");
            for input in [
                Input::Json(&text),
                Input::Reply(&reply),
                Input::Json(&broken),
                Input::Reply(&reply[..40]),
            ] {
                let error = Call::from_input(input, &Options::new().recover(Recover::Lossless))
                    .unwrap_err();
                let shown = format!(
                    "{error} {error:?} {error:#?} {} {} {input:?}",
                    error.feedback(),
                    json!(error)
                );
                assert!(
                    !shown.contains("s3cret") && !shown.contains("7373"),
                    "{shown}"
                );
            }
        }
    }
}

#[test]
fn keys_are_cut_and_cannot_forge_a_line() {
    let input = json!({"é".repeat(99): true}).to_string();
    assert_eq!(
        error::<BTreeMap<String, u8>>(&input),
        format!("{}: expected integer, got boolean", "é".repeat(64))
    );
    assert_eq!(
        error::<BTreeMap<String, u8>>(r#"{"a\u2028\"\u0085": true, "": true}"#),
        r#"["a\u2028\"\u0085"]: expected integer, got boolean; [""]: expected integer, got boolean"#
    );
}

#[test]
fn positions_count_characters_in_the_original() {
    assert_eq!(
        error::<Call>("{\r\n \"é\" 1}"),
        "arguments: invalid JSON at line 2 column 6: expected a colon after the key"
    );
    let reply = "<think>\n\n</think>Voilà: {\"count\": one}";
    let error = Call::from_reply(reply).unwrap_err();
    assert_eq!(
        error.to_string(),
        "reply: invalid JSON at line 3 column 26: expected a value"
    );
    assert_eq!(error.raw_text(), Some(reply));
    assert_eq!(Call::from_json("{").unwrap_err().raw_text(), None);
}

#[test]
fn invalid_blames_a_path() {
    let keys = |written| {
        let error = Error::from(Invalid::at(written, "is wrong"));
        format!(
            "{:?}",
            error.issues()[0].path().segments().collect::<Vec<_>>()
        )
    };
    assert_eq!(
        keys("edits[1].old"),
        r#"[Key("edits"), Index(1), Key("old")]"#
    );
    assert_eq!(keys(r#"[0]["a.b"]"#), r#"[Index(0), Key("a.b")]"#);
    for no_path in ["a b", "a[", "a[-1]", "a..b", "a[1"] {
        assert_eq!(keys(no_path), format!("[Key({no_path:?})]"));
    }
    assert_eq!(
        Invalid::at("a[1]", "is wrong").to_string(),
        "a[1]: is wrong"
    );
    assert_eq!(
        Error::from(Invalid::from("is wrong")).to_string(),
        "arguments: is wrong"
    );
}

#[test]
fn a_check_may_fail_with_a_path_or_with_anything_that_has_a_text() {
    struct Odd;

    impl std::fmt::Display for Odd {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("is odd")
        }
    }

    fn even(number: &u8) -> Result<(), Odd> {
        if number.is_multiple_of(2) {
            Ok(())
        } else {
            Err(Odd)
        }
    }

    fn numeric(edit: &Edit) -> Result<(), Invalid> {
        edit.new_lines[0].parse::<u8>()?;
        Err(Invalid::at("new_lines[1]", "is too many"))
    }

    #[derive(ToolParams)]
    #[riffer(check = numeric, rename_all = "camelCase")]
    struct Edit {
        #[riffer(check = even, default)]
        _count: u8,
        new_lines: Vec<String>,
    }

    let error = crate::error::<Vec<Edit>>;
    assert_eq!(
        error(r#"[{"count": 1, "newLines": []}]"#),
        "[0].count: is odd"
    );
    assert_eq!(
        error(r#"[{"newLines": ["x"]}]"#),
        "[0]: invalid digit found in string"
    );
    assert_eq!(
        error(r#"[{"newLines": ["1", "2"]}]"#),
        "[0].newLines[1]: is too many"
    );
}
