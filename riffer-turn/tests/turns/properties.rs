//! Seeded random streams of every provider.

use fastrand::Rng;
use riffer_runtime::{Options, Provider, Recover, ToolParams};
use riffer_turn::Stop;
use serde_json::{Value, json};

use crate::from_bytes;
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

/// The arguments that a host would run, at the most lenient level.
fn runnable(provider: Provider, body: &[u8]) -> Vec<Value> {
    let options = Options::new().recover(Recover::Lossless);
    let turn = from_bytes(provider, body);
    let calls = turn.calls().iter();
    let read = calls.filter_map(|call| Value::from_input(call.input(), &options).ok());
    read.map(|parsed| parsed.value).collect()
}

/// Checks that no stream made from a whole one runs a call that the whole one lacks, or one more often.
fn assert_none_adds_a_call(seeds: u64, variants: impl Fn(Provider, &[Value]) -> Vec<Vec<u8>>) {
    for seed in 0..seeds {
        let script = script(&mut Rng::with_seed(seed));
        for provider in PROVIDERS {
            let events = script.events(provider);
            let whole = runnable(provider, frame(provider, &events).as_bytes());
            assert_eq!(
                whole.len(),
                if script.hits_limit {
                    0
                } else {
                    script.calls.len()
                }
            );
            let read = |pieces: &Vec<String>| Value::from_input(&pieces.concat(), &Options::new());
            let sent: Vec<_> = script
                .calls
                .iter()
                .map(|it| read(it).unwrap().value)
                .collect();
            for body in variants(provider, &events) {
                let calls = runnable(provider, &body);
                let count = |calls: &[Value], call| calls.iter().filter(|it| *it == call).count();
                assert!(
                    calls
                        .iter()
                        .all(|call| count(&calls, call) <= count(&sent, call)),
                    "seed {seed}: {}",
                    String::from_utf8_lossy(&body)
                );
            }
        }
    }
}

#[test]
fn a_cut_stream_that_a_proxy_ends_with_done_adds_no_call() {
    assert_none_adds_a_call(40, |provider, events| {
        let cut = |end| frame(provider, &events[..end]) + "data: [DONE]\n\n";
        (0..events.len()).map(|end| cut(end).into()).collect()
    });
}

#[test]
fn a_restarted_stream_adds_no_call() {
    assert_none_adds_a_call(15, |provider, events| {
        let again = frame(provider, events);
        let with_new_ids = again
            .replace("chatcmpl-1", "chatcmpl-2")
            .replace("_1\"", "_2\"")
            .replace("\"c0\"", "\"d0\"")
            .replace("\"c1\"", "\"d1\"")
            .replace("\"c2\"", "\"d2\"");
        let starts = (1..=events.len()).map(|end| frame(provider, &events[..end]));
        let restarted =
            |start: String| [&again, &with_new_ids].map(|rest| (start.clone() + rest).into());
        starts.flat_map(restarted).collect()
    });
}

/// No reader can tell a repeated piece from the middle of a string, such as `ha`, from one that was meant twice.
fn is_middle_piece(provider: Provider, event: &Value) -> bool {
    let pointer = match provider {
        Provider::OpenAiChat => "/choices/0/delta/tool_calls/0/function/arguments",
        Provider::Anthropic => "/delta/partial_json",
        Provider::Bedrock => "/contentBlockDelta/delta/toolUse/input",
        _ => return false,
    };
    let piece = event.pointer(pointer).and_then(Value::as_str);
    piece.is_some_and(|piece| {
        !piece.is_empty() && !piece.starts_with('{') && !piece.ends_with("\"}")
    })
}

#[test]
fn a_repeated_event_adds_no_call() {
    assert_none_adds_a_call(20, |provider, events| {
        let mut bodies = Vec::new();
        for (place, event) in events.iter().enumerate() {
            if is_middle_piece(provider, event) {
                continue;
            }
            // At once, before the terminal event, and after it.
            for again in [place + 1, events.len() - 1, events.len()] {
                let mut events = events.to_vec();
                events.insert(again, event.clone());
                bodies.push(frame(provider, &events).into());
            }
        }
        bodies
    });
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
