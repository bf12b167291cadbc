use std::collections::{BTreeMap, BTreeSet};

use riffer_runtime::Provider::{Anthropic, Gemini, Mcp, Ollama, OpenAiChat};
use riffer_runtime::ToolParams;
use serde_json::{Value, json};

#[derive(PartialEq, ToolParams)]
struct Holder<T> {
    /// The field.
    field: T,
}

#[derive(PartialEq, ToolParams)]
struct Tree {
    /// The rest.
    next: Option<Box<Tree>>,
}

#[derive(PartialEq, ToolParams)]
struct Call {
    /// How many.
    #[riffer(default = 10, max = 100)]
    limit: u32,
    #[riffer(max_len = 8, pattern = r"^\w+\b", format = "uri")]
    name: String,
    #[riffer(min_len = 2)]
    flags: BTreeSet<bool>,
}

#[test]
fn openai_requires_everything_and_takes_null_for_absent() {
    let schema = Call::strict_schema(OpenAiChat).unwrap();
    let limit = json!({"anyOf": [{"type": "integer", "minimum": 0, "maximum": 100}, {"type": "null"}], "description": "How many.\n\ndefault: 10"});
    assert_eq!(schema["properties"]["limit"], limit);
    assert_eq!(
        schema["properties"]["name"],
        json!({"type": "string", "pattern": r"^\w+\b", "description": "format: uri, maxLength: 8"})
    );
    assert_eq!(
        schema["properties"]["flags"]["description"],
        "uniqueItems: true"
    );
    assert_eq!(schema["required"].as_array().unwrap().len(), 3);
}

#[test]
fn anthropic_gets_its_bounds_in_words() {
    let properties = json!({
        "limit": {"type": "integer", "default": 10, "description": "How many.\n\nmaximum: 100, minimum: 0"},
        "name": {"type": "string", "format": "uri", "description": r"maxLength: 8, pattern: ^\w+\b"},
        "flags": {"type": "array", "items": {"type": "boolean"}, "description": "minItems: 2, uniqueItems: true"},
    });
    let expected = json!({"type": "object", "properties": properties, "required": ["name", "flags"], "additionalProperties": false});
    assert_eq!(Call::strict_schema(Anthropic).unwrap(), expected);
}

#[test]
fn a_reference_has_no_siblings() {
    for provider in [OpenAiChat, Gemini] {
        assert_eq!(
            Holder::<Tree>::strict_schema(provider).unwrap()["properties"]["field"],
            json!({"description": "The field.", "anyOf": [{"$ref": "#/$defs/Tree"}]})
        );
    }
    let schema = Holder::<Tree>::strict_schema(OpenAiChat).unwrap();
    assert_eq!(
        schema["$defs"]["Tree"]["properties"]["next"]["anyOf"],
        json!([{"$ref": "#/$defs/Tree"}, {"type": "null"}])
    );
}

#[test]
fn what_cannot_be_expressed_names_its_field() {
    fn refusal<T: ToolParams>(provider: riffer_runtime::Provider) -> String {
        for without_strict_mode in [Mcp, Ollama] {
            assert_eq!(T::strict_schema(without_strict_mode), Ok(T::schema()));
        }
        T::strict_schema(provider).unwrap_err().to_string()
    }
    assert_eq!(
        refusal::<Holder<Vec<Holder<BTreeMap<String, u8>>>>>(OpenAiChat),
        "field.field: OpenAI's strict mode cannot express a map"
    );
    assert_eq!(
        refusal::<Holder<Option<Value>>>(Anthropic),
        "field: Anthropic's strict mode cannot express a free-form value"
    );
    assert_eq!(
        refusal::<Holder<(u8, bool)>>(OpenAiChat),
        "field: OpenAI's strict mode cannot express a tuple of different types"
    );
    assert_eq!(
        refusal::<Holder<Tree>>(Anthropic),
        "field: Anthropic's strict mode cannot express a recursive type"
    );
    assert_eq!(
        refusal::<Tree>(Anthropic),
        "next: Anthropic's strict mode cannot express a recursive type"
    );
    assert_eq!(
        refusal::<Vec<u8>>(OpenAiChat),
        "arguments: OpenAI's strict mode cannot express parameters that are not one object"
    );
}

#[test]
fn openai_cannot_leave_a_patch_field_unchanged() {
    assert_eq!(
        Holder::<Option<Option<String>>>::strict_schema(OpenAiChat)
            .unwrap_err()
            .to_string(),
        "field: OpenAI's strict mode cannot express a field for which `null` differs from leaving it out"
    );
    assert_eq!(
        Holder::<Option<Option<String>>>::strict_schema(Anthropic),
        Ok(Holder::<Option<String>>::schema())
    );
}

#[test]
fn a_time_without_an_offset_is_described_after_the_docs() {
    let field = |mut schema: Value| schema["properties"]["field"].take();
    assert_eq!(
        field(Holder::<chrono::NaiveTime>::schema()),
        json!({"type": "string", "description": "The field.\n\nformat: hh:mm:ss without an offset"})
    );
    assert_eq!(
        field(Holder::<Option<chrono::NaiveDateTime>>::strict_schema(OpenAiChat).unwrap())["description"],
        "The field.\n\nformat: YYYY-MM-DDThh:mm:ss without an offset"
    );
}

#[test]
fn a_tag_comes_first_if_maps_keep_order() {
    #[derive(PartialEq, ToolParams)]
    #[serde(tag = "z")]
    enum Internal {
        One { m: Option<bool>, a: bool },
    }
    #[derive(PartialEq, ToolParams)]
    #[serde(tag = "z", content = "a")]
    enum Adjacent {
        One(bool),
    }
    fn check<T: ToolParams>(expected: Value) {
        let keys = |object: &Value| {
            object
                .as_object()
                .unwrap()
                .keys()
                .cloned()
                .collect::<Vec<_>>()
        };
        for provider in [Mcp, OpenAiChat, Anthropic] {
            let root = T::strict_schema(provider).unwrap();
            let holder = Holder::<T>::strict_schema(provider).unwrap();
            assert_eq!(keys(&root["properties"]), keys(&expected));
            assert_eq!(
                keys(&holder["properties"]["field"]["properties"]),
                keys(&expected)
            );
        }
    }
    check::<Internal>(json!({"z": 0, "m": 0, "a": 0}));
    check::<Adjacent>(json!({"z": 0, "a": 0}));
}
