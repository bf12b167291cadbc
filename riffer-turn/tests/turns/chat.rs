use riffer_runtime::stream::Event;
use riffer_runtime::{Options, Provider::OpenAiChat};
use riffer_turn::{Stop, Turn, TurnEvent, TurnStream};
use serde_json::{Value, json};

use crate::wire::frame;
use crate::{answered, calls, ending, from_bytes, streamed, whole};

fn response(message: Value, reason: &str) -> Turn {
    whole(
        OpenAiChat,
        json!({"choices": [{"message": message, "finish_reason": reason}]}),
    )
}

fn chunk(delta: Value) -> Value {
    json!({"choices": [{"index": 0, "delta": delta}]})
}

fn stream(deltas: impl IntoIterator<Item = Value>) -> Turn {
    let last = json!({"choices": [{"delta": {}, "finish_reason": "stop"}]});
    streamed(
        OpenAiChat,
        &deltas
            .into_iter()
            .map(chunk)
            .chain([last])
            .collect::<Vec<_>>(),
    )
}

/// From the `index`, `id`, name and arguments of each delta.
fn streamed_calls(deltas: Value) -> Vec<String> {
    let entry = |it: &Value| json!({"index": it[0], "id": it[1], "function": {"name": it[2], "arguments": it[3]}});
    calls(&stream(
        deltas
            .as_array()
            .unwrap()
            .iter()
            .map(|delta| json!({"tool_calls": [entry(delta)]})),
    ))
}

fn call(id: &str, arguments: &str) -> Value {
    json!({"id": id, "type": "function", "function": {"name": "f", "arguments": arguments}})
}

#[test]
fn a_message_is_replayed_as_it_came_before_its_results() {
    let message = json!({
        "role": "assistant", "content": "Hi", "reasoning_content": "Hm", "extra_content": {"signature": "s"},
        "tool_calls": [call("a", r#"{"n":  1}"#), call("b", "{}")],
    });
    let choices =
        json!([{"message": message, "finish_reason": "stop"}, {"message": {"content": "Other"}}]);
    let turn = whole(
        OpenAiChat,
        json!({"id": "r", "choices": choices, "usage": {"total_tokens": 3}}),
    );
    assert_eq!(
        (turn.id(), turn.text(), turn.reasoning()),
        (Some("r"), "Hi", "Hm")
    );
    assert_eq!(turn.usage(), Some(&json!({"total_tokens": 3})));
    let first = json!({"role": "tool", "tool_call_id": "a", "content": "ok"});
    let second = json!({"role": "tool", "tool_call_id": "b", "content": "Error: no"});
    assert_eq!(answered(&turn), json!([message, first, second]));
}

#[test]
fn only_a_finished_turn_has_readable_calls() {
    for (stop, reasons) in [
        (
            Stop::Finished,
            "stop tool_calls function_call eos_token stop_sequence",
        ),
        (
            Stop::Interrupted,
            "length model_length model_context_window_exceeded brand_new",
        ),
        (Stop::Refused, "content_filter sensitive"),
        (
            Stop::Failed,
            "error network_error insufficient_system_resource",
        ),
    ] {
        for reason in reasons.split(' ') {
            let turn = response(json!({"tool_calls": [call("a", "")]}), reason);
            assert_eq!(ending(&turn), (stop, reason));
            assert_eq!(
                calls(&turn),
                [if stop == Stop::Finished {
                    "f {}"
                } else {
                    "f truncated"
                }]
            );
        }
    }
}

#[test]
fn a_native_length_limit_overrides_the_routers_reason() {
    for native in [
        "length",
        "max_output_tokens",
        "incomplete",
        "max_tokens",
        "MAX_TOKENS",
    ] {
        let choice =
            json!({"message": {}, "finish_reason": "tool_calls", "native_finish_reason": native});
        assert_eq!(
            ending(&whole(OpenAiChat, json!({"choices": [choice]}))),
            (Stop::Interrupted, native)
        );
    }
}

#[test]
fn a_refusal_under_stop_is_refused() {
    let turn = stream([json!({"refusal": "I can"}), json!({"refusal": "not."})]);
    assert_eq!(
        (ending(&turn), turn.text()),
        ((Stop::Refused, "I cannot."), "")
    );
}

#[test]
fn empty_members_and_a_missing_reason_mean_nothing() {
    let message = json!({"content": "4", "refusal": "", "function_call": {"name": "", "arguments": ""}, "tool_calls": []});
    let turn = response(message, "");
    assert_eq!(ending(&turn), (Stop::Finished, ""));
    assert_eq!(
        answered(&turn),
        json!([{"role": "assistant", "content": "4", "refusal": ""}])
    );
    let body = frame(OpenAiChat, &[chunk(json!({"content": "4"}))]);
    assert_eq!(
        from_bytes(OpenAiChat, body + "data: [DONE]\n\n").stop(),
        Stop::Finished
    );
    assert_eq!(
        from_bytes(OpenAiChat, "data: [DONE]\n\n").stop(),
        Stop::Interrupted
    );
}

#[test]
fn deltas_find_their_call_however_the_server_labels_them() {
    let x = r#"{"x":1}"#;
    let y = r#"{"y":2}"#;
    for deltas in [
        // Interleaved, from index 1.
        json!([
            [1, "a", "f", "{\"x\""],
            [2, "b", "g", "{\"y\""],
            [1, null, null, ":1}"],
            [2, "", "", ":2}"]
        ]),
        // No index.
        json!([
            [null, "a", "f", "{\"x\""],
            [null, null, null, ":1}"],
            [null, "b", "g", y]
        ]),
        // One index for all, with the id and name repeated.
        json!([
            [0, "a", "f", "{\"x\""],
            [0, "b", "g", "{\"y\""],
            [0, "a", "f", ":1}"],
            [0, "b", "g", ":2}"]
        ]),
        // One id for all.
        json!([
            [0, "a", "f", x],
            [1, "a", "g", "{\"y\""],
            [1, "a", null, ":2}"]
        ]),
        // One index and one id for all.
        json!([[0, "a", "f", x], [0, "a", "g", y]]),
        // Neither.
        json!([[0, "", "f", x], [0, "", "g", y]]),
        // A new id on every delta.
        json!([[0, "a", "f", ""], [0, "b", null, x], [1, "c", "g", y]]),
        // The name after the arguments.
        json!([[0, "a", null, x], [0, null, "f", ""], [1, "b", "g", {"y": 2}]]),
    ] {
        assert_eq!(
            streamed_calls(deltas.clone()),
            [format!("f {x}"), format!("g {y}")],
            "{deltas}"
        );
    }
    assert_eq!(
        streamed_calls(json!([[0, "", "f", x], [0, "", "f", y]])),
        [format!("f {x}"), format!("f {y}")]
    );
    assert_eq!(
        streamed_calls(json!([[0, "a", "get_", ""], [0, null, "time", "{}"]])),
        ["get_time {}"]
    );
}

#[test]
fn reasoning_details_are_joined_up_to_their_signature() {
    let detail = |text: &str, signature: &str| json!({"type": "reasoning.text", "index": 0, "format": "v1", "text": text, "signature": signature});
    let sealed = json!({"type": "reasoning.encrypted", "index": 0, "data": "d"});
    let pieces = [
        detail("A", ""),
        detail("B", ""),
        detail("", "s"),
        detail("C", "t"),
        sealed.clone(),
        sealed.clone(),
    ];
    let deltas =
        pieces.map(|piece| json!({"role": "assistant", "reasoning": piece["text"], "reasoning_details": [piece]}));
    let turn = stream(
        deltas
            .into_iter()
            .chain([json!({"content": "Hi", "reasoning_content": "", "channel": "final"})]),
    );
    let details = json!([detail("AB", "s"), detail("C", "t"), sealed, sealed]);
    let message = json!({"role": "assistant", "content": "Hi", "reasoning": "ABC", "reasoning_content": "", "reasoning_details": details});
    assert_eq!(
        (turn.reasoning(), answered(&turn)),
        ("ABC", json!([message]))
    );
}

#[test]
fn content_may_change_between_a_string_and_parts() {
    let thinking =
        |text: &str| json!({"type": "thinking", "thinking": [{"type": "text", "text": text}]});
    let contents = [
        json!(""),
        json!([thinking("A")]),
        json!([thinking("B")]),
        json!("Hi"),
        json!("!"),
    ];
    let turn = stream(contents.map(|content| json!({"content": content})));
    assert_eq!((turn.reasoning(), turn.text()), ("AB", "Hi!"));
    assert_eq!(
        answered(&turn)[0]["content"],
        json!([thinking("AB"), {"type": "text", "text": "Hi!"}])
    );
}

#[test]
fn a_repeated_message_and_other_choices_add_no_text() {
    let events = [
        json!({"choices": [{"delta": {"content": "A"}, "message": {"content": "A"}}]}),
        json!({"choices": [{"index": 1, "delta": {"content": "x"}, "finish_reason": "length"}]}),
        json!({"choices": [{"message": {"content": "A"}, "finish_reason": "stop"}]}),
    ];
    let turn = streamed(OpenAiChat, &events);
    assert_eq!((turn.text(), turn.stop()), ("A", Stop::Finished));
}

#[test]
fn a_call_without_an_id_gets_a_new_one_on_both_sides() {
    let ids = [(); 2].map(|()| {
        let turn = response(json!({"tool_calls": [call("", "{}")]}), "tool_calls");
        let messages = answered(&turn);
        assert_eq!(turn.calls()[0].id(), messages[1]["tool_call_id"].as_str());
        assert_eq!(
            messages[0]["tool_calls"][0]["id"],
            messages[1]["tool_call_id"]
        );
        messages[1]["tool_call_id"].as_str().unwrap().to_owned()
    });
    assert!(
        ids.iter()
            .all(|id| id.len() == 9 && id.bytes().all(|byte| byte.is_ascii_alphanumeric())),
        "{ids:?}"
    );
    assert_ne!(ids[0], ids[1]);
}

#[test]
fn the_old_function_call_is_answered_by_name() {
    let turn = stream([
        json!({"function_call": {"name": "f", "arguments": "{"}}),
        json!({"function_call": {"arguments": "}"}}),
    ]);
    let message = json!({"role": "assistant", "content": null, "function_call": {"name": "f", "arguments": "{}"}});
    assert_eq!(
        answered(&turn),
        json!([message, {"role": "function", "name": "f", "content": "ok"}])
    );
}

#[test]
fn a_custom_tools_text_is_replayed_unchanged() {
    let entry =
        json!({"id": "a", "type": "custom", "custom": {"name": "sql", "input": "SELECT 1"}});
    let turn = response(json!({"tool_calls": [entry]}), "tool_calls");
    assert_eq!(turn.calls()[0].raw_arguments(), "SELECT 1");
    assert_eq!(answered(&turn)[0]["tool_calls"], json!([entry]));
}

#[test]
fn framed_events_are_shown_in_order() {
    let mut stream = TurnStream::new(OpenAiChat, &Options::new());
    let mut shown = Vec::new();
    let deltas = [
        json!({"reasoning": "Hm"}),
        json!({"content": "Hi"}),
        json!({"tool_calls": [call("a", r#"{"q": "te"#)]}),
    ];
    for delta in deltas {
        stream.push_event(&chunk(delta).to_string(), |event| {
            shown.push(match event {
                TurnEvent::Call {
                    index, id, name, ..
                } => format!("{index} {id:?} {name}"),
                TurnEvent::Arguments {
                    index,
                    event: Event::Text { path, text },
                    ..
                } => {
                    format!("{index} {path} {text}")
                }
                other => format!("{other:?}"),
            });
        });
    }
    assert_eq!(
        shown,
        [
            r#"Reasoning("Hm")"#,
            r#"Text("Hi")"#,
            r#"0 Some("a") f"#,
            "0 q te"
        ]
    );
    stream.push_event("[DONE]", |_| {});
    assert_eq!(stream.finish().stop(), Stop::Finished);
}

#[test]
fn a_compatible_server_is_read_as_chat() {
    let body = json!({"choices": [{"message": {"tool_calls": [call("a", "{}")]}, "finish_reason": "tool_calls"}]});
    assert_eq!(
        calls(&whole(riffer_runtime::Provider::OpenAiCompatible, body)),
        ["f {}"]
    );
}

#[test]
fn a_streamed_call_keeps_its_unknown_members() {
    let mut entry = call("a", "{}");
    entry["extra_content"] = json!({"google": {"thought_signature": "s"}});
    entry["function"]["namespace"] = "n".into();
    assert_eq!(
        answered(&stream([json!({"tool_calls": [entry]})]))[0]["tool_calls"],
        json!([entry])
    );
}

#[test]
fn every_escape_is_decoded_whatever_came_before_it() {
    let written = [
        r#"\"a\\\n\r\té"#,
        r"\nb\/\b\f\u00e9\ud83d\ude00",
        r"\tc",
        r"\n\u0000",
    ];
    let event = |text| {
        format!(r#"data: {{"id": "\n", "choices": [{{"delta": {{"content": "{text}"}}}}]}}"#)
            + "\n\n"
    };
    let turn = from_bytes(OpenAiChat, written.map(event).concat());
    assert_eq!(turn.text(), "\"a\\\n\r\té\nb/\u{8}\u{c}é😀\tc\n\0");
}

#[test]
fn an_error_in_a_vendors_own_member_fails_the_turn() {
    for (last, expected) in [
        (json!({"x_groq": {"error": "Full"}}), (Stop::Failed, "Full")),
        (json!({"x_groq": {"error": null}}), (Stop::Finished, "")),
        (
            json!({"base_resp": {"status_code": 1002, "status_msg": "Full"}}),
            (Stop::Failed, "Full"),
        ),
        (
            json!({"base_resp": {"status_code": 0, "status_msg": "success"}}),
            (Stop::Finished, ""),
        ),
    ] {
        let body = frame(
            OpenAiChat,
            &[chunk(json!({"tool_calls": [call("a", "")]})), last],
        ) + "data: [DONE]\n\n";
        assert_eq!(ending(&from_bytes(OpenAiChat, body)), expected);
    }
}

#[test]
fn a_call_whose_arguments_came_under_another_index_is_not_read_as_one_without() {
    let deltas = json!([[0, "a", "f", ""], [1, null, null, r#"{"x":1}"#]]);
    assert_eq!(streamed_calls(deltas), ["f truncated", r#" {"x":1}"#]);
    let deltas = json!([
        [0, "a", "f", r#"{"y":2}"#],
        [1, "b", "g", ""],
        [0, null, null, r#"{"x":1}"#]
    ]);
    assert_eq!(streamed_calls(deltas), ["f syntax", "g truncated"]);
    let deltas = json!([[0, "a", "f", ""], [0, "b", "f", "{"], [0, "c", "f", "}"]]);
    assert_eq!(
        streamed_calls(deltas),
        ["f truncated", "f truncated", "f syntax"]
    );
}

#[test]
fn a_last_whole_message_gives_what_the_deltas_lacked() {
    let message = json!({"content": "Hi", "tool_calls": [call("a", r#"{"x":1}"#)]});
    let last =
        json!({"choices": [{"delta": {}, "message": message, "finish_reason": "tool_calls"}]});
    for (entries, expected) in [
        (json!([]), r#"f {"x":1}"#),
        (json!([call("a", "")]), r#"f {"x":1}"#),
        (json!([call("a", r#"{"x":1}"#)]), r#"f {"x":1}"#),
        (call("a", r#"{"x":1}"#), r#"f {"x":1}"#),
        (json!([call("b", "")]), "f truncated"),
    ] {
        let turn = streamed(
            OpenAiChat,
            &[
                chunk(json!({"content": "Hi", "tool_calls": entries})),
                last.clone(),
            ],
        );
        assert_eq!((turn.text(), calls(&turn)), ("Hi", vec![expected.into()]));
    }
}

#[test]
fn a_call_that_is_streamed_twice_is_one() {
    let x = r#"{"x":1}"#;
    let deltas = json!([
        [0, "a", "f", x],
        [1, "a", "f", ""],
        [1, "a", null, x],
        [2, "b", "f", x]
    ]);
    assert_eq!(streamed_calls(deltas), [r#"f {"x":1}"#; 2]);
    assert_eq!(
        streamed_calls(json!([[0, "a", "f", ""], [1, "a", "f", x]])),
        [r#"f {"x":1}"#]
    );
}

#[test]
fn half_a_surrogate_pair_in_text_is_one_replacement_character() {
    let turn = from_bytes(
        OpenAiChat,
        r#"data: {"choices": [{"delta": {"content": "a\ud83d한\ude00"}}]}"#,
    );
    assert_eq!(turn.text(), "a\u{fffd}한\u{fffd}");
}

#[test]
fn tokens_may_be_counted_in_the_choice() {
    let usage = json!({"prompt_tokens": 3, "completion_tokens": 2});
    let chunk = json!({"choices": [{"delta": {}, "finish_reason": "stop", "usage": usage}]});
    let tokens = streamed(OpenAiChat, &[chunk]).tokens().unwrap();
    assert_eq!((tokens.input, tokens.output), (3, 2));
}
