//! What the gateway writes to standard error and to `--log`. Neither gets a value from a call.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

/// MCP's limit on a tool's name.
const MAX_NAME: usize = 128;

/// The line is written at once, since the server writes there too. A closed pipe does not stop the relay.
pub fn warn(message: impl Display) {
    _ = io::stderr().write_all(format!("riffer-gateway: {message}\n").as_bytes());
}

pub enum CallLog {
    /// A line for each mistake.
    Stderr,
    /// A JSON line for each call.
    File {
        file: File,
        path: PathBuf,
        has_failed: AtomicBool,
    },
}

#[derive(Serialize)]
pub struct Entry<'a> {
    pub tool: Option<&'a str>,
    pub outcome: Outcome,
    pub mistakes: &'a [Mistake],
}

/// A recovery or an issue, without the value.
#[derive(Serialize)]
pub struct Mistake {
    kind: String,
    path: String,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Valid,
    Recovered,
    Refused,
    Forwarded,
    Unread,
    Cancelled,
}

impl Mistake {
    pub fn new(kind: impl ToString, path: impl ToString) -> Self {
        Self {
            kind: kind.to_string(),
            path: path.to_string(),
        }
    }
}

impl CallLog {
    pub fn open(path: Option<&Path>) -> Result<Self, String> {
        let Some(path) = path else {
            return Ok(Self::Stderr);
        };
        let file = File::options()
            .append(true)
            .create(true)
            .open(path)
            .map_err(|error| cannot_write(path, &error))?;
        Ok(Self::File {
            file,
            path: path.into(),
            has_failed: AtomicBool::new(false),
        })
    }

    /// A log that fails is reported once, and stops no call.
    pub fn record(&self, entry: &Entry<'_>) {
        let Self::File {
            file,
            path,
            has_failed,
        } = self
        else {
            return entry.warn();
        };
        // One write, so that several gateways can share the file.
        let line = serde_json::to_string(entry).expect("its keys are strings") + "\n";
        if let Err(error) = (&*file).write_all(line.as_bytes())
            && !has_failed.swap(true, Ordering::Relaxed)
        {
            warn(cannot_write(path, &error));
        }
    }

    pub fn has_failed(&self) -> bool {
        matches!(self, Self::File { has_failed, .. } if has_failed.load(Ordering::Relaxed))
    }
}

impl Entry<'_> {
    fn warn(&self) {
        let verb = match self.outcome {
            Outcome::Valid | Outcome::Unread | Outcome::Cancelled => return,
            Outcome::Recovered => "recovered",
            Outcome::Refused => "refused for",
            Outcome::Forwarded => "forwarded with",
        };
        for Mistake { kind, path } in self.mistakes {
            warn(format_args!(
                "{:?}: {verb} {kind} at {path}",
                self.tool.unwrap_or_default()
            ));
        }
    }
}

/// Whether a name that the server does not list may be logged. A model may write `grep(pattern="secret")` there.
pub fn is_bare_name(name: &str) -> bool {
    name.len() <= MAX_NAME
        && name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte))
}

fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("cannot write the log {path:?}: {error}")
}
