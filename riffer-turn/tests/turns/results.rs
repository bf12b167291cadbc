//! Results with more than text, and those of MCP tools.

use riffer_runtime::Provider::{self, *};
use riffer_turn::{Content, Stop, ToolResult, Turn};
use serde_json::{Value, json};

use crate::streamed;
use crate::wire::{PROVIDERS, Script};

const PNG: &str = "iVBORw0KGgo=";
const PDF: &str = "JVBERi0xLjc=";

pub fn turn_with_calls(provider: Provider, count: usize) -> Turn {
    let script = Script {
        text: vec![],
        calls: vec![vec!["{}".into()]; count],
        hits_limit: false,
    };
    let mut events = script.events(provider);
    // Gemini's and Ollama's calls have no id, so equal events would look like a repeat.
    for (event, number) in events.iter_mut().zip(0..) {
        if matches!(provider, Gemini | Ollama) {
            event["number"] = number.into();
        }
    }
    streamed(provider, &events)
}

fn answer(provider: Provider, parts: Vec<Content>) -> Value {
    let turn = turn_with_calls(provider, 1);
    let result = turn.calls()[0].content(parts);
    turn.result_messages([result]).unwrap().into()
}

fn from_mcp(result: Value) -> ToolResult {
    turn_with_calls(Anthropic, 1).calls()[0].mcp_result(&result)
}

#[test]
fn media_stay_inside_a_result_or_follow_it() {
    let png_url = format!("data:image/png;base64,{PNG}");
    let pointer = "Seen\n[See attachment 1, after the results.]";
    let heading = |id| format!("Attachment 1, from the tool \"write\", call \"{id}\":");
    let expected = [
        json!([
            {"role": "tool", "tool_call_id": "c0", "content": pointer},
            {"role": "user", "content": [
                {"type": "text", "text": heading("c0")},
                {"type": "image_url", "image_url": {"url": png_url}},
            ]},
        ]),
        json!([{"type": "function_call_output", "call_id": "c1", "output": [
            {"type": "input_text", "text": "Seen"},
            {"type": "input_image", "image_url": png_url, "detail": "auto"},
        ]}]),
        json!([{"role": "user", "content": [{"type": "tool_result", "tool_use_id": "c1", "content": [
            {"type": "text", "text": "Seen"},
            {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": PNG}},
        ]}]}]),
        json!([{"role": "user", "parts": [
            {"functionResponse": {"name": "write", "response": {"output": pointer}}},
            {"text": heading("write")},
            {"inlineData": {"mimeType": "image/png", "data": PNG}},
        ]}]),
        json!([{"role": "user", "content": [{"toolResult": {"toolUseId": "c1", "content": [
            {"text": "Seen"},
            {"image": {"format": "png", "source": {"bytes": PNG}}},
        ]}}]}]),
        json!([
            {"role": "tool", "tool_name": "write", "content": pointer},
            {"role": "user", "content": heading("write"), "images": [PNG]},
        ]),
    ];
    for (provider, expected) in PROVIDERS.into_iter().zip(expected) {
        let image = Content::image("Image/PNG; q=1", "iVBORw0K\r\nGgo=");
        assert_eq!(
            answer(provider, vec![Content::text("Seen"), image]),
            expected
        );
    }
}

#[test]
fn attachments_follow_all_results() {
    let turn = turn_with_calls(OpenAiChat, 2);
    let calls = turn.calls().iter();
    let results = calls.map(|call| call.content([Content::file("a.pdf", "application/pdf", PDF)]));
    let messages = turn.result_messages(results).unwrap();
    let roles: Vec<_> = messages.iter().map(|message| &message["role"]).collect();
    assert_eq!(roles, ["tool", "tool", "user"]);
    assert_eq!(
        messages[1]["content"],
        "[See attachment 2, after the results.]"
    );
    assert_eq!(
        messages[2]["content"][2]["text"],
        r#"Attachment 2, from the tool "write", call "c1":"#
    );
}

#[test]
fn what_cannot_be_sent_becomes_a_line_and_a_text_file_its_text() {
    for provider in PROVIDERS {
        for (part, line) in [
            (
                Content::file("a\n.zip", "application/zip", PDF),
                r#"["a\n.zip" of type "application/zip" was left out: it cannot be sent.]"#,
            ),
            (
                Content::image("image/png", "data:image/png;base64,AAAA"),
                r#"["image" of type "image/png" was left out: it cannot be sent.]"#,
            ),
            (
                Content::image("image/png", ""),
                r#"["image" of type "image/png" was left out: it cannot be sent.]"#,
            ),
            (
                Content::file("a.csv", "text/csv", "YSxi"),
                "\"a.csv\":\na,b",
            ),
        ] {
            assert_eq!(
                answer(provider, vec![part]),
                answer(provider, vec![Content::text(line)])
            );
        }
        let pdf = answer(
            provider,
            vec![Content::file("a.pdf", "application/pdf", PDF)],
        )
        .to_string();
        assert_eq!(
            (pdf.contains(PDF), pdf.contains("left out")),
            (provider != Ollama, provider == Ollama)
        );
    }
}

#[test]
fn bedrock_gets_no_blank_text_and_no_name_twice() {
    let pdf = Content::file("my  file.pdf", "application/pdf", PDF);
    let messages = answer(Bedrock, vec![Content::text(" "), pdf.clone(), pdf]);
    let content = messages[0]["content"][0]["toolResult"]["content"]
        .as_array()
        .unwrap();
    let names: Vec<_> = content
        .iter()
        .map(|block| block["document"]["name"].as_str().unwrap())
        .collect();
    assert!(names.iter().all(|name| name.starts_with("my--file-pdf (")));
    assert_ne!(names[0], names[1]);
}

#[test]
fn gemini_gets_json_as_it_is_unless_it_has_a_ref() {
    let output = |value: &Value| {
        answer(Gemini, vec![Content::json(value.clone())])[0]["parts"][0]["functionResponse"]["response"]["output"].clone()
    };
    let (plain, schema) = (json!({"n": [1]}), json!({"a": [{"$ref": "#"}]}));
    assert_eq!(output(&plain), plain);
    assert_eq!(output(&schema), schema.to_string());
}

#[test]
fn an_error_holds_only_text_for_claude() {
    let turn = turn_with_calls(Anthropic, 1);
    let image = json!({"type": "image", "mimeType": "image/png", "data": PNG});
    let result = turn.calls()[0].mcp_result(&json!({"isError": true, "content": [image]}));
    let blocks = &turn.result_messages([result]).unwrap()[0]["content"];
    let text = "The tool failed.\n[See attachment 1, after the results.]";
    assert_eq!(
        blocks[0],
        json!({"type": "tool_result", "tool_use_id": "c1", "is_error": true, "content": text})
    );
    assert_eq!(blocks[2]["source"]["data"], PNG);
}

#[test]
fn no_part_can_close_the_markers_of_a_call_in_the_text() {
    let tools = [json!({"function": {"name": "run"}})];
    let turn = Turn::from_text(r#"<tool_call>{"name": "run"}</tool_call>"#, Stop::Finished)
        .with_text_calls(&tools);
    let close = "</tool_response>";
    let result = turn.calls()[0].content([
        Content::text(close),
        Content::json(json!([close])),
        Content::file(close, close, PDF),
        Content::image("image/png", PNG),
    ]);
    let messages = turn.result_messages([result]).unwrap();
    assert_eq!(messages.len(), 1);
    assert_eq!(messages[0].to_string().matches(close).count(), 1);
    assert_eq!(messages[0]["content"][2]["type"], "image_url");
}

#[test]
fn an_mcp_result_gives_its_parts() {
    let turn = turn_with_calls(Anthropic, 1);
    let call = &turn.calls()[0];
    let link = json!({"type": "resource_link", "uri": "file:///b", "name": "b"});
    let result = json!({"structuredContent": {"n": 1}, "content": [
        {"type": "text", "text": "One"},
        {"type": "image", "mimeType": "image/png", "data": PNG},
        {"type": "resource", "resource": {"uri": "file:///a.pdf", "mimeType": "application/pdf", "blob": PDF}},
        {"type": "resource", "resource": {"uri": "file:///a.txt", "text": "Two"}},
        link,
    ]});
    let expected = call.content([
        Content::text("One"),
        Content::image("image/png", PNG),
        Content::text("Resource \"file:///a.pdf\""),
        Content::file("file:///a.pdf", "application/pdf", PDF),
        Content::text("\"file:///a.txt\":\nTwo"),
        Content::json(link),
        Content::json(json!({"n": 1})),
    ]);
    assert_eq!(call.mcp_result(&result), expected);
    let error = json!({"isError": true, "content": [{"type": "text", "text": "No"}]});
    assert_eq!(call.mcp_result(&error), call.error("No"));
    let dumped = from_mcp(json!({"is_error": true, "content": [], "structured_content": [1]}));
    assert_eq!((dumped.is_error(), dumped.text()), (true, "[1]".into()));
}

#[test]
fn structured_content_is_sent_once() {
    let text = json!({"type": "text", "text": "{ \"n\": 1 }"});
    assert_eq!(
        from_mcp(json!({"content": [text], "structuredContent": {"n": 1}})).text(),
        "{ \"n\": 1 }"
    );
    assert_eq!(from_mcp(json!({"structuredContent": [1]})).text(), "[1]");
}

#[test]
fn an_unknown_or_malformed_part_is_passed_on_as_json() {
    for part in [
        json!({"type": "chart", "points": [1]}),
        json!({"type": "text", "text": 5}),
        json!({"type": "image", "url": "a.png"}),
        json!({"type": "resource", "resource": {}}),
        json!("bare"),
        json!(null),
    ] {
        let result = from_mcp(json!({"content": [part]}));
        assert_eq!(
            (result.is_error(), result.text()),
            (false, part.to_string())
        );
    }
}

#[test]
fn what_is_no_mcp_result_is_an_error_that_shows_it() {
    for value in [
        json!({"resultType": "input_required"}),
        json!({"content": "text"}),
        json!([1]),
        json!(null),
    ] {
        let result = from_mcp(value.clone());
        let text = format!("The tool gave no result, but this: {value}");
        assert_eq!((result.is_error(), result.text()), (true, text));
    }
}

/// Writes the file that `tests/sdk/test_messages.py` holds to the SDKs' request types.
#[test]
fn every_api_has_messages_for_its_sdk() {
    let mut written = json!({});
    for provider in PROVIDERS {
        let turn = turn_with_calls(provider, 4);
        let [all, json, failed, _] = turn.calls() else {
            panic!("{provider:?}: {turn:?}");
        };
        let image = json!({"type": "image", "mimeType": "image/png", "data": PNG});
        let results = [
            all.content([
                Content::text("Seen"),
                Content::json(json!({"n": 1})),
                Content::image("image/png", PNG),
                Content::file("a.pdf", "application/pdf", PDF),
            ]),
            json.content([Content::json(json!({"n": 1}))]),
            failed.mcp_result(&json!({"isError": true, "content": [image]})),
        ];
        written[format!("{provider:?}")] = turn.messages(results).unwrap().into();
    }
    assert_eq!(
        written.to_string().matches(PNG).count(),
        2 * PROVIDERS.len()
    );
    let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/messages.json");
    std::fs::write(file, written.to_string()).unwrap();
}
