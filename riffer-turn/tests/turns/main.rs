//! Turns of every provider, through the public API.

mod anthropic;
mod bad_input;
mod bedrock;
mod cases;
mod chat;
mod gemini;
mod history;
mod invariants;
mod limits;
mod misplaced;
mod ollama;
mod outcome;
mod properties;
mod responses;
mod results;
mod saving;
mod wire;

use riffer_runtime::{Options, Provider, ToolParams};
use riffer_turn::{Stop, Turn, TurnStream};
use serde_json::Value;

fn whole(provider: Provider, body: Value) -> Turn {
    Turn::from_response(provider, &body.to_string()).unwrap()
}

fn from_bytes(provider: Provider, body: impl AsRef<[u8]>) -> Turn {
    let mut stream = TurnStream::new(provider, &Options::new());
    stream.push(body.as_ref(), |_| {});
    stream.finish()
}

fn streamed(provider: Provider, events: &[Value]) -> Turn {
    from_bytes(provider, wire::frame(provider, events))
}

fn ending(turn: &Turn) -> (Stop, &str) {
    (turn.stop(), turn.stop_reason().unwrap_or_default())
}

/// Each call as `name arguments`, with the error in place of arguments that cannot be read.
fn calls(turn: &Turn) -> Vec<String> {
    let read = |input| match Value::from_input(input, &Options::new()) {
        Ok(parsed) => parsed.value.to_string(),
        Err(error) => error.issues()[0].kind().to_string(),
    };
    turn.calls()
        .iter()
        .map(|call| format!("{} {}", call.name(), read(call.input())))
        .collect()
}

/// The history in which the first call gave `ok`, and the others failed with `no`.
fn answered(turn: &Turn) -> Value {
    let calls = turn.calls().iter().enumerate();
    turn.messages(calls.map(|(index, call)| {
        if index == 0 {
            call.output("ok")
        } else {
            call.error("no")
        }
    }))
    .unwrap()
    .into()
}
