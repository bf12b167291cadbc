//! A small blocking agent loop for local models, or any server with OpenAI's Chat API. With no URL, it talks to a
//! scripted server of its own. `examples/host` has the rest: MCP tools, approvals and a typed answer.
//!
//! ```text
//! cargo run -p agent
//! API_KEY=… cargo run -p agent -- --url http://localhost:8080/v1 --model NAME "Note that I need a tent."
//! ```
//!
//! `--text-calls` also runs the calls that the model writes as text, and so any that it copies from a tool's result.

mod notes;
mod script;

use std::error::Error;
use std::io::Read;
use std::process::ExitCode;

use example_support::{scripted, terminal};
use riffer_runtime::stream::Event;
use riffer_runtime::{Options, Provider, Recover, ToolSet};
use riffer_turn::{Stop, ToolCall, ToolResult, Turn, TurnEvent, TurnStream};
use serde_json::{Value, json};

use notes::{Call, Notes};

const USAGE: &str = "usage: agent [--url BASE_URL] [--model NAME] [--text-calls] [PROMPT]";
const PROVIDER: Provider = Provider::OpenAiCompatible;
const OPTIONS: Options = Options::new().recover(Recover::Lossless);
const MAX_TURNS: usize = 20;
/// How many turns in a row may go wrong.
const MAX_RETRIES: usize = 3;

/// Sends one request, and shows the answer while it streams.
fn ask(url: &str, request: &Value) -> Result<Turn, ureq::Error> {
    // The stream reads an error's body too, and so gives the server's own message.
    let post = ureq::post(format!("{}/chat/completions", url.trim_end_matches('/')));
    let mut post = post
        .config()
        .http_status_as_error(false)
        .build()
        .content_type("application/json");
    if let Ok(key) = std::env::var("API_KEY") {
        post = post.header("authorization", format!("Bearer {key}"));
    }
    let mut body = post.send(request.to_string())?.into_body().into_reader();
    let mut stream = TurnStream::new(PROVIDER, &OPTIONS);
    let mut buffer = [0; 8192];
    // A read error only ends the stream: the turn then says that it was interrupted.
    while let Ok(length @ 1..) = body.read(&mut buffer) {
        stream.push(&buffer[..length], preview);
    }
    Ok(stream.finish())
}

fn preview(event: TurnEvent<'_>) {
    match event {
        TurnEvent::Text(text) => terminal::show(text),
        TurnEvent::Call { name, .. } => terminal::show(&format!("\n> {name} ")),
        TurnEvent::Arguments { event, .. } => match event {
            Event::Text { text, .. } => terminal::show(text),
            Event::Done { value, .. } if value.is_string() => terminal::show(" "),
            _ => {}
        },
        _ => {}
    }
}

fn answer(call: &ToolCall, notes: &mut Notes) -> ToolResult {
    let result = match Call::from_call_with(call.name(), call.input(), &OPTIONS) {
        Ok(parsed) => call.output(notes.run(parsed.value)),
        Err(error) => call.error(error.feedback_with_signature()),
    };
    terminal::result(&result.text());
    result
}

fn ending(turn: &Turn) -> String {
    let reason = turn.stop_reason().unwrap_or("the stream ended early");
    format!("{:?}: {reason}", turn.stop())
}

fn run(mut flags: pico_args::Arguments) -> Result<(), Box<dyn Error>> {
    let url = flags
        .opt_value_from_str("--url")?
        .map_or_else(|| scripted::serve(script::reply), Ok)?;
    let model: String = flags
        .opt_value_from_str("--model")?
        .unwrap_or_else(|| "default".into());
    let reads_text_calls = flags.contains("--text-calls");
    let prompt: String = flags
        .opt_free_from_str()?
        .unwrap_or_else(|| "Note what I need for camping.".into());
    if prompt.starts_with('-') || !flags.finish().is_empty() {
        return Err(USAGE.into());
    }
    let tools = Call::definitions(PROVIDER);
    let mut history = vec![json!({"role": "user", "content": prompt})];
    let mut notes = Notes::default();
    let mut retries = 0;
    for _ in 0..MAX_TURNS {
        let turn = ask(
            &url,
            &json!({"model": model, "messages": history, "tools": tools, "stream": true}),
        )?;
        let turn = if reads_text_calls {
            turn.with_text_calls(&tools)
        } else {
            turn
        };
        let calls = turn.calls().iter();
        let results: Vec<_> = calls.map(|call| answer(call, &mut notes)).collect();
        let mut went_wrong =
            turn.stop() != Stop::Finished || results.iter().any(ToolResult::is_error);
        let messages = turn.messages(results)?;
        match turn.stop() {
            Stop::Refused | Stop::Failed => return Err(ending(&turn).into()),
            // Nothing of it ran, so the same request can be sent again.
            Stop::Interrupted if turn.calls().is_empty() => terminal::result(&ending(&turn)),
            _ if !turn.calls().is_empty() => history.extend(messages),
            _ if turn.has_call_in_text() => {
                history.extend(messages);
                history.push(json!({"role": "user", "content": "That call was only text. Make it as a tool call."}));
                went_wrong = true;
            }
            _ => return Ok(()),
        }
        retries = if went_wrong { retries + 1 } else { 0 };
        if retries > MAX_RETRIES {
            return Err(format!("gave up after {MAX_RETRIES} retries").into());
        }
    }
    Err(format!("gave up after {MAX_TURNS} turns").into())
}

fn main() -> ExitCode {
    let outcome = run(pico_args::Arguments::from_env());
    terminal::show("\n");
    outcome.map_or_else(terminal::fail, |()| ExitCode::SUCCESS)
}
