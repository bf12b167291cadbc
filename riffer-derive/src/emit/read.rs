//! The expressions that read a plan. Each gives an `Outcome`, and finds its own shape in the local `shape`.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{ExprPath, Type, parse_quote};

use super::shape::Link;
use super::{Emitter, local, pointing_at};
use crate::model::{Annotations, Constructor, Payload, Plan, Tagging, Variant};

impl Emitter<'_> {
    /// The body of `__read`. A struct's fields are spelled out once, in `__collect`.
    pub(super) fn read_type(&self, plan: &Plan) -> TokenStream {
        let at = &self.at;
        match (plan, plan.core()) {
            (Plan::Annotated(checked, annotations), Plan::Record(_)) => {
                let collect = self.item(&parse_quote!(Self), "__collect");
                let drive = self.drive_record();
                self.read_annotated(checked, annotations, quote!(#collect(#at, #drive)))
            }
            _ => self.read(plan),
        }
    }

    pub(super) fn read(&self, plan: &Plan) -> TokenStream {
        let Self {
            private,
            source,
            at,
            shape,
            index,
            drive,
            ..
        } = self;
        match plan {
            Plan::Type(ty) => self.read_plain(ty),
            Plan::Foreign { ty, with, .. } => {
                let convert = self.foreign_convert(ty, with.as_ref());
                quote!(#private::read_foreign::<#ty>(#source, #at, #convert))
            }
            Plan::Convert { from, .. } => self.finish(plan, self.read_plain(from)),
            Plan::Check(inner, _) | Plan::Construct(inner, _) => {
                self.finish(plan, self.read(inner))
            }
            Plan::Annotated(inner, annotations) => {
                self.read_annotated(inner, annotations, self.read(inner))
            }
            Plan::Record(record) => {
                let driver = self.drive_record();
                let collect = self.collect_record(record);
                quote!({ let #drive: &mut #private::Drive<'_> = #driver; #collect })
            }
            Plan::Enum(of) => {
                let variants =
                    self.read_variants(&of.variants, matches!(of.tagging, Tagging::Untagged));
                quote!(#private::read_enum(#source, #at, #shape, &|#index, #shape, #source, #at| #variants))
            }
        }
    }

    fn read_plain(&self, ty: &Type) -> TokenStream {
        let read = self.item(ty, "__read");
        let Self { source, at, .. } = self;
        quote!(#read(#source, #at))
    }

    fn drive_record(&self) -> TokenStream {
        let Self {
            private,
            source,
            at,
            shape,
            ..
        } = self;
        let fill = local("fill");
        quote!(&mut |#fill| #private::read_record(#source, #at, #shape, #fill))
    }

    fn read_annotated(
        &self,
        inner: &Plan,
        annotations: &Annotations,
        read: TokenStream,
    ) -> TokenStream {
        let Self {
            private,
            source,
            at,
            shape,
            ..
        } = self;
        let is_plain =
            annotations.level.or(annotations.unknown_keys).is_none() && !annotations.verbatim;
        if is_plain && !self.has_rules_within(inner, annotations) {
            return read;
        }
        quote!(#private::read_annotated(#source, #at, #shape, |#shape, #source, #at| #read))
    }

    /// Whether the annotations have to be peeled off the shape: for their own rules, or to come to those further in.
    /// Records and enums look through them.
    pub(super) fn has_rules_within(&self, inner: &Plan, annotations: &Annotations) -> bool {
        let mut wrapped = inner;
        while let Plan::Check(next, _) | Plan::Construct(next, _) = wrapped {
            wrapped = next;
        }
        matches!(wrapped, Plan::Annotated(..)) || self.rules(&annotations.constraints).is_some()
    }

    fn read_variants(&self, variants: &[Variant], units_are_null: bool) -> TokenStream {
        let Self { private, index, .. } = self;
        let numbers = 0..variants.len();
        let reads = variants
            .iter()
            .map(|variant| self.read_payload(&variant.payload, units_are_null));
        quote!(match #index { #(#numbers => #reads,)* _ => #private::Err(#private::Stop::Invalid) })
    }

    pub(super) fn read_payload(&self, payload: &Payload, units_are_null: bool) -> TokenStream {
        let Self {
            private,
            source,
            at,
            ..
        } = self;
        match payload {
            Payload::Unit(path) if units_are_null => {
                quote!(#private::read_null(#source, #at).map(|()| #path))
            }
            Payload::Unit(path) => quote!(#private::Ok(#path)),
            Payload::Read(plan) => self.read(plan),
        }
    }

    pub(super) fn foreign_convert(&self, ty: &Type, with: Option<&ExprPath>) -> TokenStream {
        let Self { private, value, .. } = self;
        match with {
            Some(with) => quote_spanned!(pointing_at(with.span())=> |#value| #with(#value)),
            None => quote_spanned!(pointing_at(ty.span())=> <#ty as #private::BySerde>::convert),
        }
    }

    /// The body of `__collect`, for a plan that may turn out to be a struct or a map.
    pub(super) fn collect(&self, plan: &Plan) -> Option<TokenStream> {
        let Self { at, drive, .. } = self;
        match plan {
            Plan::Type(ty) | Plan::Convert { from: ty, .. } => {
                let collect = self.item(ty, "__collect");
                Some(self.finish(plan, quote!(#collect(#at, #drive))))
            }
            Plan::Check(inner, _) | Plan::Construct(inner, _) | Plan::Annotated(inner, _) => {
                Some(self.finish(plan, self.collect(inner)?))
            }
            Plan::Record(record) => Some(self.collect_record(record)),
            Plan::Foreign { .. } | Plan::Enum(_) => None,
        }
    }

    /// An `Option` of the plan's value when it is left out, unless it never can be.
    pub(super) fn absent(&self, plan: &Plan) -> Option<TokenStream> {
        let private = &self.private;
        match plan {
            Plan::Type(ty)
            | Plan::Convert {
                from: ty,
                fallible: false,
                ..
            } => {
                let absent = self.item(ty, "__absent");
                Some(self.finish(plan, quote!(#absent())))
            }
            Plan::Foreign { ty, with: None, .. } => {
                Some(quote_spanned!(pointing_at(ty.span())=> <#ty as #private::BySerde>::absent()))
            }
            Plan::Construct(inner, _) | Plan::Annotated(inner, _) => {
                Some(self.finish(plan, self.absent(inner)?))
            }
            _ => None,
        }
    }

    /// Applies the plan's own step to the result of what it wraps.
    pub(super) fn finish(&self, plan: &Plan, result: TokenStream) -> TokenStream {
        let Self {
            private, at, value, ..
        } = self;
        match plan {
            Plan::Convert {
                from,
                to,
                fallible: false,
            } => {
                quote_spanned!(pointing_at(from.span())=> #result.map(<#to as #private::From<#from>>::from))
            }
            Plan::Convert {
                from,
                to,
                fallible: true,
            } => {
                let shape = self.item(from, "__SHAPE");
                let explain = self.explain(pointing_at(from.span()));
                quote_spanned! { pointing_at(from.span())=>
                    #private::convert(#at, #shape, #result, <#to as #private::TryFrom<#from>>::try_from, #explain)
                }
            }
            Plan::Check(inner, check) => self.check(inner, check, result),
            Plan::Construct(
                _,
                Constructor {
                    path,
                    members,
                    tuple,
                    skipped,
                },
            ) => {
                // A newtype becomes `Self { 0: value }`, and a tuple `Self { 0: value.0, 1: value.1 }`.
                let values = (0..members.len()).map(syn::Index::from).map(|index| {
                    if *tuple {
                        quote!(#value.#index)
                    } else {
                        quote!(#value)
                    }
                });
                let skipped = skipped.iter().map(|skipped| self.skipped(skipped));
                quote!(#result.map(|#value| #path { #(#members: #values,)* #(#skipped,)* }))
            }
            _ => result,
        }
    }

    /// The closure lets a check take `&str` or a slice where the field is a `String` or a `Vec`.
    pub(super) fn check(
        &self,
        checked: &Plan,
        check: &ExprPath,
        outcome: TokenStream,
    ) -> TokenStream {
        let Self {
            private, at, shape, ..
        } = self;
        let shape = if let Plan::Type(_) = checked {
            self.shape(checked, Link::Direct)
        } else {
            quote!(#shape)
        };
        let span = pointing_at(check.span());
        let value = syn::Ident::new("__value", span);
        let function = syn::Ident::new("check", span);
        let explain = self.explain(span);
        quote_spanned!(span=> #private::#function(#at, #shape, #outcome, |#value| #check(#value), #explain))
    }

    /// The closure that makes an `Invalid` of a user's error.
    fn explain(&self, span: Span) -> TokenStream {
        let private = &self.private;
        quote_spanned!(span=> |__error| #private::probe_error(&__error).explainer()(__error))
    }
}
