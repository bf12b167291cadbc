//! The host's own tools, over the files of one directory.

use std::io;
use std::path::Path;

use cap_std::ambient_authority;
use cap_std::fs::Dir;
use riffer_runtime::{Invalid, ToolSet};

/// A larger file would fill the model's context.
const MAX_FILE_BYTES: u64 = 256 * 1024;

/// No call holds the workspace, so the model cannot set it.
#[derive(Debug, ToolSet)]
pub enum FileCall {
    /// Lists a directory.
    #[riffer(read_only, open_world = false)]
    ListFiles {
        /// Relative to the workspace, which is `.`.
        path: String,
    },
    /// Reads a text file.
    #[riffer(read_only, open_world = false)]
    ReadFile {
        /// Relative to the workspace.
        path: String,
    },
    /// Replaces a passage in a text file.
    #[riffer(destructive, open_world = false)]
    EditFile {
        /// Relative to the workspace.
        path: String,
        /// The passage, which has to be in the file exactly once.
        #[riffer(min_len = 1)]
        old: String,
        /// What takes its place.
        new: String,
    },
    /// Deletes a file.
    #[riffer(destructive, open_world = false)]
    DeleteFile {
        /// Relative to the workspace.
        path: String,
    },
}

/// A `Dir` refuses a path that leaves it, by `..`, from the root or through a symbolic link. It does so as it opens
/// the file, so a link that appears after a check is refused too.
pub struct Workspace(Dir);

impl Workspace {
    pub fn open(path: &Path) -> io::Result<Self> {
        Dir::open_ambient_dir(path, ambient_authority()).map(Self)
    }

    /// Whether the call could run now. It changes nothing.
    pub fn check(&self, call: &FileCall) -> Result<(), Invalid> {
        match call {
            FileCall::ListFiles { path } => self.0.open_dir(path).map(drop).map_err(bad_path),
            FileCall::ReadFile { path } => self.text(path).map(drop),
            FileCall::EditFile { path, old, new } => self.edited(path, old, new).map(drop),
            FileCall::DeleteFile { path } => self.file_size(path).map(drop),
        }
    }

    pub fn run(&self, call: FileCall) -> Result<String, Invalid> {
        match call {
            FileCall::ListFiles { path } => Ok(self.list(&path)?),
            FileCall::ReadFile { path } => self.text(&path),
            FileCall::EditFile { path, old, new } => {
                self.0.write(&path, self.edited(&path, &old, &new)?)?;
                Ok("Edited.".into())
            }
            FileCall::DeleteFile { path } => {
                self.0.remove_file(path)?;
                Ok("Deleted.".into())
            }
        }
    }

    fn list(&self, path: &str) -> io::Result<String> {
        let mut names = Vec::new();
        for entry in self.0.read_dir(path)? {
            let entry = entry?;
            let slash = if entry.file_type()?.is_dir() { "/" } else { "" };
            names.push(format!("{}{slash}", entry.file_name().display()));
        }
        names.sort();
        Ok(format!("{names:?}"))
    }

    /// Refuses a pipe or a device too, which could block for ever.
    fn file_size(&self, path: &str) -> Result<u64, Invalid> {
        let metadata = self.0.metadata(path).map_err(bad_path)?;
        if !metadata.is_file() {
            return Err(Invalid::at("path", "is not a file"));
        }
        Ok(metadata.len())
    }

    fn text(&self, path: &str) -> Result<String, Invalid> {
        if self.file_size(path)? > MAX_FILE_BYTES {
            let message = format!("the file has more than {MAX_FILE_BYTES} bytes");
            return Err(Invalid::at("path", message));
        }
        self.0.read_to_string(path).map_err(bad_path)
    }

    fn edited(&self, path: &str, old: &str, new: &str) -> Result<String, Invalid> {
        let text = self.text(path)?;
        if !text.contains(old) {
            return Err(Invalid::at("old", "is not in the file"));
        }
        if text.find(old) != text.rfind(old) {
            return Err(Invalid::at("old", "is in the file more than once"));
        }
        Ok(text.replacen(old, new, 1))
    }
}

fn bad_path(error: io::Error) -> Invalid {
    match error.kind() {
        io::ErrorKind::PermissionDenied => {
            Invalid::at("path", "is outside the workspace, or protected")
        }
        _ => Invalid::at("path", error),
    }
}
