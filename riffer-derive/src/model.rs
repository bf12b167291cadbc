//! The checked model. Both a type's shape and its reader are emitted from it, so the two cannot drift apart.

use proc_macro2::{Span, TokenStream};
use syn::{Expr, ExprPath, Generics, Ident, Member, Path, Type};

use crate::constraints::{Constraints, NoneIf};
use crate::extras::{Extras, SchemaOverride};

/// The type that a derive is on.
pub(crate) struct Target {
    pub(crate) ident: Ident,
    pub(crate) generics: Generics,
    /// The path of `riffer_runtime`.
    pub(crate) runtime: Path,
}

pub(crate) struct Params {
    pub(crate) target: Target,
    /// `#[repr(packed)]`, under which a field cannot be borrowed.
    pub(crate) is_packed: bool,
    pub(crate) plan: Plan,
}

pub(crate) struct ToolSet {
    pub(crate) target: Target,
    pub(crate) entries: Vec<Entry>,
    /// The name of every tool, skipped ones too.
    pub(crate) names: Vec<(Ident, String)>,
    /// The set's own `recover`, which its names are read at.
    pub(crate) level: Option<&'static str>,
}

/// One variant of a tool set.
pub(crate) enum Entry {
    Tool(Box<Tool>),
    Set(Box<Included>),
}

pub(crate) struct Tool {
    pub(crate) variant: Variant,
    pub(crate) title: Option<Expr>,
    /// Each of MCP's hints, by its attribute.
    pub(crate) hints: [(&'static str, Option<bool>); 4],
}

pub(crate) struct Included {
    pub(crate) variant: Ident,
    pub(crate) ty: Type,
    pub(crate) level: Option<&'static str>,
    pub(crate) unknown_keys: Option<&'static str>,
    pub(crate) verbatim: bool,
}

pub(crate) struct Refused {
    pub(crate) target: Target,
    pub(crate) errors: syn::Error,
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
    pub(crate) name: Option<String>,
    pub(crate) description: Option<TokenStream>,
    pub(crate) constraints: Constraints,
    /// The name of a variant of `Recover`.
    pub(crate) level: Option<&'static str>,
    pub(crate) verbatim: bool,
    /// The name of a variant of `UnknownFields`, for the type inside if it says nothing itself.
    pub(crate) unknown_keys: Option<&'static str>,
    pub(crate) extras: Extras,
}

pub(crate) struct Constructor {
    /// `Self` or `Self::Variant`.
    pub(crate) path: TokenStream,
    pub(crate) members: Vec<Member>,
    /// Whether the members are read together as a tuple.
    pub(crate) tuple: bool,
    pub(crate) skipped: Vec<Skipped>,
}

pub(crate) struct Skipped {
    pub(crate) member: Member,
    pub(crate) default: Fallback,
}

#[derive(Default)]
pub(crate) struct Record {
    /// `Self` or `Self::Variant`. Without one, the record's value is that of its only field.
    pub(crate) path: Option<TokenStream>,
    pub(crate) fields: Vec<Field>,
    pub(crate) flattened: Vec<Flattened>,
    pub(crate) skipped: Vec<Skipped>,
    /// The fields that `#[schemars(skip)]` hides, if no attribute gives their default.
    pub(crate) hidden: Vec<(Member, Type)>,
    /// The value that `Fallback::Container` takes its members from.
    pub(crate) default: Option<Box<Fallback>>,
    /// The name of a variant of `UnknownFields`.
    pub(crate) unknown_keys: Option<&'static str>,
    /// The struct's `none_if`, for the fields of those flattened into it.
    pub(crate) none_if: Option<NoneIf>,
    pub(crate) unit: bool,
}

pub(crate) struct Field {
    pub(crate) member: Member,
    pub(crate) names: Names,
    pub(crate) plan: Plan,
    pub(crate) annotations: Annotations,
    pub(crate) check: Option<ExprPath>,
    pub(crate) default: Option<Fallback>,
}

pub(crate) struct Flattened {
    pub(crate) member: Member,
    /// How many ordinary fields come before it.
    pub(crate) position: usize,
    pub(crate) plan: Plan,
    pub(crate) span: Span,
}

/// A JSON name and its aliases.
#[derive(Default)]
pub(crate) struct Names {
    pub(crate) name: String,
    pub(crate) aliases: Vec<String>,
}

/// Where the value of an absent or skipped field comes from.
pub(crate) enum Fallback {
    Trait(Type),
    Call(Type, ExprPath),
    Expr(Type, Box<Expr>),
    Container,
}

pub(crate) struct Enum {
    pub(crate) tagging: Tagging,
    pub(crate) variants: Vec<Variant>,
    pub(crate) other: Option<usize>,
}

pub(crate) enum Tagging {
    External,
    Internal(String),
    Adjacent { tag: String, content: String },
    Untagged,
}

pub(crate) struct Variant {
    pub(crate) names: Names,
    pub(crate) description: Option<TokenStream>,
    pub(crate) extras: Extras,
    pub(crate) payload: Payload,
    /// Where to point if the payload's type does not suit.
    pub(crate) span: Span,
}

pub(crate) enum Payload {
    /// The path of a unit variant that is written as its name, or as `null`.
    Unit(TokenStream),
    Read(Box<Plan>),
}

impl Annotations {
    /// Whether those of a variant say nothing.
    pub(crate) fn is_empty(&self) -> bool {
        let Constraints {
            min,
            max,
            min_len,
            max_len,
            patterns,
            format,
            items,
            ..
        } = &self.constraints;
        let has_bound = [min, max, min_len, max_len]
            .iter()
            .any(|bound| bound.is_some());
        let has_constraint =
            has_bound || !patterns.is_empty() || format.is_some() || items.is_some();
        let has_extras = self.extras.schema_override.is_some() || !self.extras.keywords.is_empty();
        self.level.or(self.unknown_keys).is_none()
            && !self.verbatim
            && !has_constraint
            && !has_extras
    }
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
