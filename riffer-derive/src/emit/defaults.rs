//! The value of a field that is left out, and what the schema says about it.

use proc_macro2::TokenStream;
use quote::quote_spanned;
use syn::spanned::Spanned;
use syn::{Expr, Lit, Member};

use super::emitter::{Emitter, pointing_at};
use crate::model::{Enum, Fallback, Field, Payload, Plan, Record, Tagging};
use crate::tokens::{literal, number, string};

impl Emitter<'_> {
    pub(super) fn fallback(&self, fallback: &Fallback, member: Option<&Member>) -> TokenStream {
        let private = &self.private;
        match fallback {
            Fallback::Trait(ty) => {
                quote_spanned!(pointing_at(ty.span())=> <#ty as #private::Default>::default())
            }
            Fallback::Call(ty, function) => {
                quote_spanned!(pointing_at(function.span())=> { let __value: #ty = #function(); __value })
            }
            // `default = "asc"` has to become a `String` or a `PathBuf`.
            Fallback::Expr(ty, expr) if string(expr).is_some() => {
                quote_spanned!(pointing_at(expr.span())=> #private::from_literal::<#ty, _>(#expr))
            }
            Fallback::Expr(ty, expr) => code!({ let __value: #ty = #expr; __value }),
            Fallback::Container => {
                code!(__default.#member)
            }
        }
    }

    /// The statement that makes the value which `Fallback::Container` takes its members from.
    pub(super) fn container_default(&self, record: &Record) -> Option<TokenStream> {
        let default = self.fallback(record.default.as_ref()?, None);
        Some(code!(let __default = #default;))
    }

    /// A `fn() -> DefaultValue`.
    pub(super) fn default_value(&self, record: &Record, field: &Field) -> Option<TokenStream> {
        let private = &self.private;
        let default = field.default.as_ref().filter(|_| self.advertises)?;
        // `default = 10` is advertised as it is written. Any other default is evaluated when the schema is built.
        if let Fallback::Expr(_, expr) = default
            && let Some(json) = literal_json(expr)
        {
            return Some(code!(|| #private::DefaultValue::literal(#private::from_text(#json))));
        }
        let (Plan::Type(ty) | Plan::Foreign { ty, .. } | Plan::Convert { to: ty, .. }) =
            &field.plan
        else {
            return None;
        };
        let container = self
            .container_default(record)
            .filter(|_| matches!(default, Fallback::Container));
        let make = self.fallback(default, Some(&field.member));
        let spell = self.spelled(code!(__value));
        let read = self.read(&field.plan);
        Some(
            code!(|| #private::describe_default::<#ty>(|| { #container #make }, |__value| #spell, |__source, __at| #read)),
        )
    }

    /// An `Option<Value>` for what a reference points at.
    pub(super) fn spelled(&self, reference: TokenStream) -> TokenStream {
        let private = &self.private;
        code!(match #private::ValueProbe(#reference) {
            __value => __value.spelled().or_else(|| #private::if_simple(__value.serialized())),
        })
    }

    /// The body of `Spell::spell`, for a newtype or an enum with unit variants.
    pub(super) fn spell(&self, plan: &Plan) -> Option<TokenStream> {
        let private = &self.private;
        match plan {
            Plan::Annotated(inner, _) | Plan::Check(inner, _) => self.spell(inner),
            Plan::Construct(_, constructor) if !constructor.tuple => constructor
                .members
                .first()
                .map(|member| self.spelled(code!(&self.#member))),
            Plan::Enum(of) => {
                let arms = self.unit_arms(of);
                (!arms.is_empty()).then(|| code!(match self { #(#arms,)* _ => #private::None }))
            }
            _ => None,
        }
    }

    fn unit_arms(&self, of: &Enum) -> Vec<TokenStream> {
        let private = &self.private;
        let arms = of.variants.iter().flat_map(|variant| {
            let (tag, path) = match (
                &of.tagging,
                &variant.payload,
                variant.plan().map(Plan::core),
            ) {
                (Tagging::Untagged, _, Some(Plan::Enum(named))) => return self.unit_arms(named),
                (Tagging::External, Payload::Unit(path), _) => (None, path),
                (
                    Tagging::Internal(tag) | Tagging::Adjacent { tag, .. },
                    _,
                    Some(Plan::Record(Record {
                        path: Some(path),
                        fields,
                        flattened,
                        ..
                    })),
                ) if fields.is_empty() && flattened.is_empty() => (Some(tag), path),
                _ => return Vec::new(),
            };
            let tag = self.option(tag);
            let name = &variant.names.name;
            vec![code!(#path { .. } => #private::spell_variant(#tag, #name))]
        });
        arms.collect()
    }
}

/// The JSON text of a literal: `'a'` gives `"a"`, and `1_000u32` gives `1000`.
pub(super) fn literal_json(expr: &Expr) -> Option<String> {
    let escape = |c: char| {
        if c < ' ' || c == '"' || c == '\\' {
            format!("\\u{:04x}", u32::from(c))
        } else {
            c.to_string()
        }
    };
    match literal(expr)?.0 {
        Lit::Str(text) => Some(format!(
            "\"{}\"",
            text.value().chars().map(escape).collect::<String>()
        )),
        Lit::Char(c) => Some(format!("\"{}\"", escape(c.value()))),
        Lit::Bool(value) => Some(value.value.to_string()),
        Lit::Float(_) => Some(format!("{:?}", number(expr)?.parse::<f64>().ok()?)),
        _ => Some(number(expr)?.parse::<i128>().ok()?.to_string()),
    }
}
