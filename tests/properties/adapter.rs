//! A foreign schema and its adapted forms, compared with a real schema validator.

use riffer_runtime::Provider::{
    self, Anthropic, Gemini, Mcp, Ollama, OpenAiCompatible, OpenAiResponses,
};
use riffer_runtime::dynamic::Tool;
use serde_json::{Map, Value, json};

use crate::{Rng, generate, rounds};

const KEYS: [&str; 3] = ["a", "b", "$c"];
const TYPES: [&str; 7] = [
    "null", "boolean", "integer", "number", "string", "array", "object",
];

fn several<T>(rng: &mut Rng, mut make: impl FnMut(&mut Rng) -> T) -> Vec<T> {
    (0..=rng.below(3)).map(|_| make(rng)).collect()
}

fn some_of(rng: &mut Rng, names: &[&'static str]) -> Vec<&'static str> {
    let picked = several(rng, |rng| *rng.pick(names));
    names
        .iter()
        .copied()
        .filter(|name| picked.contains(name))
        .collect()
}

fn value(rng: &mut Rng, depth: usize) -> Value {
    match rng.below(if depth == 0 { 1 } else { 4 }) {
        2 => (0..rng.below(4)).map(|_| value(rng, depth - 1)).collect(),
        3 => object(rng, depth - 1),
        _ => rng
            .pick(&[
                json!(null),
                json!(true),
                json!(0),
                json!(1),
                json!(1.5),
                json!(2),
                json!(""),
                json!("a"),
                json!("ab"),
            ])
            .clone(),
    }
}

fn object(rng: &mut Rng, depth: usize) -> Value {
    (0..rng.below(4))
        .map(|_| (*rng.pick(&KEYS), value(rng, depth)))
        .collect()
}

#[derive(Clone, Copy)]
struct Place {
    depth: usize,
    /// Only the first definitions may be referred to, which rules out a loop that consumes nothing.
    defs: usize,
    /// Keywords that are widened or described may appear.
    lossy: bool,
}

const DEFS: usize = 3;

fn schema(rng: &mut Rng, place: Place) -> Value {
    if rng.one_in(12) {
        return json!(!rng.one_in(3));
    }
    let branch = Place {
        depth: place.depth.saturating_sub(1),
        ..place
    };
    let inner = Place {
        defs: DEFS,
        ..branch
    };
    let kinds = if place.depth == 0 {
        9
    } else {
        17 + 4 * usize::from(place.lossy)
    };
    let keywords = several(rng, |rng| match rng.below(kinds) {
        0 => ("type", json!(rng.pick(&TYPES))),
        1 | 2 => ("type", json!(some_of(rng, &TYPES))),
        3 => ("enum", json!(several(rng, |rng| value(rng, 1)))),
        4 => (
            *rng.pick(&["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"]),
            json!(rng.below(3)),
        ),
        5 => (
            *rng.pick(&[
                "minLength",
                "maxLength",
                "minItems",
                "maxItems",
                "maxProperties",
            ]),
            json!(rng.below(3)),
        ),
        6 => ("required", json!(some_of(rng, &KEYS))),
        7 if place.defs > 0 => ("$ref", json!(format!("#/$defs/{}", rng.below(place.defs)))),
        7 | 8 => rng
            .pick(&[
                ("const", json!(1.0)),
                ("pattern", json!("^a")),
                ("pattern", json!("b")),
                ("uniqueItems", json!(true)),
            ])
            .clone(),
        9 | 10 => (
            "properties",
            some_of(rng, &KEYS)
                .into_iter()
                .map(|key| (key, schema(rng, inner)))
                .collect(),
        ),
        11 => (
            "additionalProperties",
            if rng.one_in(2) {
                json!(false)
            } else {
                schema(rng, inner)
            },
        ),
        12 => ("items", schema(rng, inner)),
        13 => ("prefixItems", json!(several(rng, |rng| schema(rng, inner)))),
        14 => ("anyOf", json!(several(rng, |rng| schema(rng, branch)))),
        15 | 16 => ("allOf", json!(several(rng, |rng| schema(rng, branch)))),
        17 | 18 => ("oneOf", json!(several(rng, |rng| schema(rng, branch)))),
        19 => ("patternProperties", json!({"^a": schema(rng, inner)})),
        _ => (
            *rng.pick(&["not", "if", "then", "contains", "unevaluatedProperties"]),
            schema(rng, branch),
        ),
    });
    keywords.into_iter().collect()
}

fn with_defs(rng: &mut Rng, mut root: Value, lossy: bool) -> Value {
    let defs: Map<_, _> = (0..DEFS)
        .map(|defs| {
            (
                defs.to_string(),
                schema(
                    rng,
                    Place {
                        depth: 2,
                        defs,
                        lossy,
                    },
                ),
            )
        })
        .collect();
    root["$defs"] = defs.into();
    root
}

fn advertised(tool: &Tool, provider: Provider) -> Value {
    let places = [
        "/inputSchema",
        "/parameters",
        "/input_schema",
        "/parametersJsonSchema",
        "/function/parameters",
    ];
    let definition = tool.definition(provider);
    places
        .iter()
        .find_map(|place| definition.pointer(place))
        .unwrap()
        .clone()
}

/// No key of the generated data is a keyword, so a search of all keys will do.
fn plain_validator(schema: &Value) -> jsonschema::Validator {
    let others = [
        "oneOf",
        "allOf",
        "not",
        "if",
        "const",
        "patternProperties",
        "$notes",
        "$patch",
    ];
    for pointer in generate::pointers(schema)
        .iter()
        .filter(|pointer| !pointer.contains("/enum/"))
    {
        let node = schema.pointer(pointer).unwrap();
        let last = pointer.rsplit('/').next().unwrap();
        let allowed = match last {
            "additionalProperties" => node == false || node.is_object(),
            "uniqueItems" => node == true,
            "type" => node.is_string(),
            _ => !others.contains(&last) && !node.is_boolean() && !node.is_null(),
        };
        assert!(allowed, "{pointer} in {schema}");
    }
    jsonschema::draft202012::new(schema).unwrap()
}

#[test]
fn an_adapted_schema_accepts_the_same_values_unless_it_says_more_in_words() {
    let mut exact = 0;
    let mut accepted = 0;
    for mut rng in rounds(2000) {
        let property = schema(
            &mut rng,
            Place {
                depth: 3,
                defs: DEFS,
                lossy: false,
            },
        );
        let original = with_defs(&mut rng, json!({"properties": {"a": property}}), false);
        let adapted = advertised(&Tool::new("run", "", &original).unwrap(), Mcp);
        let is_exact = !adapted.to_string().contains("description");
        let before = jsonschema::draft202012::new(&original).unwrap();
        let after = plain_validator(&adapted);
        for call in (0..60).map(|_| json!({"a": value(&mut rng, 2)})) {
            let before = before.is_valid(&call);
            let after = after.is_valid(&call);
            assert!(
                before == after || (after && !is_exact),
                "{call}\n{original}\n{adapted}"
            );
            accepted += usize::from(before && is_exact);
        }
        exact += usize::from(is_exact);
    }
    assert!(exact > 1200 && accepted > 20_000, "{exact} {accepted}");
}

#[test]
fn no_provider_is_told_that_a_valid_call_is_invalid() {
    let mut accepted = 0;
    for mut rng in rounds(1000) {
        let root =
            json!({"allOf": [schema(&mut rng, Place { depth: 3, defs: DEFS, lossy: true })]});
        let original = with_defs(&mut rng, root, true);
        let tool = Tool::new("run", "", &original).unwrap();
        let before = jsonschema::draft202012::new(&original).unwrap();
        let calls: Vec<_> = (0..40)
            .map(|_| object(&mut rng, 2))
            .filter(|call| before.is_valid(call))
            .collect();
        for provider in [
            Mcp,
            OpenAiResponses,
            Anthropic,
            Gemini,
            Ollama,
            OpenAiCompatible,
        ] {
            let adapted = advertised(&tool, provider);
            let after = plain_validator(&adapted);
            calls.iter().for_each(|call| {
                assert!(
                    after.is_valid(call),
                    "{provider:?} {call}\n{original}\n{adapted}"
                )
            });
            let is_one_object = adapted["type"] == "object" && adapted["properties"].is_object();
            assert!(
                calls.is_empty()
                    || is_one_object && adapted.get("anyOf").or(adapted.get("$ref")).is_none(),
                "{adapted}"
            );
        }
        if let Ok(definition) = tool.strict_definition(OpenAiResponses) {
            plain_validator(&definition["parameters"]);
        }
        accepted += calls.len();
    }
    assert!(accepted > 5000, "{accepted}");
}
