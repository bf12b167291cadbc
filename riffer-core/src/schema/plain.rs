//! A schema in the plain subset, which is the part of JSON Schema that clients agree on.
//!
//! It is an object, never `true` or `false`. It has at most one `type`, and `anyOf` is its only way to combine schemas.
//! So `{"type": ["string", "null"]}` is written `{"anyOf": [{"type": "string"}, {"type": "null"}]}`.

use std::collections::HashSet;
use std::mem::take;

use serde_json::{Value, json};

use super::annotations::{Annotations, Keywords};
use super::types::{constrained_kind, dedup, is_within, kind_of};
use crate::json::Kind;
use crate::schema::pattern::Ecma;

pub(crate) const DEFS: &str = "#/$defs/";

/// A client that passes a larger integer through a float rounds it, and providers are reported to refuse the
/// result along with the whole request.
pub(crate) const MAX_SAFE_INTEGER: f64 = ((1_u64 << 53) - 1) as f64;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Schema {
    pub(crate) kind: Option<Kind>,
    /// The name of a definition.
    pub(crate) reference: Option<String>,
    pub(crate) any_of: Vec<Schema>,
    /// `enum`, `minimum`, `pattern` and the like.
    pub(crate) constraints: Keywords,
    pub(crate) prefix: Vec<Schema>,
    /// An array without them is advertised with `"items": {}`, which providers want.
    pub(crate) items: Option<Box<Schema>>,
    pub(crate) properties: Vec<(String, Schema)>,
    /// Whether `properties` is advertised even if it is empty.
    pub(crate) has_properties: bool,
    pub(crate) required: Vec<String>,
    /// The same for `required`.
    pub(crate) has_required: bool,
    pub(crate) additional: Option<Box<Schema>>,
    /// `"additionalProperties": false`.
    pub(crate) is_closed: bool,
    pub(crate) annotations: Annotations,
}

impl Schema {
    pub(crate) fn of(kind: Kind) -> Self {
        Self {
            kind: Some(kind),
            ..Self::default()
        }
    }

    /// `{"type": "string", "enum": ["a", "b"]}`.
    pub(crate) fn names(names: Vec<&str>) -> Self {
        let mut schema = Self::of(Kind::String);
        schema.constraints.insert("enum".into(), names.into());
        schema
    }

    /// A closed object.
    pub(crate) fn object(properties: Vec<(String, Self)>, required: Vec<String>) -> Self {
        Self {
            properties,
            has_properties: true,
            required,
            is_closed: true,
            ..Self::of(Kind::Object)
        }
    }

    pub(crate) fn reference(name: &str) -> Self {
        Self {
            reference: Some(name.into()),
            ..Self::default()
        }
    }

    /// A choice of the distinct branches, or the branch itself if there is only one.
    pub(crate) fn any_of(branches: impl IntoIterator<Item = Self>) -> Self {
        let mut choice = Self::default();
        for branch in branches {
            // `A` and `{"anyOf": [B, C]}` give `[A, B, C]`. An inner choice that also has a description stays nested.
            if branch.any_of.is_empty() || branch.is_annotated() {
                choice.any_of.push(branch);
            } else {
                choice.any_of.extend(branch.any_of);
            }
        }
        dedup(&mut choice.any_of);
        match choice.any_of.len() {
            0 => choice.annotations.append("No value is allowed."),
            1 => return choice.any_of.remove(0),
            _ => {}
        }
        choice
    }

    pub(crate) fn is_annotated(&self) -> bool {
        self.annotations != Annotations::default()
    }

    /// Whether it is a choice or a reference, and so leaves its type to other schemas.
    pub(crate) fn is_indirect(&self) -> bool {
        !self.any_of.is_empty() || self.reference.is_some()
    }

    /// Its `enum`, which is empty if it has none.
    pub(crate) fn values(&self) -> &[Value] {
        let values = self.constraints.get("enum").and_then(Value::as_array);
        values.map_or(&[], Vec::as_slice)
    }

    pub(crate) fn required_keys(&self) -> HashSet<String> {
        self.required.iter().cloned().collect()
    }

    /// The branches of a choice. Any other schema is its own only branch.
    pub(crate) fn branches(&self) -> &[Self] {
        match &self.any_of[..] {
            [] => std::slice::from_ref(self),
            branches => branches,
        }
    }

    /// Makes `key` the first of its properties, and required.
    pub(crate) fn put_first(&mut self, key: &str, property: Self) {
        self.properties.retain(|(other, _)| other != key);
        self.properties.insert(0, (key.into(), property));
        self.required.retain(|other| other != key);
        self.required.insert(0, key.into());
    }

    /// Sets `additionalProperties`.
    pub(crate) fn open(&mut self, others: Self) {
        self.is_closed = false;
        self.additional = Some(others.into());
    }

    /// Adds a constraint. The tighter of two limits stays, and what clients would not take is noted.
    pub(crate) fn constrain(&mut self, keyword: &str, value: Value) {
        let old = self.constraints.get(keyword);
        let is_stated = match (keyword, value.as_str(), old) {
            (_, _, Some(old)) if *old == value => return,
            // A schema has room for only one of each.
            ("pattern" | "format" | "multipleOf", _, Some(_)) => false,
            // `(?i)abc` makes clients throw.
            ("pattern", Some(source), _) => Ecma::parse(source).is_some(),
            (_, _, Some(old)) => {
                let is_minimum = keyword.starts_with("min") || keyword == "exclusiveMinimum";
                if is_minimum != (old.as_f64() < value.as_f64()) {
                    return;
                }
                true
            }
            _ => true,
        };
        if is_stated {
            self.constraints.insert(keyword.into(), value);
        } else {
            self.annotations.note_keyword(keyword, &value);
        }
    }

    /// JSON Schema has no format for a time without an offset, so its layout is described.
    pub(crate) fn add_format(&mut self, format: &str) {
        let layout = match format {
            "partial-time" => "hh:mm:ss",
            "partial-date-time" => "YYYY-MM-DDThh:mm:ss",
            _ => return self.constrain("format", format.into()),
        };
        self.annotations
            .note(format!("format: {layout} without an offset"));
    }

    /// Turns the constraints and annotations that `is_refused` picks into notes.
    pub(crate) fn move_to_notes(&mut self, is_refused: impl Fn(&str, &Value) -> bool) {
        let mut moved = Annotations::default();
        for keywords in [&mut self.constraints, &mut self.annotations.keywords] {
            keywords.retain(|keyword, value| {
                let is_refused = is_refused(keyword, value);
                if is_refused {
                    moved.note_keyword(keyword, value);
                }
                !is_refused
            });
        }
        self.annotations.add(moved);
    }

    /// Puts what a choice or a reference stands for in its place. What stood beside it stays.
    pub(crate) fn resolve_to(&mut self, mut body: Self) {
        self.annotations.add(take(&mut body.annotations));
        body.annotations = take(&mut self.annotations);
        body.constraints.append(&mut self.constraints);
        *self = body;
    }

    /// Makes it a choice of these types, each with the keywords that concern it. One that `enum` rules out is left out.
    pub(crate) fn split_by_type(&mut self, kinds: &[Kind]) {
        let constraints = take(&mut self.constraints);
        let mut branches = Vec::new();
        for &kind in kinds {
            let mut branch = Self::of(kind);
            for (keyword, value) in &constraints {
                let mut value = value.clone();
                if let Value::Array(values) = &mut value {
                    values.retain(|value| is_within(kind_of(value), kind));
                }
                if constrained_kind(keyword).is_none_or(|of| is_within(kind, of)) {
                    branch.constraints.insert(keyword.clone(), value);
                }
            }
            if constraints.contains_key("enum") && branch.values().is_empty() {
                continue;
            }
            match kind {
                Kind::Null => branch.constraints.clear(),
                Kind::Array => {
                    branch.prefix = take(&mut self.prefix);
                    branch.items = self.items.take();
                }
                Kind::Object => {
                    branch.properties = take(&mut self.properties);
                    branch.has_properties = self.has_properties;
                    branch.required = take(&mut self.required);
                    branch.additional = self.additional.take();
                    branch.is_closed = self.is_closed;
                }
                _ => {}
            }
            branches.push(branch);
        }
        self.resolve_to(Self::any_of(branches));
    }

    /// The schemas directly inside this one.
    pub(crate) fn children(&self) -> Vec<&Self> {
        let properties = self.properties.iter().map(|(_, property)| property);
        let others = self.items.iter().chain(&self.additional).map(Box::as_ref);
        let lists = self.any_of.iter().chain(&self.prefix);
        properties.chain(lists).chain(others).collect()
    }

    pub(crate) fn children_mut(&mut self) -> Vec<&mut Self> {
        let properties = self.properties.iter_mut().map(|(_, property)| property);
        let others = self.items.iter_mut().chain(&mut self.additional);
        let lists = self.any_of.iter_mut().chain(&mut self.prefix);
        properties
            .chain(lists)
            .chain(others.map(Box::as_mut))
            .collect()
    }

    /// Its length as JSON text.
    pub(crate) fn size(&self) -> usize {
        Value::from(self.clone()).to_string().len()
    }
}

impl From<Schema> for Value {
    fn from(mut schema: Schema) -> Self {
        fn list(items: Vec<impl Into<Value>>) -> Option<Value> {
            (!items.is_empty()).then(|| items.into())
        }
        if schema.kind == Some(Kind::Array) {
            schema.items.get_or_insert_default();
        }
        let has_properties = schema.has_properties || !schema.properties.is_empty();
        let properties = has_properties.then(|| Self::from_iter(schema.properties));
        let additional = schema.additional.map(|others| Self::from(*others));
        let description = schema.annotations.take_text();

        let mut json = Keywords::new();
        let mut set = |keyword: &str, value: Option<Self>| {
            json.extend(value.map(|value| (keyword.into(), value)));
        };
        set("type", schema.kind.map(|kind| kind.name().into()));
        set(
            "$ref",
            schema.reference.map(|name| format!("{DEFS}{name}").into()),
        );
        set("anyOf", list(schema.any_of));
        set("prefixItems", list(schema.prefix));
        set("items", schema.items.map(|items| Self::from(*items)));
        set("properties", properties);
        set(
            "required",
            list(schema.required).or(schema.has_required.then(|| json!([]))),
        );
        set(
            "additionalProperties",
            additional.or(schema.is_closed.then_some(false.into())),
        );
        json.extend(schema.constraints);
        if !description.is_empty() {
            json.insert("description".into(), description.into());
        }
        json.extend(schema.annotations.keywords);
        json.into()
    }
}
