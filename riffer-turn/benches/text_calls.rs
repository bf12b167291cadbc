//! Looking for calls in hostile text, at two sizes: `cargo bench -p riffer-turn --bench text_calls`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use riffer_turn::{Stop, Turn};
use serde_json::json;

const MEGABYTE: usize = 1 << 20;

/// Each is repeated to fill the text.
const UNITS: [&str; 24] = [
    "Plain prose, with no marker in it. ",
    "<",
    "<tool_call>",
    "a <tool_call> ",
    "<tool_call>{\"name\": \"",
    "<tool_call>run<arg_key></arg_value></tool_call>",
    "<function=run><parameter=command>",
    "<invoke name=\"run\">",
    "<｜DSML｜invoke name=\"run\"><｜DSML｜parameter name=\"",
    "<|tool_call_begin|>",
    "<｜tool▁call▁begin｜>run<｜tool▁sep｜>{",
    "[TOOL_CALLS]run[ARGS]{\"",
    "[TOOL_CALLS]run[ARGS]{}",
    "<function=run><parameter=command>ls</parameter></function></think>",
    "<think><function=run><parameter=command></think>",
    "<think>",
    "`<function=run><parameter=command>` ",
    "` `` ``` ",
    "> <tool_call>{\n",
    "```\n",
    "```sh\n",
    "<pre><!-- </pre>",
    "a\n\n    <think></think>",
    "\"[TOOL_CALLS]run[ARGS]{}\" ",
];

fn fastest(unit: &str, bytes: usize) -> Duration {
    let text = unit.repeat(bytes / unit.len());
    let time = |_| {
        let start = Instant::now();
        black_box(
            Turn::from_text(&text, Stop::Finished)
                .with_text_calls(&[json!({"function": {"name": "run"}})]),
        );
        start.elapsed()
    };
    (0..5).map(time).min().unwrap_or_default()
}

fn main() {
    println!("| Repeated | 1 MiB | Four times the text |\n|---|---|---|");
    for unit in UNITS {
        let short = fastest(unit, MEGABYTE);
        let growth = fastest(unit, 4 * MEGABYTE).div_duration_f64(short);
        println!("| {unit:?} | {short:.1?} | {growth:.1} |");
    }
}
