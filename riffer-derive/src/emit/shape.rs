//! A plan's `&'static Shape`, with the `Rules` for its constraints.
//!
//! Shapes nest only through struct literals, never as a function's argument, so that they live on in any constant.

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};
use syn::Expr;
use syn::spanned::Spanned;

use super::{Emitter, local, named, pointing_at};
use crate::model::{
    Annotations, Constraints, Enum, Field, Names, NoneIf, Plan, Record, Tagging, Variant,
};
use crate::tokens::number;

/// How a shape refers to another type's.
#[derive(Clone, Copy)]
pub(super) enum Link {
    /// By value, for a type that reads the same JSON value. A cycle of these could never end, and does not compile.
    Direct,
    /// Through a function, for a type one level further in.
    Lazy,
}

impl Emitter<'_> {
    pub(super) fn shape(&self, plan: &Plan, link: Link) -> TokenStream {
        let private = &self.private;
        match (plan, link) {
            (Plan::Type(ty) | Plan::Convert { from: ty, .. }, Link::Direct) => {
                self.item(ty, "__SHAPE")
            }
            (Plan::Type(ty) | Plan::Convert { from: ty, .. }, Link::Lazy) => {
                let shape = self.item(ty, "__shape");
                quote!(&#private::Shape::Lazy(#shape))
            }
            (
                Plan::Foreign {
                    ty,
                    with,
                    schema_override,
                },
                _,
            ) => {
                let convert = self.foreign_convert(ty, with.as_ref());
                let schema_override = self.schema_override(schema_override.as_ref());
                let members = quote!(takes_null: || #private::takes_null::<#ty>(#convert), schema_override: #schema_override);
                quote!(&#private::Shape::Foreign(&#private::Foreign { #members }))
            }
            (Plan::Check(inner, _) | Plan::Construct(inner, _), _) => self.shape(inner, link),
            (Plan::Annotated(inner, annotations), _) => {
                self.annotated_shape(inner, annotations, link)
            }
            (Plan::Record(record), _) => self.record_shape(record),
            (Plan::Enum(of), _) => self.enum_shape(of),
        }
    }

    fn annotated_shape(&self, inner: &Plan, annotations: &Annotations, link: Link) -> TokenStream {
        let private = &self.private;
        let name = annotations
            .name
            .as_ref()
            .map(|name| quote!(name: #private::Some((#name, #private::type_name::<Self>)),));
        let members = self.annotation_members(annotations);
        let inner = self.shape(inner, link);
        let members = quote!(#name #members inner: #inner);
        quote!(&#private::Shape::Annotated(&#private::Annotated { #members, ..#private::Annotated::NONE }))
    }

    /// The members that `Annotated` and `Field` have in common.
    fn annotation_members(&self, annotations: &Annotations) -> TokenStream {
        let private = &self.private;
        let runtime = self.runtime;
        let description = annotations.description.iter();
        let rules = self.rules(&annotations.constraints).into_iter();
        let extras = self.extras(&annotations.extras).into_iter();
        let [level, unknown_keys] =
            [annotations.level, annotations.unknown_keys].map(|name| name.map(named).into_iter());
        quote! {
            #(description: #description,)*
            #(rules: #private::Some(#rules),)*
            #(extras: #extras,)*
            #(level: #private::Some(#runtime::Recover::#level),)*
            #(unknown_keys: #private::Some(#private::UnknownFields::#unknown_keys),)*
        }
    }

    pub(super) fn record_shape(&self, record: &Record) -> TokenStream {
        let private = &self.private;
        let unit = record.unit;
        let unknown_keys = self.option(
            record
                .unknown_keys
                .map(named)
                .map(|name| quote!(#private::UnknownFields::#name)),
        );
        let fields = record
            .fields
            .iter()
            .map(|field| self.field_shape(record, field));
        let flattened = record.flattened.iter().map(|flattened| {
            let position = flattened.position;
            let shape = self.shape(&flattened.plan, Link::Direct);
            quote!(#private::Flattened { position: #position, shape: #shape })
        });
        quote! {
            &#private::Shape::Record(&#private::Record {
                fields: &[#(#fields),*],
                flattened: &[#(#flattened),*],
                unknown_keys: #unknown_keys,
                unit: #unit,
            })
        }
    }

    fn field_shape(&self, record: &Record, field: &Field) -> TokenStream {
        let private = &self.private;
        let Names { name, aliases } = &field.names;
        let shape = self.shape(&field.plan, Link::Lazy);
        let is_optional = match &field.plan {
            _ if field.default.is_some() => None,
            Plan::Type(ty) => Some(self.item(ty, "__is_optional")),
            plan => self.absent(plan).map(|absent| quote!(|| #absent.is_some())),
        };
        let is_optional = is_optional.into_iter();
        let aliases = (!aliases.is_empty()).then(|| quote!(aliases: &[#(#aliases),*],));
        let has_default = field.default.is_some().then(|| quote!(has_default: true,));
        let default = self.default_value(record, field).into_iter();
        let members = self.annotation_members(&field.annotations);
        let members = quote!(#aliases #(is_optional: #is_optional,)* #has_default #(default: #default,)* #members);
        quote!(#private::Field { #members shape: #shape, ..#private::Field::new(#name) })
    }

    fn enum_shape(&self, of: &Enum) -> TokenStream {
        let private = &self.private;
        // In `{"Not": ...}` the payload is one level further in, so it may be the enum itself.
        let link = if let Tagging::External = of.tagging {
            Link::Lazy
        } else {
            Link::Direct
        };
        let variants = of
            .variants
            .iter()
            .map(|variant| self.variant_shape(variant, link));
        let tag = self.option(match &of.tagging {
            Tagging::Untagged => return quote!(&#private::Shape::Untagged(&[#(#variants),*])),
            Tagging::External => None,
            Tagging::Internal(tag) | Tagging::Adjacent { tag, .. } => Some(tag),
        });
        let other = self.option(of.other);
        let members = quote!(tag: #tag,  variants: &[#(#variants),*], other: #other);
        quote!(&#private::Shape::Enum(&#private::Enum { #members }))
    }

    pub(super) fn variant_shape(&self, variant: &Variant, link: Link) -> TokenStream {
        let private = &self.private;
        let Names { name, aliases } = &variant.names;
        let description = variant.description.clone().unwrap_or_else(|| quote!(""));
        let payload = self.option(variant.plan().map(|plan| self.shape(plan, link)));
        let extras = self
            .extras(&variant.extras)
            .unwrap_or_else(|| quote!(&#private::Extras::NONE));
        let members = quote!(description: #description, extras: #extras, payload: #payload);
        quote!(#private::Variant { name: #name, aliases: &[#(#aliases),*], #members })
    }
}

impl Emitter<'_> {
    /// `None` if there are no constraints.
    pub(super) fn rules(&self, constraints: &Constraints) -> Option<TokenStream> {
        let private = &self.private;
        let text = local("text");
        let regex_name = local("REGEX");
        let pattern = constraints.pattern.iter().map(|pattern| {
            let source = &pattern.value;
            quote! {
                #private::Pattern {
                    source: #source,
                    matches: |#text| {
                        static #regex_name: #private::LazyRegex = #private::LazyRegex::new(#source);
                        #regex_name.is_match(#text)
                    },
                }
            }
        });
        let format = constraints.format.iter().map(|format| &format.value);
        let one_or_many = constraints.one_or_many.map(|_| quote!(one_or_many: true,));
        let empty_as_none = constraints
            .empty_as_none
            .map(|_| quote!(empty_as_none: true,));
        let none_if = constraints
            .none_if
            .as_ref()
            .map(|NoneIf { texts, .. }| quote!(none_if: #private::Some(&[#(#texts),*]),));
        let bounds = self.bound_members(constraints);
        let members = quote! {
            #bounds #one_or_many #empty_as_none #none_if
            #(pattern: #private::Some(#pattern),)*
            #(format: #private::Some(#format),)*
        };
        (!members.is_empty()).then(|| quote!(&#private::Rules { #members ..#private::Rules::NONE }))
    }

    pub(super) fn bound_members(&self, constraints: &Constraints) -> TokenStream {
        let private = &self.private;
        let [min, max] = [&constraints.min, &constraints.max]
            .map(|bound| bound.iter().map(|bound| self.bound(&bound.value)));
        let [min_len, max_len] = [&constraints.min_len, &constraints.max_len]
            .map(|len| len.iter().map(|len| &len.value));
        quote! {
            #(min: #private::Some(#min),)* #(max: #private::Some(#max),)*
            #(min_len: #private::Some(#min_len),)* #(max_len: #private::Some(#max_len),)*
        }
    }

    /// A literal is spelled out in both types, because a bare one would be taken for an `i32` before the cast.
    fn bound(&self, expr: &Expr) -> TokenStream {
        let private = &self.private;
        let digits = number(expr).unwrap_or_default();
        match digits.parse::<f64>() {
            // `max = 5` gives `Bound::new(5i128, 5f64)`. `max = LIMIT` is cast to both below.
            Ok(float) if float.is_finite() => {
                let integer = digits.parse().unwrap_or(float as i128);
                let float = Literal::f64_suffixed(float);
                quote!(#private::Bound::new(#integer, #float))
            }
            _ => {
                quote_spanned! { pointing_at(expr.span())=>
                    #private::Bound::new((#expr) as #private::i128, (#expr) as #private::f64)
                }
            }
        }
    }
}
