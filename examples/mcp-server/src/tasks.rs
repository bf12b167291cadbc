//! The to-do list.

use std::path::PathBuf;
use std::{fs, io};

use riffer_runtime::{ToolParams, serde_json};
use serde::{Deserialize, Serialize};

#[derive(Clone, ToolParams, Serialize, Deserialize)]
pub struct Task {
    /// What is to be done.
    #[riffer(min_len = 1)]
    pub text: String,
    /// 1 is the most urgent.
    #[riffer(default = 3, min = 1, max = 5)]
    pub priority: u8,
}

/// The open tasks, the most urgent first. With a file, they outlive the process.
pub struct Tasks {
    open: Vec<Task>,
    file: Option<PathBuf>,
}

impl Tasks {
    pub fn load(file: Option<PathBuf>) -> io::Result<Self> {
        let open = match &file {
            Some(file) if file.try_exists()? => serde_json::from_slice(&fs::read(file)?)?,
            _ => Vec::new(),
        };
        Ok(Self { open, file })
    }

    pub fn open(&self) -> &[Task] {
        &self.open
    }

    /// Gives how many are open afterwards. A change that cannot be saved is not made.
    pub fn change(&mut self, change: impl FnOnce(&mut Vec<Task>)) -> io::Result<usize> {
        let mut open = self.open.clone();
        change(&mut open);
        open.sort_by_key(|task| task.priority);
        if let Some(file) = &self.file {
            fs::write(file, serde_json::to_vec(&open)?)?;
        }
        self.open = open;
        Ok(self.open.len())
    }

    /// How many have each priority, from 1 to 5.
    pub fn by_priority(&self) -> [usize; 5] {
        [1, 2, 3, 4, 5].map(|priority| {
            let tasks = self.open.iter();
            tasks.filter(|task| task.priority == priority).count()
        })
    }
}
