//! What is advertised for a value that serde reads.

use riffer_runtime::ToolParams;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

use crate::property;

fn deserialize<'de, D: Deserializer<'de>, T: Deserialize<'de>>(value: D) -> Result<T, D::Error> {
    T::deserialize(value)
}

#[derive(Debug, Deserialize)]
struct Opaque(bool);

#[derive(Debug, Deserialize, JsonSchema)]
struct Described(bool);

#[test]
fn the_first_source_that_is_there_is_advertised() {
    fn own() -> Value {
        json!({"type": "number"})
    }
    fn generated(_: &SchemaGenerator) -> Schema {
        json_schema!({"type": ["integer", "string"]})
    }
    #[derive(Debug, ToolParams)]
    struct Args {
        #[riffer(serde, schema = own)]
        #[schemars(with = "String")]
        schema: bool,
        #[serde(deserialize_with = "deserialize")]
        #[schemars(schema_with = "generated")]
        schema_with: bool,
        #[serde(with = "self")]
        #[schemars(with = "str")]
        with: bool,
        #[serde(default, deserialize_with = "deserialize")]
        shape: Option<Vec<String>>,
        #[riffer(serde)]
        json_schema: Described,
        #[riffer(serde)]
        neither: Opaque,
        #[serde(with = "self")]
        module: bool,
        #[riffer(serde)]
        #[schemars(with = "Opaque")]
        unknown: bool,
    }
    let expected = json!({
        "schema": {"type": "number"},
        "schema_with": {"anyOf": [{"type": "integer"}, {"type": "string"}]},
        "with": {"type": "string"},
        "shape": {"type": "array", "items": {"type": "string"}},
        "json_schema": {"type": "boolean"},
        "neither": {},
        "module": {},
        "unknown": {},
    });
    assert_eq!(Args::schema()["properties"], expected);

    let feedback = Args::from_json("{}").unwrap_err().feedback_with_signature();
    let start = r#"Expected: {"schema": number, "schema_with": integer | string, "with": string, "shape"?: [string], "#;
    assert!(
        feedback.contains(&format!(r#"{start}"json_schema": boolean, "neither": any"#)),
        "{feedback}"
    );
}

#[test]
fn a_whole_type_that_serde_reads_advertises_its_json_schema() {
    /// A switch.
    #[derive(Deserialize, JsonSchema, ToolParams)]
    #[riffer(serde)]
    struct Switch(bool);
    assert_eq!(
        Switch::schema(),
        json!({"type": "boolean", "description": "A switch."})
    );
}

#[test]
fn a_type_parameter_is_advertised_if_it_is_known_to_have_a_shape() {
    #[derive(ToolParams)]
    struct Args<T, U> {
        plain: T,
        #[riffer(serde)]
        same: Vec<T>,
        #[riffer(serde)]
        other: U,
    }
    assert_eq!(
        property::<Args<bool, Opaque>>("same"),
        json!({"type": "array", "items": {"type": "boolean"}})
    );
    assert_eq!(property::<Args<bool, Opaque>>("other"), json!({}));
}

#[test]
fn definitions_of_one_name_stay_apart() {
    mod foreign {
        #[derive(serde::Deserialize, schemars::JsonSchema)]
        pub struct Tree {
            pub up: Option<Box<Tree>>,
        }
    }
    #[derive(Deserialize, ToolParams)]
    struct Tree {
        #[serde(deserialize_with = "deserialize")]
        down: Vec<Tree>,
        #[riffer(serde)]
        other: Option<foreign::Tree>,
    }
    let validator = jsonschema::validator_for(&Tree::schema()).unwrap();
    assert!(validator.is_valid(&json!({"down": [{"down": [], "other": {"up": {"up": {}}}}]})));
    assert!(!validator.is_valid(&json!({"down": [{"up": {}}]})));
    assert!(!validator.is_valid(&json!({"down": [], "other": {"up": {"up": 1}}})));
    assert!(
        Tree::from_json("{}")
            .err()
            .unwrap()
            .feedback_with_signature()
            .contains(r#"Expected: {"down": ["#)
    );
}

#[test]
fn a_struct_with_a_flattened_enum_is_still_an_object() {
    #[derive(Debug, PartialEq, Deserialize, JsonSchema)]
    #[serde(tag = "by")]
    enum Key {
        Id { id: u8 },
        Name { name: String },
    }
    #[derive(Debug, PartialEq, Deserialize, JsonSchema, ToolParams)]
    #[riffer(serde)]
    struct Find {
        /// Whether to look in the trash.
        trash: bool,
        #[serde(flatten)]
        key: Key,
    }
    assert_eq!(Find::schema()["type"], "object");
    crate::compare::assert_nothing_is_lost::<Find>();
    let find = Find::from_json(r#"{"trash": true, "by": "Id", "id": 1}"#).unwrap();
    assert_eq!(
        find,
        Find {
            trash: true,
            key: Key::Id { id: 1 }
        }
    );
}
