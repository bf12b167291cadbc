//! Replies and verdicts.

use riffer_runtime::reply::json_payload;
use riffer_runtime::{ToolParams, verdict};
use serde_json::{Value, json};

use crate::tools::{Outline, Part};
use crate::{generate, rounds};

const PREAMBLES: &[&str] =
    &["", "Here it is: ", "```json\n", "<think>{\"a\": [1]}</think>\n", "As [3] and {name} say,\n", "It said \"hi\". "];

#[test]
fn a_reply_cut_inside_its_value_never_yields_one() {
    fn check<T: ToolParams + PartialEq + std::fmt::Debug>(make: impl Fn(&mut crate::Rng) -> Value) {
        for mut rng in rounds(40) {
            let (preamble, value) = (*rng.pick(PREAMBLES), make(&mut rng));
            let json = if rng.one_in(3) { format!("{value:#}") } else { value.to_string() };
            assert_eq!(T::from_reply(&format!("{preamble}{json}\nDone.")).unwrap(), T::from_value(&value).unwrap());
            for (end, _) in json.char_indices().skip(1) {
                let cut = format!("{preamble}{}", &json[..end]);
                assert_eq!(
                    T::from_reply(&cut).unwrap_err().to_string(),
                    "reply: JSON is cut off before its end",
                    "{cut}"
                );
                assert_eq!(json_payload(&json[..end]), &json[..end]);
            }
        }
    }
    let (outline, parts) = (Outline::schema(), Vec::<Part>::schema());
    check::<Outline>(|rng| generate::instance(rng, &outline));
    check::<Vec<Part>>(|rng| generate::instance(rng, &parts));
    check::<Value>(|rng| json!([generate::any(rng, 3), "</think> [1, 2] ```", [[]], generate::any(rng, 2)]));
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "{", "}", "[", "]", "[[", "]]", "(", ")", "\"", "'", "`", "```", "“", "”", "「", "：", ":", ",", ".", "。", " ", " ", "\n", "\r",
    "\\", "*", "_", "-", "/", "|", ">", "<", "<think>", "</think>", "<|channel|>analysis", "<|channel|>final", "<|message|>",
    "A", "B", "Ａ", "İ", "ß", "ſ", "é", "語", "😀", "\u{200b}", "\u{feff}", "\u{2028}", "\u{301}", "7", "１", "0.5", "10", "...",
    "Grade", "Rating", "Decision", "score", "\"score\":", "TRUE", "NOT_ATTEMPTED", "is", "if", "or", "not", "Wait", "e.g.", "out of",
];

#[test]
fn no_text_makes_a_reader_panic_and_spans_stay_inside_it() {
    let (grade, rating, score) = (verdict::simple_qa(), verdict::mt_bench_score(), verdict::fin_search_comp());
    let mut verdicts = 0;
    for mut rng in rounds(20_000) {
        let piece = |rng: &mut crate::Rng| match char::from_u32(rng.below(0x11_0000) as u32) {
            Some(c) if rng.one_in(20) => c.to_string(),
            _ => rng.pick(PIECES).to_string(),
        };
        let text: String = (0..rng.below(14)).map(|_| piece(&mut rng)).collect();
        assert!(text.contains(json_payload(&text)));
        for error in [Outline::from_reply(&text).err(), Vec::<Value>::from_reply(&text).err()].into_iter().flatten() {
            assert_eq!(error.raw_text(), Some(text.as_str()));
        }
        let spans = [
            grade.read(&text).map(|it| it.span),
            rating.read(&text).map(|it| it.span),
            score.read(&text).map(|it| it.span),
        ];
        for span in spans.into_iter().flatten() {
            assert!(
                text.get(span.unwrap()).is_some_and(|spelled| spelled.ends_with(char::is_alphanumeric)),
                "{text:?}"
            );
            verdicts += 1;
        }
    }
    assert!(verdicts > 1000, "{verdicts}");
}
