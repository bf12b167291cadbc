//! The impl of `ToolParams`.

use proc_macro2::TokenStream;

use super::emitter::Emitter;
use super::shape::Link;
use crate::model::{Params, Plan, Target};

pub(crate) fn params(target: &Target, Params { is_packed, plan }: &Params) -> TokenStream {
    let emitter = Emitter::new(target);
    let private = &emitter.private;
    let (outside, inside) = emitter.assertions(&[plan], Vec::new());
    let lenient = emitter.lenient();
    let own_shape = lenient.shape(plan, Link::Direct);
    let this_shape = emitter.item(&syn::parse_quote!(Self), "__SHAPE");
    let read = emitter.read_type(plan);
    let absent = lenient
        .absent(plan)
        .map(|absent| code!(fn __absent() -> #private::Option<Self> { #absent }));
    // A struct reads its fields in `__collect`, and all other types in `__read`.
    let collector = if let Plan::Record(_) = plan.core() {
        &emitter
    } else {
        &lenient
    };
    let collect = collector.collect(plan).map(|collect| {
        code! {
            fn __collect(__at: &#private::Context<'_>, __drive: &mut #private::Drive<'_>) -> #private::Outcome<Self> {
                let __shape = #this_shape;
                #collect
            }
        }
    });
    let first_pass = lenient.first_pass_method(plan, &this_shape);
    let items = code! {
        const __SHAPE: &'static #private::Shape = #own_shape;

        fn __read(__source: &mut #private::JsonSource<'_>, __at: &#private::Context<'_>) -> #private::Outcome<Self> {
            #inside
            let __shape = #this_shape;
            #read
        }

        #first_pass
        #absent
        #collect
    };
    let implementation = emitter.implement(&emitter.bounded(&[plan]), "ToolParams", items);
    // `Spell` takes a reference to a field, which a packed struct does not allow.
    let spell = emitter.spell(plan).filter(|_| !is_packed).map(|spell| {
        let ident = &target.ident;
        let (parameters, arguments, where_clause) = target.generics.split_for_impl();
        code! {
            #[automatically_derived]
            impl #parameters #private::Spell for #ident #arguments #where_clause {
                fn spell(&self) -> #private::Option<#private::Value> { #spell }
            }
        }
    });
    let implementation = emitter.in_scope(implementation);
    code!(#implementation #spell #outside)
}

/// Goes out with the errors, so that one typo does not also break every use of the type.
pub(crate) fn params_stub(target: &Target, errors: syn::Error) -> TokenStream {
    let emitter = Emitter::new(target);
    let private = &emitter.private;
    let items = code! {
        const __SHAPE: &'static #private::Shape = &#private::Shape::Record(&#private::Record::EMPTY);

        fn __read(_: &mut #private::JsonSource<'_>, _: &#private::Context<'_>) -> #private::Outcome<Self> {
            #private::Err(#private::Stop::Invalid)
        }
    };
    emitter.stub(errors, "ToolParams", items)
}
