//! How the gateway comes to know the tools.

use std::fs;

use serde_json::{Value, json};

use crate::client::Client;
use crate::script::{LIST_CHANGED, call, mistaken, recovered, scratch_file, tool, with_param};

fn just(name: &str) -> Value {
    json!({"tools": [tool(name)]})
}

/// The tool `remove`, once it takes its `ids` as text.
fn changed() -> Value {
    json!({"tools": [{"name": "remove", "inputSchema": {"properties": {"ids": {"type": "string"}}}}]})
}

fn cancellation(id: &str) -> String {
    format!(r#"{{"method":"notifications/cancelled","params":{{"requestId":{id}}}}}"#)
}

#[test]
fn the_clients_pages_add_up_and_a_new_listing_replaces_them() {
    let mut client = Client::with_a_tool();
    client.list(Some("2"), just("a.b"));
    client.list(Some("3"), just("a_b"));
    assert_eq!(
        ["remove", "a.b", "a_b"].map(|name| client.knows(name)),
        [true; 3]
    );
    client.list(None, just("a_b"));
    assert_eq!(
        ["remove", "a.b", "a_b"].map(|name| client.knows(name)),
        [false, false, true]
    );
}

#[test]
fn only_the_answer_to_a_listing_teaches_tools() {
    let mut client = Client::start("cat");
    let tools = just("remove");
    for (asked, other, answered) in [
        ("1", r#""1""#, "1"),
        ("2.0", "3", "2"),
        (r#""\u0061""#, "null", r#""a""#),
    ] {
        client.list(None, json!({"tools": []}));
        client.passes(format!(
            r#"{{"id": {asked}, "method": "tools/list", "params": null}}"#
        ));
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
fn an_unknown_tool_is_listed_through_every_page() {
    let mut client = Client::start("cat");
    client.send_line(mistaken("second"));
    let first = client.expect_listing();
    assert_eq!(
        first,
        json!({"jsonrpc": "2.0", "id": first["id"], "method": "tools/list", "params": {}})
    );
    client.answer(
        &first,
        json!({"tools": [tool("first")], "nextCursor": "a\"b"}),
    );
    let second = client.expect_listing();
    assert_eq!(second["params"], json!({"cursor": "a\"b"}));
    assert_ne!(second["id"], first["id"]);
    client.answer(&second, just("second"));
    assert_eq!(client.receive_text(), recovered("second"));
    assert!(client.knows("first"));
}

#[test]
fn two_gateways_use_different_ids() {
    let first_id = || {
        let mut client = Client::start("cat");
        client.send_line(mistaken("remove"));
        client.expect_listing()["id"].take()
    };
    assert_ne!(first_id(), first_id());
}

#[test]
fn a_listing_says_what_the_call_says_of_its_client_and_no_more() {
    let about_client = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {"elicitation": {}},
        "io.modelcontextprotocol/clientInfo": {"name": "test", "version": "1"},
    });
    let mut meta = about_client.clone();
    meta["progressToken"] = 1.into();
    meta["io.modelcontextprotocol/logLevel"] = "debug".into();
    let mut client = Client::start("cat");
    client.send_line(with_param(&mistaken("remove"), "_meta", meta));
    assert_eq!(
        client.expect_listing()["params"],
        json!({"_meta": about_client})
    );
}

#[test]
fn a_changed_list_is_listed_again() {
    for notification in [
        LIST_CHANGED.into(),
        LIST_CHANGED.replace('/', "\\/"),
        format!("[{LIST_CHANGED}]"),
    ] {
        let mut client = Client::with_a_tool();
        client.passes(notification);
        assert_eq!(
            client.exchange_after_listing(mistaken("remove"), changed()),
            mistaken("remove")
        );
    }
}

#[test]
fn a_listing_in_a_batch_replaces_the_tools() {
    let mut client = Client::with_a_tool();
    client.passes(json!([{"id": 1, "method": "ping"}, {"id": 2, "method": "tools/list"}]));
    client.passes(format!(
        "[ {}, 7 ]\r",
        json!({"id": 2, "result": changed()})
    ));
    client.passes(mistaken("remove"));
}

#[test]
fn an_answer_to_the_gateway_is_taken_out_of_a_batch() {
    let pong = json!({"id": 1, "result": {}});
    for others in [vec![], vec![pong.clone(), pong]] {
        let mut client = Client::start("cat");
        client.send_line(mistaken("remove"));
        let mut batch = others.clone();
        batch.push(json!({"id": client.expect_listing()["id"], "result": just("remove")}));
        client.send_line(json!(batch));
        let unread = client.hang_up().unread;
        let rest = if others.is_empty() {
            String::new()
        } else {
            format!("{}\n", json!(others))
        };
        assert_eq!(unread, format!("{rest}{}\n", recovered("remove")));
    }
}

#[test]
fn a_list_that_was_asked_for_before_a_change_is_not_used() {
    let mut client = Client::start("cat");
    client.passes(json!({"id": 1, "method": "tools/list"}));
    client.passes(LIST_CHANGED);
    client.passes(json!({"id": 1, "result": just("remove")}));
    assert!(!client.knows("remove"));
}

#[test]
fn a_change_during_the_gateways_listing_starts_it_again() {
    let mut client = Client::start(&format!(
        "read -r list; echo '{LIST_CHANGED}'; echo \"$list\"; cat"
    ));
    assert_eq!(client.exchange(mistaken("remove")), LIST_CHANGED);
    for result in [just("remove"), changed()] {
        let request = client.expect_listing();
        client.answer(&request, result);
    }
    assert_eq!(client.receive_text(), mistaken("remove"));
}

#[test]
fn an_expired_list_is_renewed_only_before_a_call_is_changed() {
    let mut client = Client::start("cat");
    client.list(None, json!({"tools": [tool("remove")], "ttlMs": 3_600_000}));
    assert!(client.knows("remove"));
    let expired = json!({"tools": [tool("remove")], "ttlMs": 0});
    client.list(None, expired.clone());
    client.passes(recovered("remove"));
    assert_eq!(
        client.exchange_after_listing(mistaken("remove"), expired),
        recovered("remove")
    );
    assert_eq!(
        client.exchange_after_listing(mistaken("remove"), changed()),
        mistaken("remove")
    );
}

#[test]
fn only_responses_overtake_a_held_call() {
    let cancellation = cancellation("8");
    let mut client = Client::start("cat");
    client.send_line(mistaken("remove"));
    let request = client.expect_listing();
    client.send_line(&cancellation);
    client.send_line(mistaken("other"));
    client.passes(json!({"id": 0, "result": {"roots": []}}));
    client.passes(json!([{"id": 2, "result": {}}, {"id": 3, "result": {}}]));
    client.passes(json!({"id": 1, "error": {"code": -1, "message": "declined"}}));
    client.answer(&request, just("remove"));
    assert_eq!(
        [(); 3].map(|()| client.receive_text()),
        [recovered("remove"), cancellation, mistaken("other")]
    );
}

#[test]
fn a_call_that_is_cancelled_while_it_is_held_is_neither_started_nor_answered() {
    let path = scratch_file("cancelled.jsonl", "");
    let mut client = Client::start_with(&["--log", &path], "cat");
    client.send_line(mistaken("remove"));
    let request = client.expect_listing();
    client.send_line(call("remove", "{}").replace('9', "10"));
    client.send_line(recovered("remove").replace('9', r#""a""#));
    client.send_line(mistaken("remove").replace('9', "11"));
    let cancellations = ["9", "10", r#""\u0061""#].map(cancellation);
    client.send_line(cancellations.join("\n"));
    // Once this is back, the gateway has seen all that came before it.
    client.passes(json!({"id": 0, "result": {}}));
    client.answer(&request, just("remove"));

    assert_eq!(
        client.receive_text(),
        recovered("remove").replace('9', "11")
    );
    assert_eq!([(); 3].map(|()| client.receive_text()), cancellations);
    client.passes(recovered("remove"));
    assert_eq!(client.hang_up().unread, "");
    let log = fs::read_to_string(path).unwrap();
    let cancelled = r#"{"tool":"remove","outcome":"cancelled","mistakes":[]}"#;
    assert_eq!(Vec::from_iter(log.lines())[..3], [cancelled; 3]);
}

#[test]
fn a_listing_that_is_given_up_is_cancelled() {
    let mut client = Client::start("cat");
    client.send_line(mistaken("remove"));
    let request = client.expect_listing();
    assert_eq!(client.receive_text(), mistaken("remove"));
    let params = json!({"requestId": request["id"]});
    assert_eq!(
        client.receive_text(),
        json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": params})
            .to_string()
    );
}

#[test]
fn a_cursor_that_names_no_page_ends_the_list() {
    for cursor in [json!(""), json!(null), json!(false)] {
        let page = json!({"tools": [tool("remove")], "nextCursor": cursor, "ttlMs": "soon"});
        let line = Client::start("cat").exchange_after_listing(mistaken("Remove"), page);
        assert_eq!(line, recovered("remove"));
    }
}

#[test]
fn a_list_that_breaks_off_gives_its_exact_names() {
    for (name, expected) in [
        ("remove", recovered("remove")),
        ("Remove", mistaken("Remove")),
    ] {
        let mut client = Client::start("cat");
        client.send_line(mistaken(name));
        for result in [
            json!({"tools": [tool("remove")], "nextCursor": "2"}),
            Value::Null,
        ] {
            let request = client.expect_listing();
            client.answer(&request, result);
        }
        assert_eq!(client.receive_text(), expected);
    }
}

#[test]
fn a_servers_line_may_start_with_a_byte_order_mark() {
    let marked = |id: &Value| format!("\u{feff}{}\r", json!({"id": id, "result": just("remove")}));
    let mut client = Client::start("cat");
    client.send_line(mistaken("remove"));
    let request = client.expect_listing();
    assert_eq!(client.exchange(marked(&request["id"])), recovered("remove"));

    client.passes(format!("\u{feff}{LIST_CHANGED}"));
    assert!(!client.knows("remove"));
    client.passes(json!({"id": 1, "method": "tools/list"}));
    client.passes(marked(&json!(1)));
    assert!(client.knows("remove"));
}

#[test]
fn infinity_in_one_schema_spoils_no_other() {
    let mut client = Client::start("cat");
    client.passes(json!({"id": 1, "method": "tools/list"}));
    let odd = r#"{"name": "odd", "inputSchema": {"minimum": -Infinity, "maximum": Infinity}}"#;
    client.passes(format!(
        r#"{{"id": 1, "result": {{"tools": [{odd}, {}]}}}}"#,
        tool("remove")
    ));
    assert!(client.knows("remove"));
    client.passes(mistaken("odd"));
}

#[test]
fn a_call_passes_if_its_listing_fails() {
    let mut client = Client::start("cat");
    client.send_line(mistaken("remove"));
    let request = client.expect_listing();
    client.send_line(json!({"id": request["id"], "error": {"code": -32601, "message": "no"}}));
    assert_eq!(client.receive_text(), mistaken("remove"));
    for garbage in [json!(5), json!({}), json!({"tools": "none"})] {
        assert_eq!(
            client.exchange_after_listing(mistaken("remove"), garbage),
            mistaken("remove")
        );
    }
    let end = client.hang_up();
    assert_eq!(
        end.log,
        "riffer-gateway: cannot list the tools: the server's answer is no list\n".repeat(4)
    );
    assert_eq!(end.unread, "");
}

#[test]
fn calls_pass_while_a_listing_stalls_and_its_late_answer_is_used() {
    let mut client = Client::start("cat");
    client.passes(LIST_CHANGED);
    client.send_line(mistaken("remove"));
    let request = client.expect_listing();
    assert_eq!(client.receive_text(), mistaken("remove"));
    client.passes(mistaken("remove"));
    client.answer(&request, just("remove"));
    while client.exchange(mistaken("remove")) != recovered("remove") {}
    assert_eq!(client.hang_up().unread, "");
}

#[test]
fn the_first_call_waits_for_a_server_that_is_slow_to_start() {
    let mut client = Client::start("sleep 6; cat");
    assert_eq!(
        client.exchange_after_listing(mistaken("remove"), just("remove")),
        recovered("remove")
    );
}

#[test]
fn a_note_or_repeated_answer_to_the_gateway_never_reaches_the_client() {
    let note = r#"echo "got $list, and will send a \"result\"""#;
    let mut client = Client::start(&format!(r#"read -r list; {note}; echo "$list"; cat"#));
    client.send_line(mistaken("remove"));
    let request = client.expect_listing();
    for result in [just("remove"), changed()] {
        client.answer(&request, result);
    }
    assert_eq!(client.hang_up().unread, recovered("remove") + "\n");
}

#[test]
fn a_broken_answer_to_the_gateway_ends_its_listing() {
    // The server turns a string into `nil`, which is no JSON.
    let mut client =
        Client::start(r#"while read -r line; do printf '%s\n' "$line" | sed 's/"nil"/nil/'; done"#);
    assert_eq!(
        client.exchange_after_listing(mistaken("remove"), json!("nil")),
        mistaken("remove")
    );
    let end = client.hang_up();
    assert_eq!(
        end.log,
        "riffer-gateway: cannot list the tools: the server's answer is no list\n"
    );
    assert_eq!(end.unread, "");
}

#[test]
fn a_list_without_end_is_given_up() {
    let new_cursors: fn(usize) -> String = |page| page.to_string();
    for (cursor, limit) in [(new_cursors, 1000), (|_| "same".into(), 2)] {
        let mut client = Client::start("cat");
        client.send_line(mistaken("remove"));
        let mut pages = 0;
        let mut passed = Vec::new();
        while pages < limit {
            // On a slow machine, the call goes on before the last page.
            let line = client.receive_text();
            let request: Value = serde_json::from_str(&line).unwrap();
            if request["method"] == "tools/list" {
                pages += 1;
                client.answer(
                    &request,
                    json!({"tools": [tool("remove")], "nextCursor": cursor(pages)}),
                );
            } else {
                passed.push(line);
            }
        }
        assert_eq!(
            passed.pop().unwrap_or_else(|| client.receive_text()),
            recovered("remove")
        );
        client.passes(mistaken("other"));
        let log = client.hang_up().log;
        let warning = "riffer-gateway: cannot list the tools: the list has no end\n";
        assert_eq!(log.matches(warning).count(), 1, "{log}");
    }
}
