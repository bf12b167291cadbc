//! Any bytes as a provider's stream, as its whole response, and as a reply with calls in its text.
//!
//! The first byte chooses the provider, and the second where the stream is cut.

#![no_main]

#[path = "../../riffer-turn/tests/turns/invariants.rs"]
mod invariants;

use riffer_runtime::{Options, Provider};
use riffer_turn::{Stop, Turn};
use serde_json::json;

const PROVIDERS: [Provider; 6] = [
    Provider::OpenAiChat,
    Provider::OpenAiResponses,
    Provider::Anthropic,
    Provider::Gemini,
    Provider::Bedrock,
    Provider::Ollama,
];

fn check_text_calls(turn: Turn) {
    let properties =
        json!({"command": {"type": "string"}, "timeout": {"type": ["integer", "null"]}});
    let may_change = turn.has_call_in_text();
    let before = turn.text().to_owned();
    let turn = turn.with_text_calls(&[
        json!({"function": {"name": "run", "parameters": {"properties": properties}}}),
    ]);
    assert!(may_change || turn.text() == before);
    assert!(turn.stop() == Stop::Finished || invariants::readable(&turn).is_empty());
    turn.messages(turn.calls().iter().map(|call| call.output("ok")))
        .unwrap();
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [provider, length, body @ ..] = input else {
        return;
    };
    let provider = PROVIDERS[usize::from(*provider) % PROVIDERS.len()];
    let options = if *length < 16 {
        Options::new().max_bytes(body.len() / 2)
    } else {
        Options::new()
    };
    check_text_calls(invariants::check(
        provider,
        body,
        std::iter::repeat(usize::from(length % 16) + 1),
        &options,
    ));

    if let Ok(text) = str::from_utf8(body) {
        invariants::assert_agrees_with_serde_json(text);
        check_text_calls(Turn::from_text(text, Stop::Finished));
        Turn::from_response(provider, text)
            .into_iter()
            .for_each(check_text_calls);
    }
});
