//! No call reaches a file outside the workspace.

use std::fs;

use example_support::scripted::{self, Reply};
use serde_json::json;
use tempfile::TempDir;

use crate::setup::{REPORT, Setup, WAITING, assert_holds, call};

/// Has the model try each tool on the file beside the workspace, and list the directory that holds it.
fn assert_refused(directory: TempDir, parent: &str, file: &str, prepare: impl Fn(&Setup)) {
    let script = scripted::in_order(&[
        call("list_files", json!({"path": parent})),
        call("read_file", json!({"path": file})),
        call("edit_file", json!({"path": file, "old": "den", "new": ""})),
        call("delete_file", json!({"path": file})),
        REPORT,
    ]);
    let setup = Setup::in_directory(directory, "anthropic", script);
    prepare(&setup);
    setup.start(0);
    let told = setup.told();
    assert_eq!(told.matches("path: is outside the workspace").count(), 4);
    assert!(!told.contains("Hidden"));
    assert_eq!(setup.read("outside.md"), "Hidden.");
}

#[test]
fn a_parent_directory_is_refused() {
    assert_refused(TempDir::new().unwrap(), "..", "../outside.md", |_| {});
}

#[test]
fn an_absolute_path_is_refused() {
    let directory = TempDir::new().unwrap();
    let parent = directory.path().display().to_string();
    assert_refused(directory, &parent, &format!("{parent}/outside.md"), |_| {});
}

#[cfg(unix)]
#[test]
fn a_link_to_the_outside_is_refused() {
    use std::os::unix::fs::symlink;

    for file in ["link.md", "up/outside.md"] {
        assert_refused(TempDir::new().unwrap(), "up", file, |setup| {
            symlink("..", setup.path("work/up")).unwrap();
            symlink(setup.path("outside.md"), setup.path("work/link.md")).unwrap();
        });
    }
}

#[cfg(unix)]
#[test]
fn a_link_that_appears_while_the_call_waits_is_refused() {
    let edit = json!({"path": "plan.md", "old": ".", "new": "!"});
    let setup = Setup::new("anthropic", &[call("edit_file", edit), REPORT]);
    setup.start(WAITING);
    fs::remove_file(setup.path("work/plan.md")).unwrap();
    std::os::unix::fs::symlink("../outside.md", setup.path("work/plan.md")).unwrap();
    setup.run("approve session 1", 0);
    assert_holds(&setup.told(), "path: is outside the workspace");
    assert_eq!(setup.read("outside.md"), "Hidden.");
}

#[test]
fn a_session_inside_the_workspace_is_refused() {
    let setup = Setup::new("anthropic", &[]);
    let start = setup.start.replace("session", "work/../work/session");
    assert_holds(&setup.run(&start, 1).errors, "outside the workspace");
    assert!(!setup.path("work/session").exists());
}

#[test]
fn a_call_that_cannot_run_gets_feedback_and_no_question() {
    let calls = Reply::Calls(&[
        ("edit_file", r#"{"path": "a.txt", "old": "aa", "new": ""}"#),
        ("edit_file", r#"{"path": "a.txt", "old": "b", "new": ""}"#),
        ("delete_file", r#"{"path": "."}"#),
        ("read_file", r#"{"path": "large.txt"}"#),
        ("list_files", r#"{"path": "."}"#),
    ]);
    let setup = Setup::new("anthropic", &[calls, REPORT]);
    fs::write(setup.path("work/a.txt"), "aaa").unwrap();
    fs::write(setup.path("work/large.txt"), "a".repeat(262_145)).unwrap();
    let output = setup.start(0).output;
    assert_holds(&output, "old: is in the file more than once");
    assert_holds(&output, "old: is not in the file");
    assert_holds(&output, "path: is not a file");
    assert_holds(&output, "path: the file has more than 262144 bytes");
    assert_holds(&output, r#"< ["a.txt", "large.txt", "plan.md"]"#);
}
