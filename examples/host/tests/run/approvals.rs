//! A destructive call runs only when it is approved, and only once.

use std::fs::{self, File};

use example_support::scripted::Reply;

use crate::setup::{PROVIDERS, REPORT, Setup, WAITING, assert_holds};

/// An edit that could run again and again.
const EDIT: (&str, &str) = (
    "edit_file",
    r#"{"path": "plan.md", "old": "Pack", "new": "Pack!"}"#,
);
const DELETE: (&str, &str) = ("delete_file", r#"{"path": "plan.md"}"#);

#[test]
fn an_approval_is_for_one_call_and_counts_once() {
    for provider in PROVIDERS {
        let script = [Reply::Calls(&[EDIT, EDIT]), Reply::Calls(&[DELETE]), REPORT];
        let setup = Setup::new(provider, &script);
        setup.start(WAITING);
        assert_holds(&setup.run("resume session", WAITING).output, "Question 1:");
        setup.run("approve session 2", 1);
        assert_eq!(setup.read("work/plan.md"), "Pack.");

        setup.run("approve session 1", WAITING);
        assert_eq!(
            setup.run("approve session 1", 1).errors,
            "question 1 is not open\n"
        );
        assert_eq!(setup.read("work/plan.md"), "Pack!.");

        setup.run("approve session 2", WAITING);
        setup.run("deny session 3", 0);
        setup.run("approve session 3", 1);
        assert_eq!(setup.read("work/plan.md"), "Pack!!.");
        assert_holds(&setup.told(), "The user did not allow this call.");
    }
}

#[test]
fn the_approval_of_a_call_that_can_no_longer_run_does_not_pass_to_the_next() {
    let setup = Setup::new("anthropic", &[Reply::Calls(&[EDIT, DELETE])]);
    setup.start(WAITING);
    fs::write(setup.path("work/plan.md"), "Stay.").unwrap();
    setup.run("approve session 1", WAITING);
    assert_eq!(setup.read("work/plan.md"), "Stay.");
}

#[test]
fn a_second_process_is_refused() {
    let setup = Setup::new("anthropic", &[Reply::Calls(&[EDIT])]);
    setup.start(WAITING);
    let lock = File::open(setup.path("session/lock")).unwrap();
    lock.lock().unwrap();
    let errors = setup.run("approve session 1", 1).errors;
    assert_holds(&errors, "another process has the session");
    assert_eq!(setup.read("work/plan.md"), "Pack.");
}

#[test]
fn a_session_is_not_overwritten_and_a_damaged_one_runs_nothing() {
    let setup = Setup::new("anthropic", &[Reply::Calls(&[EDIT])]);
    setup.start(WAITING);
    assert_holds(&setup.start(1).errors, "cannot create the session");
    let saved = setup.read("session/session.json");
    fs::write(
        setup.path("session/session.json"),
        &saved[..saved.len() - 1],
    )
    .unwrap();
    assert_holds(
        &setup.run("approve session 1", 1).errors,
        "cannot read the session",
    );
    assert_eq!(setup.read("work/plan.md"), "Pack.");
}

#[cfg(unix)]
#[test]
fn a_call_during_which_the_host_is_killed_does_not_run_again() {
    use std::process::{Command, Stdio};

    use serde_json::json;

    use crate::setup::call;

    // The MCP server saves its list into a pipe that is too small for it, so the call cannot end.
    let directory = tempfile::tempdir().unwrap();
    let list = directory.path().join("session/tasks.json");
    let (made, is_made) = std::sync::mpsc::channel();
    let pipe = list.clone();
    let setup = Setup::in_directory(directory, "anthropic", move |request| {
        if request["messages"][1].is_object() {
            return REPORT;
        }
        made.send(Command::new("mkfifo").arg(&pipe).status())
            .unwrap();
        call(
            "add_tasks",
            json!({"tasks": [{"text": "a".repeat(2 << 20)}]}),
        )
    });
    let mut command = setup.command(&setup.start);
    let mut host = command.stdout(Stdio::null()).spawn().unwrap();
    assert!(
        is_made
            .recv_timeout(std::time::Duration::from_secs(120))
            .unwrap()
            .unwrap()
            .success()
    );
    // This returns once the server has begun to write.
    let reader = File::open(&list).unwrap();
    host.kill().unwrap();
    host.wait().unwrap();
    drop(reader);
    fs::remove_file(&list).unwrap();

    setup.run("resume session", 0);
    assert_holds(&setup.told(), "The host stopped during this call.");
    assert!(!list.exists());
}
