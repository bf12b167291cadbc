//! Python literals against their JSON.

use riffer_runtime::{Options, Recover, ToolParams};
use serde_json::{Map, Value, json};

use crate::{Rng, rounds};

const PIECES: &[&str] = &[
    "a", "é", " ", ",", ", ", ":", "[", "]", "{", "}", "#", "\t", "None", "True", "1e", "'", "\"",
];

/// A string that one of the two quotes can hold, and its literal.
fn string(rng: &mut Rng) -> (String, String) {
    let quote = *rng.pick(&["'", "'", "\""]);
    let text: String = (0..rng.below(5))
        .map(|_| *rng.pick(PIECES))
        .filter(|piece| *piece != quote)
        .collect();
    let literal = format!("{quote}{text}{quote}");
    (text, literal)
}

fn value(rng: &mut Rng, depth: usize) -> (Value, String) {
    match rng.below(if depth == 0 { 4 } else { 6 }) {
        0 => {
            let (value, word) = rng
                .pick(&[
                    (json!(null), "None"),
                    (json!(true), "True"),
                    (json!(false), "False"),
                ])
                .clone();
            (value, word.into())
        }
        1 => {
            let number = *rng.pick(&["0", "-12", "2.5", "1e5", "-3.25E-2"]);
            (number.parse().unwrap(), number.into())
        }
        2 | 3 => {
            let (text, literal) = string(rng);
            (text.into(), literal)
        }
        choice => container(rng, choice == 4, depth - 1),
    }
}

fn container(rng: &mut Rng, is_list: bool, depth: usize) -> (Value, String) {
    let mut items = Vec::new();
    let mut members = Map::new();
    let mut parts = Vec::new();
    for _ in 0..rng.below(4) {
        let (key, key_literal) = string(rng);
        let (value, literal) = value(rng, depth);
        if is_list {
            items.push(value);
            parts.push(literal);
        } else if !members.contains_key(&key) {
            members.insert(key, value);
            parts.push(format!("{key_literal}: {literal}"));
        }
    }
    let inside = parts.join(rng.pick::<&str>(&[", ", ",", ",\n "]));
    if is_list {
        (items.into(), format!("[{inside}]"))
    } else {
        (members.into(), format!("{{{inside}}}"))
    }
}

/// Reads the literal both inside a string and as the whole arguments.
fn read(literal: &str, is_list: bool) -> [Option<Value>; 2] {
    let options = Options::new().recover(Recover::Lossless);
    [json!(literal).to_string().as_str(), literal].map(|text| match is_list {
        true => Vec::<Value>::from_input(text, &options)
            .ok()
            .map(|parsed| parsed.value.into()),
        false => Map::from_input(text, &options)
            .ok()
            .map(|parsed| parsed.value.into()),
    })
}

#[test]
fn a_literal_reads_like_its_json_and_no_proper_prefix_reads_at_all() {
    for mut rng in rounds(1500) {
        let is_list = rng.one_in(2);
        let (value, literal) = container(&mut rng, is_list, 3);
        assert_eq!(
            read(&literal, is_list),
            [Some(value.clone()), Some(value)],
            "{literal}"
        );
        for (end, _) in literal.char_indices().skip(1) {
            assert_eq!(
                read(&literal[..end], is_list),
                [None, None],
                "{}",
                &literal[..end]
            );
        }
    }
}
