//! Times each hostile input at its full size and at a tenth of it. Run it under a memory cap:
//! `ulimit -v 1048576`. An argument picks the inputs whose name contains it.

#[path = "../../../tests/support/hostile/mod.rs"]
mod hostile;

use std::time::Instant;

/// The best of three runs, in milliseconds.
fn time(case: &hostile::Case, input: &str) -> f64 {
    let once = |_| {
        let start = Instant::now();
        assert_eq!(case.run(input), Ok(()), "{}", case.name);
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..3).map(once).fold(f64::INFINITY, f64::min)
}

fn main() {
    println!("| Input | Size | Time | Over a tenth of the size |\n|---|--:|--:|--:|");
    let filter = std::env::args().nth(1).unwrap_or_default();
    for case in hostile::cases().filter(|case| case.name.contains(&filter)) {
        let tenth = time(case, &(case.input)(case.size / 10));
        let input = (case.input)(case.size);
        let full = time(case, &input);
        println!(
            "| {} | {:.1} MB | {full:.1} ms | {:.1} |",
            case.name,
            input.len() as f64 / 1e6,
            full / tenth
        );
    }
}
