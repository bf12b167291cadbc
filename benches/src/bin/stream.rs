//! Follows one call in 16-byte deltas, and prints time and peak memory beside the peers'.
//!
//! The baseline is one `serde_json` parse of the whole text to a `Value`. Its memory is the text and that value.
//! All of it runs under an allocator that counts. The peers take a minute, so they run once and on the smaller size only;
//! `--alone` leaves them out.

use std::hint::black_box;
use std::time::{Duration, Instant};

use riffer_runtime::Options;
use riffer_runtime::stream::{Event, Preview};
use serde_json::{Value, json};

const DELTA: usize = 16;
const ROUNDS: usize = 51;

type Follow = fn(&[&str]);

const PEERS: [(&str, Follow); 3] = [
    ("jsonmodem", jsonmodem),
    ("jiter, partial mode", jiter),
    ("partial-json-fixer + serde_json", fixer),
];

fn riffer(deltas: &[&str]) {
    let mut preview = Preview::new(&Options::new());
    let mut finished = false;
    for delta in deltas {
        preview.push(delta, |event| {
            finished = matches!(black_box(event), Event::Done { path, .. } if path.segments().len() == 0);
        });
    }
    assert!(finished, "the preview stopped early");
}

fn jsonmodem(deltas: &[&str]) {
    let options = jsonmodem::ParserOptions {
        emit_non_scalar_values: true,
        ..Default::default()
    };
    let mut parser = jsonmodem::StreamingParser::new(options);
    for delta in deltas {
        parser.feed(delta);
        parser
            .by_ref()
            .for_each(|event| drop(black_box(event.expect("valid JSON"))));
    }
}

fn jiter(deltas: &[&str]) {
    let mut text = String::new();
    for delta in deltas {
        text.push_str(delta);
        drop(black_box(jiter::JsonValue::parse_with_config(
            text.as_bytes(),
            false,
            jiter::PartialMode::TrailingStrings,
        )));
    }
}

fn fixer(deltas: &[&str]) {
    let mut text = String::new();
    for delta in deltas {
        text.push_str(delta);
        drop(black_box(serde_json::from_str::<Value>(
            &partial_json_fixer::fix_json(&text),
        )));
    }
}

/// Each is about 256 KB at scale 1, in ASCII.
fn workloads(scale: usize) -> [(&'static str, String); 3] {
    let line = |number| {
        format!(
            "    let name_{number:05} = lookup(\"key\", {})?;\n",
            number % 97
        )
    };
    let content: String = (0..5_800 * scale).map(line).collect();
    let items: Value = (0..6_000 * scale)
        .map(|id| json!({"id": id % 10_000, "name": "an item", "done": true}))
        .collect();
    [
        (
            "one long string",
            json!({"path": "src/lib.rs", "content": content}).to_string(),
        ),
        (
            "one long string, no escapes",
            json!({"content": content.replace(['"', '\n'], "  ")}).to_string(),
        ),
        ("small objects", json!({"items": items}).to_string()),
    ]
}

fn time(run: impl FnOnce()) -> Duration {
    let start = Instant::now();
    run();
    start.elapsed()
}

fn peak(run: impl FnOnce()) -> f64 {
    allocation_counter::measure(run).bytes_max as f64
}

fn size_with_value(text: &str) -> f64 {
    let mut value = None;
    let memory = allocation_counter::measure(|| value = serde_json::from_str::<Value>(text).ok());
    text.len() as f64 + memory.bytes_current as f64
}

fn median(mut samples: Vec<Duration>) -> Duration {
    samples.sort();
    samples[samples.len() / 2]
}

fn main() {
    let alone = std::env::args().any(|argument| argument == "--alone");
    println!("| Workload | Bytes | Reader | Time | Over one parse | Memory over text and value |");
    println!("|---|--:|---|--:|--:|--:|");
    for scale in [1, 10] {
        for (workload, text) in workloads(scale) {
            let deltas: Vec<_> = text
                .as_bytes()
                .chunks(DELTA)
                .map(|it| str::from_utf8(it).expect("ASCII"))
                .collect();
            let parse = || {
                drop(black_box(
                    serde_json::from_str::<Value>(black_box(&text)).expect("valid JSON"),
                ))
            };
            let (parses, previews) = (0..ROUNDS)
                .map(|_| (time(parse), time(|| riffer(&deltas))))
                .unzip();
            let baseline = median(parses);
            let needed = size_with_value(&text);
            let row = |reader: &str, time: Duration, memory: f64| {
                let bytes = text.len();
                let ratio = time.div_duration_f64(baseline);
                let memory = memory / needed;
                println!(
                    "| {workload} | {bytes} | {reader} | {time:.2?} | {ratio:.1} | {memory:.1} |"
                );
            };
            row("serde_json, once", baseline, needed);
            row("riffer", median(previews), peak(|| riffer(&deltas)));
            for (name, follow) in PEERS.into_iter().filter(|_| scale == 1 && !alone) {
                let mut memory = 0.0;
                let time = time(|| memory = peak(|| follow(&deltas)));
                row(name, time, memory);
            }
        }
    }
}
