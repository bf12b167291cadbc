//! Finds the PATCH fields inside a value that serde reads.
//!
//! Their schema is that of any `Option`, so serde is asked which type it reads each `null` into. Where it does not tell,
//! as under its own `flatten` or `tag`, a field may be one and is marked.

use serde_json::{Value, json};

use super::node::{Schema, branches_mut, list, properties_mut, reference, type_of};
use super::notes::PATCH;
use crate::shape::Foreign;

pub(super) fn mark_patch_fields(
    schema: &mut Schema,
    defs: &mut [(String, Schema)],
    reader: &Foreign,
) {
    Search {
        reader,
        defs,
        visited: Vec::new(),
    }
    .visit(schema, &|value| value);
}

struct Search<'a> {
    reader: &'a Foreign,
    defs: &'a mut [(String, Schema)],
    visited: Vec<usize>,
}

impl Search<'_> {
    /// `place` puts a value where this schema is, in an otherwise empty document.
    fn visit(&mut self, schema: &mut Schema, place: &dyn Fn(Value) -> Value) {
        let required = list(schema, "required").to_vec();
        for (name, property) in properties_mut(schema) {
            let place = |value: Value| place(json!({name: value}));
            let is_optional = !required.iter().any(|key| key == name)
                && property.get("default").is_none_or(Value::is_null);
            if is_optional
                && names_null(property)
                && !(self.reader.reads_plain_option)(place(Value::Null))
            {
                property.insert(PATCH.into(), true.into());
            }
            self.visit(property, &place);
        }
        for branch in branches_mut(schema) {
            self.visit(branch, place);
        }
        if let Some(Value::Object(items)) = schema.get_mut("items") {
            self.visit(items, &|value| place(json!([value])));
        }
        let target = schema.get("$ref").and_then(|target| {
            self.defs
                .iter()
                .position(|(name, _)| reference(name)["$ref"] == *target)
        });
        if let Some(position) = target.filter(|position| !self.visited.contains(position)) {
            self.visited.push(position);
            let mut def = std::mem::take(&mut self.defs[position].1);
            self.visit(&mut def, place);
            self.defs[position].1 = def;
        }
    }
}

fn names_null(schema: &Schema) -> bool {
    type_of(schema) == Some("null")
        || list(schema, "anyOf")
            .iter()
            .any(|branch| branch["type"] == "null")
}
