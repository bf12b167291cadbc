//! The expressions that read a plan. Each gives an `Outcome`, and finds its own shape in the local `shape`.

use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;
use syn::spanned::Spanned;
use syn::{ExprPath, Type, parse_quote};

use super::emitter::{Emitter, pointing_at};
use super::shape::Link;
use crate::model::{Annotations, Constructor, Payload, Plan, Settings, Tagging};

impl Emitter<'_> {
    /// The body of `__read`. A struct's fields are spelled out once, in `__collect`.
    pub(super) fn read_type(&self, plan: &Plan) -> TokenStream {
        match (plan, plan.core()) {
            (Plan::Annotated(checked, annotations), Plan::Record(_)) => {
                let collect = self.item(&parse_quote!(Self), "__collect");
                let drive = self.drive_record();
                self.read_annotated(checked, annotations, code!(#collect(__at, #drive)))
            }
            _ => self.read(plan),
        }
    }

    pub(super) fn read(&self, plan: &Plan) -> TokenStream {
        let private = &self.private;
        match plan {
            Plan::Type(ty) => self.read_plain(ty),
            Plan::Foreign {
                ty,
                with,
                schema_override,
            } => {
                let convert = self.foreign_convert(ty, with.as_ref());
                let advertised = self.schema_override(schema_override.as_ref());
                code!(#private::read_foreign::<#ty>(__source, __at, #convert, #advertised))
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
                code!({ let __drive: &mut #private::Drive<'_> = #driver; #collect })
            }
            Plan::Enum(of) => {
                let units_are_null = matches!(of.tagging, Tagging::Untagged);
                let reads = of
                    .variants
                    .iter()
                    .map(|variant| self.read_payload(&variant.payload, units_are_null));
                let variants = self.read_by_index(reads);
                code!(#private::read_enum(__source, __at, __shape, &|__index, __shape, __source, __at| #variants))
            }
        }
    }

    fn read_plain(&self, ty: &Type) -> TokenStream {
        let read = self.item(ty, "__read");
        code!(#read(__source, __at))
    }

    fn drive_record(&self) -> TokenStream {
        let private = &self.private;
        code!(&mut |__fill| #private::read_record(__source, __at, __shape, __fill))
    }

    fn read_annotated(
        &self,
        inner: &Plan,
        annotations: &Annotations,
        read: TokenStream,
    ) -> TokenStream {
        let private = &self.private;
        if annotations.settings == Settings::default() && !self.has_rules_within(inner, annotations)
        {
            return read;
        }
        code!(#private::read_annotated(__source, __at, __shape, |__shape, __source, __at| #read))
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

    pub(super) fn read_by_index(&self, reads: impl Iterator<Item = TokenStream>) -> TokenStream {
        let private = &self.private;
        self.by_index(reads.map(Some), code!(Err(#private::Stop::Invalid)))
    }

    pub(super) fn read_payload(&self, payload: &Payload, units_are_null: bool) -> TokenStream {
        let private = &self.private;
        match payload {
            Payload::Unit(path) if units_are_null => {
                code!(#private::read_null(__source, __at).map(|()| #path))
            }
            Payload::Unit(path) => code!(#private::Ok(#path)),
            Payload::Read(plan) => self.read(plan),
        }
    }

    pub(super) fn foreign_convert(&self, ty: &Type, with: Option<&ExprPath>) -> TokenStream {
        let private = &self.private;
        match with {
            Some(with) => quote_spanned!(pointing_at(with.span())=> |__value| #with(__value)),
            None => quote_spanned!(pointing_at(ty.span())=> <#ty as #private::BySerde>::convert),
        }
    }

    /// The body of `__collect`, for a plan that may turn out to be a struct or a map.
    pub(super) fn collect(&self, plan: &Plan) -> Option<TokenStream> {
        match plan {
            Plan::Type(ty) | Plan::Convert { from: ty, .. } => {
                let collect = self.item(ty, "__collect");
                Some(self.finish(plan, code!(#collect(__at, __drive))))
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
                Some(self.finish(plan, code!(#absent())))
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
        let private = &self.private;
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
                    #private::convert(__at, #shape, #result, <#to as #private::TryFrom<#from>>::try_from, #explain)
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
                        code!(__value.#index)
                    } else {
                        code!(__value)
                    }
                });
                let skipped = skipped.iter().map(|skipped| self.skipped(skipped));
                code!(#result.map(|__value| #path { #(#members: #values,)* #(#skipped,)* }))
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
        let private = &self.private;
        let shape = if let Plan::Type(_) = checked {
            self.shape(checked, Link::Direct)
        } else {
            code!(__shape)
        };
        let span = pointing_at(check.span());

        let function = syn::Ident::new("check", span);
        let explain = self.explain(span);
        quote_spanned!(span=> #private::#function(__at, #shape, #outcome, |__value| #check(__value), #explain))
    }

    /// The closure that makes an `Invalid` of a user's error.
    fn explain(&self, span: Span) -> TokenStream {
        let private = &self.private;
        quote_spanned!(span=> |__error| #private::probe_error(&__error).explainer()(__error))
    }
}
