//! A relay between any MCP client and any stdio MCP server, which recovers or refuses the calls that are invalid.
//!
//! ```text
//! cargo run --example gateway -- COMMAND [ARGS...]
//! ```
//!
//! The gateway starts `COMMAND` as the server. It learns the tools from each page of `tools/list` that the client asks
//! for, and forgets them when the server says that the list has changed. It sends no request of its own.
//!
//! | A `tools/call` that is, at `Lossless` | Becomes |
//! |---|---|
//! | valid | itself, byte for byte |
//! | recovered | the same request with other `arguments`; numbers keep their digits |
//! | invalid | an `isError` result with the feedback; the server never sees the call |
//!
//! Everything else passes byte for byte: a call to a tool that has not been seen or whose schema cannot be loaded, a
//! batch, and a line that is not JSON. So the gateway is no security boundary. Neither direction waits for the other.
//! Standard error gets the server's own, and the kind and path of each recovery and issue, but never a value.
//!
//! When either side ends, the server's input is closed, and the gateway exits with the server's status, or with 128
//! plus its signal. A server that does not exit is killed after five seconds of silence.

mod calls;
mod digits;
mod log;
#[path = "../common/raw.rs"]
mod raw;
mod relay;
mod session;

use std::process::{Command, ExitCode, ExitStatus};

use log::log;

fn exit_code(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal;
    }
    status.code().unwrap_or(1)
}

fn main() -> ExitCode {
    let mut arguments = std::env::args_os().skip(1).skip_while(|argument| argument == "--");
    let Some(program) = arguments.next().filter(|program| program != "--help" && program != "-h") else {
        eprintln!("usage: gateway COMMAND [ARGS...]");
        return ExitCode::from(2);
    };
    match relay::run(Command::new(&program).args(arguments)) {
        Ok(status) => std::process::exit(exit_code(status)),
        Err(error) => {
            log(format_args!("cannot run {program:?}: {error}"));
            ExitCode::from(127)
        }
    }
}
