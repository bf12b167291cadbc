//! How one value is read, and what stands in for it when it is absent.

use proc_macro2::TokenTree;
use syn::{ExprPath, Ident, Type};

use crate::attr::Attrs;
use crate::errors::Errors;
use crate::extras::SchemaOverride;
use crate::model::{Fallback, Plan};
use crate::tokens::{code, is_punct, leaves};

/// The reading that `serde`, `try_from` or `from` asks for, on a type or on a field. Under `serde`, `declared`
/// is advertised unless an attribute says otherwise.
pub(super) fn converted(
    ty: &Type,
    declared: SchemaOverride,
    attrs: &mut Attrs<'_>,
) -> Option<Plan> {
    // riffer's way in replaces serde's, which then serves only `Deserialize`.
    if attrs.has_riffer("serde") || attrs.has_riffer("try_from") {
        attrs.ignore_serde(&["from", "try_from"]);
    }
    attrs.at_most_one(&["serde", "try_from", "from"]);
    if attrs.flag("serde").is_some() {
        return Some(Plan::Foreign {
            ty: ty.clone(),
            with: None,
            schema_override: schema_override(attrs).or(Some(declared)),
        });
    }
    let fallible = attrs.ty("try_from").map(|from| (from, true));
    let (from, fallible) = fallible.or_else(|| attrs.ty("from").map(|from| (from, false)))?;
    refuse_borrowed(&from, attrs.errors);
    Some(Plan::Convert {
        from,
        to: ty.clone(),
        fallible,
    })
}

/// The reading of a field. `with` is that of the newtype variant around it, if any.
pub(super) fn field_plan(ty: &Type, attrs: &mut Attrs<'_>, with: Option<With>) -> Plan {
    refuse_borrowed(ty, attrs.errors);
    match deserialize_with(attrs).or(with) {
        // `#[riffer(serde)]` goes without saying beside `with`, so it is taken and not reported.
        Some(With {
            function,
            is_module,
        }) if !attrs.has_riffer("try_from") => {
            attrs.flag("serde");
            let schema_override = schema_override(attrs)
                .or_else(|| (!is_module).then(|| SchemaOverride::Declared(ty.clone())));
            Plan::Foreign {
                ty: ty.clone(),
                with: Some(function),
                schema_override,
            }
        }
        _ => converted(ty, SchemaOverride::Declared(ty.clone()), attrs).unwrap_or_else(|| {
            if let Some(schema) = attrs.take("schema") {
                attrs.errors.at(
                    schema.ident,
                    "`schema` describes a value that serde reads; add `serde` beside it",
                );
            }
            Plan::Type(ty.clone())
        }),
    }
}

fn schema_override(attrs: &mut Attrs<'_>) -> Option<SchemaOverride> {
    attrs
        .path("schema")
        .map(SchemaOverride::Function)
        .or(attrs.extras.schema_override.take())
}

/// serde's `deserialize_with` or `with`.
pub(super) struct With {
    function: ExprPath,
    /// A module, such as `ts_seconds`, gives a type another JSON form, so the type says nothing about the input.
    is_module: bool,
}

pub(super) fn deserialize_with(attrs: &mut Attrs<'_>) -> Option<With> {
    attrs.at_most_one(&["with", "deserialize_with"]);
    let in_module = attrs.path("with").map(|mut module| {
        // `with = "ts_seconds"` calls `ts_seconds::deserialize`.
        let span = syn::spanned::Spanned::span(&module);
        module
            .path
            .segments
            .push(Ident::new("deserialize", span).into());
        With {
            function: module,
            is_module: true,
        }
    });
    in_module.or_else(|| {
        Some(With {
            function: attrs.path("deserialize_with")?,
            is_module: false,
        })
    })
}

pub(super) fn fallback(ty: &Type, attrs: &mut Attrs<'_>) -> Option<Fallback> {
    // `#[serde(default = "one")]` names a function. `#[riffer(default = "one")]` is the value.
    let is_function = !attrs.has_riffer("default");
    Some(match attrs.take("default")?.value {
        None => Fallback::Trait(ty.clone()),
        Some(value) => match code(Some(&value)).filter(|_| is_function) {
            Some(function) => Fallback::Call(ty.clone(), function),
            None => Fallback::Expr(ty.clone(), Box::new(value)),
        },
    })
}

fn refuse_borrowed(ty: &Type, errors: &Errors) {
    let tokens = leaves(ty);
    let is_lifetime =
        |pair: &[TokenTree]| is_punct(&pair[0], '\'') && pair[1].to_string() != "static";
    if tokens.iter().any(|token| is_punct(token, '&')) || tokens.windows(2).any(is_lifetime) {
        errors.at(
            ty,
            "a field cannot borrow, because the input may have to be decoded first; use an owned type such as `String`",
        );
    }
}
