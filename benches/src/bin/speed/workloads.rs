//! The inputs.

use serde_json::{Value, json};

pub struct Workload {
    pub name: &'static str,
    pub kind: Kind,
    /// What the contenders read.
    pub input: String,
    /// What serde_json reads for the baseline: the same call without mistakes.
    pub plain: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Valid,
    Stringified,
    Mistakes,
    Parsed,
}

fn parts(count: usize) -> String {
    let part = |n: usize| {
        let (id, done, weight) = (1000 + n, n.is_multiple_of(3), 40 - 9 * (n % 10) as i64);
        format!(
            r#"{{"id":{id},"label":"Check the tent poles, step {n}","done":{done},"weight":{weight},"tags":["gear","day-{}"]}}"#,
            n % 7
        )
    };
    format!("[{}]", (0..count).map(part).collect::<Vec<_>>().join(","))
}

fn note(body: &str, parts: &str) -> String {
    format!(r#"{{"title":"Packing list for the trip","body":{body},"parts":{parts},"limit":25,"mode":"append"}}"#)
}

/// Repeats `line` until its JSON string is 64 KB.
fn long_string(line: &str) -> String {
    format!("\"{}\"", line.repeat(64_000_usize.div_ceil(line.len())))
}

pub fn all() -> Vec<Workload> {
    let medium = note("null", &parts(10));
    // Without `preserve_order`, a `Value` writes its keys alphabetically.
    let sorted = serde_json::from_str::<Value>(&medium).expect("valid JSON").to_string();
    assert_ne!(sorted, medium);
    let code = r#"fn main() {\n    let name = std::env::args().nth(1).unwrap_or_default();\n    println!(\"hello, {name}\");\n}\n\n"#;
    let cjk: String = "山の天気は変わりやすいので、雨具を必ず持って行きます。"
        .encode_utf16()
        .map(|unit| format!("\\u{unit:04x}"))
        .collect();
    let mistakes = medium.replace("1002", "\"x\"").replace("\"weight\":-5,", "").replace("append", "quick");

    let workload =
        |name, kind, input: &str, plain: &str| Workload { name, kind, input: input.into(), plain: plain.into() };
    let valid = |name, input: String| workload(name, Kind::Valid, &input, &input);
    vec![
        valid("small call", note("\"Leave early\"", "[]")),
        valid("10 nested items", medium.clone()),
        valid("10,000 items", note("null", &parts(10_000))),
        valid("keys in another order", sorted),
        valid("source code in one string", note(&long_string(code), "[]")),
        valid("CJK text with escapes", note(&long_string(&(cjk + "\\n")), "[]")),
        workload("array stringified", Kind::Stringified, &note("null", &json!(parts(10)).to_string()), &medium),
        workload("three mistakes, message rendered", Kind::Mistakes, &mistakes, &medium),
        workload("from a parsed `Value`", Kind::Parsed, &medium, &medium),
    ]
}
