//! The gateway example, between a scripted client and a scripted server.

#![cfg(unix)]

mod calls;
mod client;
mod relay;
mod script;
