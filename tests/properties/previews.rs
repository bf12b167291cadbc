//! Previews of random text, cut at random.

#[path = "../support/previews.rs"]
mod invariants;

use invariants::check;
use riffer_runtime::{IssueKind, Options, Recover, ToolParams, stream::Preview};
use serde_json::Value;

use crate::{Rng, generate, rounds};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "{", "}", "[", "]", ",", ":", "\"", "\\", " ", "\n", "\u{feff}", "\0", "0", "1", "-", ".", "e", "1e400", "true", "nul", "é",
    "\"a\":", "\\u", "\\u00e9", "\\ud83d", "\\ude00", "\\n", "\\d", "\\'",
];

fn cuts(rng: &mut Rng) -> impl Iterator<Item = usize> {
    let longest = *rng.pick(&[2, 4, 16, 64]);
    std::iter::repeat_with(move || rng.below(longest))
}

/// Compact or indented, and at times with all that is not ASCII escaped.
fn random_text(rng: &mut Rng) -> String {
    let value: Value = (0..rng.below(4)).map(|_| generate::any(rng, 3)).collect();
    let text = if rng.one_in(2) {
        format!("{value:#}")
    } else {
        value.to_string()
    };
    let escape = |unit: u16| {
        if unit < 128 {
            char::from(unit as u8).into()
        } else {
            format!("\\u{unit:04x}")
        }
    };
    if rng.one_in(2) {
        text.encode_utf16().map(escape).collect()
    } else {
        text
    }
}

#[test]
fn valid_text_ends_with_what_serde_json_reads() {
    for mut rng in rounds(2000) {
        let text = random_text(&mut rng);
        assert_eq!(
            check(&text, cuts(&mut rng), &Options::new()),
            serde_json::from_str(&text).ok(),
            "{text}"
        );
    }
}

#[test]
fn damaged_text_is_followed_as_far_as_the_cursor_goes() {
    let mut finished = 0;
    let mut stopped = 0;
    for mut rng in rounds(4000) {
        let mut text = random_text(&mut rng);
        let start = text.floor_char_boundary(rng.below(text.len() + 1));
        let end = text.floor_char_boundary(start + rng.below(2));
        text.replace_range(start..end, rng.pick::<&str>(PIECES));
        let options = Options::new()
            .recover(*rng.pick(&[Recover::Arrays, Recover::Lossless]))
            .max_depth(*rng.pick(&[2, 128, 128, 128]))
            .max_bytes(if rng.one_in(8) {
                rng.below(text.len() + 1)
            } else {
                usize::MAX
            });
        *(if check(&text, cuts(&mut rng), &options).is_some() {
            &mut finished
        } else {
            &mut stopped
        }) += 1;
    }
    assert!(
        finished > 500 && stopped > 500,
        "{finished} finished, {stopped} stopped"
    );
}

#[test]
fn every_short_run_of_pieces_is_followed_as_far_as_the_cursor_goes() {
    let options = Options::new().recover(Recover::Lossless);
    for (a, b, c) in PIECES.iter().flat_map(|a| {
        PIECES
            .iter()
            .flat_map(move |b| PIECES.iter().map(move |c| (a, b, c)))
    }) {
        for text in [format!("[{a}{b}{c}]"), format!("\"{a}{b}{c}\"")] {
            check(&text, std::iter::repeat(1), &options);
        }
    }
}

#[test]
fn a_preview_of_cut_off_text_reads_as_truncated() {
    for mut rng in rounds(2000) {
        let text = random_text(&mut rng);
        let mut preview = Preview::new(&Options::new());
        preview.push(
            &text[..text.floor_char_boundary(rng.below(text.len()))],
            |_| {},
        );
        let error =
            Value::from_input(&preview, &Options::new().recover(Recover::Lossless)).unwrap_err();
        assert_eq!(
            error.issues()[0].kind(),
            IssueKind::Truncated,
            "{}",
            preview.text()
        );
    }
}
