//! Inputs built to exhaust time, memory or stack. The tests check their results and `benches/` times them.

pub mod arguments;
mod definitions;
mod replies;
mod schemas;

use riffer_runtime::{Input, Options, Recover, ToolParams};

pub fn cases() -> impl Iterator<Item = &'static Case> {
    [
        arguments::CASES,
        definitions::CASES,
        replies::CASES,
        schemas::CASES,
    ]
    .into_iter()
    .flatten()
}

pub struct Case {
    pub name: &'static str,
    /// The size that the benchmark passes to `input`.
    pub size: usize,
    pub input: fn(usize) -> String,
    /// Gives `ok`, or the feedback.
    read: fn(&str) -> String,
    expected: &'static str,
}

impl Case {
    /// Fails with the result if it is not the expected one, or is 4 KB or more.
    pub fn run(&self, input: &str) -> Result<(), String> {
        let result = (self.read)(input);
        if result.contains(self.expected) && result.len() < 4000 {
            Ok(())
        } else {
            Err(result)
        }
    }
}

const OK: &str = "all is well";

fn read<T: ToolParams>(input: Input<'_>) -> String {
    T::from_input(input, &Options::new().recover(Recover::Lossless))
        .map_or_else(|error| error.feedback(), |_| OK.into())
}

fn list(item: &str, count: usize) -> String {
    format!("[{}]", vec![item; count].join(","))
}

fn nest(open: &str, inside: &str, close: &str, levels: usize) -> String {
    open.repeat(levels) + inside + &close.repeat(levels)
}

fn fill(piece: &str, bytes: usize) -> String {
    piece.repeat(bytes / piece.len())
}

const M: usize = 1_000_000;

const fn case(
    name: &'static str,
    size: usize,
    input: fn(usize) -> String,
    read: fn(&str) -> String,
    expected: &'static str,
) -> Case {
    Case {
        name,
        size,
        input,
        read,
        expected,
    }
}
