//! Derived types at each recovery level.

#![no_main]

#[path = "../../tests/support/tools.rs"]
mod tools;

use riffer_runtime::{IssueKind, Options, Recover, ToolParams};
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
    next_call: Option<Box<Call>>,
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let is_json = Value::from_input(text, &Options::new().recover(Recover::Nothing)).is_ok();
    let mut valid_below = None;
    for level in [Recover::Nothing, Recover::Arrays, Recover::Lossless] {
        match Call::from_input(text, &Options::new().recover(level)) {
            Ok(parsed) => {
                assert!(valid_below.is_none_or(|below| below == parsed.value), "{level:?} changed valid input");
                let written = serde_json::to_string(&parsed.value).unwrap();
                let again = Call::from_input(&written, &Options::new().recover(level).max_depth(usize::MAX)).unwrap();
                assert!(again.value == parsed.value && again.recoveries.is_empty(), "{written}");
                valid_below = parsed.ignored.is_empty().then_some(parsed.value);
            }
            Err(error) => {
                assert!(valid_below.is_none(), "{level:?} refused valid input: {error}");
                let kind = error.issues()[0].kind();
                assert!(!(is_json && matches!(kind, IssueKind::Syntax | IssueKind::Truncated)), "{error}");
                let feedback = error.feedback();
                assert!(feedback.len() < 4000 && feedback.lines().count() <= error.issues().len() + 2, "{feedback}");
            }
        }
    }
});
