use riffer_runtime::{Error, Input};
use serde_json::{Value, json};

use crate::{expect, read, run, without_nulls};

fn texts<'a>(case: &'a Value, key: &str) -> Vec<&'a str> {
    case[key]
        .as_array()
        .into_iter()
        .flatten()
        .map(|text| text.as_str().unwrap())
        .collect()
}

fn is_expected_value(case: &Value, got: &Value) -> bool {
    if let Some(digits) = case["or_digits"].as_str() {
        return got["value"].to_string().contains(digits);
    }
    let is_listed = |key| got[key] == json!(texts(case, key));
    case.get("value")
        .is_some_and(|value| without_nulls(value.clone()) == got["value"])
        && is_listed("recoveries")
        && is_listed("ignored")
}

fn is_expected_error(case: &Value, error: &Error) -> bool {
    let feedback = error.feedback();
    let mut wanted = texts(case, "errors");
    let mut messages: Vec<_> = error.issues().iter().map(ToString::to_string).collect();
    wanted.sort_unstable();
    messages.sort_unstable();
    let hints = texts(case, "feedback_any");
    messages == wanted
        && (hints.is_empty() || hints.iter().any(|hint| feedback.contains(hint)))
        && case["feedback_lacks"]
            .as_str()
            .is_none_or(|secret| !feedback.contains(secret))
}

fn check(case: &Value, input: Input<'_>) -> Result<(), String> {
    match read(case, input) {
        Ok(got) => expect(is_expected_value(case, &got), got.to_string()),
        Err(error) => {
            let messages: Vec<_> = error.issues().iter().map(ToString::to_string).collect();
            expect(
                is_expected_error(case, &error),
                json!({"errors": messages, "feedback": error.feedback()}).to_string(),
            )
        }
    }
}

#[test]
fn params() {
    run(include_str!("params.jsonl"), |case, input| {
        check(case, Input::Json(input))
    });
}
