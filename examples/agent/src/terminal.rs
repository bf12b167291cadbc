//! What the user sees.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use riffer_runtime::stream::Event;
use riffer_turn::{Turn, TurnEvent};

pub fn preview(event: TurnEvent<'_>) {
    match event {
        TurnEvent::Text(text)
        | TurnEvent::Arguments {
            event: Event::Text { text, .. },
            ..
        } => show(text),
        TurnEvent::Call { name, .. } => show(&format!("\n> {name} ")),
        TurnEvent::Arguments {
            event: Event::Done { value, .. },
            ..
        } if value.is_string() => show(" "),
        _ => {}
    }
}

pub fn result(result: &Result<String, String>) {
    let (Ok(text) | Err(text)) = result;
    line(text);
}

pub fn line(text: &str) {
    show(&format!("\n< {}\n", text.replace('\n', "\n  ")));
}

pub fn ending(turn: &Turn) -> String {
    format!(
        "{:?}: {}",
        turn.stop(),
        turn.stop_reason().unwrap_or("the stream ended early")
    )
}

pub fn exit(outcome: Result<(), Box<dyn Error>>) -> ExitCode {
    show("\n");
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{}", printable(&error.to_string()));
            ExitCode::FAILURE
        }
    }
}

/// The loop goes on if nobody is watching, as under `| head`.
fn show(text: &str) {
    let mut out = io::stdout();
    _ = out
        .write_all(printable(text).as_bytes())
        .and_then(|()| out.flush());
}

/// A terminal would obey the control characters that a model writes.
fn printable(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() && c != '\n' && c != '\t',
        "\u{fffd}",
    )
}
