//! JSON inside a reply.

#![no_main]

use std::collections::BTreeMap;

use riffer_runtime::reply::json_payload;
use riffer_runtime::{Input, Options, Pick, Recover, ToolParams};
use serde_json::Value;

#[derive(Debug, PartialEq, ToolParams)]
struct Place {
    city: String,
    extra: Option<BTreeMap<String, Value>>,
}

fn check<T: ToolParams + PartialEq + std::fmt::Debug>(text: &str, recover: Recover) {
    let options = |pick| Options::new().recover(recover).pick(pick);
    let read = |pick| T::from_input(Input::Reply(text), &options(pick)).map(|parsed| parsed.value);
    match read(Pick::Only) {
        Ok(value) => assert_eq!(read(Pick::First), Ok(value)),
        Err(error) => assert_eq!(error.raw_text(), Some(text)),
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    for recover in [Recover::Arrays, Recover::Lossless] {
        check::<Place>(text, recover);
        check::<Vec<Value>>(text, recover);
    }
    let payload = json_payload(text);
    assert_eq!(json_payload(payload), payload);
    // A reply that is nothing but JSON reads as that JSON, unless it is a template such as `["..."]`.
    if let Ok(value @ (Value::Array(_) | Value::Object(_))) = Value::from_json(text) {
        let may_be_template = ["...", "…", "\"<"]
            .iter()
            .any(|mark| value.to_string().contains(mark));
        match Value::from_reply(text) {
            Ok(read) => assert_eq!(read, value),
            Err(error) => assert!(may_be_template, "{error}"),
        }
        // And as a draft, it is never the answer.
        assert!(Value::from_reply(&format!("<think>{text}")).is_err());
    }
});
