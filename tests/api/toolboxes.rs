//! Derived and loaded tools side by side.

use riffer_runtime::dynamic::{Call, Tool, Toolbox};
use riffer_runtime::{Options, Provider, Recover, SchemaErrorKind, ToolSet};
use serde_json::{Value, json};

#[derive(Debug, PartialEq, ToolSet)]
enum Own {
    #[riffer(alias = "halt")]
    Stop { ids: Vec<u8> },
}

fn tool(name: &str) -> Tool {
    let schema =
        json!({"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]});
    Tool::new(name, "Counts.", &schema).unwrap()
}

fn toolbox() -> Toolbox<Own> {
    let mut tools = Toolbox::of::<Own>();
    tools.add(tool("notes.count")).unwrap();
    tools.add(tool("get status")).unwrap();
    tools
}

fn read(
    tools: &Toolbox<Own>,
    name: &str,
    json: &str,
) -> Result<(Call<Own>, Vec<&'static str>), String> {
    let parsed = tools
        .read(name, json, &Options::new().recover(Recover::Lossless))
        .map_err(|error| error.to_string())?;
    Ok((
        parsed.value,
        parsed
            .recoveries
            .iter()
            .map(|recovery| recovery.kind().as_str())
            .collect(),
    ))
}

#[test]
fn a_call_by_any_name_gives_the_tools_own() {
    let count = |name: &str| Call::Dynamic {
        name: name.into(),
        arguments: json!({"n": 1}),
    };
    assert_eq!(
        read(&toolbox(), "notes.count", r#"{"n": 1}"#),
        Ok((count("notes.count"), vec![]))
    );
    assert_eq!(
        read(&toolbox(), "get_status", r#"{"n": 1}"#),
        Ok((count("get status"), vec![]))
    );
    assert_eq!(
        read(&toolbox(), "NotesCount", r#"{"n": 1}"#),
        Ok((count("notes.count"), vec!["tool_name"]))
    );
    assert_eq!(
        read(&toolbox(), "notes_count", r#"{"notes_count": {"n": 1}}"#),
        Ok((count("notes.count"), vec!["wrapper"]))
    );
    let stop = || Call::Typed(Own::Stop { ids: vec![1] });
    assert_eq!(
        read(&toolbox(), "halt", r#"{"ids": [1]}"#),
        Ok((stop(), vec![]))
    );
    assert_eq!(
        read(&toolbox(), "Stop", r#"{"ids": "[1]"}"#),
        Ok((stop(), vec!["tool_name", "stringified_array"]))
    );
}

#[test]
fn a_name_or_a_stand_in_is_given_once() {
    let refusal = |tool| toolbox().add(tool).unwrap_err().to_string();
    assert_eq!(
        refusal(tool("halt")),
        r#"there is already a tool named "halt""#
    );
    assert_eq!(
        refusal(tool("notes_count")),
        r#"the tools "notes.count" and "notes_count" would both be advertised as "notes_count"; rename one"#
    );
    assert_eq!(
        refusal(tool("a").renamed("")),
        "a tool needs a name that is not empty"
    );
}

#[test]
fn a_removed_tool_is_unknown_and_its_name_is_free() {
    let mut tools = toolbox();
    tools.retain(|name| name == "get status");
    for name in ["stop", "halt", "notes_count"] {
        assert_eq!(
            read(&tools, name, "{}"),
            Err(format!(
                r#"unknown tool "{name}", expected one of "get status""#
            ))
        );
    }
    tools.add(tool("stop")).unwrap();
    assert!(matches!(
        read(&tools, "stop", r#"{"n": 1}"#),
        Ok((Call::Dynamic { .. }, _))
    ));
}

#[test]
fn a_servers_definition_goes_back_to_mcp_whole() {
    let mut listed =
        json!({"name": "a", "inputSchema": {"type": ["object"]}, "icons": [], "_meta": {"k": 1}});
    let mut tools = Toolbox::new();
    tools
        .add(Tool::from_mcp(&listed).unwrap().renamed("server.a"))
        .unwrap();
    listed["name"] = "server.a".into();
    assert_eq!(
        [
            tools.definitions(Provider::Mcp),
            tools.strict_definitions(Provider::Mcp)
        ],
        [[listed.clone()], [listed]]
    );
    assert_eq!(
        Tool::from_mcp(&json!([])).unwrap_err().to_string(),
        "expected a tool definition with a `name` that is a string"
    );
}

#[test]
fn tools_are_strict_while_they_can_be() {
    let mut tools = toolbox();
    tools
        .add(
            Tool::new(
                "env",
                "",
                &json!({"type": "object", "additionalProperties": {"type": "string"}}),
            )
            .unwrap(),
        )
        .unwrap();
    (0..20).for_each(|n| tools.add(tool(&format!("t{n}"))).unwrap());
    let strict: Vec<_> = tools
        .strict_definitions(Provider::Anthropic)
        .iter()
        .map(|tool: &Value| tool["strict"] == true)
        .collect();
    assert_eq!(
        strict,
        [&[true; 3][..], &[false], &[true; 17], &[false; 3]].concat()
    );
}

#[test]
fn a_set_lists_its_definitions_as_its_toolbox_does() {
    #[derive(ToolSet)]
    #[expect(dead_code)]
    enum Mixed {
        Stop,
        Free { value: Value },
    }

    let strict = Mixed::strict_definitions(Provider::OpenAiResponses);
    assert_eq!([&strict[0]["strict"], &strict[1]["strict"]], [true, false]);
    let tools = Toolbox::of::<Mixed>();
    for provider in [Provider::Mcp, Provider::Anthropic, Provider::Ollama] {
        assert_eq!(Mixed::definitions(provider), tools.definitions(provider));
        assert_eq!(
            Mixed::strict_definitions(provider),
            tools.strict_definitions(provider)
        );
    }
}

#[test]
fn an_answers_schema_takes_room_from_anthropics_strict_tools() {
    let optional = |count: usize| {
        let properties = (0..count).map(|n| (format!("p{n}"), json!({"type": "string"})));
        json!({"type": "object", "properties": Value::from_iter(properties)})
    };
    let mut tools = Toolbox::new();
    for (name, count) in [("a", 10), ("b", 10), ("c", 0)] {
        tools
            .add(Tool::new(name, "", &optional(count)).unwrap())
            .unwrap();
    }
    let strict = |provider, count| {
        let tools = tools.strict_definitions_with_answer(provider, &optional(count));
        Vec::from_iter(tools.iter().map(|tool| tool["strict"] == true))
    };
    assert_eq!(strict(Provider::Anthropic, 4), [true, true, true]);
    assert_eq!(strict(Provider::Anthropic, 5), [true, false, true]);
    assert_eq!(strict(Provider::OpenAiResponses, 5), [true, true, true]);
}

#[test]
fn hints_have_mcps_defaults_and_are_found_by_any_name() {
    let mut tools = toolbox();
    for (name, annotations) in [
        (
            "files.list",
            json!({"readOnlyHint": true, "openWorldHint": false}),
        ),
        (
            "append",
            json!({"destructiveHint": false, "idempotentHint": true}),
        ),
        (
            "both",
            json!({"readOnlyHint": true, "destructiveHint": true}),
        ),
        (
            "broken",
            json!({"readOnlyHint": "true", "destructiveHint": 0}),
        ),
    ] {
        let listed = json!({"name": name, "inputSchema": {}, "annotations": annotations});
        tools.add(Tool::from_mcp(&listed).unwrap()).unwrap();
    }
    let hints = |name| {
        let hints = tools.hints(name)?;
        Some([
            hints.read_only,
            hints.destructive,
            hints.idempotent,
            hints.open_world,
        ])
    };
    for name in ["stop", "halt", " Stop<|channel|>", "notes_count", "broken"] {
        assert_eq!(hints(name), Some([false, true, false, true]), "{name}");
    }
    for name in ["files.list", "files_list", "FilesList"] {
        assert_eq!(hints(name), Some([true, false, false, false]), "{name}");
    }
    assert_eq!(hints("append"), Some([false, false, true, true]));
    assert_eq!(hints("both"), Some([true, true, false, true]));
    assert_eq!(hints("jump"), None);
}

#[test]
fn everything_can_be_shared_between_threads() {
    fn is_shared<T: Clone + Send + Sync + std::fmt::Debug>(value: T) -> String {
        format!("{value:?}")
    }
    assert_eq!(
        is_shared(toolbox()),
        r#"Toolbox(["stop", "notes.count", "get status"])"#
    );
}

#[test]
fn tools_are_counted_listed_and_found() {
    let tools = toolbox();
    assert_eq!(tools.len(), 3);
    assert_eq!(
        tools.names().collect::<Vec<_>>(),
        ["stop", "notes.count", "get status"]
    );
    let found = ["notes.count", "notes_count", "NotesCount", "stop"]
        .map(|name| tools.get(name).map(Tool::name));
    assert_eq!(
        found,
        [Some("notes.count"), Some("notes.count"), None, None]
    );
    assert!(!tools.is_empty());
    assert!(Toolbox::new().is_empty());
}

#[test]
fn a_tool_keeps_its_schema_as_given() {
    let schema = json!({"type": ["object"], "$comment": "kept"});
    assert_eq!(Tool::new("a", "", &schema).unwrap().input_schema(), &schema);
    assert_eq!(
        Tool::from_mcp(&json!({"name": "a", "inputSchema": schema}))
            .unwrap()
            .input_schema(),
        &schema
    );
}

#[test]
fn a_hidden_tool_is_unknown() {
    #[derive(Debug, PartialEq, ToolSet)]
    enum Partly {
        Shown,
        #[schemars(skip)]
        #[expect(dead_code)]
        Hidden,
    }

    let tools = Toolbox::of::<Partly>();
    let error = tools.read("hidden", "{}", &Options::new()).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"unknown tool "hidden", expected one of "shown""#
    );
    assert_eq!(
        tools.read("jump", "{}", &Options::new()).unwrap_err(),
        Partly::from_call("jump", "{}").unwrap_err()
    );

    assert_eq!(tools.names().collect::<Vec<_>>(), ["shown"]);
    assert_eq!(tools.definitions(Provider::Gemini).len(), 1);
    assert_eq!(tools.strict_definitions(Provider::Anthropic).len(), 1);
}

#[test]
fn each_schema_error_has_its_kind() {
    let map = Tool::new("env", "", &json!({"additionalProperties": {}})).unwrap();
    let errors = [
        (
            map.strict_definition(Provider::Anthropic).err(),
            SchemaErrorKind::Inexpressible,
        ),
        (
            Tool::new("a", "", &json!(1)).err(),
            SchemaErrorKind::NotASchema,
        ),
        (
            Tool::from_mcp(&json!({"name": "a"})).err(),
            SchemaErrorKind::NotATool,
        ),
        (
            Tool::new("a", "", &json!({"title": "x".repeat(5 << 20)})).err(),
            SchemaErrorKind::Limit,
        ),
        (
            Tool::new("", "", &json!({})).err(),
            SchemaErrorKind::EmptyName,
        ),
        (
            toolbox().add(tool("stop")).err(),
            SchemaErrorKind::NameTaken,
        ),
        (
            toolbox().add(tool("notes_count")).err(),
            SchemaErrorKind::NameTaken,
        ),
    ];
    for (error, kind) in errors {
        assert_eq!(error.unwrap().kind(), kind);
    }
}
