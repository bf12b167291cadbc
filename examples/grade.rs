//! Reads the verdicts from a file of judge replies and counts them.
//!
//! ```text
//! cargo run --example grade -- PRESET         built-in samples
//! cargo run --example grade -- PRESET FILE    JSON Lines, each a string or {"reply": "..."}; - is standard input
//! cargo run --example grade -- --choice PASS --choice OK=PASS --choice FAIL --label Result FILE
//! cargo run --example grade -- --scale 1..5 --label Score FILE
//! ```

mod common;

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;

use riffer_runtime::verdict::{self, Reader, VerdictErrorKind};

use common::Failure;

const USAGE: &str =
    "usage: grade READER [--label WORD]... [--json-key KEY]... [--strict] [FILE | -]
READER is one of:
  simple_qa, frames, browse_comp, fin_search_comp, mt_bench_score, mt_bench_pair
  --choice SPELLING[=VALUE], once for each spelling
  --scale LOW..HIGH
Without a file, a preset reads its own samples, and the others read standard input.";

fn usage(complaint: impl Display) -> io::Error {
    io::Error::other(format!("{complaint}\n{USAGE}"))
}

/// The command line.
#[derive(Default)]
struct Request {
    /// Each spelling with the value that it is counted as.
    choices: Vec<(String, String)>,
    scale: Option<RangeInclusive<f64>>,
    labels: Vec<String>,
    keys: Vec<String>,
    strict: bool,
    /// The preset, if any, and then the file.
    operands: Vec<String>,
}

impl Request {
    fn parse(arguments: Vec<String>) -> io::Result<Self> {
        let mut request = Self::default();
        let mut arguments = arguments.into_iter();
        while let Some(argument) = arguments.next() {
            let mut value = || {
                let value = arguments
                    .next()
                    .filter(|value| !value.is_empty() && !value.starts_with("--"));
                value.ok_or_else(|| usage(format!("{argument} needs a value")))
            };
            match argument.as_str() {
                "--choice" => request.choices.push(choice(&value()?)),
                "--scale" => request.scale = Some(scale(&value()?)?),
                "--label" => request.labels.push(value()?),
                "--json-key" => request.keys.push(value()?),
                "--strict" => request.strict = true,
                option if option.starts_with("--") => {
                    return Err(usage(format!("unknown option {option}")));
                }
                _ => request.operands.push(argument),
            }
        }
        Ok(request)
    }

    fn refine<T>(&self, reader: Reader<T>) -> Reader<T> {
        let reader = self
            .labels
            .iter()
            .fold(reader, |reader, label| reader.label(label));
        let reader = self
            .keys
            .iter()
            .fold(reader, |reader, key| reader.json_key(key));
        if self.strict { reader.strict() } else { reader }
    }
}

/// The last `=` counts, so `A=B=tie` is the spelling `A=B`.
fn choice(text: &str) -> (String, String) {
    let (spelling, value) = text.rsplit_once('=').unwrap_or((text, text));
    (spelling.to_owned(), value.to_owned())
}

fn scale(text: &str) -> io::Result<RangeInclusive<f64>> {
    let range = text
        .split_once("..")
        .and_then(|(low, high)| Some(low.parse().ok()?..=high.parse().ok()?));
    range
        .filter(|range| !range.is_empty())
        .ok_or_else(|| usage(format!("expected a scale such as 1..5, got {text}")))
}

/// Abstentions and unreadable replies have counts of their own. They say nothing about the answer that was judged.
struct Tally<T> {
    verdicts: Vec<(T, usize)>,
    contested: usize,
    /// Replies whose statements disagree, so that the reader takes none of them.
    abstained: usize,
    unreadable: BTreeMap<&'static str, usize>,
}

impl<T: Clone + Debug + PartialOrd> Tally<T> {
    fn add(&mut self, number: usize, reader: &Reader<T>, reply: &str) -> io::Result<()> {
        let verdict = match reader.read(reply) {
            Ok(verdict) => verdict,
            Err(error) if error.kind() == VerdictErrorKind::Ambiguous => {
                self.abstained += 1;
                return writeln!(io::stdout(), "{number}: abstained ({})", error.kind());
            }
            Err(error) => {
                *self.unreadable.entry(error.kind().as_str()).or_default() += 1;
                return writeln!(io::stdout(), "{number}: unreadable ({})", error.kind());
            }
        };
        let at = self
            .verdicts
            .partition_point(|(value, _)| *value < verdict.value);
        match self.verdicts.get_mut(at) {
            Some((value, count)) if *value == verdict.value => *count += 1,
            _ => self.verdicts.insert(at, (verdict.value.clone(), 1)),
        }
        self.contested += usize::from(verdict.contested);
        let contested = if verdict.contested { ", contested" } else { "" };
        writeln!(
            io::stdout(),
            "{number}: {:?} ({}{contested})",
            verdict.value,
            verdict.source
        )
    }

    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out)?;
        self.verdicts
            .iter()
            .try_for_each(|(value, count)| writeln!(out, "{value:?}: {count}"))?;
        writeln!(
            out,
            "contested: {}\nabstained: {}\nunreadable: {}",
            self.contested,
            self.abstained,
            self.unreadable.values().sum::<usize>()
        )?;
        self.unreadable
            .iter()
            .try_for_each(|(kind, count)| writeln!(out, "  {kind}: {count}"))
    }
}

fn grade<T: Clone + Debug + PartialOrd>(
    reader: Reader<T>,
    path: Option<&str>,
    samples: &[&str],
) -> io::Result<usize> {
    let mut tally = Tally {
        verdicts: Vec::new(),
        contested: 0,
        abstained: 0,
        unreadable: BTreeMap::new(),
    };
    let bad_lines = match path {
        Some(path) => common::for_each_line(path, |number, line| {
            let reply = [&line, &line["reply"], &line["text"], &line["input"]]
                .into_iter()
                .find_map(|reply| reply.as_str());
            let reply = reply.ok_or(Failure::Line(
                r#"expected a string, or an object with a string "reply", "text" or "input""#,
            ))?;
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

fn run(request: &Request) -> io::Result<usize> {
    let operands: Vec<_> = request.operands.iter().map(String::as_str).collect();
    let path = operands.first().copied().or(Some("-"));
    match (
        request.choices.as_slice(),
        &request.scale,
        operands.as_slice(),
    ) {
        ([], None, [preset]) => run_preset(request, preset, None),
        ([], None, [preset, path]) => run_preset(request, preset, Some(path)),
        ([], Some(scale), [] | [_]) => {
            grade(request.refine(verdict::score(scale.clone())), path, &[])
        }
        (choices @ [_, _, ..], None, [] | [_]) => grade(
            request.refine(verdict::choices(choices.to_vec())),
            path,
            &[],
        ),
        _ => Err(usage(
            "expected a preset, a scale or at least two choices, and at most one file",
        )),
    }
}

fn run_preset(request: &Request, preset: &str, path: Option<&str>) -> io::Result<usize> {
    match preset.replace('-', "_").as_str() {
        "simple_qa" => {
            let samples = [
                "Based on the target, it matches.\nA",
                "Answer: A\nNo, the year is off.\nAnswer: B",
                "Hard to say.",
            ];
            grade(request.refine(verdict::simple_qa()), path, &samples)
        }
        "frames" => {
            let samples = [
                "It is FALSE that they differ.\nDecision: TRUE",
                "The dates differ, so it is FALSE.",
                "Decision: TRUE\nOn reflection, it is FALSE.",
                "Decision: [TRUE|FALSE]",
            ];
            grade(request.refine(verdict::frames()), path, &samples)
        }
        "browse_comp" => {
            let samples = [
                "reasoning: same city\n**correct**: yes",
                "correct: no\nconfidence: 90%",
                "reasoning: yes, the na",
            ];
            grade(request.refine(verdict::browse_comp()), path, &samples)
        }
        "fin_search_comp" => {
            let samples = [
                r#"<think>{"answer_score": 1}?</think>{"answer_score": 0}"#,
                r#"{"score": 1}"#,
                r#"{"answer_score":"#,
            ];
            grade(request.refine(verdict::fin_search_comp()), path, &samples)
        }
        "mt_bench_score" => grade(
            request.refine(verdict::mt_bench_score()),
            path,
            &["Thorough.\nRating: [[8.5]]", "評価：[[９]]", "Rating: 7-8"],
        ),
        "mt_bench_pair" => grade(
            request.refine(verdict::mt_bench_pair()),
            path,
            &["B is clearer. [[B]]", "Neither wins. [[C]]", "A is better."],
        ),
        _ => Err(usage(format!("unknown preset {preset}"))),
    }
}

fn main() -> ExitCode {
    common::exit_code(Request::parse(common::arguments()).and_then(|request| run(&request)))
}
