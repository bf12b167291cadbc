//! The gateway's lines on standard error.

use std::fmt::Display;
use std::io::{self, Write};

/// The line is written at once, since the server writes there too. A closed log does not stop the relay.
pub fn log(message: impl Display) {
    _ = io::stderr().write_all(format!("gateway: {message}\n").as_bytes());
}
