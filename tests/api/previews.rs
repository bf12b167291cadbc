//! What a preview shows, holds back and stops at.

use std::collections::BTreeMap;

use riffer_runtime::stream::{Event, Preview};
use riffer_runtime::{Options, Recover, ToolParams};
use serde_json::{Value, json};

const STRICT: Options = Options::new();
const LOSSLESS: Options = Options::new().recover(Recover::Lossless);

#[derive(Debug, ToolParams)]
struct Write {
    #[riffer(default)]
    path: String,
}

/// The preview, and the events of each delta as `path += text` or `path = value`.
fn follow(options: &Options, deltas: &[&str]) -> (Preview, Vec<String>) {
    let mut preview = Preview::new(options);
    let describe = |delta: &&str| {
        let mut events = Vec::new();
        preview.push(delta, |event| match event {
            Event::Text { path, text } => events.push(format!("{path} += {text}")),
            Event::Done { path, value } => events.push(format!("{path} = {value}")),
            _ => {}
        });
        events.join("; ")
    };
    let events = deltas.iter().map(describe).collect();
    (preview, events)
}

fn reading(preview: &Preview, options: &Options) -> String {
    Write::from_input(preview, options)
        .map_or_else(|error| error.to_string(), |parsed| parsed.value.path)
}

#[test]
fn inner_values_are_done_first() {
    let (preview, events) = follow(
        &STRICT,
        &[r#"{"a": [{"b": "x"#, r#"y"}, ""], "#, r#""path": "p"}"#],
    );
    let expected = [
        "a[0].b += x",
        r#"a[0].b += y; a[0].b = "xy"; a[0] = {"b":"xy"}; a[1] = ""; a = [{"b":"xy"},""]"#,
        r#"path += p; path = "p"; arguments = {"a":[{"b":"xy"},""],"path":"p"}"#,
    ];
    assert_eq!(events, expected);
    assert_eq!(
        reading(&preview, &STRICT),
        r#"a: unknown field, expected one of "path""#
    );
}

#[test]
fn half_a_token_is_held() {
    let events = |deltas| follow(&STRICT, deltas).1;
    assert_eq!(
        events(&["[12", "34", ".5", ","]),
        ["", "", "", "[0] = 1234.5"]
    );
    assert_eq!(events(&["[tru", "e"]), ["", "[0] = true"]);
    assert_eq!(
        events(&["[\"a\\", "u00", "e9\\ud83d", "\\ude00"]),
        ["[0] += a", "", "[0] += é", "[0] += 😀"]
    );
    assert_eq!(events(&["[12", "px]"]), ["", ""]);
}

#[test]
fn the_value_so_far_has_only_what_is_certain() {
    for (text, expected) in [
        ("", json!(null)),
        ("\u{feff} {", json!({})),
        (r#"{"pa"#, json!({})),
        (r#"{"path": "#, json!({})),
        (r#"{"path": ""#, json!({"path": ""})),
        (r#"{"a": [1, {"b": "c\"#, json!({"a": [1, {"b": "c"}]})),
        (r#"{"a": [1, 2"#, json!({"a": [1]})),
        (r#"{"a": [[], nul"#, json!({"a": [[]]})),
        (r#"{"a": "[1]"}"#, json!({"a": "[1]"})),
    ] {
        let (preview, _) = follow(&LOSSLESS, &[text]);
        assert_eq!((json!(preview), preview.text()), (expected, text));
    }
}

#[test]
fn syntax_recoveries_follow_the_level() {
    for (text, strict, lossless) in [
        ("[[1,], 2]", json!([[1]]), json!([[1], 2])),
        ("[\"a\nb\"]", json!(["a"]), json!(["a\nb"])),
        (
            r#"["a\d+\.rs", "\n"]"#,
            json!(["a"]),
            json!([r"a\d+\.rs", ""]),
        ),
        (r#"["\n", "a\d"]"#, json!(["\n", "a"]), json!(["\n", "a"])),
        (r#"["a\xe9"]"#, json!(["a"]), json!(["a"])),
        (r#"["a\xen"]"#, json!(["a"]), json!([r"a\xen"])),
        (r#"["D:\Work\new"]"#, json!(["D:"]), json!([r"D:\Work"])),
        (r#"["D:\new\Work"]"#, json!(["D:\new"]), json!(["D:\new"])),
    ] {
        assert_eq!(json!(follow(&STRICT, &[text]).0), strict, "{text}");
        assert_eq!(json!(follow(&LOSSLESS, &[text]).0), lossless, "{text}");
    }
}

#[test]
fn broken_text_stops_the_events_and_is_still_collected() {
    let (preview, events) = follow(&STRICT, &[r#"{"a": 1, oops"#, r#", "path": "p"}"#]);
    assert_eq!(events, ["a = 1", ""]);
    assert_eq!(preview.text(), r#"{"a": 1, oops, "path": "p"}"#);
    assert!(reading(&preview, &STRICT).starts_with("arguments: invalid JSON at line 1 column 10"));
}

#[test]
fn a_repeated_key_stops_the_events() {
    let (preview, events) = follow(&STRICT, &[r#"{"path": "a""#, r#", "p\u0061th": "b"}"#]);
    assert_eq!(events, [r#"path += a; path = "a""#, ""]);
    assert_eq!(json!(preview), json!({"path": "a"}));
    assert_eq!(reading(&preview, &STRICT), "path: duplicate field");
}

#[test]
fn long_keys_are_whole_in_paths() {
    let stem = "k".repeat(70);
    let (preview, events) = follow(
        &STRICT,
        &[
            "{",
            &format!(r#""{stem}1": 1,"#),
            &format!(r#""{stem}2": "a"#),
        ],
    );
    assert_eq!(
        events[1..],
        [format!("{stem}1 = 1"), format!("{stem}2 += a")]
    );
    assert_eq!(
        json!(preview),
        json!(BTreeMap::from([
            (stem.clone() + "1", json!(1)),
            (stem + "2", json!("a"))
        ]))
    );
}

#[test]
fn deep_text_fits_a_small_stack() {
    let run = || {
        let deep = format!(r#"{{"a": {}{}}}"#, "[".repeat(100_000), "]".repeat(100_000));
        let (preview, events) = follow(&STRICT, &[&deep]);
        assert_eq!(events, [""]);
        assert_eq!(
            json!(preview).to_string(),
            format!(r#"{{"a":{}{}}}"#, "[".repeat(127), "]".repeat(127))
        );
        assert_eq!(
            reading(&preview, &STRICT),
            "arguments: nested deeper than 128 levels"
        );

        let mut unlimited = Preview::new(&STRICT.max_depth(usize::MAX));
        let mut done = 0;
        unlimited.push(&deep, |_| done += 1);
        assert_eq!(done, 100_001);
    };
    std::thread::Builder::new()
        .stack_size(1 << 20)
        .spawn(run)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn the_size_limit_is_exact() {
    let options = STRICT.max_bytes(7);
    let (preview, events) = follow(&options, &["[\"a", "b\"] ", ""]);
    assert_eq!(events[1], r#"[0] += b; [0] = "ab"; arguments = ["ab"]"#);
    assert_eq!(
        Value::from_input(&preview, &options).unwrap().value,
        json!(["ab"])
    );

    let (preview, events) = follow(&options, &["[\"a", "b語語語", "\"]"]);
    assert_eq!(events, ["[0] += a", "[0] += b語", ""]);
    assert_eq!(
        reading(&preview, &options),
        "arguments: larger than 7 bytes"
    );
}

#[test]
fn a_preview_can_be_sent_and_logged() {
    let (preview, _) = follow(&STRICT, &[r#"{"token": "secret"#]);
    let logged = std::thread::spawn(move || format!("{preview:?}"))
        .join()
        .unwrap();
    assert_eq!(logged, "Preview { bytes: 17, stopped: false, .. }");
}
