//! A whole schema in the plain subset, with its definitions apart.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::plain::Schema;
use super::search::{Search, search};

/// A root schema and its `$defs`. Every `$ref` in it names one of `defs`.
pub(crate) struct Document {
    pub(crate) root: Schema,
    pub(crate) defs: Vec<(String, Schema)>,
}

/// The position of each definition, by name.
pub(crate) struct Positions(HashMap<String, usize>);

impl Positions {
    /// The position of the definition that a schema refers to.
    pub(crate) fn of(&self, schema: &Schema) -> Option<usize> {
        self.0.get(schema.reference.as_ref()?).copied()
    }
}

impl Document {
    pub(crate) fn positions(&self) -> Positions {
        let names = self.defs.iter().map(|(name, _)| name.clone());
        Positions(names.zip(0..).collect())
    }

    /// The definitions, and the root after them.
    pub(crate) fn parts(&self) -> Vec<&Schema> {
        let defs = self.defs.iter().map(|(_, def)| def);
        defs.chain([&self.root]).collect()
    }

    /// Changes every schema in it. Outer ones go first, so a schema that `change` adds is visited.
    pub(crate) fn visit(&mut self, mut change: impl FnMut(&mut Schema)) {
        let mut pending: Vec<_> = self.defs.iter_mut().map(|(_, def)| def).collect();
        pending.push(&mut self.root);
        while let Some(schema) = pending.pop() {
            change(schema);
            pending.extend(schema.children_mut());
        }
    }

    /// Follows the references between the [parts](Self::parts), from the root first. `step` says which inner schemas to
    /// look into.
    pub(crate) fn search(&self, step: fn(&Schema) -> Vec<&Schema>) -> Search {
        let edges = self.edges(step);
        search(&edges, [self.defs.len()].into_iter().chain(0..edges.len()))
    }

    fn edges(&self, step: fn(&Schema) -> Vec<&Schema>) -> Vec<Vec<usize>> {
        let positions = self.positions();
        let targets_of = |part| {
            let mut targets = Vec::new();
            let mut pending = vec![part];
            while let Some(schema) = pending.pop() {
                targets.extend(positions.of(schema));
                pending.extend(step(schema).into_iter().rev());
            }
            targets
        };
        self.parts().into_iter().map(targets_of).collect()
    }

    pub(crate) fn drop_unused_defs(&mut self) {
        let reached = search(&self.edges(Schema::children), [self.defs.len()]).order;
        let used: HashSet<_> = reached.into_iter().collect();
        let mut is_used = (0..).map(|position| used.contains(&position));
        self.defs.retain(|_| is_used.next() == Some(true));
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
