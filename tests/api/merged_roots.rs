//! Enums as a tool's parameters, which providers want as one object.

use riffer_runtime::Provider::{Anthropic, OpenAiChat};
use riffer_runtime::{Lossless, ToolParams, ToolSet};
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

fn present<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Option<String>>, D::Error> {
    Option::deserialize(value).map(Some)
}

#[derive(PartialEq, ToolParams)]
#[serde(tag = "op", rename_all = "lowercase")]
enum Edit {
    /// Writes a file
    Put {
        #[riffer(default = true)]
        force: bool,
    },
    #[schemars(title = "Removal", example = json!({"op": "remove"}))]
    Remove {
        #[riffer(default = false)]
        force: bool,
    },
    Move {
        #[riffer(default = false)]
        force: bool,
    },
}

fn force(put: &str, others: &str) -> Value {
    json!({"anyOf": [
        {"type": "boolean", "default": true, "description": put},
        {"type": "boolean", "default": false, "description": others},
    ]})
}

#[test]
fn a_default_that_differs_between_variants_names_them() {
    assert_eq!(
        Edit::schema()["properties"]["force"],
        force("for put", "for remove or move")
    );
}

#[test]
fn the_tag_says_all_that_a_variant_said() {
    let expected = "- put: Writes a file. Takes force (optional).\n\
        - remove: examples: [{\"op\":\"remove\"}], title: Removal. Takes force (optional).\n\
        - move: Takes force (optional).";
    assert_eq!(Edit::schema()["properties"]["op"]["description"], expected);
}

#[test]
fn an_enum_inside_a_variant_keeps_its_docs() {
    #[derive(PartialEq, ToolParams)]
    #[serde(tag = "on", rename_all = "lowercase")]
    enum Call {
        /// Changes a file.
        File(Edit),
        Nothing,
    }
    let properties = &Call::schema()["properties"];
    let listed = properties["on"]["description"].as_str().unwrap();
    let start = "- file: Changes a file. One of:\n  - Writes a file. Takes op: \"put\", force (optional).\n";
    assert!(
        listed.starts_with(start) && listed.ends_with("\n- nothing"),
        "{listed}"
    );
    assert_eq!(
        properties["force"],
        force("for file/put", "for file/remove or file/move")
    );
}

#[test]
fn a_patch_field_is_found_beside_another_variants_field_of_its_name() {
    #[derive(PartialEq, ToolParams)]
    #[serde(tag = "op")]
    enum Tagged {
        Create {
            owner: Option<String>,
        },
        Update {
            #[serde(default, deserialize_with = "present")]
            owner: Option<Option<String>>,
        },
    }
    #[derive(PartialEq, ToolParams)]
    #[serde(tag = "op")]
    enum Outer {
        Either(Untagged),
    }
    #[derive(PartialEq, ToolParams)]
    #[serde(untagged)]
    enum Untagged {
        Create {
            owner: String,
        },
        Update {
            id: u8,
            #[serde(default, deserialize_with = "present")]
            owner: Option<Option<String>>,
        },
    }
    #[derive(PartialEq, ToolSet)]
    enum Call {
        Tagged(Tagged),
        Outer(Outer),
    }
    for tool in Call::tools() {
        assert_eq!(
            tool.strict_definition(OpenAiChat).unwrap_err().to_string(),
            "owner: OpenAI's strict mode cannot express a field for which `null` differs from leaving it out"
        );
        assert!(
            !tool
                .strict_definition(Anthropic)
                .unwrap()
                .to_string()
                .contains("$patch")
        );
    }
}

#[test]
fn a_choice_of_objects_states_its_type_as_mcp_requires() {
    #[derive(PartialEq, ToolParams)]
    #[serde(untagged)]
    #[schemars(extend("type" = "object"))]
    enum Find {
        ById { id: u8 },
        ByName { name: String },
    }
    assert_eq!(
        schemars::schema_for!(Lossless<Find>).as_value()["type"],
        "object"
    );
    assert_eq!(
        Find::strict_schema(Anthropic).unwrap_err().to_string(),
        "arguments: Anthropic's strict mode cannot express parameters that are not one object"
    );
}
