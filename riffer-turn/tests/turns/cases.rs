//! What odd servers and proxies send.
//!
//! A line of `cases.jsonl` is a `provider`'s `body`, whole or as a `stream`, and its `calls`, of which those with
//! `arguments` can be read. It may also give the `stop`, the `text`, whether a call is `noticed` in the text, and
//! strings that the messages `keep` or that each `lacks`. The bodies are invented, and the results model-labelled.

use riffer_runtime::{Options, ToolParams};
use riffer_turn::{Stop, ToolCall, Turn};
use serde_json::{Value, json};

use crate::wire::PROVIDERS;
use crate::{answered, from_bytes};

fn read(case: &Value) -> Turn {
    let mut providers = PROVIDERS.into_iter();
    let provider = providers
        .find(|it| case["provider"] == format!("{it:?}"))
        .unwrap();
    let body = case["body"].as_str().unwrap();
    let turn = if case["stream"] == true {
        from_bytes(provider, body)
    } else {
        Turn::from_response(provider, body).unwrap()
    };
    if case["text_calls"] == true {
        turn.with_text_calls(&[json!({"function": {"name": "run"}})])
    } else {
        turn
    }
}

fn readable(call: &ToolCall) -> Option<Value> {
    let arguments = Value::from_input(call.input(), &Options::new()).ok()?;
    Some(json!({"name": call.name(), "arguments": arguments.value}))
}

#[test]
fn every_case_gives_its_turn_and_its_messages() {
    for line in include_str!("cases.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let list = |key| case[key].as_array().into_iter().flatten();
        let (id, turn) = (&case["id"], read(&case));
        let calls: Vec<_> = turn.calls().iter().filter_map(readable).collect();
        let expected = list("calls").filter(|call| !call["arguments"].is_null());
        assert_eq!(calls, expected.cloned().collect::<Vec<_>>(), "{id}");
        match case["stop"].as_str() {
            Some("unfinished") => assert_ne!(turn.stop(), Stop::Finished, "{id}"),
            Some(stop) => assert_eq!(format!("{:?}", turn.stop()).to_lowercase(), stop, "{id}"),
            None => {}
        }
        if let Some(text) = case["text"].as_str() {
            assert_eq!(turn.text(), text, "{id}");
        }
        assert_eq!(turn.has_call_in_text(), case["noticed"] == true, "{id}");

        let mut messages = answered(&turn);
        messages.sort_all_objects();
        let messages = messages.to_string();
        let holds = |part: &Value| messages.contains(part.as_str().unwrap());
        assert!(list("keep").all(holds), "{id}: {messages}");
        assert!(!list("lacks").any(holds), "{id}: {messages}");
    }
}
