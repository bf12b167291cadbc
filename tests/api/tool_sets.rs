use std::collections::BTreeMap;

use riffer_runtime::{Input, Options, Provider, ToolParams, ToolSet};
use serde_json::{Map, Value, json};

/// Adds parts to a note.
#[derive(Debug, PartialEq, serde::Serialize, ToolParams)]
struct AddParts {
    parts: Vec<u8>,
}

#[derive(Debug, PartialEq, ToolSet)]
enum Call {
    AddParts(Box<AddParts>),
    /// Finds notes.
    ///
    ///     indented
    #[riffer(rename = "search", alias = "find", recover = "lossless")]
    Find {
        limit: Option<u8>,
    },
    SetEnv(BTreeMap<String, String>),
    ListNotes,
}

#[test]
fn arguments_arrive_in_any_form() {
    let expected = Call::AddParts(Box::new(AddParts { parts: vec![1] }));
    let value = json!({"parts": "[1]"});
    let text: String = value.to_string();
    let map: Option<Map<String, Value>> = value.as_object().cloned();
    let inputs: [Input<'_>; 7] = [
        (&text).into(),
        Some(text.as_str()).into(),
        (&value).into(),
        Some(&value).into(),
        (&map).into(),
        map.as_ref().into(),
        Input::Reply(&text),
    ];
    for input in inputs {
        assert_eq!(
            Call::from_call("add_parts", input).unwrap(),
            expected,
            "{input:?}"
        );
    }
    assert_eq!(
        Call::from_call("list_notes", &None::<Value>).unwrap(),
        Call::ListNotes
    );
    assert_eq!(
        Call::from_call("list_notes", "null").unwrap().name(),
        "list_notes"
    );
}

#[test]
fn a_variants_level_is_the_roots() {
    let parsed =
        Call::from_call_with("find", r#"{"args": {"limit": "1",}}"#, &Options::new()).unwrap();
    assert_eq!(
        (parsed.value.name(), parsed.value),
        ("search", Call::Find { limit: Some(1) })
    );
    assert_eq!(parsed.recoveries.len(), 3);
}

#[test]
fn a_tool_name_is_never_guessed() {
    let error = Call::from_call("ListNotes", "{").unwrap_err();
    assert_eq!(
        (error.is_unknown_tool(), error.to_string().as_str()),
        (
            true,
            r#"unknown tool "ListNotes", did you mean "list_notes"?"#
        )
    );
    let error = Call::from_call(&"x".repeat(80), "{}").unwrap_err();
    let known = r#""add_parts", "search", "set_env", "list_notes""#;
    assert_eq!(
        error.to_string(),
        format!(
            r#"unknown tool "{}", expected one of {known}"#,
            "x".repeat(64)
        )
    );
    assert!(
        !Call::from_call("search", "{")
            .unwrap_err()
            .is_unknown_tool()
    );
}

#[test]
fn descriptions_come_from_the_variant_or_else_its_type() {
    let tools = Call::tools();
    let described: Vec<_> = tools
        .iter()
        .map(|tool| (tool.name(), tool.description()))
        .collect();
    let search = "Finds notes.\n\n    indented";
    assert_eq!(
        described,
        [
            ("add_parts", "Adds parts to a note."),
            ("search", search),
            ("set_env", ""),
            ("list_notes", "")
        ]
    );
    assert_eq!(tools[0].schema(), AddParts::schema());
    assert_eq!(
        tools[3].schema(),
        json!({"type": "object", "properties": {}, "additionalProperties": false})
    );
}

#[test]
fn definitions_have_each_providers_layout() {
    let tool = &Call::tools()[0];
    let name = "add_parts";
    let description = "Adds parts to a note.";
    for strict in [false, true] {
        // The struct's docs are the tool's description, and are not repeated in its schema.
        let undescribed = |mut schema: Value| {
            let docs = schema.as_object_mut().unwrap().remove("description");
            assert_eq!(docs.unwrap(), description);
            schema
        };
        let layout = |provider, schema: Value| match provider {
            Provider::Mcp => {
                json!({"name": name, "description": description, "inputSchema": schema})
            }
            Provider::OpenAiChat => {
                json!({"type": "function", "function": {"name": name, "description": description, "parameters": schema, "strict": strict}})
            }
            Provider::OpenAiResponses => {
                json!({"type": "function", "name": name, "description": description, "parameters": schema, "strict": strict})
            }
            Provider::Anthropic if strict => {
                json!({"name": name, "description": description, "input_schema": schema, "strict": true})
            }
            Provider::Anthropic => {
                json!({"name": name, "description": description, "input_schema": schema})
            }
            _ => json!({"name": name, "description": description, "parametersJsonSchema": schema}),
        };
        for provider in [
            Provider::Mcp,
            Provider::OpenAiChat,
            Provider::OpenAiResponses,
            Provider::Anthropic,
            Provider::Gemini,
        ] {
            match strict {
                true => assert_eq!(
                    tool.strict_definition(provider).unwrap(),
                    layout(
                        provider,
                        undescribed(AddParts::strict_schema(provider).unwrap())
                    )
                ),
                false => assert_eq!(
                    tool.definition(provider),
                    layout(provider, undescribed(AddParts::schema()))
                ),
            }
        }
    }
}

#[test]
fn a_generic_set_with_serde_attributes() {
    #[derive(Debug, PartialEq, serde::Serialize, ToolSet)]
    #[serde(
        tag = "name",
        content = "arguments",
        rename_all = "kebab-case",
        rename_all_fields = "camelCase"
    )]
    enum Generic<T> {
        PutMany { new_items: Vec<T> },
        RunOne(T),
    }
    let call = Generic::<AddParts>::from_call("put-many", r#"{"newItems": "[]"}"#).unwrap();
    assert_eq!(
        json!(call),
        json!({"name": call.name(), "arguments": {"newItems": []}})
    );
}
