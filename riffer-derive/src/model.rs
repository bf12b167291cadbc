//! The checked model. Both a type's shape and its reader are emitted from it, so the two cannot drift apart.

use proc_macro2::{Span, TokenStream};
use syn::{Expr, ExprPath, Generics, Ident, Member, Path, Type};

use crate::constraints::{Constraints, NoneIf};
use crate::extras::{Extras, SchemaOverride};

/// The type that a derive is on.
pub(crate) struct Target {
    pub ident: Ident,
    pub generics: Generics,
    /// The path of `riffer_runtime`.
    pub runtime: Path,
}

pub(crate) struct Params {
    /// `#[repr(packed)]`, under which a field cannot be borrowed.
    pub is_packed: bool,
    pub plan: Plan,
}

#[derive(Default)]
pub(crate) struct ToolSet {
    pub entries: Vec<Entry>,
    /// The name of every tool, skipped ones too.
    pub names: Vec<(Ident, String)>,
    /// The set's own `recover`, which its names are read at.
    pub level: Option<&'static str>,
}

/// One variant of a tool set.
pub(crate) enum Entry {
    Tool(Box<Tool>),
    Set(Box<Included>),
}

pub(crate) struct Tool {
    pub variant: Variant,
    pub title: Option<Expr>,
    /// Each of MCP's hints, by its attribute.
    pub hints: [(&'static str, Option<bool>); 4],
}

pub(crate) struct Included {
    pub variant: Ident,
    pub ty: Type,
    pub settings: Settings,
}

/// One way to read a value.
pub(crate) enum Plan {
    /// By the type's own `ToolParams`.
    Type(Type),
    /// By serde: the type's `Deserialize`, or the function `with`.
    Foreign {
        ty: Type,
        with: Option<ExprPath>,
        schema_override: Option<SchemaOverride>,
    },
    /// As another type, and then by `From` or `TryFrom`.
    Convert {
        from: Type,
        to: Type,
        fallible: bool,
    },
    Check(Box<Plan>, ExprPath),
    Annotated(Box<Plan>, Box<Annotations>),
    /// As the one value, or the tuple of values, that a constructor takes.
    Construct(Box<Plan>, Constructor),
    Record(Record),
    Enum(Enum),
}

#[derive(Default)]
pub(crate) struct Annotations {
    /// The name of the derived type, if that is what is annotated.
    pub name: Option<String>,
    pub description: Option<TokenStream>,
    pub constraints: Constraints,
    pub settings: Settings,
    pub extras: Extras,
}

/// How all that is inside a value is read, unless it says otherwise itself.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Settings {
    /// The name of a variant of `Recover`.
    pub level: Option<&'static str>,
    pub verbatim: bool,
    /// The name of a variant of `UnknownFields`.
    pub unknown_keys: Option<&'static str>,
}

pub(crate) struct Constructor {
    /// `Self` or `Self::Variant`.
    pub path: TokenStream,
    pub members: Vec<Member>,
    /// Whether the members are read together as a tuple.
    pub tuple: bool,
    pub skipped: Vec<Skipped>,
}

pub(crate) struct Skipped {
    pub member: Member,
    pub default: Fallback,
}

#[derive(Default)]
pub(crate) struct Record {
    /// `Self` or `Self::Variant`. Without one, the record's value is that of its only field.
    pub path: Option<TokenStream>,
    pub fields: Vec<Field>,
    pub flattened: Vec<Flattened>,
    pub skipped: Vec<Skipped>,
    /// The fields that `#[schemars(skip)]` hides, if no attribute gives their default.
    pub hidden: Vec<(Member, Type)>,
    /// The value that `Fallback::Container` takes its members from.
    pub default: Option<Box<Fallback>>,
    /// The name of a variant of `UnknownFields`.
    pub unknown_keys: Option<&'static str>,
    /// The struct's `none_if`, for the fields of those flattened into it.
    pub none_if: Option<NoneIf>,
    pub unit: bool,
}

pub(crate) struct Field {
    pub member: Member,
    pub names: Names,
    pub plan: Plan,
    pub annotations: Annotations,
    pub check: Option<ExprPath>,
    pub default: Option<Fallback>,
}

pub(crate) struct Flattened {
    pub member: Member,
    /// How many ordinary fields come before it.
    pub position: usize,
    pub plan: Plan,
    pub span: Span,
}

/// A JSON name and its aliases.
#[derive(Default)]
pub(crate) struct Names {
    pub name: String,
    pub aliases: Vec<String>,
}

/// Where the value of an absent or skipped field comes from.
pub(crate) enum Fallback {
    Trait(Type),
    Call(Type, ExprPath),
    Expr(Type, Box<Expr>),
    Container,
}

pub(crate) struct Enum {
    pub tagging: Tagging,
    pub variants: Vec<Variant>,
    pub other: Option<usize>,
}

pub(crate) enum Tagging {
    External,
    Internal(String),
    Adjacent { tag: String, content: String },
    Untagged,
}

pub(crate) struct Variant {
    pub names: Names,
    pub description: Option<TokenStream>,
    pub extras: Extras,
    pub payload: Payload,
    /// Where to point if the payload's type does not suit.
    pub span: Span,
}

pub(crate) enum Payload {
    /// The path of a unit variant that is written as its name, or as `null`.
    Unit(TokenStream),
    Read(Box<Plan>),
}

impl Plan {
    /// Calls `visit` on this plan and on every plan inside it.
    pub(crate) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Type(_) | Self::Foreign { .. } | Self::Convert { .. } => {}
            Self::Check(inner, _) | Self::Annotated(inner, _) | Self::Construct(inner, _) => {
                inner.walk(visit)
            }
            Self::Record(record) => {
                record
                    .fields
                    .iter()
                    .for_each(|field| field.plan.walk(visit));
                record
                    .flattened
                    .iter()
                    .for_each(|flattened| flattened.plan.walk(visit));
            }
            Self::Enum(of) => of
                .variants
                .iter()
                .filter_map(Variant::plan)
                .for_each(|plan| plan.walk(visit)),
        }
    }

    /// The plan under the annotations and checks.
    pub(crate) fn core(&self) -> &Self {
        match self {
            Self::Annotated(inner, _) | Self::Check(inner, _) => inner.core(),
            core => core,
        }
    }

    pub(crate) fn checked(self, check: Option<ExprPath>) -> Self {
        match check {
            Some(check) => Self::Check(Box::new(self), check),
            None => self,
        }
    }

    pub(crate) fn annotated(self, annotations: Annotations) -> Self {
        Self::Annotated(Box::new(self), Box::new(annotations))
    }
}

impl Variant {
    pub(crate) fn plan(&self) -> Option<&Plan> {
        match &self.payload {
            Payload::Unit(_) => None,
            Payload::Read(plan) => Some(plan),
        }
    }
}
