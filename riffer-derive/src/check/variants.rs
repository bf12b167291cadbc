//! Enums, in serde's four representations.

use quote::quote;
use syn::spanned::Spanned;
use syn::{DataEnum, Fields, Ident};

use super::fields::{self, Inherited};
use super::names::Taken;
use super::{annotations, value};
use crate::attr::Attrs;
use crate::case::Case;
use crate::extras::Extras;
use crate::model::{
    Annotations, Enum, Field, Names, Payload, Plan, Record, Settings, Tagging, Variant,
};

/// What an enum says about the contents of all its variants.
#[derive(Clone, Copy)]
pub(super) struct Shared {
    pub field_case: Option<Case>,
    pub unknown_keys: Option<&'static str>,
    /// For each variant as a whole. Only a tool set has a level here: another enum's applies before its variant is known.
    pub settings: Settings,
}

impl Shared {
    pub(super) fn take(attrs: &mut Attrs<'_>) -> Self {
        let field_case = attrs.choice("rename_all_fields", &Case::NAMES);
        // serde's own attribute does not reach the type in a newtype variant.
        let reaches_newtypes =
            attrs.has_riffer("deny_unknown_fields") || attrs.has_riffer("allow_unknown_fields");
        let unknown_keys = annotations::unknown_keys(attrs);
        let settings = Settings {
            unknown_keys: unknown_keys.filter(|_| reaches_newtypes),
            ..Settings::default()
        };
        Self {
            field_case,
            unknown_keys,
            settings,
        }
    }
}

pub(super) fn enum_plan(ident: &Ident, data: &DataEnum, attrs: &mut Attrs<'_>) -> Plan {
    let errors = attrs.errors;
    let case = attrs.choice("rename_all", &Case::NAMES);
    let shared = Shared::take(attrs);
    let mut named = Enum {
        tagging: tagging(attrs),
        variants: Vec::new(),
        other: None,
    };
    let mut untagged = Vec::new();
    let mut has_hidden = false;
    let mut taken = Taken::new("variant", None);
    for variant in &data.variants {
        let mut attrs = Attrs::parse(&variant.attrs, errors);
        has_hidden |= attrs.is_hidden;
        if fields::is_skipped(&mut attrs) || attrs.is_hidden {
            attrs.finish_skipped("variant");
        } else if attrs.flag("untagged").is_some() || matches!(named.tagging, Tagging::Untagged) {
            attrs.ignore_serde(&["rename", "alias"]);
            untagged.push(self::variant(
                variant,
                Names::default(),
                &Tagging::Untagged,
                shared,
                attrs,
            ));
        } else {
            if let Some(other) = attrs.take("other") {
                if matches!(variant.fields, Fields::Unit) && named.other.is_none() {
                    named.other = Some(named.variants.len());
                } else {
                    errors.at(other.ident, "put `other` on one unit variant only");
                }
            }
            let names = taken.resolve(
                &variant.ident,
                &mut attrs,
                |name| case.map(|case| case.variant(name)),
                |_| (),
            );
            named
                .variants
                .push(self::variant(variant, names, &named.tagging, shared, attrs));
        }
    }
    if named.variants.is_empty() && untagged.is_empty() && !has_hidden {
        errors.at(ident, "an enum without variants can never be read; add one");
    }
    if untagged.is_empty() {
        return Plan::Enum(named);
    }
    // As in serde, the named variants together are tried before any that is untagged.
    if !named.variants.is_empty() {
        let payload = Payload::Read(Plan::Enum(named).into());
        untagged.insert(
            0,
            Variant {
                names: Names::default(),
                description: None,
                extras: Extras::default(),
                payload,
                span: ident.span(),
            },
        );
    }
    Plan::Enum(Enum {
        tagging: Tagging::Untagged,
        variants: untagged,
        other: None,
    })
}

fn tagging(attrs: &mut Attrs<'_>) -> Tagging {
    attrs.at_most_one(&["tag", "untagged"]);
    match (attrs.text("tag"), attrs.text("content")) {
        (Some(tag), Some(content)) if tag.value() != content.value() => {
            return Tagging::Adjacent {
                tag: tag.value(),
                content: content.value(),
            };
        }
        (Some(tag), None) => return Tagging::Internal(tag.value()),
        (_, Some(content)) => attrs.errors.at(
            content,
            "`content` needs a `tag` with a different name beside it",
        ),
        (None, None) => {}
    }
    if attrs.flag("untagged").is_some() {
        Tagging::Untagged
    } else {
        Tagging::External
    }
}

fn variant(
    variant: &syn::Variant,
    names: Names,
    tagging: &Tagging,
    shared: Shared,
    mut attrs: Attrs<'_>,
) -> Variant {
    let ident = &variant.ident;
    let is_unit = matches!(variant.fields, Fields::Unit);
    let payload = match tagging {
        Tagging::External | Tagging::Untagged if is_unit => {
            attrs.ignore_serde(&["rename_all"]);
            Payload::Unit(quote!(Self::#ident))
        }
        // `{"t": "Move", "c": 5}` is read as an internally tagged object with the one field `c`.
        Tagging::Adjacent { content, .. } if !is_unit => {
            let field = Field {
                member: ident.clone().into(),
                names: Names {
                    name: content.clone(),
                    aliases: Vec::new(),
                },
                plan: contents(variant, None, shared, &mut attrs),
                annotations: Annotations::default(),
                check: None,
                default: None,
            };
            let unknown_keys = shared.unknown_keys;
            Payload::Read(
                Plan::Record(Record {
                    fields: vec![field],
                    unknown_keys,
                    ..Record::default()
                })
                .into(),
            )
        }
        Tagging::Internal(tag) => {
            Payload::Read(contents(variant, Some(tag), shared, &mut attrs).into())
        }
        _ => Payload::Read(contents(variant, None, shared, &mut attrs).into()),
    };
    finish(variant, names, payload, attrs)
}

pub(super) fn finish(
    variant: &syn::Variant,
    names: Names,
    payload: Payload,
    mut attrs: Attrs<'_>,
) -> Variant {
    // An error about `Add(u8)` underlines `u8`. For any other variant it underlines the name.
    let span = match variant.fields.iter().next() {
        Some(field) if variant.fields.len() == 1 && field.ident.is_none() => field.ty.span(),
        _ => variant.ident.span(),
    };
    let description = attrs.description();
    let extras = Extras {
        description: attrs.extras.description.take(),
        ..Extras::default()
    };
    attrs.finish("this kind of variant");
    Variant {
        names,
        description,
        extras,
        payload,
        span,
    }
}

/// Reads what a variant holds and builds the variant. A unit variant is an object without fields.
pub(super) fn contents(
    variant: &syn::Variant,
    tag: Option<&str>,
    shared: Shared,
    attrs: &mut Attrs<'_>,
) -> Plan {
    let ident = &variant.ident;
    let mut settings = annotations::settings(attrs, shared.settings);
    let plan = if let Fields::Unnamed(_) = variant.fields {
        let mut with = None;
        if variant.fields.len() == 1 {
            settings.unknown_keys = annotations::unknown_keys(attrs).or(settings.unknown_keys);
            with = value::deserialize_with(attrs);
        }
        attrs.ignore_serde(&["rename_all"]);
        fields::unnamed(
            quote!(Self::#ident),
            ident,
            &variant.fields,
            false,
            with,
            attrs.errors,
        )
    } else {
        let inherited = Inherited {
            case: attrs
                .choice("rename_all", &Case::NAMES)
                .or(shared.field_case),
            unknown_keys: annotations::unknown_keys(attrs).or(shared.unknown_keys),
            default: None,
            none_if: attrs.none_if(),
            tag,
        };
        Plan::Record(fields::record(
            quote!(Self::#ident),
            &variant.fields,
            inherited,
            attrs.errors,
        ))
    };
    let extras = Extras {
        schema_override: attrs.extras.schema_override.take(),
        keywords: std::mem::take(&mut attrs.extras.keywords),
        description: None,
    };
    let constraints = std::mem::take(&mut attrs.constraints);
    let annotations = Annotations {
        settings,
        constraints,
        extras,
        ..Annotations::default()
    };
    plan.checked(attrs.path("check")).annotated(annotations)
}
