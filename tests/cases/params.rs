use riffer_runtime::Input;
use serde_json::{Value, json};

use crate::{expect, read, run};

#[test]
fn params() {
    run(include_str!("params.jsonl"), |case, input| {
        let list = |key: &str| case[key].as_array().cloned().unwrap_or_default();
        match read(case, Input::Json(input)) {
            Ok(got) => expect(
                got == json!({"value": case["value"], "recoveries": list("recoveries"), "ignored": list("ignored")}),
                got,
            ),
            Err(error) => {
                let messages: Vec<_> = error.issues().iter().map(ToString::to_string).collect();
                let is_reported = |wanted: &Value| match wanted.as_str().unwrap().strip_suffix('…') {
                    Some(prefix) => messages.iter().any(|message| message.starts_with(prefix)),
                    None => messages.iter().any(|message| message == wanted),
                };
                expect(messages.len() == list("errors").len() && list("errors").iter().all(is_reported), error)
            }
        }
    });
}
