//! The cursor against serde_json.

#![no_main]

#[path = "../../tests/support/differential.rs"]
mod differential;

libfuzzer_sys::fuzz_target!(|text: &str| {
    differential::agrees_with_serde_json(text);
});
