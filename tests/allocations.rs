//! A valid call allocates what its result owns, and at most one scratch buffer. A preview stays within its limit.

use std::collections::BTreeMap;

use allocation_counter::measure;
use riffer_runtime::stream::Preview;
use riffer_runtime::{Options, ToolParams};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, ToolParams)]
struct Call {
    #[riffer(min_len = 1)]
    title: String,
    parts: Vec<Part>,
    #[riffer(default = 10, max = 100)]
    limit: u32,
    #[serde(flatten)]
    rest: BTreeMap<String, f64>,
}

#[derive(Clone, Debug, PartialEq, ToolParams)]
#[serde(tag = "kind")]
enum Part {
    Text { text: String, at: [u8; 2] },
    Link { target: Target },
}

#[derive(Clone, Debug, PartialEq, ToolParams)]
#[serde(untagged)]
enum Target {
    Line(u32),
    Range { first: u32, last: u32 },
    Around { line: u32 },
}

/// How many more allocations reading makes than cloning its result.
fn extra(read: impl Fn() -> Call) -> u64 {
    let call = read();
    measure(|| drop(read())).count_total - measure(|| drop(call.clone())).count_total
}

const PLAIN: &str = r#"{"title": "a", "limit": 5.0, "weight": 1.5, "parts": [
    {"text": "b", "at": [1, 2], "kind": "Text"}, {"kind": "Link", "target": {"line": 3}}
]}"#;

#[test]
fn plain_text_and_values_allocate_only_the_result() {
    let value: Value = serde_json::from_str(PLAIN).unwrap();
    assert_eq!(extra(|| Call::from_json(PLAIN).unwrap()), 0);
    assert_eq!(
        extra(|| Call::from_input(PLAIN, &Options::new()).unwrap().value),
        0
    );
    assert_eq!(extra(|| Call::from_value(&value).unwrap()), 0);
}

#[test]
fn escapes_share_one_scratch_buffer() {
    let escaped = PLAIN
        .replace("\"a\"", r#""\n""#)
        .replace("\"b\"", &format!("\"{}\"", r"line\n".repeat(999)))
        .replace("ei", r"\u0065i");
    assert_eq!(extra(|| Call::from_json(&escaped).unwrap()), 1);
}

#[test]
fn a_preview_takes_no_memory_for_text_past_the_size_limit() {
    let options = Options::new().max_bytes(1000);
    for start in [r#"{"path": ""#, r#"{""#, "[", "broken", "{}"] {
        let mut preview = Preview::new(&options);
        let memory = measure(|| {
            preview.push(start, |_| {});
            (0..100_000).for_each(|_| preview.push("1234567890", |_| {}));
        });
        assert!(memory.bytes_max < 6000, "{start}: {memory:?}");
        assert_eq!(
            Call::from_input(&preview, &options)
                .unwrap_err()
                .to_string(),
            "arguments: larger than 1000 bytes"
        );
    }
}
