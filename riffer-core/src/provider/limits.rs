//! The limits on the strict tools of one request, past which a provider refuses all of it.

use std::collections::HashMap;

use serde_json::Value;

use super::api::StrictMode;
use crate::json::Kind;
use crate::schema::document::Document;
use crate::schema::plain::Schema;

/// Anthropic's limits for a request. Several tools may have 24 optional properties together, but one alone only 23.
/// The same goes for unions.
const MAX_TOOLS: usize = 20;
const MAX_OPTIONAL: usize = 24;
const MAX_UNIONS: usize = 16;

/// OpenAI's limits for a schema.
const MAX_PROPERTIES: usize = 5000;
const MAX_LEVELS: usize = 10;
const MAX_ENUM_VALUES: usize = 1000;
/// In the names of properties and definitions, and in enum values.
const MAX_CHARACTERS: usize = 120_000;
/// An enum of more strings than this has a limit of its own on its characters.
const LONG_ENUM: usize = 250;
const MAX_CHARACTERS_IN_LONG_ENUM: usize = 15_000;

/// What the strict tools so far have used.
pub(super) struct RequestBudget {
    mode: StrictMode,
    tools: usize,
    used: Usage,
}

/// What a schema holds, with a definition counted at each use.
#[derive(Clone, Copy, Default)]
struct Usage {
    properties: usize,
    optional: usize,
    unions: usize,
    enum_values: usize,
    characters: usize,
    /// The most characters in any one long enum.
    long_enum: usize,
    levels: usize,
}

impl RequestBudget {
    /// An answer's schema counts towards Anthropic's limits, though not as a tool.
    pub(super) fn new(mode: StrictMode, answer: &Document) -> Self {
        Self {
            mode,
            tools: 0,
            used: Usage::of_document(answer),
        }
    }

    /// Counts a strict schema in, if there is room for it.
    pub(super) fn admit(&mut self, document: &Document) -> bool {
        let usage = Usage::of_document(document);
        let total = self.used.plus(usage);
        let fits = match self.mode {
            StrictMode::OpenAi => {
                usage.properties <= MAX_PROPERTIES
                    && usage.levels <= MAX_LEVELS
                    && usage.enum_values <= MAX_ENUM_VALUES
                    && usage.characters <= MAX_CHARACTERS
                    && usage.long_enum <= MAX_CHARACTERS_IN_LONG_ENUM
            }
            StrictMode::Anthropic => {
                let fits_alone = usage.optional < MAX_OPTIONAL && usage.unions < MAX_UNIONS;
                fits_alone
                    && self.tools < MAX_TOOLS
                    && total.optional <= MAX_OPTIONAL
                    && total.unions <= MAX_UNIONS
            }
        };
        if fits {
            self.tools += 1;
            self.used = total;
        }
        fits
    }
}

impl Usage {
    fn of_document(document: &Document) -> Self {
        let mut defs = HashMap::new();
        for name in document.search(Schema::children).order {
            let usage = Self::of(&document.defs[&name], &defs);
            defs.insert(name, usage);
        }
        let characters = document.defs.keys().map(String::len).sum();
        Self::of(&document.root, &defs).plus(Self {
            characters,
            ..Self::default()
        })
    }

    fn of(schema: &Schema, defs: &HashMap<String, Self>) -> Self {
        let declared = &schema.properties;
        let values = schema.values();
        let in_values = values.iter().map(characters).sum();
        let in_keys: usize = declared.iter().map(|(key, _)| key.chars().count()).sum();
        let is_long_enum = values.iter().filter(|value| value.is_string()).count() > LONG_ENUM;
        let mut total = Self {
            properties: declared.len(),
            optional: declared.len().saturating_sub(schema.required.len()),
            unions: usize::from(!schema.any_of.is_empty()),
            enum_values: values.len(),
            characters: in_keys + in_values,
            long_enum: if is_long_enum { in_values } else { 0 },
            levels: 0,
        };
        for child in schema.children() {
            total = total.plus(Self::of(child, defs));
        }
        if let Some(&def) = schema.reference.as_ref().and_then(|name| defs.get(name)) {
            total = total.plus(def);
        }
        if schema.kind == Some(Kind::Object) {
            total.levels += 1;
        }
        total
    }

    fn plus(self, other: Self) -> Self {
        Self {
            properties: self.properties.saturating_add(other.properties),
            optional: self.optional.saturating_add(other.optional),
            unions: self.unions.saturating_add(other.unions),
            enum_values: self.enum_values.saturating_add(other.enum_values),
            characters: self.characters.saturating_add(other.characters),
            long_enum: self.long_enum.max(other.long_enum),
            levels: self.levels.max(other.levels),
        }
    }
}

fn characters(value: &Value) -> usize {
    value
        .as_str()
        .map_or_else(|| value.to_string().len(), |text| text.chars().count())
}
