//! Reading a stream, against parsing each of its events to a `Value`: `cargo bench -p riffer-turn --bench stream`.

#[path = "../tests/turns/wire.rs"]
mod wire;

use std::hint::black_box;
use std::time::Instant;

use riffer_runtime::{Options, Provider};
use riffer_turn::{Stop, TurnStream};
use serde_json::{Value, json};

use wire::{PROVIDERS, Script, frame};

const DELTAS: usize = 20_000;
const ROUNDS: usize = 21;
const PACKET_BYTES: usize = 1400;

/// A kind of turn, with about this many deltas.
type Workload = fn(usize) -> Script;

const WORKLOADS: [(&str, Workload); 4] = [
    ("prose, 4 characters a delta", |deltas| text(deltas, 4)),
    ("prose, 200 characters a delta", |deltas| text(deltas, 200)),
    ("a call that writes a file", |deltas| {
        call(
            json!({"path": "a.rs", "content": source(deltas * 7)}),
            deltas,
        )
    }),
    ("a call with many rows", |deltas| {
        let rows: Value = (0..deltas / 6)
            .map(|id| json!({"id": id, "done": id % 3 == 0, "tags": ["a", "b"]}))
            .collect();
        call(json!({"rows": rows}), deltas)
    }),
];

fn source(characters: usize) -> String {
    "The \"café\" opens at 9, and it is quiet until noon.\n"
        .chars()
        .cycle()
        .take(characters)
        .collect()
}

fn pieces(text: &str, count: usize) -> Vec<String> {
    let characters: Vec<_> = text.chars().collect();
    let end = |piece| piece * characters.len() / count;
    (0..count)
        .map(|piece| characters[end(piece)..end(piece + 1)].iter().collect())
        .collect()
}

fn text(deltas: usize, length: usize) -> Script {
    Script {
        text: pieces(&source(deltas * length), deltas),
        calls: vec![],
        hits_limit: false,
    }
}

fn call(arguments: Value, deltas: usize) -> Script {
    Script {
        text: vec![],
        calls: vec![pieces(&arguments.to_string(), deltas)],
        hits_limit: false,
    }
}

fn read(provider: Provider, body: &str) {
    let mut stream = TurnStream::new(provider, &Options::new().max_bytes(usize::MAX));
    for packet in body.as_bytes().chunks(PACKET_BYTES) {
        stream.push(packet, |event| _ = black_box(event));
    }
    assert_eq!(stream.finish().stop(), Stop::Finished);
}

fn seconds(work: impl Fn()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The median ratio, with the two taking turns.
fn ratio(rounds: usize, work: impl Fn(), baseline: impl Fn()) -> f64 {
    let mut ratios: Vec<_> = (0..rounds)
        .map(|_| seconds(&work) / seconds(&baseline))
        .collect();
    ratios.sort_by(f64::total_cmp);
    ratios[rounds / 2]
}

fn main() {
    println!("| Stream | Provider | Against `Value` | Ten times the stream |\n|---|---|---|---|");
    for (name, workload) in WORKLOADS {
        let script = workload(DELTAS);
        let longer = workload(DELTAS * 10);
        for provider in PROVIDERS {
            let events = script.events(provider);
            // Gemini and Ollama send a call whole.
            if events.len() < DELTAS {
                continue;
            }
            let body = frame(provider, &events);
            let longer = frame(provider, &longer.events(provider));
            let texts: Vec<_> = events.iter().map(Value::to_string).collect();
            let parse = || {
                texts
                    .iter()
                    .for_each(|text| _ = black_box(serde_json::from_str::<Value>(text)))
            };
            let against_value = ratio(ROUNDS, || read(provider, &body), parse);
            let growth = ratio(5, || read(provider, &longer), || read(provider, &body));
            println!("| {name} | {provider:?} | {against_value:.2} | {growth:.1} |");
        }
    }
}
