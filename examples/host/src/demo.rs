//! Plays a session against a scripted model. Each step is a process of its own, as it is for a user.

use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};
use example_support::scripted::{self, Reply};
use example_support::terminal::show;

use crate::session::PROVIDERS;

const SCRIPT: &[Reply] = &[
    // The model may neither choose the workspace nor leave it.
    Reply::Calls(&[
        (
            "read_file",
            r#"{"path": "session.json", "workspace": "../session"}"#,
        ),
        ("read_file", r#"{"path": "../session/session.json"}"#),
    ]),
    Reply::Calls(&[("read_file", r#"{"path": "draft.md"}"#)]),
    // These are the MCP server's. The list in a string is recovered.
    Reply::Calls(&[
        (
            "add_tasks",
            r#"{"tasks": "[{\"text\": \"Buy a tent\", \"priority\": 1}]"}"#,
        ),
        ("draw_chart", "{}"),
    ]),
    // Each of the first two waits for its own approval.
    Reply::Calls(&[
        (
            "edit_file",
            r#"{"path": "plan.md", "old": "To do.", "new": "Walk to the lake.\nCamp there for two nights."}"#,
        ),
        ("delete_file", r#"{"path": "draft.md"}"#),
        ("count_tasks", "{}"),
    ]),
    Reply::Text(r#"{"summary": "The draft is now the plan.", "changed": ["plan.md", "draft.md"]}"#),
];

pub fn play() -> Result<()> {
    PROVIDERS.into_iter().try_for_each(play_on)
}

fn play_on(provider: &str) -> Result<()> {
    let url = scripted::serve(scripted::in_order(SCRIPT))?;
    let directory = tempfile::tempdir()?;
    let workspace = directory.path().join("trip");
    fs::create_dir(&workspace)?;
    fs::write(workspace.join("plan.md"), "# Plan\nTo do.\n")?;
    fs::write(
        workspace.join("draft.md"),
        "Lake, two nights. No tent yet.\n",
    )?;

    let settings = format!("--provider {provider} --url {url} --model scripted --workspace trip");
    let steps = [
        (
            format!("start session {settings}"),
            Some("Turn the draft into the plan."),
            3,
        ),
        ("approve session 1".into(), None, 3),
        ("approve session 2".into(), None, 0),
    ];
    for (arguments, prompt, code) in steps {
        let quoted = prompt.map(|prompt| format!(" {prompt:?}"));
        show(&format!(
            "\n$ host {arguments}{}\n",
            quoted.unwrap_or_default()
        ));
        let status = Command::new(env::current_exe()?)
            .args(arguments.split(' ').chain(prompt))
            .current_dir(&directory)
            .env_remove("API_KEY")
            .env("NO_PROXY", "127.0.0.1")
            .status()?;
        ensure!(status.code() == Some(code), "that ended with {status}");
    }
    let plan = fs::read_to_string(workspace.join("plan.md"))?;
    show(&format!("\n$ cat trip/plan.md\n{plan}"));
    Ok(())
}
