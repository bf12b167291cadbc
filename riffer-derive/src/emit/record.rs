//! The slots of a record: one for each field, filled by number and then moved into the value.

use proc_macro2::TokenStream;
use quote::quote;

use super::shape::Link;
use super::{Emitter, local};
use crate::constraints::NoneIf;
use crate::model::{Field, Plan, Record, Skipped};

impl Emitter<'_> {
    /// A block that gives the record's `Outcome`, from the local `drive`.
    pub(super) fn collect_record(&self, record: &Record) -> TokenStream {
        let Self {
            private,
            source,
            at,
            shape,
            index,
            drive,
            ..
        } = self;
        let slots = self.slots(record);
        let (field_slots, flattened_slots) = slots.split_at(record.fields.len());

        let none_if = self.option(
            record
                .none_if
                .as_ref()
                .map(|NoneIf { value, .. }| quote!(&[#(#value),*])),
        );
        let flattened = record.flattened.iter().zip(flattened_slots).map(|(flattened, slot)| {
            let position = flattened.position;
            let collect = self.collect(&flattened.plan);
            let shape = self.shape(&flattened.plan, Link::Direct);
            quote! {
                let #drive =
                    &mut #private::flatten(#drive, #position, const { #shape }, #none_if, &mut #slot, |#drive| #collect);
            }
        });
        let content = record
            .path
            .is_none()
            .then(|| quote!(let #shape = #shape.content();));
        let arms =
            record
                .fields
                .iter()
                .zip(field_slots)
                .enumerate()
                .map(|(number, (field, slot))| {
                    let fill = self.fill_field(field, slot);
                    quote!(#number => #fill)
                });
        // Reading and building each have a function of their own, because a debug build keeps all of a function's
        // temporaries on the stack, at every level of a recursive type.
        let stop = if record.hidden.is_empty() {
            quote!(Stop::Invalid)
        } else {
            quote!(lacks_default(#at))
        };
        let build = self.build(
            record,
            &slots,
            quote!(#private::Ok),
            quote!(#private::Err(#private::#stop)),
        );
        let filled = local("filled");
        quote!({
            #(let mut #slots = #private::None;)*
            let #filled = {
                #(#flattened)*
                #content
                #drive(&mut |#index, #source, #at| match #index { #(#arms,)* _ => #private::Ok(()) })
            };
            #filled.and_then(move |()| #build)
        })
    }

    /// A local for each field, and then for each flattened one.
    pub(super) fn slots(&self, record: &Record) -> Vec<syn::Ident> {
        (0..record.fields.len() + record.flattened.len())
            .map(|number| local(&format!("slot{number}")))
            .collect()
    }

    fn fill_field(&self, field: &Field, slot: &syn::Ident) -> TokenStream {
        let Self {
            private,
            source,
            at,
            ..
        } = self;
        let read = match (&field.plan, &field.check) {
            (Plan::Type(ty), None) => {
                let read = self.item(ty, "__read");
                return quote!(#private::read_into(&mut #slot, #source, #at, #read));
            }
            (_, None) => self.read_field(field),
            (plan, Some(check)) => self.check(plan, check, self.read_field(field)),
        };
        quote!(#private::fill(&mut #slot, #read))
    }

    /// An `Option` applies `none_if` as it reads itself, unless serde reads it.
    fn read_field(&self, field: &Field) -> TokenStream {
        let Self {
            private,
            source,
            at,
            ..
        } = self;
        let Plan::Foreign { ty, with, .. } = &field.plan else {
            return self.read(&field.plan);
        };
        let none = match field
            .annotations
            .constraints
            .none_if
            .as_ref()
            .and_then(|none_if| none_if.own)
        {
            Some(_) => quote!(#private::Some(<#ty as #private::HasNone>::NONE)),
            None => quote!(#private::probe_type::<#ty>().none()),
        };
        let convert = self.foreign_convert(ty, with.as_ref());
        quote!(#private::read_foreign_or_none::<#ty>(#source, #at, #convert, #none))
    }

    /// Moves the slots into the value, which goes to `success`. `failure` is for a required field that is missing.
    pub(super) fn build(
        &self,
        record: &Record,
        slots: &[syn::Ident],
        success: TokenStream,
        failure: TokenStream,
    ) -> TokenStream {
        let private = &self.private;
        // For `{ id: u8, #[riffer(default = 7)] n: u8 }` this writes, in effect,
        // `match (slot0,) { (Some(id),) => success(Self { id, n: slot1.unwrap_or(7) }), _ => failure }`.
        let mut tested = Vec::new();
        let mut patterns = Vec::new();
        let mut values = Vec::new();
        let fields = record.fields.iter().map(|field| {
            (
                &field.member,
                field.default.as_ref(),
                self.absent(&field.plan),
            )
        });
        let flattened = record
            .flattened
            .iter()
            .map(|flattened| (&flattened.member, None, None));
        for ((member, default, absent), slot) in fields.chain(flattened).zip(slots) {
            let value = match default {
                Some(default) => {
                    let default = self.fallback(default, Some(member));
                    quote!(match #slot { #private::Some(#slot) => #slot, #private::None => #default })
                }
                None => {
                    // An `Option` that was left out gets its `None` here, before the test.
                    tested.push(absent.map_or(
                        quote!(#slot),
                        |absent| quote!(match #slot { #private::None => #absent, #slot => #slot }),
                    ));
                    patterns.push(quote!(#private::Some(#slot)));
                    quote!(#slot)
                }
            };
            values.push(if record.path.is_some() {
                quote!(#member: #value)
            } else {
                value
            });
        }
        for (number, (member, ty)) in record.hidden.iter().enumerate() {
            let slot = local(&format!("hidden{number}"));
            let probe = quote!(#private::probe_type::<#ty>());
            tested.push(quote!(#private::Option::<#ty>::or_else(#probe.left_out(), || #probe.default_value())));
            patterns.push(quote!(#private::Some(#slot)));
            values.push(quote!(#member: #slot));
        }
        values.extend(record.skipped.iter().map(|skipped| self.skipped(skipped)));
        let built = record
            .path
            .as_ref()
            .map_or(quote!(#(#values)*), |path| quote!(#path { #(#values,)* }));
        let default = self.container_default(record);
        let otherwise = (!tested.is_empty()).then(|| quote!(_ => #failure,));
        quote!({
            #default
            match (#(#tested,)*) { (#(#patterns,)*) => #success(#built), #otherwise }
        })
    }

    pub(super) fn skipped(&self, Skipped { member, default }: &Skipped) -> TokenStream {
        let default = self.fallback(default, Some(member));
        quote!(#member: #default)
    }
}
