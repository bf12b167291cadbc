//! The expressions of the first pass. Each gives an `Option`, and finds its shape and rules in the locals of those names.
//!
//! A plan that would run the user's code has none, and the pass gives up where it would be read.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{Emitter, local};
use crate::model::{Field, Payload, Plan, Record, Tagging};

/// The runtime tracks the fields that were given in one word.
const MAX_FIELDS: usize = 64;

impl Emitter<'_> {
    /// The method, unless the type has no first pass.
    pub(super) fn first_pass_method(
        &self,
        plan: &Plan,
        own_shape: &TokenStream,
    ) -> Option<TokenStream> {
        let Self {
            private,
            source,
            shape,
            rules,
            ..
        } = self;
        let body = self.first_pass(plan)?;
        // A function that reads many structs would swallow all their loops, which is slow to optimize.
        let inline = matches!(plan.core(), Plan::Record(_)).then(|| quote!(#[inline(never)]));
        Some(quote! {
            #inline
            fn __first_pass(
                #source: &mut impl #private::first_pass::Source,
                #rules: #private::Option<&#private::Rules<'_>>,
            ) -> #private::Option<Self> {
                let #shape = #own_shape;
                #body
            }
        })
    }

    fn first_pass(&self, plan: &Plan) -> Option<TokenStream> {
        let Self {
            private,
            source,
            shape,
            index,
            rules,
            ..
        } = self;
        match plan {
            Plan::Type(ty) => {
                let read = self.item(ty, "__first_pass");
                Some(quote!(#read(#source, #rules)))
            }
            Plan::Construct(inner, _) => Some(self.finish(plan, self.first_pass(inner)?)),
            Plan::Annotated(inner, annotations) if self.has_rules_within(inner, annotations) => {
                let read = self.first_pass(inner)?;
                Some(
                    quote!(#private::first_pass::annotated(#shape, #rules, |#shape, #rules| #read)),
                )
            }
            Plan::Annotated(inner, _) => self.first_pass(inner),
            Plan::Record(record) => self.first_pass_record(record),
            Plan::Enum(of) if !matches!(of.tagging, Tagging::Untagged) => {
                let variants = self.first_pass_match(
                    of.variants
                        .iter()
                        .map(|it| self.first_pass_payload(&it.payload)),
                );
                Some(
                    quote!(#private::first_pass::enumeration(#source, #shape, |#index, #shape, #source| #variants)),
                )
            }
            Plan::Enum(_) | Plan::Foreign { .. } | Plan::Convert { .. } | Plan::Check(..) => None,
        }
    }

    /// A `match` on the local `index`, with an arm for each expression that there is.
    pub(super) fn first_pass_match(
        &self,
        reads: impl Iterator<Item = Option<TokenStream>>,
    ) -> TokenStream {
        let Self {
            private,
            index,
            rules,
            ..
        } = self;
        let arms = reads
            .enumerate()
            .filter_map(|(number, read)| read.map(|read| quote!(#number => #read)));
        quote!({
            let #rules: #private::Option<&#private::Rules<'_>> = #private::None;
            match #index { #(#arms,)* _ => #private::None }
        })
    }

    pub(super) fn first_pass_payload(&self, payload: &Payload) -> Option<TokenStream> {
        let private = &self.private;
        match payload {
            Payload::Unit(path) => Some(quote!(#private::Some(#path))),
            Payload::Read(plan) => self.first_pass(plan),
        }
    }

    fn first_pass_record(&self, record: &Record) -> Option<TokenStream> {
        let has_required = record
            .fields
            .iter()
            .any(|field| field.annotations.constraints.required);
        if has_required || !record.flattened.is_empty() || record.fields.len() > MAX_FIELDS {
            return None;
        }
        let Self {
            private,
            source,
            shape,
            ..
        } = self;
        let object = local("object");
        let slots = self.slots(record);
        let arms =
            record
                .fields
                .iter()
                .zip(&slots)
                .enumerate()
                .filter_map(|(number, (field, slot))| {
                    let fill =
                        self.first_pass_field(field, &quote!(#object.fields[#number]), slot)?;
                    Some(quote!(#number => #fill))
                });
        // A record without a path is the object around the content of an adjacently tagged variant.
        let content = record
            .path
            .is_none()
            .then(|| quote!(let #shape = #shape.content();));
        let build = self.build(
            record,
            &slots,
            quote!(#private::Some),
            quote!(#private::None),
        );
        Some(quote!({
            #(let mut #slots = #private::None;)*
            let mut #object = #private::first_pass::Object::open(#source, #shape)?;
            #content
            while match #object.next(#source) { #(#arms,)* _ => false } {}
            if #object.has_ended() { #build } else { #private::None }
        }))
    }

    /// Fills the slot, and says whether to go on.
    fn first_pass_field(
        &self,
        field: &Field,
        declared: &TokenStream,
        slot: &Ident,
    ) -> Option<TokenStream> {
        let Self {
            private, source, ..
        } = self;
        let rules = self
            .rules(&field.annotations.constraints)
            .map_or(quote!(#private::None), |_| quote!(#declared.rules));
        let fill = match &field.plan {
            _ if field.check.is_some() => return None,
            Plan::Type(ty) => {
                let fill = self.item(ty, "__first_pass_into");
                quote!(#fill(&mut #slot, #source, #rules))
            }
            // The content of an adjacently tagged variant.
            plan => {
                let read = self.first_pass(plan)?;
                quote!({ #slot = #read; #slot.is_some() })
            }
        };
        Some(match field.default {
            Some(_) => quote!(#private::first_pass::is_left_out(#source, &#declared) || #fill),
            None => fill,
        })
    }
}
