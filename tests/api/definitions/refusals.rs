//! One test for each thing that a provider refuses.

use riffer_runtime::Provider::{
    self, Anthropic, Bedrock, Gemini, Ollama, OpenAiChat, OpenAiCompatible, OpenAiResponses,
};
use riffer_runtime::dynamic::{Call, Tool, Toolbox};
use riffer_runtime::{Options, ToolSet};
use serde_json::{Map, Value, json};

fn holding(property: &Value) -> Tool {
    Tool::new(
        "run",
        "",
        &json!({"type": "object", "properties": {"a": property}, "required": ["a"]}),
    )
    .unwrap()
}

fn property_in(definition: &Value) -> Value {
    let roots = [
        "/function/parameters",
        "/parameters",
        "/input_schema",
        "/toolSpec/inputSchema/json",
    ];
    roots
        .iter()
        .find_map(|root| definition.pointer(root))
        .unwrap()["properties"]["a"]
        .clone()
}

fn plain(provider: Provider, property: &Value) -> Value {
    property_in(&holding(property).definition(provider))
}

fn strict(provider: Provider, property: &Value) -> Value {
    property_in(&holding(property).strict_definition(provider).unwrap())
}

fn matching(pattern: &str) -> Value {
    json!({"type": "string", "pattern": pattern})
}

fn described(type_name: &str, description: &str) -> Value {
    json!({"type": type_name, "description": description})
}

fn described_pattern(pattern: &str) -> Value {
    described("string", &format!("pattern: {pattern}"))
}

fn every_type() -> Vec<Value> {
    let bare = |name| json!({"type": name});
    let array = json!({"type": "array", "items": {}});
    vec![
        bare("string"),
        bare("number"),
        bare("boolean"),
        bare("object"),
        array,
        bare("null"),
    ]
}

#[test]
fn openai_gets_no_property_look_around_named_group_or_braced_code_in_any_mode() {
    for provider in [OpenAiChat, OpenAiResponses] {
        for pattern in [
            r"\p{L}",
            "^(?!a)",
            "(?<=a)b",
            "(?<year>a)",
            r"\u{41}",
            r"[\u{41}]",
        ] {
            assert_eq!(
                plain(provider, &matching(pattern)),
                described_pattern(pattern)
            );
            assert_eq!(
                strict(provider, &matching(pattern)),
                described_pattern(pattern)
            );
        }
        for pattern in [r"^(?:\u0041)\b", r"\\u{2}", r"[(?=]"] {
            assert_eq!(plain(provider, &matching(pattern)), matching(pattern));
            assert_eq!(strict(provider, &matching(pattern)), matching(pattern));
        }
    }
}

#[test]
fn openai_gets_a_back_reference_only_outside_strict_mode() {
    assert_eq!(plain(OpenAiChat, &matching(r"(a)\1")), matching(r"(a)\1"));
    assert_eq!(
        strict(OpenAiChat, &matching(r"(a)\1")),
        described_pattern(r"(a)\1")
    );
}

#[test]
fn strict_openai_gets_no_quote_or_line_break_in_an_enum() {
    for (value, words) in [
        ("5\"", r#"enum: ["a","5\""]"#),
        ("x\ny", r#"enum: ["a","x\ny"]"#),
    ] {
        let given = json!({"enum": ["a", value]});
        assert_eq!(strict(OpenAiChat, &given), described("string", words));
        assert_eq!(plain(OpenAiChat, &given), given);
    }
}

#[test]
fn openai_is_strict_within_its_limits_on_characters() {
    let is_strict = |property: Value| {
        let mut tools = Toolbox::new();
        tools.add(holding(&property)).unwrap();
        tools.strict_definitions(OpenAiResponses)[0]["strict"] == true
    };
    let names = |count: usize, len: usize| (0..count).map(move |n| format!("{n:é>len$}"));
    let choice = |count, len| json!({"enum": names(count, len).collect::<Vec<_>>()});
    assert!(is_strict(choice(300, 50)));
    assert!(!is_strict(choice(301, 50)));
    assert!(is_strict(choice(250, 100)));
    // The key `a` is one more character.
    assert!(is_strict(choice(1, 60_000)));
    assert!(!is_strict(choice(2, 60_000)));
    let object = |count| {
        let properties: Map<_, _> = names(count, 100)
            .map(|key| (key, json!({"type": "string"})))
            .collect();
        json!({"type": "object", "properties": properties})
    };
    assert!(is_strict(object(1199)));
    assert!(!is_strict(object(1200)));
}

#[test]
fn strict_anthropic_gets_only_simple_patterns() {
    for pattern in ["(?=a)", "(?<n>a)", r"\x41", r"(a)\1", r"[\p{L}]", "a{101}"] {
        assert_eq!(
            strict(Anthropic, &matching(pattern)),
            described_pattern(pattern)
        );
        assert_eq!(plain(Anthropic, &matching(pattern)), matching(pattern));
    }
    assert_eq!(
        strict(Anthropic, &matching(r"^(?:\d\.){1,100}$")),
        matching(r"^(?:\d\.){1,100}$")
    );
}

#[test]
fn strict_anthropic_gets_only_scalars_in_an_enum() {
    let pairs = json!({"type": "array", "items": {"type": "integer"}, "enum": [[1, 2]]});
    let expected =
        json!({"type": "array", "items": {"type": "integer"}, "description": "enum: [[1,2]]"});
    assert_eq!(strict(Anthropic, &pairs), expected);
    assert_eq!(strict(Bedrock, &pairs), expected);
    assert_eq!(plain(Anthropic, &pairs), pairs);
}

#[test]
fn strict_modes_get_only_the_formats_that_they_know() {
    let formatted = |format| json!({"type": "string", "format": format});
    for provider in [OpenAiChat, Anthropic] {
        assert_eq!(strict(provider, &formatted("date")), formatted("date"));
        assert_eq!(
            strict(provider, &formatted("color")),
            described("string", "format: color")
        );
    }
}

#[test]
fn ollama_gets_the_roots_description_in_the_tools() {
    let schema = json!({"type": "object", "description": "Finds.", "minProperties": 1});
    let parameters = json!({"type": "object", "properties": {}});
    for (own, joined) in [
        ("", "Finds.\n\nminProperties: 1"),
        ("Finds.", "Finds.\n\nminProperties: 1"),
        ("Find", "Find\n\nFinds.\n\nminProperties: 1"),
    ] {
        assert_eq!(
            Tool::new("run", own, &schema).unwrap().definition(Ollama),
            json!({"type": "function", "function": {"name": "run", "description": joined, "parameters": parameters}})
        );
    }
}

#[test]
fn every_branch_has_a_type_for_ollama_and_compatible_servers() {
    let inner = json!({"description": "An id.", "anyOf": [{"type": "integer"}, {"type": "null"}]});
    let expected = [
        json!({"type": "string", "enum": ["x"]}),
        described("integer", "An id."),
        described("null", "An id."),
    ];
    for provider in [Ollama, OpenAiCompatible] {
        assert_eq!(
            plain(provider, &json!({"anyOf": [{"const": "x"}, inner]})),
            json!({"anyOf": expected})
        );
        assert_eq!(
            plain(provider, &json!({"anyOf": [{}, {"type": "null"}]})),
            json!({"anyOf": every_type()})
        );
    }
}

#[test]
fn a_compatible_server_gets_chats_layout_and_is_never_strict() {
    let tool = Tool::new("3d.render", "Draws.", &json!({})).unwrap();
    let parameters = json!({"type": "object", "properties": {}});
    let function = json!({"name": "_3d_render", "description": "Draws.", "parameters": parameters});
    assert_eq!(
        tool.definition(OpenAiCompatible),
        json!({"type": "function", "function": function})
    );
    assert_eq!(
        tool.strict_definition(OpenAiCompatible).unwrap(),
        tool.definition(OpenAiCompatible)
    );
}

#[test]
fn a_compatible_server_gets_patterns_and_lengths_in_words() {
    let item = json!({"type": "string", "pattern": "^a$", "maxLength": 2000});
    let given = json!({"type": "array", "items": item, "minItems": 1, "default": ["a"]});
    let item = described("string", "maxLength: 2000, pattern: ^a$");
    let expected =
        json!({"type": "array", "items": item, "default": ["a"], "description": "minItems: 1"});
    assert_eq!(plain(OpenAiCompatible, &given), expected);
}

#[test]
fn a_compatible_server_gets_no_slash_in_an_enum() {
    let given = json!({"enum": ["text/html", "auto"]});
    assert_eq!(
        plain(OpenAiCompatible, &given),
        described("string", r#"enum: ["text/html","auto"]"#)
    );
    assert_eq!(
        plain(OpenAiCompatible, &json!({"enum": ["auto"]})),
        json!({"type": "string", "enum": ["auto"]})
    );
}

#[test]
fn a_compatible_server_gets_any_value_as_a_choice_of_types() {
    let given = json!({"description": "A value."});
    assert_eq!(
        plain(OpenAiCompatible, &given),
        json!({"anyOf": every_type(), "description": "A value."})
    );
    let list = json!({"type": "array", "items": {"enum": [1]}});
    assert_eq!(
        plain(OpenAiCompatible, &list),
        json!({"type": "array", "items": {"type": "integer", "enum": [1]}})
    );
}

#[test]
fn a_compatible_server_gets_no_reference() {
    let node = json!({"type": "object", "properties": {"next": {"$ref": "#/properties/a", "description": "More."}}});
    let next = described("object", "More.\n\nlike the enclosing a");
    let parameters = holding(&node).definition(OpenAiCompatible)["function"]["parameters"].take();
    let properties = json!({"a": {"type": "object", "properties": {"next": next}}});
    assert_eq!(
        parameters,
        json!({"type": "object", "properties": properties, "required": ["a"]})
    );
}

#[test]
fn gemini_keeps_its_stand_in_for_a_long_name() {
    let tool = Tool::new(&"a".repeat(65), "", &json!({})).unwrap();
    assert_eq!(
        tool.definition(Gemini)["name"],
        "a".repeat(55) + "_2dd603ec"
    );
}

#[test]
fn bedrock_gets_no_hyphen_and_tools_that_differ_only_in_one_stay_apart() {
    #[derive(Debug, PartialEq, ToolSet)]
    #[riffer(rename_all = "kebab-case")]
    enum Own {
        AB,
        #[riffer(rename = "a_b")]
        Underscore,
    }
    let name = |definition: Value| definition["toolSpec"]["name"].as_str().unwrap().to_owned();
    let names: Vec<_> = Own::tools()
        .iter()
        .map(|tool| name(tool.definition(Bedrock)))
        .collect();
    assert_eq!(names, ["a_b_2a89df63", "a_b"]);
    let calls: Vec<_> = names
        .iter()
        .map(|name| Own::from_call(name, "{}").unwrap())
        .collect();
    assert_eq!(calls, [Own::AB, Own::Underscore]);

    let mut tools = Toolbox::of::<Own>();
    for added in ["x_y_z", "x-y_z", "x_y-z"] {
        tools
            .add(Tool::new(added, "", &json!({})).unwrap())
            .unwrap();
    }
    let told: Vec<_> = tools
        .strict_definitions(Bedrock)
        .into_iter()
        .map(name)
        .collect();
    assert!(told.iter().all(|name| !name.contains('-')), "{told:?}");
    let reached =
        told.iter().map(
            |name| match tools.read(name, "{}", &Options::new()).unwrap().value {
                Call::Typed(own) => own.name().to_owned(),
                Call::Dynamic { name, .. } => name,
            },
        );
    assert_eq!(
        reached.collect::<Vec<_>>(),
        tools.names().collect::<Vec<_>>()
    );
}
