//! JSON inside a reply.

#![no_main]

use std::collections::BTreeMap;

use riffer_runtime::reply::json_payload;
use riffer_runtime::{Input, Options, Pick, ToolParams};
use serde_json::Value;

#[derive(Debug, PartialEq, ToolParams)]
struct Place {
    city: String,
    extra: Option<BTreeMap<String, Value>>,
}

fn check<T: ToolParams + PartialEq + std::fmt::Debug>(text: &str) {
    let read = |pick| T::from_input(Input::Reply(text), &Options::new().pick(pick)).map(|parsed| parsed.value);
    match read(Pick::Only) {
        Ok(value) => assert_eq!(read(Pick::First), Ok(value)),
        Err(error) => assert_eq!(error.raw_text(), Some(text)),
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    check::<Place>(text);
    check::<Vec<Value>>(text);
    let payload = json_payload(text);
    assert_eq!(json_payload(payload), payload);
    // A reply that is nothing but JSON reads as that JSON.
    if let Ok(value @ (Value::Array(_) | Value::Object(_))) = Value::from_json(text) {
        assert_eq!(Value::from_reply(text), Ok(value));
    }
});
