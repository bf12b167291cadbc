//! Runs the `grade` example as a user would.

use std::io::Write;
use std::process::{Command, Stdio};

/// The exit code, standard output and standard error.
fn grade(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO"));
    command
        .args([
            "run",
            "--quiet",
            "-p",
            "riffer-examples",
            "--example",
            "grade",
            "--",
        ])
        .args(arguments);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

#[test]
fn abstentions_and_unreadable_replies_are_counted_apart() {
    let input = r#""Decision: TRUE"
        {"reply": "Decision: TRUE\nOr rather\nDecision: FALSE"}
        "No idea."
        "Decision: TRUE\nOn reflection, it is FALSE.""#;
    let output = "1: true (label)\n2: false (label, contested)\n3: unreadable (not_found)\n4: abstained (ambiguous)\n\nfalse: 1\ntrue: 1\ncontested: 1\nabstained: 1\nunreadable: 1\n  not_found: 1\n";
    let (code, printed, _) = grade(&["frames", "-"], input);
    assert_eq!((code, printed.as_str()), (0, output));
}

#[test]
fn own_choices_count_each_spelling_as_its_value() {
    let arguments = [
        "--choice", "PASS", "--choice", "OK=PASS", "--choice", "FAIL", "--label", "Result",
    ];
    let (code, printed, _) = grade(&arguments, "\"Result: pass\"\n\"Result: OK\"\n\"[[FAIL]]\"");
    let output = "1: \"PASS\" (label)\n2: \"PASS\" (label)\n3: \"FAIL\" (marker)\n\n\"FAIL\": 1\n\"PASS\": 2\ncontested: 0\nabstained: 0\nunreadable: 0\n";
    assert_eq!((code, printed.as_str()), (0, output));
}

#[test]
fn an_own_scale_takes_a_label_a_key_and_strictness() {
    let input = r#""Mark: -2"
        "{\"points\": 1.5}"
        "Mark: 3"
        "Mark: 1\nMark: 2""#;
    let (code, printed, _) = grade(
        &[
            "--scale",
            "-2..2",
            "--label",
            "Mark",
            "--json-key",
            "points",
            "--strict",
            "-",
        ],
        input,
    );
    let lines = [
        "1: -2.0 (label)",
        "2: 1.5 (json_key)",
        "3: unreadable (invalid)",
        "4: abstained (ambiguous)",
    ];
    assert_eq!(
        (code, printed.lines().take(4).collect::<Vec<_>>()),
        (0, lines.to_vec())
    );
}

#[test]
fn a_wrong_command_line_says_what_is_wrong() {
    let mixed = "expected a preset, a scale or at least two choices, and at most one file";
    for (arguments, complaint) in [
        (
            &["--scale", "5..1"][..],
            "expected a scale such as 1..5, got 5..1",
        ),
        (&["frames", "--label"], "--label needs a value"),
        (&["frames", "--lable", "x"], "unknown option --lable"),
        (&["frame"], "unknown preset frame"),
        (
            &["--choice", "A", "--choice", "B", "--scale", "1..5"],
            mixed,
        ),
    ] {
        let (code, _, errors) = grade(arguments, "");
        assert_eq!(
            (code, errors.contains(&format!("{complaint}\nusage: "))),
            (2, true),
            "{errors}"
        );
    }
}
