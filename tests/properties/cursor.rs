//! The cursor against serde_json.

#[path = "../support/differential.rs"]
mod differential;

use differential::agrees_with_serde_json;
use riffer_runtime::ToolParams;

use crate::{generate, rounds};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "{", "}", "[", "]", ",", ":", "\"", "\\", " ", "\n", "\t", "\r", "\u{c}", "\u{a0}", "\u{feff}", "\0", "\u{1f}", "!", "#",
    "0", "1", "9", "-", "+", ".", "e", "E", "1e400", "18446744073709551616", "true", "false", "null", "nul", "é", "\"a\"",
    "\\u", "\\u00e9", "\\ud83d", "\\ude00", "\\uD83D\\uDE00", "\\n", "\\/", "\\x", "abcdefgh",
];

#[test]
fn generated_and_damaged_text_is_read_as_serde_json_reads_it() {
    let (mut accepted, mut refused) = (0, 0);
    for mut rng in rounds(30_000) {
        let value = generate::any(&mut rng, 3);
        let mut text = if rng.one_in(2) { format!("{value:#}") } else { value.to_string() };
        for _ in 0..rng.below(3) {
            let start = text.floor_char_boundary(rng.below(text.len() + 1));
            let end = text.floor_char_boundary(start + rng.below(3));
            text.replace_range(start..end, if rng.one_in(4) { "" } else { rng.pick::<&str>(PIECES) });
        }
        *(if agrees_with_serde_json(&text) { &mut accepted } else { &mut refused }) += 1;
    }
    assert!(accepted > 10_000 && refused > 10_000, "{accepted} accepted, {refused} refused");
}

#[test]
fn every_short_run_of_pieces_is_read_as_serde_json_reads_it() {
    for text in
        PIECES.iter().flat_map(|a| PIECES.iter().flat_map(move |b| PIECES.iter().map(move |c| format!("{a}{b}{c}"))))
    {
        agrees_with_serde_json(&text);
        agrees_with_serde_json(&format!("\"{text}\""));
    }
}

#[test]
fn floats_are_rounded_correctly() {
    for mut rng in rounds(5000) {
        let text = format!("{}.{}e{}", rng.next_u64() >> rng.below(64), rng.next_u64(), rng.below(600) as i64 - 330);
        assert_eq!(f64::from_json(&text).unwrap(), serde_json::from_str::<f64>(&text).unwrap(), "{text}");
    }
}
