//! What holds for any bytes at all. The property tests and the fuzzer share it.

use riffer_runtime::{Input, Options, Provider};
use riffer_turn::{Stop, Turn, TurnErrorKind, TurnEvent, TurnStream};
use serde_json::value::RawValue;
use serde_json::{Value, json};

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

/// All of a turn, apart from the ids that it invents.
fn describe(turn: &Turn) -> Value {
    let calls: Vec<_> = turn
        .calls()
        .iter()
        .map(|call| (call.id(), call.name(), call.raw_arguments()))
        .collect();
    let messages = turn.messages([]).unwrap();
    let messages = calls
        .iter()
        .all(|(id, ..)| id.is_some())
        .then_some(messages);
    json!([
        format!("{turn:?}"),
        turn.text(),
        turn.reasoning(),
        turn.usage(),
        calls,
        readable(turn),
        messages
    ])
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
