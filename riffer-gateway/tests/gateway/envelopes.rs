//! Calls that come in an odd request.

use std::fs;

use serde_json::{Value, json};

use crate::client::Client;
use crate::script::{call, feedback, mistaken, recovered, scratch_file, tool};

#[test]
fn a_call_may_follow_a_byte_order_mark() {
    assert_eq!(
        Client::with_a_tool().exchange(format!("\u{feff}{}", mistaken("remove"))),
        format!("\u{feff}{}", recovered("remove"))
    );
}

#[test]
fn each_call_in_a_batch_is_read() {
    let ping = r#"{"id":1,"method":"ping"}"#;
    let mut client = Client::start("cat");
    let batch = format!("[{ping}, {}, 7]", mistaken("Remove"));
    assert_eq!(
        client.exchange_after_listing(batch, json!({"tools": [tool("remove")]})),
        format!("[{ping},{},7]", recovered("remove"))
    );
    client.passes(format!("[ {ping}, {} ]\r", recovered("remove")));
}

#[test]
fn the_refusals_of_a_batch_come_in_a_batch_of_their_own() {
    let invalid = call("remove", r#"{"ids": [NaN]}"#);
    let mut client = Client::with_a_tool();
    let refusal = client.exchange(&invalid);
    assert_eq!(
        client.exchange(format!("[{invalid},{invalid}]")),
        format!("[{refusal},{refusal}]")
    );
    client.send_line(format!("[{invalid},{}]", recovered("remove")));
    let unread = client.hang_up().unread;
    let mut lines: Vec<_> = unread.lines().collect();
    lines.sort_unstable();
    assert_eq!(
        lines,
        [format!("[{}]", recovered("remove")), format!("[{refusal}]")]
    );
}

#[test]
fn a_number_that_json_lacks_is_refused() {
    let mut client = Client::with_a_tool();
    for number in ["NaN", "Infinity", "-Infinity"] {
        let params =
            format!(r#"{{"name": "remove", "arguments": {{"ids": [1], "note": {number}}}}}"#);
        let answer = client.exchange(format!(
            r#"{{"method": "tools/call", "params": {params}, "id": "NaN"}}"#
        ));
        assert_eq!(serde_json::from_str::<Value>(&answer).unwrap()["id"], "NaN");
        assert!(feedback(&answer).contains("JSON"), "{answer}");
    }
    let expected = "riffer-gateway: \"remove\": refused for syntax at arguments\n";
    assert_eq!(client.hang_up().log, expected.repeat(3));
}

#[test]
fn a_number_that_json_lacks_changes_nothing_outside_the_arguments() {
    let line = |ids| {
        call(
            "remove",
            &format!(r#"{{"ids":{ids},"note":"NaN"}}, "_meta": {{"load": NaN}}"#),
        )
    };
    assert_eq!(
        Client::with_a_tool().exchange(line(r#""[1]""#)),
        line("[1]")
    );
}

#[test]
fn a_request_that_repeats_a_key_is_refused() {
    let mut client = Client::with_a_tool();
    for (key, more) in [
        ("arguments", r#""arguments": {"ids": [2]}"#),
        ("arguments", r#""\u0061rguments": {"ids": [1]}"#),
        ("name", r#""name": "unlisted""#),
        ("params", r#""a": 1}, "params": {"name": "remove""#),
        ("method", r#""a": 1}, "method": "ping", "b": {"c": 1"#),
        ("id", r#""a": 1}, "id": 9, "b": {"c": 1"#),
    ] {
        let line = call("remove", &format!(r#"{{"ids": [1]}}, {more}"#));
        assert_eq!(
            feedback(&client.exchange(line)),
            format!(
                "The tool was not run. Its request has \"{key}\" twice. Call it again with one object of arguments."
            )
        );
    }
    let end = client.hang_up();
    assert_eq!(end.unread, "");
    assert_eq!(
        end.log
            .matches("refused for duplicate at arguments")
            .count(),
        6
    );
}

#[test]
fn a_call_that_cannot_be_read_passes_and_is_logged() {
    let path = scratch_file("unread.jsonl", "");
    let mut client = Client::with_flags(&["--log", &path]);
    client.passes(call("remove", "{}").replace(r#""id":9,"#, ""));
    client.passes(call("remove", "{}").replace(r#""remove""#, "5"));
    client.passes(json!({"id": 9, "method": "tools/call", "params": ["remove", {}]}));
    client.passes(call("remove", r#"{"note": "secret""#));
    let expected = "\
riffer-gateway: a call passes unread: it has no id
riffer-gateway: a call passes unread: it names no tool
riffer-gateway: a call passes unread: it names no tool
riffer-gateway: a call passes unread: its line is no JSON
";
    assert_eq!(client.hang_up().log, expected);
    let entry = |tool| format!("{{\"tool\":{tool},\"outcome\":\"unread\",\"mistakes\":[]}}\n");
    assert_eq!(
        fs::read_to_string(path).unwrap(),
        [r#""remove""#, "null", "null", "null"].map(entry).concat()
    );
}
