//! Lists what a schema tells a model, in a form that does not depend on how the schema is laid out.

use std::collections::BTreeMap;

use riffer_runtime::ToolParams;
use schemars::JsonSchema;
use serde_json::Value;

const KEYWORDS: [&str; 11] = [
    "minimum",
    "maximum",
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
    "pattern",
    "format",
    "default",
    "examples",
    "uniqueItems",
];

/// The values of each keyword at each place, as `(".parts[].id", "type") -> ["integer"]`.
type Facts = BTreeMap<(String, &'static str), Vec<Value>>;

fn facts(root: &Value) -> Facts {
    let mut facts = Facts::new();
    collect(root, root, "", false, &mut facts);
    facts
}

/// `is_described`: the field's description stands in for that of its type.
fn collect(root: &Value, schema: &Value, place: &str, is_described: bool, facts: &mut Facts) {
    let all = |value: &Value| {
        value
            .as_array()
            .cloned()
            .unwrap_or_else(|| vec![value.clone()])
    };
    let mut add = |keyword, values: Vec<Value>| {
        for value in values.into_iter().filter(|value| !value.is_null()) {
            facts
                .entry((place.to_owned(), keyword))
                .or_default()
                .push(value);
        }
    };
    KEYWORDS
        .into_iter()
        .for_each(|keyword| add(keyword, vec![schema[keyword].clone()]));
    add("type", all(&schema["type"]));
    add(
        "value",
        [all(&schema["enum"]), vec![schema["const"].clone()]].concat(),
    );
    add("required", all(&schema["required"]));
    add(
        "description",
        if is_described {
            vec![]
        } else {
            vec![schema["description"].clone()]
        },
    );
    let properties = schema["properties"].as_object().into_iter().flatten();
    add(
        "property",
        properties
            .clone()
            .map(|(name, _)| name.as_str().into())
            .collect(),
    );

    // Recursive types are followed this far.
    if place.matches(['.', '[']).count() > 4 {
        return;
    }
    let is_described = is_described || schema["description"].is_string();
    if let Some(target) = schema["$ref"].as_str() {
        collect(
            root,
            root.pointer(&target[1..]).unwrap(),
            place,
            is_described,
            facts,
        );
    }
    for branch in ["anyOf", "oneOf", "allOf"]
        .iter()
        .filter_map(|keyword| schema[keyword].as_array())
        .flatten()
    {
        collect(
            root,
            branch,
            place,
            is_described && branch["$ref"].is_string(),
            facts,
        );
    }
    let inner = [
        ("[]", &schema["items"]),
        (".*", &schema["additionalProperties"]),
    ]
    .map(|(step, it)| (step.into(), it));
    for (step, inner) in properties
        .map(|(name, it)| (format!(".{name}"), it))
        .chain(inner)
    {
        if inner.is_object() {
            collect(root, inner, &format!("{place}{step}"), false, facts);
        }
    }
}

/// What the plain subset leaves unsaid on purpose.
fn is_noise(keyword: &str, value: &Value) -> bool {
    match keyword {
        "type" => value == "null",
        "format" => ["int", "uint", "float", "double"]
            .iter()
            .any(|it| value.as_str().unwrap().starts_with(it)),
        "default" => value.is_object() || value.as_array().is_some_and(Vec::is_empty),
        _ => false,
    }
}

/// Fails unless all that `JsonSchema` says of the type is said by `ToolParams`, and no property or value more.
#[track_caller]
pub fn assert_nothing_is_lost<T: JsonSchema + ToolParams>() {
    let theirs = facts(schemars::schema_for!(T).as_value());
    let ours = facts(&T::schema());
    jsonschema::validator_for(&T::schema()).unwrap();
    let said = |facts: &Facts, place: &str, keyword| {
        facts
            .get(&(place.to_owned(), keyword))
            .cloned()
            .unwrap_or_default()
    };
    let mut differences = Vec::new();
    for ((place, keyword), values) in &theirs {
        // A variant's docs are listed in the description of its enum or of its tag.
        let is_in_a_description = |text: &str| {
            let near = ours
                .iter()
                .filter(|((at, keyword), _)| *keyword == "description" && at.starts_with(place));
            near.flat_map(|(_, all)| all)
                .any(|own| own.as_str().unwrap().contains(text))
        };
        for value in values.iter().filter(|value| !is_noise(keyword, value)) {
            let is_same = |own: &Value| {
                own == value
                    || own
                        .as_f64()
                        .zip(value.as_f64())
                        .is_some_and(|(a, b)| a as f32 == b as f32)
            };
            let is_kept = match (*keyword, value.as_str()) {
                ("description", Some(text)) => is_in_a_description(text),
                // A tagged enum at the root is one object, whose tag says which variant takes which field.
                ("required", Some(name))
                    if place.is_empty() && is_in_a_description(&format!("Takes {name}")) =>
                {
                    true
                }
                _ => said(&ours, place, keyword).iter().any(is_same),
            };
            differences.extend((!is_kept).then(|| format!("lost at `{place}`: {keyword} {value}")));
        }
    }
    for ((place, keyword), values) in ours
        .iter()
        .filter(|((_, keyword), _)| ["property", "value"].contains(keyword))
    {
        let gained = values
            .iter()
            .filter(|value| !said(&theirs, place, keyword).contains(value));
        differences.extend(gained.map(|value| format!("gained at `{place}`: {keyword} {value}")));
    }
    assert!(
        differences.is_empty(),
        "{differences:#?}\n{:#}",
        T::schema()
    );
}
