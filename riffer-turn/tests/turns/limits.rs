//! Huge turns, each of which once took quadratic time or a gigabyte.

use riffer_runtime::Provider::{OpenAiChat, OpenAiResponses};
use riffer_turn::{Stop, Turn};
use serde_json::{Value, json};

use crate::{ending, streamed, whole};

#[test]
fn a_turn_has_at_most_4096_calls() {
    let turn = |count| {
        let call =
            |index| json!({"index": index, "id": format!("c{index}"), "function": {"name": "run"}});
        let delta = json!({"tool_calls": (0..count).map(call).collect::<Value>()});
        streamed(
            OpenAiChat,
            &[json!({"choices": [{"delta": delta, "finish_reason": "tool_calls"}]})],
        )
    };
    assert_eq!(turn(4096).stop(), Stop::Finished);
    assert_eq!(
        ending(&turn(4097)),
        (Stop::Failed, "the turn has more than 4096 calls")
    );
}

#[test]
fn a_terminal_event_that_comes_again_does_not_copy_all_items() {
    let allocated = |count| {
        let item = json!({"type": "message", "content": []});
        let added = |index| json!({"type": "response.output_item.added", "output_index": index, "item": item});
        let completed = json!({"type": "response.completed", "response": {"output": [item]}});
        let events: Vec<_> = (0..count)
            .map(added)
            .chain(vec![completed; count])
            .collect();
        let read = || assert_eq!(streamed(OpenAiResponses, &events).stop(), Stop::Finished);
        allocation_counter::measure(read).bytes_total
    };
    assert!(allocated(4000) < 5 * allocated(1000));
}

#[test]
fn a_call_is_found_after_many_lines_of_wide_spaces() {
    for line in ["\u{3000}\n", "\u{a0}\n"] {
        let text = line.repeat(100_000) + r#"<tool_call>{"name": "run"}</tool_call>"#;
        assert!(Turn::from_text(&text, Stop::Finished).has_call_in_text());
    }
}

#[test]
fn a_call_past_the_limit_is_not_replayed_without_a_result() {
    let call =
        |index| json!({"type": "function_call", "call_id": format!("c{index}"), "name": "run"});
    let output: Value = (0..5000).map(call).collect();
    let turn = whole(
        OpenAiResponses,
        json!({"status": "completed", "output": output}),
    );
    assert_eq!(
        (turn.stop(), turn.messages([]).unwrap().len()),
        (Stop::Failed, 2 * 4096)
    );
}
