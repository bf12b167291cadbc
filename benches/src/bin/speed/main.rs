//! Times each way of reading a call against serde_json with serde's derive, and prints the ratios.
//!
//! An argument picks the workloads whose name contains it. With `--profile` after it, only riffer runs, for a fixed
//! amount of input.

mod contenders;
mod types;
mod workloads;

use riffer_benches::{cells, compare};

use contenders::{COLUMNS, Kind};

const PROFILED_BYTES: usize = 5_000_000;

fn main() {
    let filter = std::env::args().nth(1).unwrap_or_default();
    let workloads = workloads::all()
        .into_iter()
        .filter(|workload| workload.name.contains(&filter));
    if std::env::args().any(|argument| argument == "--profile") {
        for workload in workloads {
            let riffer = workload.contenders[0]
                .as_ref()
                .expect("riffer reads every workload");
            (0..PROFILED_BYTES / workload.bytes).for_each(|_| riffer());
        }
        return;
    }
    println!(
        "| Workload | Bytes | serde_json | {} |\n|---{}|",
        COLUMNS.join(" | "),
        "|--:".repeat(COLUMNS.len() + 2)
    );
    let mut valid = Vec::new();
    for workload in workloads {
        let (seconds, ratios) = compare(&workload.baseline, &workload.contenders);
        println!(
            "| {} | {} | {:.2} µs | {} |",
            workload.name,
            workload.bytes,
            seconds * 1e6,
            cells(&ratios)
        );
        valid.extend((workload.kind == Kind::Valid).then_some(ratios));
    }
    let mean = |column: usize| {
        let logarithms = valid
            .iter()
            .map(|ratios| ratios[column].map(f64::ln))
            .sum::<Option<f64>>();
        logarithms
            .filter(|_| !valid.is_empty())
            .map(|sum| (sum / valid.len() as f64).exp())
    };
    let means: Vec<_> = (0..COLUMNS.len()).map(mean).collect();
    println!(
        "| geometric mean of the {} valid calls as text | | | {} |",
        valid.len(),
        cells(&means)
    );
}
