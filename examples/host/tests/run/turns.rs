//! Requests, results, failures and what is shown.

use example_support::scripted::Reply;
use serde_json::json;

use crate::setup::{PROVIDERS, REPORT, Setup, WAITING, assert_holds, call, host, run};

#[test]
fn without_arguments_it_plays_the_same_session_on_each_api() {
    let run = run(host(), 0);
    assert_eq!(run.errors, "");
    for part in [
        "- workspace: unknown field",
        "- path: is outside the workspace",
        "< Lake, two nights. No tent yet.",
        "> edit_file\n  path: plan.md\n  old: To do.\n  new: Walk to the lake.\n    Camp there",
        "Question 1: may this run?",
        "Question 2: may this run?",
        // The task was added by the server of the first process, and counted by that of the third.
        r#""by_priority":[1,0,0,0,0]"#,
        "Tokens in all: 500 in, 100 out\nDone: The draft is now the plan.\n",
        "# Plan\nWalk to the lake.\nCamp there for two nights.\n",
    ] {
        assert_eq!(
            run.output.matches(part).count(),
            3,
            "{part}\n{}",
            run.output
        );
    }
}

#[test]
fn each_request_has_its_settings() {
    let settings = [
        ("/tools/0/eager_input_streaming", "/output_config/format"),
        ("/text/format/strict", "/text/format"),
        (
            "/stream_options/include_usage",
            "/response_format/json_schema",
        ),
    ];
    for (provider, (flag, format)) in PROVIDERS.into_iter().zip(settings) {
        let setup = Setup::new(provider, &[REPORT]);
        setup.start(0);
        let request = &setup.requests()[0];
        assert_eq!(request.pointer(flag), Some(&json!(true)));
        let schema = &request.pointer(format).unwrap()["schema"];
        assert_eq!(schema["required"], json!(["summary", "changed"]));
        assert_eq!(request["tools"].as_array().unwrap().len(), 9);
    }
}

#[test]
fn an_mcp_tools_image_reaches_the_model() {
    let places = [
        ("/messages/2/content/0/content/1/source/data", ""),
        ("/input/2/output/1/image_url", "data:image/png;base64,"),
        (
            "/messages/3/content/1/image_url/url",
            "data:image/png;base64,",
        ),
    ];
    for (provider, (place, prefix)) in PROVIDERS.into_iter().zip(places) {
        let setup = Setup::new(provider, &[call("draw_chart", json!({})), REPORT]);
        setup.start(0);
        let request = &setup.requests()[1];
        let image = request.pointer(place).unwrap().as_str().unwrap();
        assert!(
            image.starts_with(&format!("{prefix}iVBORw0KGgo")),
            "{image}"
        );
    }
}

#[test]
fn an_edit_whose_stream_drops_is_shown_but_not_run() {
    let edit = r#"{"path": "plan.md", "old": "Pack.", "new": "Pack the "#;
    for provider in PROVIDERS {
        let setup = Setup::new(provider, &[Reply::Dropped("edit_file", edit), REPORT]);
        assert_holds(
            &setup.start(0).output,
            "  new: Pack the \n< The tool was not run",
        );
        assert_eq!(setup.read("work/plan.md"), "Pack.");
    }
}

#[test]
fn an_answer_of_the_wrong_shape_gets_feedback() {
    for provider in PROVIDERS {
        let setup = Setup::new(provider, &[Reply::Text(r#"{"summary": "Hm."}"#), REPORT]);
        assert_holds(&setup.start(0).output, "200 in, 40 out\nDone: Fine.");
        assert_holds(&setup.told(), "changed: missing required field");
    }
}

#[test]
fn a_busy_server_is_sent_the_same_request_again() {
    for provider in PROVIDERS {
        let setup = Setup::new(provider, &[Reply::Error(429, "Slow down"), REPORT]);
        assert_holds(&setup.start(0).output, "Attempt 1 failed: Slow down");
        assert_eq!(setup.requests()[0], setup.requests()[1]);
    }
}

#[test]
fn attempts_are_limited() {
    let setup = Setup::new("anthropic", &vec![Reply::Error(503, "Busy"); 5]);
    assert_eq!(setup.start(1).errors, "gave up after 4 attempts\n");
    assert_eq!(setup.requests().len(), 4);
}

#[test]
fn other_failures_end_the_process_and_the_session_can_be_resumed() {
    let script = [
        Reply::Error(401, "Bad key"),
        Reply::Error(400, "prompt is too long"),
        REPORT,
    ];
    for provider in PROVIDERS {
        let setup = Setup::new(provider, &script);
        assert_eq!(setup.start(1).errors, "the request failed: Bad key\n");
        let errors = setup.run("resume session", 1).errors;
        assert_eq!(errors, "the session is too long: prompt is too long\n");
        assert_holds(&setup.run("resume session", 0).output, "Done: Fine.");
    }
}

#[test]
fn a_wrong_url_or_provider_is_named() {
    let setup = Setup::new("anthropic", &[]);
    let start = setup.start.replace("anthropic", "gemini");
    assert_holds(&setup.run(&start, 2).errors, "possible values: anthropic");
    let start = setup.start.replace("/v1", "/v2");
    assert_holds(&setup.run(&start, 1).output, "HTTP 404 Not Found");
}

#[test]
fn text_from_the_model_a_tool_or_the_server_stays_text() {
    let text = "\u{1b}[2J\u{9b}\u{202e}\r\nQuestion 9";
    let report = json!({"summary": text, "changed": [text]}).to_string();
    let script = [
        Reply::Text(text),
        call(text, json!({text: text})),
        call("add_tasks", json!({"tasks": [{"text": text}]})),
        call("list_tasks", json!({})),
        call("finish_tasks", json!({"texts": [text]})),
        Reply::Error(401, text),
        Reply::Text(report.leak()),
    ];
    let setup = Setup::new("openai-chat", &script);
    let runs = [
        setup.start(WAITING),
        setup.run("approve session 1", 1),
        setup.run("resume session", 0),
    ];
    for run in runs {
        let shown = run.output + &run.errors;
        assert_holds(&shown, "\u{fffd}[2J");
        assert!(
            !shown.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\r']),
            "{shown:?}"
        );
        assert!(!shown.contains("\nQuestion 9"), "{shown}");
    }
}
