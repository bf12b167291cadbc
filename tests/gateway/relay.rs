//! Bytes, pipes and endings.

use serde_json::json;

use crate::client::{Client, gateway};
use crate::script::{call, tool};

#[test]
fn any_line_passes_in_both_directions() {
    let mut client = Client::with_a_tool();
    let deep = "[".repeat(100_000) + &"]".repeat(100_000) + "\n";
    for line in [&b"not JSON\n"[..], b"\xff\xfe\0\n", b"\n", b"{\"id\": 1, \"method\r\n", b"5\n", deep.as_bytes()] {
        client.send(line);
        assert_eq!(client.receive(), line);
    }
    client.send("no line break");
    let end = client.hang_up();
    assert_eq!((end.code, end.unread.as_str(), end.log.as_str()), (0, "no line break", ""));
}

#[test]
fn large_messages_pass_and_are_recovered() {
    let line = |ids| call("remove", &format!(r#"{{"ids":{ids},"note":"{}"}}"#, "x".repeat(8 << 20)));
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
    let sender = std::thread::spawn(move || std::io::Write::write_all(&mut input, &b"123456789\n".repeat(200_000)));
    let unread = client.end().unread;
    sender.join().unwrap().unwrap();
    assert_eq!(unread.strip_prefix(&"y\n".repeat(200_000)).map(str::trim), Some("2000000"));
}

#[test]
fn the_client_is_heard_while_it_does_not_read() {
    let listed = json!({"id": 1, "result": {"tools": [tool("remove")]}});
    let mut client = Client::start(&format!("read -r list; echo '{listed}'; yes | head -n 200000 & wc -l >&2; wait"));
    client.exchange(json!({"id": 1, "method": "tools/list"}));
    // Each pipe holds far less than this, and nothing is read until all of it has been taken.
    for _ in 0..100 {
        client.send(format!("{}\n{}\n", call("remove", "{}"), "x".repeat(20_000)));
    }
    let end = client.hang_up();
    let (refusals, others): (Vec<_>, Vec<_>) = end.unread.lines().partition(|line| line.contains("isError"));
    assert_eq!((refusals.len(), others), (100, vec!["y"; 200_000]));
    assert_eq!(end.log.lines().last().map(str::trim), Some("100"));
}

#[test]
fn the_server_finishes_its_work_after_the_client_ends() {
    let end = Client::start("cat; sleep 2; echo late; echo aside >&2; exit 3").hang_up();
    assert_eq!((end.code, end.unread.as_str(), end.log.as_str()), (3, "late\n", "aside\n"));
}

#[test]
fn the_gateway_ends_with_the_server_while_the_client_stays() {
    for (server, code) in [
        ("echo bye; exit 7", 7),
        ("echo bye; kill -TERM $$", 143),
        ("echo bye; exec >&-; cat >/dev/null; exit 4", 4),
        // What the server started holds its output open until the gateway's end closes its input.
        ("echo bye; exec 3<&0; cat <&3 4>&1 >/dev/null & exit 5", 5),
    ] {
        let end = Client::start(server).end();
        assert_eq!((end.code, end.unread.as_str()), (code, "bye\n"), "{server}");
    }
}

#[test]
fn the_gateway_ends_when_the_client_stops_reading() {
    let mut client = Client::start("cat; exit 6");
    client.output = None;
    client.send("to nobody\n");
    assert_eq!(client.end().code, 6);
}

#[test]
fn a_server_that_does_not_exit_is_killed() {
    let end = Client::start("exec sleep 600").hang_up();
    assert_eq!((end.code, end.log.as_str()), (137, "gateway: the server did not exit, so it is killed\n"));
}

#[test]
fn a_missing_server_is_named() {
    for (arguments, code, message) in [
        (&[][..], 2, "usage: gateway COMMAND [ARGS...]\n"),
        (&["./no-such-server", "secret"], 127, "gateway: cannot run \"./no-such-server\": No such file"),
    ] {
        let output = gateway().args(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(code));
        assert!(String::from_utf8(output.stderr).unwrap().starts_with(message));
    }
}
