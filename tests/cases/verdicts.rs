use riffer_runtime::verdict::{self, Reader};
use serde_json::Value;

use crate::{expect, run};

#[test]
fn verdicts() {
    fn check<T: Clone + std::fmt::Debug>(
        reader: Reader<T>,
        case: &Value,
        input: &str,
    ) -> Result<(), String> {
        let reader = if case["strict"] == true {
            reader.strict()
        } else {
            reader
        };
        match reader.read(input) {
            Ok(got) => {
                let name = format!("{:?}", got.value);
                let is =
                    |wanted: &Value| wanted.to_string().trim_matches('"') == name.trim_matches('"');
                let source = case["source"].is_null() || case["source"] == got.source.as_str();
                let contested = got.contested == (case["contested"] == true);
                expect(is(&case["value"]) && contested && source, got)
            }
            Err(error) => expect(case["error"] == error.kind().as_str(), error),
        }
    }
    run(
        include_str!("verdicts.jsonl"),
        |case, input| match case["reader"].as_str().unwrap() {
            "simple_qa" => check(verdict::simple_qa(), case, input),
            "frames" => check(verdict::frames(), case, input),
            "browse_comp" => check(verdict::browse_comp(), case, input),
            "fin_search_comp" => check(verdict::fin_search_comp(), case, input),
            "mt_bench_score" => check(verdict::mt_bench_score(), case, input),
            "mt_bench_pair" => check(verdict::mt_bench_pair(), case, input),
            "grade" => check(
                verdict::choices([("C", true), ("I", false)]).label("GRADE"),
                case,
                input,
            ),
            "result" => check(verdict::score(1.0..=5.0).label("[RESULT]"), case, input),
            "score" => check(verdict::score(0.0..=10.0).label("Score"), case, input),
            "pass_fail" => check(
                verdict::choices([("PASS", true), ("FAIL", false)]).label("Verdict"),
                case,
                input,
            ),
            "phrase" => check(
                verdict::choices([("Draft (a) is better", "a"), ("Draft (b) is better", "b")]),
                case,
                input,
            ),
            other => panic!("no reader {other}"),
        },
    );
}
