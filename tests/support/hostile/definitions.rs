//! Untrusted schemas, on their way to every provider.

use riffer_runtime::Provider::{Anthropic, Gemini, Ollama, OpenAiChat, OpenAiCompatible};
use riffer_runtime::dynamic::{Tool, Toolbox};
use serde_json::{Map, Value, json};

use super::{Case, OK, case};

/// Makes the plain and the strict definitions, none of which may be much larger than the schema.
fn define(schema: &str) -> String {
    let tool = match Tool::new("run", "", &serde_json::from_str(schema).unwrap()) {
        Ok(tool) => tool,
        Err(error) => return error.to_string(),
    };
    let mut definitions = vec![
        tool.definition(Gemini),
        tool.definition(Ollama),
        tool.definition(OpenAiCompatible),
    ];
    let mut toolbox = Toolbox::new();
    toolbox.add(tool).unwrap();
    definitions.extend(
        [OpenAiChat, Anthropic]
            .into_iter()
            .flat_map(|provider| toolbox.strict_definitions(provider)),
    );
    let largest = definitions
        .iter()
        .map(|definition| definition.to_string().len())
        .max()
        .unwrap_or(0);
    if largest <= 8 * schema.len() + (512 << 10) {
        OK.into()
    } else {
        format!("a definition of {largest} bytes")
    }
}

fn to(def: usize) -> Value {
    json!({"$ref": format!("#/$defs/{def}")})
}

fn holding(property: Value) -> Value {
    json!({"type": "object", "properties": {"a": property}, "required": ["a"]})
}

/// Each definition is made from its successor's reference. The last one is `last`.
fn chain(len: usize, root: Value, link: fn(usize, Value) -> Value, last: Value) -> String {
    let links = (0..len).map(|def| (def.to_string(), link(def, to(def + 1))));
    let mut root = root;
    root["$defs"] = links
        .chain([(len.to_string(), last)])
        .collect::<Map<_, _>>()
        .into();
    root.to_string()
}

fn text() -> Value {
    json!({"type": "string"})
}

fn with_key(key: usize) -> Value {
    json!({"type": "object", "properties": {key.to_string(): text()}, "required": [key.to_string()]})
}

fn many(keyword: &str, count: usize, branch: fn(usize) -> Value) -> Value {
    json!({keyword: (0..count).map(branch).collect::<Vec<_>>()})
}

/// `levels` of `wrap` around a long list of values.
fn nested(levels: usize, values: usize, wrap: fn(Value) -> Value) -> String {
    let innermost =
        json!({"enum": (0..values).map(|value| format!("\"{value}")).collect::<Vec<_>>()});
    holding((0..levels).fold(innermost, |inner, _| wrap(inner))).to_string()
}

/// `json!` would copy `inner` at each level.
fn around(keyword: &str, inner: Value, mut outer: Value) -> Value {
    outer[keyword] = inner;
    outer
}

#[rustfmt::skip]
pub const CASES: &[Case] = &[
    case("definition: a chain of aliases", 50_000, |n| chain(n, to(0), |i, next| around("description", json!(i.to_string()), next), holding(text())), define, OK),
    case("definition: a loop of aliases", 50_000, |n| chain(n, holding(to(0)), |_, next| next, to(0)), define, OK),
    case("definition: a loop of required properties", 20_000, |n| chain(n, to(0), |_, next| holding(next), to(0)), define, OK),
    case("definition: a chain of `allOf`", 20_000, |n| chain(n, to(0), |i, next| json!({"allOf": [with_key(i), next]}), json!({})), define, OK),
    case("definition: references that fan out", 20_000, |n| chain(n, to(0), |_, next| json!({"type": "object", "properties": {"a": next, "b": next}}), text()), define, OK),
    case("definition: choices that fan out", 20_000, |n| chain(n, holding(to(0)), |i, next| json!({"anyOf": [next, {"allOf": [next, {"minimum": i}]}]}), text()), define, OK),
    case("definition: many uses of a large part", 20_000, |n| chain(0, holding(many("prefixItems", n, |_| json!({"$ref": "#/$defs/0", "minLength": 1}))), |_, next| next, many("enum", n, Value::from)), define, OK),
    case("definition: described references that fan out", 20_000, |n| chain(n, holding(json!({"not": to(0)})), |i, next| json!({"anyOf": vec![next; if i < 9 { 99 } else { 1 }]}), text()), define, OK),
    case("definition: a wide `anyOf`", 20_000, |n| many("anyOf", n, with_key).to_string(), define, OK),
    case("definition: a wide `allOf`", 20_000, |n| many("allOf", n, with_key).to_string(), define, OK),
    case("definition: a wide `allOf` of maps", 20_000, |n| many("allOf", n, |i| around("additionalProperties", json!({"minimum": i}), with_key(i))).to_string(), define, OK),
    case("definition: a wide `allOf` of choices", 10_000, |n| holding(many("allOf", n, |i| json!({"anyOf": [with_key(i), with_key(i + 1)]}))).to_string(), define, OK),
    case("definition: nested type arrays", 100_000, |n| nested(120, n, |inner| around("items", inner, json!({"type": ["array", "null"], "nullable": true}))), define, OK),
    case("definition: nested maps", 100_000, |n| nested(120, n, |inner| around("additionalProperties", inner, json!({"type": "object", "not": "\""}))), define, OK),
    case("definition: nested choices", 100_000, |n| nested(60, n, |inner| around("anyOf", vec![text(), inner].into(), json!({}))), define, OK),
    case("definition: nested refused keys", 100_000, |n| nested(60, n, |inner| around("properties", around("$a", inner, json!({})), json!({}))), define, OK),
    case("definition: a huge pattern", 1_000_000, |n| holding(json!({"type": "string", "pattern": "(".repeat(n) + &")".repeat(n)})).to_string(), define, OK),
    case("definition: many large patterns", 20_000, |n| holding(many("anyOf", n, |i| json!({"type": "string", "pattern": format!(r"(\p{{L}}{{9}}){{{i}}}.{{999}}")}))).to_string(), define, OK),
];
