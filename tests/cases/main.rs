//! Runs the case files beside this one.

mod types;

use std::collections::BTreeSet;

use riffer_runtime::reply::json_payload;
use riffer_runtime::verdict::{self, Reader};
use riffer_runtime::{Error, Input, Options, Pick, Recover, ToolParams};
use serde::Serialize;
use serde_json::{Value, json};

/// Runs every line, and fails with all those whose result `check` does not find as expected.
fn run(file: &str, check: impl Fn(&Value, &str) -> Result<(), String>) {
    let cases: Vec<Value> = file.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let failure =
        |case: &Value| Some(format!("{}: got {}", case["id"], check(case, case["input"].as_str().unwrap()).err()?));
    let failures: Vec<_> = cases.iter().filter_map(failure).collect();
    assert!(!cases.is_empty() && failures.is_empty(), "{}", failures.join("\n"));
}

fn expect(as_expected: bool, result: impl std::fmt::Debug) -> Result<(), String> {
    if as_expected { Ok(()) } else { Err(format!("{result:?}")) }
}

fn without_nulls(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(without_nulls).collect(),
        Value::Object(members) => members
            .into_iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(key, value)| (key, without_nulls(value)))
            .collect(),
        scalar => scalar,
    }
}

/// The result in the form of a case line.
fn read(case: &Value, input: Input<'_>) -> Result<Value, Error> {
    fn read_as<T: ToolParams + Serialize>(input: Input<'_>, options: &Options) -> Result<Value, Error> {
        let parsed = T::from_input(input, options)?;
        let kinds: BTreeSet<_> = parsed.recoveries.iter().map(|recovery| recovery.kind().as_str()).collect();
        Ok(json!({"value": without_nulls(json!(parsed.value)), "recoveries": kinds, "ignored": parsed.ignored}))
    }
    let recover = match case["recover"].as_str() {
        Some("nothing") => Recover::Nothing,
        Some("lossless") => Recover::Lossless,
        _ => Recover::Arrays,
    };
    let pick = match case["pick"].as_str() {
        Some("first") => Pick::First,
        Some("last") => Pick::Last,
        _ => Pick::Only,
    };
    macro_rules! by_name {
        ($($name:ident)*) => {
            match case["type"].as_str().unwrap() {
                $(stringify!($name) => read_as::<types::$name>(input, &Options::new().recover(recover).pick(pick)),)*
                other => panic!("no type {other}"),
            }
        };
    }
    by_name!(Note Order Place Write Search Ping Run Script Numbers Words)
}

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

#[test]
fn replies() {
    run(include_str!("replies.jsonl"), |case, input| match read(case, Input::Reply(input)) {
        Ok(got) => expect(got["value"] == case["value"], got),
        Err(error) => {
            let kind = error.issues()[0].kind().as_str();
            expect((case["error"] == kind || case["error"] == "any") && error.raw_text() == Some(input), error)
        }
    });
}

#[test]
fn payloads() {
    run(include_str!("payloads.jsonl"), |case, input| {
        expect(case["value"] == json_payload(input), json_payload(input))
    });
}

#[test]
fn verdicts() {
    fn check<T: Clone + std::fmt::Debug>(reader: Reader<T>, case: &Value, input: &str) -> Result<(), String> {
        let reader = if case["strict"] == true { reader.strict() } else { reader };
        match reader.read(input) {
            Ok(got) => {
                let wanted = case["value"].as_str().map_or_else(|| case["value"].to_string(), str::to_owned);
                let source = case["source"].is_null() || case["source"] == got.source.as_str();
                expect(
                    format!("{:?}", got.value) == wanted && got.contested == (case["contested"] == true) && source,
                    got,
                )
            }
            Err(error) => expect(case["error"] == error.kind().as_str() || case["error"] == "any", error),
        }
    }
    run(include_str!("verdicts.jsonl"), |case, input| match case["reader"].as_str().unwrap() {
        "simple_qa" => check(verdict::simple_qa(), case, input),
        "frames" => check(verdict::frames(), case, input),
        "browse_comp" => check(verdict::browse_comp(), case, input),
        "fin_search_comp" => check(verdict::fin_search_comp(), case, input),
        "mt_bench_score" => check(verdict::mt_bench_score(), case, input),
        "mt_bench_pair" => check(verdict::mt_bench_pair(), case, input),
        "grade" => check(verdict::choices([("C", true), ("I", false)]).label("GRADE"), case, input),
        "result" => check(verdict::score(1.0..=5.0).label("[RESULT]"), case, input),
        "score" => check(verdict::score(0.0..=10.0).label("Score"), case, input),
        other => panic!("no reader {other}"),
    });
}
