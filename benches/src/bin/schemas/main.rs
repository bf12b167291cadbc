//! Times a schema that is known only at run time beside the `jsonschema` crate.
//!
//! With a file of MCP tool definitions, one a line, it also times loading the first 1,000 of them.

mod workloads;

use std::hint::black_box;

use riffer_benches::{cells, compare, run};
use riffer_runtime::dynamic::Schema;
use riffer_runtime::{Options, Recover};
use serde_json::Value;
use workloads::Workload;

fn reading() {
    println!(
        "| Call | Bytes | parse to a `Value` | riffer | at `Lossless` | parse + jsonschema |\n|---|--:|--:|--:|--:|--:|"
    );
    for Workload {
        name,
        schema: source,
        call: text,
        mistaken,
    } in workloads::all()
    {
        let sent = mistaken.as_ref().unwrap_or(&text);
        let schema = Schema::new(&source).expect("a schema");
        let validator = jsonschema::validator_for(&source).expect("a schema");
        let parse = || black_box(&text).parse::<Value>().expect("JSON");
        let read = |level| {
            schema
                .read(black_box(sent), &Options::new().recover(level))
                .expect("a readable call")
                .value
        };
        assert!(read(Recover::Lossless) == parse() && validator.is_valid(&parse()));
        let validates = mistaken
            .is_none()
            .then(|| run(|| validator.is_valid(&parse())));
        let contenders = [
            Some(run(|| read(Recover::Arrays))),
            Some(run(|| read(Recover::Lossless))),
            validates,
        ];
        let (seconds, ratios) = compare(&run(parse), &contenders);
        println!(
            "| {name} | {} | {:.2} µs | {} |",
            sent.len(),
            seconds * 1e6,
            cells(&ratios)
        );
    }
}

fn loading(path: &str) -> Result<(), Box<dyn std::error::Error>> {
    let mut schemas = Vec::new();
    for tool in serde_json::Deserializer::from_str(&std::fs::read_to_string(path)?)
        .into_iter::<Value>()
        .take(1000)
    {
        schemas.push(tool?["inputSchema"].take());
    }
    let ours = || {
        schemas
            .iter()
            .filter_map(|schema| Schema::new(schema).ok())
            .count()
    };
    let theirs = || {
        schemas
            .iter()
            .filter_map(|schema| jsonschema::validator_for(schema).ok())
            .count()
    };
    let (seconds, ratios) = compare(&run(theirs), &[Some(run(ours))]);
    println!(
        "\nOf {} tools, jsonschema loads {} in {:.1} ms.",
        schemas.len(),
        theirs(),
        seconds * 1e3
    );
    println!(
        "riffer loads {} in {} of that time.",
        ours(),
        cells(&ratios)
    );
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    reading();
    std::env::args()
        .nth(1)
        .map_or(Ok(()), |path| loading(&path))
}
