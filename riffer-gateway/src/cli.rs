//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, ValueEnum};
use riffer_runtime::{Options, Recover, UnknownKeys};

/// Stands before a stdio MCP server, and recovers or refuses the tool calls that a model got wrong.
#[derive(Parser)]
#[command(
    version,
    override_usage = "riffer-gateway [OPTIONS] [--] COMMAND [ARGS]..."
)]
pub struct Cli {
    /// Answer an invalid call with feedback, or pass it on as it came
    #[arg(long, value_name = "ACTION", default_value = "refuse")]
    pub on_invalid: OnInvalid,

    /// Make a call invalid for a key that the schema does not name, or pass that key on
    #[arg(long, value_name = "POLICY", default_value = "refuse")]
    #[arg(value_parser = PossibleValuesParser::new(["refuse", "skip"]).try_map(|name| name.parse::<UnknownKeys>()))]
    unknown_keys: UnknownKeys,

    /// Read a lone item as an array of one
    #[arg(long)]
    one_or_many: bool,

    /// Read "" as no value, where the schema refuses it
    #[arg(long)]
    empty_as_none: bool,

    /// Take every string as it is, even one with a mangled backslash
    #[arg(long)]
    verbatim: bool,

    /// Give the client each tool's schema as it came, or in the plain subset that providers take
    #[arg(long, value_name = "FORM", default_value = "original")]
    pub schemas: Schemas,

    /// Append a JSON line for each call: tool, outcome, kinds and paths, but never a value
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,

    /// The server's program and its arguments
    #[arg(required = true, trailing_var_arg = true)]
    pub command: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum OnInvalid {
    Refuse,
    Forward,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Schemas {
    Original,
    Plain,
}

impl Cli {
    /// Exits after `--help` or `--version`. An error is one line, since a client's log may show no more.
    pub fn from_env() -> Result<Self, String> {
        Self::try_parse().map_err(|error| {
            if !error.use_stderr() {
                error.exit();
            }
            let text = error.to_string();
            let paragraph: Vec<_> = text
                .lines()
                .map(str::trim)
                .take_while(|line| !line.is_empty())
                .collect();
            format!(
                "{}; try --help",
                paragraph.join(" ").trim_start_matches("error: ")
            )
        })
    }

    pub fn options(&self) -> Options {
        Options::new()
            .recover(Recover::Lossless)
            .unknown_keys(self.unknown_keys)
            .one_or_many(self.one_or_many)
            .empty_as_none(self.empty_as_none)
            .verbatim(self.verbatim)
            .__rounding_integers()
    }
}
