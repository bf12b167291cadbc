//! What each keyword of one subschema means.

use std::mem::take;

use serde_json::{Value, json};

use super::loader::Loader;
use super::pointer::{is_schema, resolve};
use crate::json::Kind;
use crate::schema::subschema::{Annotation, Id, ROOT, Subschema};
use crate::schema::types::{constrained_kind, is_within, keep_common, kind_of, named_types};

/// These name or organize a schema, and tell a model nothing.
#[rustfmt::skip]
const BOOKKEEPING: &[&str] = &[
    "$schema", "$id", "$comment", "$anchor", "$dynamicAnchor", "$vocabulary", "$defs", "definitions", "discriminator",
];

/// Keywords that can declare keys. If one is broken or not enforced, the object may have keys that riffer cannot see.
#[rustfmt::skip]
const ABOUT_KEYS: &[&str] = &[
    "properties", "required", "additionalProperties", "$ref", "allOf", "anyOf", "oneOf", "propertyNames",
    "patternProperties", "unevaluatedProperties", "dependencies", "dependentRequired", "dependentSchemas", "if", "then",
    "else", "$dynamicRef",
];

/// The further assertions that have no [`constrained_kind`].
#[rustfmt::skip]
const OTHER_ASSERTIONS: &[&str] = &[
    "type", "enum", "const", "not", "additionalItems", "contains", "minContains", "maxContains", "unevaluatedItems",
    "$recursiveRef",
];

/// Keywords that are only described, but can allow properties which the object does not declare.
#[rustfmt::skip]
const CONDITIONS: &[&str] = &["then", "else", "dependentSchemas", "dependencies", "unevaluatedProperties"];

struct Parser<'l, 'a> {
    loader: &'l mut Loader<'a>,
    schema: &'a Value,
    /// The schema that its pointers start from.
    base: &'a Value,
    parsed: Subschema<'a>,
}

pub(super) fn parse<'a>(
    loader: &mut Loader<'a>,
    id: Id,
    schema: &'a Value,
    base: &'a Value,
    ignores_siblings: bool,
) -> Subschema<'a> {
    let mut parser = Parser {
        loader,
        schema,
        base,
        parsed: Subschema::default(),
    };
    parser.parsed.source = Some(schema);
    match schema {
        Value::Bool(true) => {}
        Value::Bool(false) => parser.parsed.assertions.kinds = Some(Vec::new()),
        Value::Object(keywords) => {
            let is_bare_reference = ignores_siblings && schema["$ref"].is_string();
            for (name, value) in keywords {
                parser.keyword(name, value, is_bare_reference && name != "$ref");
            }
        }
        // In `"properties": {"path": "string"}`, `path` takes any value and is described as "schema: string".
        _ => {
            parser.describe("schema", schema);
            parser.leave_unchecked("$ref", schema);
        }
    }
    let own = &mut parser.parsed.assertions;
    // `"properties": {}` at the root is a tool without arguments.
    own.lists_keys = own.properties.is_some() && (id == ROOT || !own.declared().is_empty());
    if !parser.parsed.unchecked.is_empty()
        && own.unchecked_additional.is_none()
        && lets_in_undeclared(schema)
    {
        own.unchecked_additional = Some(parser.loader.push(Subschema::default()));
    }
    if schema["nullable"] == true {
        parser.allow_null();
    }
    parser.parsed
}

impl<'a> Parser<'_, 'a> {
    fn keyword(&mut self, name: &'a str, value: &'a Value, only_annotates: bool) {
        let is_assertion = constrained_kind(name).is_some()
            || ABOUT_KEYS.contains(&name)
            || OTHER_ASSERTIONS.contains(&name);
        if !is_assertion {
            self.annotation(name, value);
        } else if !only_annotates && self.assertion(name, value).is_none() {
            // A broken keyword such as `"minLength": "3"` refuses nothing.
            self.describe(name, value);
            self.leave_unchecked(name, value);
        }
    }

    fn annotation(&mut self, name: &'a str, value: &'a Value) {
        match (name, value) {
            ("description" | "title", _) if value.is_null() || value == "" => {}
            ("deprecated" | "readOnly" | "writeOnly", Value::Bool(false)) => {}
            ("nullable", Value::Bool(_)) => {}
            ("nullable", _) => {
                self.describe(name, value);
                self.leave_unchecked(name, value);
            }
            ("description" | "title", Value::String(_))
            | ("examples", Value::Array(_))
            | ("default", _) => self.annotate(Annotation::Keyword(name, value)),
            _ if BOOKKEEPING.contains(&name) => {}
            _ => self.describe(name, value),
        }
    }

    fn annotate(&mut self, annotation: Annotation<'a>) {
        self.parsed.annotations.push(annotation);
    }

    fn describe(&mut self, name: &'a str, value: &'a Value) {
        // Some generators write `null` for every keyword that they do not use.
        if !matches!((name, value), ("required" | "enum", Value::Null)) {
            let base = self.base;
            self.annotate(Annotation::Described { name, value, base });
        }
    }

    fn leave_unchecked(&mut self, name: &str, value: &'a Value) {
        self.parsed.unchecked.push(value);
        let own = &mut self.parsed.assertions;
        own.may_know_more_keys |= match name {
            "if" | "then" | "else" | "dependencies" | "dependentRequired" | "dependentSchemas" => {
                if name.starts_with("depend") {
                    own.conditional_keys.extend(keys_of(value));
                }
                list_keys(value, &mut own.conditional_keys).is_none()
            }
            "unevaluatedProperties" => value != false,
            _ => ABOUT_KEYS.contains(&name),
        };
    }

    /// `None` for one that is broken or not supported.
    fn assertion(&mut self, name: &'a str, value: &'a Value) -> Option<()> {
        let own = &mut self.parsed.assertions;
        match name {
            "$ref" | "allOf" | "anyOf" | "oneOf" => self.combination(name, value)?,
            "items" | "prefixItems" | "additionalItems" => self.items(name, value)?,
            "additionalProperties" | "patternProperties" => self.other_keys(name, value)?,
            "properties" => {
                let properties = value.as_object()?.iter();
                let ids = properties.map(|(key, it)| (&**key, self.loader.add(it, self.base)));
                own.properties = Some(ids.collect());
            }
            "required" => {
                let keys = value.as_array()?.iter().map(Value::as_str);
                own.required = keys.collect::<Option<_>>()?;
            }
            "type" => _ = own.kinds.get_or_insert(named_types(value)?),
            "const" => self.list(std::slice::from_ref(value))?,
            "enum" => self.list(value.as_array()?)?,
            // zod writes an optional value as a choice between `{"not": {}}` and the value.
            "not" if value == true || *value == json!({}) => own.kinds = Some(Vec::new()),
            // Every key is a string, so this refuses nothing.
            "propertyNames" if *value == json!({"type": "string"}) => {}
            "uniqueItems" if value == false => {}
            // Draft 4 and OpenAPI spell an exclusive bound as a flag beside the bound.
            "exclusiveMinimum" | "exclusiveMaximum" if value.is_boolean() => {}
            "format" if !value.is_string() => self.describe(name, value),
            _ => self.limit(name, value)?,
        }
        Some(())
    }

    fn limit(&mut self, name: &'a str, value: &'a Value) -> Option<()> {
        let is_sound = match (name, constrained_kind(name)?) {
            ("pattern" | "format", _) => value.is_string(),
            ("uniqueItems", _) => value == true,
            ("multipleOf", _) => value.as_f64()? > 0.0,
            (_, Kind::Number) => value.is_number(),
            // `2` and `2.0` are lengths, but `-1` and `2.5` are broken.
            _ => value.as_f64()? >= 0.0 && kind_of(value) == Kind::Integer,
        };
        is_sound.then_some(())?;
        let name = match name {
            "minimum" if self.schema["exclusiveMinimum"] == true => "exclusiveMinimum",
            "maximum" if self.schema["exclusiveMaximum"] == true => "exclusiveMaximum",
            _ => name,
        };
        // `"multipleOf": 5` is advertised, but 7 is not refused.
        if name == "multipleOf" {
            self.leave_unchecked(name, value);
        }
        self.parsed.assertions.limits.push((name, value));
        Some(())
    }

    /// Strictly, `{"type": "array", "enum": ["a"]}` allows no value. No author means that, so its `enum` is broken.
    fn list(&mut self, values: &'a [Value]) -> Option<()> {
        if let Some(mut kinds) = named_types(&self.schema["type"]) {
            kinds.extend((self.schema["nullable"] == true).then_some(Kind::Null));
            let agrees = |value| kinds.iter().any(|&kind| is_within(kind_of(value), kind));
            (values.is_empty() || values.iter().any(agrees)).then_some(())?;
        }
        keep_common(&mut self.parsed.assertions.values, values.iter().collect());
        Some(())
    }

    fn add(&mut self, schema: &'a Value) -> Id {
        self.loader.add(schema, self.base)
    }

    fn add_all(&mut self, list: &'a Value) -> Option<Vec<Id>> {
        Some(list.as_array()?.iter().map(|it| self.add(it)).collect())
    }

    fn combination(&mut self, name: &str, value: &'a Value) -> Option<()> {
        if name == "$ref" {
            // `"$ref": "other.json"` leads nowhere, so it counts as broken.
            let (target, base, key) = resolve(value.as_str()?, self.base)?;
            let target = self.loader.add(target, base);
            self.loader.schemas[target].name = Some(key);
            self.parsed.all_of.push(target);
            return Some(());
        }
        let mut ids = self.add_all(value).filter(|ids| !ids.is_empty())?;
        if name != "allOf" {
            ids = vec![self.loader.push_choice(value, ids)];
        }
        // `oneOf` is read as `anyOf`, so a value that fits two branches is accepted.
        if name == "oneOf" {
            self.parsed.unchecked.push(value);
        }
        self.parsed.all_of.extend(ids);
        Some(())
    }

    /// A tuple is `prefixItems` and `items`, or up to draft 7 `items` and `additionalItems`.
    fn items(&mut self, name: &str, value: &'a Value) -> Option<()> {
        let is_old_tuple = self.schema["items"].is_array();
        let prefix = self.schema.get("prefixItems");
        match name {
            // Beside `"items": {}`, or alone, `additionalItems` means nothing.
            "additionalItems" if !is_old_tuple => {}
            // `"items": [..]` beside `prefixItems` mixes the two drafts, so neither is enforced.
            _ if is_old_tuple && prefix.is_some() => return None,
            _ if name == "prefixItems" || (name == "items" && is_old_tuple) => {
                self.parsed.assertions.prefix = self.add_all(value)?;
            }
            // With `"prefixItems": 2` it is not known where the other items start.
            _ if !is_schema(value) || !prefix.is_none_or(Value::is_array) => return None,
            _ => self.parsed.assertions.items = Some(self.add(value)),
        }
        Some(())
    }

    fn other_keys(&mut self, name: &str, value: &'a Value) -> Option<()> {
        let schema = self.schema;
        let additional = &schema["additionalProperties"];
        // Which keys are additional depends on `properties` and `patternProperties`, so those must not be broken.
        let is_sound = |name| schema.get(name).is_none_or(Value::is_object);
        let is_known =
            is_schema(additional) && is_sound("properties") && is_sound("patternProperties");
        match name {
            "patternProperties" if value.as_object()?.is_empty() => {}
            _ if !is_known => return None,
            // Patterns are not matched against keys. So any other key may hold what any of them allows.
            "patternProperties" => {
                let mut branches = Vec::new();
                for (pattern, values) in value.as_object()? {
                    self.annotate(Annotation::KeyPattern(pattern));
                    branches.push(self.add(values));
                }
                branches.push(self.add(additional));
                let choice = self.loader.push_choice(value, branches);
                self.parsed.assertions.unchecked_additional = Some(choice);
                self.leave_unchecked(name, value);
            }
            _ if has_key_patterns(schema) => self.leave_unchecked(name, value),
            _ => self.parsed.assertions.additional = Some(self.add(value)),
        }
        Some(())
    }

    /// OpenAPI's `nullable` is a choice between `null` and all else that the subschema says.
    fn allow_null(&mut self) {
        let others = Subschema {
            source: self.parsed.source,
            all_of: take(&mut self.parsed.all_of),
            assertions: take(&mut self.parsed.assertions),
            ..Subschema::default()
        };
        let mut null = Subschema::default();
        null.assertions.kinds = Some(vec![Kind::Null]);
        self.parsed.any_of = vec![self.loader.push(others), self.loader.push(null)];
    }
}

fn keys_of(object: &Value) -> impl Iterator<Item = &str> {
    object
        .as_object()
        .into_iter()
        .flatten()
        .map(|(key, _)| key.as_str())
}

/// Adds the keys that a condition names. It gives `None` if the condition may allow others too.
fn list_keys<'a>(condition: &'a Value, keys: &mut Vec<&'a str>) -> Option<()> {
    // An array is `required` or a dependency, or else holds the branches of a choice.
    for item in condition.as_array().into_iter().flatten() {
        keys.extend(item.as_str());
        list_keys(item, keys)?;
    }
    for (name, value) in condition.as_object().into_iter().flatten() {
        match name.as_str() {
            "properties" => keys.extend(keys_of(value)),
            "$ref"
            | "$dynamicRef"
            | "additionalProperties"
            | "patternProperties"
            | "unevaluatedProperties"
            | "const"
            | "enum" => return None,
            _ => list_keys(value, keys)?,
        }
    }
    Some(())
}

fn has_key_patterns(schema: &Value) -> bool {
    let patterns = schema["patternProperties"].as_object();
    patterns.is_some_and(|patterns| !patterns.is_empty())
}

/// Whether closing the object, as strict modes do, would shut out a key: `"then": {"required": ["b"]}` asks for `b`.
fn lets_in_undeclared(schema: &Value) -> bool {
    let is_declared = |key: &str| schema["properties"].get(key).is_some();
    let names_only_declared = |(name, value): (&String, &Value)| match (name.as_str(), value) {
        ("required", Value::Array(keys)) => keys.iter().filter_map(Value::as_str).all(is_declared),
        ("properties", Value::Object(all)) => all.keys().all(|key| is_declared(key)),
        _ => false,
    };
    let mut conditions = CONDITIONS.iter().filter_map(|name| schema.get(name));
    has_key_patterns(schema)
        || conditions.any(|condition| match condition {
            Value::Object(keywords) => !keywords.iter().all(names_only_declared),
            _ => condition != false,
        })
}
