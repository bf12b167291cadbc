//! A whole schema in the plain subset, with its definitions apart.

use std::collections::BTreeMap;

use serde_json::Value;

use super::plain::Schema;
use super::search::{Search, search};

/// The `$defs` of a schema, by name.
pub(crate) type Defs = BTreeMap<String, Schema>;

/// Every `$ref` in it names one of `defs`.
pub(crate) struct Document {
    pub(crate) root: Schema,
    pub(crate) defs: Defs,
}

/// Picks the schemas inside another that a search looks into.
type Step = fn(&Schema) -> Vec<&Schema>;

impl Document {
    /// Keeps only the definitions that `root` leads to.
    pub(crate) fn new(root: Schema, mut defs: Defs) -> Self {
        let edges = |name: &String| references(&defs[name], Schema::children);
        let used = search(references(&root, Schema::children), edges).order;
        let defs = used.iter().filter_map(|name| defs.remove_entry(name));
        Self {
            root,
            defs: defs.collect(),
        }
    }

    /// Changes every schema in it. Outer ones go first, so a schema that `change` adds is visited.
    pub(crate) fn visit(&mut self, mut change: impl FnMut(&mut Schema)) {
        let mut pending: Vec<_> = self.defs.values_mut().collect();
        pending.push(&mut self.root);
        while let Some(schema) = pending.pop() {
            change(schema);
            pending.extend(schema.children_mut());
        }
    }

    /// Follows the references between all definitions, beginning with those in the root.
    pub(crate) fn search(&self, step: Step) -> Search<String> {
        let mut starts = references(&self.root, step);
        starts.extend(self.defs.keys().cloned());
        search(starts, |name| references(&self.defs[name], step))
    }

    /// The schema as it is advertised.
    pub(crate) fn finish(self) -> Value {
        let mut root = Value::from(self.root);
        if !self.defs.is_empty() {
            root["$defs"] = Value::from_iter(self.defs);
        }
        root
    }
}

fn references(schema: &Schema, step: Step) -> Vec<String> {
    let inner = step(schema).into_iter().flat_map(|it| references(it, step));
    schema.reference.iter().cloned().chain(inner).collect()
}
