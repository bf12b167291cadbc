//! From a foreign schema's graph to the model, in time and memory that are linear in its size.
//!
//! A value has to meet a set of subschemas, which `expand` splits at each choice until none is left. `forms` merges
//! each such set, and `place` arranges the results for the reader.

mod expand;
mod forms;
mod place;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde_json::Value;

use super::model::{ANY, FormId, Model, Place};
use crate::pattern::{Matcher, Matchers};
use crate::schema::foreign::{Graph, ROOT};
use expand::{Demands, Expander};
use forms::Merger;

/// What merging may cost: this many steps for each byte of the schema, and some more for a small one.
const STEPS_PER_BYTE: usize = 2;
const SPARE_STEPS: usize = 200_000;

/// The matcher of each subschema whose `pattern` is enforced.
type Patterns = Vec<Option<Arc<Matcher>>>;

pub(super) fn load(schema: &Value, size: usize) -> Model {
    // A meta-schema such as "https://example.com/mine" can switch any keyword off, so nothing is enforced.
    let meta_schema = schema["$schema"].as_str().unwrap_or_default();
    if meta_schema.contains("://") && !meta_schema.contains("json-schema.org") {
        return Model {
            unchecked: vec!["/$schema".into()],
            ..load(&Value::Bool(true), 0)
        };
    }
    let mut graph = Graph::parse(schema);
    let mut unchecked = Vec::new();
    let patterns = compile_patterns(&mut graph, &mut unchecked);
    let mut expander = Expander::new(&graph, STEPS_PER_BYTE * size + SPARE_STEPS);
    let mut model = Model::default();
    let mut merged = HashMap::new();
    model.root = expander.place_for(&[Some(ROOT)]).unwrap_or(ANY);
    // Places are numbered as they are found, so those nearest to the root are the last to run out of steps.
    while let Some(demands) = expander.places.get(model.places.len()).cloned() {
        let place = build_place(&demands, &mut expander, &patterns, &mut model, &mut merged)
            .unwrap_or_else(|| {
                // Out of steps: the place takes any value, and its schemas are listed as unchecked.
                expander.give_up(&demands);
                model.places[ANY].clone()
            });
        model.places.push(place);
    }
    for place in 0..model.places.len() {
        place::arrange(&mut model, place, &mut expander.steps);
    }
    unchecked.append(&mut expander.unchecked);
    model.unchecked = pointers_to(schema, &unchecked);
    model
}

/// Finds a matcher for each pattern that can have one, and gathers all that is not enforced.
fn compile_patterns<'a>(graph: &mut Graph<'a>, unchecked: &mut Vec<&'a Value>) -> Patterns {
    let mut matchers = Matchers::default();
    let mut patterns = vec![None; graph.schemas.len()];
    for id in graph.enforceable() {
        let schema = &mut graph.schemas[id];
        unchecked.extend_from_slice(&schema.unchecked);
        match schema
            .pattern
            .and_then(Value::as_str)
            .and_then(|source| matchers.get(source))
        {
            Some(matcher) => {
                schema.has_demands = true;
                patterns[id] = Some(matcher);
            }
            None => unchecked.extend(schema.pattern),
        }
    }
    patterns
}

/// The forms of all branches of `demands`, or `None` once the steps have run out. `merged` keeps the result for each
/// branch, since many places can share one.
fn build_place(
    demands: &Demands,
    expander: &mut Expander<'_>,
    patterns: &Patterns,
    model: &mut Model,
    merged: &mut HashMap<Demands, (bool, Vec<FormId>)>,
) -> Option<Place> {
    let mut place = Place::default();
    for branch in expander.branches(demands)? {
        if !merged.contains_key(&branch) {
            let forms = Merger::new(&branch, expander, patterns, &mut model.forms).merge()?;
            merged.insert(branch.clone(), forms);
        }
        let (takes_null, forms) = &merged[&branch];
        place.takes_null |= takes_null;
        place.forms.extend_from_slice(forms);
    }
    Some(place)
}

/// Many keywords under one huge key would repeat it without bound, so the list of pointers ends at this size.
const MAX_POINTER_BYTES: usize = 1 << 20;

/// The JSON pointers of `values`, in the schema's order.
fn pointers_to(schema: &Value, values: &[&Value]) -> Vec<String> {
    let mut wanted = HashSet::new();
    for &value in values {
        wanted.insert(std::ptr::from_ref(value));
    }
    let mut walk = PointerWalk {
        wanted,
        pointer: String::new(),
        found: Vec::new(),
        bytes: 0,
    };
    walk.visit(schema);
    walk.found
}

struct PointerWalk {
    wanted: HashSet<*const Value>,
    pointer: String,
    found: Vec<String>,
    bytes: usize,
}

impl PointerWalk {
    /// The recursion is bounded, since `Schema::new` has checked the depth.
    fn visit(&mut self, value: &Value) {
        if self.wanted.remove(&std::ptr::from_ref(value)) {
            self.bytes += self.pointer.len();
            self.found.push(self.pointer.clone());
        }
        match value {
            _ if self.wanted.is_empty() => {}
            Value::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.step(&index.to_string(), item);
                }
            }
            Value::Object(members) => {
                // The key `a/b` is the step `a~1b`.
                for (key, member) in members {
                    self.step(&key.replace('~', "~0").replace('/', "~1"), member);
                }
            }
            _ => {}
        }
    }

    fn step(&mut self, step: &str, value: &Value) {
        if self.bytes < MAX_POINTER_BYTES {
            let before = self.pointer.len();
            self.pointer.extend(["/", step]);
            self.visit(value);
            self.pointer.truncate(before);
        }
    }
}
