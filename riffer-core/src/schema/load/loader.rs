//! Gives each subschema its position, and keeps those that are still to be parsed.

use std::collections::BTreeMap;

use serde_json::Value;

use super::pointer::base_inside;
use crate::schema::subschema::{Id, Subschema};

#[derive(Default)]
pub(super) struct Loader<'a> {
    pub(super) schemas: Vec<Subschema<'a>>,
    /// Each with the schema that its pointers start from.
    pub(super) pending: Vec<(Id, &'a Value, &'a Value)>,
    /// A subschema is known by its place in memory, however the references to it are spelled.
    ids: BTreeMap<*const Value, Id>,
}

impl<'a> Loader<'a> {
    /// The position of a subschema as it was written.
    pub(super) fn add(&mut self, schema: &'a Value, outer_base: &'a Value) -> Id {
        *self.ids.entry(schema).or_insert_with(|| {
            let id = self.schemas.len();
            self.pending
                .push((id, schema, base_inside(schema, outer_base)));
            self.schemas.push(Subschema::default());
            id
        })
    }

    /// The position of one that a keyword stands for.
    pub(super) fn push(&mut self, schema: Subschema<'a>) -> Id {
        self.schemas.push(schema);
        self.schemas.len() - 1
    }

    pub(super) fn push_choice(&mut self, source: &'a Value, any_of: Vec<Id>) -> Id {
        self.push(Subschema {
            source: Some(source),
            any_of,
            ..Subschema::default()
        })
    }
}
