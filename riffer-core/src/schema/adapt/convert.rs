//! Converts each part of a foreign schema once, and inlines the parts into one another as far as the limits allow.

use serde_json::Value;

use super::intersect::{choice, intersect};
use super::{MAX_DEPTH, Parts};
use crate::json::Kind;
use crate::schema::foreign::{Graph, Id, Leaf, Subschema, constrained_kind, split_by_type};
use crate::schema::keywords::{MAX_SAFE_INTEGER, set_format, set_pattern};
use crate::schema::node::{Schema, dedup, of_type, reference, schema, set};
use crate::schema::notes::{note, note_keyword, take_annotations};
use crate::schema::size::{Allowance, MAX_REPEATED, size};
use crate::support::vectors::CollectVec;

/// Keywords that only go into the description, but can allow properties which the object does not declare.
const MAY_ALLOW_PROPERTIES: [&str; 5] = [
    "then",
    "else",
    "dependentSchemas",
    "dependencies",
    "unevaluatedProperties",
];

struct Converted {
    /// `None` if it accepts nothing.
    body: Option<Schema>,
    /// How deep it is nested. A reference that was inlined counts as a level, so that long chains are cut too.
    height: usize,
    small_enough_to_repeat: bool,
}

/// Where in its part a subschema stands.
#[derive(Clone, Copy)]
struct Site {
    depth: usize,
    /// It is about to be merged with another schema, as in an `allOf`, so a reference has to be inlined.
    merging: bool,
}

impl Site {
    fn inside(self) -> Self {
        Self {
            depth: self.depth + 1,
            merging: false,
        }
    }

    fn branch(self, merging: bool) -> Self {
        Self {
            depth: self.depth + 1,
            merging: merging || self.merging,
        }
    }
}

pub(super) struct Converter<'a> {
    graph: &'a Graph<'a>,
    parts: &'a Parts<'a>,
    names: &'a [String],
    converted: Vec<Option<Converted>>,
    allowance: Allowance,
    /// The height so far of the part being converted.
    height: usize,
}

impl<'a> Converter<'a> {
    /// Gives the body of each part. One that was moved into another is left empty.
    pub(super) fn run(
        graph: &'a Graph<'a>,
        parts: &'a Parts<'a>,
        names: &'a [String],
    ) -> Vec<Option<Schema>> {
        let converted = parts.all.iter().map(|_| None).collect_vec();
        let mut converter = Self {
            graph,
            parts,
            names,
            converted,
            allowance: Allowance::new(),
            height: 0,
        };
        for &position in &parts.order {
            let part = &parts.all[position];
            converter.height = 0;
            let body = converter.convert(
                part.start,
                Site {
                    depth: 0,
                    merging: false,
                },
            );
            let repeated = match &body {
                Some(body) if part.uses > 1 => size(body).saturating_mul(part.uses - 1),
                _ => 0,
            };
            let small_enough_to_repeat = repeated <= MAX_REPEATED;
            converter.converted[position] = Some(Converted {
                body,
                height: converter.height,
                small_enough_to_repeat,
            });
        }
        converter
            .converted
            .into_iter()
            .map(|part| part?.body)
            .collect_vec()
    }

    /// Converts an inner subschema. One that is a part of its own is inlined if the limits allow, or else is a `$ref`.
    fn child(&mut self, id: Id, site: Site) -> Option<Schema> {
        let Some(position) = self.parts.positions[id] else {
            return self.convert(id, site);
        };
        let part = &self.parts.all[position];
        if let Some(converted) = &mut self.converted[position] {
            let body = converted.body.as_mut()?;
            let height = site.depth + 1 + converted.height;
            let wanted = site.merging || (converted.small_enough_to_repeat && !part.recursive);
            // A part with one use is moved, which costs nothing. Any other is copied, out of the allowance.
            let only_use = part.uses == 1 && !part.recursive;
            if height <= MAX_DEPTH && wanted && (only_use || self.allowance.pay(body, 1)) {
                self.height = self.height.max(height);
                return Some(if only_use {
                    std::mem::take(body)
                } else {
                    body.clone()
                });
            }
        }
        Some(reference(&self.names[position]))
    }

    fn convert(&mut self, id: Id, site: Site) -> Option<Schema> {
        self.height = self.height.max(site.depth);
        let original = &self.graph.schemas[id];
        let mut own = leaves(original);
        let annotations = take_annotations(&mut own);
        let mut branches = Vec::new();
        branches.extend(self.constraints(original, own, site));
        // `{"type": "string", "nullable": true}` becomes a choice of a string and null.
        if original.is_nullable {
            branches.push(of_type("null"));
        }
        let either = choice(branches)?;
        intersect(annotations, either, &mut self.allowance)
    }

    /// What all of the keywords accept together.
    fn constraints(&mut self, original: &Subschema<'_>, own: Schema, site: Site) -> Option<Schema> {
        let mut combined = self.own_constraints(original, own, site)?;
        // A lone `"allOf": [{"$ref": ..}]` merges nothing, so its reference may stay one.
        let merging = original.conjuncts().len() + usize::from(!combined.is_empty()) > 1;
        if let Some((target, _)) = original.reference {
            let referred = self.child(
                target,
                Site {
                    merging: merging || site.merging,
                    ..site
                },
            )?;
            combined = intersect(combined, referred, &mut self.allowance)?;
        }
        for &term in &original.all_of {
            let term = self.child(term, site.branch(merging))?;
            combined = intersect(combined, term, &mut self.allowance)?;
        }
        for id in original.choices.into_iter().flatten() {
            let branches = self.choice(&self.graph.schemas[id].branches, site.branch(merging))?;
            combined = intersect(combined, branches, &mut self.allowance)?;
        }
        Some(combined)
    }

    fn choice(&mut self, branches: &[Id], site: Site) -> Option<Schema> {
        let mut converted = Vec::new();
        for &branch in branches {
            converted.extend(self.child(branch, site));
        }
        choice(converted)
    }

    fn own_constraints(
        &mut self,
        original: &Subschema<'_>,
        mut own: Schema,
        site: Site,
    ) -> Option<Schema> {
        let has_no_type = original.kinds.as_ref().is_some_and(Vec::is_empty);
        let has_empty_enum = original.values.is_some_and(<[_]>::is_empty);
        if has_no_type || has_empty_enum {
            return None;
        }
        self.properties(original, &mut own, site.inside());
        own = intersect(
            own,
            self.items(original, site.inside()),
            &mut self.allowance,
        )?;
        // `"const": "a"` becomes `"enum": ["a"]`.
        if let Some(value) = original.constant {
            own = intersect(
                own,
                schema([("enum", vec![value.clone()].into())]),
                &mut self.allowance,
            )?;
        }
        let Some(kinds) = &original.kinds else {
            return Some(own);
        };
        let notes = take_annotations(&mut own);
        let typed = choice(split_by_type(own, kinds))?;
        intersect(notes, typed, &mut self.allowance)
    }

    /// A property that accepts nothing is marked `null` until the schema is tidied.
    fn properties(&mut self, original: &Subschema<'_>, own: &mut Schema, site: Site) {
        if let Some(declared) = &original.properties {
            let mut properties = Schema::new();
            for &(name, id) in declared {
                properties.insert(name.into(), self.child(id, site).into());
            }
            own.insert("properties".into(), properties.into());
        }
        let Some(Value::Object(written)) = original.source else {
            return;
        };
        let patterns = written
            .get("patternProperties")
            .and_then(Value::as_object)
            .filter(|all| !all.is_empty());
        let others = match (original.other_properties, patterns) {
            (Some(others), _) => self.child(others, site),
            // `"patternProperties": {"^x": A}` with `"additionalProperties": false` lets any other key hold an `A`.
            (None, Some(patterns)) if !original.patterned.is_empty() => {
                for pattern in patterns.keys() {
                    note(own, format!("keys may match {pattern}"));
                }
                self.choice(&original.patterned, site)
            }
            // `"then": {"required": ["b"]}` asks for an undeclared `b`, so strict mode must not close the object.
            _ if original.may_know_more_keys
                && (patterns.is_some() || lets_in_undeclared(written)) =>
            {
                Some(Schema::new())
            }
            _ => return,
        };
        own.insert(
            "additionalProperties".into(),
            others.map_or(false.into(), Value::from),
        );
    }

    /// An item that accepts nothing ends the array: `"prefixItems": [A, false, B]` keeps `A`, with `"maxItems": 1`.
    fn items(&mut self, original: &Subschema<'_>, site: Site) -> Schema {
        let reached = original
            .prefix
            .iter()
            .map_while(|&item| self.child(item, site))
            .collect_vec();
        let reaches_the_rest = reached.len() == original.prefix.len();
        let mut array = Schema::new();
        match original.other_items.map(|rest| self.child(rest, site)) {
            Some(Some(rest)) if reaches_the_rest => array.insert("items".into(), rest.into()),
            None if reaches_the_rest => None,
            _ => array.insert("maxItems".into(), reached.len().into()),
        };
        if !reached.is_empty() {
            array.insert("prefixItems".into(), reached.into());
        }
        array
    }
}

/// The keywords that hold no subschema, as far as clients take them. The others are described.
fn leaves(original: &Subschema<'_>) -> Schema {
    let mut schema = Schema::new();
    for leaf in &original.leaves {
        match *leaf {
            // Some generators write `null` for every keyword that they do not use.
            Leaf::Other("required" | "enum", Value::Null) => {}
            Leaf::Other(keyword, value) => note_keyword(&mut schema, keyword, value),
            Leaf::Known("pattern", Value::String(pattern)) => set_pattern(&mut schema, pattern),
            Leaf::Known("format", Value::String(format)) if is_numeric_format(format) => {}
            Leaf::Known("format", Value::String(format)) => set_format(&mut schema, format),
            Leaf::Known(keyword, value) => match plain_value(keyword, value) {
                Some(value) => set(&mut schema, keyword, Some(value)),
                None => note_keyword(&mut schema, keyword, value),
            },
        }
    }
    schema
}

/// `None` for a limit that a client would round. A length of `2.0` gives `2`.
fn plain_value(keyword: &str, value: &Value) -> Option<Value> {
    if let (Some(kind), Some(limit)) = (constrained_kind(keyword), value.as_f64()) {
        if limit.abs() > MAX_SAFE_INTEGER as f64 {
            return None;
        }
        if kind != Kind::Number {
            return Some((limit as u64).into());
        }
    }
    let mut value = value.clone();
    if let ("enum", Value::Array(values)) = (keyword, &mut value) {
        dedup(values);
    }
    Some(value)
}

/// `int32`, `uint` or `double`, about which clients warn.
fn is_numeric_format(format: &str) -> bool {
    matches!(
        format.trim_end_matches(|c: char| c.is_ascii_digit()),
        "int" | "uint" | "float" | "double"
    )
}

/// Whether a condition names a property that the object itself lacks, which closing the object would shut out.
fn lets_in_undeclared(keywords: &Schema) -> bool {
    let declared = keywords.get("properties").unwrap_or(&Value::Null);
    let is_declared = |key: &str| declared.get(key).is_some();
    let only_declared = |condition: &Value| {
        let Value::Object(condition) = condition else {
            return condition == false;
        };
        condition
            .iter()
            .all(|(keyword, value)| match (keyword.as_str(), value) {
                ("required", Value::Array(keys)) => {
                    keys.iter().all(|key| key.as_str().is_none_or(is_declared))
                }
                ("properties", Value::Object(all)) => all.keys().all(|key| is_declared(key)),
                (keyword, _) => keyword == "required" || keyword == "properties",
            })
    };
    MAY_ALLOW_PROPERTIES
        .iter()
        .filter_map(|keyword| keywords.get(*keyword))
        .any(|condition| !only_declared(condition))
}
