//! Times each way of reading a call against `serde_json::from_str` with serde's derive, and prints the ratios.
//!
//! The contenders take turns in one process, so that they share the machine's state. An argument picks the
//! workloads whose name contains it.

mod types;
mod workloads;

use std::fmt::Display;
use std::hint::black_box;
use std::time::{Duration, Instant};

use riffer_runtime::ToolParams;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use types::{all_errors, lenient, plain::Note};
use workloads::{Kind, Workload};

const ROUNDS: usize = 101;
const BATCH: Duration = Duration::from_millis(2);
const COLUMNS: [&str; 6] =
    ["riffer", "sonic-rs", "eserde", "serde_path_to_error", "jsonschema + `from_value`", "hand-written visitor"];

struct Contender<'a> {
    /// Reads once and renders any error.
    run: Box<dyn Fn() + 'a>,
    result: Result<Value, String>,
}

fn contender<'a, T: Serialize, E: Display>(read: impl Fn() -> Result<T, E> + 'a) -> Contender<'a> {
    let result = read().map(|value| json!(value)).map_err(|error| error.to_string());
    Contender { run: Box::new(move || drop(black_box(read().map_err(|error| error.to_string())))), result }
}

fn validated(validator: &jsonschema::Validator, value: Value) -> Result<Note, String> {
    if !validator.is_valid(&value) {
        return Err(validator.iter_errors(&value).map(|error| error.to_string()).collect::<Vec<_>>().join("; "));
    }
    serde_json::from_value(value).map_err(|error| error.to_string())
}

/// The baseline, then a contender for each column that can do this work.
fn contenders<'a>(
    workload: &'a Workload,
    value: &'a Value,
    validator: &'a jsonschema::Validator,
) -> Vec<Option<Contender<'a>>> {
    if workload.kind == Kind::Parsed {
        return vec![
            Some(contender(move || Note::deserialize(black_box(value)))),
            Some(contender(move || Note::from_value(black_box(value)))),
            None,
            None,
            Some(contender(move || serde_path_to_error::deserialize::<_, Note>(black_box(value)))),
            Some(contender(move || {
                validator.is_valid(value).then(|| Note::deserialize(value).ok()).flatten().ok_or("invalid")
            })),
            Some(contender(move || lenient::Note::deserialize(black_box(value)))),
        ];
    }
    let input = move || black_box(workload.input.as_str());
    let all = [
        contender(|| serde_json::from_str::<Note>(black_box(&workload.plain))),
        contender(move || Note::from_json(input())),
        contender(move || sonic_rs::from_str::<Note>(input())),
        contender(move || eserde::json::from_str::<all_errors::Note>(input())),
        contender(move || {
            serde_path_to_error::deserialize::<_, Note>(&mut serde_json::Deserializer::from_str(input()))
        }),
        contender(move || validated(validator, serde_json::from_str(input()).map_err(|error| error.to_string())?)),
        contender(move || serde_json::from_str::<lenient::Note>(input())),
    ];
    all.into_iter()
        .map(|contender| Some(contender).filter(|it| workload.kind != Kind::Stringified || it.result.is_ok()))
        .collect()
}

fn check_results(workload: &Workload, contenders: &[Option<Contender<'_>>]) {
    let results: Vec<_> = contenders.iter().flatten().map(|contender| &contender.result).collect();
    let name = workload.name;
    assert!(results[0].is_ok() && contenders[1].is_some(), "{name}: the baseline or riffer cannot read it");
    match workload.kind {
        Kind::Mistakes => {
            assert!(results[1..].iter().all(|result| result.is_err()), "{name}: a contender missed the mistakes");
            assert_eq!(Note::from_json(&workload.input).err().map(|error| error.issues().len()), Some(3));
        }
        _ => assert!(results.iter().all(|result| *result == results[0]), "{name}: the contenders disagree"),
    }
}

/// Seconds per call.
fn time(contender: &Contender<'_>, calls: u32) -> f64 {
    // Otherwise a contender would pay for the state that the one before it left the heap in.
    (0..2).for_each(|_| (contender.run)());
    let start = Instant::now();
    (0..calls).for_each(|_| (contender.run)());
    start.elapsed().as_secs_f64() / f64::from(calls)
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn main() {
    let filter = std::env::args().nth(1).unwrap_or_default();
    let validator = jsonschema::validator_for(&nullable_body(Note::schema())).expect("a valid schema");
    println!("| Workload | Bytes | serde_json | {} |\n|---{}|", COLUMNS.join(" | "), "|--:".repeat(COLUMNS.len() + 2));
    for workload in workloads::all().iter().filter(|workload| workload.name.contains(&filter)) {
        let value = serde_json::from_str(&workload.plain).expect("valid JSON");
        let contenders = contenders(workload, &value, &validator);
        check_results(workload, &contenders);

        let baseline = contenders[0].as_ref().expect("a baseline");
        let calls = (BATCH.as_secs_f64() / time(baseline, 20)).ceil() as u32;
        let round =
            || contenders.iter().map(|contender| contender.as_ref().map(|it| time(it, calls))).collect::<Vec<_>>();
        let rounds: Vec<_> = (0..ROUNDS).map(|_| round()).collect();
        let ratio = |column: usize| {
            rounds.iter().map(|round| Some(round[column]? / round[0]?)).collect::<Option<_>>().map(median)
        };
        let cells: Vec<_> = (1..contenders.len())
            .map(|column| ratio(column).map_or("–".into(), |ratio| format!("{ratio:.2}")))
            .collect();
        let micros = median(rounds.iter().filter_map(|round| round[0]).collect()) * 1e6;
        println!("| {} | {} | {micros:.2} µs | {} |", workload.name, workload.input.len(), cells.join(" | "));
    }
}

/// The workloads send `null` for no body, which the plain schema does not advertise.
fn nullable_body(mut schema: Value) -> Value {
    schema["properties"]["body"]["type"] = json!(["string", "null"]);
    schema
}
