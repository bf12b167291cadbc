//! What a turn tells beside its calls: its answer, tokens, failure and members.

use riffer_runtime::Provider::{self, *};
use riffer_runtime::{Options, ToolParams};
use riffer_turn::{FailureKind, Stop, Turn, TurnStream};
use serde_json::{Value, json};

use crate::{answered, from_bytes, streamed, whole};

fn answer(turn: &Turn) -> Result<Value, String> {
    let parsed = Value::from_input(turn.answer(), &Options::new());
    parsed
        .map(|parsed| parsed.value)
        .map_err(|error| error.issues()[0].kind().to_string())
}

fn counts(turn: &Turn) -> [u64; 5] {
    let tokens = turn.tokens().unwrap();
    [
        tokens.input,
        tokens.output,
        tokens.cache_read,
        tokens.cache_write,
        tokens.reasoning,
    ]
}

#[test]
fn only_a_finished_turn_that_awaits_nothing_has_an_answer() {
    let text = r#"{"n": 1}"#;
    assert_eq!(
        answer(&Turn::from_text(text, Stop::Finished)),
        Ok(json!({"n": 1}))
    );
    for stop in [Stop::Interrupted, Stop::Refused, Stop::Paused, Stop::Failed] {
        assert_eq!(
            answer(&Turn::from_text(text, stop)),
            Err("truncated".into())
        );
    }
    let message = json!({"type": "message", "content": [{"type": "output_text", "text": text}]});
    for call in ["function_call", "shell_call"] {
        let output = json!([message, {"type": call, "call_id": "c", "name": "run"}]);
        let turn = whole(
            OpenAiResponses,
            json!({"status": "completed", "output": output}),
        );
        assert_eq!(answer(&turn), Err("not_found".into()));
    }
    let call = "<tool_call>\n{\"name\": \"run\", \"arguments\": {}}\n</tool_call>";
    assert_eq!(
        answer(&Turn::from_text(call, Stop::Finished)),
        Err("not_found".into())
    );
}

#[test]
fn feedback_on_a_whole_call_of_an_unfinished_turn_blames_the_turn() {
    let call = json!({"type": "tool_use", "id": "c", "name": "run", "input": {"n": 1}});
    let turn = whole(
        Anthropic,
        json!({"content": [call], "stop_reason": "max_tokens"}),
    );
    let error = Value::from_input(turn.calls()[0].input(), &Options::new()).unwrap_err();
    assert_eq!(
        error.feedback(),
        "The tool was not run:\n- arguments: the turn was cut off or declined, and its calls were not run \
         (if it hit a length limit, try again with less)"
    );
}

#[test]
fn input_holds_the_cache_and_output_the_reasoning_under_every_api() {
    let chat = |usage| json!({"object": "chat.completion", "usage": usage});
    let cases: [(Provider, Value, [u64; 5]); 10] = [
        (
            OpenAiChat,
            chat(json!({
                "prompt_tokens": 100, "prompt_tokens_details": {"cached_tokens": 60, "cache_write_tokens": 30},
                "completion_tokens": 20, "completion_tokens_details": {"reasoning_tokens": 15}, "total_tokens": 120,
            })),
            [100, 20, 60, 30, 15],
        ),
        (
            OpenAiChat,
            chat(json!({"prompt_tokens": 100, "completion_tokens": 5, "total_tokens": 120})),
            [100, 20, 0, 0, 15],
        ),
        (
            OpenAiChat,
            chat(
                json!({"prompt_tokens": 100, "prompt_cache_hit_tokens": 60, "completion_tokens": -1}),
            ),
            [100, 0, 60, 0, 0],
        ),
        (
            OpenAiChat,
            json!({"object": "chat.completion", "x_groq": {"usage": {"prompt_tokens": 100}}}),
            [100, 0, 0, 0, 0],
        ),
        (
            OpenAiResponses,
            json!({"output": [], "usage": {
                "input_tokens": 100, "input_tokens_details": {"cached_tokens": 60},
                "output_tokens": 20, "output_tokens_details": {"reasoning_tokens": 15},
            }}),
            [100, 20, 60, 0, 15],
        ),
        (
            Anthropic,
            json!({"type": "message", "content": [], "usage": {
                "input_tokens": 10, "cache_read_input_tokens": 60, "cache_creation_input_tokens": 30,
                "output_tokens": 20, "output_tokens_details": {"thinking_tokens": 15},
            }}),
            [100, 20, 60, 30, 15],
        ),
        (
            Anthropic,
            json!({"type": "message", "content": [], "usage": {"input_tokens": 10, "output_tokens": 5, "iterations": [
                {"type": "compaction", "input_tokens": 90, "output_tokens": 15},
                {"type": "message", "input_tokens": 10, "output_tokens": 5},
            ]}}),
            [100, 20, 0, 0, 0],
        ),
        (
            Gemini,
            json!({"usageMetadata": {
                "promptTokenCount": 90, "toolUsePromptTokenCount": 10, "cachedContentTokenCount": 60,
                "candidatesTokenCount": 5, "thoughtsTokenCount": 15,
            }}),
            [100, 20, 60, 0, 15],
        ),
        (
            Bedrock,
            json!({"stopReason": "end_turn", "usage": {
                "inputTokens": 10, "cacheReadInputTokens": 60, "cacheWriteInputTokens": 30, "outputTokens": 20,
            }}),
            [100, 20, 60, 30, 0],
        ),
        (
            Ollama,
            json!({"done": true, "prompt_eval_count": 100, "prompt_eval_cached_count": 60, "eval_count": 20}),
            [100, 20, 60, 0, 0],
        ),
    ];
    for (provider, body, expected) in cases {
        assert_eq!(counts(&whole(provider, body.clone())), expected, "{body}");
    }
    assert_eq!(whole(OpenAiChat, chat(Value::Null)).tokens(), None);
}

#[test]
fn the_usage_of_all_chunks_is_merged() {
    let chunks = [
        json!({"promptTokenCount": 100, "candidatesTokenCount": 1}),
        json!({"thoughtsTokenCount": 15}),
        json!({"promptTokenCount": null, "candidatesTokenCount": 5}),
    ];
    let events = chunks.map(|usage| json!({"usageMetadata": usage}));
    assert_eq!(counts(&streamed(Gemini, &events)), [100, 20, 0, 0, 15]);
}

#[test]
fn a_member_comes_from_whichever_event_has_it() {
    let events = [
        json!({"type": "message_start", "message": {"model": "m", "container": null, "stop_details": null}}),
        json!({"type": "message_delta", "delta": {"container": {"id": "k"}, "model": ""}, "context_management": 1}),
    ];
    let turn = streamed(Anthropic, &events);
    let members =
        ["model", "container", "context_management", "stop_details"].map(|name| turn.member(name));
    assert_eq!(json!(members), json!(["m", {"id": "k"}, 1, null]));
}

#[test]
fn an_error_has_a_kind_and_a_code() {
    use FailureKind::*;
    let error = |error| json!({"error": error});
    let request =
        |message| error(json!({"type": "invalid_request_error", "code": null, "message": message}));
    let google =
        |code, status, message| error(json!({"code": code, "status": status, "message": message}));
    let cases = [
        (
            error(json!({"type": "tokens", "code": "rate_limit_exceeded"})),
            Busy,
            Some("rate_limit_exceeded"),
        ),
        (
            json!({"type": "error", "code": "server_error", "message": "Sorry"}),
            Busy,
            Some("server_error"),
        ),
        (
            error(json!({"type": "api_error", "message": "Sorry"})),
            Busy,
            Some("api_error"),
        ),
        (
            google(
                429,
                "RESOURCE_EXHAUSTED",
                "Check your plan and billing details.",
            ),
            Busy,
            Some("RESOURCE_EXHAUSTED"),
        ),
        (
            json!({"throttlingException": {"message": "Too many tokens"}}),
            Busy,
            Some("throttlingException"),
        ),
        (
            json!({"message": "Too many tokens, please wait before trying again."}),
            Busy,
            None,
        ),
        (
            error(json!({"code": 502, "message": "Upstream"})),
            Busy,
            Some("502"),
        ),
        (
            error(json!({"type": "invalid_request_error", "code": "context_length_exceeded"})),
            ContextLength,
            Some("context_length_exceeded"),
        ),
        (
            request("prompt is too long: 9 tokens > 8 maximum"),
            ContextLength,
            Some("invalid_request_error"),
        ),
        (
            google(
                400,
                "INVALID_ARGUMENT",
                "The input token count (9) exceeds the maximum",
            ),
            ContextLength,
            Some("INVALID_ARGUMENT"),
        ),
        (
            json!({"message": "Input is too long for requested model."}),
            ContextLength,
            None,
        ),
        (
            error(
                json!({"code": 500, "message": "the request exceeds the available context size"}),
            ),
            ContextLength,
            Some("500"),
        ),
        (
            error(
                json!({"code": 400, "message": "Provider returned error", "metadata": {"raw": "prompt is too long"}}),
            ),
            ContextLength,
            Some("400"),
        ),
        (
            error(
                json!({"code": "rate_limit_exceeded", "message": "Request too large for m on tokens per min"}),
            ),
            ContextLength,
            Some("rate_limit_exceeded"),
        ),
        (
            request("You didn't provide an API key."),
            Access,
            Some("invalid_request_error"),
        ),
        (
            request("You have reached your specified API usage limits."),
            Access,
            Some("invalid_request_error"),
        ),
        (
            google(400, "INVALID_ARGUMENT", "API key expired."),
            Access,
            Some("INVALID_ARGUMENT"),
        ),
        (
            json!({"message": "Bedrock is unable to process your request."}),
            Busy,
            None,
        ),
        (
            error(json!({"code": "insufficient_quota"})),
            Access,
            Some("insufficient_quota"),
        ),
        (
            error(json!({"type": "authentication_error"})),
            Access,
            Some("authentication_error"),
        ),
        (
            request("Your credit balance is too low"),
            Access,
            Some("invalid_request_error"),
        ),
        (
            google(400, "INVALID_ARGUMENT", "API key not valid."),
            Access,
            Some("INVALID_ARGUMENT"),
        ),
        (
            request("Invalid schema for function 'get_rate_limit'"),
            Request,
            Some("invalid_request_error"),
        ),
        (error(json!("model 'x' not found")), Request, None),
        (error(json!("Sorry")), Other, None),
    ];
    for (body, kind, code) in cases {
        for turn in [
            whole(Gemini, body.clone()),
            streamed(OpenAiChat, std::slice::from_ref(&body)),
        ] {
            let failure = turn.failure().unwrap();
            assert_eq!((failure.kind(), failure.code()), (kind, code), "{body}");
        }
    }
}

#[test]
fn exactly_a_failed_turn_has_a_failure() {
    let broken = from_bytes(OpenAiChat, "<html>\n");
    assert_eq!(broken.failure().unwrap().kind(), FailureKind::Stream);
    assert_eq!(from_bytes(OpenAiChat, "").failure(), None);

    let candidate = json!({"finishReason": "MALFORMED_FUNCTION_CALL", "finishMessage": "Bad call"});
    let turn = whole(Gemini, json!({"candidates": [candidate]}));
    let failure = turn.failure().unwrap();
    assert_eq!(
        (failure.kind(), failure.code(), failure.message()),
        (
            FailureKind::Other,
            Some("MALFORMED_FUNCTION_CALL"),
            "Bad call"
        )
    );
}

#[test]
fn other_calls_are_those_that_the_server_leaves_to_the_client() {
    let shell = json!({"type": "shell_call", "call_id": "a"});
    let approval = json!({"type": "mcp_approval_request", "id": "b"});
    let servers = [
        json!({"type": "shell_call", "call_id": "c"}),
        json!({"type": "shell_call_output", "call_id": "c"}),
        json!({"type": "tool_search_call", "call_id": null, "execution": "server"}),
        json!({"type": "web_search_call", "id": "d"}),
    ];
    let output = [
        &[shell.clone(), shell.clone(), approval.clone()],
        &servers[..],
    ]
    .concat();
    let finished = whole(
        OpenAiResponses,
        json!({"status": "completed", "output": output}),
    );
    assert_eq!(finished.other_calls(), [shell, approval]);
    assert_eq!(answered(&finished), json!(output[1..]));

    let cut = whole(
        OpenAiResponses,
        json!({"status": "incomplete", "output": output}),
    );
    assert_eq!(
        (cut.other_calls(), answered(&cut)),
        (&[][..], json!(servers))
    );
}

#[test]
fn a_stream_gives_the_arguments_so_far() {
    let mut stream = TurnStream::new(OpenAiChat, &Options::new());
    let call = json!({"id": "c", "function": {"name": "edit", "arguments": r#"{"new": "fn ma"#}});
    stream.push_event(
        &json!({"choices": [{"delta": {"tool_calls": [call]}}]}).to_string(),
        |_| {},
    );
    assert_eq!(
        json!([stream.preview(0), stream.preview(1)]),
        json!([{"new": "fn ma"}, null])
    );
}
