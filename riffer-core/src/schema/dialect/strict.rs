//! Rewrites a plain schema for a provider's strict mode, or says which field the mode cannot express.

use std::collections::VecDeque;

use serde_json::Value;

use super::plain::{plain, state_type};
use super::refused::{Mode, Refusals, Refused};
use crate::error::{Path, Root, Segment};
use crate::schema::document::{Document, Positions};
use crate::schema::error::SchemaError;
use crate::schema::node::{
    Schema, any_of, branches, branches_mut, into_schema, is_closed, list, of_type, properties,
    properties_mut, required, split_off, take, type_of,
};
use crate::schema::notes::{NOTES, PATCH, move_to_notes};
use crate::schema::provider::Provider;
use crate::schema::search::search;
use crate::support::vectors::CollectVec;

/// A field, as a position in `Rewriter::keys`. The root has none.
type Field = Option<usize>;

struct Rewriter {
    refusals: Refusals,
    provider: &'static str,
    positions: Positions,
    /// For each definition, whether it contains itself.
    recursive: Vec<bool>,
    /// Every key that was passed, with the field that holds it.
    keys: Vec<(String, Field)>,
    reached: Vec<bool>,
    /// The definitions that were reached, each with its first use, so that an error in it has a path.
    pending: VecDeque<(usize, Field)>,
}

/// A provider without a strict mode gets its plain schema.
pub(in crate::schema) fn strict(
    mut document: Document,
    provider: Provider,
) -> Result<Document, SchemaError> {
    if provider.strict_mode().is_none() {
        return Ok(plain(document, provider));
    }
    let mut recursive = vec![false; document.defs.len()];
    for &(_, to) in &document.search().loops {
        recursive[to] = true;
    }
    let mut rewriter = Rewriter {
        refusals: Refusals::of(provider, Mode::Strict),
        provider: provider.name(),
        positions: document.positions(),
        recursive,
        keys: Vec::new(),
        reached: vec![false; document.defs.len()],
        pending: VecDeque::new(),
    };
    let is_choice =
        document.root.contains_key("anyOf") && !document.root.contains_key("properties");
    if is_choice || type_of(&document.root) != Some("object") {
        return Err(rewriter.refuse(None, "parameters that are not one object"));
    }
    // `"properties": {}` at the root is a tool without arguments. Further in it is a map, which is refused.
    if document.root.contains_key("properties") {
        document
            .root
            .entry("additionalProperties")
            .or_insert(false.into());
    }
    rewriter.rewrite(&mut document.root, None)?;
    while let Some((position, field)) = rewriter.pending.pop_front() {
        rewriter.rewrite(&mut document.defs[position].1, field)?;
    }
    document.drop_unused_defs();
    Ok(document)
}

impl Rewriter {
    fn refuse(&self, mut field: Field, what: &'static str) -> SchemaError {
        let mut outwards = Vec::new();
        while let Some(position) = field {
            let (key, holder) = &self.keys[position];
            outwards.push(Segment::Key(key));
            field = *holder;
        }
        let mut path = Path::new(Root::Arguments);
        while let Some(segment) = outwards.pop() {
            path = path.join(segment);
        }
        SchemaError::inexpressible(path, self.provider, what)
    }

    fn requires_all(&self) -> bool {
        self.refusals.has(Refused::OptionalProperty)
    }

    fn enter(&mut self, field: Field, key: &str) -> Field {
        self.keys.push((key.into(), field));
        Some(self.keys.len() - 1)
    }

    fn rewrite(&mut self, node: &mut Schema, field: Field) -> Result<(), SchemaError> {
        // `{"enum": ["a"]}` gets `"type": "string"`, or it would be refused as a free-form value.
        if node.contains_key("enum") {
            state_type(node);
        }
        if let Some(what) = inexpressible(node) {
            return Err(self.refuse(field, what));
        }
        // For OpenAI `null` stands for leaving a property out, so `"default": null` adds nothing.
        if self.requires_all() && node.get("default").is_some_and(Value::is_null) {
            take(node, "default");
        }
        move_to_notes(node, &|keyword, value| {
            self.refusals.refuses_keyword(keyword, value)
        });
        if let Some(position) = self.positions.of(node) {
            return self.reference(node, position, field);
        }
        if type_of(node) == Some("object") {
            self.object(node, field)?;
        }
        if let Some(Value::Object(items)) = node.get_mut("items") {
            self.rewrite(items, field)?;
        }
        for branch in branches_mut(node) {
            self.rewrite(branch, field)?;
        }
        Ok(())
    }

    fn reference(
        &mut self,
        node: &mut Schema,
        position: usize,
        field: Field,
    ) -> Result<(), SchemaError> {
        if self.refusals.has(Refused::Recursion) && self.recursive[position] {
            return Err(self.refuse(field, "a recursive type"));
        }
        if !self.reached[position] {
            self.reached[position] = true;
            self.pending.push_back((position, field));
        }
        // A `$ref` may have no siblings, so `{"$ref": R, "title": T}` becomes `{"anyOf": [{"$ref": R}], "title": T}`.
        if node.len() > 1 {
            let reference = split_off(node, &|keyword, _| keyword == "$ref");
            node.insert("anyOf".into(), vec![reference].into());
        }
        Ok(())
    }

    fn object(&mut self, node: &mut Schema, field: Field) -> Result<(), SchemaError> {
        let mut declared = into_schema(node.entry("properties").or_insert(Value::Null).take());
        let mut names = list(node, "required").iter().filter_map(Value::as_str);
        // `"required": ["id"]` without a property `id` asks for a value of any type.
        if let Some(undeclared) = names.find(|key| !declared.contains_key(*key)) {
            let field = self.enter(field, undeclared);
            return Err(self.refuse(field, "a free-form value"));
        }
        let required = required(node);
        for (key, property) in &mut declared {
            let field = self.enter(field, key);
            let mut schema = into_schema(property.take());
            let needs_null = self.requires_all() && !required.contains(key.as_str());
            if self.refusals.refuses_key(key) {
                return Err(self.refuse(
                    field,
                    "a key other than 1 to 64 ASCII letters, digits, `_`, `.` and `-`",
                ));
            }
            // For an `Option<Option<T>>`, `null` means "clear", so it cannot also stand for leaving the field out.
            if take_patch_marks(&mut schema) && needs_null {
                return Err(self.refuse(
                    field,
                    "a field for which `null` differs from leaving it out",
                ));
            }
            self.rewrite(&mut schema, field)?;
            *property = if needs_null { or_null(schema) } else { schema }.into();
        }
        if self.requires_all() {
            node.insert(
                "required".into(),
                declared
                    .keys()
                    .map(|key| Value::from(key.as_str()))
                    .collect_vec()
                    .into(),
            );
        }
        node.insert("properties".into(), declared.into());
        node.insert("additionalProperties".into(), false.into());
        Ok(())
    }
}

/// Removes the [`PATCH`] marks, and tells whether there was one. A field that several merged variants share is a
/// choice, and any of its branches may have the mark.
fn take_patch_marks(property: &mut Schema) -> bool {
    let mut is_marked = take(property, PATCH).is_some();
    for branch in branches_mut(property) {
        is_marked |= take_patch_marks(branch);
    }
    is_marked
}

/// Names what strict mode cannot express in this schema. Unlike a bound, none of these can move into a description.
fn inexpressible(node: &Schema) -> Option<&'static str> {
    let has = |keyword: &str| node.contains_key(keyword);
    let has_choice_or_ref = has("anyOf") || has("$ref");
    let has_structure =
        has("properties") || has("required") || has("additionalProperties") || has("items");
    // An object with properties and no `additionalProperties` can be closed. `{"type": "object"}` alone is a map.
    let has_only_properties = !has("additionalProperties") && !properties(node).is_empty();
    if has("prefixItems") {
        Some("a tuple of different types")
    } else if !has("type") && !has_choice_or_ref {
        Some("a free-form value")
    } else if type_of(node) == Some("object") && !is_closed(node) && !has_only_properties {
        Some("a map")
    } else if has_choice_or_ref && has_structure {
        Some("`anyOf` beside `properties`")
    } else if has("anyOf") && has("$ref") {
        Some("`allOf`")
    } else {
        None
    }
}

/// OpenAI requires every field, so an optional one is left out by sending `null`.
fn or_null(mut node: Schema) -> Schema {
    let words = split_off(&mut node, &|keyword, _| {
        matches!(keyword, "description" | "title" | NOTES)
    });
    let mut nullable = any_of(vec![node, of_type("null")]);
    nullable.extend(words);
    nullable
}

/// Marks the properties of a foreign schema for which `null` may mean something else than leaving them out.
///
/// The server gets every `null` that its schema accepts, and for `{"assignee": null}` it may well clear the assignee.
/// A property with a default is not marked, since the model can send that default instead.
pub(in crate::schema) fn mark_patches(document: &mut Document) {
    let positions = document.positions();
    // Whether each definition accepts `null`, worked out after the definitions that it refers to.
    let mut nullable = vec![false; document.defs.len()];
    for position in search(&document.edges(branches), 0..document.defs.len()).order {
        nullable[position] = accepts_null(&document.defs[position].1, &positions, &nullable);
    }
    document.visit(&mut |object| {
        for (_, property) in properties_mut(object) {
            if !property.contains_key("default") && accepts_null(property, &positions, &nullable) {
                property.insert(PATCH.into(), true.into());
            }
        }
    });
}

/// Whether the schema names `null`. `{}` does not, since strict mode already refuses it as a free-form value.
fn accepts_null(schema: &Schema, positions: &Positions, nullable: &[bool]) -> bool {
    match type_of(schema) {
        Some(name) => name == "null",
        None => {
            list(schema, "enum").contains(&Value::Null)
                || positions
                    .of(schema)
                    .is_some_and(|position| nullable[position])
                || branches(schema)
                    .iter()
                    .any(|branch| accepts_null(branch, positions, nullable))
        }
    }
}
