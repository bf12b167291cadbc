//! Which form of a `pattern` is advertised. `tests/sdk/patterns.test.ts` holds the meanings to Node's.

use riffer_runtime::Provider::{Anthropic, OpenAiChat};
use riffer_runtime::{ToolParams, ToolSet};
use serde_json::{Value, json};

/// The schema of a string with this pattern, and whether each text is read.
macro_rules! with_pattern {
    ($pattern:literal $(, $text:literal)*) => {{
        #[derive(PartialEq, ToolParams)]
        struct Text(#[riffer(pattern = $pattern)] String);
        (Text::schema(), [$(Text::from_value(&json!($text)).is_ok()),*] as [bool; _])
    }};
}

fn advertised(pattern: &str) -> Value {
    json!({"type": "string", "pattern": pattern})
}

fn described(pattern: &str) -> Value {
    json!({"type": "string", "description": format!("pattern: {pattern}")})
}

#[test]
fn a_pattern_is_respelled_for_ecma_262() {
    assert_eq!(
        with_pattern!(r"\A(?P<x>\pL)\-\x{41}\z", "é-A", "1-A"),
        (advertised(r"^(\p{L})-\u{41}$"), [true, false])
    );
    assert_eq!(
        with_pattern!(r"^a]}\#[\-\#]$", "a]}#-"),
        (advertised(r"^a\]\}#[\-#]$"), [true])
    );
}

#[test]
fn a_dot_and_white_space_mean_what_they_do_in_ecma_262() {
    assert_eq!(
        with_pattern!(r"^.$", "😀", "\r"),
        (advertised("^.$"), [true, false])
    );
    assert_eq!(
        with_pattern!(r"^\s$", "\u{feff}", "\u{85}"),
        (advertised(r"^\s$"), [true, false])
    );
}

#[test]
fn a_pattern_without_such_a_form_is_described_and_still_enforced() {
    assert_eq!(
        with_pattern!(r"(?i)^a\d$", "A1", "A١"),
        (described(r"(?i)^a\d$"), [true, false])
    );
    assert_eq!(
        with_pattern!("[a-z&&[^x]]", "a", "x"),
        (described("[a-z&&[^x]]"), [true, false])
    );
    assert_eq!(
        with_pattern!("[a-c&&b]", "b", "&"),
        (described("[a-c&&b]"), [true, false])
    );
    assert_eq!(
        with_pattern!(r"\p{Greek}", "α", "a"),
        (described(r"\p{Greek}"), [true, false])
    );
    assert_eq!(
        with_pattern!(r"\b{start}a", "éa", "ba"),
        (described(r"\b{start}a"), [true, false])
    );
}

#[test]
fn a_pattern_that_the_provider_refuses_is_described() {
    #[derive(ToolSet)]
    enum Call {
        Find {
            #[riffer(pattern = r"\p{L}")]
            letter: String,
            #[riffer(pattern = "a{1,500}")]
            long: String,
        },
    }
    let _ = |Call::Find { letter, long }| (letter, long);
    let tool = &Call::tools()[0];
    let for_openai = json!({"letter": described(r"\p{L}"), "long": advertised("a{1,500}")});
    for definition in [
        tool.definition(OpenAiChat),
        tool.strict_definition(OpenAiChat).unwrap(),
    ] {
        assert_eq!(
            definition["function"]["parameters"]["properties"],
            for_openai
        );
    }
    assert_eq!(tool.definition(Anthropic)["input_schema"], tool.schema());
    assert_eq!(
        tool.strict_definition(Anthropic).unwrap()["input_schema"]["properties"],
        json!({"letter": described(r"\p{L}"), "long": described("a{1,500}")})
    );
}
