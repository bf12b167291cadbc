//! Writes the JSON text of a call whose arguments Vertex streams as paths and values.
//!
//! `$.to[0] = "a"` and then `$.urgent = true` give `{"to":["a"` and `],"urgent":true`. Writing text at once, instead
//! of building a tree, lets the call have a preview like any other.

use std::collections::HashSet;

use serde_json::Value;

use crate::json::{Json, string_length};

#[derive(Default)]
pub(super) struct PartialArgs {
    /// The path of the latest value.
    path: Vec<Step>,
    /// For each container along it, the steps that it holds so far.
    containers: Vec<HashSet<Step>>,
    in_string: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Step {
    Key(String),
    Index(usize),
}

impl PartialArgs {
    /// `None` if the piece has no value, or does not follow from those before it.
    pub(super) fn add(&mut self, piece: Json<'_>, text: &mut String) -> Option<()> {
        let path = parse_path(piece.string("jsonPath")?)?;
        let string = piece.get("stringValue");
        if path == self.path && !self.in_string {
            return (string.raw == "\"\"").then_some(());
        }
        if path != self.path {
            self.move_to(path, text)?;
        }
        if !string.is_null() {
            if !std::mem::replace(&mut self.in_string, true) {
                text.push('"');
            }
            text.push_str(string.raw.strip_prefix('"')?.strip_suffix('"')?);
        } else if !self.in_string {
            let scalar = piece.get("numberValue").or(piece.get("boolValue"));
            (!scalar.is_null() || piece.has_key("nullValue")).then_some(())?;
            text.push_str(scalar.raw);
        }
        if !piece.is_true("willContinue") {
            self.end_string(text);
        }
        Some(())
    }

    pub(super) fn close(mut self, text: &mut String) {
        self.end_string(text);
        self.close_down_to(0, text);
    }

    fn end_string(&mut self, text: &mut String) {
        if std::mem::take(&mut self.in_string) {
            text.push('"');
        }
    }

    fn close_down_to(&mut self, depth: usize, text: &mut String) {
        while self.containers.len() > depth {
            self.containers.pop();
            text.push(if matches!(self.path.pop(), Some(Step::Index(_))) {
                ']'
            } else {
                '}'
            });
        }
    }

    /// Writes all that stands between the latest value and the one at `path`.
    fn move_to(&mut self, path: Vec<Step>, text: &mut String) -> Option<()> {
        self.end_string(text);
        let shared = self
            .path
            .iter()
            .zip(&path)
            .take_while(|(old, new)| old == new)
            .count();
        if !self.path.is_empty() {
            let are_siblings = std::mem::discriminant(self.path.get(shared)?)
                == std::mem::discriminant(path.get(shared)?);
            are_siblings.then_some(())?;
            self.close_down_to(shared + 1, text);
            text.push(',');
        }
        for (depth, step) in path.iter().enumerate().skip(shared) {
            if depth == self.containers.len() {
                self.containers.push(HashSet::new());
                text.push(if matches!(step, Step::Index(_)) {
                    '['
                } else {
                    '{'
                });
            }
            let held = &mut self.containers[depth];
            match step {
                Step::Key(key) => text.push_str(&format!("{}:", Value::from(key.as_str()))),
                Step::Index(index) => (*index == held.len()).then_some(())?,
            }
            held.insert(step.clone()).then_some(())?;
        }
        self.path = path;
        Some(())
    }
}

/// The steps of `$.a[0]['b c']`.
fn parse_path(path: &str) -> Option<Vec<Step>> {
    const MAX_DEPTH: usize = 128;
    let mut rest = path.strip_prefix('$')?;
    let mut steps = Vec::new();
    while !rest.is_empty() && steps.len() < MAX_DEPTH {
        if let Some(after) = rest.strip_prefix('.') {
            let (key, tail) = after.split_at(after.find(['.', '[']).unwrap_or(after.len()));
            steps.push(Step::Key(key.into()));
            rest = tail;
        } else if rest.starts_with("['") || rest.starts_with("[\"") {
            let (key, tail) = quoted_key(&rest[1..])?;
            steps.push(Step::Key(key));
            rest = tail.strip_prefix(']')?;
        } else {
            let (index, tail) = rest.strip_prefix('[')?.split_once(']')?;
            steps.push(Step::Index(index.parse().ok()?));
            rest = tail;
        }
    }
    (rest.is_empty() && !steps.is_empty()).then_some(steps)
}

/// The key in quotes at the start of `text`, and the rest. Its escapes are those of JSON, and `\'`.
fn quoted_key(text: &str) -> Option<(String, &str)> {
    let (quoted, rest) = text.split_at(string_length(text)?);
    let mut key = quoted[1..quoted.len() - 1].to_owned();
    if quoted.starts_with('\'') {
        key = key.replace("\\'", "'").replace('"', "\\\"");
    }
    Some((serde_json::from_str(&format!("\"{key}\"")).ok()?, rest))
}
