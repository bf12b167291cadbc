//! Brings a foreign schema into the plain subset.
//!
//! The result accepts all that the original does. It accepts more only where a keyword has moved into a description.
//! Time and memory are linear in the original: each part is converted once, and all copies share one allowance.

mod convert;
mod intersect;

use serde_json::Value;

use super::document::Document;
use super::foreign::{Graph, Id, ROOT, UNKNOWN};
use super::node::{reference, schema};
use super::search::search;
use crate::support::name_table::NameTable;
use crate::support::vectors::CollectVec;
use convert::Converter;
use intersect::tidy;

/// No definition of the result has a name for which `is_taken` holds.
pub(super) fn adapt(original: &Value, is_taken: &dyn Fn(&str) -> bool) -> Document {
    let graph = Graph::parse(original);
    let parts = Parts::find(&graph);
    let names = free_names(&parts, is_taken);
    let bodies = Converter::run(&graph, &parts, &names);
    let never = || schema([("description", "No value is allowed.".into())]);
    let mut defs = Vec::new();
    for (name, body) in names.iter().zip(bodies) {
        defs.push((name.clone(), body.unwrap_or_else(never)));
    }
    let mut document = Document {
        root: reference(&names[0]),
        defs,
    };
    // The root stays among the definitions only if something refers to it.
    let root = &mut document.defs[0].1;
    document.root = if parts.all[0].recursive {
        root.clone()
    } else {
        std::mem::take(root)
    };
    document.drop_unused_defs();
    for (_, def) in &mut document.defs {
        tidy(def);
    }
    tidy(&mut document.root);
    document
}

/// A `$ref` is a URI, so a name keeps only the characters that need no escaping there.
fn free_names(parts: &Parts<'_>, is_taken: &dyn Fn(&str) -> bool) -> Vec<String> {
    let mut given = NameTable::default();
    let names = parts.all.iter().enumerate().map(|(position, part)| {
        // The definition `Page<User>` is named `Page_User_`.
        let safe = |c: char| if c.is_ascii_alphanumeric() { c } else { '_' };
        let stem: String = part.name.chars().take(64).map(safe).collect();
        let mut name = stem.clone();
        let mut attempt = 1;
        while name.is_empty() || is_taken(&name) || !given.insert(&name).1 {
            // No stem has a `-`, so this is free unless the surrounding schema has it.
            name = format!("{stem}-{position}-{attempt}");
            attempt += 1;
        }
        name
    });
    names.collect_vec()
}

/// No part is nested deeper than this, before or after inlining, which bounds all recursion over a part.
const MAX_DEPTH: usize = 32;

/// A subschema that may become a definition: the root, the target of a `$ref`, or one that is nested too deeply.
struct Part<'a> {
    start: Id,
    name: &'a str,
    uses: usize,
    /// It contains itself, so some reference to it has to stay.
    recursive: bool,
}

/// A schema, cut into the parts that its references point at.
struct Parts<'a> {
    /// The root comes first.
    all: Vec<Part<'a>>,
    /// Each part after those that it uses, apart from recursion.
    order: Vec<usize>,
    /// For each subschema, the position of the part that starts there.
    positions: Vec<Option<usize>>,
}

impl<'a> Parts<'a> {
    fn find(graph: &'a Graph<'a>) -> Self {
        let mut parts = Self {
            all: Vec::new(),
            order: Vec::new(),
            positions: vec![None; graph.schemas.len()],
        };
        parts.discover(graph);
        let edges = parts
            .all
            .iter()
            .map(|part| parts.used_by(graph, part.start))
            .collect_vec();
        let found = search(&edges, 0..1);
        for to in edges.concat() {
            parts.all[to].uses += 1;
        }
        for &(_, to) in &found.loops {
            parts.all[to].recursive = true;
        }
        Self {
            order: found.order,
            ..parts
        }
    }

    fn add(&mut self, start: Id, name: &'a str) {
        self.positions[start].get_or_insert_with(|| {
            self.all.push(Part {
                start,
                name,
                uses: 0,
                recursive: false,
            });
            self.all.len() - 1
        });
    }

    fn discover(&mut self, graph: &'a Graph<'a>) {
        self.add(ROOT, "Root");
        let mut seen = vec![false; graph.schemas.len()];
        let mut pending = vec![(ROOT, 0)];
        while let Some((id, mut depth)) = pending.pop() {
            if id == UNKNOWN || std::mem::replace(&mut seen[id], true) {
                continue;
            }
            // Arrays that nest 40 deep are cut at level 32, and the rest becomes a definition named `Part`.
            if depth == MAX_DEPTH {
                self.add(id, "Part");
                depth = 0;
            }
            if let Some((target, name)) = &graph.schemas[id].reference
                && *target != UNKNOWN
            {
                self.add(*target, name);
                pending.push((*target, 0));
            }
            for child in children(graph, id) {
                pending.push((child, depth + 1));
            }
        }
    }

    /// The parts that one part uses, each as often as it does.
    fn used_by(&self, graph: &Graph<'_>, start: Id) -> Vec<usize> {
        let mut used = Vec::new();
        let mut pending = vec![start];
        while let Some(id) = pending.pop() {
            if let Some((target, _)) = graph.schemas[id].reference {
                used.extend(self.positions[target]);
            }
            for child in children(graph, id) {
                match self.positions[child] {
                    Some(position) => used.push(position),
                    None => pending.push(child),
                }
            }
        }
        used
    }
}

/// The subschemas that are written inside this one.
fn children(graph: &Graph<'_>, id: Id) -> Vec<Id> {
    let schema = &graph.schemas[id];
    let mut children = schema.all_of.clone();
    for choice in schema.choices.into_iter().flatten() {
        children.extend_from_slice(&graph.schemas[choice].branches);
    }
    children.extend_from_slice(&schema.patterned);
    children.append(&mut schema.inner());
    children
}
