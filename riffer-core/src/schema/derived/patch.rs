//! Finds the PATCH fields inside a value that serde reads.
//!
//! Their schema is that of any `Option`, so serde is asked which type it reads each `null` into. Where it does not tell,
//! as under its own `flatten` or `tag`, a field may be one and is marked.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::json::Kind;
use crate::schema::document::Defs;
use crate::schema::plain::Schema;
use crate::shape::Foreign;

pub(super) fn mark_patch_fields(schema: &mut Schema, defs: &mut Defs, reader: &Foreign) {
    let mut search = Search {
        reader,
        unvisited: defs.iter_mut().collect(),
    };
    search.visit(schema, &|value| value);
}

struct Search<'a> {
    reader: &'a Foreign,
    unvisited: HashMap<&'a String, &'a mut Schema>,
}

impl Search<'_> {
    /// `place` puts a value where this schema is, in an otherwise empty document.
    fn visit(&mut self, schema: &mut Schema, place: &dyn Fn(Value) -> Value) {
        for (name, property) in &mut schema.properties {
            let place = |value: Value| place(json!({name.as_str(): value}));
            let default = property.annotations.keywords.get("default");
            let is_optional = !schema.required.contains(name) && default.is_none_or(Value::is_null);
            property.annotations.is_patch |= is_optional
                && names_null(property)
                && !(self.reader.reads_plain_option)(place(Value::Null));
            self.visit(property, &place);
        }
        for branch in &mut schema.any_of {
            self.visit(branch, place);
        }
        if let Some(items) = &mut schema.items {
            self.visit(items, &|value| place(json!([value])));
        }
        if let Some(name) = &schema.reference
            && let Some(def) = self.unvisited.remove(name)
        {
            self.visit(def, place);
        }
    }
}

fn names_null(schema: &Schema) -> bool {
    schema.kind == Some(Kind::Null) || schema.any_of.iter().any(names_null)
}
