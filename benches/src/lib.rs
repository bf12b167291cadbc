//! Times contenders against a baseline. They take turns in one process, so that they share the machine's state.

use std::hint::black_box;
use std::time::{Duration, Instant};

const ROUNDS: usize = 101;
const BATCH: Duration = Duration::from_millis(2);

/// Does the work once and drops its result.
pub type Run<'a> = Box<dyn Fn() + 'a>;

pub fn run<'a, T>(work: impl Fn() -> T + 'a) -> Run<'a> {
    Box::new(move || drop(black_box(work())))
}

/// Seconds per call.
fn time(run: &Run<'_>, calls: u32) -> f64 {
    // Otherwise a contender would pay for the state that the one before it left the heap in.
    (0..2).for_each(|_| run());
    let start = Instant::now();
    (0..calls).for_each(|_| run());
    start.elapsed().as_secs_f64() / f64::from(calls)
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// The baseline's median seconds per call, and each contender's median ratio to it.
pub fn compare(baseline: &Run<'_>, contenders: &[Option<Run<'_>>]) -> (f64, Vec<Option<f64>>) {
    let calls = (BATCH.as_secs_f64() / time(baseline, 20)).ceil() as u32;
    let round = |_| {
        (
            time(baseline, calls),
            contenders
                .iter()
                .map(|run| Some(time(run.as_ref()?, calls)))
                .collect(),
        )
    };
    let rounds: Vec<(f64, Vec<_>)> = (0..ROUNDS).map(round).collect();
    let ratio = |column: usize| {
        rounds
            .iter()
            .map(|(base, all)| Some(all[column]? / base))
            .collect::<Option<_>>()
            .map(median)
    };
    (
        median(rounds.iter().map(|(base, _)| *base).collect()),
        (0..contenders.len()).map(ratio).collect(),
    )
}

/// Ratios as cells of a Markdown table, with a dash where a contender cannot do the work.
pub fn cells(ratios: &[Option<f64>]) -> String {
    ratios
        .iter()
        .map(|ratio| ratio.map_or("–".into(), |ratio| format!("{ratio:.2}")))
        .collect::<Vec<_>>()
        .join(" | ")
}
