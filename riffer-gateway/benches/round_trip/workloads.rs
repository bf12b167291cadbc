//! Calls of about 1 KB, from one long string to many short values.

use serde_json::{Value, json};

pub fn tools() -> Value {
    let text = json!({"type": "string"});
    let object = |properties: Value, required: &[&str]| json!({"type": "object", "properties": properties, "required": required});
    let list = |items: &Value| json!({"type": "array", "items": items});
    let edit = object(
        json!({"oldText": text, "newText": text, "line": {"type": "integer"}}),
        &["oldText", "newText"],
    );
    let issue = json!({
        "repo": {"type": "string", "pattern": "^[a-z-]+/[a-z-]+$"},
        "title": {"type": "string", "maxLength": 200},
        "body": text,
        "labels": list(&text),
        "priority": {"enum": ["low", "normal", "high"]},
        "milestone": {"anyOf": [{"type": "integer"}, {"type": "null"}]},
    });
    json!([
        {"name": "write", "inputSchema": object(json!({"path": text, "content": text}), &["path", "content"])},
        {"name": "report", "inputSchema": object(issue, &["repo", "title"])},
        {"name": "edit", "inputSchema": object(json!({"path": text, "edits": list(&edit)}), &["path", "edits"])},
        {"name": "close", "inputSchema": object(json!({"ids": list(&json!({"type": "integer"}))}), &["ids"])},
    ])
}

pub fn valid_calls() -> Vec<(&'static str, String)> {
    let code = "fn greet(name: &str) {\n    println!(\"Hello, {name}!\");\n}\n\n".repeat(14);
    let prose = "The café's menu loads slowly on phones, and its prices are cut off. ".repeat(8);
    let issue = json!({
        "repo": "shop/web-site",
        "title": "The menu is slow",
        "body": prose,
        "labels": ["bug", "mobile"],
        "priority": "high",
        "milestone": null,
    });
    let meta = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {"elicitation": {}},
        "io.modelcontextprotocol/clientInfo": {"name": "benchmark", "version": "1.0.0"},
    });
    let edit = |line| json!({"oldText": format!("let total_{line} = a + b;"), "newText": "let total = sum(a, b);", "line": line});
    let edits: Vec<_> = (0..11).map(edit).collect();
    vec![
        (
            "source code",
            call(json!({"name": "write", "arguments": {"path": "src/greet.rs", "content": code}})),
        ),
        (
            "6 mixed fields, with `_meta`",
            call(json!({"name": "report", "arguments": issue, "_meta": meta})),
        ),
        (
            "11 nested items",
            call(json!({"name": "edit", "arguments": {"path": "src/sum.rs", "edits": edits}})),
        ),
        (
            "150 integers",
            call(json!({"name": "close", "arguments": {"ids": Vec::from_iter(10_000..10_150)}})),
        ),
    ]
}

/// One that is recovered, one that is refused, and one that makes the gateway list the tools.
pub fn mistaken_calls() -> [String; 3] {
    [
        call(json!({"name": "close", "arguments": {"ids": "[1, 2]"}})),
        call(json!({"name": "close", "arguments": {"ids": "all"}})),
        call(json!({"name": "Close", "arguments": {"ids": [1, 2]}})),
    ]
}

fn call(params: Value) -> String {
    format!(
        "{}\n",
        json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})
    )
}
