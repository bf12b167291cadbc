//! The implementation of `riffer-runtime`. Depend on that crate, which re-exports this one and the derives.
//!
//! It is a crate of its own so that Cargo can build it while it builds the derives. Nothing is promised about using it
//! directly.

#![warn(missing_docs)]

pub mod dynamic;
mod error;
mod first_pass;
mod input;
mod json;
mod options;
mod parsed;
mod provider;
mod read;
mod schema;
mod shape;
pub mod stream;
mod support;
mod text;
mod typed;

pub use error::{Error, Invalid, Issue, IssueKind, Path, Segment};
pub use input::Input;
pub use options::{Options, Pick, Recover, UnknownKeys};
pub use parsed::{Parsed, Recovery, RecoveryKind};
pub use provider::{Hints, Provider};
pub use schema::error::{SchemaError, SchemaErrorKind};
pub use serde_json;
pub use support::setting::ParseSettingError;

pub use text::{reply, verdict};
pub use typed::{Lossless, Tool, ToolParams, ToolSet, Validated};

/// What generated code and `riffer-turn` call. It is no part of the API and changes without notice.
#[doc(hidden)]
pub mod __private {
    pub use core::any::type_name;
    pub use core::convert::{From, Into, TryFrom};
    pub use core::default::Default;
    pub use core::option::Option::{self, None, Some};
    pub use core::primitive::{f64, i128, str, usize};
    pub use core::result::Result::{Err, Ok};

    pub use std::string::{String, ToString};
    pub use std::vec::Vec;

    pub use serde::de::DeserializeOwned;
    pub use serde_json::{Value, json};

    pub use crate::json::JsonSource;
    pub use crate::read::{
        BySerde, Context, Drive, HasNone, Outcome, Stop, check, convert, fill, flatten,
        lacks_default, read_annotated, read_enum, read_foreign, read_foreign_or_none, read_into,
        read_null, read_record, reads_plain_option, takes_null,
    };
    pub use crate::schema::pattern::LazyRegex;
    pub use crate::shape::{
        Annotated, Bound, DefaultValue, Enum, Extras, Field, Flattened, Foreign, Keyword, Pattern,
        Record, Rules, SchemaOverride, Shape, UnknownFields, Variant,
    };
    pub use crate::text::lexer::{Marker, marker_at};
    pub use crate::text::markers;
    pub use crate::text::markers::FENCES;
    pub use crate::typed::defaults::{Spell, describe_default, if_simple, spell_variant};
    pub use crate::typed::maybe_params::{MaybeParams, Unsupported};
    pub use crate::typed::probe::{
        ValueProbe, escape_pattern, from_text, generated, probe_error, probe_type,
    };
    pub use crate::typed::tool_table::{Entry, ToolRow, ToolTable};

    /// What the first pass calls.
    pub mod first_pass {
        pub use crate::first_pass::{Object, Source, annotated, enumeration, is_left_out};
        pub use crate::typed::first_pass_alone as alone;
    }

    /// A string literal as a field's default. Taking it as `L` puts a mismatch's error on the literal.
    pub fn from_literal<T, L: Into<T>>(literal: L) -> T {
        literal.into()
    }
}
