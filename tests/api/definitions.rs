//! What each provider is told about a tool.

mod refusals;

use riffer_runtime::Provider::{
    self, Anthropic, Bedrock, Gemini, Mcp, Ollama, OpenAiChat, OpenAiResponses,
};
use riffer_runtime::dynamic::{Tool, Toolbox};
use riffer_runtime::{ToolParams, ToolSet};
use serde_json::{Map, Value, json};

fn tool(properties: Value) -> Tool {
    Tool::new(
        "run",
        "",
        &json!({"type": "object", "properties": properties}),
    )
    .unwrap()
}

#[test]
fn bedrock_states_strict_only_in_strict_mode_and_ollama_never() {
    #[derive(ToolSet)]
    enum Call {
        Ping,
    }
    let ping = &Call::tools()[0];
    let input =
        json!({"json": {"type": "object", "properties": {}, "additionalProperties": false}});
    assert_eq!(
        ping.definition(Bedrock),
        json!({"toolSpec": {"name": "ping", "inputSchema": input}})
    );
    assert_eq!(
        ping.strict_definition(Bedrock).unwrap(),
        json!({"toolSpec": {"name": "ping", "inputSchema": input, "strict": true}})
    );
    let function = json!({"name": "ping", "parameters": {"type": "object", "properties": {}}});
    assert_eq!(
        ping.definition(Ollama),
        json!({"type": "function", "function": function})
    );
    assert_eq!(
        ping.strict_definition(Ollama).unwrap(),
        ping.definition(Ollama)
    );
}

#[test]
fn a_refused_name_gets_a_stand_in_that_never_changes() {
    let names = |name: &str| {
        let tool = Tool::new(name, "", &json!({})).unwrap();
        [Mcp, OpenAiResponses, Anthropic, Gemini]
            .map(|provider| tool.definition(provider)["name"].take())
    };
    assert_eq!(names("a.b-c"), ["a.b-c", "a_b-c", "a_b-c", "a.b-c"]);
    assert_eq!(names("a b"), ["a_b"; 4]);
    assert_eq!(names("é b"), ["__b_2581ed83"; 4]);
    assert_eq!(names("3d"), ["3d", "3d", "3d", "_3d"]);
    assert_eq!(names(&"a".repeat(64))[1], "a".repeat(64));
    assert_eq!(names(&"a".repeat(65))[1], "a".repeat(55) + "_2dd603ec");
    assert_ne!(names(&"a".repeat(65))[1], names(&"a".repeat(66))[1]);
}

#[test]
fn ollama_gets_references_inlined_and_other_keywords_in_words() {
    #[derive(ToolSet)]
    enum Call {
        Draw { tree: Tree },
    }
    #[derive(ToolParams)]
    struct Tree {
        /// How big.
        #[riffer(default = 1, max = 9)]
        size: u8,
        kids: Vec<Tree>,
    }
    let _ = |Call::Draw { tree }| (tree.size, tree.kids);
    let size =
        json!({"type": "integer", "description": "How big.\n\ndefault: 1, maximum: 9, minimum: 0"});
    let kids = json!({"type": "array", "items": {"type": "object", "description": "like the enclosing Tree"}});
    let tree =
        json!({"type": "object", "properties": {"size": size, "kids": kids}, "required": ["kids"]});
    assert_eq!(
        Call::tools()[0].definition(Ollama)["function"]["parameters"],
        json!({"type": "object", "properties": {"tree": tree}, "required": ["tree"]})
    );

    let env = json!({"type": "object", "title": "Env", "additionalProperties": {"type": "string"}});
    assert_eq!(
        tool(json!({"env": env})).definition(Ollama)["function"]["parameters"]["properties"]["env"],
        json!({"type": "object", "description": r#"additionalProperties: {"type":"string"}"#})
    );
}

#[test]
fn gemini_gets_no_loop_of_required_properties() {
    #[derive(PartialEq, ToolParams)]
    struct Tree {
        name: String,
        kids: Vec<Tree>,
    }
    let schema = Tree::strict_schema(Gemini).unwrap();
    let tree = &schema["$defs"]["Tree"];
    assert_eq!(
        (&schema["required"], &tree["required"]),
        (&json!(["name", "kids"]), &json!(["name"]))
    );
    assert_eq!(tree["properties"]["kids"]["description"], "required");

    let lists = tool(json!({"lists": {"type": "array", "items": {"$ref": "#/properties/lists"}}}));
    assert_eq!(
        lists.definition(Gemini)["parametersJsonSchema"]["$defs"],
        json!({"lists": {"type": "array", "items": {"description": "nests like lists"}}})
    );
}

#[test]
fn a_key_that_anthropic_refuses_is_described_and_is_an_error_in_strict_mode() {
    let tool = tool(json!({"$top": {"type": "integer"}, "a.b": {"type": "string"}}));
    let expected = json!({
        "type": "object",
        "properties": {"a.b": {"type": "string"}},
        "additionalProperties": {},
        "description": r#"also takes the property "$top": {"type":"integer"}"#,
    });
    assert_eq!(tool.definition(Anthropic)["input_schema"], expected);
    assert_eq!(
        tool.strict_definition(Bedrock).unwrap_err().to_string(),
        r#"["$top"]: Bedrock's strict mode cannot express a key other than 1 to 64 ASCII letters, digits, `_`, `.` and `-`"#
    );
    assert!(tool.strict_definition(OpenAiChat).is_ok());
}

#[test]
fn a_foreign_null_is_forced_only_where_it_changes_nothing() {
    let error = |property: Value| {
        tool(json!({"a": property}))
            .strict_definition(OpenAiChat)
            .err()
            .map(|e| e.to_string())
    };
    let patch = "a: OpenAI's strict mode cannot express a field for which `null` differs from leaving it out";
    assert_eq!(error(json!({"type": ["string", "null"]})).unwrap(), patch);
    assert_eq!(error(json!({"enum": ["x", null]})).unwrap(), patch);
    assert_eq!(
        error(json!({"type": ["string", "null"], "default": null})),
        None
    );
    assert_eq!(error(json!({"type": "string"})), None);

    let strict = tool(json!({"a": {"type": ["string", "null"], "default": "x"}}))
        .strict_definition(OpenAiResponses);
    assert_eq!(
        strict.unwrap()["parameters"]["properties"]["a"],
        json!({"anyOf": [{"type": "string"}, {"type": "null"}], "description": "default: \"x\""})
    );
}

#[test]
fn strict_mode_never_closes_an_object_that_is_meant_to_take_anything() {
    let refusal = |schema: Value| {
        Tool::new("run", "", &schema)
            .unwrap()
            .strict_definition(Anthropic)
            .err()
    };
    let path = |schema: Value| refusal(schema).unwrap().path().to_string();
    assert_eq!(
        path(json!({"properties": {"a": {"type": "object", "properties": {}}}})),
        "a"
    );
    assert_eq!(
        path(json!({"properties": {"a": {"type": "string"}}, "required": ["b"]})),
        "b"
    );
    assert_eq!(
        path(json!({"properties": {"a": {"type": "string"}}, "then": {"required": ["b"]}})),
        "arguments"
    );
    assert_eq!(path(json!({"path": "string"})), "arguments");
    assert_eq!(
        (refusal(json!({})), refusal(json!({"type": "object"}))),
        (None, None)
    );
}

#[test]
fn a_list_is_strict_while_the_request_has_room() {
    fn strict(provider: Provider, tools: &[(usize, &Value)]) -> Vec<bool> {
        let mut toolbox = Toolbox::new();
        for (index, &(count, property)) in tools.iter().enumerate() {
            let properties: Map<_, _> = (0..count)
                .map(|key| (key.to_string(), property.clone()))
                .collect();
            toolbox
                .add(tool(properties.into()).renamed(&format!("t{index}")))
                .unwrap();
        }
        toolbox
            .strict_definitions(provider)
            .iter()
            .map(|definition| definition["strict"] == true)
            .collect()
    }
    let text = &json!({"type": "string"});
    let union = &json!({"type": ["string", "number"]});
    let any = &json!({});
    assert_eq!(
        strict(Anthropic, &[(0, text); 21]),
        [[true; 20].as_slice(), &[false]].concat()
    );
    assert_eq!(
        strict(
            Anthropic,
            &[(24, text), (23, text), (2, text), (1, any), (1, text)]
        ),
        [false, true, false, false, true]
    );
    assert_eq!(
        strict(
            Anthropic,
            &[(16, union), (15, union), (2, union), (1, union)]
        ),
        [false, true, false, true]
    );
    assert_eq!(
        strict(
            OpenAiResponses,
            &[(5001, text), (5000, text), (1, any), (30, union)]
        ),
        [false, true, false, true]
    );
}

#[test]
fn a_provider_has_one_name_in_text_and_in_serde() {
    for (provider, name) in [
        (Provider::Mcp, "mcp"),
        (Provider::OpenAiChat, "openai-chat"),
        (Provider::OpenAiResponses, "openai-responses"),
        (Provider::Anthropic, "anthropic"),
        (Provider::Gemini, "gemini"),
        (Provider::Bedrock, "bedrock"),
        (Provider::Ollama, "ollama"),
        (Provider::OpenAiCompatible, "openai-compatible"),
    ] {
        assert_eq!(provider.to_string(), name);
        assert_eq!(name.parse(), Ok(provider));
        assert_eq!(json!(provider), name);
        assert_eq!(
            serde_json::from_value::<Provider>(json!(name)).unwrap(),
            provider
        );
    }
    assert_eq!(
        "openai".parse::<Provider>().unwrap_err().to_string(),
        "expected one of mcp, openai-chat, openai-responses, anthropic, gemini, bedrock, ollama, openai-compatible"
    );
    let error = serde_json::from_value::<Provider>(json!("openai")).unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("unknown variant `openai`, expected one of `mcp`, `openai-chat`")
    );
}

#[test]
fn a_key_that_anthropic_refuses_is_required_only_in_words() {
    let schema = json!({
        "properties": {"$top": {"type": "integer"}, "id": {}},
        "required": ["$top", "id", "$skip"],
    });
    let tool = Tool::new("run", "", &schema).unwrap();
    let expected = json!({
        "type": "object",
        "properties": {"id": {}},
        "required": ["id"],
        "additionalProperties": {},
        "description": r#"also takes the property "$skip": {} (required), also takes the property "$top": {"type":"integer"} (required)"#,
    });
    assert_eq!(tool.definition(Anthropic)["input_schema"], expected);
    assert_eq!(
        tool.definition(Bedrock)["toolSpec"]["inputSchema"]["json"],
        expected
    );
}

#[test]
fn gemini_gets_nothing_beside_a_reference() {
    let list = json!({"$ref": "#/properties/list"});
    let mut described = list.clone();
    described["description"] = "The rest.".into();
    let properties = json!({"bare": list, "described": described, "looped": list});
    let tool =
        tool(json!({"list": {"type": "object", "properties": properties, "required": ["looped"]}}));
    let list = json!({"$ref": "#/$defs/list"});
    assert_eq!(
        tool.definition(Gemini)["parametersJsonSchema"]["$defs"]["list"]["properties"],
        json!({
            "bare": list,
            "described": {"anyOf": [list], "description": "The rest."},
            "looped": {"anyOf": [list], "description": "required"},
        })
    );
}

#[test]
fn names_beyond_ascii_of_one_length_get_stand_ins_that_differ() {
    let mut tools = Toolbox::new();
    let names = ["搜索", "删除", "café", "cafè", "caf_"];
    for name in names {
        tools.add(Tool::new(name, "", &json!({})).unwrap()).unwrap();
    }
    for provider in [Mcp, OpenAiResponses, Anthropic, Gemini] {
        for (name, definition) in names.iter().zip(tools.definitions(provider)) {
            let told = definition["name"].as_str().unwrap();
            assert!(told.is_ascii());
            assert_eq!(tools.get(told).unwrap().name(), *name);
        }
    }
}

#[test]
fn a_structs_docs_are_sent_once() {
    /// Finds notes.
    #[derive(ToolParams)]
    struct Search {}
    #[derive(ToolSet)]
    enum Call {
        Search(Search),
        /// Finds
        Find(Search),
    }
    let tools = Call::tools();
    for provider in [Mcp, OpenAiChat, Anthropic, Bedrock, Gemini, Ollama] {
        for definition in [
            tools[0].definition(provider),
            tools[0].strict_definition(provider).unwrap(),
        ] {
            assert_eq!(definition.to_string().matches("Finds notes.").count(), 1);
        }
    }
    assert_eq!(tools[0].definition(Mcp)["description"], "Finds notes.");
    assert_eq!(tools[0].schema()["description"], "Finds notes.");
    assert_eq!(
        tools[1].definition(Mcp)["inputSchema"]["description"],
        "Finds notes."
    );
}
