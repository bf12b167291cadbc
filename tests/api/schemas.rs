use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroI8;

use riffer_runtime::ToolParams;
use serde_json::{Value, json};

#[test]
fn field_types() {
    let byte = json!({"type": "integer", "minimum": 0, "maximum": 255});
    let pairs = [
        (u8::schema(), byte.clone()),
        (u64::schema(), json!({"type": "integer", "minimum": 0})),
        (i64::schema(), json!({"type": "integer"})),
        (f32::schema(), json!({"type": "number"})),
        (
            char::schema(),
            json!({"type": "string", "minLength": 1, "maxLength": 1}),
        ),
        (
            uuid::Uuid::schema(),
            json!({"type": "string", "format": "uuid"}),
        ),
        (Value::schema(), json!({})),
        (
            BTreeSet::<u8>::schema(),
            json!({"type": "array", "items": byte, "uniqueItems": true}),
        ),
        (
            <(u8, u8)>::schema(),
            json!({"type": "array", "items": byte, "minItems": 2, "maxItems": 2}),
        ),
        (
            Vec::<Option<u8>>::schema(),
            json!({"type": "array", "items": {"anyOf": [byte, {"type": "null"}]}}),
        ),
        (
            BTreeMap::<String, u8>::schema(),
            json!({"type": "object", "additionalProperties": byte}),
        ),
        (
            NonZeroI8::schema(),
            json!({"anyOf": [{"type": "integer", "minimum": -128, "maximum": -1}, {"type": "integer", "minimum": 1, "maximum": 127}]}),
        ),
    ];
    pairs
        .into_iter()
        .for_each(|(schema, expected)| assert_eq!(schema, expected));
}

#[test]
fn docs_defaults_and_constraints_but_never_recovery() {
    /// How to sort.
    #[derive(PartialEq, ToolParams)]
    enum Order {
        /// Latest first.
        New,
        Old,
    }
    /// First line.
    /// Second line.
    #[doc = concat!(" From a ", "macro.")]
    #[derive(PartialEq, ToolParams)]
    #[riffer(recover = "lossless")]
    struct Call {
        /// For developers.
        #[riffer(
            description = "For the model.",
            default = "a\"b",
            pattern = "^a",
            format = "email",
            alias = "mail"
        )]
        to: String,
        #[riffer(default = -0.5, min = -1, max = 2.5)]
        rate: f64,
        #[riffer(one_or_many, min_len = 1)]
        flags: Vec<bool>,
        order: Option<Order>,
    }
    let expected = json!({
        "type": "object",
        "description": "First line.\nSecond line.\nFrom a macro.",
        "properties": {
            "to": {"type": "string", "description": "For the model.", "default": "a\"b", "pattern": "^a", "format": "email"},
            "rate": {"type": "number", "default": -0.5, "minimum": -1, "maximum": 2.5},
            "flags": {"type": "array", "items": {"type": "boolean"}, "minItems": 1},
            "order": {"type": "string", "enum": ["New", "Old"], "description": "How to sort.\n\n- New: Latest first.\n- Old"},
        },
        "required": ["flags"],
        "additionalProperties": false,
    });
    assert_eq!(Call::schema(), expected);
}

#[test]
fn only_recursion_uses_defs_and_each_instance_has_its_own() {
    #[derive(PartialEq, ToolParams)]
    struct List<T> {
        value: T,
        next: Option<Box<List<T>>>,
    }
    let schema = <(List<bool>, List<String>)>::schema();
    assert_eq!(
        schema["prefixItems"],
        json!([{"$ref": "#/$defs/List"}, {"$ref": "#/$defs/List2"}])
    );
    assert_eq!(
        schema["$defs"]["List2"]["properties"],
        json!({"value": {"type": "string"}, "next": {"$ref": "#/$defs/List2"}})
    );
    assert_eq!(List::<bool>::schema()["type"], "object");
}

#[test]
fn a_tagged_enum_is_merged_only_at_the_root() {
    #[derive(PartialEq, ToolParams)]
    #[serde(tag = "op", rename_all = "lowercase")]
    enum Edit {
        /// Writes a file.
        Put {
            path: String,
            force: Option<bool>,
        },
        Undo {
            path: bool,
        },
    }
    let op = json!({"type": "string", "enum": ["put", "undo"], "description": "- put: Writes a file. Takes path, force (optional).\n- undo: Takes path."});
    let properties = json!({"op": op, "path": {"anyOf": [{"type": "string"}, {"type": "boolean"}]}, "force": {"type": "boolean"}});
    assert_eq!(
        Edit::schema(),
        json!({"type": "object", "properties": properties, "required": ["op"], "additionalProperties": false})
    );
    assert_eq!(
        Vec::<Edit>::schema()["items"]["anyOf"][1]["required"],
        json!(["op", "path"])
    );
}

#[test]
fn properties_are_in_declaration_order_if_maps_keep_order() {
    #[derive(PartialEq, ToolParams)]
    struct Middle {
        m: bool,
    }
    #[derive(PartialEq, ToolParams)]
    struct Call {
        z: bool,
        #[serde(flatten)]
        middle: Middle,
        a: bool,
    }
    let keys = |object: &Value| {
        object
            .as_object()
            .unwrap()
            .keys()
            .cloned()
            .collect::<Vec<_>>()
    };
    let strict = Call::strict_schema(riffer_runtime::Provider::OpenAiChat).unwrap();
    for schema in [Call::schema(), strict] {
        assert_eq!(
            keys(&schema["properties"]),
            keys(&json!({"z": 0, "m": 0, "a": 0}))
        );
    }
}

#[test]
fn a_type_that_is_repeated_too_much_goes_into_defs() {
    #[derive(PartialEq, ToolParams)]
    struct Leaf(Option<bool>);
    macro_rules! levels {
        ($last:ident) => {};
        ($outer:ident $inner:ident $($rest:ident)*) => {
            #[derive(PartialEq, ToolParams)]
            struct $outer {
                a: Box<$inner>,
                b: Vec<$inner>,
            }
            levels!($inner $($rest)*);
        };
    }
    levels!(A B C D E F G H I J K L M N O P Leaf);
    assert_eq!(N::schema().get("$defs"), None);

    let schema = A::schema();
    assert!(
        schema.to_string().len() < 64 << 10,
        "{}",
        schema.to_string().len()
    );
    let call = |leaf: Value| {
        (0..15).fold(
            json!({"b": [leaf]}),
            |inner, _| json!({"a": inner, "b": []}),
        )
    };
    let validator = jsonschema::validator_for(&schema).unwrap();
    assert!(validator.is_valid(&call(json!(null))) && !validator.is_valid(&call(json!(1))));
    assert!(
        A::strict_schema(riffer_runtime::Provider::Anthropic)
            .unwrap()
            .to_string()
            .len()
            < 64 << 10
    );
}

#[test]
fn the_definitions_of_foreign_schemas_never_collide() {
    #[derive(PartialEq, ToolParams)]
    struct Node {
        #[riffer(serde, schema = nested::<true>)]
        lists: Value,
        #[riffer(serde, schema = nested::<false>)]
        maps: Value,
        next: Option<Box<Node>>,
    }
    fn nested<const LIST: bool>() -> Value {
        let (kind, inner) = if LIST {
            ("array", "items")
        } else {
            ("object", "additionalProperties")
        };
        let node = json!({"$ref": "#/definitions/Node"});
        json!({"allOf": [node], "definitions": {"Node": {"type": kind, inner: node}}})
    }
    let schema = Node::schema();
    assert_eq!(schema["$defs"].as_object().unwrap().len(), 3);
    let validator = jsonschema::validator_for(&schema).unwrap();
    let call = |next: Value| json!({"lists": [[]], "maps": {"a": {}}, "next": next});
    assert!(validator.is_valid(&call(json!({"lists": [[[]]], "maps": {}}))));
    assert!(!validator.is_valid(&call(json!({"lists": [{}], "maps": {}}))));
    assert!(!validator.is_valid(&call(json!({"lists": [], "maps": {"a": []}}))));
}

#[test]
fn the_docs_of_a_tuples_fields_are_listed() {
    #[derive(Debug, PartialEq, ToolParams)]
    struct Point(
        /// Latitude.
        f64,
        #[schemars(description = format!("Longitude, up to {}.", 180))] f64,
        f64,
    );
    #[derive(Debug, PartialEq, ToolParams)]
    struct Go {
        /// Where.
        to: Point,
    }
    let schema = Go::strict_schema(riffer_runtime::Provider::OpenAiChat).unwrap();
    assert_eq!(
        schema["properties"]["to"]["description"],
        "Where.\n\n- [0]: Latitude.\n- [1]: Longitude, up to 180."
    );
    assert_eq!(
        Go::from_json(r#"{"to": "[1, 2, 3]"}"#).unwrap().to,
        Point(1.0, 2.0, 3.0)
    );
}

#[test]
fn rules_narrow_each_branch_and_item_that_they_are_about() {
    #[derive(ToolParams)]
    #[expect(dead_code)]
    struct Args {
        #[riffer(min = 0.5, max = 9.5)]
        step: NonZeroI8,
        #[schemars(inner(length(max = 2)))]
        rows: Vec<BTreeMap<String, bool>>,
        #[schemars(inner(required))]
        flags: Vec<Option<bool>>,
    }

    let row =
        json!({"type": "object", "additionalProperties": {"type": "boolean"}, "maxProperties": 2});
    let expected = json!({
        "step": {"type": "integer", "minimum": 1, "maximum": 9},
        "rows": {"type": "array", "items": row},
        "flags": {"type": "array", "items": {"type": "boolean"}},
    });
    assert_eq!(Args::schema()["properties"], expected);
}

#[test]
fn a_rule_on_a_recursive_type_stands_beside_its_reference() {
    #[derive(ToolParams)]
    struct Nest(Vec<Nest>);
    #[derive(ToolParams)]
    #[expect(dead_code)]
    struct Args {
        #[riffer(max_len = 2)]
        nest: Nest,
    }

    let schema = Args::schema();
    assert_eq!(schema["properties"]["nest"]["$ref"], "#/$defs/Nest");
    assert_eq!(schema["properties"]["nest"]["maxItems"], 2);
    assert_eq!(schema["$defs"]["Nest"].get("maxItems"), None);
    let strict = Args::strict_schema(riffer_runtime::Provider::OpenAiChat).unwrap();
    assert_eq!(
        strict["properties"]["nest"],
        json!({"anyOf": [{"$ref": "#/$defs/Nest"}], "description": "maxItems: 2"})
    );
}
