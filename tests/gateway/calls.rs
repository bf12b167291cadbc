//! Which tools are known, and what becomes of a call to one.

use serde_json::{Value, json};

use crate::client::Client;
use crate::script::{call, tool};

#[test]
fn a_valid_call_is_forwarded_byte_for_byte() {
    let arguments = r#"{ "note": [1.10, 1E2, 123456789012345678901234567890, "\u00e9"],"ids" :[ 1 ], "more": "[1]" }"#;
    Client::with_a_tool().passes(format!(" {}\r", call("remove", arguments)));
}

#[test]
fn a_recovered_call_keeps_everything_but_its_arguments() {
    let line = |arguments| {
        let params =
            format!(r#"{{ "_meta": {{"arguments": 1.50}}, "arguments" : {arguments} , "name": "r\u0065move"}}"#);
        format!("{{\"params\": {params}, \"id\": 1e0,  \"method\": \"tools/call\", \"x\": \"\\/\"}}\r")
    };
    let mut client = Client::with_a_tool();
    for arguments in [r#"{"ids": "[1, \"2\"]"}"#, r#""{\"ids\": [1, 2]}""#, r#"{"remove": {"IDs": [1, 2]}}"#] {
        assert_eq!(client.exchange(line(arguments)), line(r#"{"ids":[1,2]}"#));
    }
}

#[test]
fn a_recovered_call_keeps_its_digits() {
    let mut client = Client::with_a_tool();
    let note = "[0.1234567890123456789012,123456789012345678901234567890,1.10,1e-400]";
    let forwarded = client.exchange(call("remove", &format!(r#"{{"ids": "[1]", "note": {note}}}"#)));
    assert_eq!(forwarded, call("remove", &format!(r#"{{"ids":[1],"note":{note}}}"#)));
    client.passes(call("remove", r#"{"ids": "[1]", "note": [18446744073709551617, 18446744073709551618]}"#));
}

#[test]
fn an_invalid_call_is_answered_under_its_own_id() {
    let mut client = Client::with_a_tool();
    for id in ["0", "-1.50", "123456789012345678901234567890", r#""a\u0041""#, "null", r#"{"a": [1]}"#] {
        let answer = client.exchange(call("remove", r#"{"ids": [true]}"#).replace('9', id));
        let result = answer.strip_prefix(&format!(r#"{{"jsonrpc":"2.0","id":{id},"result":"#)).expect(&answer);
        let result: Value = serde_json::from_str(result.strip_suffix('}').unwrap()).unwrap();
        let feedback = result["content"][0]["text"].as_str().unwrap();
        assert_eq!(result, json!({"content": [{"type": "text", "text": feedback}], "isError": true}));
        assert!(feedback.contains("\n- ids[0]: expected integer, got boolean"), "{feedback}");
        assert!(feedback.contains("\nExpected: {\"ids\": [integer]"), "{feedback}");
    }
    assert_eq!(client.hang_up().unread, "", "a refused call reached the server");
}

#[test]
fn absent_arguments_and_repeated_keys_are_read() {
    let mut client = Client::with_a_tool();
    let absent = json!({"id": 1, "method": "tools/call", "params": {"name": "remove"}});
    assert!(client.exchange(absent).contains("ids: missing required field"));
    assert!(client.exchange(call("remove", r#"{"ids": [1], "ids": [2]}"#)).contains("ids: duplicate"));
}

#[test]
fn what_is_no_request_to_a_known_tool_passes() {
    let mut client = Client::with_a_tool();
    client.list(Some("2"), [json!({"name": "broken", "inputSchema": 5}), json!(7), tool("sound")]);
    for name in ["unseen", "Remove", "remove ", "broken"] {
        assert!(!client.knows(name), "{name}");
    }
    assert!(client.knows("sound"));
    client.passes(call("remove", "{}").replace(r#""id":9,"#, ""));
    client.passes(call("remove", "{}").replace("tools/call", "prompts/get"));
    client.passes(format!("[{}]", call("remove", "{}")));
}

#[test]
fn pages_add_up_and_a_new_listing_replaces_them() {
    let mut client = Client::with_a_tool();
    client.list(Some("2"), [tool("a.b")]);
    client.list(Some("3"), [tool("a_b")]);
    assert_eq!(["remove", "a.b", "a_b"].map(|name| client.knows(name)), [true; 3]);
    client.list(None, [tool("a_b")]);
    assert_eq!(["remove", "a.b", "a_b"].map(|name| client.knows(name)), [false, false, true]);
}

#[test]
fn a_changed_list_is_forgotten_and_learned_again() {
    let mut client = Client::with_a_tool();
    client.passes(json!({"jsonrpc": "2.0", "method": "notifications/tools/list_changed"}));
    assert!(!client.knows("remove"));
    let mut changed = tool("remove");
    changed["inputSchema"]["properties"]["ids"] = json!({"type": "string"});
    client.list(None, [changed]);
    client.passes(call("remove", r#"{"ids": "[1]"}"#));
    assert!(client.knows("remove"));
}

#[test]
fn only_the_answer_to_a_listing_teaches_tools() {
    let mut client = Client::start("cat");
    let tools = json!({"tools": [tool("remove")]});
    for (asked, other, answered) in [("1", r#""1""#, "1"), ("2.0", "3", "2"), (r#""\u0061""#, "null", r#""a""#)] {
        client.list(None, []);
        client.passes(format!(r#"{{"id": {asked}, "method": "tools/list"}}"#));
        client.passes(format!(r#"{{"id": {other}, "result": {tools}}}"#));
        client.passes(format!(r#"{{"id": {answered}, "method": "ping"}}"#));
        assert!(!client.knows("remove"));
        client.passes(format!(r#"{{"id": {answered}, "result": {tools}}}"#));
        assert!(client.knows("remove"));
    }
    client.passes(json!({"id": 5, "method": "tools/list"}));
    client.passes(json!({"id": 5, "error": {"code": -32603, "message": "busy"}}));
    assert!(client.knows("remove"));
}

#[test]
fn the_log_has_kinds_and_paths_but_no_values() {
    let mut client = Client::with_a_tool();
    client.exchange(call("remove", r#"{"ids": "[4711]", "note": "secret"}"#));
    client.exchange(call("remove", r#"{"ids": ["secret"]}"#));
    client.exchange("secret");
    let expected = r#"gateway: "remove": recovered stringified_array at ids
gateway: "remove": refused for type at ids[0]
"#;
    assert_eq!(client.hang_up().log, expected);
}
