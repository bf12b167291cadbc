//! The constants that the derive writes. They contain each other, so they share this file.

use serde_json::Value;

use super::{DefaultValue, IntegerRange, Keyword, Rules};
use crate::json::LiteralKey;
use crate::options::Recover;

/// The JSON form of one type.
pub enum Shape {
    /// `null` alone.
    Null,
    /// `true` or `false`.
    Boolean,
    /// An integer of some Rust type.
    Integer(IntegerRange),
    /// A finite number.
    Float,
    /// Any string.
    Text,
    /// A string of one character.
    Char,
    /// A string in the named JSON Schema format.
    Formatted(&'static str),
    /// A free-form value.
    Any,
    /// The inner shape, `null`, or nothing at all.
    Optional(&'static Shape),
    /// An array of any length.
    List(&'static Shape),
    /// An array whose repeated items count once.
    Set(&'static Shape),
    /// An array of one length.
    Array(&'static Shape, usize),
    /// An array with a shape for each position.
    Tuple(&'static [Shape]),
    /// An object with any keys.
    Map(&'static Shape),
    /// An object with declared keys.
    Record(&'static Record),
    /// An enum whose variant is named in the input.
    Enum(&'static Enum),
    /// An enum whose variant is the first that fits.
    Untagged(&'static [Variant]),
    /// A value that only serde knows how to read.
    Foreign(&'static Foreign),
    /// Another shape with attributes of its own.
    Annotated(&'static Annotated),
    /// Another type's shape, behind a call so that a type can contain itself.
    Lazy(fn() -> &'static Shape),
}

/// What is known about a value that serde reads.
pub struct Foreign {
    /// Whether it has a meaning of its own for `null`.
    pub takes_null: fn() -> bool,
    /// Whether the one `null` in this JSON is read into a plain `Option`, for which it is the same as no value.
    pub reads_plain_option: fn(serde_json::Value) -> bool,
    /// What is advertised for it.
    pub schema_override: fn() -> SchemaOverride,
}

/// The attributes of a derived type, a variant or an unnamed field.
pub struct Annotated {
    /// What is being annotated.
    pub inner: &'static Shape,
    /// The name of a derived type.
    pub name: Option<TypeName>,
    /// Doc comments as written, or a `description`.
    pub description: &'static str,
    /// The constraints.
    pub rules: Option<&'static Rules<'static>>,
    /// The `recover` attribute.
    pub level: Option<Recover>,
    /// The `verbatim` attribute.
    pub verbatim: bool,
    /// What a variant, or its enum, says about the unknown keys of the type inside.
    pub unknown_keys: Option<UnknownFields>,
    /// schemars' attributes.
    pub extras: &'static Extras,
}

/// A type's own name, and its full name, by which recursion is noticed.
type TypeName = (&'static str, fn() -> &'static str);

/// An object with declared keys.
pub struct Record {
    /// Its own fields.
    pub fields: &'static [Field],
    /// The structs, and at most one map, that share its keys.
    pub flattened: &'static [Flattened],
    /// What its attributes say about unknown keys.
    pub unknown_keys: Option<UnknownFields>,
    /// Whether it is a unit struct, which serde writes as `null`.
    pub unit: bool,
}

/// An attribute that says what becomes of unknown keys. Where two meet, the later one here wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum UnknownFields {
    /// `allow_unknown_fields`.
    Allowed,
    /// `deny_unknown_fields`.
    Denied,
}

/// One named field.
pub struct Field {
    /// Its JSON name.
    pub name: &'static str,
    /// Its JSON name as it stands in text.
    pub literal: LiteralKey,
    /// The other names that it is read under.
    pub aliases: &'static [&'static str],
    /// The shape of its value.
    pub shape: &'static Shape,
    /// Doc comments as written, or a `description`.
    pub description: &'static str,
    /// The constraints.
    pub rules: Option<&'static Rules<'static>>,
    /// The `recover` attribute.
    pub level: Option<Recover>,
    /// The `verbatim` attribute.
    pub verbatim: bool,
    /// Whether its type has a value for a field that is left out. It is not set beside a default.
    pub is_optional: fn() -> bool,
    /// Whether it has a default.
    pub has_default: bool,
    /// Evaluates the default, for the schema.
    pub default: fn() -> DefaultValue,
    /// schemars' attributes.
    pub extras: &'static Extras,
}

/// A field with `#[serde(flatten)]`.
pub struct Flattened {
    /// How many of the parent's own fields come before it.
    pub position: usize,
    /// A record or a map.
    pub shape: &'static Shape,
}

/// An enum whose variant is named in the input. An adjacent tag is an internal one beside a single field.
pub struct Enum {
    /// The key that holds the variant's name. Without one, the name is the value itself or its only key.
    pub tag: Option<&'static str>,
    /// The variants that can be read.
    pub variants: &'static [Variant],
    /// The variant with `#[serde(other)]`.
    pub other: Option<usize>,
}

/// One variant of an enum, or one tool of a set.
pub struct Variant {
    /// Its JSON name.
    pub name: &'static str,
    /// The other names that it is read under.
    pub aliases: &'static [&'static str],
    /// Doc comments as written, or a `description`.
    pub description: &'static str,
    /// What it holds. Only a unit variant that is written as its name, or as `null`, holds nothing.
    pub payload: Option<&'static Shape>,
    /// schemars' `description`. Its other attributes annotate the payload.
    pub extras: &'static Extras,
}

/// What `#[schemars(...)]` says about a type, a variant or a field.
pub struct Extras {
    /// A `description` that is not a literal.
    pub description: Option<fn() -> String>,
    /// `with` or `schema_with`.
    pub schema_override: fn() -> SchemaOverride,
    /// All the others.
    pub keywords: fn() -> Vec<Keyword>,
}

/// What a value is said to look like, apart from how it is read.
pub enum SchemaOverride {
    /// Like a type that has `ToolParams`.
    Shape(&'static Shape),
    /// As this JSON Schema says.
    Schema(Value),
    /// Nothing is known.
    Nothing,
}

impl Annotated {
    /// No attributes yet.
    pub const NONE: Self = Self {
        inner: &Shape::Null,
        name: None,
        description: "",
        rules: None,
        level: None,
        verbatim: false,
        unknown_keys: None,
        extras: &Extras::NONE,
    };
}

impl Extras {
    /// No attributes.
    pub const NONE: Self = Self {
        description: None,
        schema_override: || SchemaOverride::Nothing,
        keywords: Vec::new,
    };
}
