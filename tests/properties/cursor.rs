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
    let mut accepted = 0;
    let mut refused = 0;
    for mut rng in rounds(30_000) {
        let value = generate::any(&mut rng, 3);
        let mut text = if rng.one_in(2) {
            format!("{value:#}")
        } else {
            value.to_string()
        };
        for _ in 0..rng.below(3) {
            let start = text.floor_char_boundary(rng.below(text.len() + 1));
            let end = text.floor_char_boundary(start + rng.below(3));
            text.replace_range(
                start..end,
                if rng.one_in(4) {
                    ""
                } else {
                    rng.pick::<&str>(PIECES)
                },
            );
        }
        *(if agrees_with_serde_json(&text) {
            &mut accepted
        } else {
            &mut refused
        }) += 1;
    }
    assert!(
        accepted > 10_000 && refused > 10_000,
        "{accepted} accepted, {refused} refused"
    );
}

#[test]
fn every_short_run_of_pieces_is_read_as_serde_json_reads_it() {
    for text in PIECES.iter().flat_map(|a| {
        PIECES
            .iter()
            .flat_map(move |b| PIECES.iter().map(move |c| format!("{a}{b}{c}")))
    }) {
        agrees_with_serde_json(&text);
        agrees_with_serde_json(&format!("\"{text}\""));
    }
}

/// The oracle is arithmetic. A float is `m / 2^k`, which is exactly `m * 5^k / 10^k`, and the point halfway to the
/// next one is written likewise. A hair below it is the float, a hair above the next, and the point itself the even one.
#[test]
fn floats_are_rounded_correctly() {
    fn around_halfway(mantissa: u128, shift: u32) -> [(String, u128); 3] {
        let halfway = (2 * mantissa + 1) * 5_u128.pow(shift + 1);
        let written = |digits: u128, tail: &str| format!("{digits}.{tail}e-{}", shift + 1);
        [
            (written(halfway - 1, &"9".repeat(30)), mantissa),
            (written(halfway, "0"), mantissa + mantissa % 2),
            (written(halfway, &format!("{:030}", 1)), mantissa + 1),
        ]
    }
    for mut rng in rounds(2000) {
        let shift = rng.below(30) as u32;
        let bits = u128::from(rng.next_u64() | 1 << 63);
        for (text, mantissa) in around_halfway(bits >> 11, shift) {
            assert_eq!(
                f64::from_json(&text).unwrap(),
                mantissa as f64 / f64::from(1 << shift),
                "{text}"
            );
        }
        for (text, mantissa) in around_halfway(bits >> 40, shift) {
            assert_eq!(
                f32::from_json(&text).unwrap(),
                mantissa as f32 / (1 << shift) as f32,
                "{text}"
            );
        }
        // Short decimals, as models write them, go another way than long ones.
        let text = format!(
            "{}.{}",
            (rng.next_u64() as i64) >> (rng.below(40) + 24),
            rng.next_u64() >> (rng.below(40) + 24)
        );
        assert_eq!(
            f64::from_json(&text).unwrap(),
            text.parse::<f64>().unwrap(),
            "{text}"
        );
    }
}
