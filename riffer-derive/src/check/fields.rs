//! The fields of a struct or of a variant.

use proc_macro2::TokenStream;
use quote::quote;
use syn::spanned::Spanned;
use syn::{Fields, Ident, Member, Type, parse_quote_spanned};

use super::names::Taken;
use super::{annotations, value};
use crate::attr::Attrs;
use crate::case::Case;
use crate::constraints::NoneIf;
use crate::errors::Errors;
use crate::extras::{Extras, Keyword};
use crate::model::{Annotations, Constructor, Fallback, Field, Flattened, Plan, Record, Skipped};
use crate::tokens::{is_punct, leaves};

/// What the struct or variant around them says about named fields.
pub(super) struct Inherited<'a> {
    pub case: Option<Case>,
    pub unknown_keys: Option<&'static str>,
    pub default: Option<Fallback>,
    pub none_if: Option<NoneIf>,
    /// The internal tag that shares their object.
    pub tag: Option<&'a str>,
}

pub(super) fn record(
    path: TokenStream,
    fields: &Fields,
    inherited: Inherited<'_>,
    errors: &Errors,
) -> Record {
    let mut taken = Taken::new(
        if inherited.tag.is_some() {
            "field or the tag"
        } else {
            "field"
        },
        inherited.tag,
    );
    let mut record = Record {
        path: Some(path),
        unknown_keys: inherited.unknown_keys,
        ..Record::default()
    };
    for (field, member) in fields.iter().zip(fields.members()) {
        let Member::Named(ident) = &member else {
            continue;
        };
        let mut attrs = Attrs::parse(&field.attrs, errors);
        let skipped = is_skipped(&mut attrs);
        if !skipped && !attrs.is_hidden && attrs.flag("flatten").is_some() {
            record
                .flattened
                .push(flattened(field, member, record.fields.len(), attrs));
            continue;
        }
        let default =
            fallback(field, &mut attrs).or(inherited.default.as_ref().map(|_| Fallback::Container));
        if attrs.is_hidden && !skipped && default.is_none() {
            record.hidden.push((member, field.ty.clone()));
            continue;
        }
        if skipped || attrs.is_hidden {
            record.skipped.push(skip(field, member, default, attrs));
            continue;
        }
        let names = taken.resolve(
            ident,
            &mut attrs,
            |name| inherited.case.map(|case| case.field(name)),
            |_| (),
        );
        let plan = value::field_plan(&field.ty, &mut attrs, None);
        let mut annotations = annotations::take(&mut attrs, true);
        let check = attrs.path("check");
        if annotations.constraints.none_if.is_none() {
            // The struct's `none_if` is no mistake on a field that is no `Option`, so it is not the field's own.
            annotations.constraints.none_if = inherited.none_if.clone().map(|none_if| NoneIf {
                own: None,
                ..none_if
            });
        }
        // `#[schemars(default = "..")]` gives way to the default that is used.
        annotations
            .extras
            .keywords
            .retain(|keyword| default.is_none() || !matches!(keyword, Keyword::Default(_)));
        attrs.finish("a field");
        record.fields.push(Field {
            member,
            names,
            plan,
            annotations,
            check,
            default,
        });
    }
    record.none_if = inherited.none_if;
    record.default = inherited.default.map(Box::new);
    record
}

/// A newtype, a transparent struct, or a tuple of several fields.
pub(super) fn unnamed(
    path: TokenStream,
    owner: &Ident,
    fields: &Fields,
    transparent: bool,
    with: Option<value::With>,
    errors: &Errors,
) -> Plan {
    let tuple = !transparent && fields.len() != 1;
    let mut constructor = Constructor {
        path,
        members: Vec::new(),
        tuple,
        skipped: Vec::new(),
    };
    let mut read = Vec::new();
    for (field, member) in fields.iter().zip(fields.members()) {
        let mut attrs = Attrs::parse(&field.attrs, errors);
        // As in serde, a transparent struct's other fields may also be markers or have a default.
        let default = if transparent && fields.len() > 1 {
            fallback(field, &mut attrs)
        } else {
            None
        };
        if is_skipped(&mut attrs) || default.is_some() || (transparent && is_phantom(&field.ty)) {
            constructor.skipped.push(skip(
                field,
                member,
                default.or_else(|| fallback(field, &mut attrs)),
                attrs,
            ));
        } else {
            constructor.members.push(member);
            read.push((&field.ty, attrs));
        }
    }
    if read.is_empty() || (!tuple && read.len() > 1) {
        let wanted = if transparent {
            "exactly one field"
        } else {
            "a field"
        };
        errors.at(
            owner,
            format!("this needs {wanted} that is not skipped; otherwise use named fields or none"),
        );
    }
    let inner = match read.pop_if(|_| !tuple) {
        Some((ty, mut attrs)) => {
            // The field is the whole value, so it has no name and is never absent.
            attrs.ignore_serde(&["rename", "alias", "default"]);
            let plan = value::field_plan(ty, &mut attrs, with).checked(attrs.path("check"));
            let annotations = annotations::take(&mut attrs, true);
            attrs.finish("the only field of a newtype");
            plan.annotated(annotations)
        }
        None => {
            // `struct Point(u8, u8)` is read as the tuple `(u8, u8)`.
            let types: Vec<&Type> = read.iter().map(|(ty, _)| *ty).collect();
            let plan = Plan::Type(parse_quote_spanned!(fields.span()=> (#(#types,)*)));
            with_positions(
                plan,
                read.into_iter()
                    .map(|(_, attrs)| tuple_field_docs(attrs))
                    .collect(),
            )
        }
    };
    Plan::Construct(Box::new(inner), constructor)
}

fn tuple_field_docs(mut attrs: Attrs<'_>) -> Option<TokenStream> {
    let docs = attrs
        .extras
        .description
        .take()
        .map(|text| quote!(#text))
        .or(attrs.description());
    attrs.finish("a field of a tuple (name the fields to use it)");
    docs
}

fn with_positions(tuple: Plan, docs: Vec<Option<TokenStream>>) -> Plan {
    if docs.iter().all(Option::is_none) {
        return tuple;
    }
    let extras = Extras {
        keywords: vec![Keyword::Positions(docs)],
        ..Extras::default()
    };
    tuple.annotated(Annotations {
        extras,
        ..Annotations::default()
    })
}

fn is_phantom(ty: &Type) -> bool {
    leaves(ty)
        .iter()
        .take_while(|token| !is_punct(token, '<'))
        .any(|token| token.to_string() == "PhantomData")
}

pub(super) fn is_skipped(attrs: &mut Attrs<'_>) -> bool {
    // `|` takes both keys, where `||` would leave the second to be reported.
    attrs.flag("skip").is_some() | attrs.flag("skip_deserializing").is_some()
}

fn fallback(field: &syn::Field, attrs: &mut Attrs<'_>) -> Option<Fallback> {
    // `limit: u32 = 10`, in the syntax for default field values.
    let declared = field
        .default
        .as_ref()
        .map(|(_, expr)| Fallback::Expr(field.ty.clone(), Box::new(expr.clone())));
    value::fallback(&field.ty, attrs).or(declared)
}

fn skip(
    field: &syn::Field,
    member: Member,
    default: Option<Fallback>,
    attrs: Attrs<'_>,
) -> Skipped {
    attrs.finish_skipped("field");
    Skipped {
        member,
        default: default.unwrap_or_else(|| Fallback::Trait(field.ty.clone())),
    }
}

fn flattened(
    field: &syn::Field,
    member: Member,
    position: usize,
    mut attrs: Attrs<'_>,
) -> Flattened {
    attrs.ignore_serde(&["rename", "default"]);
    let plan = Plan::Type(field.ty.clone()).checked(attrs.path("check"));
    let plan = plan.annotated(annotations::take(&mut attrs, false));
    attrs.finish("a flattened field");
    Flattened {
        member,
        position,
        plan,
        span: field.ty.span(),
    }
}
