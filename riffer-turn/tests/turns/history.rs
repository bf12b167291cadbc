//! What holds for the calls and messages of every provider.

use riffer_runtime::Provider;
use riffer_turn::{Stop, ToolCall, ToolResult, Turn, TurnError, TurnErrorKind, TurnStream};
use serde_json::json;

use crate::wire::Script;
use crate::{answered, streamed};

fn turn(provider: Provider, arguments: &[&str], hits_limit: bool) -> Turn {
    let calls = arguments
        .iter()
        .map(|arguments| vec![arguments.to_string()])
        .collect();
    streamed(
        provider,
        &Script {
            text: vec![],
            calls,
            hits_limit,
        }
        .events(provider),
    )
}

#[test]
fn arguments_that_are_no_object_are_replayed_as_one() {
    for (arguments, replayed) in [
        ("{'n': 1}", json!({"n": 1})),
        (r#""{\"n\": 1}""#, json!({"n": 1})),
        (r#"{"n": 1"#, json!({})),
        ("null", json!({})),
        ("[1]", json!({})),
    ] {
        for (provider, pointer, expected) in [
            (
                Provider::OpenAiChat,
                "/0/tool_calls/0/function/arguments",
                json!(replayed.to_string()),
            ),
            (
                Provider::OpenAiResponses,
                "/0/arguments",
                json!(replayed.to_string()),
            ),
            (Provider::Anthropic, "/0/content/0/input", replayed.clone()),
            (
                Provider::Bedrock,
                "/0/content/0/toolUse/input",
                replayed.clone(),
            ),
        ] {
            let turn = turn(provider, &[arguments], false);
            assert_eq!(turn.calls()[0].raw_arguments(), arguments);
            assert_eq!(
                answered(&turn).pointer(pointer),
                Some(&expected),
                "{provider:?} {arguments}"
            );
        }
    }
}

#[test]
fn objects_keep_their_digits_and_repeated_keys() {
    let arguments = r#"{"n": 1e400, "n": 18446744073709551617}"#;
    for (provider, body) in [
        (
            Provider::Anthropic,
            r#"{"content": [{"type": "tool_use", "name": "f", "input": @}], "stop_reason": "tool_use"}"#,
        ),
        (
            Provider::Gemini,
            r#"{"candidates": [{"content": {"parts": [{"functionCall": {"name": "f", "args": @}}]}}]}"#,
        ),
        (
            Provider::Bedrock,
            r#"{"output": {"message": {"content": [{"toolUse": {"name": "f", "input": @}}]}}}"#,
        ),
        (
            Provider::Ollama,
            r#"{"message": {"tool_calls": [{"function": {"name": "f", "arguments": @}}]}, "done": true}"#,
        ),
    ] {
        let turn = Turn::from_response(provider, &body.replace('@', arguments)).unwrap();
        assert_eq!(turn.calls()[0].raw_arguments(), arguments);
        assert_eq!(turn.messages([]).unwrap().len(), 2);
    }
}

#[test]
fn results_follow_the_calls_order_and_a_missing_one_says_so() {
    let contents = |turn: &Turn, results: Vec<ToolResult>| -> Vec<_> {
        turn.result_messages(results)
            .unwrap()
            .iter()
            .map(|message| message["content"].clone())
            .collect()
    };
    let finished = turn(Provider::OpenAiChat, &["{}"; 3], false);
    let results = vec![
        finished.calls()[2].error(""),
        finished.calls()[0].output("first"),
    ];
    assert_eq!(
        contents(&finished, results),
        [
            "first",
            "Error: The tool was not run.",
            "Error: The tool failed."
        ]
    );
    let cut = turn(Provider::OpenAiChat, &["{}"], true);
    assert_eq!(
        contents(&cut, vec![]),
        ["Error: The tool was not run, because the turn did not finish."]
    );
}

#[test]
fn a_second_result_or_one_of_another_turn_is_refused() {
    let [ours, other] = [(); 2].map(|()| turn(Provider::Anthropic, &["{}"], false));
    let result = ours.calls()[0].output("ok");
    assert_eq!(ours.clone().messages([result.clone()]).unwrap().len(), 2);
    assert_eq!(
        other.messages([result.clone()]).unwrap_err().kind(),
        TurnErrorKind::ForeignResult
    );
    assert_eq!(
        ours.messages([result.clone(), result]).unwrap_err().kind(),
        TurnErrorKind::DuplicateResult
    );
}

#[test]
fn a_turn_with_nothing_in_it_gives_no_message() {
    for provider in crate::wire::PROVIDERS {
        assert_eq!(
            answered(&turn(provider, &[], false)),
            json!([]),
            "{provider:?}"
        );
    }
    assert_eq!(answered(&Turn::from_text("", Stop::Finished)), json!([]));
    assert_eq!(
        answered(&Turn::from_text("Hi", Stop::Finished)),
        json!([{"role": "assistant", "content": "Hi"}])
    );
}

#[test]
fn debug_shows_no_arguments() {
    let turn = turn(Provider::OpenAiChat, &[r#"{"password": "hunter2"}"#], false);
    let expected = r#"Turn { id: Some("chatcmpl-1"), stop: Finished, stop_reason: Some("tool_calls"), calls: [ToolCall { id: Some("c0"), name: "write", .. }], .. }"#;
    assert_eq!(format!("{turn:?}"), expected);
}

const _: fn() = || {
    fn is_shared<T: Send + Sync>() {}
    is_shared::<(Turn, ToolCall, ToolResult, TurnError, TurnStream)>();
};
