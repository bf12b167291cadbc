//! A JSON Schema that riffer did not write, of draft 7 or 2020-12, as a typed graph.
//!
//! Only this module knows how such a schema is spelled. `dynamic` reads calls by the graph and `adapt` advertises it,
//! so the two agree on what a keyword means, and on when it is broken.

mod bounds;
mod keywords;
mod types;

use std::collections::HashMap;

use serde_json::Value;

use super::search::search;
use crate::json::Kind;
use crate::support::vectors::CollectVec;
pub(crate) use bounds::{Bounds, Lengths};
pub(crate) use types::{also_in, common_kind, comparable, is_within, kind_of};
pub(super) use types::{constrained_kind, split_by_type, stated_kind, types_of_values};

/// A position in [`Graph::schemas`].
pub(crate) type Id = usize;

/// Stands in for a part that is not followed. It asks for nothing, but may have declared any key.
pub(crate) const UNKNOWN: Id = 0;
pub(crate) const ROOT: Id = 1;

/// Every subschema that can apply to a value, each once. Each loop in it passes through an item or a property.
pub(crate) struct Graph<'a> {
    pub(crate) schemas: Vec<Subschema<'a>>,
}

/// What one subschema says.
#[derive(Default)]
pub(crate) struct Subschema<'a> {
    /// The subschema as written, or for a choice the list of its branches.
    pub(crate) source: Option<&'a Value>,
    /// Whether it says anything about a value itself, beside its `pattern` and its [`conjuncts`](Self::conjuncts).
    pub(crate) has_demands: bool,
    /// The target of `$ref`, and the key that it stands under.
    pub(super) reference: Option<(Id, String)>,
    pub(super) all_of: Vec<Id>,
    /// `anyOf` and `oneOf`, each a subschema of its own that has only `branches`.
    pub(super) choices: [Option<Id>; 2],
    pub(crate) branches: Vec<Id>,

    /// It is empty if no value is allowed.
    pub(crate) kinds: Option<Vec<Kind>>,
    /// OpenAPI's `nullable`, which lets `null` through whatever else this subschema says.
    pub(crate) is_nullable: bool,
    pub(super) constant: Option<&'a Value>,
    pub(super) values: Option<&'a [Value]>,
    pub(crate) bounds: Bounds,
    pub(crate) characters: Lengths,
    /// Always a string. It stays a `Value` so that its place in the schema can be reported.
    pub(crate) pattern: Option<&'a Value>,

    pub(crate) prefix: Vec<Id>,
    pub(crate) other_items: Option<Id>,
    pub(crate) items: Lengths,
    pub(crate) is_unique: bool,

    pub(crate) properties: Option<Vec<(&'a str, Id)>>,
    pub(crate) required: Vec<&'a str>,
    pub(crate) other_properties: Option<Id>,
    /// `patternProperties` and then `additionalProperties`, where both are given. An undeclared key's value meets at
    /// least one of them, but which is not worked out.
    pub(super) patterned: Vec<Id>,
    pub(crate) keys: Lengths,
    /// A keyword that is not enforced may give a meaning to keys that `properties` lacks.
    pub(crate) may_know_more_keys: bool,

    /// The keywords to advertise that hold no subschema, in the order written.
    pub(super) leaves: Vec<Leaf<'a>>,
    /// The values of the keywords that are not enforced.
    pub(crate) unchecked: Vec<&'a Value>,
}

/// A keyword that holds no subschema, with its name and its value.
pub(super) enum Leaf<'a> {
    /// The plain subset has it, under this name.
    Known(&'a str, &'a Value),
    /// It is unknown, broken, or more than the plain subset can say.
    Other(&'a str, &'a Value),
}

impl<'a> Subschema<'a> {
    /// The other subschemas that the same value has to meet.
    pub(crate) fn conjuncts(&self) -> Vec<Id> {
        let mut all = Vec::new();
        all.extend(self.reference.as_ref().map(|(target, _)| *target));
        all.extend_from_slice(&self.all_of);
        for choice in self.choices {
            all.extend(choice);
        }
        all
    }

    /// The subschemas of its items and members, without the `patterned` ones.
    pub(super) fn inner(&self) -> Vec<Id> {
        let mut all = Vec::new();
        all.extend(self.other_properties);
        all.extend(self.other_items);
        all.extend_from_slice(&self.prefix);
        for &(_, id) in self.declared() {
            all.push(id);
        }
        all
    }

    /// Its `properties`, in their order.
    pub(crate) fn declared(&self) -> &[(&'a str, Id)] {
        self.properties.as_deref().unwrap_or_default()
    }

    /// The lists of allowed values: `const` as a list of one, and `enum`.
    pub(crate) fn lists(&self) -> impl Iterator<Item = &'a [Value]> {
        self.constant
            .map(std::slice::from_ref)
            .into_iter()
            .chain(self.values)
    }

    /// Whether it is the schema `false`, or means the same.
    pub(crate) fn allows_nothing(&self) -> bool {
        self.kinds.as_ref().is_some_and(Vec::is_empty) && !self.is_nullable
    }

    /// Whether it is [`UNKNOWN`], or a value that stands where a schema should.
    pub(crate) fn is_unknown(&self) -> bool {
        self.branches.is_empty() && !self.source.is_some_and(is_schema)
    }
}

struct Parser<'a> {
    schemas: Vec<Subschema<'a>>,
    /// A subschema is known by its place in memory, however the references to it are spelled.
    ids: HashMap<usize, Id>,
    /// The subschemas that are still to be parsed, each with the schema that its pointers start from.
    pending: Vec<(Id, &'a Value, &'a Value)>,
    /// Up to draft 7, the keywords beside a `$ref` count for nothing.
    ignores_siblings: bool,
}

impl<'a> Parser<'a> {
    fn add(&mut self, schema: &'a Value, base: &'a Value) -> Id {
        *self
            .ids
            .entry(std::ptr::from_ref(schema).addr())
            .or_insert_with(|| {
                self.pending.push((self.schemas.len(), schema, base));
                self.schemas.push(Subschema::default());
                self.schemas.len() - 1
            })
    }
}

impl<'a> Graph<'a> {
    pub(crate) fn parse(root: &'a Value) -> Self {
        let unknown = Subschema {
            has_demands: true,
            may_know_more_keys: true,
            ..Subschema::default()
        };
        let mut parser = Parser {
            schemas: vec![unknown],
            ids: HashMap::new(),
            pending: Vec::new(),
            // "http://json-schema.org/draft-07/schema#" matches, and ".../draft/2020-12/schema" does not.
            ignores_siblings: root["$schema"]
                .as_str()
                .is_some_and(|dialect| dialect.contains("/draft-0")),
        };
        parser.add(root, root);
        while let Some((id, schema, base)) = parser.pending.pop() {
            parser.schemas[id] = parser.subschema(schema, base_inside(schema, base));
        }
        let mut graph = Self {
            schemas: parser.schemas,
        };
        graph.cut_endless_loops();
        graph
    }

    /// `{"anyOf": [{"$ref": "#"}]}` comes back to itself without going further into the value, and so means nothing.
    fn cut_endless_loops(&mut self) {
        if self.schemas.iter().all(|schema| schema.reference.is_none()) {
            return;
        }
        let edges = self.edges(|schema| [schema.conjuncts(), schema.branches.clone()].concat());
        let loops = search(&edges, 0..edges.len()).loops;
        for (from, schema) in self.schemas.iter_mut().enumerate() {
            let mut cut = |to: &mut Id| {
                if loops.contains(&(from, *to)) {
                    *to = UNKNOWN;
                    if let Some(source) = schema.source {
                        schema.unchecked.push(source.get("$ref").unwrap_or(source));
                    }
                }
            };
            if let Some((target, _)) = &mut schema.reference {
                cut(target);
            }
            for to in &mut schema.all_of {
                cut(to);
            }
            for to in &mut schema.branches {
                cut(to);
            }
        }
    }

    fn edges(&self, step: fn(&Subschema<'_>) -> Vec<Id>) -> Vec<Vec<Id>> {
        self.schemas.iter().map(step).collect_vec()
    }

    /// The subschemas that a reader can come to, which leaves out those that only `patterned` leads to.
    pub(crate) fn enforceable(&self) -> Vec<Id> {
        if self
            .schemas
            .iter()
            .all(|schema| schema.patterned.is_empty())
        {
            return (0..self.schemas.len()).collect_vec();
        }
        let edges = self.edges(|it| [it.conjuncts(), it.branches.clone(), it.inner()].concat());
        search(&edges, ROOT..ROOT + 1).order
    }
}

pub(crate) fn is_schema(value: &Value) -> bool {
    value.is_object() || value.is_boolean()
}

/// The schema that the pointers inside `schema` start from: itself if it has an `$id`, and otherwise `outer`.
fn base_inside<'a>(schema: &'a Value, outer: &'a Value) -> &'a Value {
    let is_resource = schema["$id"]
        .as_str()
        .is_some_and(|id| !id.is_empty() && !id.starts_with('#'));
    if is_resource { schema } else { outer }
}

/// Follows a JSON pointer such as `#/$defs/a%20b`. Gives the schema, the base of the pointers in it, and its key.
/// Nothing is ever fetched.
fn resolve<'a>(uri: &str, mut base: &'a Value) -> Option<(&'a Value, &'a Value, String)> {
    let (resource, fragment) = uri.split_once('#').unwrap_or((uri, ""));
    // `other.json#/$defs/a` is followed only if `other.json` is the `$id` of the base.
    if !resource.is_empty() && base["$id"] != resource {
        return None;
    }
    let pointer = percent_decoded(fragment)?;
    let mut schema = base;
    let mut key = "Root".to_owned();
    let mut steps = pointer.split('/');
    // `#name` is an anchor and no pointer, and is not followed.
    if steps.next() != Some("") {
        return None;
    }
    for step in steps {
        // The step `a~1b` is the key `a/b`.
        key = step.replace("~1", "/").replace("~0", "~");
        schema = match schema {
            Value::Array(items) => items.get(key.parse::<usize>().ok()?)?,
            _ => schema.get(&key)?,
        };
        base = base_inside(schema, base);
    }
    is_schema(schema).then_some((schema, base, key))
}

fn percent_decoded(text: &str) -> Option<String> {
    let mut pieces = text.split('%');
    let mut bytes = Vec::from(pieces.next()?);
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend_from_slice(rest.as_bytes());
    }
    String::from_utf8(bytes).ok()
}
