//! The servers, and the relay that the gateway is compared with.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::thread;

use serde_json::{Value, json};

use crate::workloads;

pub fn serve(answer: fn(&str) -> String) {
    for line in io::stdin().lines() {
        io::stdout()
            .write_all(answer(&line.unwrap()).as_bytes())
            .unwrap();
    }
}

/// The least that a real server does: it parses the request, and writes a result under its id.
pub fn answer(line: &str) -> String {
    let request: Value = serde_json::from_str(line).unwrap();
    let result = match request["method"].as_str() {
        Some("tools/list") => json!({"tools": workloads::tools()}),
        _ => json!({"content": [{"type": "text", "text": format!("Read {} bytes.", line.len())}]}),
    };
    format!(
        "{}\n",
        json!({"jsonrpc": "2.0", "id": request["id"], "result": result})
    )
}

/// Leaves nothing in the round trip but the pipes and the relay.
pub fn answer_unread(line: &str) -> String {
    if line.ends_with(r#""tools/list"}"#) {
        return answer(line);
    }
    format!(
        "{{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{{\"content\":[],\"bytes\":{}}}}}\n",
        line.len()
    )
}

pub fn copy_lines(command: &[String]) {
    let mut server = Command::new(&command[0]);
    let mut server = server
        .args(&command[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let input = server.stdin.take().unwrap();
    thread::spawn(move || copy(io::stdin(), input));
    copy(server.stdout.take().unwrap(), io::stdout());
    server.wait().unwrap();
}

fn copy(from: impl Read, mut to: impl Write) {
    let mut from = BufReader::new(from);
    let mut line = Vec::new();
    while from.read_until(b'\n', &mut line).unwrap() > 0 {
        to.write_all(&line).unwrap();
        line.clear();
    }
}
