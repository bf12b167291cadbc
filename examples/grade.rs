//! Reads the verdicts from a file of judge replies and counts them.
//!
//! ```text
//! cargo run --example grade -- READER         built-in samples
//! cargo run --example grade -- READER FILE    JSON Lines, each a string or {"reply": "..."}; - is standard input
//! ```

mod common;

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::io::{self, Write};
use std::process::ExitCode;

use riffer_runtime::verdict::{self, Reader};

use common::Failure;

const USAGE: &str = "usage: grade READER [FILE | -]
readers: simple_qa, frames, browse_comp, fin_search_comp, mt_bench_score, mt_bench_pair";

/// An unreadable reply has a count of its own. It says nothing about the answer that was judged.
struct Tally<T> {
    verdicts: Vec<(T, usize)>,
    contested: usize,
    unreadable: BTreeMap<&'static str, usize>,
}

impl<T: Clone + Debug + PartialOrd> Tally<T> {
    fn add(&mut self, number: usize, reader: &Reader<T>, reply: &str) -> io::Result<()> {
        let verdict = match reader.read(reply) {
            Ok(verdict) => verdict,
            Err(error) => {
                *self.unreadable.entry(error.kind().as_str()).or_default() += 1;
                return writeln!(io::stdout(), "{number}: unreadable ({})", error.kind());
            }
        };
        let at = self.verdicts.partition_point(|(value, _)| *value < verdict.value);
        match self.verdicts.get_mut(at) {
            Some((value, count)) if *value == verdict.value => *count += 1,
            _ => self.verdicts.insert(at, (verdict.value.clone(), 1)),
        }
        self.contested += usize::from(verdict.contested);
        let contested = if verdict.contested { ", contested" } else { "" };
        writeln!(io::stdout(), "{number}: {:?} ({}{contested})", verdict.value, verdict.source)
    }

    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out)?;
        self.verdicts.iter().try_for_each(|(value, count)| writeln!(out, "{value:?}: {count}"))?;
        writeln!(out, "contested: {}\nunreadable: {}", self.contested, self.unreadable.values().sum::<usize>())?;
        self.unreadable.iter().try_for_each(|(kind, count)| writeln!(out, "  {kind}: {count}"))
    }
}

fn grade<T: Clone + Debug + PartialOrd>(reader: Reader<T>, path: Option<&str>, samples: &[&str]) -> io::Result<usize> {
    let mut tally = Tally { verdicts: Vec::new(), contested: 0, unreadable: BTreeMap::new() };
    let bad_lines = match path {
        Some(path) => common::for_each_line(path, |number, line| {
            let reply =
                [&line, &line["reply"], &line["text"], &line["input"]].into_iter().find_map(|reply| reply.as_str());
            let reply = reply
                .ok_or(Failure::Line(r#"expected a string, or an object with a string "reply", "text" or "input""#))?;
            Ok(tally.add(number, &reader, reply)?)
        })?,
        None => {
            for (sample, number) in samples.iter().zip(1..) {
                writeln!(io::stdout(), "> {sample:?}")?;
                tally.add(number, &reader, sample)?;
            }
            0
        }
    };
    tally.print(&mut io::stdout()).map(|()| bad_lines)
}

fn run(reader: &str, path: Option<&str>) -> io::Result<usize> {
    match reader.replace('-', "_").as_str() {
        "simple_qa" => {
            let samples =
                ["Based on the target, it matches.\nA", "Answer: A\nNo, the year is off.\nAnswer: B", "Hard to say."];
            grade(verdict::simple_qa(), path, &samples)
        }
        "frames" => {
            let samples = [
                "It is FALSE that they differ.\nDecision: TRUE",
                "The dates differ, so FALSE.",
                "Decision: [TRUE|FALSE]",
            ];
            grade(verdict::frames(), path, &samples)
        }
        "browse_comp" => {
            let samples =
                ["reasoning: same city\n**correct**: yes", "correct: no\nconfidence: 90%", "reasoning: yes, the na"];
            grade(verdict::browse_comp(), path, &samples)
        }
        "fin_search_comp" => {
            let samples =
                [r#"<think>{"answer_score": 1}?</think>{"answer_score": 0}"#, r#"{"score": 1}"#, r#"{"answer_score":"#];
            grade(verdict::fin_search_comp(), path, &samples)
        }
        "mt_bench_score" => {
            grade(verdict::mt_bench_score(), path, &["Thorough.\nRating: [[8.5]]", "評価：[[９]]", "Rating: 7-8"])
        }
        "mt_bench_pair" => {
            grade(verdict::mt_bench_pair(), path, &["B is clearer. [[B]]", "Neither wins. [[C]]", "A is better."])
        }
        _ => Err(io::Error::other(USAGE)),
    }
}

fn main() -> ExitCode {
    let arguments = common::arguments();
    common::exit_code(match arguments.as_slice() {
        [reader] => run(reader, None),
        [reader, path] => run(reader, Some(path)),
        _ => Err(io::Error::other(USAGE)),
    })
}
