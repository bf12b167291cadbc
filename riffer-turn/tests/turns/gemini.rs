use riffer_runtime::Provider::Gemini;
use riffer_turn::{Stop, Turn};
use serde_json::{Value, json};

use crate::wire::frame;
use crate::{answered, calls, ending, from_bytes, streamed, whole};

fn chunk(part: Value) -> Value {
    json!({"candidates": [{"content": {"role": "model", "parts": [part]}}]})
}

fn end(reason: &str) -> Value {
    json!({"candidates": [{"finishReason": reason}]})
}

fn stream(parts: impl IntoIterator<Item = Value>) -> Turn {
    streamed(
        Gemini,
        &parts
            .into_iter()
            .map(chunk)
            .chain([end("STOP")])
            .collect::<Vec<_>>(),
    )
}

fn partial(pieces: Value, ends: bool) -> Turn {
    let pieces = pieces
        .as_array()
        .unwrap()
        .iter()
        .map(|piece| json!({"partialArgs": [piece], "willContinue": true}));
    let functions = [json!({"name": "f", "willContinue": true})]
        .into_iter()
        .chain(pieces)
        .chain(ends.then(|| json!({})));
    stream(functions.map(|function| json!({"functionCall": function})))
}

#[test]
fn plain_text_is_joined_and_a_signed_part_stays_as_it_is() {
    let signed_call =
        json!({"functionCall": {"name": "f", "args": {"n": 1}}, "thoughtSignature": "s"});
    let second_call = json!({"functionCall": {"name": "g", "id": "b"}});
    let signed_text = json!({"text": "", "thoughtSignature": "t"});
    let thought = json!({"text": "Hm", "thought": true});
    let text = ["H", "", "i"].map(|text| json!({"text": text}));
    let rest = [signed_text, signed_call, second_call];
    let turn = stream(
        [thought.clone()]
            .into_iter()
            .chain(text)
            .chain(rest.clone()),
    );
    assert_eq!((turn.text(), turn.reasoning()), ("Hi", "Hm"));
    assert_eq!(calls(&turn), [r#"f {"n":1}"#, "g {}"]);
    let results = json!([
        {"functionResponse": {"name": "f", "response": {"output": "ok"}}},
        {"functionResponse": {"name": "g", "id": "b", "response": {"error": "no"}}},
    ]);
    let parts = json!([thought, {"text": "Hi"}, rest[0], rest[1], rest[2]]);
    assert_eq!(
        answered(&turn),
        json!([{"role": "model", "parts": parts}, {"role": "user", "parts": results}])
    );
}

#[test]
fn each_reason_has_its_stop() {
    for (stop, reasons) in [
        (Stop::Interrupted, "MAX_TOKENS FINISH_REASON_UNSPECIFIED"),
        (
            Stop::Refused,
            "SAFETY IMAGE_SAFETY RECITATION IMAGE_PROHIBITED_CONTENT BLOCKLIST SPII LANGUAGE MODEL_ARMOR",
        ),
        (
            Stop::Failed,
            "MALFORMED_FUNCTION_CALL UNEXPECTED_TOOL_CALL NO_IMAGE OTHER IMAGE_OTHER",
        ),
    ] {
        for reason in reasons.split(' ') {
            assert_eq!(ending(&whole(Gemini, end(reason))), (stop, reason));
        }
    }
    assert_eq!(
        ending(&whole(
            Gemini,
            json!({"promptFeedback": {"blockReason": "OTHER"}})
        )),
        (Stop::Refused, "OTHER")
    );
}

#[test]
fn a_stream_that_goes_on_after_stop_needs_another() {
    let events = [
        end("STOP"),
        chunk(json!({"codeExecutionResult": {}})),
        end("STOP"),
    ];
    assert_eq!(streamed(Gemini, &events).stop(), Stop::Finished);
    assert_eq!(streamed(Gemini, &events[..2]).stop(), Stop::Interrupted);
    assert_eq!(
        from_bytes(Gemini, frame(Gemini, &events[..1]) + "data: {\"cand").stop(),
        Stop::Interrupted
    );
}

#[test]
fn partial_arguments_are_put_together() {
    let pieces = json!([
        {"jsonPath": "$.a", "stringValue": "x\"", "willContinue": true},
        {"jsonPath": "$.a", "stringValue": "y"},
        {"jsonPath": "$.b[0].c", "numberValue": 1},
        {"jsonPath": "$.b[0]['d.e']", "boolValue": false},
        {"jsonPath": "$.b[1][0]", "nullValue": null},
        {"jsonPath": "$.f", "stringValue": "z", "willContinue": true},
    ]);
    let turn = partial(pieces, true);
    let arguments = json!({"a": "x\"y", "b": [{"c": 1, "d.e": false}, [null]], "f": "z"});
    assert_eq!(calls(&turn), [format!("f {arguments}")]);
    assert_eq!(
        answered(&turn)[0]["parts"],
        json!([{"functionCall": {"name": "f", "args": arguments}}])
    );
}

#[test]
fn partial_arguments_that_never_end_or_contradict_each_other_are_not_read() {
    assert_eq!(calls(&partial(json!([]), false)), ["f truncated"]);
    for paths in [
        ["$.a", "$.a"],
        ["$.a", "$.a.b"],
        ["$.a[0]", "$.a[4000000000]"],
        ["$.a[0]", "$.a.b"],
        ["$.a", "b"],
    ] {
        let turn = partial(
            json!(paths.map(|path| json!({"jsonPath": path, "numberValue": 1}))),
            true,
        );
        assert_eq!(
            ending(&turn),
            (
                Stop::Failed,
                "a call's `partialArgs` cannot be put together"
            ),
            "{paths:?}"
        );
    }
}
