//! Seeded random streams of every provider.

use fastrand::Rng;
use riffer_runtime::Options;
use riffer_turn::Stop;
use serde_json::json;

use crate::invariants::{assert_agrees_with_serde_json, check, read, readable};
use crate::wire::{PROVIDERS, Script, frame};

const WORDS: [&str; 12] = [
    "a",
    " ",
    "é",
    "日本",
    "🦀",
    "\n",
    "\r",
    "\"",
    "\\",
    "}",
    "data: [DONE]\n\n",
    "\u{feff}",
];

fn text(rng: &mut Rng) -> String {
    (0..rng.usize(..6))
        .map(|_| WORDS[rng.usize(..WORDS.len())])
        .collect()
}

fn script(rng: &mut Rng) -> Script {
    let arguments = |rng: &mut Rng| {
        let whole: Vec<char> = json!({"n": rng.f64() * 1e-9, "text": text(rng)})
            .to_string()
            .chars()
            .collect();
        whole
            .chunks(rng.usize(1..20))
            .map(String::from_iter)
            .collect()
    };
    Script {
        text: (0..rng.usize(..3)).map(|_| text(rng)).collect(),
        calls: (0..rng.usize(..3)).map(|_| arguments(rng)).collect(),
        hits_limit: rng.usize(..4) == 0,
    }
}

#[test]
fn a_stream_cut_into_pieces_anywhere_gives_the_turn_that_was_sent() {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let script = script(&mut rng);
        for provider in PROVIDERS {
            let body = frame(provider, &script.events(provider));
            let longest = rng.usize(1..40);
            let turn = check(
                provider,
                body.as_bytes(),
                std::iter::repeat_with(|| rng.usize(..=longest)),
                &Options::new(),
            );
            let arguments: Vec<_> = turn
                .calls()
                .iter()
                .map(|call| call.raw_arguments())
                .collect();
            assert_eq!(
                arguments,
                script
                    .calls
                    .iter()
                    .map(|pieces| pieces.concat())
                    .collect::<Vec<_>>(),
                "seed {seed}"
            );
            assert_eq!(turn.text(), script.text.concat(), "seed {seed}");
            assert_eq!(
                turn.stop(),
                if script.hits_limit {
                    Stop::Interrupted
                } else {
                    Stop::Finished
                },
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_stream_that_stops_before_its_terminal_event_is_interrupted_and_has_no_readable_call() {
    for seed in 0..3 {
        let script = script(&mut Rng::with_seed(seed));
        for provider in PROVIDERS {
            let body = frame(provider, &script.events(provider));
            for end in 0..body.trim_end().len() {
                let (turn, _) = read(provider, [&body.as_bytes()[..end]], &Options::new());
                assert_eq!(
                    (turn.stop(), readable(&turn)),
                    (Stop::Interrupted, vec![]),
                    "{provider:?}, seed {seed}, {end} bytes"
                );
            }
            let (whole, _) = read(provider, [body.as_bytes()], &Options::new());
            let (trimmed, _) = read(provider, [body.trim_end().as_bytes()], &Options::new());
            assert_eq!(readable(&trimmed), readable(&whole));
        }
    }
}

#[test]
fn a_damaged_stream_gives_one_turn_however_it_is_cut() {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let script = script(&mut rng);
        for provider in PROVIDERS {
            let mut body = frame(provider, &script.events(provider)).into_bytes();
            for _ in 0..rng.usize(1..3) {
                let place = rng.usize(..body.len());
                body[place] = rng.choice(*b"\n\r\xff\"{}:,0 ").unwrap();
            }
            let options = Options::new().max_bytes(rng.usize(..body.len() * 4));
            check(
                provider,
                &body,
                std::iter::repeat_with(|| rng.usize(..9)),
                &options,
            );
        }
    }
}

#[test]
fn a_body_is_json_exactly_if_serde_json_says_so() {
    let tokens = r#"{ } [ ] , : "a" "a": "é\n" "\u00e9\ud800" "\x" "long_enough_for_two_words" " 0 01 -1.5e+3 1. - true nul"#;
    let tokens: Vec<_> = tokens
        .split(' ')
        .chain([" ", "\"tab\there\"", "{\"a\":", "[]"])
        .collect();
    let mut rng = Rng::with_seed(0);
    for _ in 0..50_000 {
        let body: String = (0..rng.usize(1..7))
            .map(|_| tokens[rng.usize(..tokens.len())])
            .collect();
        assert_agrees_with_serde_json(&body);
    }
}
