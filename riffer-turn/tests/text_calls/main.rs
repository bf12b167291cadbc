//! Calls written as text.
//!
//! A line of `cases.jsonl` is a finished turn's `input`, the `calls` that the tools in `tools.json` read from it at the
//! default level, and perhaps the `text` that is left and whether a call is `noticed`. The inputs are invented, and
//! the results model-labelled.

mod hazards;
mod properties;

use std::sync::LazyLock;

use riffer_runtime::dynamic::{Call, Tool, Toolbox};
use riffer_runtime::{Options, Provider, Recover};
use riffer_turn::{Stop, Turn};
use serde_json::{Value, json};

static TOOLS: LazyLock<Toolbox> = LazyLock::new(|| {
    let mut tools = Toolbox::new();
    for listed in serde_json::from_str::<Vec<Value>>(include_str!("tools.json")).unwrap() {
        tools.add(Tool::from_mcp(&listed).unwrap()).unwrap();
    }
    tools
});
static DEFINITIONS: LazyLock<Vec<Value>> =
    LazyLock::new(|| TOOLS.definitions(Provider::OpenAiChat));

fn turn(text: &str) -> Turn {
    Turn::from_text(text, Stop::Finished).with_text_calls(&DEFINITIONS)
}

/// Each call as `{name, arguments}` or `{error}`.
fn read(turn: &Turn, level: Recover) -> Vec<Value> {
    let options = Options::new().recover(level);
    let calls =
        turn.calls().iter().map(
            |call| match TOOLS.read(call.name(), call.input(), &options) {
                Ok(parsed) => {
                    let Call::Dynamic { name, arguments } = parsed.value;
                    json!({"name": name, "arguments": arguments})
                }
                Err(error) => json!({"error": error.issues()[0].kind()}),
            },
        );
    calls.collect()
}

#[test]
fn every_case_gives_its_calls_and_text() {
    for line in include_str!("cases.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let (id, input) = (&case["id"], case["input"].as_str().unwrap());
        let turn = turn(input);
        assert_eq!(json!(read(&turn, Recover::Arrays)), case["calls"], "{id}");
        let noticed = case["noticed"]
            .as_bool()
            .unwrap_or(!turn.calls().is_empty());
        let plain = Turn::from_text(input, Stop::Finished);
        assert_eq!(plain.has_call_in_text(), noticed, "{id}");
        if turn.calls().is_empty() {
            assert_eq!(turn.text(), plain.text(), "{id}");
        } else if let Some(text) = case["text"].as_str() {
            assert_eq!(turn.text(), text, "{id}");
        }
    }
}
