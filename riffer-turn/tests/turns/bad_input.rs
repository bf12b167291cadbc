//! Errors, framing, and what is no turn at all.

use riffer_runtime::{Options, Provider};
use riffer_turn::{Stop, Turn, TurnErrorKind, TurnStream};
use serde_json::json;

use crate::wire::{PROVIDERS, Script, frame};
use crate::{calls, ending, from_bytes, streamed, whole};

const CHAT: Provider = Provider::OpenAiChat;

fn finished(provider: Provider) -> String {
    frame(
        provider,
        &Script {
            text: vec![],
            calls: vec![vec!["{}".into()]],
            hits_limit: false,
        }
        .events(provider),
    )
}

#[test]
fn an_error_body_fails_with_its_message_whole_or_streamed() {
    for body in [
        json!({"error": {"message": "Slow down", "code": 429}}),
        json!({"type": "error", "error": {"type": "overloaded_error", "message": "Slow down"}}),
        json!([{"error": {"message": "Slow down"}}]),
        json!({"error": "Slow down"}),
        json!({"message": "Slow down"}),
        json!({"object": "error", "message": "Slow down"}),
        json!({"detail": "Slow down"}),
        json!({"throttlingException": {"message": "Slow down"}}),
    ] {
        for provider in PROVIDERS {
            let streams = [
                body.to_string(),
                format!("{body:#}\n"),
                format!("data: {body}\n\n"),
            ];
            for turn in streams
                .map(|bytes| from_bytes(provider, bytes))
                .into_iter()
                .chain([whole(provider, body.clone())])
            {
                assert_eq!(
                    ending(&turn),
                    (Stop::Failed, "Slow down"),
                    "{provider:?} {body}"
                );
            }
        }
    }
}

#[test]
fn an_error_after_the_terminal_event_still_fails_the_turn() {
    for error in [
        "error: {\"message\": \"Gone\"}\n",
        "event: error\ndata: Gone\n\n",
        "data: {\"error\": \"Gone\"}",
    ] {
        let turn = from_bytes(CHAT, finished(CHAT) + error);
        assert_eq!(
            (ending(&turn), calls(&turn)),
            ((Stop::Failed, "Gone"), vec!["write truncated".into()])
        );
    }
}

#[test]
fn every_framing_of_server_sent_events_is_read() {
    let body = "\u{feff}: comment\nretry: 5\nid: 1\nother: x\ndata:{\"choices\": [{\"delta\":\ndata: {\"content\": \"Hi\"}}]}\n\ndata: [DONE]";
    for line_break in ["\n", "\r\n", "\r"] {
        let turn = from_bytes(CHAT, body.replace('\n', line_break));
        assert_eq!((turn.text(), turn.stop()), ("Hi", Stop::Finished));
    }
}

#[test]
fn an_html_page_is_refused() {
    let page = "<html>\n<h1>502 Bad Gateway</h1>\n</html>";
    let error = Turn::from_response(CHAT, page).unwrap_err();
    assert_eq!(error.kind(), TurnErrorKind::NotJson);
    assert_eq!(
        error.to_string(),
        "the body is not JSON: expected value at line 1 column 1; it looks like an HTML page"
    );
    for page in [page, "<html></html>", "502 Bad Gateway"] {
        assert_eq!(
            ending(&from_bytes(CHAT, page)),
            (
                Stop::Failed,
                "the body is neither server-sent events nor JSON lines"
            )
        );
    }
}

#[test]
fn another_providers_body_is_named() {
    let error =
        Turn::from_response(Provider::Gemini, r#"{"type": "message", "content": []}"#).unwrap_err();
    assert_eq!(error.kind(), TurnErrorKind::NotAResponse);
    assert_eq!(
        error.to_string(),
        "expected a response of Gemini, but this looks like one of Anthropic"
    );
    let names = [
        "OpenAI Chat",
        "OpenAI Responses",
        "Anthropic",
        "Gemini",
        "Bedrock",
        "Ollama",
    ];
    for (sender, sent) in PROVIDERS.into_iter().zip(names) {
        for (reader, expected) in PROVIDERS
            .into_iter()
            .zip(names)
            .filter(|(reader, _)| *reader != sender)
        {
            let reason =
                format!("expected a response of {expected}, but this looks like one of {sent}");
            assert_eq!(
                ending(&from_bytes(reader, finished(sender))),
                (Stop::Failed, reason.as_str())
            );
        }
    }
}

#[test]
fn json_of_no_provider_is_refused() {
    let expected = "expected a response of OpenAI Chat, but this is that of no known provider";
    for body in ["{}", "[]", "5", r#"{"status": "ok"}"#] {
        assert_eq!(
            Turn::from_response(CHAT, body).unwrap_err().to_string(),
            expected
        );
        assert_eq!(
            ending(&from_bytes(CHAT, format!("data: {body}\n\n"))),
            (Stop::Failed, expected)
        );
    }
}

#[test]
fn mcp_has_no_turns() {
    let expected = "Provider::Mcp has no turns of a model to read";
    assert_eq!(
        Turn::from_response(Provider::Mcp, "{}")
            .unwrap_err()
            .to_string(),
        expected
    );
    assert_eq!(
        ending(&from_bytes(Provider::Mcp, finished(CHAT))),
        (Stop::Failed, expected)
    );
}

#[test]
fn an_event_that_is_lost_to_damage_fails_the_turn() {
    for (event, reason) in [
        (&b"data: {\"a\": \"\xff\"}\n\n"[..], "the stream is not UTF-8"),
        (b"data: {nope}\n\n", "an event is not JSON: key must be a string at line 1 column 2"),
        (b"data: {\"a\":\n\n", "an event is not JSON: it is cut off"),
        (
            br#"data: {"choices": [{"delta": {"tool_calls": [{"function": {"arguments": "\ud83e"}}]}}]}
"#,
            "a call's arguments are not valid Unicode",
        ),
    ] {
        assert_eq!(ending(&from_bytes(CHAT, [event, finished(CHAT).as_bytes()].concat())), (Stop::Failed, reason));
    }
}

#[test]
fn an_index_that_is_no_integer_fails_the_turn() {
    for index in [json!(1e30), json!("first")] {
        for (provider, event, key) in [
            (
                CHAT,
                json!({"choices": [{"delta": {"tool_calls": [{"index": index, "id": "a"}]}}]}),
                "index",
            ),
            (
                Provider::Anthropic,
                json!({"type": "content_block_start", "index": index}),
                "index",
            ),
            (
                Provider::OpenAiResponses,
                json!({"type": "response.output_item.added", "output_index": index}),
                "output_index",
            ),
            (
                Provider::Bedrock,
                json!({"contentBlockDelta": {"contentBlockIndex": index}}),
                "contentBlockIndex",
            ),
        ] {
            let reason = format!("an event's `{key}` is no integer");
            assert_eq!(
                ending(&streamed(provider, &[event])),
                (Stop::Failed, reason.as_str())
            );
        }
    }
}

#[test]
fn an_endless_line_fails_within_the_limit() {
    const LIMIT: usize = 1 << 20;
    let mut stream = TurnStream::new(CHAT, &Options::new().max_bytes(LIMIT));
    let memory = allocation_counter::measure(|| {
        (0..10_000).for_each(|_| stream.push(&[b'a'; 1000], |_| {}))
    });
    // While the buffer grows, the counter sees both the old one and the new.
    assert!(
        memory.bytes_max <= 2 * LIMIT as u64 && memory.bytes_current < 1000,
        "{memory:?}"
    );
    assert_eq!(
        ending(&stream.finish()),
        (Stop::Failed, "the stream is longer than 1048576 bytes")
    );
}
