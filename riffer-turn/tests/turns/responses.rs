use riffer_runtime::Provider::OpenAiResponses;
use riffer_turn::Stop;
use serde_json::{Value, json};

use crate::{answered, calls, ending, streamed, whole};

fn call(id: &str, arguments: &str) -> Value {
    json!({"type": "function_call", "id": format!("fc_{id}"), "call_id": id, "name": "f", "arguments": arguments})
}

fn reasoning(encrypted: &str) -> Value {
    json!({"type": "reasoning", "summary": [{"type": "summary_text", "text": "Hm"}], "encrypted_content": encrypted})
}

fn message(text: &str) -> Value {
    json!({"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text, "annotations": []}]})
}

fn item(stage: &str, index: Option<usize>, item: Value) -> Value {
    json!({"type": format!("response.output_item.{stage}"), "output_index": index, "item": item})
}

fn completed(output: Value) -> Value {
    json!({"type": "response.completed", "response": {"id": "r", "status": "completed", "output": output}})
}

#[test]
fn every_item_is_replayed_and_only_function_calls_are_answered() {
    let output = [
        reasoning("e"),
        json!({"type": "web_search_call", "id": "w"}),
        message("Hi"),
        call("a", "{}"),
    ];
    let turn = whole(
        OpenAiResponses,
        json!({"status": "completed", "error": null, "output": output}),
    );
    let result = json!({"type": "function_call_output", "call_id": "a", "output": "ok"});
    assert_eq!((turn.text(), turn.reasoning()), ("Hi", "Hm"));
    assert_eq!(
        answered(&turn),
        json!([output[0], output[1], output[2], output[3], result])
    );
    assert_eq!(
        turn.result_messages([turn.calls()[0].output("ok")])
            .unwrap(),
        [result]
    );
}

#[test]
fn the_status_its_details_and_a_refusal_decide_the_stop() {
    let refusal = json!([{"type": "message", "content": [{"type": "refusal", "refusal": "No."}]}]);
    for (mut body, expected) in [
        (
            json!({"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}),
            (Stop::Interrupted, "max_output_tokens"),
        ),
        (
            json!({"status": "incomplete", "incomplete_details": {"reason": "content_filter"}}),
            (Stop::Refused, "content_filter"),
        ),
        (
            json!({"status": "completed", "output": refusal}),
            (Stop::Refused, "No."),
        ),
        (
            json!({"status": "failed", "error": {"message": "Quota"}}),
            (Stop::Failed, "Quota"),
        ),
        (json!({"status": "queued"}), (Stop::Interrupted, "queued")),
    ] {
        body["object"] = "response".into();
        assert_eq!(ending(&whole(OpenAiResponses, body)), expected);
    }
}

#[test]
fn the_done_items_win_over_the_deltas_and_the_terminal_copy() {
    for output in [
        json!([]),
        json!([reasoning("again"), call("a", r#"{"n":1}"#)]),
    ] {
        let events = [
            item("added", Some(0), reasoning("early")),
            item("done", Some(0), reasoning("final")),
            item("added", Some(1), call("a", "")),
            json!({"type": "response.function_call_arguments.delta", "output_index": 1, "item_id": "changed", "delta": "{\"m"}),
            item("done", Some(1), call("a", r#"{"n":1}"#)),
            completed(output),
        ];
        let turn = streamed(OpenAiResponses, &events);
        assert_eq!(calls(&turn), [r#"f {"n":1}"#]);
        assert_eq!(answered(&turn)[0], reasoning("final"));
    }
}

#[test]
fn the_terminal_copy_fills_in_what_was_never_done() {
    let output = json!([reasoning("e"), call("a", "{}"), call("b", r#"{"n":1}"#)]);
    for index in [None, Some(0), Some(1)] {
        let turn = streamed(
            OpenAiResponses,
            &[
                item("done", index, call("a", "{}")),
                completed(output.clone()),
            ],
        );
        assert_eq!(calls(&turn), ["f {}", r#"f {"n":1}"#], "{index:?}");
    }
}

#[test]
fn a_call_that_is_marked_incomplete_is_not_readable() {
    let mut cut = call("a", "");
    cut["status"] = "incomplete".into();
    assert_eq!(
        calls(&whole(
            OpenAiResponses,
            json!({"status": "completed", "output": [cut]})
        )),
        ["f truncated"]
    );
}

#[test]
fn reasoning_is_replayed_only_with_the_item_after_it() {
    let mut events = vec![
        item("done", Some(0), reasoning("e")),
        item("added", Some(1), message("")),
    ];
    assert_eq!(
        answered(&streamed(OpenAiResponses, &events[..1])),
        json!([])
    );
    assert_eq!(answered(&streamed(OpenAiResponses, &events)), json!([]));
    events.push(json!({"type": "response.output_text.delta", "output_index": 1, "delta": "He"}));
    assert_eq!(
        answered(&streamed(OpenAiResponses, &events)),
        json!([reasoning("e"), message("He")])
    );
}

#[test]
fn a_call_whose_arguments_never_came_is_not_readable() {
    let opened = item("added", Some(0), call("a", ""));
    assert_eq!(
        calls(&streamed(
            OpenAiResponses,
            &[opened.clone(), completed(json!([]))]
        )),
        ["f truncated"]
    );
    let spliced = streamed(
        OpenAiResponses,
        &[opened, json!({"type": "response.created"})],
    );
    assert_eq!(
        ending(&spliced),
        (Stop::Failed, "a second message starts inside the stream")
    );
}

#[test]
fn a_result_names_the_program_that_made_its_call() {
    let caller = json!({"type": "program", "caller_id": "p"});
    let mut nested = call("a", "{}");
    nested["caller"] = caller.clone();
    let turn = whole(
        OpenAiResponses,
        json!({"status": "completed", "output": [nested]}),
    );
    let result =
        json!({"type": "function_call_output", "call_id": "a", "output": "ok", "caller": caller});
    assert_eq!(answered(&turn), json!([nested, result]));
}

#[test]
fn reasoning_that_only_the_terminal_copy_has_is_replayed_in_its_place() {
    let output = json!([reasoning("e"), message("Hi")]);
    let unencrypted = vec![
        item("done", Some(0), reasoning("")),
        item("done", Some(1), message("Hi")),
    ];
    let mut named = message("Hi");
    named["id"] = "m".into();
    let never_streamed = vec![item("done", Some(0), named.clone())];
    for (mut events, output) in [
        (unencrypted, output),
        (never_streamed, json!([reasoning("e"), named])),
    ] {
        events.push(completed(output.clone()));
        assert_eq!(answered(&streamed(OpenAiResponses, &events)), output);
    }
}

#[test]
fn a_call_that_is_still_in_progress_is_not_read_as_one_without_arguments() {
    let mut open = call("a", "");
    open["status"] = "in_progress".into();
    assert_eq!(
        calls(&whole(
            OpenAiResponses,
            json!({"status": "completed", "output": [open]})
        )),
        ["f truncated"]
    );
}

#[test]
fn an_item_that_is_done_without_its_arguments_keeps_those_from_elsewhere() {
    let arguments = r#"{"n":1}"#;
    let delta = json!({"type": "response.function_call_arguments.delta", "output_index": 0, "delta": arguments});
    let added = item("added", Some(0), call("a", ""));
    for events in [
        vec![
            added.clone(),
            delta,
            item("done", Some(0), call("a", "{}")),
            completed(json!([])),
        ],
        vec![
            added,
            item("done", Some(0), call("a", "")),
            completed(json!([call("a", arguments)])),
        ],
    ] {
        assert_eq!(calls(&streamed(OpenAiResponses, &events)), [r#"f {"n":1}"#]);
    }
}

#[test]
fn an_item_that_was_not_streamed_repeats_no_message() {
    let output = json!([reasoning("e"), message("A"), message("B")]);
    let events = [
        item("done", Some(0), message("A")),
        item("done", Some(1), message("B")),
        completed(output.clone()),
    ];
    let turn = streamed(OpenAiResponses, &events);
    assert_eq!((turn.text(), answered(&turn)), ("AB", output));
}
