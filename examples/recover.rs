//! Counts how many recorded calls each level recovers.
//!
//! ```sh
//! cargo run -p riffer-examples --example recover -- calls.jsonl
//! ```
//!
//! Each line is `{"schema": ..., "input": ...}`: a tool's JSON Schema, and a model's arguments as text or as an object.

mod common;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::process::ExitCode;

use common::Failure;
use riffer_runtime::dynamic::Schema;
use riffer_runtime::serde_json::Value;
use riffer_runtime::{Input, Options, Recover};

const USAGE: &str =
    "usage: recover FILE, with {\"schema\": ..., \"input\": ...} on each line; - is standard input";

#[derive(Default)]
struct Counts {
    valid: usize,
    invalid: usize,
    by_arrays: usize,
    by_lossless: usize,
    /// The calls that stay refused, by the kind of their first issue.
    refused: BTreeMap<&'static str, usize>,
}

impl Counts {
    fn add(&mut self, line: &Value) -> Result<(), Failure> {
        let schema = Schema::new(&line["schema"])
            .map_err(|_| Failure::Line("expected a JSON Schema under \"schema\""))?;
        let input = match line
            .get("input")
            .ok_or(Failure::Line("expected the arguments under \"input\""))?
        {
            Value::String(text) => Input::Json(text),
            value => Input::Value(value),
        };
        let read = |level| schema.read(input, &Options::new().recover(level));
        if read(Recover::Nothing).is_ok() {
            self.valid += 1;
            return Ok(());
        }
        self.invalid += 1;
        self.by_arrays += usize::from(read(Recover::Arrays).is_ok());
        match read(Recover::Lossless) {
            Ok(_) => self.by_lossless += 1,
            Err(error) => {
                *self
                    .refused
                    .entry(error.issues()[0].kind().as_str())
                    .or_default() += 1
            }
        }
        Ok(())
    }

    fn print(&self) -> io::Result<()> {
        let mut out = io::stdout().lock();
        writeln!(out, "valid: {}", self.valid)?;
        writeln!(out, "invalid: {}", self.invalid)?;
        writeln!(out, "  recovered at arrays: {}", self.by_arrays)?;
        writeln!(out, "  recovered at lossless: {}", self.by_lossless)?;
        self.refused
            .iter()
            .try_for_each(|(kind, count)| writeln!(out, "  refused as {kind}: {count}"))
    }
}

fn run() -> io::Result<usize> {
    let [path] = &common::arguments()[..] else {
        return Err(io::Error::other(USAGE));
    };
    let mut counts = Counts::default();
    let bad_lines = common::for_each_line(path, |_, line| counts.add(&line))?;
    counts.print()?;
    Ok(bad_lines)
}

fn main() -> ExitCode {
    common::exit_code(run())
}
