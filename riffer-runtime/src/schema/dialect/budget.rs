//! The limits on the strict tools of one request, past which a provider refuses all of it.

use crate::schema::document::{Document, Positions};
use crate::schema::node::{Schema, children, list, properties, required, type_of};
use crate::schema::provider::{Family, Provider};

/// Anthropic's limits for a request. A single schema that reaches one of the last two already fails.
const MOST_TOOLS: usize = 20;
const MOST_OPTIONAL: usize = 24;
const MOST_UNIONS: usize = 16;

/// OpenAI's limits for a schema.
const MOST_PROPERTIES: usize = 5000;
const MOST_LEVELS: usize = 10;
const MOST_ENUM_VALUES: usize = 1000;

/// What the strict tools so far have used.
pub(in crate::schema) struct RequestBudget {
    family: Option<Family>,
    tools: usize,
    used: Load,
}

/// What a schema holds, with a definition counted at each use.
#[derive(Clone, Copy, Default)]
struct Load {
    properties: usize,
    optional: usize,
    unions: usize,
    enum_values: usize,
    levels: usize,
}

impl RequestBudget {
    pub(in crate::schema) fn new(provider: Provider) -> Self {
        Self { family: provider.family(), tools: 0, used: Load::default() }
    }

    /// Counts a strict schema in, if there is room for it.
    pub(in crate::schema) fn admit(&mut self, document: &Document) -> bool {
        let load = Load::of_document(document);
        let total = self.used.beside(load);
        let fits = match self.family {
            Some(Family::OpenAi) => {
                load.properties <= MOST_PROPERTIES && load.levels <= MOST_LEVELS && load.enum_values <= MOST_ENUM_VALUES
            }
            Some(Family::Anthropic) => {
                let fits_alone = load.optional < MOST_OPTIONAL && load.unions < MOST_UNIONS;
                fits_alone && self.tools < MOST_TOOLS && total.optional <= MOST_OPTIONAL && total.unions <= MOST_UNIONS
            }
            None => true,
        };
        if fits {
            (self.tools, self.used) = (self.tools + 1, total);
        }
        fits
    }
}

impl Load {
    fn of_document(document: &Document) -> Self {
        let (positions, parts) = (document.positions(), document.parts().collect::<Vec<_>>());
        let mut loads = vec![Self::default(); parts.len()];
        for position in document.search().order {
            loads[position] = Self::of(parts[position], &positions, &loads);
        }
        loads[document.defs.len()]
    }

    fn of(schema: &Schema, positions: &Positions, defs: &[Self]) -> Self {
        let declared = properties(schema).count();
        let own = Self {
            properties: declared,
            optional: declared.saturating_sub(required(schema).len()),
            unions: usize::from(schema.contains_key("anyOf")),
            enum_values: list(schema, "enum").len(),
            levels: 0,
        };
        let inner = children(schema).into_iter().map(|child| Self::of(child, positions, defs));
        let all = inner.chain(positions.of(schema).map(|position| defs[position])).fold(own, Self::beside);
        Self { levels: all.levels + usize::from(type_of(schema) == Some("object")), ..all }
    }

    fn beside(self, other: Self) -> Self {
        Self {
            properties: self.properties.saturating_add(other.properties),
            optional: self.optional.saturating_add(other.optional),
            unions: self.unions.saturating_add(other.unions),
            enum_values: self.enum_values.saturating_add(other.enum_values),
            levels: self.levels.max(other.levels),
        }
    }
}
