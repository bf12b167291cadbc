//! Rewrites references for the providers that refuse all of them, or some loops of them.

use serde_json::Value;

use super::overlay;
use crate::schema::document::{Document, Positions};
use crate::schema::node::{Schema, branches, children_mut, list, properties, required, set, take};
use crate::schema::notes::note;
use crate::schema::search::search;
use crate::schema::size::Allowance;
use crate::support::vectors::retain;

/// No reference is inlined below this many levels, each reference on the way counting as one.
const MAX_DEPTH: usize = 48;

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Never,
    /// It is being inlined.
    Enclosing,
    /// It has been inlined elsewhere, so this use would be a copy.
    Before,
}

struct Inliner<'a> {
    defs: &'a [(String, Schema)],
    positions: Positions,
    uses: Vec<Use>,
    allowance: Allowance,
}

/// Puts definitions in the place of their references, for a provider that takes no `$ref`.
///
/// Where a type recurs, or would be copied too often, only its `type` and its name are given.
pub(super) fn inline_references(document: &mut Document) {
    let positions = document.positions();
    let defs = std::mem::take(&mut document.defs);
    let uses = vec![Use::Never; defs.len()];
    Inliner {
        defs: &defs,
        positions,
        uses,
        allowance: Allowance::new(),
    }
    .inline(&mut document.root, 0);
}

impl Inliner<'_> {
    fn inline(&mut self, schema: &mut Schema, depth: usize) {
        for child in children_mut(schema) {
            self.inline(child, depth + 1);
        }
        let Some(position) = self.positions.of(schema) else {
            return;
        };
        take(schema, "$ref");
        let (name, def) = &self.defs[position];
        let used = self.uses[position];
        let can_inline = match used {
            Use::Never => depth < MAX_DEPTH,
            Use::Before => depth < MAX_DEPTH && self.allowance.pay(def, 1),
            Use::Enclosing => false,
        };
        // Inside `Tree`, a reference to `Tree` becomes an object that is described as "like the enclosing Tree".
        if !can_inline {
            set(schema, "type", def.get("type").cloned());
            if def.get("type").is_some_and(|name| name == "array") {
                schema.entry("items").or_insert(Schema::new().into());
            }
            let which = if used == Use::Enclosing {
                "the enclosing"
            } else {
                "a nested"
            };
            return note(schema, format!("like {which} {name}"));
        }
        let mut body = def.clone();
        self.uses[position] = Use::Enclosing;
        self.inline(&mut body, depth + 1);
        self.uses[position] = Use::Before;
        overlay(schema, body);
    }
}

/// Gemini fails a whole request if references form a loop in which every property is required.
///
/// The property that closes such a loop becomes optional, and its description says that it is required.
pub(super) fn break_required_loops(document: &mut Document) {
    let loops = search(&document.edges(required_children), 0..document.defs.len()).loops;
    let positions = document.positions();
    for (from, (name, def)) in document.defs.iter_mut().enumerate() {
        let closes_loop = |schema: &Schema| {
            positions
                .of(schema)
                .is_some_and(|to| loops.contains(&(from, to)))
        };
        break_loops(def, name, false, &closes_loop);
    }
}

/// The schemas directly inside this one, without its optional properties and `additionalProperties`.
fn required_children(schema: &Schema) -> Vec<&Schema> {
    let required = required(schema);
    let mut inner = Vec::new();
    for (key, property) in properties(schema) {
        if required.contains(key) {
            inner.push(property);
        }
    }
    inner.append(&mut branches(schema));
    for item in list(schema, "prefixItems") {
        inner.extend(item.as_object());
    }
    inner.extend(schema.get("items").and_then(Value::as_object));
    inner
}

/// Tells whether the property that holds `schema` has to become optional. A loop outside any property, as in an
/// array of such arrays, is cut instead.
fn break_loops(
    schema: &mut Schema,
    name: &str,
    in_property: bool,
    closes_loop: &dyn Fn(&Schema) -> bool,
) -> bool {
    let mut closes = closes_loop(schema);
    // `List = [List]` has no property to make optional, so its items only say "nests like List".
    if closes && !in_property {
        take(schema, "$ref");
        note(schema, format!("nests like {name}"));
    }
    break_loops_in_properties(schema, name, closes_loop);
    for (keyword, value) in schema {
        let inner = match (keyword.as_str(), value) {
            ("anyOf" | "prefixItems", Value::Array(all)) => all.as_mut_slice(),
            ("items", items) => std::slice::from_mut(items),
            _ => continue,
        };
        for inner in inner.iter_mut().filter_map(Value::as_object_mut) {
            closes |= break_loops(inner, name, in_property, closes_loop);
        }
    }
    closes
}

fn break_loops_in_properties(
    object: &mut Schema,
    name: &str,
    closes_loop: &dyn Fn(&Schema) -> bool,
) {
    let Some(Value::Object(_)) = object.get("properties") else {
        return;
    };
    let mut keys = list(object, "required").to_vec();
    retain(&mut keys, &mut |key| {
        let property = key
            .as_str()
            .and_then(|key| object["properties"].get_mut(key));
        let Some(Value::Object(property)) = property else {
            return true;
        };
        let closes = break_loops(property, name, true, closes_loop);
        // In `Node { children: [Node] }`, `children` leaves `required` and is described as "required".
        if closes {
            note(property, "required".into());
        }
        !closes
    });
    if keys.is_empty() {
        take(object, "required");
    } else {
        object.insert("required".into(), keys.into());
    }
}
