use riffer_runtime::Input;
use riffer_runtime::reply::json_payload;

use crate::{expect, read, run};

#[test]
fn replies() {
    run(include_str!("replies.jsonl"), |case, input| {
        match read(case, Input::Reply(input)) {
            Ok(got) => expect(got["value"] == case["value"], got),
            Err(error) => {
                let kind = error.issues()[0].kind().as_str();
                let is_expected = case["error"] == kind;
                let has_feedback = case["feedback_any"].as_array().is_none_or(|parts| {
                    parts
                        .iter()
                        .any(|part| error.feedback().contains(part.as_str().unwrap()))
                });
                expect(
                    is_expected && has_feedback && error.raw_text() == Some(input),
                    error,
                )
            }
        }
    });
}

#[test]
fn payloads() {
    run(include_str!("payloads.jsonl"), |case, input| {
        expect(case["value"] == json_payload(input), json_payload(input))
    });
}
