//! The backend of a notes agent: four tools over an in-memory store.
//!
//! ```text
//! cargo run --example dispatch                        built-in calls
//! cargo run --example dispatch -- FILE                JSON Lines of {"name": ..., "arguments": ...}; - is standard input
//! cargo run --example dispatch -- --tools PROVIDER    the tool definitions; add --strict for strict mode
//! ```

mod common;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::process::ExitCode;

use riffer_runtime::serde_json::Value;
use riffer_runtime::{Input, Options, Provider, Tool, ToolParams, ToolSet};

use common::Failure;

#[derive(ToolSet)]
enum Call {
    AddParts(AddParts),
    /// Finds the parts whose text contains a phrase.
    Search {
        /// The phrase, in any case.
        #[riffer(min_len = 1)]
        query: String,
        /// How many parts to give at most.
        #[riffer(default = 10, min = 1, max = 100)]
        limit: usize,
    },
    /// Removes parts from a note.
    RemoveParts {
        title: String,
        ids: Vec<u32>,
    },
    /// Lists the notes.
    ListNotes,
}

/// Adds parts to a note, creating the note if it is new.
#[derive(ToolParams)]
struct AddParts {
    /// Title of the note.
    #[riffer(min_len = 1, max_len = 80)]
    title: String,
    parts: Vec<Part>,
    #[riffer(default = Mode::Append)]
    mode: Mode,
}

#[derive(ToolParams)]
struct Part {
    /// Unique within the note. A part with the same id is overwritten.
    id: u32,
    #[riffer(default)]
    text: String,
}

#[derive(PartialEq, ToolParams)]
#[riffer(rename_all = "snake_case")]
enum Mode {
    /// Keep the note's other parts.
    Append,
    /// Drop the note's other parts.
    Replace,
}

#[derive(Default)]
struct Notes(BTreeMap<String, BTreeMap<u32, String>>);

impl Notes {
    fn run(&mut self, call: Call) -> String {
        match call {
            Call::AddParts(AddParts { title, parts, mode }) => {
                let note = self.0.entry(title.clone()).or_default();
                if mode == Mode::Replace {
                    note.clear();
                }
                note.extend(parts.into_iter().map(|part| (part.id, part.text)));
                summary(&title, note)
            }
            Call::Search { query, limit } => {
                let parts =
                    self.0.iter().flat_map(|(title, note)| note.iter().map(move |(id, text)| (title, id, text)));
                let found = parts.filter(|(.., text)| text.to_lowercase().contains(&query.to_lowercase())).take(limit);
                list(found.map(|(title, id, text)| format!("{title:?} part {id}: {text:?}")), "nothing found")
            }
            Call::RemoveParts { title, ids } => match self.0.get_mut(&title) {
                Some(note) => {
                    note.retain(|id, _| !ids.contains(id));
                    summary(&title, note)
                }
                None => "no note has that title".into(),
            },
            Call::ListNotes => list(self.0.iter().map(|(title, note)| summary(title, note)), "no notes"),
        }
    }

    /// The dispatcher: a call either runs, or the model is told what to fix.
    fn dispatch(&mut self, name: &str, arguments: Input<'_>) -> String {
        match Call::from_call_with(name, arguments, &Options::new()) {
            Ok(parsed) => {
                let recovered =
                    parsed.recoveries.iter().map(|it| format!("(recovered {} at {})\n", it.kind(), it.path()));
                let ignored = parsed.ignored.iter().map(|path| format!("(ignored {path})\n"));
                recovered.chain(ignored).collect::<String>() + &self.run(parsed.value)
            }
            Err(error) => error.feedback(),
        }
    }
}

fn summary(title: &str, note: &BTreeMap<u32, String>) -> String {
    format!("{title:?} has {} part{}", note.len(), if note.len() == 1 { "" } else { "s" })
}

fn list(lines: impl Iterator<Item = String>, if_empty: &str) -> String {
    lines.reduce(|all, line| all + "\n" + &line).unwrap_or_else(|| if_empty.into())
}

fn run_built_in(out: &mut impl Write) -> io::Result<usize> {
    let calls = [
        ("A clean call", "add_parts", r#"{"title": "Trip", "parts": [{"id": 1, "text": "Pack the tent"}]}"#),
        (
            "An array in a string",
            "add_parts",
            r#"{"title": "Trip", "parts": "[{\"id\": 2, \"text\": \"Buy a map\"}]"}"#,
        ),
        ("Several mistakes", "add_parts", r#"{"titel": "Trip", "parts": "the same", "mode": "quick"}"#),
        ("A call that was cut off", "add_parts", r#"{"title": "Trip", "mode": "replace", "parts": [{"id": 1}, {"i"#),
        ("An unknown tool", "serach", r#"{"query": "map"}"#),
        ("No arguments", "list_notes", ""),
    ];
    let mut notes = Notes::default();
    for (heading, name, arguments) in calls {
        writeln!(out, "# {heading}\n> {name} {arguments}\n{}\n", notes.dispatch(name, arguments.into()))?;
    }
    Ok(0)
}

fn run_file(path: &str, out: &mut impl Write) -> io::Result<usize> {
    let mut notes = Notes::default();
    common::for_each_line(path, |number, line| {
        let name = line["name"].as_str().ok_or(Failure::Line(r#"expected an object with a string "name""#))?;
        let arguments = match line.get("arguments") {
            Some(Value::String(text)) => Input::Json(text),
            None if ["args", "input", "parameters", "params"].iter().any(|key| line.get(key).is_some()) => {
                return Err(Failure::Line(r#"expected the arguments under "arguments""#));
            }
            object_or_absent => object_or_absent.into(),
        };
        Ok(writeln!(out, "# line {number}\n{}\n", notes.dispatch(name, arguments))?)
    })
}

fn print_tools(provider: &str, strict: bool, out: &mut impl Write) -> io::Result<usize> {
    let provider = match provider.to_lowercase().replace(['-', '_'], "").as_str() {
        "mcp" => Provider::Mcp,
        "openai" | "openaichat" => Provider::OpenAiChat,
        "openairesponses" => Provider::OpenAiResponses,
        "anthropic" => Provider::Anthropic,
        "gemini" => Provider::Gemini,
        _ => {
            return Err(io::Error::other("the providers are mcp, openai-chat, openai-responses, anthropic and gemini"));
        }
    };
    let define = |tool: &Tool| if strict { tool.strict_definition(provider) } else { Ok(tool.definition(provider)) };
    let tools: Value = Call::tools().iter().map(define).collect::<Result<_, _>>().map_err(io::Error::other)?;
    writeln!(out, "{tools:#}").map(|()| 0)
}

fn main() -> ExitCode {
    let arguments = common::arguments();
    let out = &mut io::stdout().lock();
    common::exit_code(match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => run_built_in(out),
        ["--tools", provider] => print_tools(provider, false, out),
        ["--tools", provider, "--strict"] => print_tools(provider, true, out),
        [path] if path == "-" || !path.starts_with('-') => run_file(path, out),
        _ => Err(io::Error::other("usage: dispatch [FILE | - | --tools PROVIDER [--strict]]")),
    })
}
