//! Previews, cut anywhere, against the cursor.

#![no_main]

#[path = "../../tests/support/previews.rs"]
mod invariants;

use riffer_runtime::{Options, Recover};

libfuzzer_sys::fuzz_target!(|input: (bool, u8, [u8; 4], &str)| {
    let (lossless, limit, lengths, text) = input;
    let options = Options::new().recover(if lossless {
        Recover::Lossless
    } else {
        Recover::Arrays
    });
    let options = match usize::from(limit) {
        depth @ ..8 => options.max_depth(depth),
        bytes @ ..32 => options.max_bytes(bytes),
        _ => options,
    };
    // serde_json gives a meaning of its own to these keys when it serializes a preview.
    if !text.contains("$serde_json::private") {
        invariants::check(
            text,
            lengths
                .iter()
                .cycle()
                .map(|length| usize::from(length % 16))
                .take(64),
            &options,
        );
    }
});
