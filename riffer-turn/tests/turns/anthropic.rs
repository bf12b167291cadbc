use riffer_runtime::Provider::Anthropic;
use riffer_turn::{Stop, Turn};
use serde_json::{Value, json};

use crate::{answered, calls, ending, streamed, whole};

fn start(index: usize, block: Value) -> Value {
    json!({"type": "content_block_start", "index": index, "content_block": block})
}

fn delta(index: usize, delta: Value) -> Value {
    json!({"type": "content_block_delta", "index": index, "delta": delta})
}

fn stop(index: usize) -> Value {
    json!({"type": "content_block_stop", "index": index})
}

fn finished(events: &[Value]) -> Turn {
    let end = [
        json!({"type": "message_delta", "delta": {"stop_reason": "tool_use"}}),
        json!({"type": "message_stop"}),
    ];
    streamed(Anthropic, &[events, &end].concat())
}

fn tool(kind: &str, id: &str, input: Value) -> Value {
    json!({"type": kind, "id": id, "name": "f", "input": input})
}

#[test]
fn a_stream_gives_the_blocks_of_the_whole_message() {
    let events = [
        json!({"type": "ping"}),
        json!({"type": "message_start", "message": {"id": "m", "usage": {"input_tokens": 5, "output_tokens": 1}}}),
        start(
            0,
            json!({"type": "thinking", "thinking": "", "signature": ""}),
        ),
        delta(0, json!({"type": "signature_delta", "signature": "s"})),
        start(1, json!({"type": "text", "text": ""})),
        start(2, tool("server_tool_use", "w", json!({}))),
        delta(
            2,
            json!({"type": "input_json_delta", "partial_json": "{\"q\":1}"}),
        ),
        start(3, json!({"type": "text", "text": ""})),
        delta(
            3,
            json!({"type": "citations_delta", "citation": {"url": "u"}}),
        ),
        delta(3, json!({"type": "text_delta", "text": "Hi"})),
        start(4, tool("tool_use", "a", json!({}))),
        stop(4),
        start(5, tool("tool_use", "b", json!({"n": 1}))),
        json!({"type": "message_delta", "delta": {"stop_reason": "tool_use"}, "usage": {"output_tokens": 9}}),
        json!({"type": "message_stop"}),
    ];
    let content = json!([
        {"type": "thinking", "thinking": "", "signature": "s"},
        tool("server_tool_use", "w", json!({"q": 1})),
        {"type": "text", "text": "Hi", "citations": [{"url": "u"}]},
        tool("tool_use", "a", json!({})),
        tool("tool_use", "b", json!({"n": 1})),
    ]);
    let results = json!([
        {"type": "tool_result", "tool_use_id": "a", "content": "ok"},
        {"type": "tool_result", "tool_use_id": "b", "content": "no", "is_error": true},
    ]);
    let usage = json!({"input_tokens": 5, "output_tokens": 9});
    let body = json!({"content": content, "stop_reason": "tool_use", "usage": usage});
    let at_once = [
        json!({"type": "message_start", "message": body}),
        json!({"type": "message_stop"}),
    ];
    for turn in [
        streamed(Anthropic, &events),
        streamed(Anthropic, &at_once),
        whole(Anthropic, body),
    ] {
        assert_eq!(calls(&turn), ["f {}", r#"f {"n":1}"#]);
        assert_eq!((turn.text(), turn.usage()), ("Hi", Some(&usage)));
        assert_eq!(
            answered(&turn),
            json!([{"role": "assistant", "content": content}, {"role": "user", "content": results}])
        );
    }
}

#[test]
fn each_reason_has_its_stop() {
    for (reason, stop) in [
        ("end_turn", Stop::Finished),
        ("model_context_window_exceeded", Stop::Interrupted),
        ("refusal", Stop::Refused),
        ("pause_turn", Stop::Paused),
        ("compaction", Stop::Paused),
        ("brand_new", Stop::Interrupted),
    ] {
        assert_eq!(
            ending(&whole(
                Anthropic,
                json!({"content": [], "stop_reason": reason})
            )),
            (stop, reason)
        );
    }
}

#[test]
fn thinking_that_was_cut_before_its_signature_is_not_replayed() {
    let events = [
        start(0, json!({"type": "thinking"})),
        delta(0, json!({"type": "thinking_delta", "thinking": "Hm"})),
    ];
    let turn = streamed(Anthropic, &events);
    assert_eq!((turn.reasoning(), answered(&turn)), ("Hm", json!([])));
}

#[test]
fn a_stream_with_a_part_missing_or_a_second_message_fails() {
    let orphan = delta(0, json!({"type": "input_json_delta", "partial_json": "{}"}));
    assert_eq!(
        ending(&streamed(Anthropic, &[orphan])),
        (Stop::Failed, "a delta belongs to no block")
    );
    let spliced = [
        start(0, tool("tool_use", "a", json!({}))),
        json!({"type": "message_start", "message": {"id": "2"}}),
    ];
    assert_eq!(
        ending(&streamed(Anthropic, &spliced)),
        (Stop::Failed, "a second message starts inside the stream")
    );
}

#[test]
fn a_model_that_declined_leaves_no_call_and_no_thinking() {
    let thinking =
        |signature| json!({"type": "thinking", "thinking": "Hm", "signature": signature});
    let blocks = [
        thinking("s"),
        json!({"type": "text", "text": "Hi"}),
        tool("server_tool_use", "v", json!({})),
        json!({"type": "web_search_tool_result", "tool_use_id": "v"}),
        tool("server_tool_use", "w", json!({})),
        tool("tool_use", "a", json!({})),
        json!({"type": "fallback"}),
        thinking("t"),
        tool("tool_use", "b", json!({"n": 1})),
    ];
    let mut events: Vec<_> = blocks
        .iter()
        .enumerate()
        .map(|(index, block)| start(index, block.clone()))
        .collect();
    events.push(json!({"type": "message_delta", "delta": {"stop_reason": "tool_use"}}));
    events.push(json!({"type": "message_stop"}));
    for turn in [
        streamed(Anthropic, &events),
        whole(
            Anthropic,
            json!({"content": blocks, "stop_reason": "tool_use"}),
        ),
    ] {
        assert_eq!(calls(&turn), [r#"f {"n":1}"#]);
        assert_eq!(
            answered(&turn)[0]["content"],
            json!([1, 2, 3, 6, 7, 8].map(|place| &blocks[place]))
        );
    }

    events.insert(
        7,
        delta(5, json!({"type": "input_json_delta", "partial_json": "{}"})),
    );
    assert_eq!(
        ending(&streamed(Anthropic, &events)),
        (Stop::Failed, "a delta belongs to no block")
    );
}

#[test]
fn a_server_tool_without_its_result_is_replayed_only_if_the_turn_goes_on() {
    let content = json!([tool("server_tool_use", "w", json!({}))]);
    let replay = |reason| {
        answered(&whole(
            Anthropic,
            json!({"content": content, "stop_reason": reason}),
        ))
    };
    assert_eq!(replay("pause_turn")[0]["content"], content);
    assert_eq!(replay("tool_use")[0]["content"], content);
    assert_eq!(replay("max_tokens"), json!([]));
}

#[test]
fn a_message_may_be_announced_twice_but_not_start_twice() {
    let message = json!({"type": "message_start", "message": {"id": "m"}});
    let restart = |index| {
        let blocks = [
            start(0, tool("tool_use", "a", json!({}))),
            start(index, tool("tool_use", "b", json!({}))),
        ];
        finished(&[
            message.clone(),
            blocks[0].clone(),
            stop(0),
            message.clone(),
            blocks[1].clone(),
            stop(index),
        ])
    };
    assert_eq!(
        ending(&restart(0)),
        (Stop::Failed, "a second message starts inside the stream")
    );
    assert_eq!(calls(&restart(1)), ["f {}", "f {}"]);
}

#[test]
fn a_delta_is_not_lost_in_a_block_of_another_kind() {
    let text = json!({"type": "text", "text": "Hi"});
    let call = tool("tool_use", "a", json!({}));
    let after_both = |index: Option<usize>, delta| {
        let last = json!({"type": "content_block_delta", "index": index, "delta": delta});
        finished(&[start(0, text.clone()), start(1, call.clone()), last])
    };
    let arguments = json!({"type": "input_json_delta", "partial_json": r#"{"n":1}"#});
    assert_eq!(
        ending(&after_both(Some(0), arguments.clone())),
        (Stop::Failed, "a delta belongs to no block")
    );
    assert_eq!(calls(&after_both(None, arguments)), [r#"f {"n":1}"#]);
    let turn = after_both(Some(1), json!({"type": "text_delta", "text": "Hi"}));
    assert_eq!(answered(&turn)[0]["content"], json!([text, call, text]));
}

#[test]
fn text_of_white_space_is_replayed_only_before_a_signature() {
    let blank = json!({"type": "text", "text": "\n\n"});
    let thinking = json!({"type": "thinking", "thinking": "Hm", "signature": "s"});
    let call = tool("tool_use", "a", json!({}));
    let replay = |content| {
        answered(&whole(
            Anthropic,
            json!({"content": content, "stop_reason": "end_turn"}),
        ))
    };
    assert_eq!(replay(json!([blank])), json!([]));
    assert_eq!(
        replay(json!([blank, thinking, blank, call]))[0]["content"],
        json!([blank, thinking, call])
    );
}
