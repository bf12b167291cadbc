//! Writes the normal form of a foreign schema in the plain subset.
//!
//! The result accepts all that the original does. It accepts more only where a description says what a keyword did.
//! Each subschema is written once, and all copies share one budget, so time and memory are linear.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use serde_json::Value;

use super::annotations::Annotations;
use super::budget::{Budget, MAX_LEVELS, MAX_REPEATED, size_of_value};
use super::document::{Defs, Document};
use super::load::pointer::inline_pointers;
use super::normalise::normalise;
use super::plain::{MAX_SAFE_INTEGER, Schema};
use super::search::search;
use super::subschema::{Annotation, Assertions, Id, ROOT, Subschema};
use super::types::{constrained_kind, dedup};
use crate::json::Kind;

/// What merging may add to a definition: this many times the schema's size, and some more for a small one.
const MAX_GROWTH: usize = 2;
const SPARE_BYTES: usize = 256 << 10;

/// A schema of up to this many bytes is no longer than a reference to it.
const REFERENCE_SIZE: usize = 24;

/// No definition of the result has the name of one of the `others`.
pub(crate) fn emit(original: &Value, others: &Defs) -> Document {
    let budget = Budget(MAX_GROWTH * size_of_value(original) + SPARE_BYTES);
    let normal = normalise(original, budget);
    let edges: Vec<_> = normal.iter().map(advertised_children).collect();
    // Starting from the targets of references makes them the definitions at which loops close.
    let targets = (0..normal.len()).filter(|&id| normal[id].name.is_some());
    let found = search(targets.chain([ROOT]).collect(), |&id| edges[id].clone());
    let mut emitter = Emitter {
        normal: &normal,
        slots: normal.iter().map(|_| Slot::default()).collect(),
        recursive: found.recursive,
        names: BTreeMap::new(),
        taken: others.keys().cloned().collect(),
        budget: Budget::INLINING,
    };
    for &id in edges.iter().flatten().chain([&ROOT]) {
        emitter.slots[id].uses += 1;
    }
    for id in found.order {
        let heights = edges[id].iter().map(|&child| emitter.inlined_height(child));
        emitter.slots[id].height = 1 + heights.max().unwrap_or(0);
        emitter.write(id);
    }
    // A choice of nothing says that no value is allowed.
    let body = |id: Id| Schema::any_of(emitter.slots[id].body.clone());
    let defs = emitter.names.into_iter().map(|(id, name)| (name, body(id)));
    Document::new(body(ROOT), defs.collect())
}

fn advertised_children(schema: &Subschema<'_>) -> Vec<Id> {
    let mut children = schema.children();
    children.extend(schema.assertions.unchecked_additional);
    children
}

/// One subschema of the normal form.
#[derive(Default)]
struct Slot {
    uses: usize,
    /// How deep it is nested.
    height: usize,
    /// `None` if it accepts nothing.
    body: Option<Schema>,
    /// The bytes of a copy. It is 0 if none is needed.
    size: usize,
}

struct Emitter<'n, 'a> {
    normal: &'n [Subschema<'a>],
    slots: Vec<Slot>,
    /// Some reference to each of these has to stay.
    recursive: BTreeSet<Id>,
    /// The subschemas that have become definitions.
    names: BTreeMap<Id, String>,
    taken: BTreeSet<String>,
    budget: Budget,
}

impl Emitter<'_, '_> {
    /// It is 0 for one that is never inlined.
    fn inlined_height(&self, id: Id) -> usize {
        let height = self.slots[id].height;
        if self.recursive.contains(&id) || height >= MAX_LEVELS {
            return 0;
        }
        height
    }

    /// A subschema that is used once is moved, and any other copied while there is room. `None` if it accepts nothing.
    fn child(&mut self, id: Id) -> Option<Schema> {
        if self.inlined_height(id) > 0 {
            let slot = &mut self.slots[id];
            if slot.uses == 1 {
                return slot.body.take();
            }
            let is_small = slot.size.saturating_mul(slot.uses - 1) <= MAX_REPEATED;
            if slot.size <= REFERENCE_SIZE
                || (is_small && self.budget.spend(|| slot.size).is_some())
            {
                return slot.body.clone();
            }
        }
        let name = self.names.entry(id).or_insert_with(|| {
            // A `$ref` is a URI, so the definition `Page<User>` is named `Page_User_`.
            let safe = |c: char| if c.is_ascii_alphanumeric() { c } else { '_' };
            let stem = self.normal[id].name.as_deref().unwrap_or("Part");
            let mut name: String = stem.chars().take(64).map(safe).collect();
            while name.is_empty() || !self.taken.insert(name.clone()) {
                name += &format!("-{id}");
            }
            name
        });
        Some(Schema::reference(name))
    }

    fn write(&mut self, id: Id) -> Option<()> {
        let original = &self.normal[id];
        let branches = original.any_of.iter().filter_map(|&id| self.child(id));
        let branches: Vec<_> = branches.collect();
        let body = match (&original.any_of[..], &branches[..]) {
            ([], _) => self.assertions(&original.assertions)?,
            (_, []) => return None,
            _ => Schema::any_of(branches),
        };
        let mut schema = Schema::default();
        for &annotation in &original.annotations {
            self.annotate(&mut schema.annotations, annotation);
        }
        schema.resolve_to(body);
        let slot = &mut self.slots[id];
        if slot.uses > 1 {
            slot.size = schema.size();
        }
        slot.body = Some(schema);
        Some(())
    }

    fn annotate(&mut self, annotations: &mut Annotations, annotation: Annotation<'_>) {
        match annotation {
            Annotation::Keyword("description", Value::String(text)) => {
                if annotations.description != *text {
                    annotations.append(text);
                }
            }
            Annotation::Keyword(name, value) => {
                annotations.keywords.entry(name).or_insert(value.clone());
            }
            Annotation::Described { name, value, base } => {
                let mut value = value.clone();
                inline_pointers(&mut value, base, &[], &mut self.budget);
                annotations.note_keyword(name, &value);
            }
            Annotation::KeyPattern(pattern) => {
                annotations.note(format!("keys may match {pattern}"))
            }
            Annotation::Incomplete => annotations.note("further constraints apply"),
        }
    }

    fn assertions(&mut self, original: &Assertions<'_>) -> Option<Schema> {
        if original.allows_nothing() {
            return None;
        }
        let mut schema = Schema::default();
        if let Some(values) = &original.values {
            let mut values = values.clone();
            dedup(&mut values);
            schema.constrain("enum", values.into_iter().cloned().collect());
        }
        for &(keyword, value) in &original.limits {
            add_limit(&mut schema, keyword, value);
        }
        if original
            .kinds
            .as_ref()
            .is_none_or(|it| it.contains(&Kind::Object))
        {
            self.object(original, &mut schema);
        }
        self.array(original, &mut schema);
        if let Some(kinds) = &original.kinds {
            schema.split_by_type(kinds);
        }
        Some(schema)
    }

    fn object(&mut self, original: &Assertions<'_>, schema: &mut Schema) {
        if let Some(id) = original.additional.or(original.unchecked_additional) {
            schema.additional = self.child(id).map(Box::new);
            schema.is_closed = schema.additional.is_none();
        }
        schema.has_properties = original.properties.is_some();
        schema.required = original.required.iter().map(|&key| key.into()).collect();
        for &(key, id) in original.declared() {
            match self.child(id) {
                Some(property) => schema.properties.push((key.into(), property)),
                None if schema.is_closed => {}
                None => schema
                    .annotations
                    .note(format!("never send {}", Value::from(key))),
            }
        }
    }

    fn array(&mut self, original: &Assertions<'_>, schema: &mut Schema) {
        schema.prefix = original
            .prefix
            .iter()
            .map_while(|&id| self.child(id))
            .collect();
        let items = original.items.map(|id| self.child(id));
        // An item that accepts nothing ends the array: `"prefixItems": [A, false, B]` keeps `A`, with `"maxItems": 1`.
        if schema.prefix.len() < original.prefix.len() || matches!(items, Some(None)) {
            schema.constrain("maxItems", schema.prefix.len().into());
        } else {
            schema.items = items.flatten().map(Box::new);
        }
        let longest = schema.constraints.get("maxItems").and_then(Value::as_u64);
        if let Some(longest) = longest.filter(|&longest| longest <= schema.prefix.len() as u64)
            && !schema.prefix.is_empty()
        {
            schema.prefix.truncate(longest as usize);
            // `"prefixItems": [A, A]` with `"maxItems": 2` becomes `"items": A`.
            if schema.prefix.iter().all(|item| *item == schema.prefix[0]) {
                schema.items = take(&mut schema.prefix).pop().map(Box::new);
            }
        }
    }
}

fn add_limit(schema: &mut Schema, keyword: &str, value: &Value) {
    match (value.as_str(), value.as_f64()) {
        (Some(format), _) if keyword == "format" => {
            // Clients warn about `int32`, `uint` or `double`.
            let stem = format.trim_end_matches(|c: char| c.is_ascii_digit());
            if !matches!(stem, "int" | "uint" | "float" | "double") {
                schema.add_format(format);
            }
        }
        (_, Some(limit)) if limit.abs() > MAX_SAFE_INTEGER => {
            schema.annotations.note_keyword(keyword, value);
        }
        // A length of `2.0` is written `2`.
        (_, Some(length)) if constrained_kind(keyword) != Some(Kind::Number) => {
            schema.constrain(keyword, (length as u64).into());
        }
        _ => schema.constrain(keyword, value.clone()),
    }
}
