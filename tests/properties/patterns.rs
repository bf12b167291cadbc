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

/// `accepts` is `None` for a pattern that is advertised but not enforced, which Node still has to take.
fn row(schema: &Value, accepts: Option<&dyn Fn(&str) -> bool>, texts: u64) -> Option<Value> {
    let texts = rounds(1).flat_map(|mut rng| (0..texts).map(move |_| text(&mut rng))).take(texts as usize);
    let answers: Vec<_> = texts.filter_map(|text| Some(json!([text, accepts?(&text)]))).collect();
    Some(json!({"pattern": schema.get("pattern")?, "answers": answers}))
}

macro_rules! derived {
    ($($pattern:literal)*) => {[$({
        #[derive(PartialEq, ToolParams)]
        struct Text(#[riffer(pattern = $pattern)] String);
        row(&Text::schema(), Some(&|text| Text::from_value(&json!(text)).is_ok()), 2000)
    }),*]};
}

fn foreign(pattern: &str) -> Option<Value> {
    let schema = json!({"type": "object", "properties": {"text": {"type": "string", "pattern": pattern}}});
    let tool = Tool::new("find", "", &schema).unwrap();
    let accepts = |text: &str| tool.schema().read(&json!({"text": text}), &Options::new()).is_ok();
    let enforced = tool.schema().unchecked().is_empty();
    row(&tool.definition(Provider::Mcp)["inputSchema"]["properties"]["text"], enforced.then_some(&accepts), 100)
}

/// Each name that the parser knows in `\p{...}`.
fn properties() -> impl Iterator<Item = String> {
    let source = include_str!("../../riffer-runtime/src/pattern/escape.rs");
    [("CATEGORIES", ""), ("CATEGORIES", "gc="), ("BINARY", ""), ("SCRIPTS", "Script="), ("SCRIPTS", "scx=")]
        .into_iter()
        .flat_map(move |(table, prefix)| {
            let names = source.split_once(&format!("const {table}")).unwrap().1.split('"').nth(1).unwrap();
            names.split_whitespace().filter(|name| *name != "\\").map(move |name| format!(r"\p{{{prefix}{name}}}"))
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
    let seeded = rounds(4000).map(|mut rng| (0..=rng.below(5)).map(|_| *rng.pick(&pieces)).collect::<String>());
    let named: Vec<_> = properties().map(|pattern| foreign(&pattern).unwrap()).collect();
    assert!(named.iter().all(|row| row["answers"][0].is_array()));

    let (derived, seeded): (Vec<_>, Vec<_>) =
        (derived.into_iter().flatten().collect(), seeded.filter_map(|pattern| foreign(&pattern)).collect());
    assert!(derived.len() == 45 && seeded.len() > 500, "{} {}", derived.len(), seeded.len());
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("patterns.json");
    std::fs::write(file, json!([derived, named, seeded].concat()).to_string()).unwrap();
}
