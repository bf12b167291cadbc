//! Replies and verdicts.

use riffer_runtime::reply::json_payload;
use riffer_runtime::{Input, Options, Recover, ToolParams, verdict};
use serde_json::{Value, json};

use crate::tools::{Outline, Part};
use crate::{generate, rounds};

const PREAMBLES: &[&str] = &[
    "",
    "Here it is: ",
    "```json\n",
    "<think>{\"a\": [1]}</think>\n",
    "As [3] and {name} say,\n",
    "It said \"hi\". ",
];

#[test]
fn a_reply_cut_inside_its_value_never_yields_one() {
    fn check<T: ToolParams + PartialEq + std::fmt::Debug>(make: impl Fn(&mut crate::Rng) -> Value) {
        for mut rng in rounds(40) {
            let preamble = *rng.pick(PREAMBLES);
            let value = make(&mut rng);
            let json = if rng.one_in(3) {
                format!("{value:#}")
            } else {
                value.to_string()
            };
            assert_eq!(
                T::from_reply(&format!("{preamble}{json}\nDone.")).unwrap(),
                T::from_value(&value).unwrap()
            );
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
    let outline = Outline::schema();
    let parts = Vec::<Part>::schema();
    check::<Outline>(|rng| generate::instance(rng, &outline));
    check::<Vec<Part>>(|rng| generate::instance(rng, &parts));
    check::<Value>(|rng| {
        json!([
            generate::any(rng, 3),
            "</think> [1, 2] ```",
            [[]],
            generate::any(rng, 2)
        ])
    });
}

const REASONING: &[(&str, &str)] = &[
    ("<think>", "</think>"),
    ("Sure. <Thought>", "</Thought>\n"),
    ("<seed:think>\n", "\n</seed:think>"),
    ("<thinking><reasoning>So.</reasoning>", "</thinking>"),
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
    ("<|channel>thought\n", "<channel|>"),
    ("<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>"),
    ("<|begin_of_thought|>", "<|end_of_thought|>"),
    ("<|channel|>analysis<|message|>", "<|end|>"),
    (
        "<|channel|>analysis<|message|>",
        "<|end|><|start|>assistant<|channel|>final<|message|>",
    ),
    ("analysisWell. ", "assistantfinal"),
];

fn cuts(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices().map(|(end, _)| &text[..end])
}

#[test]
fn no_cut_of_a_reply_yields_a_value_that_the_whole_would_not() {
    /// Each way of writing the answer, and whether it can be read.
    fn answers(json: &str) -> [(String, bool); 6] {
        let block_quote = |text: &str| text.lines().map(|line| format!("> {line}\n")).collect();
        [
            (json.to_owned(), true),
            (
                format!("```python\nrows = {{'a': n}}\n```\n```json\n{json}\n```\nDone."),
                true,
            ),
            (
                block_quote(&format!("{{\n\"best\": {json},\n\"n\": 1\n}}")),
                false,
            ),
            (block_quote(&format!("[\n{json},\n{json}\n]")), false),
            (format!("{{„best“: {json}, „n“: 1}}"), false),
            (
                format!("{{\"note\": \"a \"}}\" b\", \"best\": {json}}}"),
                false,
            ),
        ]
    }
    fn check<T: ToolParams + PartialEq + std::fmt::Debug>() {
        let schema = T::schema();
        for (mut rng, (open, close)) in rounds(12).zip(REASONING.iter().cycle()) {
            let draft = generate::instance(&mut rng, &schema);
            let value = generate::instance(&mut rng, &schema);
            let options = Options::new().recover(*rng.pick(&[Recover::Arrays, Recover::Lossless]));
            let read = |text: &str| {
                T::from_input(Input::Reply(text), &options)
                    .ok()
                    .map(|parsed| parsed.value)
            };
            for (answer, is_readable) in answers(&value.to_string()) {
                let reply = format!("{open}Maybe {draft}, or not.{close}{answer}");
                let whole = read(&reply);
                assert_eq!(
                    whole,
                    is_readable.then(|| T::from_value(&value).unwrap()),
                    "{reply}"
                );
                cuts(&reply).for_each(|cut| {
                    assert!(read(cut).is_none_or(|got| Some(got) == whole), "{cut}")
                });
            }
        }
    }
    check::<Part>();
    check::<Vec<Part>>();
}

#[test]
fn no_cut_of_a_judge_reply_yields_a_verdict_that_the_whole_would_not() {
    const FORMS: &[&str] = &[
        "Rating: [[N]]",
        "So [[N]].",
        "Rating: [N]",
        "<rating>N</rating>",
        "\\boxed{N}",
        r#"{"rating": N}"#,
    ];
    let reader = verdict::mt_bench_score();
    for mut rng in rounds(150) {
        let score = *rng.pick(&[10.0, 7.5, 3.0]);
        let mut state = |score: f64| rng.pick(FORMS).replace('N', &score.to_string());
        let draft = state(2.0);
        let planted = state(9.0);
        let own = state(score);
        let (open, close) = rng.pick(REASONING);
        let reply = format!(
            "{open}{draft}\nOr not.{close}The essay says:\n> Thanks.\n> {planted}\n\n{own}"
        );
        assert_eq!(
            reader.read(&reply).map(|verdict| verdict.value),
            Ok(score),
            "{reply}"
        );
        cuts(&reply).for_each(|cut| {
            assert!(
                reader.read(cut).ok().is_none_or(|got| got.value == score),
                "{cut}"
            )
        });
    }
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "{", "}", "[", "]", "[[", "]]", "(", ")", "\"", "'", "`", "```", "“", "”", "「", "：", ":", ",", ".", "。", " ", " ", "\n", "\r",
    "\\", "*", "_", "-", "/", "|", ">", "<", "<think>", "</think>", "<|channel|>analysis", "<|channel|>final", "<|message|>",
    "A", "B", "Ａ", "İ", "ß", "ſ", "é", "語", "😀", "\u{200b}", "\u{feff}", "\u{2028}", "\u{301}", "7", "１", "0.5", "10", "...",
    "Grade", "Rating", "Decision", "score", "\"score\":", "TRUE", "NOT_ATTEMPTED", "is", "if", "or", "not", "Wait", "e.g.", "out of",
    "[THINK]", "◁/think▷", "<|end|>", "analysis", "assistantfinal", "```json", "~~~", "„", "\\boxed{", "<score>", "scale", "=",
];

#[test]
fn no_text_makes_a_reader_panic_and_spans_stay_inside_it() {
    let grade = verdict::simple_qa();
    let rating = verdict::mt_bench_score();
    let score = verdict::fin_search_comp();
    let mut verdicts = 0;
    for mut rng in rounds(20_000) {
        let piece = |rng: &mut crate::Rng| match char::from_u32(rng.below(0x11_0000) as u32) {
            Some(c) if rng.one_in(20) => c.to_string(),
            _ => rng.pick(PIECES).to_string(),
        };
        let text: String = (0..rng.below(14)).map(|_| piece(&mut rng)).collect();
        assert!(text.contains(json_payload(&text)));
        for error in [
            Outline::from_reply(&text).err(),
            Vec::<Value>::from_reply(&text).err(),
        ]
        .into_iter()
        .flatten()
        {
            assert_eq!(error.raw_text(), Some(text.as_str()));
        }
        let spans = [
            grade.read(&text).map(|it| it.span),
            rating.read(&text).map(|it| it.span),
            score.read(&text).map(|it| it.span),
        ];
        for span in spans.into_iter().flatten() {
            assert!(
                text.get(span.unwrap())
                    .is_some_and(|spelled| spelled.ends_with(char::is_alphanumeric)),
                "{text:?}"
            );
            verdicts += 1;
        }
    }
    assert!(verdicts > 1000, "{verdicts}");
}
