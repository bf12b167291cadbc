//! The expressions of the first pass. Each gives an `Option`, and finds its shape and rules in the locals of those names.
//!
//! A plan that would run the user's code has none, and the pass gives up where it would be read.

use proc_macro2::{Ident, TokenStream};

use super::emitter::Emitter;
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
        let private = &self.private;
        let body = self.first_pass(plan)?;
        // A function that reads many structs would swallow all their loops, which is slow to optimize.
        let inline = matches!(plan.core(), Plan::Record(_)).then(|| code!(#[inline(never)]));
        Some(code! {
            #inline
            fn __first_pass(
                __source: &mut impl #private::first_pass::Source,
                __rules: #private::Option<&#private::Rules<'_>>,
            ) -> #private::Option<Self> {
                let __shape = #own_shape;
                #body
            }
        })
    }

    fn first_pass(&self, plan: &Plan) -> Option<TokenStream> {
        let private = &self.private;
        match plan {
            Plan::Type(ty) => {
                let read = self.item(ty, "__first_pass");
                Some(code!(#read(__source, __rules)))
            }
            Plan::Construct(inner, _) => Some(self.finish(plan, self.first_pass(inner)?)),
            Plan::Annotated(inner, annotations) if self.has_rules_within(inner, annotations) => {
                let read = self.first_pass(inner)?;
                Some(
                    code!(#private::first_pass::annotated(__shape, __rules, |__shape, __rules| #read)),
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
                    code!(#private::first_pass::enumeration(__source, __shape, |__index, __shape, __source| #variants)),
                )
            }
            Plan::Enum(_) | Plan::Foreign { .. } | Plan::Convert { .. } | Plan::Check(..) => None,
        }
    }

    /// Reads the variant with the number `__index`, which has no rules from outside.
    pub(super) fn first_pass_match(
        &self,
        reads: impl Iterator<Item = Option<TokenStream>>,
    ) -> TokenStream {
        let private = &self.private;
        let read = self.by_index(reads, code!(None));
        code!({
            let __rules: #private::Option<&#private::Rules<'_>> = #private::None;
            #read
        })
    }

    pub(super) fn first_pass_payload(&self, payload: &Payload) -> Option<TokenStream> {
        let private = &self.private;
        match payload {
            Payload::Unit(path) => Some(code!(#private::Some(#path))),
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
        let private = &self.private;
        let slots = self.slots(record);
        let arms =
            record
                .fields
                .iter()
                .zip(&slots)
                .enumerate()
                .filter_map(|(number, (field, slot))| {
                    let fill =
                        self.first_pass_field(field, &code!(__object.fields[#number]), slot)?;
                    Some(code!(#number => #fill))
                });
        // A record without a path is the object around the content of an adjacently tagged variant.
        let content = record
            .path
            .is_none()
            .then(|| code!(let __shape = __shape.content();));
        let build = self.build(record, &slots, code!(#private::Some), code!(#private::None));
        Some(code!({
            #(let mut #slots = #private::None;)*
            let mut __object = #private::first_pass::Object::open(__source, __shape)?;
            #content
            while match __object.next(__source) { #(#arms,)* _ => false } {}
            if __object.has_ended() { #build } else { #private::None }
        }))
    }

    /// Fills the slot, and says whether to go on.
    fn first_pass_field(
        &self,
        field: &Field,
        declared: &TokenStream,
        slot: &Ident,
    ) -> Option<TokenStream> {
        let private = &self.private;
        let rules = self
            .rules(&field.annotations.constraints)
            .map_or(code!(#private::None), |_| code!(#declared.rules));
        let fill = match &field.plan {
            _ if field.check.is_some() => return None,
            Plan::Type(ty) => {
                let fill = self.item(ty, "__first_pass_into");
                code!(#fill(&mut #slot, __source, #rules))
            }
            // The content of an adjacently tagged variant.
            plan => {
                let read = self.first_pass(plan)?;
                code!({ #slot = #read; #slot.is_some() })
            }
        };
        Some(match field.default {
            Some(_) => code!(#private::first_pass::is_left_out(__source, &#declared) || #fill),
            None => fill,
        })
    }
}
