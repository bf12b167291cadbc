use riffer_runtime::Provider::Bedrock;
use riffer_turn::Stop;
use serde_json::{Value, json};

use crate::{answered, calls, ending, streamed, whole};

fn start(index: usize, start: Value) -> Value {
    json!({"contentBlockStart": {"contentBlockIndex": index, "start": start}})
}

fn delta(index: usize, delta: Value) -> Value {
    json!({"contentBlockDelta": {"contentBlockIndex": index, "delta": delta}})
}

#[test]
fn a_stream_gives_the_blocks_of_the_whole_message() {
    let events = [
        delta(0, json!({"reasoningContent": {"text": "Hm"}})),
        delta(0, json!({"reasoningContent": {"signature": "s"}})),
        delta(1, json!({"reasoningContent": {"redactedContent": "AA=="}})),
        delta(2, json!({"text": ""})),
        start(
            3,
            json!({"toolUse": {"toolUseId": "w", "name": "web", "type": "server_tool_use"}}),
        ),
        delta(3, json!({"toolUse": {"input": "{\"q\":1}"}})),
        start(4, json!({"toolResult": {"toolUseId": "w"}})),
        delta(4, json!({"toolResult": [{"text": "found"}]})),
        delta(6, json!({"text": "Hi"})),
        delta(6, json!({"citation": {"title": "t"}})),
        start(7, json!({"toolUse": {"toolUseId": "a", "name": "f"}})),
        json!({"contentBlockStop": {"contentBlockIndex": 7}}),
        start(8, json!({"toolUse": {"toolUseId": "b", "name": "f"}})),
        delta(8, json!({"toolUse": {"input": "{\"n\":1}"}})),
        json!({"messageStop": {"stopReason": "tool_use"}}),
        json!({"metadata": {"usage": {"totalTokens": 3}}}),
    ];
    let message = json!({"role": "assistant", "content": [
        {"reasoningContent": {"reasoningText": {"text": "Hm", "signature": "s"}}},
        {"reasoningContent": {"redactedContent": "AA=="}},
        {"toolUse": {"toolUseId": "w", "name": "web", "type": "server_tool_use", "input": {"q": 1}}},
        {"toolResult": {"toolUseId": "w", "content": [{"text": "found"}]}},
        {"citationsContent": {"content": [{"text": "Hi"}], "citations": [{"title": "t"}]}},
        {"toolUse": {"toolUseId": "a", "name": "f", "input": {}}},
        {"toolUse": {"toolUseId": "b", "name": "f", "input": {"n": 1}}},
    ]});
    let results = json!({"role": "user", "content": [
        {"toolResult": {"toolUseId": "a", "content": [{"text": "ok"}]}},
        {"toolResult": {"toolUseId": "b", "content": [{"text": "no"}], "status": "error"}},
    ]});
    let usage = json!({"totalTokens": 3});
    let body = json!({"output": {"message": message}, "stopReason": "tool_use", "usage": usage});
    for turn in [streamed(Bedrock, &events), whole(Bedrock, body)] {
        assert_eq!(calls(&turn), ["f {}", r#"f {"n":1}"#]);
        assert_eq!(
            (turn.text(), turn.reasoning(), turn.usage()),
            ("Hi", "Hm", Some(&usage))
        );
        assert_eq!(answered(&turn), json!([message, results]));
        let blank = turn.result_messages([turn.calls()[0].output("")]).unwrap();
        assert_eq!(
            blank[0]["content"][0]["toolResult"]["content"],
            json!([{"text": "(no output)"}])
        );
    }
}

#[test]
fn each_reason_has_its_stop() {
    for (reason, stop) in [
        ("max_tokens", Stop::Interrupted),
        ("guardrail_intervened", Stop::Refused),
        ("content_filtered", Stop::Refused),
        ("malformed_tool_use", Stop::Failed),
        ("malformed_model_output", Stop::Failed),
    ] {
        assert_eq!(
            ending(&whole(Bedrock, json!({"stopReason": reason}))),
            (stop, reason)
        );
    }
}

#[test]
fn text_and_reasoning_under_one_index_are_both_replayed() {
    let events = [
        delta(
            0,
            json!({"reasoningContent": {"text": "Hm", "signature": "s"}}),
        ),
        delta(0, json!({"text": "H"})),
        delta(0, json!({"text": "i"})),
    ];
    let content = json!([{"reasoningContent": {"reasoningText": {"text": "Hm", "signature": "s"}}}, {"text": "Hi"}]);
    assert_eq!(answered(&streamed(Bedrock, &events))[0]["content"], content);
}

#[test]
fn blank_text_is_replayed_only_before_a_signature() {
    let blank = json!({"text": "\n\n"});
    let signed = json!({"reasoningContent": {"reasoningText": {"text": "Hm", "signature": "s"}}});
    let call = json!({"toolUse": {"toolUseId": "a", "name": "f", "input": {}}});
    let body = json!({"output": {"message": {"content": [blank, signed, blank, call]}}, "stopReason": "tool_use"});
    assert_eq!(
        answered(&whole(Bedrock, body))[0]["content"],
        json!([blank, signed, call])
    );
}
