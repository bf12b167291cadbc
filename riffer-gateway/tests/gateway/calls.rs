//! What becomes of a call.

use serde_json::{Value, json};

use crate::client::Client;
use crate::script::{call, feedback, mistaken, recovered, tool, with_param};

const MISSING_IDS: &str = r#"The tool was not run. Fix the arguments and call it again:
- ids: missing required field
Expected: {"ids": [integer], "note"?: any}"#;

#[test]
fn a_valid_call_is_forwarded_byte_for_byte() {
    let arguments =
        r#"{ "note": [1.10, 1E2, 123456789012345678901234567890, "\u00e9"],"ids" :[ 1 ] }"#;
    Client::with_a_tool().passes(format!(" {}\r", call("remove", arguments)));
}

#[test]
fn a_recovered_call_keeps_everything_but_its_arguments() {
    let line = |arguments| {
        let params = format!(
            r#"{{ "_meta": {{"arguments": 1.50}}, "arguments" : {arguments} , "name": "r\u0065move"}}"#
        );
        format!(
            "{{\"params\": {params}, \"id\": 1e0,  \"method\": \"tools/call\", \"x\": \"\\/\"}}\r"
        )
    };
    let mut client = Client::with_a_tool();
    for arguments in [
        r#"{"ids": "[1, \"2\"]"}"#,
        r#""{\"ids\": [1, 2]}""#,
        r#"{"remove": {"IDs": [1, 2]}}"#,
    ] {
        assert_eq!(client.exchange(line(arguments)), line(r#"{"ids":[1,2]}"#));
    }
}

#[test]
fn a_recovered_call_keeps_its_digits() {
    let mut client = Client::with_a_tool();
    let note = "[0.1234567890123456789012,123456789012345678901234567890,1.10,1e-400]";
    let forwarded = client.exchange(call(
        "remove",
        &format!(r#"{{"ids": "[1]", "note": {note}}}"#),
    ));
    assert_eq!(
        forwarded,
        call("remove", &format!(r#"{{"ids":[1],"note":{note}}}"#))
    );
}

#[test]
fn a_call_whose_recovery_would_lose_digits_is_invalid() {
    let line = |key| {
        call(
            "remove",
            &format!(r#"{{"ids": [1], "{key}": [18446744073709551617, 18446744073709551618]}}"#),
        )
    };
    let mut client = Client::with_a_tool();
    let text = feedback(&client.exchange(line("Note")));
    assert!(
        text.contains("\n- Note: unknown field, did you mean \"note\"?"),
        "{text}"
    );
    client.passes(line("note"));
    Client::with_flags(&["--on-invalid", "forward"]).passes(line("Note"));
}

#[test]
fn long_integers_that_are_one_float_are_not_taken_for_repeats() {
    let schema = json!({"properties": {"ids": {"type": "array", "uniqueItems": true}}});
    let mut client = Client::start("cat");
    client.list(
        None,
        json!({"tools": [{"name": "get", "inputSchema": schema}]}),
    );
    client.passes(call(
        "get",
        r#"{"ids": [18446744073709551617, 18446744073709551618]}"#,
    ));
    let text = feedback(&client.exchange(call("get", r#"{"ids": [1, 1.0]}"#)));
    assert_eq!(text.lines().nth(1), Some("- ids[1]: duplicate item"));
}

#[test]
fn a_number_keeps_its_digits_among_escapes() {
    let mut client = Client::with_a_tool();
    for arguments in [
        r#"{"ids": "[\u0020184467440737095516170]"}"#,
        r#"{"ids": "[1\u00384467440737095516170]"}"#,
        r#""{\"ids\": \"[1\\u00384467440737095516170]\"}""#,
        r#""{\u0022ids\u0022: \u0022[1\u005cu00384467440737095516170]\u0022}""#,
    ] {
        assert_eq!(
            client.exchange(call("remove", arguments)),
            call("remove", r#"{"ids":[184467440737095516170]}"#)
        );
    }
    client.list(None, json!({"tools": [{"name": "scale", "inputSchema": {"properties": {"by": {"type": "number"}}}}]}));
    let after_a_space = call("scale", r#"{"by": "\u00a00.1234567890123456789012"}"#);
    assert_eq!(
        client.exchange(after_a_space),
        call("scale", r#"{"by":0.1234567890123456789012}"#)
    );
}

#[test]
fn a_number_never_takes_the_spelling_of_another() {
    let mut client = Client::with_a_tool();
    for note in ["[0.0,1e-400]", "[4e-324,5e-324]", "[-0,-0.0]"] {
        let answer = client.exchange(call("remove", &format!(r#"{{"ids":"[1]","note":{note}}}"#)));
        assert!(
            feedback(&answer).contains("\n- ids: expected array, got string"),
            "{answer}"
        );
    }
    let same_numbers = call("remove", r#"{"ids":"[1]","note":[0.0,0.00,1.5,1.50]}"#);
    assert_eq!(
        client.exchange(same_numbers),
        call("remove", r#"{"ids":[1],"note":[0.0,0.0,1.5,1.5]}"#)
    );
}

#[test]
fn digits_in_a_string_that_stays_a_string_are_no_number() {
    let mut client = Client::with_a_tool();
    for note in [
        r#"[0.0,"commit a0e12b"]"#,
        r#"[0.0,"1e-400","[1e-400]","it's 1e-400","\"1e-400\"\n😀"]"#,
        r#"["0.0",1e-400]"#,
        r#"{"1e-400":0.0}"#,
        r#"["18446744073709551617",18446744073709551618]"#,
    ] {
        let meant = call("remove", &format!(r#"{{"ids":[1],"note":{note}}}"#));
        let arguments = format!(r#"{{"ids":"[1]","note":{note}}}"#);
        assert_eq!(client.exchange(call("remove", &arguments)), meant);
        let stringified = Value::from(arguments).to_string();
        assert_eq!(client.exchange(call("remove", &stringified)), meant);
    }
    assert_eq!(
        client.exchange(call("remove", r#""{'ids': [1], 'note': ['1e-400', 0.0]}""#)),
        call("remove", r#"{"ids":[1],"note":["1e-400",0.0]}"#)
    );
}

#[test]
fn a_decoded_string_keeps_its_digits_beside_the_same_string_as_text() {
    let long = "[184467440737095516171]";
    let line = |ids: &str| call("remove", &format!(r#"{{"note":"{long}","ids":{ids}}}"#));
    assert_eq!(
        Client::with_a_tool().exchange(line(&format!("\"{long}\""))),
        line(long)
    );
}

#[test]
fn a_key_without_data_is_left_out() {
    let mut client = Client::with_a_tool();
    for extra in [r#""why":null"#, r#""_meta":{"trace":"0e12"}"#] {
        let line = call(
            "remove",
            &format!(r#"{{"ids":[184467440737095516171],{extra},"note":0.0}}"#),
        );
        assert_eq!(
            client.exchange(line),
            call("remove", r#"{"ids":[184467440737095516171],"note":0.0}"#)
        );
    }
    client.passes(call("remove", r#"{"ids": [1], "note": null}"#));
    client.passes(call(
        "remove",
        r#"{"ids": [1], "note": {"why": null, "_meta": 1}}"#,
    ));
    let expected = r#"riffer-gateway: "remove": recovered skipped_key at why
riffer-gateway: "remove": recovered skipped_key at _meta
"#;
    assert_eq!(client.hang_up().log, expected);
}

#[test]
fn an_invalid_call_is_answered_under_its_own_id() {
    let mut client = Client::with_a_tool();
    for id in [
        "0",
        "-1.50",
        "123456789012345678901234567890",
        r#""a\u0041""#,
        "null",
        r#"{"a": [1]}"#,
    ] {
        let answer = client.exchange(call("remove", r#"{"ids": [true]}"#).replace('9', id));
        let result = answer
            .strip_prefix(&format!(r#"{{"jsonrpc":"2.0","id":{id},"result":"#))
            .expect(&answer);
        let result: Value = serde_json::from_str(result.strip_suffix('}').unwrap()).unwrap();
        let feedback = result["content"][0]["text"].as_str().unwrap();
        assert_eq!(
            result,
            json!({"content": [{"type": "text", "text": feedback}], "isError": true})
        );
        assert!(
            feedback.contains("\n- ids[0]: expected integer, got boolean"),
            "{feedback}"
        );
        assert!(
            feedback.contains("\nExpected: {\"ids\": [integer]"),
            "{feedback}"
        );
    }
    assert_eq!(
        client.hang_up().unread,
        "",
        "a refused call reached the server"
    );
}

#[test]
fn absent_arguments_and_repeated_keys_are_read() {
    let mut client = Client::with_a_tool();
    let absent = json!({"id": 1, "method": "tools/call", "params": {"name": "remove"}});
    assert!(
        client
            .exchange(absent)
            .contains("ids: missing required field")
    );
    assert!(
        client
            .exchange(call("remove", r#"{"ids": [1], "ids": [2]}"#))
            .contains("ids: duplicate")
    );
}

#[test]
fn arguments_elsewhere_in_the_line_are_not_taken_for_the_calls() {
    let beside_others =
        |line: String| with_param(&line, "_meta", json!({"arguments": {"ids": [1]}}));
    let mut client = Client::with_a_tool();
    assert_eq!(
        client.exchange(beside_others(mistaken("remove"))),
        beside_others(recovered("remove"))
    );
    for note in [
        r#""}}""#,
        r#""\"}""#,
        r#""\\""#,
        r#"{"arguments":{"ids":[1]}}"#,
    ] {
        let line = |ids| call("remove", &format!(r#"{{"note":{note},"ids":{ids}}}"#));
        client.passes(line("[1]"));
        assert_eq!(client.exchange(line(r#""[1]""#)), line("[1]"));
    }
}

#[test]
fn null_arguments_become_an_empty_object() {
    let mut client = Client::start("cat");
    client.list(
        None,
        json!({"tools": [{"name": "stop", "inputSchema": {"type": "object"}}]}),
    );
    assert_eq!(client.exchange(call("stop", "null")), call("stop", "{}"));
    client.passes(json!({"id": 1, "method": "tools/call", "params": {"name": "stop"}}));
}

#[test]
fn a_refusal_has_a_result_type_without_a_handshake() {
    let meta = json!({"io.modelcontextprotocol/protocolVersion": "2026-07-28"});
    let answer = Client::with_a_tool().exchange(with_param(&call("remove", "{}"), "_meta", meta));
    let result = json!({"resultType": "complete", "content": [{"type": "text", "text": MISSING_IDS}], "isError": true});
    assert_eq!(
        answer,
        json!({"jsonrpc": "2.0", "id": 9, "result": result}).to_string()
    );
}

#[test]
fn a_call_that_asks_for_a_task_is_recovered_or_gets_an_error() {
    let as_task = |line: String| with_param(&line, "task", json!({"ttl": 60000}));
    let mut client = Client::with_a_tool();
    assert_eq!(
        client.exchange(as_task(mistaken("remove"))),
        as_task(recovered("remove"))
    );
    let error =
        json!({"jsonrpc": "2.0", "id": 9, "error": {"code": -32602, "message": MISSING_IDS}});
    assert_eq!(
        client.exchange(as_task(call("remove", "{}"))),
        error.to_string()
    );
}

#[test]
fn patterns_are_enforced() {
    let schema = json!({"properties": {"sha": {"type": "string", "pattern": "^[0-9a-f]+$"}}});
    let mut client = Client::start("cat");
    client.list(
        None,
        json!({"tools": [{"name": "show", "inputSchema": schema}]}),
    );
    client.passes(call("show", r#"{"sha": "c0ffee"}"#));
    let text = feedback(&client.exchange(call("show", r#"{"sha": "main"}"#)));
    assert_eq!(
        text.lines().nth(1),
        Some("- sha: expected a string matching ^[0-9a-f]+$")
    );
}

#[test]
fn an_exact_name_comes_first() {
    let text_ids =
        json!({"name": "a_b", "inputSchema": {"properties": {"ids": {"type": "string"}}}});
    let mut client = Client::start("cat");
    client.list(None, json!({"tools": [tool("a.b"), text_ids]}));
    assert_eq!(client.exchange(mistaken("a.b")), recovered("a.b"));
    client.passes(mistaken("a_b"));
}

#[test]
fn a_name_with_one_reading_is_recovered() {
    let listed = json!({"tools": [tool("remove"), tool("notes.add")]});
    let mut client = Client::start("cat");
    for (written, meant) in [
        ("Remove", "remove"),
        (" remove<|channel|>json", "remove"),
        ("notes_add", "notes.add"),
    ] {
        assert_eq!(
            client.exchange_after_listing(mistaken(written), listed.clone()),
            recovered(meant)
        );
    }
    let spaced = r#"{ "ids": [ 1 ] }"#;
    assert_eq!(
        client.exchange_after_listing(call("REMOVE", spaced), listed),
        call("remove", spaced)
    );
}

#[test]
fn any_other_name_passes() {
    let listed =
        json!({"tools": [tool("remove"), tool("a.b"), tool("a_b"), tool("Add"), tool("add")]});
    let mut client = Client::start("cat");
    for name in ["remov", "functions.remove", "A_B", "ADD", ""] {
        assert_eq!(
            client.exchange_after_listing(mistaken(name), listed.clone()),
            mistaken(name)
        );
    }
}

#[test]
fn a_tool_with_a_broken_schema_passes_and_spoils_no_other() {
    let mut client = Client::start("cat");
    client.list(None, json!({"tools": [{"name": "broken", "inputSchema": 5}, {"name": "bare"}, 7, tool("sound")]}));
    for name in ["broken", "broken", "bare"] {
        client.passes(mistaken(name));
    }
    assert_eq!(client.exchange(recovered("sound")), recovered("sound"));
    let expected = r#"riffer-gateway: "broken": calls pass unread: expected a JSON Schema, which is an object or a boolean
riffer-gateway: "bare": calls pass unread: it has no `inputSchema`
"#;
    assert_eq!(client.hang_up().log, expected);
}

#[test]
fn what_is_no_request_to_call_a_tool_passes() {
    let mut client = Client::with_a_tool();
    client.passes(call("remove", "{}").replace("tools/call", "prompts/get"));
    client.passes(json!([9, "tools/call", {"name": "remove"}, null]));
}

#[test]
fn standard_error_has_kinds_and_paths_but_no_values() {
    let mut client = Client::with_a_tool();
    client.exchange(call("remove", r#"{"ids": "[4711]", "note": "secret"}"#));
    client.exchange(call("remove", r#"{"ids": ["secret"]}"#));
    client.exchange("secret");
    let expected = r#"riffer-gateway: "remove": recovered stringified_array at ids
riffer-gateway: "remove": refused for type at ids[0]
"#;
    assert_eq!(client.hang_up().log, expected);
}
