//! The gateway, between a scripted client and a scripted server.

#![cfg(unix)]

mod calls;
mod client;
mod endings;
mod envelopes;
mod listing;
#[cfg(target_os = "linux")]
mod memory;
mod options;
mod relay;
mod script;
