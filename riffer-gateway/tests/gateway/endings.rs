//! How the gateway and the server end.
//!
//! The server and its children share the gateway's standard error, which `Client::end` reads to its end. So with an
//! orphan, a test would wait for it, and find what it then writes.

use std::io::Write;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::json;

use crate::client::{Client, End};
use crate::script::{call, tool};

/// A process that tells if it is left running.
const CHILD: &str = "(sleep 60; echo orphan >&2)";
const STOPPED: &str = "riffer-gateway: the server did not exit, so it is stopped\n";

/// Waits for the server's first line, which shows that it has set its traps.
fn signal_when_ready(server: &str, signal: Signal) -> End {
    let mut client = Client::start(server);
    client.receive();
    kill(Pid::from_raw(client.pid.cast_signed()), signal).unwrap();
    client.end()
}

#[test]
fn the_server_finishes_its_work_after_the_client_ends() {
    let end = Client::start("cat; sleep 2; echo late; echo aside >&2; exit 3").hang_up();
    assert_eq!(
        (end.code, end.unread.as_str(), end.log.as_str()),
        (Some(3), "late\n", "aside\n")
    );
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
        assert_eq!(
            (end.code, end.unread.as_str()),
            (Some(code), "bye\n"),
            "{server}"
        );
    }
}

#[test]
fn the_gateway_ends_when_the_client_stops_reading() {
    let mut client = Client::start("cat; exit 6");
    client.output = None;
    client.send("to nobody\n");
    assert_eq!(client.end().code, Some(6));
}

#[test]
fn a_server_that_dies_during_a_listing_ends_the_gateway() {
    let mut client = Client::start("read -r list; printf '{\"id\":'; exit 9");
    client.send_line(call("remove", "{}"));
    let end = client.end();
    assert_eq!((end.code, end.unread.as_str()), (Some(9), "{\"id\":"));
}

#[test]
fn held_calls_are_dealt_with_after_the_client_ends() {
    let result = json!({"tools": [tool("remove")]});
    let answer = format!(r#"s/"method".*/"result":{result}}}/"#);
    let mut client = Client::start(&format!(
        "read -r list; sleep 1; echo \"$list\" | sed '{answer}'; cat"
    ));
    client.send_line(call("remove", r#"{"ids": "[1]"}"#));
    client.send_line(call("remove", r#"{"ids": [2]}"#));
    let expected = [
        call("remove", r#"{"ids":[1]}"#),
        call("remove", r#"{"ids": [2]}"#),
    ];
    assert_eq!(
        client.hang_up().unread.lines().collect::<Vec<_>>(),
        expected
    );
}

#[test]
fn a_closed_input_leaves_no_orphan() {
    let end = Client::start(&format!("{CHILD} & wait")).hang_up();
    assert_eq!((end.code, end.log.as_str()), (Some(143), STOPPED));
}

#[test]
fn a_closed_input_is_noticed_behind_a_server_that_does_not_read() {
    let mut client = Client::start(&format!("{CHILD} & wait"));
    // More than the server's pipe holds.
    client
        .input
        .as_mut()
        .unwrap()
        .write_all(&[vec![b'x'; 2 << 20], vec![b'\n']].concat())
        .unwrap();
    let end = client.hang_up();
    assert_eq!((end.code, end.log.as_str()), (Some(143), STOPPED));
}

#[test]
fn a_server_that_keeps_writing_is_stopped_too() {
    let end = Client::start("while echo tick; do sleep 1; done").hang_up();
    assert_eq!((end.code, end.log.as_str()), (Some(143), STOPPED));
}

#[test]
fn a_server_that_exits_leaves_no_orphan() {
    let end = Client::start(&format!("{CHILD} & exit 0")).end();
    assert_eq!((end.code, end.log.as_str()), (Some(0), ""));
}

#[test]
fn signals_reach_the_server_and_its_children() {
    for (signal, name) in [
        (Signal::SIGTERM, "TERM"),
        (Signal::SIGINT, "INT"),
        (Signal::SIGHUP, "HUP"),
    ] {
        let child = format!(
            "trap 'echo child {name}; exit' {name}; echo ready; while sleep 0.1; do :; done"
        );
        let end = signal_when_ready(
            &format!("trap 'echo server {name}; exit 8' {name}; sh -c \"{child}\"; :"),
            signal,
        );
        assert_eq!(
            (end.code, end.unread),
            (Some(8), format!("child {name}\nserver {name}\n"))
        );
    }
}

#[test]
fn what_ignores_a_signal_is_killed() {
    for signal in [Signal::SIGTERM, Signal::SIGINT] {
        let end = signal_when_ready(
            &format!("trap '' TERM INT; {CHILD} & echo ready; wait"),
            signal,
        );
        assert_eq!((end.code, end.log.as_str()), (Some(137), ""));
    }
}

#[test]
fn a_signal_ends_a_gateway_whose_client_does_not_read() {
    let mut client = Client::start("yes");
    client.receive();
    let _unread = client.output.take();
    kill(Pid::from_raw(client.pid.cast_signed()), Signal::SIGTERM).unwrap();
    assert_eq!(client.end().code, Some(143));
}

#[cfg(target_os = "linux")]
#[test]
fn the_server_is_told_when_the_gateway_is_killed() {
    let server =
        "trap 'echo told >&2; exit' TERM; echo ready; for i in $(seq 600); do sleep 0.1; done";
    let end = signal_when_ready(server, Signal::SIGKILL);
    assert_eq!((end.code, end.log.as_str()), (None, "told\n"));
}
