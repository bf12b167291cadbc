//! Runs the host as a user would.

mod approvals;
mod paths;
mod setup;
mod turns;
