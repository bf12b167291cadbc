//! What servers get wrong in the same way under every API.

use riffer_runtime::Provider;
use riffer_turn::Turn;
use serde_json::{Value, json};

use crate::wire::PROVIDERS;
use crate::{answered, calls, whole};

/// A finished turn with a call for each of these objects, which hold the name and whatever stands beside it.
fn with_calls(provider: Provider, functions: &[Value]) -> Turn {
    let each = |wrap: fn(&Value) -> Value| functions.iter().map(wrap).collect::<Value>();
    let body = match provider {
        Provider::OpenAiResponses => {
            json!({"status": "completed", "output": each(|it| joined(it, json!({"type": "function_call", "call_id": "a"})))})
        }
        Provider::Anthropic => {
            json!({"stop_reason": "tool_use", "content": each(|it| joined(it, json!({"type": "tool_use", "id": "a"})))})
        }
        Provider::Gemini => {
            let parts = each(|it| json!({"functionCall": it}));
            json!({"candidates": [{"finishReason": "STOP", "content": {"parts": parts}}]})
        }
        Provider::Bedrock => {
            let content = each(|it| json!({"toolUse": joined(it, json!({"toolUseId": "a"}))}));
            json!({"stopReason": "tool_use", "output": {"message": {"content": content}}})
        }
        Provider::Ollama => {
            json!({"done": true, "message": {"tool_calls": each(|it| json!({"function": it}))}})
        }
        _ => {
            json!({"choices": [{"message": {"tool_calls": each(|it| json!({"id": "a", "function": it}))}}]})
        }
    };
    whole(provider, body)
}

fn joined(members: &Value, mut object: Value) -> Value {
    object
        .as_object_mut()
        .unwrap()
        .extend(members.as_object().unwrap().clone());
    object
}

#[test]
fn arguments_under_another_key_are_not_read_as_none() {
    for provider in PROVIDERS {
        let read = |parameters| {
            calls(&with_calls(
                provider,
                &[json!({"name": "f", "parameters": parameters})],
            ))
        };
        assert_eq!(read(json!({"n": 1})), ["f truncated"], "{provider:?}");
        assert_eq!(read(json!({})), ["f {}"], "{provider:?}");
    }
    let entry = json!({"function": {"name": "f"}, "arguments": r#"{"n":1}"#});
    let turn = whole(
        Provider::OpenAiChat,
        json!({"choices": [{"message": {"tool_calls": [entry]}}]}),
    );
    assert_eq!(calls(&turn), ["f truncated"]);
}

#[test]
fn a_repeated_id_is_replaced_on_both_sides() {
    for (provider, in_call, in_result) in [
        (
            Provider::OpenAiChat,
            "/0/tool_calls/1/id",
            "/2/tool_call_id",
        ),
        (
            Provider::Anthropic,
            "/0/content/1/id",
            "/1/content/1/tool_use_id",
        ),
        (
            Provider::Bedrock,
            "/0/content/1/toolUse/toolUseId",
            "/1/content/1/toolResult/toolUseId",
        ),
    ] {
        let turn = with_calls(provider, &[json!({"name": "f"}), json!({"name": "g"})]);
        assert_eq!(calls(&turn), ["f {}", "g {}"]);
        let messages = answered(&turn);
        assert_eq!(
            messages.pointer(&in_call.replace("/1/", "/0/")),
            Some(&json!("a"))
        );
        assert_eq!(messages.pointer(in_call), messages.pointer(in_result));
        assert_eq!(
            messages
                .pointer(in_call)
                .and_then(Value::as_str)
                .map(str::len),
            Some(9)
        );
    }
}
