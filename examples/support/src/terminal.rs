//! Prints a model's or a tool's text so that it stays text.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

/// Prints a piece of text at once. The program goes on if nobody is watching, as under `| head`.
pub fn show(text: &str) {
    let mut out = io::stdout();
    _ = out
        .write_all(printable(text).as_bytes())
        .and_then(|()| out.flush());
}

/// Prints what goes back to the model.
pub fn result(text: &str) {
    show(&format!("\n< {}\n", indented(text.trim_end())));
}

/// Prints the error that ends the program, which may hold a server's words.
pub fn fail(error: impl Display) -> ExitCode {
    eprintln!("{}", printable(&indented(&format!("{error:#}"))));
    ExitCode::FAILURE
}

/// Indents each further line, so that none passes for one of the program's own.
pub fn indented(text: &str) -> String {
    text.replace('\n', "\n  ")
}

fn printable(text: &str) -> String {
    text.replace(is_obeyed, "\u{fffd}")
}

/// A terminal obeys control characters, and those that change the direction of text.
fn is_obeyed(character: char) -> bool {
    match character {
        '\n' | '\t' => false,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        _ => character.is_control(),
    }
}
