//! Random JSON: free-form, valid under a schema, or slightly damaged.

use serde_json::{Map, Value, json};

use crate::Rng;

const CHARS: &[char] = &[
    'a', 'Z', '7', ' ', '"', '\\', '/', '\n', '\t', '\0', '\u{7f}', 'é', '語', '😀', '[', '}', ',',
    '<',
];

fn string(rng: &mut Rng, len: usize) -> String {
    (0..len).map(|_| *rng.pick(CHARS)).collect()
}

/// Any float but one that looks like a long integer that someone has rounded.
fn float(rng: &mut Rng) -> f64 {
    let float = f64::from_bits(rng.next_u64());
    if (9e18..4e38).contains(&float.abs()) {
        float.recip()
    } else {
        float
    }
}

pub fn any(rng: &mut Rng, depth: usize) -> Value {
    let len = rng.below(4);
    match rng.below(if depth == 0 { 7 } else { 10 }) {
        0 => rng.pick(&[json!(null), json!(true), json!(false)]).clone(),
        1 => json!(rng.below(300)),
        2 => json!(rng.next_u64() as i64 >> rng.below(64)),
        3 => json!(float(rng)),
        4 => json!(*rng.pick(&[
            "null",
            "5",
            "True",
            "[1]",
            "[]",
            "{}",
            "APPEND",
            "\"append\"",
            "",
            "[1,"
        ])),
        5 | 6 => json!(string(rng, len * len * 3)),
        7 => (0..len).map(|_| any(rng, depth - 1)).collect(),
        _ => (0..len)
            .map(|_| (string(rng, len), any(rng, depth - 1)))
            .collect(),
    }
}

/// A value that is meant to be valid under `root`. Bounds that only a description states are kept too.
pub fn instance(rng: &mut Rng, root: &Value) -> Value {
    instance_of(rng, root, root, 0)
}

fn keyword(schema: &Value, name: &str) -> Option<f64> {
    let described = || {
        schema["description"]
            .as_str()?
            .split_once(&format!("{name}: "))?
            .1
            .split(',')
            .next()?
            .parse()
            .ok()
    };
    schema[name].as_f64().or_else(described)
}

fn instance_of(rng: &mut Rng, schema: &Value, root: &Value, depth: usize) -> Value {
    let inner = |rng: &mut Rng, schema: &Value| instance_of(rng, schema, root, depth + 1);
    let len = |rng: &mut Rng, unit: &str| {
        let min = keyword(schema, &format!("min{unit}")).unwrap_or(0.0) as usize;
        (min + rng.below(if depth > 5 { 1 } else { 4 }))
            .min(keyword(schema, &format!("max{unit}")).unwrap_or(9.0) as usize)
    };
    if let Some(target) = schema["$ref"].as_str() {
        return inner(rng, root.pointer(&target[1..]).unwrap());
    }
    if let Some(branches) = schema["anyOf"].as_array() {
        let branch = if depth > 8 {
            branches
                .iter()
                .min_by_key(|branch| branch.to_string().len())
                .unwrap()
        } else {
            rng.pick(branches)
        };
        return inner(rng, branch);
    }
    if let Some(names) = schema["enum"].as_array() {
        return rng.pick(names).clone();
    }
    let min = keyword(schema, "minimum");
    let max = keyword(schema, "maximum");
    match schema["type"].as_str() {
        Some("null") => json!(null),
        Some("boolean") => json!(rng.one_in(2)),
        Some("integer") => {
            let min = min.map_or(i64::MIN, |min| min as i64);
            let max = max.map_or(i64::MAX, |max| max as i64);
            let between = (rng.next_u64() as i64 >> rng.below(64)).clamp(min, max);
            json!(*rng.pick(&[min, max, between, between]))
        }
        Some("number") => json!(
            (rng.next_u64() as i64 as f64 / 7e18).clamp(min.unwrap_or(-9.0), max.unwrap_or(9.0))
        ),
        Some("string") if schema["pattern"].is_string() => json!("az"[..rng.below(3)]),
        Some("string") => {
            let len = len(rng, "Length");
            json!(string(rng, len))
        }
        Some("array") => match schema["prefixItems"].as_array() {
            Some(items) => items.iter().map(|item| inner(rng, item)).collect(),
            None => (0..len(rng, "Items"))
                .map(|_| inner(rng, &schema["items"]))
                .collect(),
        },
        Some("object") => {
            let mut object = Map::new();
            for (key, property) in schema["properties"].as_object().into_iter().flatten() {
                if schema["required"]
                    .as_array()
                    .is_some_and(|required| required.contains(&json!(key)))
                    || (depth < 6 && rng.one_in(2))
                {
                    object.insert(key.clone(), inner(rng, property));
                }
            }
            if schema["additionalProperties"].is_object() {
                object.extend(
                    (0..len(rng, "Properties"))
                        .map(|_| (string(rng, 2), inner(rng, &schema["additionalProperties"]))),
                );
            }
            object.into()
        }
        _ => any(rng, 2),
    }
}

/// The JSON pointer of every value inside `value`, itself included.
pub fn pointers(value: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .map(|(index, item)| (index.to_string(), item))
            .collect(),
        Value::Object(members) => members
            .iter()
            .map(|(key, value)| (key.replace('/', "~1"), value))
            .collect(),
        _ => Vec::new(),
    };
    let inner = children.into_iter().flat_map(|(step, child)| {
        pointers(child)
            .into_iter()
            .map(move |rest| format!("/{step}{rest}"))
    });
    std::iter::once(String::new()).chain(inner).collect()
}

/// Makes one of the mistakes that models make, somewhere in `value`.
pub fn damage(rng: &mut Rng, value: &mut Value) {
    let pointer = rng.pick(&pointers(value)).clone();
    let place = value.pointer_mut(&pointer).unwrap();
    match (rng.below(6), place) {
        (choice @ 0..=3, Value::Object(members)) if !members.is_empty() => {
            let key = members
                .keys()
                .nth(rng.below(members.len()))
                .unwrap()
                .clone();
            let moved = members.remove(&key).unwrap();
            let extra = [
                vec![],
                vec![(key.to_uppercase(), moved.clone())],
                vec![(format!("{key}s"), moved.clone())],
                vec![(key, moved), ("why".into(), json!(1))],
            ];
            members.extend(extra[choice].clone());
        }
        (0 | 1, Value::Number(number)) => {
            *number = (number.as_f64().unwrap() as i64)
                .saturating_add(rng.below(3) as i64 - 1)
                .into()
        }
        (2..=4, place) => *place = place.to_string().into(),
        (_, place) => *place = any(rng, 1),
    }
}
