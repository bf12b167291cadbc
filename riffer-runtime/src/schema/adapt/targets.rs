//! Cuts a schema into the parts that its references point at. Nothing is ever fetched.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::schema::graph::search;

/// No part is nested deeper than this, before or after inlining, which bounds all recursion over a part.
pub(super) const DEEPEST: usize = 32;

/// A schema is known by its place in memory, however the references to it are spelled.
type Address = *const Value;

pub(super) struct Target<'a> {
    pub(super) body: &'a Value,
    pub(super) name: String,
    pub(super) uses: usize,
    /// It contains itself, so some reference to it has to stay.
    pub(super) recursive: bool,
}

#[derive(Default)]
pub(super) struct Targets<'a> {
    /// The root comes first.
    pub(super) all: Vec<Target<'a>>,
    /// Each part after those that it uses, apart from recursion.
    pub(super) order: Vec<usize>,
    /// The references that come back without going further into the value, as in `{"anyOf": [{"$ref": "#"}]}`.
    pub(super) endless: HashSet<(usize, usize)>,
    /// Up to draft 7, the keywords beside a `$ref` count for nothing.
    pub(super) ignores_siblings: bool,
    positions: HashMap<Address, usize>,
    references: HashMap<Address, usize>,
}

impl<'a> Targets<'a> {
    pub(super) fn find(root: &'a Value) -> Self {
        let ignores_siblings = root["$schema"].as_str().is_some_and(|uri| uri.contains("/draft-0"));
        let mut targets = Self { ignores_siblings, ..Self::default() };
        targets.discover(root);
        targets.connect();
        targets
    }

    /// The position of the part that starts at this schema.
    pub(super) fn starting_at(&self, schema: &Value) -> Option<usize> {
        self.positions.get(&Address::from(schema)).copied()
    }

    /// The position of the part that this schema's `$ref` points at.
    pub(super) fn referred_to_by(&self, schema: &Value) -> Option<usize> {
        self.references.get(&Address::from(schema)).copied()
    }

    fn add(&mut self, body: &'a Value, name: &str) -> usize {
        *self.positions.entry(body).or_insert_with(|| {
            self.all.push(Target { body, name: name.into(), uses: 0, recursive: false });
            self.all.len() - 1
        })
    }

    fn discover(&mut self, root: &'a Value) {
        self.add(root, "Root");
        let (mut seen, mut pending) = (HashSet::new(), vec![(root, root, 0)]);
        while let Some((schema, base, mut depth)) = pending.pop() {
            if !seen.insert(Address::from(schema)) {
                continue;
            }
            if depth == DEEPEST {
                self.add(schema, "Part");
                depth = 0;
            }
            let base = if is_resource(schema) { schema } else { base };
            if let Some((body, base, name)) = schema["$ref"].as_str().and_then(|uri| resolve(uri, base)) {
                let position = self.add(body, &name);
                self.references.insert(schema, position);
                pending.push((body, base, 0));
            }
            pending.extend(subschemas(schema).into_iter().map(|(child, _)| (child, base, depth + 1)));
        }
    }

    /// The parts that one part uses, each with whether it is about the same value.
    fn links(&self, body: &Value) -> Vec<(usize, bool)> {
        let (mut links, mut pending) = (Vec::new(), vec![(body, true)]);
        while let Some((schema, same_value)) = pending.pop() {
            links.extend(self.referred_to_by(schema).map(|to| (to, same_value)));
            for (child, is_branch) in subschemas(schema) {
                match self.starting_at(child) {
                    Some(to) => links.push((to, same_value && is_branch)),
                    None => pending.push((child, same_value && is_branch)),
                }
            }
        }
        links
    }

    fn connect(&mut self) {
        let links: Vec<_> = self.all.iter().map(|target| self.links(target.body)).collect();
        let edges_where = |keep: &dyn Fn((usize, usize), bool) -> bool| -> Vec<Vec<usize>> {
            let kept = |from: usize| links[from].iter().filter(move |&&(to, same_value)| keep((from, to), same_value));
            (0..links.len()).map(|from| kept(from).map(|&(to, _)| to).collect()).collect()
        };
        self.endless = search(&edges_where(&|_, same_value| same_value), 0..links.len()).loops;
        let edges = edges_where(&|edge, same_value| !same_value || !self.endless.contains(&edge));
        let found = search(&edges, [0]);
        for &to in edges.iter().flatten() {
            self.all[to].uses += 1;
        }
        for &(_, to) in &found.loops {
            self.all[to].recursive = true;
        }
        self.order = found.order;
    }
}

/// The schemas inside this one that are converted, each with whether it is about the same value.
fn subschemas(schema: &Value) -> Vec<(&Value, bool)> {
    let mut found = Vec::new();
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        match (keyword.as_str(), value) {
            ("properties" | "patternProperties", Value::Object(all)) => {
                found.extend(all.values().map(|child| (child, false)))
            }
            ("items" | "prefixItems", Value::Array(all)) => found.extend(all.iter().map(|child| (child, false))),
            ("items" | "additionalItems" | "additionalProperties", _) => found.push((value, false)),
            ("anyOf" | "oneOf" | "allOf", Value::Array(all)) => found.extend(all.iter().map(|child| (child, true))),
            _ => {}
        }
    }
    found
}

/// Whether the pointers inside a schema start from it.
pub(crate) fn is_resource(schema: &Value) -> bool {
    schema["$id"].as_str().is_some_and(|id| !id.is_empty() && !id.starts_with('#'))
}

/// Follows a JSON pointer such as `#/$defs/a%20b`. Gives the schema, the base of the pointers in it, and its key.
pub(crate) fn resolve<'a>(uri: &str, mut base: &'a Value) -> Option<(&'a Value, &'a Value, String)> {
    let (resource, fragment) = uri.split_once('#').unwrap_or((uri, ""));
    let pointer = percent_decoded(fragment).filter(|_| resource.is_empty() || base["$id"] == resource)?;
    let (mut schema, mut key) = (base, "Root".to_owned());
    let mut steps = pointer.split('/');
    steps.next().filter(|anchor| anchor.is_empty())?;
    for step in steps {
        key = step.replace("~1", "/").replace("~0", "~");
        schema = if schema.is_array() { schema.get(key.parse::<usize>().ok()?) } else { schema.get(&key) }?;
        base = if is_resource(schema) { schema } else { base };
    }
    (schema.is_object() || schema.is_boolean()).then_some((schema, base, key))
}

fn percent_decoded(text: &str) -> Option<String> {
    let mut pieces = text.split('%');
    let mut bytes = Vec::from(pieces.next()?);
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}
