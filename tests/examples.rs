//! Runs the examples as a user would.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

/// The exit code, standard output and standard error.
fn run(example: &str, arguments: &[&str], input: &[u8]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO"));
    command
        .args([
            "run",
            "--quiet",
            "-p",
            "riffer-examples",
            "--example",
            example,
            "--",
        ])
        .args(arguments);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn stream_runs_the_whole_call_and_not_the_cut_one() {
    let (code, output, _) = run("stream", &[], b"");
    let (whole, cut) = output.split_once("# A call that is cut off").unwrap();
    assert_eq!(code, 0);
    for shown in [whole, cut] {
        assert!(
            shown.contains(
                "Writing \"src/main.rs\"\nfn main() {\n    let guests = [\"Ada\", \"Zoë\"];"
            ),
            "{shown}"
        );
    }
    assert!(
        whole.ends_with("}\n\nRan write_file: 117 bytes to src/main.rs\nFiles in memory: 1\n\n"),
        "{whole}"
    );
    assert!(
        cut.contains("the turn was cut off or declined") && cut.ends_with("Files in memory: 0\n\n"),
        "{cut}"
    );
}

#[test]
fn dispatch_shows_each_kind_of_call() {
    let (code, output, _) = run("dispatch", &[], b"");
    assert_eq!(code, 0);
    for expected in [
        "(recovered stringified_array at parts)\n\"Trip\" has 2 parts",
        "- parts: expected array, got string",
        r#"Expected: {"title": string, "parts": [{"id": integer, "text"?: string}], "mode"?: "append" | "replace"}"#,
        "- arguments: JSON is cut off before its end",
        "- simulate: unknown field",
        "this field belongs inside `options`",
        "(recovered empty_arguments at arguments)\n\"Trip\" has 2 parts",
        "- unknown tool \"serach\", did you mean \"search\"?",
    ] {
        assert!(output.contains(expected), "{output}");
    }
}

#[test]
fn dispatch_goes_on_after_a_bad_line() {
    let first = r#"{"name": "add_parts", "arguments": {"title": "a", "parts": "[{\"id\": 1, \"text\": \"Map\"}]"}}"#;
    let last = r#"{"name": "search", "arguments": "{\"query\": \"map\"}"}"#;
    let input = [
        "\u{feff}".as_bytes(),
        first.as_bytes(),
        b"\r\n\r\n{\"name\r\n\xff\n[]\n{\"name\": \"list_notes\"}\n",
        last.as_bytes(),
    ]
    .concat();
    let (code, output, errors) = run("dispatch", &["-"], &input);
    let results = "# line 1\n(recovered stringified_array at parts)\n\"a\" has 1 part\n\n# line 6\n\"a\" has 1 part\n\n# line 7\n\"a\" part 1: \"Map\"\n\n";
    assert_eq!((code, output.as_str()), (1, results));
    assert_eq!(
        errors
            .lines()
            .filter_map(|line| line.strip_prefix("line ")?.get(..2))
            .collect::<Vec<_>>(),
        ["3:", "4:", "5:"]
    );
}

/// The exit code, each result with its line, and the complaints.
fn dispatch(arguments: &[&str], input: &str) -> (i32, Vec<String>, String) {
    let (code, output, errors) = run("dispatch", &[arguments, &["-"]].concat(), input.as_bytes());
    (
        code,
        output
            .split("# line ")
            .skip(1)
            .map(|result| result.trim().replacen('\n', ": ", 1))
            .collect(),
        errors,
    )
}

/// One call in each provider's layout, alone and in what holds it.
fn provider_forms(arguments: Value, at_limit: bool) -> Vec<Value> {
    let name = "add_parts";
    let text = arguments.to_string();
    let reason = |limit: &'static str, otherwise| if at_limit { limit } else { otherwise };
    let chat =
        json!({"id": "c", "type": "function", "function": {"name": name, "arguments": text}});
    let message =
        json!({"role": "assistant", "name": "bot", "function_call": null, "tool_calls": [chat]});
    let item = json!({"type": "function_call", "call_id": "c", "name": name, "arguments": text});
    let block = json!({"type": "tool_use", "id": "c", "name": name, "input": arguments});
    let blocks = json!([{"type": "text", "text": "Ok"}, {"type": "server_tool_use", "name": "web", "input": {}}, block]);
    let part = json!({"functionCall": {"name": name, "args": arguments}});
    let gemini = json!({"role": "model", "parts": [{"text": "Ok"}, part]});
    let bedrock = json!({"content": [{"toolUse": {"name": name, "input": arguments}}]});
    let ollama = json!({"tool_calls": [{"function": {"name": name, "arguments": arguments}}]});
    let mut forms = vec![
        json!({"choices": [{"message": message, "finish_reason": reason("length", "tool_calls")}]}),
        json!({"status": reason("incomplete", "completed"), "output": [item], "tools": [{"name": name}]}),
        json!({"role": "assistant", "content": blocks, "stop_reason": reason("max_tokens", "tool_use")}),
        json!({"candidates": [{"content": gemini, "finishReason": reason("MAX_TOKENS", "STOP")}]}),
        json!({"output": {"message": bedrock}, "stopReason": reason("max_tokens", "tool_use")}),
        json!({"message": ollama, "done_reason": reason("length", "stop")}),
    ];
    if !at_limit {
        let mcp = json!({"id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}});
        let history =
            json!([{"role": "user", "content": [block]}, message, {"role": "tool", "name": name}]);
        forms.extend([
            chat,
            message,
            item,
            block,
            part,
            mcp,
            json!({"messages": history}),
        ]);
    }
    forms
}

#[test]
fn dispatch_reads_calls_as_providers_send_them_in_any_layout() {
    let forms = provider_forms(
        json!({"title": "a", "parts": [{"id": 1, "text": "\"}"}]}),
        false,
    );
    let lines: String = forms.iter().map(|form| format!("{form}\n")).collect();
    let pretty: String = forms.iter().map(|form| format!("{form:#}\r\n")).collect();
    let array = format!("[\n{}\n]", lines.trim().replace('\n', ",\n"));
    for input in [
        lines.replace('\n', ""),
        lines,
        pretty,
        array,
        json!(forms).to_string(),
        format!("{:#}", json!(forms)),
    ] {
        let (code, results, errors) = dispatch(&[], &input);
        let results: Vec<_> = results
            .iter()
            .map(|result| result.split_once(": ").unwrap().1)
            .collect();
        assert_eq!(
            (code, results),
            (0, vec!["\"a\" has 1 part"; forms.len()]),
            "{input}{errors}"
        );
    }
}

#[test]
fn dispatch_runs_no_call_of_a_turn_that_did_not_finish() {
    let forms = provider_forms(json!({"title": "a", "parts": []}), true);
    let blank = json!({"finish_reason": "length", "function_call": {"name": "list_notes", "arguments": ""}});
    let content = json!([{"type": "tool_use", "name": "list_notes", "input": {}}]);
    let others = ["refusal", "model_context_window_exceeded"]
        .map(|it| json!({"content": content, "stop_reason": it}));
    let (_, results, _) = dispatch(&[], &json!([json!(forms), blank, others]).to_string());
    let cut_off: Vec<_> = results
        .iter()
        .map(|result| result.contains("the turn was cut off or declined"))
        .collect();
    assert_eq!(cut_off, [true; 9]);
}

#[test]
fn dispatch_keeps_repeated_keys_and_digits() {
    let input = r#"{"name": "search", "input": {"query": "a", "query": "b", "limit": 5.00000000000000000001}}"#;
    let (_, results, _) = dispatch(&[], input);
    for issue in [
        "- query: duplicate field",
        "- limit: expected integer, got number",
    ] {
        assert!(results[0].contains(issue), "{results:?}");
    }
}

#[test]
fn dispatch_runs_no_part_of_a_broken_value() {
    let call = r#"{"name": "list_notes"}"#;
    let input = format!(
        "{{\"name\": \"search\", \"arguments\":\n{call}\n{{\n  \"role\": \"assistant\"\n}}\n[\n{call}\n\n"
    );
    let (code, results, errors) = dispatch(&[], &input);
    assert_eq!(
        (code, results),
        (1, vec!["2: no notes".into(), "3: no tool call".into()])
    );
    let expected = "line 1: not JSON: EOF while parsing a value at line 1 column 31
lines 6 to 7: not JSON: EOF while parsing a list at line 7 column 22\n";
    assert_eq!(errors, expected);
}

#[test]
fn dispatch_reports_what_is_no_call() {
    let input = r#"[
        {"name": "list_notes", "parameters": {}},
        {"tool_calls": [{"function": {"arguments": "{}"}}]},
        {"tool": "list_notes"},
        {"name": "list_notes"}
    ]"#;
    let (code, results, errors) = dispatch(&[], input);
    assert_eq!((code, results), (1, vec!["5: no notes".into()]));
    assert_eq!(
        errors.lines().map(|line| &line[..7]).collect::<Vec<_>>(),
        ["line 2:", "line 3:", "line 4:"]
    );
}

#[test]
fn dispatch_takes_a_level() {
    let input = r#"{"name": "remove_parts", "arguments": {"title": "a", "ids": "[\"1\"]"}}"#;
    for (level, expected) in [
        ("nothing", "- ids: expected array, got string"),
        ("arrays", "- ids[0]: expected integer, got string"),
        (
            "lossless",
            "(recovered stringified_scalar at ids[0])\nno note has that title",
        ),
    ] {
        let (_, results, _) = dispatch(&["--recover", level], input);
        assert!(results[0].contains(expected), "{results:?}");
    }
    let refused = (
        2,
        String::new(),
        "the levels are nothing, arrays and lossless\n".into(),
    );
    assert_eq!(run("dispatch", &["--recover"], b""), refused);
}

#[test]
fn dispatch_prints_tool_definitions() {
    let (_, output, _) = run("dispatch", &["--tools", "openai-chat", "--strict"], b"");
    let tools: Value = serde_json::from_str(&output).unwrap();
    assert_eq!(
        (
            &tools[1]["function"]["name"],
            &tools[1]["function"]["strict"]
        ),
        (&"search".into(), &true.into())
    );
    for (provider, name) in [
        ("bedrock", "/1/toolSpec/name"),
        ("ollama", "/1/function/name"),
    ] {
        let tools: Value =
            serde_json::from_str(&run("dispatch", &["--tools", provider], b"").1).unwrap();
        assert_eq!(tools.pointer(name), Some(&json!("search")));
    }
}

#[test]
fn recover_counts_what_each_level_recovers() {
    let schema = json!({"type": "object", "properties": {"ids": {"type": "array", "items": {"type": "integer"}}}});
    let inputs = [
        json!({"ids": [1]}),
        json!({"ids": "[1]"}),
        json!(r#"{"ids": ["1"]}"#),
        json!(r#"{"ids": [1"#),
    ];
    let lines = inputs
        .map(|input| json!({"schema": schema, "input": input}).to_string())
        .join("\n");
    let (code, output, errors) = run(
        "recover",
        &["-"],
        format!("{lines}\n{{\"input\": 1}}").as_bytes(),
    );
    let counts = "valid: 1\ninvalid: 3\n  recovered at arrays: 1\n  recovered at lossless: 2\n  refused as truncated: 1\n";
    assert_eq!((code, output.as_str()), (1, counts));
    assert_eq!(errors, "line 5: expected a JSON Schema under \"schema\"\n");
}
