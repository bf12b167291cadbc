//! The slots of a record: one for each field, filled by number and then moved into the value.

use proc_macro2::TokenStream;

use super::emitter::{Emitter, named};
use super::shape::Link;
use crate::constraints::NoneIf;
use crate::model::{Field, Plan, Record, Skipped};

impl Emitter<'_> {
    /// A block that gives the record's `Outcome`, from the local `drive`.
    pub(super) fn collect_record(&self, record: &Record) -> TokenStream {
        let private = &self.private;
        let slots = self.slots(record);
        let (field_slots, flattened_slots) = slots.split_at(record.fields.len());

        let none_if = self.option(
            record
                .none_if
                .as_ref()
                .map(|NoneIf { value, .. }| code!(&[#(#value),*])),
        );
        let flattened = record.flattened.iter().zip(flattened_slots).map(|(flattened, slot)| {
            let position = flattened.position;
            let collect = self.collect(&flattened.plan);
            let shape = self.shape(&flattened.plan, Link::Direct);
            code! {
                let __drive =
                    &mut #private::flatten(__drive, #position, const { #shape }, #none_if, &mut #slot, |__drive| #collect);
            }
        });
        let content = record
            .path
            .is_none()
            .then(|| code!(let __shape = __shape.content();));
        let fields = record.fields.iter().zip(field_slots);
        let fills = fields.map(|(field, slot)| Some(self.fill_field(field, slot)));
        let fill = self.by_index(fills, code!(Ok(())));
        // Reading and building each have a function of their own, because a debug build keeps all of a function's
        // temporaries on the stack, at every level of a recursive type.
        let stop = if record.hidden.is_empty() {
            code!(Stop::Invalid)
        } else {
            code!(lacks_default(__at))
        };
        let build = self.build(
            record,
            &slots,
            code!(#private::Ok),
            code!(#private::Err(#private::#stop)),
        );
        code!({
            #(let mut #slots = #private::None;)*
            let __filled = {
                #(#flattened)*
                #content
                __drive(&mut |__index, __source, __at| #fill)
            };
            __filled.and_then(move |()| #build)
        })
    }

    /// A local for each field, and then for each flattened one.
    pub(super) fn slots(&self, record: &Record) -> Vec<syn::Ident> {
        (0..record.fields.len() + record.flattened.len())
            .map(|number| named(&format!("__slot{number}")))
            .collect()
    }

    fn fill_field(&self, field: &Field, slot: &syn::Ident) -> TokenStream {
        let private = &self.private;
        let read = match (&field.plan, &field.check) {
            (Plan::Type(ty), None) => {
                let read = self.item(ty, "__read");
                return code!(#private::read_into(&mut #slot, __source, __at, #read));
            }
            (_, None) => self.read_field(field),
            (plan, Some(check)) => self.check(plan, check, self.read_field(field)),
        };
        code!(#private::fill(&mut #slot, #read))
    }

    /// An `Option` applies `none_if` as it reads itself, unless serde reads it.
    fn read_field(&self, field: &Field) -> TokenStream {
        let private = &self.private;
        let Plan::Foreign {
            ty,
            with,
            schema_override,
        } = &field.plan
        else {
            return self.read(&field.plan);
        };
        let none = match field
            .annotations
            .constraints
            .none_if
            .as_ref()
            .and_then(|none_if| none_if.own)
        {
            Some(_) => code!(#private::Some(<#ty as #private::HasNone>::NONE)),
            None => code!(#private::probe_type::<#ty>().none()),
        };
        let convert = self.foreign_convert(ty, with.as_ref());
        let advertised = self.schema_override(schema_override.as_ref());
        code!(#private::read_foreign_or_none::<#ty>(__source, __at, #convert, #advertised, #none))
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
                    code!(match #slot { #private::Some(#slot) => #slot, #private::None => #default })
                }
                None => {
                    // An `Option` that was left out gets its `None` here, before the test.
                    tested.push(absent.map_or(
                        code!(#slot),
                        |absent| code!(match #slot { #private::None => #absent, #slot => #slot }),
                    ));
                    patterns.push(code!(#private::Some(#slot)));
                    code!(#slot)
                }
            };
            values.push(if record.path.is_some() {
                code!(#member: #value)
            } else {
                value
            });
        }
        for (number, (member, ty)) in record.hidden.iter().enumerate() {
            let slot = named(&format!("__hidden{number}"));
            let probe = code!(#private::probe_type::<#ty>());
            tested.push(code!(#private::Option::<#ty>::or_else(#probe.left_out(), || #probe.default_value())));
            patterns.push(code!(#private::Some(#slot)));
            values.push(code!(#member: #slot));
        }
        values.extend(record.skipped.iter().map(|skipped| self.skipped(skipped)));
        let built = record
            .path
            .as_ref()
            .map_or(code!(#(#values)*), |path| code!(#path { #(#values,)* }));
        let default = self.container_default(record);
        let otherwise = (!tested.is_empty()).then(|| code!(_ => #failure,));
        code!({
            #default
            match (#(#tested,)*) { (#(#patterns,)*) => #success(#built), #otherwise }
        })
    }

    pub(super) fn skipped(&self, Skipped { member, default }: &Skipped) -> TokenStream {
        let default = self.fallback(default, Some(member));
        code!(#member: #default)
    }
}
