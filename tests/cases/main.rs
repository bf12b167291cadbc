//! Runs the case files beside this one.

mod params;
mod replies;
mod types;
mod verdicts;

use std::collections::BTreeSet;

use riffer_runtime::dynamic::Schema;
use riffer_runtime::{Error, Input, Options, Parsed, Pick, Recover, ToolParams, ToolSet};
use serde::Serialize;
use serde_json::{Value, json};

/// Runs every line, and fails with all those whose result `check` does not find as expected.
fn run(file: &str, check: impl Fn(&Value, &str) -> Result<(), String>) {
    let cases: Vec<Value> = file
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let failure = |case: &Value| {
        Some(format!(
            "{}: got {}",
            case["id"],
            check(case, case["input"].as_str().unwrap()).err()?
        ))
    };
    let failures: Vec<_> = cases.iter().filter_map(failure).collect();
    assert!(
        !cases.is_empty() && failures.is_empty(),
        "{}",
        failures.join("\n")
    );
}

fn expect(as_expected: bool, result: impl std::fmt::Debug) -> Result<(), String> {
    if as_expected {
        Ok(())
    } else {
        Err(format!("{result:?}"))
    }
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
    fn read_as<T: ToolParams + Serialize>(
        input: Input<'_>,
        options: &Options,
    ) -> Result<Value, Error> {
        T::from_input(input, options).map(describe)
    }
    fn describe(parsed: Parsed<impl Serialize>) -> Value {
        let kinds: BTreeSet<_> = parsed
            .recoveries
            .iter()
            .map(|recovery| recovery.kind().as_str())
            .collect();
        json!({"value": without_nulls(json!(parsed.value)), "recoveries": kinds, "ignored": parsed.ignored})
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
    let mut options = Options::new().recover(recover).pick(pick);
    if let Some(policy) = case["unknown_keys"].as_str() {
        options = options.unknown_keys(policy.parse().unwrap());
    }
    if let Some(schema) = case.get("schema") {
        // Messages list fields in the schema's order, which would depend on serde_json's `preserve_order`.
        let mut schema = schema.clone();
        schema.sort_all_objects();
        return Schema::new(&schema)
            .unwrap()
            .read(input, &options)
            .map(describe);
    }
    if let Some(tool) = case["tool"].as_str() {
        return types::Tools::from_call_with(tool, input, &options).map(describe);
    }
    macro_rules! by_name {
        ($($name:ident)*) => {
            match case["type"].as_str().unwrap() {
                $(stringify!($name) => read_as::<types::$name>(input, &options),)*
                other => panic!("no type {other}"),
            }
        };
    }
    by_name!(
        Note Order Place Write Search Ping Run Script Numbers Words Logs Review Facts Clean FileAction
        Patch Archive Chart Wipe Listing Record Speed Foreign Bounded Answer Gate Findings
    )
}
