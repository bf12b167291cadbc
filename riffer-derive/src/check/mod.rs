//! Turns a type and its attributes into the model, reporting every mistake at its own tokens.

mod annotations;
mod fields;
mod names;
mod tools;
mod value;
mod variants;

use quote::quote;
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Fields, parse_quote};

use crate::attr::Attrs;
use crate::case::Case;
use crate::errors::Errors;
use crate::extras::{Keyword, SchemaOverride};
use crate::model::{Params, Plan, Target, ToolSet};
use crate::tokens::leaves;
use fields::Inherited;

/// The type that the derive is on, and its model or all its mistakes.
type Checked<T> = (Target, syn::Result<T>);

pub(crate) fn params(input: &DeriveInput) -> Checked<Params> {
    let mut reprs = input
        .attrs
        .iter()
        .filter(|attr| attr.path().is_ident("repr"))
        .flat_map(leaves);
    let is_packed = reprs.any(|token| token.to_string() == "packed");
    checked(input, |attrs| Params {
        is_packed,
        plan: type_plan(input, attrs),
    })
}

pub(crate) fn tool_set(input: &DeriveInput) -> Checked<ToolSet> {
    checked(input, |attrs| tools::tools(input, attrs))
}

fn checked<T>(input: &DeriveInput, check: impl FnOnce(Attrs<'_>) -> T) -> Checked<T> {
    let errors = Errors::default();
    let mut attrs = Attrs::parse(&input.attrs, &errors);
    let runtime = attrs
        .path("crate")
        .map_or_else(|| parse_quote!(::riffer_runtime), |path| path.path);
    let target = Target {
        ident: input.ident.clone(),
        generics: input.generics.clone(),
        runtime,
    };
    let model = check(attrs);
    (target, errors.into_inner().map_or(Ok(model), Err))
}

fn type_plan(input: &DeriveInput, mut attrs: Attrs<'_>) -> Plan {
    // A type's own name never appears in JSON.
    attrs.ignore_serde(&["rename"]);
    // On a type, schemars' `default` only makes its fields optional, which is for serde's to say.
    attrs
        .extras
        .keywords
        .retain(|keyword| !matches!(keyword, Keyword::Default(_)));
    let converted = value::converted(
        &parse_quote!(Self),
        SchemaOverride::OwnJsonSchema,
        &mut attrs,
    );
    let mut unknown_keys = None;
    let (plan, place) = match (converted, &input.data) {
        (Some(plan), _) => {
            if attrs.has_riffer("allow_unknown_fields") {
                unknown_keys = annotations::unknown_keys(&mut attrs);
            }
            finish_converted(&input.data, &mut attrs);
            (plan, "a type that is read as another")
        }
        (None, Data::Struct(data)) => (
            struct_plan(&data.fields, input, &mut attrs),
            "this kind of struct",
        ),
        (None, Data::Enum(data)) => (
            variants::enum_plan(&input.ident, data, &mut attrs),
            "an enum",
        ),
        (None, Data::Union(data)) => {
            attrs.errors.at(
                data.union_token,
                "a union cannot be read from JSON; use a struct or an enum",
            );
            (Plan::Record(Default::default()), "a union")
        }
    };
    // `#[riffer(max = 9)] struct Level(u8)` has a meaning. On a struct with named fields it has none.
    let takes_constraints = !matches!(plan, Plan::Record(_) | Plan::Enum(_));
    let plan = plan.checked(attrs.path("check"));
    let mut annotations = annotations::take(&mut attrs, takes_constraints);
    annotations.settings.unknown_keys = unknown_keys;
    annotations.name = Some(input.ident.unraw().to_string());
    if let Plan::Enum(_) = plan.core() {
        // schemars' `length` on an untagged enum is about the strings and arrays in it.
        annotations.constraints = std::mem::take(&mut attrs.constraints);
    }
    attrs.finish(place);
    plan.annotated(annotations)
}

fn struct_plan(fields: &Fields, input: &DeriveInput, attrs: &mut Attrs<'_>) -> Plan {
    // serde writes a struct's tag but never reads it.
    attrs.ignore_serde(&["tag"]);
    let transparent = attrs.flag("transparent").is_some();
    if transparent || matches!(fields, Fields::Unnamed(_)) {
        attrs.ignore_serde(&["rename_all", "deny_unknown_fields"]);
        if transparent || fields.len() == 1 {
            attrs.ignore_serde(&["default"]);
        }
        return fields::unnamed(
            quote!(Self),
            &input.ident,
            fields,
            transparent,
            None,
            attrs.errors,
        );
    }
    let inherited = Inherited {
        case: attrs.choice("rename_all", &Case::NAMES),
        unknown_keys: annotations::unknown_keys(attrs),
        default: value::fallback(&parse_quote!(Self), attrs),
        none_if: attrs.none_if(),
        tag: None,
    };
    let mut record = fields::record(quote!(Self), fields, inherited, attrs.errors);
    record.unit = matches!(fields, Fields::Unit);
    Plan::Record(record)
}

/// The type's own fields are not read. serde's keys on them serve serde, but riffer's would have no effect.
fn finish_converted(data: &Data, attrs: &mut Attrs<'_>) {
    attrs.ignore_all_serde();
    let members: Vec<_> = match data {
        Data::Struct(data) => data.fields.iter().map(|field| &field.attrs).collect(),
        Data::Enum(data) => {
            let of_variant = data.variants.iter().map(|variant| &variant.attrs);
            of_variant
                .chain(
                    data.variants
                        .iter()
                        .flat_map(|variant| &variant.fields)
                        .map(|field| &field.attrs),
                )
                .collect()
        }
        Data::Union(_) => Vec::new(),
    };
    for member in members {
        let riffer: Vec<_> = member
            .iter()
            .filter(|attr| attr.path().is_ident("riffer"))
            .cloned()
            .collect();
        Attrs::parse(&riffer, attrs.errors).finish("part of a type that is read as another");
    }
}
