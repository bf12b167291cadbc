//! Runs the examples as a user would.

use std::io::Write;
use std::process::{Command, Stdio};

/// The exit code, standard output and standard error.
fn run(example: &str, arguments: &[&str], input: &[u8]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO"));
    command.args(["run", "--quiet", "--example", example, "--"]).args(arguments);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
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
            shown.contains("Writing \"src/main.rs\"\nfn main() {\n    let guests = [\"Ada\", \"Zoë\"];"),
            "{shown}"
        );
    }
    assert!(whole.ends_with("}\n\nRan write_file: 117 bytes to src/main.rs\nFiles in memory: 1\n\n"), "{whole}");
    assert!(cut.contains("JSON is cut off before its end") && cut.ends_with("Files in memory: 0\n\n"), "{cut}");
}

#[test]
fn dispatch_shows_each_kind_of_call() {
    let (code, output, _) = run("dispatch", &[], b"");
    assert_eq!(code, 0);
    for expected in [
        "(recovered stringified_array at parts)\n\"Trip\" has 2 parts",
        "- parts: expected array, got string",
        "- arguments: JSON is cut off before its end",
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
        errors.lines().filter_map(|line| line.strip_prefix("line ")?.get(..2)).collect::<Vec<_>>(),
        ["3:", "4:", "5:"]
    );
}

#[test]
fn dispatch_prints_tool_definitions() {
    let (_, output, _) = run("dispatch", &["--tools", "openai-chat", "--strict"], b"");
    let tools: serde_json::Value = serde_json::from_str(&output).unwrap();
    assert_eq!((&tools[1]["function"]["name"], &tools[1]["function"]["strict"]), (&"search".into(), &true.into()));
}

#[test]
fn grade_counts_unreadable_replies_apart() {
    let input = br#""Decision: TRUE"
        {"reply": "Decision: TRUE\nOr rather\nDecision: FALSE"}
        "No idea.""#;
    let output = "1: true (label)\n2: false (label, contested)\n3: unreadable (not_found)\n\nfalse: 1\ntrue: 1\ncontested: 1\nunreadable: 1\n  not_found: 1\n";
    let (code, printed, _) = run("grade", &["frames", "-"], input);
    assert_eq!((code, printed.as_str()), (0, output));
}
