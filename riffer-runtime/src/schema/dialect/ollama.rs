//! Ollama drops all but a few keywords in silence, `$ref` among them. So references are inlined, and the rest described.

use serde_json::Value;

use super::overlay::overlay;
use crate::schema::document::{Document, Positions};
use crate::schema::node::{Schema, children_mut, is_closed, take, visit};
use crate::schema::notes::{move_to_notes, note, settle};
use crate::schema::size::Allowance;

const KEPT: [&str; 7] = ["type", "anyOf", "items", "description", "enum", "properties", "required"];

/// No reference is inlined below this many levels, each reference on the way counting as one.
const DEEPEST: usize = 48;

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Never,
    /// It is being inlined.
    Enclosing,
    Before,
}

struct Inliner<'a> {
    defs: &'a [(String, Schema)],
    positions: Positions,
    uses: Vec<Use>,
    allowance: Allowance,
}

pub(super) fn reduce(mut document: Document) -> Document {
    let (positions, uses) = (document.positions(), vec![Use::Never; document.defs.len()]);
    Inliner { defs: &document.defs, positions, uses, allowance: Allowance::new() }.inline(&mut document.root, 0);
    take(&mut document.root, "title");
    visit(&mut document.root, describe_the_rest);
    Document { root: document.root, defs: Vec::new() }
}

impl Inliner<'_> {
    fn inline(&mut self, schema: &mut Schema, depth: usize) {
        for child in children_mut(schema) {
            self.inline(child, depth + 1);
        }
        let Some(position) = self.positions.of(schema) else { return };
        take(schema, "$ref");
        let ((name, def), used) = (&self.defs[position], self.uses[position]);
        if used == Use::Enclosing || depth >= DEEPEST || (used == Use::Before && !self.allowance.pay(def, 1)) {
            schema.extend(def.get("type").map(|name| ("type".to_owned(), name.clone())));
            if def.get("type").is_some_and(|name| name == "array") {
                schema.entry("items").or_insert(Schema::new().into());
            }
            let which = if used == Use::Enclosing { "the enclosing" } else { "a nested" };
            return note(schema, format!("like {which} {name}"));
        }
        let mut body = def.clone();
        self.uses[position] = Use::Enclosing;
        self.inline(&mut body, depth + 1);
        self.uses[position] = Use::Before;
        overlay(schema, body);
    }
}

fn describe_the_rest(schema: &mut Schema) {
    // Models send no other keys unasked, and `{}` says nothing.
    let is_open = schema.get("additionalProperties").and_then(Value::as_object).is_some_and(Schema::is_empty);
    if is_closed(schema) || (is_open && !schema.contains_key("properties")) {
        take(schema, "additionalProperties");
    }
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.iter_mut().for_each(|(key, property)| drop_title_that_repeats(key, property));
    }
    // Without `prefixItems`, `items` would hold for the first positions too.
    let is_tuple = schema.contains_key("prefixItems");
    let described = |keyword: &str| !KEPT.contains(&keyword) || (is_tuple && keyword == "items");
    for (keyword, value) in schema.iter_mut().filter(|(keyword, _)| described(keyword)) {
        let inner = match (keyword.as_str(), value) {
            ("prefixItems", Value::Array(all)) => all.as_mut_slice(),
            ("items" | "additionalProperties", inner) => std::slice::from_mut(inner),
            _ => continue,
        };
        inner.iter_mut().filter_map(Value::as_object_mut).for_each(|inner| visit(inner, settle));
    }
    move_to_notes(schema, |keyword, _| described(keyword));
    schema.extend(is_tuple.then(|| ("items".to_owned(), Schema::new().into())));
}

/// pydantic gives `page_size` the title "Page Size".
fn drop_title_that_repeats(key: &str, property: &mut Value) {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    if let Value::Object(property) = property
        && property.get("title").and_then(Value::as_str).is_some_and(|title| letters(title) == letters(key))
    {
        take(property, "title");
    }
}
