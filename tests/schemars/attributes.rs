//! schemars' attributes without its derive, and where they meet riffer's.

use riffer_runtime::{Provider, ToolParams, ToolSet};
use serde_json::{Value, json};

use crate::property;

#[test]
fn a_riffer_key_wins_and_a_types_own_range_holds() {
    #[derive(ToolParams)]
    struct Args {
        /// Third.
        #[schemars(description = "Second.", range(min = 1, max = 5), extend("default" = 2))]
        #[riffer(description = concat!("First", "."), max = 10, default = 3)]
        count: i64,
        #[schemars(range(min = -1, max = 4_000_000_000))]
        byte: u8,
        #[schemars(with = "String", length(min = 1, max = 2))]
        #[riffer(max_len = 9)]
        ids: Vec<u8>,
    }
    let count = json!({"type": "integer", "description": "First.", "minimum": 1, "maximum": 10, "default": 3});
    assert_eq!(property::<Args>("count"), count);
    assert_eq!(
        property::<Args>("byte"),
        json!({"type": "integer", "minimum": 0, "maximum": 255})
    );
    assert_eq!(
        property::<Args>("ids"),
        json!({"type": "string", "minLength": 1, "maxLength": 9})
    );
}

#[test]
fn a_pattern_is_advertised_only_as_ecma_262() {
    static WORD: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| r"\A\w+\z".into());
    #[derive(ToolParams)]
    struct Args {
        #[schemars(pattern(*WORD))]
        word: String,
        /// A name.
        #[schemars(regex(pattern = "(?i)^abc$"))]
        name: String,
    }
    assert_eq!(
        property::<Args>("word"),
        json!({"type": "string", "pattern": r"^\w+$"})
    );
    assert_eq!(
        property::<Args>("name"),
        json!({"type": "string", "description": "A name.\n\npattern: (?i)^abc$"})
    );
}

#[test]
fn extend_stays_in_the_plain_subset() {
    #[derive(ToolParams)]
    #[schemars(extend("additionalProperties" = true, "oneOf" = [{"required": ["id"]}]))]
    struct Args {
        #[schemars(extend("type" = ["integer", "string"], "x-unit" = size_of::<Result<u8, u8>>()))]
        id: Option<u64>,
        #[schemars(extend("const" = "v1"))]
        version: String,
        #[schemars(extend("type" = "array"), title = "Sizes")]
        sizes: Vec<bool>,
        #[schemars(extend("type" = "object"))]
        data: Value,
    }
    let expected = json!({
        "type": "object",
        "description": r#"oneOf: [{"required":["id"]}]"#,
        "properties": {
            "id": {"anyOf": [{"type": "integer", "minimum": 0}, {"type": "string"}], "x-unit": 2},
            "version": {"type": "string", "enum": ["v1"]},
            "sizes": {"type": "array", "items": {"type": "boolean"}, "title": "Sizes"},
            "data": {"type": "object"},
        },
        "required": ["version", "sizes", "data"],
        "additionalProperties": {},
    });
    assert_eq!(Args::schema(), expected);
}

#[test]
fn no_key_is_an_error() {
    #[derive(ToolParams)]
    #[schemars(crate = "elsewhere", rename = "Other", !from, inline, deny_unknown_fields, not_yet(1, 2), 5, = ,)]
    #[schemars]
    #[schemars(default = "Default::default")]
    struct Args {
        #[schemars(transform = nowhere::<u8, u8>, range(), length(min), with = 1, with = "<", rename = "b", example = "paris")]
        #[schemars(
            description = "Kept.",
            extend(),
            extend(1),
            regex(),
            pattern(),
            inner(email),
            range(min = 1)
        )]
        a: String,
        #[schemars(skip, schema_with = "nowhere")]
        b: Pair,
    }
    #[derive(ToolParams)]
    struct Pair(#[schemars(description = "Left.", skip)] u8, u8);
    assert_eq!(
        property::<Args>("a"),
        json!({"type": "string", "description": "Kept.", "examples": ["paris"]})
    );
}

#[test]
fn code_that_needs_schemars_own_bounds_is_left_out() {
    use schemars::{JsonSchema, Schema, SchemaGenerator};

    fn of<T: JsonSchema>(generator: &mut SchemaGenerator) -> Schema {
        T::json_schema(generator)
    }
    #[derive(JsonSchema)]
    struct Bounded<T: JsonSchema>(T);
    #[derive(JsonSchema, ToolParams)]
    #[schemars(bound = "T: JsonSchema + Default + serde::Serialize")]
    struct Args<T, const N: usize> {
        #[schemars(schema_with = "of::<T>", example = T::default(), description = T::schema_name())]
        first: T,
        #[schemars(with = "Bounded<T>", length(max = N))]
        rest: Vec<T>,
    }
    assert_eq!(
        property::<Args<bool, 2>>("first"),
        json!({"type": "boolean"})
    );
    assert_eq!(
        property::<Args<bool, 2>>("rest"),
        json!({"type": "array", "items": {"type": "boolean"}, "maxItems": 2})
    );
}

#[test]
fn a_flattened_struct_describes_a_parent_without_docs() {
    /// Pages.
    #[derive(ToolParams)]
    struct Paging {}
    #[derive(ToolParams)]
    struct Bare {
        #[serde(flatten)]
        paging: Paging,
    }
    #[derive(ToolSet)]
    enum Call {
        List(Bare),
        #[schemars(description = "Counts.".to_owned(), example = json!({}))]
        Count(Bare),
    }
    assert_eq!(Bare::schema()["description"], "Pages.");
    let tools = Call::tools();
    assert_eq!(
        [tools[0].description(), tools[1].description()],
        ["Pages.", "Counts."]
    );
    assert_eq!(
        tools[1].definition(Provider::Mcp)["inputSchema"]["examples"],
        json!([{}])
    );
}

#[test]
fn what_is_skipped_is_not_in_the_signature_either() {
    #[derive(Debug, ToolParams)]
    enum Mode {
        Fast,
        #[schemars(skip)]
        Secret,
    }
    #[derive(Debug, ToolParams)]
    struct Args {
        mode: Mode,
        #[schemars(skip)]
        token: Option<String>,
    }
    let feedback = Args::from_json("{}").unwrap_err().feedback_with_signature();
    assert_eq!(
        feedback.lines().last(),
        Some(r#"Expected: {"mode": "Fast"}"#)
    );
}
