//! The manual's snippets are the code that is compiled here, and they work.

use clients::{Call, with_async_openai, with_genai};
use riffer_runtime::{Provider, ToolSet};
use serde_json::{from_value, json};

const ARGUMENTS: &str = r#"{"terms": "[\"tent\"]"}"#;
const CUT_OFF: &str = "arguments: the turn was cut off or declined, and its calls were not run";

fn search() -> Call {
    Call::Search {
        terms: vec!["tent".into()],
    }
}

#[test]
fn the_manual_quotes_the_functions_whole() {
    let manual = include_str!("../../../docs/frameworks.md");
    for source in [
        include_str!("../src/with_async_openai.rs"),
        include_str!("../src/with_genai.rs"),
    ] {
        let functions = &source[source.find("pub fn").unwrap()..];
        assert!(
            manual.contains(&format!("```rust,ignore\n{functions}```")),
            "{functions}"
        );
    }
}

#[test]
fn async_openai_sends_the_definition_unchanged_and_its_calls_are_read() {
    assert_eq!(
        json!(with_async_openai::tools().unwrap()),
        json!([Call::tools()[0].definition(Provider::OpenAiChat)])
    );
    let function = from_value(json!({"name": "search", "arguments": ARGUMENTS})).unwrap();
    let read = |reason: &str, refusal: &str| {
        let choice = json!({"index": 0, "finish_reason": reason, "message": {"role": "assistant", "refusal": refusal}});
        with_async_openai::read(&from_value(choice).unwrap(), &function)
            .map_err(|error| error.to_string())
    };
    assert_eq!(read("tool_calls", ""), Ok(search()));
    for (reason, refusal) in [("length", ""), ("content_filter", ""), ("stop", "No.")] {
        assert_eq!(read(reason, refusal), Err(CUT_OFF.into()));
    }
}

#[test]
fn genai_states_that_a_tool_is_not_strict_and_its_calls_are_read() {
    let tool = with_genai::tools().remove(0);
    assert_eq!(
        (tool.strict, tool.schema),
        (Some(false), Some(Call::tools()[0].schema()))
    );
    for arguments in [json!(ARGUMENTS), json!({"terms": ["tent"]})] {
        let call =
            from_value(json!({"call_id": "1", "fn_name": "search", "fn_arguments": arguments}))
                .unwrap();
        let read = |reason: Option<&str>| {
            let reason = reason.map(|reason| reason.to_owned().into());
            with_genai::read(reason.as_ref(), &call).map_err(|error| error.to_string())
        };
        assert_eq!(read(Some("tool_use")), Ok(search()));
        for reason in [Some("max_tokens"), Some("refusal"), None] {
            assert_eq!(read(reason), Err(CUT_OFF.into()));
        }
    }
}
