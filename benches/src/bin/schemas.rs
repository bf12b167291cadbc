//! Times a schema that is known only at run time beside the `jsonschema` crate.
//!
//! With a file of MCP tool definitions, one a line, it also times loading the first 1,000 of them.

use std::hint::black_box;

use riffer_benches::{cells, compare, run};
use riffer_runtime::dynamic::Schema;
use riffer_runtime::{Options, Recover};
use serde_json::{Value, json};

fn workloads() -> [(&'static str, Value, Value); 3] {
    let part = json!({"type": "object", "required": ["id", "label"], "properties": {
        "id": {"type": "integer", "minimum": 0},
        "label": {"type": "string", "minLength": 1},
        "done": {"type": "boolean"},
        "weight": {"anyOf": [{"type": "number"}, {"type": "null"}]},
        "tags": {"type": "array", "items": {"type": "string"}},
    }});
    let nested = json!({"type": "object", "required": ["title", "parts"], "$defs": {"Part": part}, "properties": {
        "title": {"type": "string"},
        "parts": {"type": "array", "items": {"$ref": "#/$defs/Part"}},
        "mode": {"enum": ["append", "replace"]},
    }});
    let item = |n: u32| json!({"id": n, "label": "Check the tent poles", "done": true, "weight": 1.5, "tags": ["gear", "day"]});
    let text = json!({"type": "object", "additionalProperties": false, "properties": {
        "path": {"type": "string"}, "content": {"type": "string"}, "overwrite": {"type": "boolean"},
    }});
    let branch = |op: &str| json!({"type": "object", "required": ["op"], "properties": {"op": {"const": op}, "path": {"type": "string"}, "line": {"type": "integer"}}});
    let tagged = json!({"type": "object", "properties": {"edits": {"type": "array", "items": {"anyOf": (["add", "drop", "move"].map(branch))}}}});
    [
        (
            "10 nested items",
            nested,
            json!({"title": "Trip", "parts": (0..10).map(item).collect::<Value>(), "mode": "append"}),
        ),
        (
            "one long string",
            text,
            json!({"path": "a.rs", "content": "let x = \"y\"; // why\n".repeat(42), "overwrite": true}),
        ),
        (
            "20 items of a tagged choice",
            tagged,
            json!({"edits": vec![json!({"op": "move", "path": "src/main.rs", "line": 42}); 20]}),
        ),
    ]
}

fn reading() {
    println!(
        "| Call | Bytes | parse to a `Value` | riffer | at `Lossless` | parse + jsonschema |\n|---|--:|--:|--:|--:|--:|"
    );
    for (name, source, call) in workloads() {
        let text = call.to_string().replace("\":", "\": ").replace(",\"", ", \"");
        let (schema, validator) =
            (Schema::new(&source).expect("a schema"), jsonschema::validator_for(&source).expect("a schema"));
        let parse = || black_box(&text).parse::<Value>().expect("JSON");
        let read = |level| schema.read(black_box(&text), &Options::new().recover(level)).expect("a valid call").value;
        assert!(read(Recover::Lossless) == call && validator.is_valid(&call));
        let contenders =
            [run(|| read(Recover::Arrays)), run(|| read(Recover::Lossless)), run(|| validator.is_valid(&parse()))];
        let (seconds, ratios) = compare(&run(parse), &contenders.map(Some));
        println!("| {name} | {} | {:.2} µs | {} |", text.len(), seconds * 1e6, cells(&ratios));
    }
}

fn loading(path: &str) -> Result<(), Box<dyn std::error::Error>> {
    let mut schemas = Vec::new();
    for tool in serde_json::Deserializer::from_str(&std::fs::read_to_string(path)?).into_iter::<Value>().take(1000) {
        schemas.push(tool?["inputSchema"].take());
    }
    let ours = || schemas.iter().filter_map(|schema| Schema::new(schema).ok()).count();
    let theirs = || schemas.iter().filter_map(|schema| jsonschema::validator_for(schema).ok()).count();
    let (seconds, ratios) = compare(&run(theirs), &[Some(run(ours))]);
    println!("\nOf {} tools, jsonschema loads {} in {:.1} ms.", schemas.len(), theirs(), seconds * 1e3);
    println!("riffer loads {} in {} of that time.", ours(), cells(&ratios));
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    reading();
    std::env::args().nth(1).map_or(Ok(()), |path| loading(&path))
}
