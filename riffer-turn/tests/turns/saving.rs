//! Turns and results that are saved and loaded.
//!
//! A line of `saved-v1.jsonl` is a `turn` and a `result` as version 1 saved them, and the `messages` that they gave.
//! Every later version has to load them, so the file is never written again.

use riffer_runtime::Provider::{Anthropic, Ollama};
use riffer_turn::{Content, Stop, ToolResult, Turn, TurnErrorKind};
use serde_json::{Value, from_str, from_value, json, to_string, to_value};

use crate::results::turn_with_calls;
use crate::{calls, whole};

#[test]
fn the_samples_of_version_1_load_and_are_saved_alike() {
    let lines: Vec<_> = include_str!("saved-v1.jsonl").lines().collect();
    assert_eq!(lines.len(), 9);
    for line in lines {
        let sample: Value = from_str(line).unwrap();
        let turn: Turn = from_value(sample["turn"].clone()).unwrap();
        let result: Option<ToolResult> = from_value(sample["result"].clone()).unwrap();
        let again = json!({
            "turn": turn,
            "result": result,
            "calls": calls(&turn),
            "messages": turn.messages(result.clone()).unwrap(),
        });
        assert_eq!(again, sample);
    }
}

#[test]
fn a_loaded_result_fits_only_its_own_call() {
    let [ours, other] = [(); 2].map(|()| turn_with_calls(Anthropic, 1));
    let result = ours.calls()[0].output("ok");
    let loaded: ToolResult = from_str(&to_string(&result).unwrap()).unwrap();
    assert_eq!(ours.messages([loaded.clone()]), ours.messages([result]));
    assert_eq!(
        other.messages([loaded]).unwrap_err().kind(),
        TurnErrorKind::ForeignResult
    );
}

#[test]
fn a_loaded_turn_that_did_not_finish_is_unreadable() {
    let mut saved = to_value(turn_with_calls(Anthropic, 1)).unwrap();
    saved["stop"] = "interrupted".into();
    let turn: Turn = from_value(saved).unwrap();
    assert_eq!(
        (turn.stop(), calls(&turn)),
        (Stop::Interrupted, vec!["write truncated".into()])
    );
}

#[test]
fn a_cut_a_later_version_and_another_type_are_clear_errors() {
    let turn = turn_with_calls(Anthropic, 1);
    let text = to_string(&turn).unwrap();
    assert!((0..text.len()).all(|end| from_str::<Turn>(&text[..end]).unwrap_err().is_eof()));

    let result = to_value(turn.calls()[0].output("ok")).unwrap();
    let mut damaged = to_value(&turn).unwrap();
    damaged.as_object_mut().unwrap().remove("calls");
    for (saved, message) in [
        (
            json!({"api": 7, "riffer": "turn", "version": 2}),
            "the saved turn has an unknown version; expected version 1",
        ),
        (result, "expected a saved turn of riffer-turn"),
        (json!([]), "expected a saved turn of riffer-turn"),
        (damaged, "the saved turn is damaged: missing field `calls`"),
    ] {
        assert_eq!(from_value::<Turn>(saved).unwrap_err().to_string(), message);
    }
    let error = from_str::<ToolResult>(&text).unwrap_err();
    assert_eq!(error.to_string(), "expected a saved result of riffer-turn");
}

#[test]
fn whatever_is_saved_loads_however_deep_it_is() {
    for depth in 115..135 {
        let arguments = (0..depth).fold(json!(1), |inner, _| json!({"a": inner}));
        let call = json!({"function": {"name": "f", "arguments": arguments}});
        let turn = whole(
            Ollama,
            json!({"done": true, "message": {"tool_calls": [call]}}),
        );
        let loaded: Turn = from_str(&to_string(&turn).unwrap()).unwrap();
        assert_eq!(calls(&loaded), calls(&turn));

        let saved = to_string(&turn.calls()[0].content([Content::json(arguments)]));
        let loads = saved.map(|saved| from_str::<ToolResult>(&saved).is_ok());
        assert_eq!(loads.ok(), (depth <= 124).then_some(true));
    }
}
