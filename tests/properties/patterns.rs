//! Writes every advertised pattern with the validator's answers, for `sdk/patterns.test.ts` to compare with Node's.

use std::path::Path;

use riffer_runtime::dynamic::Tool;
use riffer_runtime::{Options, Provider, ToolParams};
use serde_json::{Value, json};

use crate::{Rng, rounds};

const CHARACTERS: &str = "aaabbAk01_--&~.]}# \t\n\r\u{8}\u{85}\u{a0}\u{2028}\u{feff}éα١\u{212a}😀";

/// Pieces of both dialects, and of neither.
const PIECES: &str = r"a b 0 - - & && ~ é 😀 . . ^ $ | ( ( ) ) ) (?: (?<n> (?P<n> (?= (?<! (?i) [ [ [^ ] ] ] [] [^] { } * + ?
    *? {2} {0,1} {1,} {2,1} {,1} a-k \d \D \w \W \s \S \b \B \A \z \- \. \/ \# \] \n \t \0 \1 \k<n> \cJ \x41 \x{41} \u0061
    \u{1F600} \uD83D \uDE00 \uD83D\uDE00 \u0000-\uD900 \pL \p{L} \P{Lu} \p{Nd} \p{Greek} \p{Script=Greek} [[:alpha:]] [a-k] [^\s] (a|b)";

fn text(rng: &mut Rng) -> String {
    let characters: Vec<_> = CHARACTERS.chars().collect();
    (0..rng.below(5)).map(|_| *rng.pick(&characters)).collect()
}

/// `accepts` gives `None` where the pattern is not enforced. Node still has to take the pattern.
fn row(schema: &Value, accepts: impl Fn(&str) -> Option<bool>, texts: u64) -> Option<Value> {
    let texts = rounds(1)
        .flat_map(|mut rng| (0..texts).map(move |_| text(&mut rng)))
        .take(texts as usize);
    let answers: Vec<_> = texts
        .filter_map(|text| Some(json!([text, accepts(&text)?])))
        .collect();
    Some(json!({"pattern": schema.get("pattern")?, "answers": answers}))
}

macro_rules! derived {
    ($($pattern:literal)*) => {[$({
        #[derive(PartialEq, ToolParams)]
        struct Text(#[riffer(pattern = $pattern, verbatim)] String);
        row(&Text::schema(), |text| Some(Text::from_value(&json!(text)).is_ok()), 2000)
    }),*]};
}

fn foreign(pattern: &str) -> Option<Value> {
    let schema =
        json!({"type": "object", "properties": {"text": {"type": "string", "pattern": pattern}}});
    let tool = Tool::new("find", "", &schema).unwrap();
    let is_checked = tool.schema().unchecked().is_empty();
    let has_word_class = [r"\d", r"\w", r"\b"]
        .iter()
        .any(|class| pattern.to_lowercase().contains(class));
    let accepts = |text: &str| {
        let call = json!({"text": text});
        let is_accepted = tool
            .schema()
            .read(&call, &Options::new().verbatim(true))
            .is_ok();
        // Beyond ASCII those classes take more than Node's, so there only a refusal has to agree.
        let is_comparable = text.is_ascii() || !has_word_class || !is_accepted;
        (is_checked && is_comparable).then_some(is_accepted)
    };
    row(
        &tool.definition(Provider::Mcp)["inputSchema"]["properties"]["text"],
        accepts,
        100,
    )
}

const LONG_NAMES: &str = "Letter Uppercase_Letter Lowercase_Letter Mark Number Decimal_Number Punctuation Symbol Separator
    Control ASCII ASCII_Hex_Digit Alphabetic Any Emoji Emoji_Presentation Extended_Pictographic Hex_Digit ID_Continue ID_Start
    Ideographic Lowercase Uppercase White_Space XID_Continue XID_Start Arabic Armenian Bengali Cyrillic Devanagari Georgian
    Greek Han Hangul Hebrew Hiragana Katakana Latin Tamil Thai";

/// `\p{...}` with every short name and the long ones, under each prefix. Most of these are invalid.
fn properties() -> impl Iterator<Item = String> {
    let short = "LMNPSZC"
        .chars()
        .flat_map(|major| ('a'..='z').map(move |minor| format!("{major}{minor}")));
    let others = "L M N P S Z C"
        .split(' ')
        .chain(LONG_NAMES.split_whitespace())
        .map(str::to_owned);
    short.chain(others).flat_map(|name| {
        ["", "gc=", "Script=", "scx="].map(|prefix| format!(r"\p{{{prefix}{name}}}"))
    })
}

#[test]
fn advertised_patterns_are_written_for_node() {
    let derived = derived! {
        "" "^.$" r"^\s+$" r"^\S+$" r"[^\s]" r"^[\S ]*$" r"^\d+$" r"\D" r"^\w+$" r"[\W_]" r"[^\W\d]" r"\ba" r"a\B" r"\B"
        r"^[\d-]+$" "^[a-k-0]$" "^[-a]$" "^[^-a]$" "a]" "a}" r"\-" r"\#" r"\~" r"[\&\&]" r"[\-\]]" r"\Aa|b\z" r"(?P<x>a)b"
        "(?<x>a)+?" r"\pL" r"\PL" r"^\p{Lu}" r"[\p{N}a]" r"\p{Script=Greek}" r"\x{41}" r"\x41" r"\u0061" r"\u{1F600}" "^😀?$"
        "^[é-😀]$" "^a{2}" "^a{1,2}$" "^(a|)b" "^(?:a*)*$" r"\t|\n|\r" "a$" "^*a" "a**" "a{1, 2}" "(?i)k" "(?s)." "(?m)^a"
        "(?x) a b" r"(?-u:\w)" "[[:alpha:]]" "[a-k&&b]" "[a-k--b]" "[a~~b]" "[]a]" "[a[b]]" r"\<a" r"a\>" r"\p{Greek}" r"\a"
    };
    let pieces: Vec<_> = PIECES.split_whitespace().collect();
    let seeded = rounds(4000).map(|mut rng| {
        (0..=rng.below(5))
            .map(|_| *rng.pick(&pieces))
            .collect::<String>()
    });
    let named: Vec<_> = properties()
        .filter_map(|pattern| foreign(&pattern))
        .collect();
    assert_eq!(named.len(), 136);
    assert!(named.iter().all(|row| row["answers"][0].is_array()));

    let derived: Vec<_> = derived.into_iter().flatten().collect();
    let seeded: Vec<_> = seeded.filter_map(|pattern| foreign(&pattern)).collect();
    assert!(
        derived.len() == 45 && seeded.len() > 500,
        "{} {}",
        derived.len(),
        seeded.len()
    );
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("patterns.json");
    std::fs::write(file, json!([derived, named, seeded].concat()).to_string()).unwrap();
}
