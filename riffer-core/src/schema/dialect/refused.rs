//! The table of what each provider refuses in a schema. A tool's name has its rules in `provider`, and the size of
//! a strict request in `budget`.

use serde_json::Value;

use self::Mode::{Always, Strict};
use self::Refused::*;
use crate::pattern::Ecma;
use crate::schema::provider::Provider::{self, *};

const OPENAI: &[Provider] = &[OpenAiChat, OpenAiResponses];
const CLAUDE: &[Provider] = &[Anthropic, Bedrock];

#[rustfmt::skip]
const TABLE: &[(&[Provider], Mode, Refused)] = &[
    (OPENAI, Always, Pattern(|it| it.has_property || it.has_look_around || it.has_named_group || it.has_braced_code)),
    (OPENAI, Strict, Pattern(|it| it.has_back_reference)),
    (OPENAI, Strict, KeywordsOtherThan(&[STRUCTURE, STRICT_BASICS, NUMBER_BOUNDS, &["maxItems"]])),
    (OPENAI, Strict, Keyword("format", |format| !is_among(format, FORMATS))),
    (OPENAI, Strict, EnumValue(|value| holds_any(value, &['"', '\n', '\r']))),
    (OPENAI, Strict, OptionalProperty),

    (CLAUDE, Always, UnusualKey),
    (CLAUDE, Strict, Pattern(|it| it.has_look_around || it.has_named_group || it.has_special_escape)),
    // Anthropic refuses "large" ranges in `{min,max}` without saying where they begin.
    (CLAUDE, Strict, Pattern(|it| it.largest_count > 100)),
    (CLAUDE, Strict, KeywordsOtherThan(&[STRUCTURE, STRICT_BASICS, &["default"]])),
    (CLAUDE, Strict, Keyword("format", |format| !is_among(format, FORMATS) && format != "uri")),
    (CLAUDE, Strict, Keyword("minItems", |count| count != 0 && count != 1)),
    (CLAUDE, Strict, EnumValue(|value| value.is_array() || value.is_object())),
    (CLAUDE, Strict, Recursion),

    (&[Gemini], Always, RequiredLoop),

    (&[Ollama], Always, Reference),
    (&[Ollama], Always, KeywordsOtherThan(&[STRUCTURE])),
    (&[Ollama], Always, UntypedBranch),
    (&[Ollama], Always, RootDescription),

    // DeepSeek and llama.cpp each refuse patterns of their own kinds.
    (&[OpenAiCompatible], Always, Pattern(|_| true)),
    // llama.cpp and xAI.
    (&[OpenAiCompatible], Always, Keywords(LENGTHS)),
    // xAI.
    (&[OpenAiCompatible], Always, EnumValue(|value| holds_any(value, &['/']))),
    // Moonshot.
    (&[OpenAiCompatible], Always, Reference),
    (&[OpenAiCompatible], Always, UntypedProperty),
    (&[OpenAiCompatible], Always, UntypedBranch),
];

const STRUCTURE: &[&str] = &[
    "type",
    "anyOf",
    "items",
    "description",
    "enum",
    "properties",
    "required",
];
const STRICT_BASICS: &[&str] = &[
    "$ref",
    "title",
    "additionalProperties",
    "format",
    "pattern",
    "minItems",
];
const NUMBER_BOUNDS: &[&str] = &[
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
];
const LENGTHS: &[&str] = &[
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
    "minProperties",
    "maxProperties",
];
const FORMATS: &[&str] = &[
    "date-time",
    "time",
    "date",
    "duration",
    "email",
    "hostname",
    "ipv4",
    "ipv6",
    "uuid",
];

#[derive(Clone, Copy, PartialEq)]
pub(in crate::schema) enum Mode {
    Always,
    Strict,
}

/// Something that a schema may hold. The first five move into a description, and the others say what is done.
#[derive(Clone, Copy)]
pub(in crate::schema) enum Refused {
    Keywords(&'static [&'static str]),
    KeywordsOtherThan(&'static [&'static [&'static str]]),
    /// A keyword whose value passes the test.
    Keyword(&'static str, fn(&Value) -> bool),
    Pattern(fn(&Ecma) -> bool),
    /// An `enum` with any value that passes the test.
    EnumValue(fn(&Value) -> bool),
    /// A key such as `$filter`. The property is described, and in strict mode it is an error.
    UnusualKey,
    /// It becomes required, and takes `null`.
    OptionalProperty,
    /// A type that contains itself is an error.
    Recursion,
    /// A loop of references in which every property is required. One of them becomes optional.
    RequiredLoop,
    /// Any `$ref`. It is inlined.
    Reference,
    /// It becomes a choice of the types that it takes.
    UntypedProperty,
    /// A branch of an `anyOf`. It becomes one branch for each type that it takes.
    UntypedBranch,
    /// It moves into the tool's description.
    RootDescription,
}

/// The rows that hold for one provider in one mode.
pub(in crate::schema) struct Refusals(Vec<Refused>);

impl Refusals {
    pub(in crate::schema) fn of(provider: Provider, mode: Mode) -> Self {
        let mut rows = Vec::new();
        for &(providers, when, refused) in TABLE {
            if providers.contains(&provider) && (when == Always || when == mode) {
                rows.push(refused);
            }
        }
        Self(rows)
    }

    /// Whether there is a row of this variant, whatever it holds.
    pub(in crate::schema) fn has(&self, kind: Refused) -> bool {
        self.0
            .iter()
            .any(|refused| std::mem::discriminant(refused) == std::mem::discriminant(&kind))
    }

    /// Whether the provider refuses this keyword with this value, as Claude's strict mode does `"minItems": 2`.
    pub(super) fn refuses_keyword(&self, keyword: &str, value: &Value) -> bool {
        self.0.iter().any(|refused| match *refused {
            Keywords(keywords) => keywords.contains(&keyword),
            KeywordsOtherThan(lists) => !lists.iter().any(|keywords| keywords.contains(&keyword)),
            Keyword(name, test) => keyword == name && test(value),
            Pattern(test) => {
                keyword == "pattern"
                    && value
                        .as_str()
                        .and_then(Ecma::parse)
                        .is_none_or(|it| test(&it))
            }
            EnumValue(test) => {
                keyword == "enum"
                    && value
                        .as_array()
                        .is_some_and(|values| values.iter().any(test))
            }
            _ => false,
        })
    }

    /// Whether the provider refuses a property of this name, as Claude does `$filter`.
    pub(super) fn refuses_key(&self, key: &str) -> bool {
        let is_usual = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '-');
        let is_usual_key = (1..=64).contains(&key.len()) && key.chars().all(is_usual);
        !is_usual_key && self.has(UnusualKey)
    }
}

fn is_among(value: &Value, names: &[&str]) -> bool {
    names.iter().any(|name| value == name)
}

/// Whether a string anywhere in `value` has one of the characters.
fn holds_any(value: &Value, characters: &[char]) -> bool {
    match value {
        Value::String(text) => text.contains(characters),
        Value::Array(items) => items.iter().any(|item| holds_any(item, characters)),
        Value::Object(members) => members.values().any(|member| holds_any(member, characters)),
        _ => false,
    }
}
