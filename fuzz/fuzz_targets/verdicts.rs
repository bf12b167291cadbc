//! Judge verdicts.

#![no_main]

use riffer_runtime::verdict::{self, Reader, Source};

/// A span lies in the text, and a strict reader agrees unless the verdict was flagged.
fn check<T: Clone + PartialEq + std::fmt::Debug>(reader: Reader<T>, text: &str) {
    let verdict = reader.read(text).ok();
    if let Some(verdict) = &verdict {
        assert!(
            text.get(verdict.span.clone().unwrap())
                .is_some_and(|spelled| !spelled.is_empty())
        );
    }
    let unflagged = verdict.filter(|verdict| !verdict.contested && verdict.source != Source::Prose);
    assert_eq!(reader.strict().read(text).ok(), unflagged);
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    check(verdict::simple_qa(), text);
    check(verdict::frames(), text);
    check(verdict::fin_search_comp().label("[RESULT]"), text);
    check(verdict::mt_bench_score(), text);
    check(
        verdict::choices([("a is better", 1), ("b is better", 2), ("A+", 3), ("👍", 4)]).label("v"),
        text,
    );
    check(
        verdict::choices([("正解", true), ("不 正解", false), ("1", true)]).label("判定"),
        text,
    );
});
