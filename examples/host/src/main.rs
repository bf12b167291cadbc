//! A host for a coding agent. `docs/hosts.md` is its guide.
//!
//! ```text
//! cargo run -p host
//! API_KEY=… cargo run -p host -- start ~/session --workspace . \
//!     --provider anthropic --url https://api.anthropic.com/v1 --model NAME "Mend the typos in README.md."
//! API_KEY=… cargo run -p host -- approve ~/session 1
//! ```

mod demo;
mod host;
mod model;
mod session;
mod tools;
mod view;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Error, Result};
use clap::{Parser, Subcommand};
use example_support::terminal;

use host::Decision::{self, Approve, Deny};
use host::{Host, Outcome};
use session::{Session, Settings};

/// A coding agent. With no arguments, it plays a session against a scripted model, on each API.
///
/// It reads the provider's key from API_KEY, and exits with 3 while a call waits for approval.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Begins a session, and keeps it in a new directory outside the workspace.
    Start {
        session: PathBuf,
        #[command(flatten)]
        settings: Settings,
        prompt: String,
    },
    /// Runs the call that waits under this number, and goes on.
    Approve { session: PathBuf, question: u32 },
    /// Tells the model that this call may not run, and goes on.
    Deny { session: PathBuf, question: u32 },
    /// Goes on after a failure or a crash.
    Resume { session: PathBuf },
    /// Runs `examples/mcp-server`, so that the host has a server to start.
    #[command(hide = true)]
    McpServer { file: PathBuf },
}

async fn run(command: Option<Command>) -> Result<ExitCode> {
    let Some(command) = command else {
        demo::play()?;
        return Ok(ExitCode::SUCCESS);
    };
    let (session, decision) = match command {
        Command::Start {
            session,
            settings,
            prompt,
        } => (Session::create(&session, settings, &prompt)?, None),
        Command::Approve { session, question } => {
            (Session::open_at(&session, question)?, Some(Approve))
        }
        Command::Deny { session, question } => (Session::open_at(&session, question)?, Some(Deny)),
        Command::Resume { session } => (Session::open(&session)?, None),
        Command::McpServer { file } => {
            let served = mcp_server::serve(Some(file)).await;
            served.map_err(Error::from_boxed)?;
            return Ok(ExitCode::SUCCESS);
        }
    };
    go_on(session, decision).await
}

async fn go_on(mut session: Session, decision: Option<Decision>) -> Result<ExitCode> {
    let outcome = Host::start(&mut session).await?.run(decision).await;
    view::tokens(session.tokens());
    Ok(match outcome? {
        Outcome::Done(report) => {
            view::report(&report.summary, &report.changed);
            ExitCode::SUCCESS
        }
        Outcome::Waiting { question, call } => {
            view::question(question, &call);
            ExitCode::from(3)
        }
    })
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let outcome = run(Arguments::parse().command).await;
    outcome.unwrap_or_else(terminal::fail)
}
