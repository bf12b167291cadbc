//! What a schema tells a model without refusing any value.

use serde_json::{Map, Value};

/// Keywords that hold no subschema, with their values.
pub(crate) type Keywords = Map<String, Value>;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Annotations {
    pub(crate) description: String,
    /// What is said in words because no keyword may say it, such as `maxLength: 8`. Notes stay apart until the schema
    /// is finished, since a field's docs replace the description of its type.
    pub(crate) notes: Vec<String>,
    /// `title`, `default` and the like.
    pub(crate) keywords: Keywords,
    /// For this optional property `null` means something else than leaving it out. It is never advertised.
    pub(crate) is_patch: bool,
}

impl Annotations {
    pub(crate) fn note(&mut self, text: impl Into<String>) {
        self.notes.push(text.into());
    }

    /// Notes `format: uri` or `default: "1"`. Only a default keeps its quotes, since the model has to tell `"1"` from `1`.
    pub(crate) fn note_keyword(&mut self, keyword: &str, value: &Value) {
        self.note(match value {
            Value::String(text) if keyword != "default" => format!("{keyword}: {text}"),
            _ => format!("{keyword}: {value}"),
        });
    }

    /// Adds a paragraph to the description.
    pub(crate) fn append(&mut self, paragraph: &str) {
        if !self.description.is_empty() && !paragraph.is_empty() {
            self.description += "\n\n";
        }
        self.description += paragraph;
    }

    /// Descriptions and notes add up. Of any other keyword that both have, this one's stays.
    pub(crate) fn add(&mut self, more: Self) {
        if more.description != self.description {
            self.append(&more.description);
        }
        self.notes.extend(more.notes);
        for (keyword, value) in more.keywords {
            self.keywords.entry(keyword).or_insert(value);
        }
        self.is_patch |= more.is_patch;
    }

    /// Moves the notes to the end of the description, and takes that.
    pub(crate) fn take_text(&mut self) -> String {
        let mut notes = std::mem::take(&mut self.notes);
        // The text must not depend on whether serde_json keeps the order of keys.
        notes.sort();
        notes.dedup();
        self.append(&notes.join(", "));
        std::mem::take(&mut self.description)
    }
}

pub(crate) fn bullets(items: &[String]) -> String {
    let bullet = |item: &String| format!("- {}", item.replace('\n', "\n  "));
    items.iter().map(bullet).collect::<Vec<_>>().join("\n")
}
