//! The derive macros of `riffer-runtime`. Depend on that crate, which re-exports them.
//!
//! Attributes are parsed (`attr`), checked (`check`) into a `model`, and only then turned into code (`emit`).

#![warn(missing_docs)]

mod attr;
mod case;
mod check;
mod constraints;
mod emit;
mod errors;
mod extras;
mod model;
mod pattern;
mod tokens;

use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

/// Generates a validator and a JSON Schema for a struct or enum.
///
/// Doc comments become descriptions. The type's `#[serde(...)]` attributes are honoured, and the bounds in its
/// `#[schemars(...)]` attributes are enforced. An unknown key is an error. Neither `Deserialize` nor `JsonSchema` is
/// required, and a hand-written one is used only under `#[riffer(serde)]`.
///
/// | `#[riffer(...)]` | On | Meaning |
/// |---|---|---|
/// | `rename = "name"`, `alias = "name"` | field, variant | its JSON name; one more name that is read |
/// | `rename_all = "camelCase"` | type, variant | the JSON names of its fields or variants |
/// | `default`, `default = expr` | field, struct | the value when absent, or when `null` and its type cannot read that |
/// | `description = "text"` | anything | replaces the doc comment in the schema; any constant `&str` |
/// | `min = 1`, `max = 100` | number | inclusive bounds |
/// | `min_len = 1`, `max_len = 80` | string, sequence, map | counted in characters, items or keys |
/// | `pattern = "^[a-z]+$"` | string | needs the feature `pattern` |
/// | `format = "email"` | string | advertised, not checked |
/// | `recover = "lossless"` | anything | `"nothing"`, `"arrays"` or `"lossless"`, for all inside it |
/// | `verbatim` | field, type | takes strings as they are, even with a mangled backslash |
/// | `one_or_many` | sequence | takes a lone item |
/// | `empty_as_none` | `Option` | takes `""` as `None` |
/// | `none_if = ["", "null"]` | `Option`, or a struct for all of them | takes those strings as `None` |
/// | `deny_unknown_fields` | type, variant | refuses unknown keys, whatever the options say |
/// | `allow_unknown_fields` | type, variant | skips and lists every unknown key, as serde would |
/// | `check = path` | field, type | `fn(&T) -> Result<(), impl Display>`; an `Invalid` can blame a field |
/// | `try_from = Type` | field, type | reads `Type` and converts it |
/// | `serde`, `schema = path` | field, type | reads it with `Deserialize`; advertises `fn() -> Value` |
/// | `crate = path` | type | where `riffer_runtime` is |
///
/// On an enum or a variant, riffer's keys for unknown fields also reach the type that a newtype variant holds, unless
/// it has its own.
#[proc_macro_derive(ToolParams, attributes(riffer, schemars, serde))]
pub fn derive_tool_params(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    match check::params(&input) {
        (target, Ok(params)) => emit::params(&target, &params),
        (target, Err(errors)) => emit::params_stub(&target, errors),
    }
    .into()
}

/// Makes each variant of an enum a tool.
///
/// A variant holds a `ToolParams` type, has named fields, or is a unit. The tool's name is the variant's in
/// snake_case, or its `rename`. Its description is the variant's doc comment, else the parameter type's.
///
/// The enum takes `rename_all`, `recover`, `deny_unknown_fields`, `allow_unknown_fields` and `crate`. Variants
/// and their fields take the same attributes as under [`ToolParams`], and variants also these:
///
/// | `#[riffer(...)]` | Meaning |
/// |---|---|
/// | `title = "text"` | MCP's `title`; any constant `&str` |
/// | `read_only`, `destructive`, `idempotent`, `open_world` | MCP's hints, bare or with `= false` |
/// | `flatten` | on `Files(FileTools)`: includes the tools of that set |
///
/// A name may be any that MCP allows. A provider that refuses it is told a stand-in, and a call by either is read.
#[proc_macro_derive(ToolSet, attributes(riffer, schemars, serde))]
pub fn derive_tool_set(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    match check::tool_set(&input) {
        (target, Ok(tool_set)) => emit::tool_set(&target, &tool_set),
        (target, Err(errors)) => emit::tool_set_stub(&target, errors),
    }
    .into()
}
