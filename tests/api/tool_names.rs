//! The name that a tool is called by, and the wrappers that it gives rise to.

use riffer_runtime::{Options, Recover, ToolSet};

#[derive(Debug, PartialEq, ToolSet)]
enum Call {
    Grep {
        pattern: String,
    },
    Greet {
        name: String,
    },
    #[riffer(rename = "a_b")]
    Underscore,
    #[riffer(rename = "a-b")]
    Hyphen,
}

fn read(name: &str, json: &str) -> Result<(Call, Vec<&'static str>), String> {
    let parsed = Call::from_call_with(name, json, &Options::new().recover(Recover::Lossless))
        .map_err(|error| error.to_string())?;
    Ok((
        parsed.value,
        parsed
            .recoveries
            .iter()
            .map(|recovery| recovery.kind().as_str())
            .collect(),
    ))
}

fn grep(recoveries: &[&'static str]) -> Result<(Call, Vec<&'static str>), String> {
    Ok((
        Call::Grep {
            pattern: "x".into(),
        },
        recoveries.to_vec(),
    ))
}

#[test]
fn a_name_with_one_reading_is_recovered() {
    for name in [
        "GREP",
        "\tgrep ",
        "Grep<|channel|>commentary",
        "grep<|channel|>analysis <|constrain|>json",
        "grep\n</tool_call>",
    ] {
        assert_eq!(
            read(name, r#"{"pattern": "x"}"#),
            grep(&["tool_name"]),
            "{name}"
        );
    }
}

#[test]
fn any_other_name_is_only_suggested() {
    for name in [
        "grep<arg>",
        "grep<|channel|>other",
        "grep now",
        "tools.grep",
        "files/grep:3",
        "mcp__files__grep",
        "grep(x)",
    ] {
        assert!(
            read(name, "{}")
                .unwrap_err()
                .ends_with(r#"did you mean "grep"?"#),
            "{name}"
        );
    }
    assert_eq!(
        read("grep(x)", "{}").unwrap_err(),
        r#"unknown tool "grep…", did you mean "grep"?"#
    );
    assert_eq!(
        read("AB", "{}").unwrap_err(),
        r#"unknown tool "AB", did you mean "a_b"?"#
    );
}

#[test]
fn the_name_follows_the_level_of_the_set() {
    #[derive(Debug, PartialEq, ToolSet)]
    #[riffer(recover = "lossless")]
    enum Lenient {
        Ping,
    }
    #[derive(Debug, PartialEq, ToolSet)]
    #[riffer(recover = "arrays")]
    enum Exact {
        #[riffer(recover = "lossless")]
        Ping,
    }
    assert_eq!(Lenient::from_call("Ping", "{}"), Ok(Lenient::Ping));
    assert!(
        Exact::from_call_with("Ping", "{}", &Options::new().recover(Recover::Lossless))
            .unwrap_err()
            .is_unknown_tool()
    );
}

#[test]
fn wrappers_come_off_one_by_one() {
    assert_eq!(read("grep", r#"[{"pattern": "x"}]"#), grep(&["wrapper"]));
    assert_eq!(
        read("grep", r#"{"grep": {"$ARGS": {"pattern": "x"}}}"#),
        grep(&["wrapper"; 2])
    );
    assert_eq!(
        read(
            "grep",
            r#"[{"name": "grep", "parameters": {"pattern": "x"}}]"#
        ),
        grep(&["wrapper"; 2])
    );
    assert_eq!(
        read(
            "grep",
            r#"{"name": "grep", "arguments": "{'pattern': 'x'}"}"#
        ),
        grep(&["wrapper", "python_literal"])
    );
}

#[test]
fn what_may_be_more_than_a_wrapper_stays_an_error() {
    let inputs = [
        ("grep", r#"[{"pattern": "x"}, {"pattern": "y"}]"#),
        ("grep", r#"[{"other": "x"}]"#),
        ("grep", r#"{"greet": {"pattern": "x"}}"#),
        (
            "grep",
            r#"{"name": "greet", "arguments": {"pattern": "x"}}"#,
        ),
        (
            "grep",
            r#"{"name": "grep", "arguments": {"pattern": "x"}, "pattern": "y"}"#,
        ),
        (
            "grep",
            r#"{"args": {"pattern": "x"}, "input": {"pattern": "y"}}"#,
        ),
        (
            "greet",
            r#"{"name": "greet", "arguments": {"name": "Ada"}}"#,
        ),
    ];
    for (name, json) in inputs {
        let message = read(name, json).unwrap_err();
        assert!(
            message.contains("unknown field") || message == "arguments: expected object, got array",
            "{json}: {message}"
        );
    }
}
