//! A relay between an MCP client and a stdio MCP server, which recovers or refuses the tool calls that are invalid.
//!
//! ```text
//! riffer-gateway [OPTIONS] [--] COMMAND [ARGS]...
//! ```
//!
//! `relay` moves the lines, `requests` and `responses` say what becomes of each, and `shutdown` ends it all.

mod backlog;
mod calls;
mod catalog;
mod cli;
mod digits;
mod json;
mod lister;
mod log;
mod message;
mod pipe;
mod plain;
mod relay;
mod requests;
mod responses;
mod server;
mod shutdown;
mod tools;

use std::process::{ExitStatus, exit};
use std::sync::Arc;

use catalog::Catalog;
use cli::Cli;
use lister::Lister;
use log::{CallLog, warn};
use pipe::Writer;
use relay::Relay;
use requests::Requests;
use responses::Responses;
use server::Server;
use shutdown::Signals;

/// Why the gateway could not do its work, and the status to exit with.
struct Failure {
    message: String,
    code: i32,
}

fn main() {
    match run() {
        Ok(code) => exit(code),
        Err(failure) => {
            warn(failure.message);
            exit(failure.code);
        }
    }
}

fn run() -> Result<i32, Failure> {
    let cli = Cli::from_env().map_err(|message| Failure { message, code: 2 })?;
    let log = CallLog::open(cli.log.as_deref()).map_err(|message| Failure { message, code: 2 })?;

    // Before the server starts, so that no signal can end the gateway alone.
    let signals = Signals::catch().map_err(|error| Failure {
        message: format!("cannot catch signals: {error}"),
        code: 1,
    })?;
    let (program, arguments) = cli.command.split_first().expect("the command is required");
    let (mut server, input, output) =
        Server::start(program, arguments).map_err(|error| Failure {
            message: format!("cannot run {program:?}: {error}"),
            code: 127,
        })?;

    let to_server = Arc::new(Writer::new(input));
    let catalog = Arc::new(Catalog::default());
    let lister = Arc::new(Lister::new(Arc::clone(&catalog), Arc::clone(&to_server)));
    let requests = Requests::new(&cli, log, Arc::clone(&catalog), Arc::clone(&lister));
    let responses = Responses::new(cli.schemas, catalog, lister);
    let relay = Relay::start(requests, responses, to_server, output);
    let status = shutdown::supervise(&mut server, &relay, &signals).map_err(|error| Failure {
        message: format!("cannot wait for {program:?}: {error}"),
        code: 1,
    })?;
    Ok(if status.success() && relay.log_has_failed() {
        1
    } else {
        exit_code(status)
    })
}

/// As a shell gives it.
fn exit_code(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal;
    }
    status.code().unwrap_or(1)
}
