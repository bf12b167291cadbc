//! Calls of about 1 KB, each with its schema. Calls are text, since a `Value` would sort their keys.

use serde_json::{Value, json};

pub struct Workload {
    pub name: &'static str,
    pub schema: Value,
    pub call: String,
    /// What riffer is given in place of the valid `call`.
    pub mistaken: Option<String>,
}

impl Workload {
    fn new(name: &'static str, schema: Value, call: String) -> Self {
        Self {
            name,
            schema,
            call,
            mistaken: None,
        }
    }
}

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(", ")
}

fn nested() -> [Workload; 5] {
    let part = json!({"type": "object", "required": ["id", "label"], "properties": {
        "id": {"type": "integer", "minimum": 0},
        "label": {"type": "string", "minLength": 1},
        "done": {"type": "boolean"},
        "weight": {"anyOf": [{"type": "number"}, {"type": "null"}]},
        "tags": {"type": "array", "items": {"type": "string"}},
    }});
    let schema = json!({"type": "object", "required": ["title", "parts"], "$defs": {"Part": part}, "properties": {
        "title": {"type": "string"},
        "parts": {"type": "array", "items": {"$ref": "#/$defs/Part"}},
        "mode": {"enum": ["append", "replace"]},
    }});
    let sorted = |n| {
        format!(
            r#"{{"done": true, "id": {n}, "label": "Check the tent poles", "tags": ["gear", "day"], "weight": 1.5}}"#
        )
    };
    let unsorted = |n| {
        format!(
            r#"{{"id": {n}, "label": "Check the tent poles", "done": true, "weight": 1.5, "tags": ["gear", "day"]}}"#
        )
    };
    let call = |parts| format!(r#"{{"mode": "append", "parts": [{parts}], "title": "Trip"}}"#);
    let indented = format!(
        "{:#}",
        call(list(6, sorted)).parse::<Value>().expect("JSON")
    );
    let plain = call(list(10, sorted));
    let workload = |name, call| Workload::new(name, schema.clone(), call);
    let parts = format!("[{}]", list(10, sorted));
    let quoted = |json: &str| Value::from(json).to_string();
    let tags = r#"["gear", "day"]"#;
    let last = sorted(9);
    let stringified = plain.replace(&parts, &quoted(&parts));
    let late = plain.replace(&last, &last.replace(tags, &quoted(tags)));
    [
        workload("10 nested items", plain.clone()),
        workload("the same in another key order", call(list(10, unsorted))),
        workload("6 of them, indented", indented),
        Workload {
            mistaken: Some(stringified),
            ..workload("the array stringified", plain.clone())
        },
        Workload {
            mistaken: Some(late),
            ..workload("only the last item's array stringified", plain)
        },
    ]
}

fn tagged() -> [Workload; 2] {
    let branch = |op: &str| {
        json!({"type": "object", "required": ["op"], "properties": {
            "op": {"const": op}, "path": {"type": "string"}, "line": {"type": "integer"},
        }})
    };
    let edit = json!({"anyOf": (["add", "drop", "move"].map(branch))});
    let schema =
        json!({"type": "object", "properties": {"edits": {"type": "array", "items": edit}}});
    let second = |_| r#"{"line": 42, "op": "move", "path": "src/main.rs"}"#.to_owned();
    let first = |n| {
        format!(
            r#"{{"op": "{}", "path": "src/main.rs", "line": {n}}}"#,
            ["add", "drop", "move"][n % 3]
        )
    };
    [
        ("20 items of a tagged choice", list(20, second)),
        ("the same with mixed tags, written first", list(20, first)),
    ]
    .map(|(name, edits)| Workload::new(name, schema.clone(), format!(r#"{{"edits": [{edits}]}}"#)))
}

fn long_string() -> Workload {
    let schema = json!({"type": "object", "additionalProperties": false, "properties": {
        "path": {"type": "string"}, "content": {"type": "string"}, "overwrite": {"type": "boolean"},
    }});
    let call =
        json!({"path": "a.rs", "content": "let x = \"y\"; // why\n".repeat(42), "overwrite": true});
    Workload::new("one long string", schema, call.to_string())
}

fn coordinates() -> Workload {
    let degrees = |limit: i32| json!({"type": "number", "minimum": -limit, "maximum": limit});
    let pair = json!({"type": "array", "prefixItems": [degrees(90), degrees(180)], "minItems": 2, "maxItems": 2});
    let schema =
        json!({"type": "object", "properties": {"route": {"type": "array", "items": pair}}});
    let route = list(45, |n| {
        format!("[48.{}, -2.{}]", 85661 + n * 37, 35222 + n * 91)
    });
    Workload::new(
        "45 pairs of bounded numbers",
        schema,
        format!(r#"{{"route": [{route}]}}"#),
    )
}

/// A search with many options, of which a call gives a few in an order of its own.
fn wide() -> Workload {
    const NAMES: [&str; 24] = [
        "query",
        "limit",
        "assignee",
        "sort_by",
        "state",
        "created_after",
        "created_before",
        "updated_after",
        "labels",
        "milestone",
        "author",
        "project",
        "page",
        "order",
        "language",
        "region",
        "team",
        "priority",
        "cursor",
        "mentioned",
        "reviewer",
        "branch",
        "topic",
        "visibility",
    ];
    let properties: Value = NAMES
        .map(|name| (name, json!({"type": ["string", "null"]})))
        .into_iter()
        .collect();
    let search = json!({"type": "object", "required": ["query"], "properties": properties});
    let schema =
        json!({"type": "object", "properties": {"searches": {"type": "array", "items": search}}});
    let searches = list(9, |n| {
        format!(
            "{{{}}}",
            list(5, |field| format!(
                r#""{}": "open bugs""#,
                NAMES[field * (1 + n % 5)]
            ))
        )
    });
    Workload::new(
        "9 items with 5 of 24 properties",
        schema,
        format!(r#"{{"searches": [{searches}]}}"#),
    )
}

fn free_form() -> Workload {
    let schema = json!({"type": "object", "required": ["table", "rows"], "properties": {
        "table": {"type": "string"}, "rows": {"type": "array", "items": {"type": "object"}},
    }});
    let rows = list(13, |n| {
        format!(
            r#"{{"sku": "A-10{n}", "name": "Tent peg", "stock": {n}, "price": 2.5, "note": null}}"#
        )
    });
    Workload::new(
        "13 objects with any keys",
        schema,
        format!(r#"{{"table": "parts", "rows": [{rows}]}}"#),
    )
}

pub fn all() -> Vec<Workload> {
    nested()
        .into_iter()
        .chain(tagged())
        .chain([long_string(), coordinates(), wide(), free_form()])
        .collect()
}
