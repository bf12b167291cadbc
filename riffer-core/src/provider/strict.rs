//! Rewrites a plain schema for a provider's strict mode, or says which field the mode cannot express.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::iter::successors;
use std::mem::take;

use serde_json::Value;

use super::api::Provider;
use super::dialect::{Dialect, Mode, Structure};
use super::plain::state_type;
use super::references::isolate_reference;
use crate::error::{Path, Root, Segment};
use crate::json::Kind;
use crate::schema::document::Document;
use crate::schema::error::{Reason, SchemaError};
use crate::schema::plain::Schema;

/// A field, as a position in `Rewriter::keys`. The root has none.
type Field = Option<usize>;

struct Rewriter {
    dialect: Dialect,
    /// The definitions that contain themselves.
    recursive: BTreeSet<String>,
    /// Every key that was passed, with the field that holds it.
    keys: Vec<(String, Field)>,
    /// The uses of definitions. The first use of one gives the path of an error in it.
    pending: VecDeque<(String, Field)>,
}

pub(super) fn strict(mut document: Document, provider: Provider) -> Result<Document, SchemaError> {
    let mut rewriter = Rewriter {
        dialect: Dialect(provider, Mode::Strict),
        recursive: document.search(Schema::children).recursive,
        keys: Vec::new(),
        pending: VecDeque::new(),
    };
    let root = &mut document.root;
    if root.is_indirect() || root.kind != Some(Kind::Object) {
        return rewriter.refuse(None, "parameters that are not one object");
    }
    // `"properties": {}` at the root is a tool without arguments. Further in it is a map, which is refused.
    root.is_closed |= root.has_properties && root.additional.is_none();
    rewriter.rewrite(root, None)?;
    let mut unvisited: HashMap<_, _> = document.defs.iter_mut().collect();
    while let Some((name, field)) = rewriter.pending.pop_front() {
        if let Some(def) = unvisited.remove(&name) {
            rewriter.rewrite(def, field)?;
        }
    }
    Ok(document)
}

impl Rewriter {
    fn refuse<T>(&self, field: Field, what: &'static str) -> Result<T, SchemaError> {
        let outwards: Vec<_> = successors(field, |&inner| self.keys[inner].1).collect();
        let mut path = Path::new(Root::Arguments);
        for position in outwards.into_iter().rev() {
            path = path.join(Segment::Key(&self.keys[position].0));
        }
        let provider = self.dialect.0.name();
        Err(SchemaError::at(
            path,
            Reason::Inexpressible { provider, what },
        ))
    }

    fn enter(&mut self, field: Field, key: &str) -> Field {
        self.keys.push((key.into(), field));
        Some(self.keys.len() - 1)
    }

    fn rewrite(&mut self, schema: &mut Schema, field: Field) -> Result<(), SchemaError> {
        let dialect = self.dialect;
        // `{"enum": ["a"]}` gets `"type": "string"`, or it would be refused as a free-form value.
        if !schema.values().is_empty() {
            state_type(schema);
        }
        if let Some(what) = inexpressible(schema) {
            return self.refuse(field, what);
        }
        // For OpenAI `null` stands for leaving a property out, so `"default": null` adds nothing.
        if dialect.refuses(Structure::OptionalProperty) {
            let keywords = &mut schema.annotations.keywords;
            keywords.retain(|keyword, value| keyword != "default" || !value.is_null());
        }
        schema.move_to_notes(|keyword, value| dialect.refuses_keyword(keyword, value));
        if let Some(name) = &schema.reference {
            if dialect.refuses(Structure::Recursion) && self.recursive.contains(name) {
                return self.refuse(field, "a recursive type");
            }
            self.pending.push_back((name.clone(), field));
            if dialect.refuses(Structure::KeywordBesideReference) {
                isolate_reference(schema);
            }
            return Ok(());
        }
        match schema.kind {
            Some(Kind::Object) => self.object(schema, field)?,
            Some(Kind::Array) => _ = schema.items.get_or_insert_default(),
            _ => {}
        }
        let mut inner = schema
            .items
            .as_deref_mut()
            .into_iter()
            .chain(&mut schema.any_of);
        inner.try_for_each(|inner| self.rewrite(inner, field))
    }

    fn object(&mut self, object: &mut Schema, field: Field) -> Result<(), SchemaError> {
        let declared: HashSet<_> = object.properties.iter().map(|(key, _)| key).collect();
        // `"required": ["id"]` without a property `id` asks for a value of any type.
        if let Some(key) = object.required.iter().find(|key| !declared.contains(key)) {
            let field = self.enter(field, key);
            return self.refuse(field, "a free-form value");
        }
        let requires_all = self.dialect.refuses(Structure::OptionalProperty);
        let required = object.required_keys();
        for (key, property) in &mut object.properties {
            let field = self.enter(field, key);
            let needs_null = requires_all && !required.contains(key);
            if self.dialect.refuses_key(key) {
                let what = "a key other than 1 to 64 ASCII letters, digits, `_`, `.` and `-`";
                return self.refuse(field, what);
            }
            // For an `Option<Option<T>>`, `null` means "clear", so it cannot also stand for leaving the field out.
            if needs_null && is_patch(property) {
                return self.refuse(
                    field,
                    "a field for which `null` differs from leaving it out",
                );
            }
            self.rewrite(property, field)?;
            if needs_null {
                allow_null(property);
            }
        }
        if requires_all {
            object.has_required = true;
            object.required = object
                .properties
                .iter()
                .map(|(key, _)| key.clone())
                .collect();
        }
        object.has_properties = true;
        object.is_closed = true;
        Ok(())
    }
}

/// A field that several merged variants share is a choice, and any of its branches may be a patch.
fn is_patch(property: &Schema) -> bool {
    property.annotations.is_patch || property.any_of.iter().any(is_patch)
}

/// Names what strict mode cannot express in this schema. Unlike a bound, none of these can move into a description.
fn inexpressible(schema: &Schema) -> Option<&'static str> {
    // An object with properties and no `additionalProperties` can be closed. `{"type": "object"}` alone is a map.
    let is_map = schema.additional.is_some() || (schema.properties.is_empty() && !schema.is_closed);
    match schema.kind {
        _ if !schema.prefix.is_empty() => Some("a tuple of different types"),
        None if !schema.is_indirect() => Some("a free-form value"),
        Some(Kind::Object) if is_map => Some("a map"),
        _ => None,
    }
}

/// OpenAI requires every field, so an optional one is left out by sending `null`.
fn allow_null(property: &mut Schema) {
    let annotations = take(&mut property.annotations);
    *property = Schema::any_of([take(property), Schema::of(Kind::Null)]);
    property.annotations = annotations;
}

/// Marks the properties of a foreign schema for which `null` may mean something else than leaving them out.
///
/// The server gets every `null` that its schema accepts, and for `{"assignee": null}` it may well clear the assignee.
/// A property with a default is not marked, since the model can send that default instead.
pub(super) fn mark_patches(document: &mut Document) {
    // The definitions that accept `null`, each worked out after those that it refers to.
    let mut nullable = HashSet::new();
    let found = document.search(|schema| schema.any_of.iter().collect());
    for name in found.order {
        if names_null(&document.defs[&name], &nullable) {
            nullable.insert(name);
        }
    }
    document.visit(|object| {
        for (_, property) in &mut object.properties {
            let has_default = property.annotations.keywords.contains_key("default");
            property.annotations.is_patch = !has_default && names_null(property, &nullable);
        }
    });
}

/// `{}` does not, since strict mode already refuses it as a free-form value.
fn names_null(schema: &Schema, nullable: &HashSet<String>) -> bool {
    schema.kind == Some(Kind::Null)
        || schema.values().contains(&Value::Null)
        || schema.reference.iter().any(|name| nullable.contains(name))
        || schema.any_of.iter().any(|it| names_null(it, nullable))
}
