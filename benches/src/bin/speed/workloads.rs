//! The inputs, with `": "` and `", "` as models write them.

use riffer_runtime::ToolParams;
use serde_json::{Value, json};

use crate::contenders::{Call, Kind, Workload, workload};
use crate::types::plain::{Edit, Note, Query, Route, Settings, Write};

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    format!("[{}]", (0..count).map(item).collect::<Vec<_>>().join(", "))
}

fn parts(count: usize, more: &str) -> String {
    list(count, |n| {
        let id = 1000 + n;
        let done = n.is_multiple_of(3);
        let weight = 0.25 + (n % 10) as f64 * 1.5;
        let day = n % 7;
        format!(
            r#"{{"id": {id}, "label": "Check the tent poles, step {n}", {more}"done": {done}, "weight": {weight}, "tags": ["gear", "day-{day}"]}}"#
        )
    })
}

fn note(parts: &str) -> String {
    format!(
        r#"{{"title": "Packing list for the trip", "parts": {parts}, "limit": 25, "mode": "append"}}"#
    )
}

/// Repeats `line` until its JSON string is 64 KB.
fn write(line: &str) -> String {
    format!(
        r#"{{"path": "notes/today.txt", "content": "{}"}}"#,
        line.repeat(64_000_usize.div_ceil(line.len()))
    )
}

fn valid<T: Call>(name: &'static str, input: &str) -> Workload {
    workload::<T>(name, Kind::Valid, input, input)
}

pub fn all() -> Vec<Workload> {
    let medium = note(&parts(10, ""));
    // Without `preserve_order`, a `Value` writes its keys alphabetically. No string here holds `":` or `,"`.
    let sorted = medium
        .parse::<Value>()
        .expect("JSON")
        .to_string()
        .replace("\":", "\": ")
        .replace(",\"", ", \"");
    assert_ne!(sorted[..9], medium[..9]);
    let indented = serde_json::to_string_pretty(&Note::from_json(&medium).expect("a valid call"))
        .expect("JSON");
    let code = r#"fn main() {\n    let name = std::env::args().nth(1).unwrap_or_default();\n    println!(\"hello, {name}\");\n}\n\n"#;
    let points = list(25, |n| {
        format!(
            "[{:.6}, {:.6}]",
            59.913_868 + n as f64 * 0.0137,
            -10.752_245 - n as f64 * 0.0291
        )
    });
    let long_keys = r#"{"repository_full_name": "acme/tents", "include_closed_issues": false, "maximum_result_count": 50, "sort_descending_by_date": true, "assignee_user_login": "kim", "minimum_comments": 3}"#;
    let mistakes = medium
        .replace("1002", "\"x\"")
        .replace("\"weight\": 7.75, ", "")
        .replace("append", "quick");
    assert_eq!(
        Note::from_json(&mistakes)
            .err()
            .map(|error| error.issues().len()),
        Some(3)
    );
    let remarks = note(&parts(10, r#""reason": null, "#));
    vec![
        valid::<Edit>(
            "4 short fields",
            r#"{"path": "src/main.rs", "line": 42, "text": "let x = 1;", "replace": true}"#,
        ),
        valid::<Note>("10 nested items", &medium),
        valid::<Note>("the same in another key order", &sorted),
        valid::<Note>("the same, indented", &indented),
        valid::<Note>("10,000 items", &note(&parts(10_000, ""))),
        valid::<Write>("64 KB of source code", &write(code)),
        valid::<Write>(
            "64 KB of CJK text in short lines",
            &write(r"山の天気は変わりやすい。\n雨具を必ず持って行きます。\n晴れ\n"),
        ),
        valid::<Route>(
            "25 pairs of coordinates",
            &format!(r#"{{"name": "Coast", "points": {points}}}"#),
        ),
        valid::<Settings>("keys of 16 to 24 characters", long_keys),
        valid::<Query>(
            "2 of 8 fields given",
            r#"{"query": "tent poles", "limit": 5}"#,
        ),
        workload::<Note>(
            "an unknown `null` in each item",
            Kind::Skipped,
            &remarks,
            &remarks,
        ),
        workload::<Note>(
            "the array stringified",
            Kind::Stringified,
            &note(&json!(parts(10, "")).to_string()),
            &medium,
        ),
        workload::<Note>("three mistakes", Kind::Mistakes, &mistakes, &medium),
        workload::<Note>("from a parsed `Value`", Kind::Parsed, &medium, &medium),
    ]
}
