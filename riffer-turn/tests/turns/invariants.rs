//! What holds for any bytes at all. The property tests and the fuzzer share it.

use riffer_runtime::{Input, Options, Provider};
use riffer_turn::{Stop, Turn, TurnErrorKind, TurnEvent, TurnStream};
use serde_json::json;
use serde_json::value::RawValue;

/// The turn, and all that was shown on the way.
pub fn read<'a>(
    provider: Provider,
    pieces: impl IntoIterator<Item = &'a [u8]>,
    options: &Options,
) -> (Turn, Vec<String>) {
    let mut stream = TurnStream::new(provider, options);
    let mut shown = Vec::new();
    for piece in pieces {
        stream.push(piece, |event: TurnEvent<'_>| {
            shown.push(format!("{event:?}"))
        });
    }
    (stream.finish(), shown)
}

/// The names and arguments of the calls that a reader would get.
pub fn readable(turn: &Turn) -> Vec<(&str, &str)> {
    let calls = turn.calls().iter().filter_map(|call| match call.input() {
        Input::Interrupted("") => None,
        Input::Json(arguments) => Some((call.name(), arguments)),
        other => panic!("{other:?}"),
    });
    calls.collect()
}

/// All of a turn, apart from the random keys of its calls, which also stand in for ids.
fn describe(turn: &Turn) -> String {
    let saved = json!(turn);
    let loaded: Turn = serde_json::from_value(saved.clone()).unwrap();
    assert_eq!(loaded.messages([]), turn.messages([]));
    assert_eq!(readable(&loaded), readable(turn));
    assert_eq!(loaded.tokens(), turn.tokens());
    assert_eq!(turn.failure().is_some(), turn.stop() == Stop::Failed);

    let calls = saved["calls"].as_array().unwrap().iter();
    let keys = calls.map(|call| call["key"].as_str().unwrap());
    keys.fold(saved.to_string(), |text, key| text.replace(key, ""))
}

/// Reads the body whole, and in pieces of these lengths.
pub fn check(
    provider: Provider,
    body: &[u8],
    lengths: impl IntoIterator<Item = usize>,
    options: &Options,
) -> Turn {
    let mut rest = body;
    let mut pieces: Vec<_> = lengths
        .into_iter()
        .map_while(|length| rest.split_off(..length))
        .collect();
    pieces.push(rest);
    let (whole, shown_whole) = read(provider, [body], options);
    let (cut, shown_cut) = read(provider, pieces, options);
    assert_eq!(describe(&cut), describe(&whole));
    assert_eq!(shown_cut, shown_whole);
    assert!(whole.stop() == Stop::Finished || readable(&whole).is_empty());
    whole
}

pub fn assert_agrees_with_serde_json(body: &str) {
    let error = Turn::from_response(Provider::OpenAiChat, body)
        .err()
        .filter(|error| error.kind() == TurnErrorKind::NotJson);
    let expected = serde_json::from_str::<&RawValue>(body.trim_start_matches('\u{feff}'));
    assert_eq!(error.is_some(), expected.is_err(), "{body}");
}
