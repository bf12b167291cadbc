//! Builds the program `riffer-gateway` from this checkout, and runs it. Its manual is `docs/gateway.md`.
//!
//! ```text
//! cargo run -p riffer-examples --example gateway -- [OPTIONS] COMMAND [ARGS]...
//! ```
//!
//! It goes through cargo so that the other examples do not have to build the gateway's dependencies.

use std::io;
use std::process::{Command, exit};

const MANIFEST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../riffer-gateway/Cargo.toml");

fn main() {
    let profile = if cfg!(debug_assertions) {
        "dev"
    } else {
        "release"
    };
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "run",
        "--quiet",
        "--profile",
        profile,
        "--manifest-path",
        MANIFEST,
        "--",
    ]);
    cargo.args(std::env::args_os().skip(1));
    eprintln!("gateway: cannot run cargo: {}", hand_over(cargo));
    exit(127);
}

/// Cargo replaces itself in turn, so a client's signals reach the gateway.
#[cfg(unix)]
fn hand_over(mut command: Command) -> io::Error {
    std::os::unix::process::CommandExt::exec(&mut command)
}

#[cfg(not(unix))]
fn hand_over(mut command: Command) -> io::Error {
    match command.status() {
        Ok(status) => exit(status.code().unwrap_or(1)),
        Err(error) => error,
    }
}
