//! How much memory the gateway takes, as Linux counts it.

use std::io::Write;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::client::Client;
use crate::script::call;

/// The most that the gateway has held in memory so far, in megabytes.
fn peak(client: &Client) -> usize {
    let status = fs::read_to_string(format!("/proc/{}/status", client.pid)).unwrap();
    let line = status.lines().find(|line| line.starts_with("VmHWM:"));
    let kilobytes = line.unwrap().split_whitespace().nth(1).unwrap();
    kilobytes.parse::<usize>().unwrap() / 1000
}

/// A fifth of the 10 MB that the manual speaks of, since a debug build is slow.
fn two_megabytes(item: impl Fn(usize) -> String) -> String {
    let count = 2_000_000 / (item(100_000).len() + 1);
    let items: Vec<_> = (0..count).map(item).collect();
    items.join(",")
}

#[test]
fn a_large_valid_call_is_not_built_in_memory() {
    let zeros = format!("[{}]", two_megabytes(|_| "0".into()));
    let objects = format!("[{}]", two_megabytes(|_| r#"{"a":0}"#.into()));
    let distinct = format!("[{}]", two_megabytes(|index| index.to_string()));
    let members = format!("{{{}}}", two_megabytes(|index| format!(r#""{index}":0"#)));
    let list = |items: Value| json!({"type": "array", "items": items});
    let [texts, integers] = ["string", "integer"].map(|kind| list(json!({"type": kind})));
    for (schema, value) in [
        (integers.clone(), &zeros),
        (json!({"anyOf": [texts, integers]}), &zeros),
        (list(json!({"properties": {"a": {}}})), &objects),
        (json!({"uniqueItems": true}), &distinct),
        (json!({}), &members),
    ] {
        let mut client = Client::start("cat");
        let line = call("store", &format!(r#"{{"data":{value}}}"#));
        let tool = json!({"name": "store", "inputSchema": {"properties": {"data": schema}}});
        assert!(client.exchange_after_listing(&line, json!({"tools": [tool]})) == line);
        assert!(peak(&client) < 30, "{} MB for {schema}", peak(&client));
    }
}

#[test]
fn refusals_do_not_pile_up_for_a_client_that_does_not_read() {
    const CALLS: usize = 100;
    // Each refusal repeats the id, so together they are 50 MB.
    let line = call("remove", "{}").replace('9', &format!("\"{}\"", "x".repeat(500_000))) + "\n";
    let mut client = Client::with_a_tool();
    let mut input = client.input.take().unwrap();
    let (taken, progress) = std::sync::mpsc::channel();
    let sender = thread::spawn(move || {
        for _ in 0..CALLS {
            input.write_all(line.as_bytes()).unwrap();
            taken.send(()).unwrap();
        }
        input
    });
    // Nothing is read until the gateway has taken all calls, or has stopped taking them.
    let pause = std::time::Duration::from_secs(2);
    while progress.recv_timeout(pause).is_ok() {}

    for _ in 0..CALLS {
        assert!(client.receive_text().ends_with(r#""isError":true}}"#));
    }
    assert!(peak(&client) < 30, "{} MB", peak(&client));
    sender.join().unwrap();
}
