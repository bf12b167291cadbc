//! The tools, over notes in memory.

use riffer_runtime::ToolSet;

#[derive(ToolSet)]
pub enum Call {
    /// Adds notes.
    Add {
        /// One short text for each note.
        #[riffer(min_len = 1)]
        notes: Vec<String>,
    },
    /// Lists all notes.
    List,
    /// Deletes notes.
    Delete {
        /// Only the notes that contain this. Without it, all are deleted.
        containing: Option<String>,
    },
}

#[derive(Default)]
pub struct Notes(Vec<String>);

impl Notes {
    pub fn run(&mut self, call: Call) -> String {
        match call {
            Call::Add { notes } => self.0.extend(notes),
            Call::List => {}
            Call::Delete { containing } => {
                self.0
                    .retain(|note| containing.as_ref().is_some_and(|text| !note.contains(text)));
            }
        }
        format!("The notes are now {:?}", self.0)
    }
}
