//! The backend of a notes agent: four tools over an in-memory store. They and the dispatcher are in `notes.rs`.
//!
//! ```text
//! cargo run --example dispatch                        built-in calls
//! cargo run --example dispatch -- FILE                the calls in a file; - is standard input
//! cargo run --example dispatch -- --tools PROVIDER    the tool definitions; add --strict for strict mode
//! ```
//!
//! `--recover LEVEL` reads the calls at `nothing`, `arrays` (the default) or `lossless`.
//!
//! A file is JSON Lines, one array, or pretty-printed values one after another. Each value is one of these:
//!
//! | From | A call | Or what holds calls |
//! |---|---|---|
//! | anywhere | `{"name", "arguments"}`, with text or an object | |
//! | OpenAI Chat, Ollama | `{"function": {"name", "arguments"}}` | a message, a choice, a response |
//! | OpenAI Responses | `{"type": "function_call", "name", "arguments"}` | a response |
//! | Anthropic | `{"type": "tool_use", "name", "input"}` | a message |
//! | Gemini | `{"functionCall": {"name", "args"}}` | a content, a candidate, a response |
//! | Bedrock | `{"toolUse": {"name", "input"}}` | a message, a response |
//! | MCP | `{"method": "tools/call", "params": {"name", "arguments"}}` | |
//!
//! The history in a request is read too. Chunks of a stream are not. Arguments reach the reader as they are written,
//! with their repeated keys and digits. No call runs from a response that did not finish, such as one that hit its
//! length limit or was refused: its arguments read as cut off.
//!
//! A value that is broken or is no call is reported, and the rest still run; the exit code is then 1.

#[allow(dead_code, reason = "each example uses a part of it")]
#[path = "../common/mod.rs"]
mod common;
mod notes;
#[path = "../common/raw.rs"]
mod raw;
mod records;
mod wire;

use std::io::{self, Write};
use std::process::ExitCode;

use riffer_runtime::serde_json::Value;
use riffer_runtime::{Options, Provider, Recover, Tool, ToolSet};

use notes::{Call, Notes};

const PROVIDERS: &str =
    "mcp, openai-chat, openai-compatible, openai-responses, anthropic, gemini, bedrock and ollama";
const USAGE: &str = "usage: dispatch [--recover nothing|arrays|lossless] [FILE | -]
       dispatch --tools PROVIDER [--strict]";

fn run_built_in(options: &Options, out: &mut impl Write) -> io::Result<usize> {
    let calls = [
        (
            "A clean call",
            "add_parts",
            r#"{"title": "Trip", "parts": [{"id": 1, "text": "Pack the tent"}]}"#,
        ),
        (
            "An array in a string",
            "add_parts",
            r#"{"title": "Trip", "parts": "[{\"id\": 2, \"text\": \"Buy a map\"}]"}"#,
        ),
        (
            "Several mistakes",
            "add_parts",
            r#"{"titel": "Trip", "parts": "the same", "mode": "quick"}"#,
        ),
        (
            "A call that was cut off",
            "add_parts",
            r#"{"title": "Trip", "mode": "replace", "parts": [{"id": 1}, {"i"#,
        ),
        (
            "A key that the tool lacks",
            "remove_parts",
            r#"{"title": "Trip", "ids": [1, 2], "simulate": true}"#,
        ),
        (
            "A key at the wrong level",
            "remove_parts",
            r#"{"title": "Trip", "ids": [1, 2], "options": {}, "dry_run": true}"#,
        ),
        ("An unknown tool", "serach", r#"{"query": "map"}"#),
        ("No arguments", "list_notes", ""),
    ];
    let mut notes = Notes::default();
    for (heading, name, arguments) in calls {
        writeln!(
            out,
            "# {heading}\n> {name} {arguments}\n{}\n",
            notes.dispatch(name, arguments.into(), options)
        )?;
    }
    Ok(0)
}

/// Gives the number of values that could not be used.
fn run_file(path: &str, options: &Options, out: &mut impl Write) -> io::Result<usize> {
    let mut notes = Notes::default();
    let mut complaints = 0;
    let mut complain = |complaint: String| {
        eprintln!("{complaint}");
        complaints += 1;
    };
    records::for_each(common::open(path)?, |record| {
        for value in record.values().map_err(&mut complain).unwrap_or_default() {
            let calls = wire::calls(value);
            if calls.is_empty() {
                writeln!(out, "# line {}\nno tool call\n", record.line_of(value))?;
            }
            for (place, call) in calls {
                let line = record.line_of(place);
                match call {
                    Ok(call) => writeln!(
                        out,
                        "# line {line}\n{}\n",
                        notes.dispatch(call.name(), call.input(), options)
                    )?,
                    Err(complaint) => complain(format!("line {line}: {complaint}")),
                }
            }
        }
        Ok(())
    })?;
    Ok(complaints)
}

fn print_tools(provider: &str, strict: bool, out: &mut impl Write) -> io::Result<usize> {
    let provider = match provider.to_lowercase().replace(['-', '_'], "").as_str() {
        "mcp" => Provider::Mcp,
        "openai" | "openaichat" => Provider::OpenAiChat,
        "openaicompatible" => Provider::OpenAiCompatible,
        "openairesponses" => Provider::OpenAiResponses,
        "anthropic" => Provider::Anthropic,
        "gemini" => Provider::Gemini,
        "bedrock" => Provider::Bedrock,
        "ollama" => Provider::Ollama,
        _ => return Err(io::Error::other(format!("the providers are {PROVIDERS}"))),
    };
    let define = |tool: &Tool| {
        if strict {
            tool.strict_definition(provider)
        } else {
            Ok(tool.definition(provider))
        }
    };
    let tools: Value = Call::tools()
        .iter()
        .map(define)
        .collect::<Result<_, _>>()
        .map_err(io::Error::other)?;
    writeln!(out, "{tools:#}").map(|()| 0)
}

fn run(mut arguments: Vec<&str>, out: &mut impl Write) -> io::Result<usize> {
    let mut options = Options::new();
    if let Some(flag) = arguments
        .iter()
        .position(|argument| *argument == "--recover")
    {
        options = options.recover(
            match arguments
                .get(flag + 1)
                .map(|level| level.to_lowercase())
                .as_deref()
            {
                Some("nothing") => Recover::Nothing,
                Some("arrays") => Recover::Arrays,
                Some("lossless") => Recover::Lossless,
                _ => {
                    return Err(io::Error::other(
                        "the levels are nothing, arrays and lossless",
                    ));
                }
            },
        );
        arguments.drain(flag..flag + 2);
    }
    match arguments[..] {
        [] => run_built_in(&options, out),
        ["--tools", provider] => print_tools(provider, false, out),
        ["--tools", provider, "--strict"] | ["--strict", "--tools", provider] => {
            print_tools(provider, true, out)
        }
        [path] if path == "-" || !path.starts_with('-') => run_file(path, &options, out),
        _ => Err(io::Error::other(USAGE)),
    }
}

fn main() -> ExitCode {
    let arguments = common::arguments();
    common::exit_code(run(
        arguments.iter().map(String::as_str).collect(),
        &mut io::stdout().lock(),
    ))
}
