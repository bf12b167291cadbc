//! The part of the model that is only advertised: what schemars' attributes say.

use proc_macro2::TokenStream;
use syn::{Expr, ExprPath, Type};

#[derive(Default)]
pub(crate) struct Extras {
    pub description: Option<Expr>,
    pub schema_override: Option<SchemaOverride>,
    pub keywords: Vec<Keyword>,
}

/// Where a schema comes from that is not the reader's.
pub(crate) enum SchemaOverride {
    /// riffer's `schema`.
    Function(ExprPath),
    /// schemars' `schema_with`.
    Generator(ExprPath),
    /// The shape of the field's own type, else its `JsonSchema`.
    Declared(Type),
    /// The same for the type in schemars' `with`.
    Other(Type),
    /// The `JsonSchema` of the type that the derive is on.
    OwnJsonSchema,
}

/// The variants are those of the runtime's `Keyword`.
pub(crate) enum Keyword {
    Title(Expr),
    Example(Expr),
    Default(ExprPath),
    /// A key, and its value as `json!` takes it.
    Extend(String, TokenStream),
    /// The description of each field of a tuple.
    Positions(Vec<Option<TokenStream>>),
}
impl Keyword {
    /// The key of riffer's that says the same thing, and so replaces this.
    pub(crate) fn rival(&self) -> Option<&'static str> {
        let key = match self {
            Self::Extend(key, _) => key.as_str(),
            Self::Default(_) => "default",
            Self::Title(_) | Self::Example(_) | Self::Positions(_) => return None,
        };
        Some(match key {
            "minimum" | "exclusiveMinimum" => "min",
            "maximum" | "exclusiveMaximum" => "max",
            "minLength" | "minItems" | "minProperties" => "min_len",
            "maxLength" | "maxItems" | "maxProperties" => "max_len",
            "pattern" => "pattern",
            "format" => "format",
            "default" => "default",
            "description" => "description",
            _ => return None,
        })
    }
}
