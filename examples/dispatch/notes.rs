//! The tools, and the dispatcher that runs a call or tells the model what to fix.

use std::collections::BTreeMap;

use riffer_runtime::{Input, Options, ToolParams, ToolSet};

#[derive(ToolSet)]
pub enum Call {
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
        options: Option<RemoveOptions>,
    },
    /// Lists the notes.
    ListNotes,
}

/// Adds parts to a note, creating the note if it is new.
#[derive(ToolParams)]
pub struct AddParts {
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

#[derive(ToolParams)]
pub struct RemoveOptions {
    /// Only say how many parts would be removed.
    #[riffer(default)]
    dry_run: bool,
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
pub struct Notes(BTreeMap<String, BTreeMap<u32, String>>);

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
                let parts = self
                    .0
                    .iter()
                    .flat_map(|(title, note)| note.iter().map(move |(id, text)| (title, id, text)));
                let found = parts
                    .filter(|(.., text)| text.to_lowercase().contains(&query.to_lowercase()))
                    .take(limit);
                list(
                    found.map(|(title, id, text)| format!("{title:?} part {id}: {text:?}")),
                    "nothing found",
                )
            }
            Call::RemoveParts {
                title,
                ids,
                options,
            } => match self.0.get_mut(&title) {
                Some(note) if options.is_some_and(|options| options.dry_run) => {
                    format!(
                        "would remove {} of {}",
                        note.keys().filter(|id| ids.contains(id)).count(),
                        note.len()
                    )
                }
                Some(note) => {
                    note.retain(|id, _| !ids.contains(id));
                    summary(&title, note)
                }
                None => "no note has that title".into(),
            },
            Call::ListNotes => list(
                self.0.iter().map(|(title, note)| summary(title, note)),
                "no notes",
            ),
        }
    }

    /// The dispatcher: a call either runs, or the model is told what to fix.
    pub fn dispatch(&mut self, name: &str, arguments: Input<'_>, options: &Options) -> String {
        match Call::from_call_with(name, arguments, options) {
            Ok(parsed) => {
                let recovered = parsed
                    .recoveries
                    .iter()
                    .map(|it| format!("(recovered {} at {})\n", it.kind(), it.path()));
                let ignored = parsed
                    .ignored
                    .iter()
                    .map(|path| format!("(ignored {path})\n"));
                recovered.chain(ignored).collect::<String>() + &self.run(parsed.value)
            }
            Err(error) => error.feedback_with_signature(),
        }
    }
}

fn summary(title: &str, note: &BTreeMap<u32, String>) -> String {
    format!(
        "{title:?} has {} part{}",
        note.len(),
        if note.len() == 1 { "" } else { "s" }
    )
}

fn list(lines: impl Iterator<Item = String>, if_empty: &str) -> String {
    lines
        .reduce(|all, line| all + "\n" + &line)
        .unwrap_or_else(|| if_empty.into())
}
