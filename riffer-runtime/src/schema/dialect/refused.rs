//! The keywords, patterns and keys that OpenAI and Anthropic refuse.

use serde_json::Value;

use crate::pattern::Ecma;
use crate::schema::node::{Schema, split_off, visit};
use crate::schema::notes::{move_to_notes, note, settle};
use crate::schema::provider::Family;

const FORMATS: [&str; 9] = ["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"];

/// Anthropic refuses "large" ranges in `{min,max}` without saying where they begin.
const LARGEST_COUNT: usize = 100;

pub(super) fn strict_mode_takes(family: Family, keyword: &str, value: &Value) -> bool {
    match (keyword, family) {
        ("type" | "description" | "title" | "enum" | "anyOf" | "items" | "$ref", _) => true,
        ("properties" | "required" | "additionalProperties", _) => true,
        ("format", _) => {
            FORMATS.iter().any(|format| value == format) || (family == Family::Anthropic && value == "uri")
        }
        ("minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf", Family::OpenAi) => true,
        ("minItems" | "maxItems", Family::OpenAi) => true,
        ("pattern", Family::OpenAi) => parsed(value).is_some_and(|ecma| !ecma.has_property && !ecma.backtracks),
        ("minItems", Family::Anthropic) => value == 0 || value == 1,
        ("pattern", Family::Anthropic) => {
            parsed(value).is_some_and(|ecma| ecma.largest_count <= LARGEST_COUNT)
                && value.as_str().is_some_and(is_simple)
        }
        ("default", Family::Anthropic) => true,
        _ => false,
    }
}

fn parsed(pattern: &Value) -> Option<Ecma> {
    Ecma::parse(pattern.as_str()?)
}

/// Without word boundaries, Unicode classes, back-references, named groups or look-around.
fn is_simple(pattern: &str) -> bool {
    let unescaped = pattern.replace(r"\\", "").replace(r"\(", "").replace("(?:", "");
    let special_escape =
        |escaped: &str| escaped.starts_with(|c: char| c.is_ascii_alphanumeric() && !"dDwWsSnrt".contains(c));
    !unescaped.contains("(?") && !unescaped.split('\\').skip(1).any(special_escape)
}

/// OpenAI refuses `\p{...}` outside strict mode too.
pub(super) fn describe_unicode_patterns(schema: &mut Schema) {
    if schema.get("pattern").and_then(parsed).is_some_and(|ecma| ecma.has_property) {
        move_to_notes(schema, |keyword, _| keyword == "pattern");
    }
}

pub(super) fn anthropic_takes_key(key: &str) -> bool {
    (1..=64).contains(&key.len()) && key.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '-'))
}

/// A property such as `$filter` is described instead, and the object is opened so that it can still be sent.
pub(super) fn describe_keys(schema: &mut Schema) {
    let Some(Value::Object(properties)) = schema.get_mut("properties") else { return };
    for (key, mut property) in split_off(properties, |key, _| !anthropic_takes_key(key)) {
        if let Value::Object(property) = &mut property {
            visit(property, settle);
        }
        note(schema, format!("also takes the property {}: {property}", Value::from(key)));
        schema.insert("additionalProperties".into(), Schema::new().into());
    }
}
