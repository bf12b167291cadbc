//! Bytes and pipes.

use serde_json::json;

use crate::client::Client;
use crate::script::{call, tool};

#[test]
fn any_line_passes_in_both_directions() {
    let mut client = Client::with_a_tool();
    let deep = "[".repeat(100_000) + &"]".repeat(100_000) + "\n";
    for line in [
        &b"not JSON\n"[..],
        b"\xff\xfe\0\n",
        b"\n",
        b"{\"id\": 1, \"method\r\n",
        b"5\n",
        deep.as_bytes(),
    ] {
        client.send(line);
        assert_eq!(client.receive(), line);
    }
    client.send("no line break");
    let end = client.hang_up();
    assert_eq!(
        (end.code, end.unread.as_str(), end.log.as_str()),
        (Some(0), "no line break", "")
    );
}

#[test]
fn large_messages_pass_and_are_recovered() {
    let line = |ids| {
        call(
            "remove",
            &format!(r#"{{"ids":{ids},"note":"{}"}}"#, "x".repeat(8 << 20)),
        )
    };
    let mut client = Client::with_a_tool();
    assert!(client.exchange(line("[1]")) == line("[1]"));
    assert!(client.exchange(line("\"[1]\"")) == line("[1]"));
}

#[test]
fn the_server_is_heard_while_the_client_is_in_the_middle_of_a_line() {
    let mut client = Client::start("read -r first; echo one; echo two; cat");
    client.send("first\nsec");
    assert_eq!([client.receive(), client.receive()], [b"one\n", b"two\n"]);
    assert_eq!(client.exchange("ond"), "second");
}

#[test]
fn the_server_is_heard_while_it_does_not_read() {
    let mut client = Client::start("yes | head -n 200000; wc -c");
    let mut input = client.input.take().unwrap();
    let sender = std::thread::spawn(move || {
        std::io::Write::write_all(&mut input, &b"123456789\n".repeat(200_000))
    });
    let unread = client.end().unread;
    sender.join().unwrap().unwrap();
    assert_eq!(
        unread.strip_prefix(&"y\n".repeat(200_000)).map(str::trim),
        Some("2000000")
    );
}

#[test]
fn the_client_is_heard_while_it_does_not_read() {
    let listed = json!({"id": 1, "result": {"tools": [tool("remove")]}});
    let mut client = Client::start(&format!(
        "read -r list; echo '{listed}'; yes | head -n 200000 & wc -l >&2; wait"
    ));
    client.exchange(json!({"id": 1, "method": "tools/list"}));
    // Each pipe holds far less than this, and nothing is read until all of it has been taken.
    for _ in 0..100 {
        client.send(format!(
            "{}\n{}\n",
            call("remove", "{}"),
            "x".repeat(20_000)
        ));
    }
    let end = client.hang_up();
    let (refusals, others): (Vec<_>, Vec<_>) = end
        .unread
        .lines()
        .partition(|line| line.contains("isError"));
    assert_eq!((refusals.len(), others), (100, vec!["y"; 200_000]));
    assert_eq!(end.log.lines().last().map(str::trim), Some("100"));
}

#[test]
fn a_line_past_the_limit_passes_unread() {
    let line = call(
        "remove",
        &format!(r#"{{"ids":"[1]","note":"{}"}}"#, "x".repeat(65 << 20)),
    );
    let mut client = Client::with_a_tool();
    let mut input = client.input.take().unwrap();
    let lines = format!("{line}\n{}\n", call("remove", r#"{"ids":"[1]"}"#));
    let sender =
        std::thread::spawn(move || std::io::Write::write_all(&mut input, lines.as_bytes()));
    assert!(client.receive_text() == line);
    assert_eq!(client.receive_text(), call("remove", r#"{"ids":[1]}"#));
    sender.join().unwrap().unwrap();
    let log = client.end().log;
    assert_eq!(
        log.lines().next(),
        Some("riffer-gateway: a call passes unread: its line is too long")
    );
}

#[test]
fn each_of_many_requests_is_answered_once() {
    // Answers a listing with one tool, and any other request with its own parameters.
    let listed = json!({"tools": [tool("remove")]});
    let script = format!(
        r#"s/"method":"tools.list".*/"result":{listed}}}/; s/"method":"[^"]*","params"/"result"/"#
    );
    let mut client = Client::start(&format!(
        "while read -r line; do printf '%s\\n' \"$line\" | sed '{script}'; done"
    ));
    let calls = [
        ("remove", r#"{"ids":[1]}"#),
        ("remove", "{}"),
        ("REMOVE", r#"{"ids":"[1]"}"#),
        ("other", "{}"),
    ];
    for (id, (name, arguments)) in (0..200).zip(calls.iter().cycle()) {
        client.send_line(call(name, arguments).replace('9', &id.to_string()));
    }
    let id_of = |line: &str| {
        serde_json::from_str::<serde_json::Value>(line).unwrap()["id"]
            .as_u64()
            .expect(line)
    };
    let mut answered: Vec<_> = client.hang_up().unread.lines().map(id_of).collect();
    answered.sort_unstable();
    assert_eq!(answered, Vec::from_iter(0..200));
}
