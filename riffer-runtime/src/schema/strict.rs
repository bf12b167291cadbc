//! Rewrites a plain schema for a provider's strict mode. Working on the schema, not on the shape, holds a
//! user's own `schema = path` to the same rules.

use serde_json::Value;

use super::describe::append;
use super::{DEFS, Provider, Schema, SchemaError, any_of, into_schema, of_type, plain, schema, take, take_map};
use crate::error::{Path, Root, Segment};
use crate::shape::Shape;

const FORMATS: [&str; 9] = ["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"];
/// Keywords that change what a value is, and so cannot be moved into a description.
const INEXPRESSIBLE: [(&str, &str); 6] = [
    ("prefixItems", "a tuple of different types"),
    ("patternProperties", "a map"),
    ("oneOf", "`oneOf`"),
    ("allOf", "`allOf`"),
    ("not", "`not`"),
    ("if", "`if`"),
];

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    OpenAi,
    Anthropic,
}

pub(crate) fn strict(shape: &Shape, provider: Provider) -> Result<Value, SchemaError> {
    let mode = match provider {
        Provider::Mcp | Provider::Gemini => return Ok(plain(shape)),
        Provider::OpenAiChat | Provider::OpenAiResponses => Mode::OpenAi,
        Provider::Anthropic => Mode::Anthropic,
    };
    let mut root = into_schema(plain(shape));
    let defs = take_map(&mut root, "$defs");
    let mut rewriter = Rewriter { mode, path: Vec::new(), defs, rewritten: Schema::new() };
    if root.get("type").is_none_or(|name| name != "object") {
        return Err(rewriter.refuse("parameters that are not one object"));
    }
    let mut root = rewriter.rewrite(root)?;
    if !rewriter.rewritten.is_empty() {
        root.insert("$defs".into(), rewriter.rewritten.into());
    }
    Ok(root.into())
}

impl Mode {
    fn allows(self, keyword: &str, value: &Value) -> bool {
        match (keyword, self) {
            ("type" | "description" | "title" | "enum" | "const" | "anyOf" | "items" | "$ref", _) => true,
            ("properties" | "required" | "additionalProperties", _) => true,
            ("format", _) => {
                FORMATS.iter().any(|format| value == format) || (self == Self::Anthropic && value == "uri")
            }
            ("minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf", Self::OpenAi) => true,
            ("minItems" | "maxItems" | "pattern", Self::OpenAi) => true,
            ("minItems", Self::Anthropic) => value == 0 || value == 1,
            ("pattern", Self::Anthropic) => value.as_str().is_some_and(is_simple),
            ("default", Self::Anthropic) => true,
            _ => false,
        }
    }
}

/// Without word boundaries, Unicode classes, back-references, flags or look-around.
fn is_simple(pattern: &str) -> bool {
    let unescaped = pattern.replace(r"\\", "").replace(r"\(", "").replace("(?:", "");
    let special_escape =
        |escaped: &str| escaped.starts_with(|c: char| c.is_ascii_alphanumeric() && !"dDwWsSnrt".contains(c));
    !unescaped.contains("(?") && !unescaped.split('\\').skip(1).any(special_escape)
}

struct Rewriter {
    mode: Mode,
    path: Vec<String>,
    /// The definitions not yet reached. Each is rewritten at its first use, so that an error has a path.
    defs: Schema,
    rewritten: Schema,
}

impl Rewriter {
    fn refuse(&self, what: &'static str) -> SchemaError {
        let path = Path::new(Root::Arguments, self.path.iter().rev().map(|key| Segment::Key(key)));
        SchemaError { path, provider: if self.mode == Mode::OpenAi { "OpenAI" } else { "Anthropic" }, what }
    }

    fn rewrite(&mut self, mut node: Schema) -> Result<Schema, SchemaError> {
        if let Some((_, what)) = INEXPRESSIBLE.iter().find(|(keyword, _)| node.contains_key(*keyword)) {
            return Err(self.refuse(what));
        }
        if !["type", "anyOf", "enum", "const", "$ref"].iter().any(|keyword| node.contains_key(*keyword)) {
            return Err(self.refuse("a free-form value"));
        }
        self.move_refused_keywords(&mut node);
        if let Some(target) = take(&mut node, "$ref") {
            return self.reference(target, node);
        }
        if has_type(&node, "object") {
            self.object(&mut node)?;
        }
        if has_type(&node, "array") {
            let items = node.entry("items").or_insert(Value::Null);
            *items = self.rewrite(into_schema(items.take()))?.into();
        }
        if let Some(Value::Array(branches)) = node.get_mut("anyOf") {
            for branch in branches {
                *branch = self.rewrite(into_schema(branch.take()))?.into();
            }
        }
        Ok(node)
    }

    fn move_refused_keywords(&self, node: &mut Schema) {
        let mut moved = Vec::new();
        node.retain(|keyword, value| {
            let allowed = self.mode.allows(keyword, value);
            if !allowed {
                moved.push(format!(
                    "{keyword}: {}",
                    value.as_str().filter(|_| keyword != "default").map_or(value.to_string(), str::to_owned)
                ));
            }
            allowed
        });
        // The text must not depend on whether serde_json keeps the order of keys.
        moved.sort_unstable();
        append(node, &moved.join(", "));
    }

    fn reference(&mut self, target: Value, mut siblings: Schema) -> Result<Schema, SchemaError> {
        let name = target.as_str().and_then(|target| target.strip_prefix(DEFS)).unwrap_or_default().to_owned();
        if let Some(def) = take(&mut self.defs, &name) {
            if self.mode == Mode::Anthropic && refers_to(&def, &target, &self.defs) {
                return Err(self.refuse("a recursive type"));
            }
            self.rewritten.insert(name.clone(), Value::Null);
            let def = self.rewrite(into_schema(def))?;
            self.rewritten.insert(name, def.into());
        } else if !self.rewritten.contains_key(&name) {
            return Err(self.refuse("a reference outside `$defs`"));
        }
        // A `$ref` may have no siblings, so they go beside a choice of one.
        let reference = schema([("$ref", target)]);
        if siblings.is_empty() {
            return Ok(reference);
        }
        siblings.insert("anyOf".into(), vec![reference].into());
        Ok(siblings)
    }

    fn object(&mut self, node: &mut Schema) -> Result<(), SchemaError> {
        let closed = node.get("additionalProperties").map_or(node.contains_key("properties"), |others| others == false);
        if !closed || node.contains_key("anyOf") {
            return Err(self.refuse(if closed { "`anyOf` beside `properties`" } else { "a map" }));
        }
        let required = node.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
        let mut properties = node.get_mut("properties").map(Value::take).map(into_schema).unwrap_or_default();
        for (name, property) in &mut properties {
            self.path.push(name.clone());
            let rewritten = self.rewrite(into_schema(property.take()))?;
            let needs_null = self.mode == Mode::OpenAi && !required.iter().any(|required| required == name);
            *property = if needs_null { or_null(rewritten) } else { rewritten }.into();
            self.path.pop();
        }
        let all: Value = properties.keys().cloned().collect();
        node.insert("properties".into(), properties.into());
        if self.mode == Mode::OpenAi {
            node.insert("required".into(), all);
        }
        node.insert("additionalProperties".into(), false.into());
        Ok(())
    }
}

fn has_type(node: &Schema, name: &str) -> bool {
    node.get("type")
        .is_some_and(|own| own == name || own.as_array().is_some_and(|all| all.iter().any(|own| own == name)))
}

/// Whether `node` leads to `target`, directly or through any of `defs`.
fn refers_to(node: &Value, target: &Value, defs: &Schema) -> bool {
    let mut unvisited = defs.clone();
    let mut pending = vec![node.clone()];
    while let Some(node) = pending.pop() {
        match node {
            Value::Object(members) if members.get("$ref") == Some(target) => return true,
            Value::Object(members) => {
                let name = members.get("$ref").and_then(Value::as_str).and_then(|name| name.strip_prefix(DEFS));
                pending.extend(name.and_then(|name| unvisited.remove(name)));
                pending.extend(members.into_iter().map(|(_, value)| value));
            }
            Value::Array(items) => pending.extend(items),
            _ => {}
        }
    }
    false
}

/// OpenAI requires every field, so an optional one is left out by sending `null`.
fn or_null(mut node: Schema) -> Schema {
    let description = take(&mut node, "description");
    let mut nullable = any_of([node, of_type("null")]);
    nullable.extend(description.map(|description| ("description".into(), description)));
    nullable
}
