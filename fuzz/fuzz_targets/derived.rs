//! Derived types at each recovery level, and the first pass against the full reader.

#![no_main]

#[path = "../../tests/support/tools.rs"]
mod tools;

use std::fmt::Debug;

use riffer_runtime::{Input, IssueKind, Options, Recover, RecoveryKind, ToolParams, ToolSet};
use serde::Serialize;
use serde_json::Value;

/// Every field is optional, so that the fuzzer can reach a valid call from any side.
#[derive(Debug, PartialEq, Serialize, ToolParams)]
struct Call {
    note: Option<tools::Note>,
    outline: Option<tools::Outline>,
    loose: Option<tools::Loose>,
    #[riffer(one_or_many)]
    targets: Option<Vec<tools::Target>>,
    #[riffer(empty_as_none)]
    mode: Option<tools::Mode>,
    change: Option<tools::Change>,
    action: Option<tools::Action>,
    steps: Option<Vec<tools::Step>>,
    numbers: Option<tools::Numbers>,
    next_call: Option<Box<Call>>,
}

#[derive(Debug, PartialEq, ToolSet)]
enum Tools {
    Call(Box<Call>),
    Grep { pattern: Vec<String> },
}

/// The first line is the tool's name.
fn check_call(text: &str) {
    let Some((name, arguments)) = text.split_once('\n') else {
        return;
    };
    let read = |name, arguments| {
        Tools::from_call_with(name, arguments, &Options::new().recover(Recover::Lossless))
    };
    let Ok(parsed) = read(name, arguments) else {
        return;
    };
    let has = |kind| {
        parsed
            .recoveries
            .iter()
            .any(|recovery| recovery.kind() == kind)
    };
    assert_eq!(has(RecoveryKind::ToolName), name != parsed.value.name());
    // No recovery completes what is cut off.
    let whole = arguments.trim_end();
    let cut = &whole[..whole.floor_char_boundary(whole.len().saturating_sub(1))];
    assert!(
        has(RecoveryKind::EmptyArguments) || read(name, cut).is_err(),
        "{cut}"
    );
}

/// The first pass changes no result, as text or as a `Value`.
fn check_first_pass<T: ToolParams + Debug>(text: &str) {
    let value = text.parse::<Value>().ok();
    for input in [Some(Input::Json(text)), value.as_ref().map(Input::Value)]
        .into_iter()
        .flatten()
    {
        for options in [
            Options::new().max_depth(4),
            Options::new().recover(Recover::Lossless),
        ] {
            let with = T::from_input(input, &options);
            let without = T::from_input(input, &options.__without_first_pass());
            assert_eq!(format!("{with:?}"), format!("{without:?}"));
        }
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    check_call(text);
    check_first_pass::<Call>(text);
    check_first_pass::<(Vec<tools::Part>, tools::Numbers, Vec<tools::Step>, Value)>(text);
    let is_json = Value::from_input(text, &Options::new().recover(Recover::Nothing)).is_ok();
    let mut valid_below = None;
    for level in [Recover::Nothing, Recover::Arrays, Recover::Lossless] {
        match Call::from_input(text, &Options::new().recover(level)) {
            Ok(parsed) => {
                assert!(
                    valid_below.is_none_or(|below| below == parsed.value),
                    "{level:?} changed valid input"
                );
                let written = serde_json::to_string(&parsed.value).unwrap();
                let again = Call::from_input(
                    &written,
                    &Options::new().recover(level).max_depth(usize::MAX),
                )
                .unwrap();
                assert!(
                    again.value == parsed.value && again.recoveries.is_empty(),
                    "{written}"
                );
                valid_below = parsed.ignored.is_empty().then_some(parsed.value);
            }
            Err(error) => {
                assert!(
                    valid_below.is_none(),
                    "{level:?} refused valid input: {error}"
                );
                let kind = error.issues()[0].kind();
                assert!(
                    !(is_json && matches!(kind, IssueKind::Syntax | IssueKind::Truncated)),
                    "{error}"
                );
                let feedback = error.feedback();
                assert!(
                    feedback.len() < 4000 && feedback.lines().count() <= error.issues().len() + 2,
                    "{feedback}"
                );
                let signed = error.feedback_with_signature();
                assert!(
                    signed.lines().count() == feedback.lines().count() + 1 && signed.len() < 5100,
                    "{signed}"
                );
            }
        }
    }
});
