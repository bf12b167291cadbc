use riffer_runtime::Provider::Ollama;
use riffer_turn::Stop;
use serde_json::json;

use crate::{answered, ending, streamed, whole};

#[test]
fn lines_add_up_to_the_message_and_a_call_without_an_id_is_answered_by_name() {
    let first = json!({"function": {"name": "f", "arguments": {"n": 1}}});
    let second = json!({"id": "b", "function": {"name": "g", "index": 1, "arguments": {}}});
    let events = [
        json!({"message": {"role": "assistant", "content": "", "thinking": "Hm"}, "done": false}),
        json!({"message": {"role": "assistant", "content": "Hi", "tool_calls": [first]}, "done": false}),
        json!({"message": {"role": "assistant", "tool_calls": [second]}, "done": true, "eval_count": 3}),
    ];
    let turn = streamed(Ollama, &events);
    assert_eq!(
        (turn.stop(), turn.reasoning(), turn.usage()),
        (Stop::Finished, "Hm", Some(&json!({"eval_count": 3})))
    );
    let expected = json!([
        {"role": "assistant", "content": "Hi", "thinking": "Hm", "tool_calls": [first, second]},
        {"role": "tool", "tool_name": "f", "content": "ok"},
        {"role": "tool", "tool_name": "g", "tool_call_id": "b", "content": "Error: no"},
    ]);
    assert_eq!(answered(&turn), expected);
}

#[test]
fn loading_a_model_is_no_answer() {
    let turn = whole(
        Ollama,
        json!({"message": {"role": "assistant", "content": ""}, "done": true, "done_reason": "load"}),
    );
    assert_eq!(
        (ending(&turn), answered(&turn)),
        ((Stop::Interrupted, "load"), json!([]))
    );
}
