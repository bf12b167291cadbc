//! Times a valid call's round trip through the gateway and through a relay that only copies lines, and watches the
//! gateway's memory: `cargo bench -p riffer-gateway`.
//!
//! This program is the client. It also starts itself as the servers and as that relay.

mod peers;
mod workloads;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use serde_json::json;

const GATEWAY: &str = env!("CARGO_BIN_EXE_riffer-gateway");
const ROUNDS: usize = 101;
const CALLS_IN_A_ROUND: usize = 200;

struct Client {
    relay: Child,
    output: BufReader<ChildStdout>,
    answer: String,
}

impl Client {
    fn connect(relay: &mut Command, server: &str) -> Self {
        relay.arg(env::current_exe().unwrap()).arg(server);
        let mut relay = relay
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let output = BufReader::new(relay.stdout.take().unwrap());
        let mut client = Self {
            relay,
            output,
            answer: String::new(),
        };
        client.exchange(&format!(
            "{}\n",
            json!({"jsonrpc": "2.0", "id": 0, "method": "tools/list"})
        ));
        client
    }

    fn exchange(&mut self, line: &str) -> &str {
        self.relay
            .stdin
            .as_mut()
            .unwrap()
            .write_all(line.as_bytes())
            .unwrap();
        self.answer.clear();
        self.output.read_line(&mut self.answer).unwrap();
        &self.answer
    }

    /// The median of a round's round trips, in microseconds.
    fn round(&mut self, line: &str) -> f64 {
        let time = |_| {
            let start = Instant::now();
            self.exchange(line);
            start.elapsed().as_secs_f64() * 1e6
        };
        median((0..CALLS_IN_A_ROUND).map(time).collect())
    }

    /// Only Linux tells.
    fn resident_memory(&self) -> Option<String> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.relay.id())).ok()?;
        status
            .lines()
            .find_map(|line| Some(line.strip_prefix("VmRSS:")?.trim().to_owned()))
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.relay.wait().unwrap();
    }
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn compare(server: &str) {
    println!(
        "| Call, to the {server} | Bytes | Copying relay | Gateway | Ratio |\n|---|--:|--:|--:|--:|"
    );
    let mut copying = Client::connect(
        Command::new(env::current_exe().unwrap()).arg("copying-relay"),
        server,
    );
    let mut gateway = Client::connect(&mut Command::new(GATEWAY), server);
    for (name, line) in workloads::valid_calls() {
        assert_eq!(
            gateway.exchange(&line),
            copying.exchange(&line),
            "{name} is not valid"
        );
        let rounds: Vec<_> = (0..ROUNDS)
            .map(|_| (copying.round(&line), gateway.round(&line)))
            .collect();
        let copied = median(rounds.iter().map(|round| round.0).collect());
        let read = median(rounds.iter().map(|round| round.1).collect());
        let ratio = median(rounds.iter().map(|round| round.1 / round.0).collect());
        println!(
            "| {name} | {} | {copied:.1} µs | {read:.1} µs | {ratio:.2} |",
            line.len()
        );
    }
    println!();
}

fn watch_memory() {
    println!("| Calls | Resident memory |\n|--:|--:|");
    let mut gateway = Client::connect(&mut Command::new(GATEWAY), "parsing-server");
    let valid = workloads::valid_calls().into_iter().map(|(_, line)| line);
    let lines: Vec<_> = valid.chain(workloads::mistaken_calls()).collect();
    for (count, line) in (1..=100_000).zip(lines.iter().cycle()) {
        gateway.exchange(line);
        if [1_000, 10_000, 50_000, 100_000].contains(&count) {
            println!(
                "| {count} | {} |",
                gateway.resident_memory().as_deref().unwrap_or("unknown")
            );
        }
    }
}

fn main() {
    let arguments: Vec<_> = env::args().skip(1).collect();
    match arguments.first().map(String::as_str) {
        Some("copying-relay") => peers::copy_lines(&arguments[1..]),
        Some("parsing-server") => peers::serve(peers::answer),
        Some("instant-server") => peers::serve(peers::answer_unread),
        _ => {
            compare("parsing-server");
            compare("instant-server");
            watch_memory();
        }
    }
}
