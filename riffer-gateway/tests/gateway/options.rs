//! The command line, and what each option does.

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::client::{Client, gateway};
use crate::script::{call, feedback, mistaken, recovered, scratch_file, tool, with_param};

/// The status, standard output and standard error of a run without input.
fn run(arguments: &[&str]) -> (Option<i32>, String, String) {
    let output = gateway()
        .args(arguments)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn version_and_help_are_no_commands() {
    let version = format!("riffer-gateway {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(run(&["--version"]), (Some(0), version, String::new()));
    let (code, help, _) = run(&["--help"]);
    assert_eq!(code, Some(0));
    assert_eq!(
        help.lines().nth(2),
        Some("Usage: riffer-gateway [OPTIONS] [--] COMMAND [ARGS]...")
    );
}

#[test]
fn all_that_follows_the_command_is_the_servers() {
    for start in [&[][..], &["--"]] {
        let arguments = [
            start,
            &["printf", "%s|", "--log", "--", "--version", "a b", ""],
        ]
        .concat();
        assert_eq!(
            run(&arguments),
            (Some(0), "--log|--|--version|a b||".into(), String::new())
        );
    }
}

#[test]
fn a_failure_to_start_is_one_line() {
    for (arguments, code, message) in [
        (
            &[][..],
            2,
            "the following required arguments were not provided: <COMMAND>...; try --help",
        ),
        (
            &["--verbose", "cat"],
            2,
            "unexpected argument '--verbose' found; try --help",
        ),
        (
            &["--schemas", "strict", "cat"],
            2,
            "invalid value 'strict' for '--schemas <FORM>' [possible values: original, plain]; try --help",
        ),
        (
            &["--log", "/", "echo"],
            2,
            "cannot write the log \"/\": Is a directory (os error 21)",
        ),
        (
            &["./absent", "secret"],
            127,
            "cannot run \"./absent\": No such file or directory (os error 2)",
        ),
    ] {
        assert_eq!(
            run(arguments),
            (
                Some(code),
                String::new(),
                format!("riffer-gateway: {message}\n")
            )
        );
    }
}

#[test]
fn on_invalid_forward_passes_an_invalid_call_as_it_came() {
    let mut client = Client::with_flags(&["--on-invalid", "forward"]);
    client.passes(call("remove", r#"{"IDs": "[1, true]"}"#));
    assert_eq!(client.exchange(mistaken("remove")), recovered("remove"));
    let listed = json!({"tools": [tool("remove")]});
    assert_eq!(
        client.exchange_after_listing(call("Remove", "{}"), listed),
        call("Remove", "{}")
    );
}

#[test]
fn unknown_keys_are_refused_or_passed_on() {
    let line = call("remove", r#"{"ids": [1], "simulate": true}"#);
    Client::with_flags(&["--unknown-keys", "skip"]).passes(&line);
    let text = feedback(&Client::with_a_tool().exchange(&line));
    assert_eq!(text.lines().nth(1), Some("- simulate: unknown field"));
}

#[test]
fn skip_passes_any_unknown_key_as_it_came() {
    let mut client = Client::with_flags(&["--unknown-keys", "skip"]);
    client.passes(call(
        "remove",
        r#"{"ids": [1], "why": null, "_meta": {}, "n": 1.50}"#,
    ));
    assert_eq!(
        client.exchange(call("remove", r#"{"ids": "[1]", "n": 1.50}"#)),
        call("remove", r#"{"ids":[1],"n":1.50}"#)
    );
}

#[test]
fn skip_does_not_take_a_wrapper_for_an_unknown_key() {
    let schema = json!({"properties": {"limit": {"type": "integer"}}});
    let mut client = Client::start_with(&["--unknown-keys", "skip"], "cat");
    client.list(
        None,
        json!({"tools": [{"name": "find", "inputSchema": schema}]}),
    );
    assert_eq!(
        client.exchange(call("find", r#"{"find": {"limit": 5}}"#)),
        call("find", r#"{"limit":5}"#)
    );
}

#[test]
fn verbatim_passes_a_mangled_backslash() {
    let line = call("remove", r#"{"ids": [1], "note": "\frac{1}{2}"}"#);
    Client::with_flags(&["--verbatim"]).passes(&line);
    let text = feedback(&Client::with_a_tool().exchange(&line));
    assert!(
        text.contains("\n- note: ") && text.contains("backslash"),
        "{text}"
    );
}

#[test]
fn one_or_many_reads_a_lone_item() {
    let line = call("remove", r#"{"ids": 1}"#);
    assert_eq!(
        Client::with_flags(&["--one-or-many"]).exchange(&line),
        recovered("remove")
    );
    assert!(
        feedback(&Client::with_a_tool().exchange(&line))
            .contains("\n- ids: expected array, got integer")
    );
}

#[test]
fn empty_as_none_leaves_out_what_the_schema_refuses() {
    let schema = json!({"properties": {"limit": {"type": "integer"}, "text": {"type": "string"}}});
    let exchange = |flags| {
        let mut client = Client::start_with(flags, "cat");
        client.list(
            None,
            json!({"tools": [{"name": "find", "inputSchema": schema}]}),
        );
        client.exchange(call("find", r#"{"limit": "", "text": ""}"#))
    };
    assert_eq!(
        exchange(&["--empty-as-none"]),
        call("find", r#"{"text":""}"#)
    );
    assert!(feedback(&exchange(&[])).contains("\n- limit: expected integer, got string"));
}

#[test]
fn plain_schemas_replace_the_given_ones_and_nothing_else() {
    let answer = |schema: &str| {
        let tools = format!(
            r#"[{{"inputSchema": {schema}, "name": "set", "x": 1.50}}, {{"name": "odd", "inputSchema": 5}}]"#
        );
        format!(r#"{{"id": 1, "result": {{"tools": {tools}, "ttlMs": 600000}}}}"#)
    };
    let given =
        r##"{"type": "object", "properties": {"to": {"$ref": "#/$defs/n"}, "by": {"const": 1}},
        "$defs": {"n": {"type": ["integer", "null"]}}}"##
            .replace('\n', "");
    let plain = r#"{"type":"object","properties":{"to":{"anyOf":[{"type":"integer"},{"type":"null"}]},"by":{"enum":[1]}}}"#;
    for (form, expected) in [("plain", plain), ("original", &given)] {
        let mut client = Client::start_with(&["--schemas", form], "cat");
        client.passes(json!({"id": 1, "method": "tools/list"}));
        assert_eq!(client.exchange(answer(&given)), answer(expected));
        assert_eq!(
            client.exchange(call("set", r#"{"to": "5"}"#)),
            call("set", r#"{"to":5}"#)
        );
        client.passes(json!([{"id": 1, "method": "tools/list"}]));
        assert_eq!(
            client.exchange(format!("[{},7]", answer(&given))),
            format!("[{},7]", answer(expected))
        );
    }
}

#[test]
fn a_plain_schema_keeps_its_digits_or_is_left_as_it_came() {
    let answer = |property: &str| {
        let schema = format!(r#"{{"type":"object","properties":{{"id":{property}}}}}"#);
        format!(r#"{{"id":1,"result":{{"tools":[{{"name":"get","inputSchema":{schema}}}]}}}}"#)
    };
    let one_float = r#"{"oneOf":[{"const":18446744073709551617},{"const":18446744073709551618}]}"#;
    let mut client = Client::start_with(&["--schemas", "plain"], "cat");
    for (given, expected) in [
        (
            r#"{"const":18446744073709551617}"#,
            r#"{"enum":[18446744073709551617]}"#,
        ),
        (one_float, one_float),
    ] {
        client.passes(json!({"id": 1, "method": "tools/list"}));
        assert_eq!(client.exchange(answer(given)), answer(expected));
    }
}

#[test]
fn a_plain_schema_keeps_its_headers_or_is_left_as_it_came() {
    let answer = |region: Value, other: Value| {
        let place = json!({"type": "object", "properties": {"region": region}});
        let schema = json!({"type": "object", "properties": {"place": place, "other": other}});
        json!({"id": 1, "result": {"tools": [{"name": "get", "inputSchema": schema}]}})
    };
    let region = json!({"type": "string", "x-mcp-header": "Region"});
    let nullable = json!({"type": ["string", "null"], "x-mcp-header": "Region"});
    let mut client = Client::start_with(&["--schemas", "plain"], "cat");
    for (region, other) in [
        (region, json!({"enum": [1]})),
        (nullable, json!({"const": 1})),
    ] {
        client.passes(json!({"id": 1, "method": "tools/list"}));
        assert_eq!(
            client.exchange(answer(region.clone(), json!({"const": 1}))),
            answer(region, other).to_string()
        );
    }
}

#[test]
fn the_log_gains_a_line_for_each_call_and_no_value() {
    let path = scratch_file("calls.jsonl", "earlier\n");
    let mut client = Client::with_flags(&["--log", &path]);
    for arguments in [
        r#"{"ids": [4711]}"#,
        r#"{"ids": "[4711]", "note": "secret"}"#,
        r#"{"ids": ["secret", null]}"#,
    ] {
        client.exchange(call("remove", arguments));
    }
    for name in ["Remove", "delete", "remove(ids=secret)"] {
        client.exchange_after_listing(recovered(name), json!({"tools": [tool("remove")]}));
    }
    assert_eq!(client.hang_up().log, "");
    Client::with_flags(&["--log", &path, "--on-invalid=forward"]).passes(call("remove", "{}"));
    let expected = r#"earlier
{"tool":"remove","outcome":"valid","mistakes":[]}
{"tool":"remove","outcome":"recovered","mistakes":[{"kind":"stringified_array","path":"ids"}]}
{"tool":"remove","outcome":"refused","mistakes":[{"kind":"type","path":"ids[0]"},{"kind":"type","path":"ids[1]"}]}
{"tool":"remove","outcome":"recovered","mistakes":[{"kind":"tool_name","path":"arguments"}]}
{"tool":"delete","outcome":"unread","mistakes":[]}
{"tool":null,"outcome":"unread","mistakes":[]}
{"tool":"remove","outcome":"forwarded","mistakes":[{"kind":"missing","path":"ids"}]}
"#;
    assert_eq!(fs::read_to_string(path).unwrap(), expected);
}

#[test]
fn a_call_that_is_repeated_with_input_is_recovered_but_not_logged_again() {
    let path = scratch_file("continued.jsonl", "");
    let mut client = Client::with_flags(&["--log", &path]);
    for (key, value) in [
        ("inputResponses", json!({})),
        ("requestState", json!("opaque")),
    ] {
        let continued = |line: String| with_param(&line, key, value.clone());
        assert_eq!(
            client.exchange(continued(mistaken("remove"))),
            continued(recovered("remove"))
        );
    }
    assert_eq!(fs::read_to_string(path).unwrap(), "");
}

#[cfg(target_os = "linux")]
#[test]
fn a_log_that_fills_up_stops_no_call() {
    let mut client = Client::with_flags(&["--log", "/dev/full"]);
    client.passes(recovered("remove"));
    client.passes(recovered("remove"));
    let end = client.hang_up();
    let message = "riffer-gateway: cannot write the log \"/dev/full\": No space left on device (os error 28)\n";
    assert_eq!((end.code, end.log.as_str()), (Some(1), message));
}
