//! Shows a file while a model writes it, and runs the call only once all of it has been read.
//!
//! This is one call's `Preview` by hand. `examples/agent` gets the same events from a provider's stream.
//!
//! ```text
//! cargo run --example stream
//! ```

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use riffer_runtime::stream::{Event, Preview};
use riffer_runtime::{Input, Options, Recover, Segment, ToolSet};

const OPTIONS: Options = Options::new().recover(Recover::Lossless);
const ARGUMENTS: &str = r#"{"path": "src/main.rs", "content": "fn main() {\n    let guests = [\"Ada\", \"Zo\u00eb\"];\n    for guest in guests {\n        println!(\"Hello, {guest}!\");\n    }\n}\n"}"#;

#[derive(ToolSet)]
enum Call {
    /// Creates or replaces a file.
    WriteFile { path: String, content: String },
}

/// Why the provider says that the turn ended.
enum Finish {
    ToolCall,
    LengthLimit,
}

/// Prints the path once it is complete, and the content as it grows.
fn show(event: Event<'_>, out: &mut impl Write) -> io::Result<()> {
    match event {
        Event::Done { path, value } if path.segments().eq([Segment::Key("path")]) => {
            writeln!(out, "Writing {value}")
        }
        Event::Text { path, text } if path.segments().eq([Segment::Key("content")]) => {
            // A terminal would obey the control characters that a model writes.
            write!(
                out,
                "{}",
                text.replace(
                    |c: char| c.is_control() && c != '\n' && c != '\t',
                    "\u{fffd}"
                )
            )
        }
        _ => Ok(()),
    }
}

/// Plays `text` in the small deltas that a provider sends.
fn replay(text: &str, out: &mut impl Write) -> io::Result<Preview> {
    let pause = Duration::from_millis(if io::stdout().is_terminal() { 50 } else { 0 });
    let mut preview = Preview::new(&OPTIONS);
    for delta in text
        .chars()
        .collect::<Vec<_>>()
        .chunks(5)
        .map(String::from_iter)
    {
        let mut shown = Vec::new();
        preview.push(&delta, |event| {
            show(event, &mut shown).expect("a Vec takes any write")
        });
        out.write_all(&shown)?;
        out.flush()?;
        std::thread::sleep(pause);
    }
    Ok(preview)
}

/// The only way to a `Call` is the ordinary reader, on the whole text of a turn that finished.
fn run(preview: &Preview, finish: Finish, files: &mut BTreeMap<String, String>) -> String {
    let input = match finish {
        Finish::ToolCall => preview.into(),
        Finish::LengthLimit => Input::Interrupted(""),
    };
    match Call::from_call_with("write_file", input, &OPTIONS).map(|parsed| parsed.value) {
        Ok(Call::WriteFile { path, content }) => {
            let result = format!("Ran write_file: {} bytes to {path}", content.len());
            files.insert(path, content);
            result
        }
        Err(error) => format!(
            "Nothing ran. The model is told:\n{}",
            error.feedback_with_signature()
        ),
    }
}

fn play(out: &mut impl Write) -> io::Result<()> {
    for (heading, text, finish) in [
        ("A whole call", ARGUMENTS, Finish::ToolCall),
        (
            "A call that is cut off",
            &ARGUMENTS[..110],
            Finish::LengthLimit,
        ),
    ] {
        let mut files = BTreeMap::new();
        writeln!(out, "# {heading}")?;
        let preview = replay(text, out)?;
        writeln!(out, "\n{}", run(&preview, finish, &mut files))?;
        writeln!(out, "Files in memory: {}\n", files.len())?;
    }
    Ok(())
}

fn main() -> io::Result<()> {
    match play(&mut io::stdout().lock()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}
