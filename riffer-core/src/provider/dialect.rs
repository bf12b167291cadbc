//! The tables of what each provider refuses in a schema. A tool's name has its rules in `names`, and the size of
//! a strict request in `limits`.

use serde_json::Value;

use self::Keyword::*;
use self::Mode::{Always, Strict};
use self::Structure::*;
use super::api::Provider::{self, *};
use crate::schema::pattern::Ecma;

const OPENAI: &[Provider] = &[OpenAiChat, OpenAiResponses];
const CLAUDE: &[Provider] = &[Anthropic, Bedrock];

/// These move into the description.
#[rustfmt::skip]
const KEYWORDS: &[(&[Provider], Mode, Keyword)] = &[
    (OPENAI, Always, Pattern(|it| it.has_property || it.has_look_around || it.has_named_group || it.has_braced_code)),
    (OPENAI, Strict, Pattern(|it| it.has_back_reference)),
    (OPENAI, Strict, AllBut(&[STRICT_BASICS, NUMBER_BOUNDS, &["maxItems"]])),
    (OPENAI, Strict, WithValue("format", |format| !is_among(format, FORMATS))),
    (OPENAI, Strict, WithValue("enum", |values| holds_any(values, &['"', '\n', '\r']))),

    (CLAUDE, Strict, Pattern(|it| it.has_look_around || it.has_named_group || it.has_special_escape)),
    // Anthropic refuses "large" ranges in `{min,max}` without saying where they begin.
    (CLAUDE, Strict, Pattern(|it| it.largest_count > 100)),
    (CLAUDE, Strict, AllBut(&[STRICT_BASICS, &["default"]])),
    (CLAUDE, Strict, WithValue("format", |format| !is_among(format, FORMATS) && format != "uri")),
    (CLAUDE, Strict, WithValue("minItems", |count| count != 0 && count != 1)),
    (CLAUDE, Strict, WithValue("enum", holds_container)),

    (&[Ollama], Always, AllBut(&[&["enum"]])),

    // DeepSeek and llama.cpp each refuse patterns of their own kinds.
    (&[OpenAiCompatible], Always, Pattern(|_| true)),
    // llama.cpp and xAI.
    (&[OpenAiCompatible], Always, AnyOf(LENGTHS)),
    // xAI.
    (&[OpenAiCompatible], Always, WithValue("enum", |values| holds_any(values, &['/']))),
];

const STRUCTURES: &[(&[Provider], Mode, Structure)] = &[
    (OPENAI, Strict, OptionalProperty),
    (OPENAI, Strict, KeywordBesideReference),
    (CLAUDE, Always, UnusualKey),
    (CLAUDE, Strict, Recursion),
    (CLAUDE, Strict, KeywordBesideReference),
    (&[Gemini], Always, RequiredLoop),
    (&[Gemini], Always, KeywordBesideReference),
    (&[Ollama], Always, MapOrTuple),
    (&[Ollama], Always, Title),
    (&[Ollama], Always, RootDescription),
    // Among the compatible servers, it is Moonshot that refuses these.
    (&[Ollama, OpenAiCompatible], Always, Reference),
    (&[Ollama, OpenAiCompatible], Always, UntypedBranch),
    (&[OpenAiCompatible], Always, UntypedProperty),
];

const STRICT_BASICS: &[&str] = &["enum", "title", "format", "pattern", "minItems"];
#[rustfmt::skip]
const NUMBER_BOUNDS: &[&str] = &["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"];
#[rustfmt::skip]
const LENGTHS: &[&str] = &["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"];
#[rustfmt::skip]
const FORMATS: &[&str] = &["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Always,
    Strict,
}

/// Picks among the keywords that hold no subschema.
enum Keyword {
    AnyOf(&'static [&'static str]),
    AllBut(&'static [&'static [&'static str]]),
    WithValue(&'static str, fn(&Value) -> bool),
    Pattern(fn(&Ecma) -> bool),
}

/// Something in the build of a schema, and what is done about it.
#[derive(PartialEq)]
pub(super) enum Structure {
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
    /// The reference moves into an `anyOf` of its own.
    KeywordBesideReference,
    /// `additionalProperties` and `prefixItems`. They are described.
    MapOrTuple,
    /// One that only repeats a name is dropped, so that it is not described.
    Title,
    /// It becomes a choice of the types that it takes.
    UntypedProperty,
    /// A branch of an `anyOf`. It becomes one branch for each type that it takes.
    UntypedBranch,
    /// It moves into the tool's description.
    RootDescription,
}

/// One provider in one mode.
#[derive(Clone, Copy)]
pub(super) struct Dialect(pub(super) Provider, pub(super) Mode);

impl Dialect {
    fn rows<T>(self, table: &'static [(&[Provider], Mode, T)]) -> impl Iterator<Item = &'static T> {
        let rows = table.iter().filter(move |(providers, mode, _)| {
            providers.contains(&self.0) && (*mode == Always || *mode == self.1)
        });
        rows.map(|(_, _, refused)| refused)
    }

    pub(super) fn refuses(self, structure: Structure) -> bool {
        self.rows(STRUCTURES).any(|refused| *refused == structure)
    }

    /// Whether it refuses this keyword with this value, as Claude's strict mode does `"minItems": 2`.
    pub(super) fn refuses_keyword(self, keyword: &str, value: &Value) -> bool {
        self.rows(KEYWORDS).any(|refused| match *refused {
            AnyOf(keywords) => keywords.contains(&keyword),
            AllBut(lists) => !lists.iter().any(|keywords| keywords.contains(&keyword)),
            WithValue(name, test) => keyword == name && test(value),
            Pattern(test) => {
                let parsed = || value.as_str().and_then(Ecma::parse);
                keyword == "pattern" && parsed().is_none_or(|it| test(&it))
            }
        })
    }

    /// Whether it refuses a property of this name, as Claude does `$filter`.
    pub(super) fn refuses_key(self, key: &str) -> bool {
        let is_usual = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '-');
        let is_usual_key = (1..=64).contains(&key.len()) && key.chars().all(is_usual);
        !is_usual_key && self.refuses(UnusualKey)
    }
}

fn is_among(value: &Value, names: &[&str]) -> bool {
    names.iter().any(|name| value == name)
}

fn holds_container(values: &Value) -> bool {
    let mut values = values.as_array().into_iter().flatten();
    values.any(|value| value.is_array() || value.is_object())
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
