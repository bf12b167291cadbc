//! What each keyword of one subschema means.

use serde_json::{Value, json};

use super::types::{is_within, kind_of, named_types};
use super::{Bounds, Id, Leaf, Lengths, Parser, Subschema, is_schema, resolve};
use crate::error::Relation;
use crate::json::Kind;
use crate::schema::notes::is_annotation;
use crate::support::vectors::CollectVec;

/// These name or organize a schema, and tell a model nothing.
const BOOKKEEPING: &[&str] = &[
    "$schema",
    "$id",
    "$comment",
    "$anchor",
    "$dynamicAnchor",
    "$vocabulary",
    "$defs",
    "definitions",
    "discriminator",
];

/// Assertions that are not enforced, and that do not declare keys of an object.
const UNSUPPORTED: &[&str] = &[
    "contains",
    "minContains",
    "maxContains",
    "unevaluatedItems",
    "not",
    "$recursiveRef",
];

/// Keywords that can declare keys. If one is broken or not enforced, the object may have keys that riffer cannot see.
#[rustfmt::skip]
const ABOUT_KEYS: &[&str] = &[
    "properties", "required", "additionalProperties", "$ref", "allOf", "anyOf", "oneOf", "propertyNames",
    "patternProperties", "unevaluatedProperties", "dependencies", "dependentRequired", "dependentSchemas", "if", "then",
    "else", "$dynamicRef",
];

/// How a keyword is enforced and advertised, once its value has been stored in the fields of the [`Subschema`].
enum Role {
    /// It says nothing about a value by itself.
    NoDemand,
    /// It is enforced, and advertised from the typed fields.
    Structure,
    /// It is enforced, and advertised as written.
    Constraint,
    /// It is advertised as written.
    Annotation,
    /// It refuses no value, and the plain subset lacks it, so it is only described.
    Unknown,
}

/// One keyword in its place.
#[derive(Clone, Copy)]
struct Keyword<'a> {
    name: &'a str,
    value: &'a Value,
    /// The subschema that holds it, and the schema that its pointers start from.
    schema: &'a Value,
    base: &'a Value,
}

impl<'a> Parser<'a> {
    pub(super) fn subschema(&mut self, schema: &'a Value, base: &'a Value) -> Subschema<'a> {
        let mut parsed = Subschema {
            source: Some(schema),
            ..Subschema::default()
        };
        // In `"properties": {"path": "string"}`, `path` takes any value and is described as "schema: string".
        if !is_schema(schema) {
            parsed.leaves.push(Leaf::Other("schema", schema));
            parsed.unchecked.push(schema);
            parsed.has_demands = true;
            parsed.may_know_more_keys = true;
            return parsed;
        }
        // In draft 7, `{"$ref": "#/definitions/N", "minimum": 1}` has no minimum.
        let is_bare_reference = self.ignores_siblings && schema["$ref"].is_string();
        for (name, value) in schema.as_object().into_iter().flatten() {
            let keyword = Keyword {
                name,
                value,
                schema,
                base,
            };
            if is_bare_reference && !self.counts_beside_reference(keyword) {
                continue;
            }
            let role = self.keyword(&mut parsed, keyword);
            parsed.has_demands |= matches!(role, Some(Role::Structure | Role::Constraint));
            match role {
                Some(Role::NoDemand | Role::Structure) => {}
                Some(Role::Constraint | Role::Annotation) => {
                    parsed.leaves.push(Leaf::Known(name, value))
                }
                Some(Role::Unknown) => parsed.leaves.push(Leaf::Other(name, value)),
                // A broken keyword such as `"minLength": "3"` refuses nothing. It is described, and left unchecked.
                None => {
                    parsed.leaves.push(Leaf::Other(name, value));
                    parsed.leave_unchecked(name, value);
                }
            }
        }
        // zod writes an optional value as a choice between `{"not": {}}` and the value.
        if schema == false || (accepts_all(&schema["not"]) && !is_bare_reference) {
            parsed.kinds = Some(Vec::new());
            parsed.has_demands = true;
        }
        parsed
    }

    /// Whether a keyword beside a `$ref` is kept. Up to draft 7 assertions are ignored there, but a description is
    /// still worth passing on.
    fn counts_beside_reference(&mut self, keyword: Keyword<'a>) -> bool {
        match keyword.name {
            "$ref" | "nullable" => true,
            "items" | "prefixItems" | "additionalItems" => false,
            name if ABOUT_KEYS.contains(&name) => false,
            name if is_annotation(name) => true,
            _ => matches!(
                self.keyword(&mut Subschema::default(), keyword),
                Some(Role::Unknown)
            ),
        }
    }

    /// `None` for an assertion that is broken or not supported.
    fn keyword(&mut self, parsed: &mut Subschema<'a>, keyword: Keyword<'a>) -> Option<Role> {
        let Keyword {
            name,
            value,
            schema,
            ..
        } = keyword;
        match name {
            "$ref" | "allOf" | "anyOf" | "oneOf" => self.combination(parsed, keyword),
            "items" | "prefixItems" | "additionalItems" => self.items(parsed, keyword),
            "properties" | "required" | "additionalProperties" | "patternProperties" => {
                self.members(parsed, keyword)
            }
            "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" => {
                bound(parsed, keyword)
            }
            "minLength" | "maxLength" => length(&mut parsed.characters, keyword),
            "minItems" | "maxItems" => length(&mut parsed.items, keyword),
            "minProperties" | "maxProperties" => length(&mut parsed.keys, keyword),
            "type" => {
                parsed.kinds = Some(named_types(value)?);
                Some(Role::Structure)
            }
            "nullable" => {
                parsed.is_nullable = value.as_bool()?;
                Some(Role::NoDemand)
            }
            "const" => {
                agreeing_with_type(std::slice::from_ref(value), schema)?;
                parsed.constant = Some(value);
                Some(Role::Structure)
            }
            "enum" => {
                parsed.values = Some(agreeing_with_type(value.as_array()?, schema)?);
                Some(Role::Constraint)
            }
            "uniqueItems" => {
                parsed.is_unique = value.as_bool()?;
                Some(if parsed.is_unique {
                    Role::Constraint
                } else {
                    Role::Structure
                })
            }
            // A pattern becomes a demand only when `dynamic::load` finds a matcher for it.
            "pattern" if value.is_string() => {
                parsed.pattern = Some(value);
                Some(Role::Annotation)
            }
            // `"multipleOf": 5` is advertised, but 7 is not refused.
            "multipleOf" if value.as_f64().is_some_and(|factor| factor > 0.0) => {
                parsed.leave_unchecked(name, value);
                Some(Role::Annotation)
            }
            "pattern" | "multipleOf" => None,
            // Every key is a string, so this refuses nothing.
            "propertyNames" if *value == json!({"type": "string"}) => Some(Role::NoDemand),
            // `subschema` turns `"not": {}` into a schema that allows no type.
            "not" if accepts_all(value) => Some(Role::NoDemand),
            _ if BOOKKEEPING.contains(&name) => Some(Role::NoDemand),
            _ if UNSUPPORTED.contains(&name) || ABOUT_KEYS.contains(&name) => None,
            _ => Some(annotation(name, value)),
        }
    }

    fn add_all(&mut self, keyword: Keyword<'a>) -> Option<Vec<Id>> {
        Some(
            keyword
                .value
                .as_array()?
                .iter()
                .map(|schema| self.add(schema, keyword.base))
                .collect_vec(),
        )
    }

    fn combination(&mut self, parsed: &mut Subschema<'a>, keyword: Keyword<'a>) -> Option<Role> {
        if keyword.name == "$ref" {
            // `"$ref": "other.json"` leads nowhere, so it counts as broken.
            let (target, base, key) = resolve(keyword.value.as_str()?, keyword.base)?;
            parsed.reference = Some((self.add(target, base), key));
            return Some(Role::NoDemand);
        }
        let all = self.add_all(keyword).filter(|all| !all.is_empty())?;
        if keyword.name == "allOf" {
            parsed.all_of = all;
            return Some(Role::NoDemand);
        }
        let is_exclusive = keyword.name == "oneOf";
        if is_exclusive {
            // `oneOf` is read as `anyOf`, so a value that fits two branches is accepted.
            parsed.unchecked.push(keyword.value);
        }
        parsed.choices[usize::from(is_exclusive)] = Some(self.schemas.len());
        let source = Some(keyword.value);
        self.schemas.push(Subschema {
            source,
            has_demands: true,
            branches: all,
            ..Subschema::default()
        });
        Some(Role::NoDemand)
    }

    /// A tuple is `prefixItems` and `items`, or up to draft 7 `items` and `additionalItems`.
    fn items(&mut self, parsed: &mut Subschema<'a>, keyword: Keyword<'a>) -> Option<Role> {
        let Keyword {
            name,
            value,
            schema,
            base,
        } = keyword;
        let is_old_tuple = schema["items"].is_array();
        let prefix = schema.get("prefixItems");
        match name {
            // Beside `"items": {}`, or alone, `additionalItems` means nothing.
            "additionalItems" if !is_old_tuple => {}
            // `"items": [..]` beside `prefixItems` mixes the two drafts, so neither is enforced.
            _ if is_old_tuple && prefix.is_some() => return None,
            "items" if is_old_tuple => parsed.prefix = self.add_all(keyword)?,
            "prefixItems" => parsed.prefix = self.add_all(keyword)?,
            // With `"prefixItems": 2` it is not known where the other items start.
            _ if !is_schema(value) || !prefix.is_none_or(Value::is_array) => return None,
            _ => parsed.other_items = Some(self.add(value, base)),
        }
        Some(Role::Structure)
    }

    fn members(&mut self, parsed: &mut Subschema<'a>, keyword: Keyword<'a>) -> Option<Role> {
        let Keyword {
            name,
            value,
            schema,
            base,
        } = keyword;
        let has_patterns = || {
            schema["patternProperties"]
                .as_object()
                .is_some_and(|patterns| !patterns.is_empty())
        };
        // Which keys are additional depends on `properties` and `patternProperties`, so those must not be broken.
        let knows_additional_keys = || {
            let is_sound = |name| schema.get(name).is_none_or(Value::is_object);
            is_schema(&schema["additionalProperties"])
                && is_sound("properties")
                && is_sound("patternProperties")
        };
        match name {
            "properties" => {
                let all = value
                    .as_object()?
                    .iter()
                    .map(|(key, property)| (key.as_str(), self.add(property, base)));
                parsed.properties = Some(all.collect_vec());
            }
            "required" => {
                let mut required = Vec::new();
                for key in value.as_array()? {
                    required.push(key.as_str()?);
                }
                parsed.required = required;
                return Some(Role::Constraint);
            }
            "patternProperties" if value.as_object()?.is_empty() => return Some(Role::NoDemand),
            _ if !knows_additional_keys() => return None,
            "patternProperties" => {
                for values in value.as_object()?.values() {
                    parsed.patterned.push(self.add(values, base));
                }
                parsed
                    .patterned
                    .push(self.add(&schema["additionalProperties"], base));
                parsed.leave_unchecked(name, value);
            }
            // Patterns are not matched against keys, so beside them `"additionalProperties": false` refuses nothing.
            _ if has_patterns() => parsed.leave_unchecked(name, value),
            _ => parsed.other_properties = Some(self.add(value, base)),
        }
        Some(Role::Structure)
    }
}

impl<'a> Subschema<'a> {
    fn leave_unchecked(&mut self, name: &str, value: &'a Value) {
        self.unchecked.push(value);
        if ABOUT_KEYS.contains(&name) {
            self.may_know_more_keys = true;
            self.has_demands = true;
        }
    }
}

fn annotation(name: &str, value: &Value) -> Role {
    match (name, value) {
        // `"description": null` and `"readOnly": false` tell a model nothing.
        ("description" | "title", _) if value.is_null() || value == "" => Role::NoDemand,
        ("deprecated" | "readOnly" | "writeOnly", Value::Bool(false)) => Role::NoDemand,
        ("description" | "title" | "format", Value::String(_)) => Role::Annotation,
        ("default", _) | ("examples", Value::Array(_)) => Role::Annotation,
        _ => Role::Unknown,
    }
}

fn accepts_all(schema: &Value) -> bool {
    schema == true
        || schema
            .as_object()
            .is_some_and(|keywords| keywords.is_empty())
}

/// `None` if there are only values of other types than the schema's own, as in `{"type": "array", "enum": ["a"]}`.
/// Strictly, no value would be valid then. No author means that, so the `enum` counts as broken.
fn agreeing_with_type<'a>(values: &'a [Value], schema: &Value) -> Option<&'a [Value]> {
    let Some(mut kinds) = named_types(&schema["type"]) else {
        return Some(values);
    };
    if schema["nullable"] == true {
        kinds.push(Kind::Null);
    }
    let agrees = |value| kinds.iter().any(|&kind| is_within(kind_of(value), kind));
    (values.is_empty() || values.iter().any(agrees)).then_some(values)
}

/// Draft 4 and OpenAPI spell an exclusive bound as a flag beside the bound.
fn bound<'a>(parsed: &mut Subschema<'a>, keyword: Keyword<'a>) -> Option<Role> {
    let Keyword {
        name,
        value,
        schema,
        ..
    } = keyword;
    // `"minimum": 0` with `"exclusiveMinimum": true` is read and advertised as `"exclusiveMinimum": 0`.
    let (relation, name) = match name {
        "exclusiveMinimum" | "exclusiveMaximum" if value.is_boolean() => {
            return Some(Role::Structure);
        }
        "minimum" if schema["exclusiveMinimum"] != true => (Relation::AtLeast, name),
        "maximum" if schema["exclusiveMaximum"] != true => (Relation::AtMost, name),
        "minimum" | "exclusiveMinimum" => (Relation::Above, "exclusiveMinimum"),
        _ => (Relation::Below, "exclusiveMaximum"),
    };
    parsed.bounds = parsed.bounds.and(Bounds::of(relation, value.as_number()?));
    parsed.leaves.push(Leaf::Known(name, value));
    Some(Role::Structure)
}

fn length(lengths: &mut Lengths, keyword: Keyword<'_>) -> Option<Role> {
    // `2` and `2.0` are lengths, but `-1` and `2.5` are broken.
    let limit = keyword
        .value
        .as_f64()
        .filter(|limit| *limit >= 0.0 && limit.fract() == 0.0)? as usize;
    if keyword.name.starts_with("min") {
        lengths.min = limit;
    } else {
        lengths.max = Some(limit);
    }
    Some(Role::Constraint)
}
