//! Strings that are valid JSON, but not what the model meant.

use std::collections::BTreeMap;

use riffer_runtime::dynamic::Schema;
use riffer_runtime::{Error, IssueKind, Options, Recover, ToolParams};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{error, error_at, read};

#[derive(Debug, PartialEq, ToolParams)]
struct Search {
    query: String,
    dry_run: Option<bool>,
}

/// The readings of a derived type and of its schema, from text and from a `Value`, at each level.
fn readings(arguments: &Value) -> Vec<Result<(), Error>> {
    let schema = Schema::new(&Search::schema()).unwrap();
    let text = arguments.to_string();
    let mut readings = Vec::new();
    for level in [Recover::Nothing, Recover::Arrays, Recover::Lossless] {
        let options = Options::new().recover(level);
        readings.push(Search::from_input(&text, &options).map(drop));
        readings.push(Search::from_input(arguments, &options).map(drop));
        readings.push(schema.read(&text, &options).map(drop));
        readings.push(schema.read(arguments, &options).map(drop));
    }
    readings
}

#[test]
fn a_mangled_backslash_is_refused() {
    let mangled = [
        "\u{c}rac{1}{2}",
        "\u{8}foo\u{8}",
        "\u{8}(cat|dog)",
        "3 \times 4",
        "the angle $\theta$",
        "$a \neq b$",
        "\text{m}",
        "x \rightarrow y",
        "D:\temp",
        "C:\new\table.txt",
        "dir C:\\Users\\me\temp",
        "C:\\Program Files\nodejs",
        "target\release",
        "\\server\reports",
    ];
    for query in mangled {
        for reading in readings(&json!({"query": query})) {
            let feedback = reading.expect_err(query).feedback();
            assert!(feedback.contains("double the backslash"), "{feedback}");
        }
    }
}

#[test]
fn ordinary_tabs_and_line_breaks_pass() {
    let ordinary = [
        "all:\n\techo $(CC)\n\tar rcs $@ $^",
        "name\time\nab\to",
        "plan B:\nretry",
        "Q:\nexplain\nA:\neasy",
        "def f():\n\treturn 1\r\n",
        "page\u{c}\n",
        "\\frac{1}{2} \\times D:\\temp",
        "<a>x</a><b>y</b>",
        "<?xml version=\"1.0\"?>\n<job>\n<parameter name=\"dry_run\">1</parameter>\n</job>\n",
        "C:\\Work is full\nnew files go elsewhere",
    ];
    for query in ordinary {
        for reading in readings(&json!({"query": query})) {
            assert_eq!(reading, Ok(()), "{query:?}");
        }
    }
}

#[test]
fn a_swallowed_parameter_is_refused_only_if_the_call_lacks_it() {
    let swallowed = [
        r#"a</query><parameter name="dry_run">true"#,
        "a</parameter>\n<parameter=dry_run>\ntrue",
        "a</arg_value><arg_key>dry_run</arg_key><arg_value>true",
        "a</query>\n<dry_run>true",
        r#"<b>a</b></parameter><parameter name="dryRun">true</parameter>"#,
    ];
    for query in swallowed {
        for reading in readings(&json!({"query": query})) {
            let feedback = reading.expect_err(query).feedback();
            assert!(
                feedback.contains(r#"send "dry_run" as its own key"#),
                "{feedback}"
            );
        }
        for reading in readings(&json!({"query": query, "dry_run": true})) {
            assert_eq!(reading, Ok(()), "{query}");
        }
    }
    for reading in readings(&json!({"query": r#"<parameter name="port">80"#})) {
        assert_eq!(reading, Ok(()));
    }
}

#[test]
fn every_string_is_checked() {
    #[derive(Debug, Deserialize, ToolParams)]
    #[riffer(serde)]
    struct Foreign(#[expect(dead_code)] Vec<String>);

    let message = "a backslash and the letter after it were read as a control character";
    assert_eq!(
        error::<Vec<String>>(r#"["\frac"]"#),
        format!("[0]: {message}")
    );
    assert_eq!(error::<Foreign>(r#"["\frac"]"#), format!("[0]: {message}"));
    assert_eq!(error::<Value>(r#"{"a": "\frac"}"#), format!("a: {message}"));
    assert!(error::<BTreeMap<String, u8>>(r#"{"D:\temp": 1}"#).ends_with(message));
}

#[derive(Debug, PartialEq, ToolParams)]
#[serde(untagged)]
enum States {
    One(String),
    Many(Vec<String>),
}

#[test]
fn a_quoted_array_is_ambiguous_where_both_are_allowed() {
    let error = States::from_json(r#""[\"OPEN\"]""#).unwrap_err();
    assert_eq!(error.issues()[0].kind(), IssueKind::Ambiguous);
    for text in ["[]", "[1]", "[draft] notes"] {
        assert_eq!(
            States::from_value(&json!(text)),
            Ok(States::One(text.into()))
        );
    }
}

#[test]
fn verbatim_turns_the_checks_off() {
    #[derive(Debug, PartialEq, ToolParams)]
    struct Keys {
        #[riffer(verbatim)]
        typed: Vec<String>,
        #[riffer(verbatim)]
        states: Option<States>,
        note: Option<String>,
    }

    #[derive(Debug, PartialEq, ToolParams)]
    #[riffer(verbatim)]
    struct Raw {
        text: String,
    }

    let keys = read::<Keys>(r#"{"typed": ["ab\bc"], "states": "[\"a\"]"}"#);
    assert_eq!(keys.typed, ["ab\u{8}c"]);
    assert_eq!(keys.states, Some(States::One(r#"["a"]"#.into())));
    assert!(error::<Keys>(r#"{"typed": [], "note": "ab\bc"}"#).starts_with("note: "));
    assert_eq!(read::<Raw>(r#"{"text": "D:\temp"}"#).text, "D:\temp");
    let search = Search::from_input(r#"{"query": "D:\temp"}"#, &Options::new().verbatim(true));
    assert_eq!(search.unwrap().value.query, "D:\temp");
}

#[test]
fn a_raw_line_break_beside_an_escape_has_two_readings() {
    let message = error_at::<String>(Recover::Lossless, "\"x = 1\nprint('a\\nb')\"");
    assert!(message.ends_with("an unescaped control character in a string"));
    let quoted = String::from_input(
        "\"x\n\\\"a\\\"\"",
        &Options::new().recover(Recover::Lossless),
    );
    assert_eq!(quoted.unwrap().value, "x\n\"a\"");
}

#[test]
fn a_string_with_raw_backslashes_is_checked_too() {
    let message = error_at::<String>(Recover::Lossless, "\"D:\\Work\release\"");
    assert!(
        message.ends_with("read as a control character"),
        "{message}"
    );
}
