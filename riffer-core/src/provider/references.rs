//! Rewrites references for the providers that refuse all of them, some loops of them, or their neighbours.

use std::collections::HashSet;
use std::mem::take;

use crate::schema::budget::{Budget, MAX_LEVELS};
use crate::schema::document::{Defs, Document};
use crate::schema::plain::Schema;
use crate::schema::types::constrained_kind;

/// `{"$ref": R, "title": T}` becomes `{"anyOf": [{"$ref": R}], "title": T}`. A bound is described.
pub(super) fn isolate_reference(schema: &mut Schema) {
    schema.annotations.is_patch = false;
    if let Some(bare) = schema.reference.as_deref().map(Schema::reference)
        && *schema != bare
    {
        schema.move_to_notes(|keyword, _| constrained_kind(keyword).is_some());
        schema.reference = None;
        schema.any_of = vec![bare];
    }
}

struct Inliner<'a> {
    defs: &'a Defs,
    /// The definitions that are being inlined.
    enclosing: Vec<String>,
    /// Those of which a further use is a copy.
    used: HashSet<String>,
    budget: Budget,
}

/// Puts definitions in the place of their references, for a provider that takes no `$ref`.
///
/// Where a type recurs, or would be copied too often, only its `type` and its name are given.
pub(super) fn inline_references(document: &mut Document) {
    let mut inliner = Inliner {
        enclosing: Vec::new(),
        used: HashSet::new(),
        defs: &take(&mut document.defs),
        budget: Budget::INLINING,
    };
    inliner.inline(&mut document.root, 0);
}

impl Inliner<'_> {
    fn inline(&mut self, schema: &mut Schema, depth: usize) {
        for child in schema.children_mut() {
            self.inline(child, depth + 1);
        }
        let Some(name) = schema.reference.take() else {
            return;
        };
        let def = &self.defs[&name];
        let is_enclosing = self.enclosing.contains(&name);
        let has_room = !is_enclosing
            && depth < MAX_LEVELS
            && (self.used.insert(name.clone()) || self.budget.spend(|| def.size()).is_some());
        if has_room {
            let mut body = def.clone();
            self.enclosing.push(name);
            self.inline(&mut body, depth + 1);
            self.enclosing.pop();
            return schema.resolve_to(body);
        }
        // Inside `Tree`, a reference to `Tree` becomes an object that is described as "like the enclosing Tree".
        let which = if is_enclosing {
            "the enclosing"
        } else {
            "a nested"
        };
        schema.kind = def.kind;
        schema.annotations.note(format!("like {which} {name}"));
    }
}

/// Gemini fails a whole request if references form a loop in which every property is required.
///
/// The property that closes such a loop becomes optional, and its description says that it is required.
pub(super) fn break_required_loops(document: &mut Document) {
    let loops = document.search(required_children).loops;
    for (name, def) in &mut document.defs {
        let closes_loop = |to: &String| loops.contains(&(name.clone(), to.clone()));
        break_loops(def, Some(name), &closes_loop);
    }
}

/// The schemas directly inside this one, without its optional properties and `additionalProperties`.
fn required_children(schema: &Schema) -> Vec<&Schema> {
    let required = schema.required_keys();
    let properties = schema.properties.iter();
    let properties = properties.filter_map(|(key, it)| required.contains(key).then_some(it));
    let others = schema.any_of.iter().chain(&schema.prefix);
    properties
        .chain(others)
        .chain(schema.items.as_deref())
        .collect()
}

/// Tells whether the property that holds `schema` has to become optional. Outside any property, `def` is the name of
/// the definition, and a loop is cut instead.
fn break_loops(
    schema: &mut Schema,
    def: Option<&str>,
    closes_loop: &dyn Fn(&String) -> bool,
) -> bool {
    let mut closes = schema.reference.as_ref().is_some_and(closes_loop);
    // `List = [List]` has no property to make optional, so its items only say "nests like List".
    if closes && let Some(name) = def {
        schema.reference = None;
        schema.annotations.note(format!("nests like {name}"));
    }
    let mut required = schema.required_keys();
    for (key, property) in &mut schema.properties {
        // In `Node { children: [Node] }`, `children` leaves `required` and is described as "required".
        if required.contains(key) && break_loops(property, None, closes_loop) {
            property.annotations.note("required");
            required.remove(key);
        }
    }
    schema.required.retain(|key| required.contains(key));
    let others = schema.any_of.iter_mut().chain(&mut schema.prefix);
    for inner in others.chain(schema.items.as_deref_mut()) {
        closes |= break_loops(inner, def, closes_loop);
    }
    closes
}
