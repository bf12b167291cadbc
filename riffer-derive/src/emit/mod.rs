//! Turns the checked model into code. Nothing here can fail.
//!
//! The code only names fields and passes arguments; behaviour lives in the runtime.

mod assertions;
mod bounds;
mod defaults;
mod extras;
mod first_pass;
mod read;
mod record;
mod rules;
mod shape;
mod tool_set;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Generics, Path, Type};

use crate::model::{Params, Plan, Refused, Target};
use shape::Link;
pub(crate) use tool_set::{tool_set, tool_set_stub};

/// The names that all generated code shares. Locals are hygienic, whatever spans surround them.
#[derive(Clone)]
struct Emitter<'a> {
    generics: &'a Generics,
    /// Whether shapes get what only a schema needs. Those in assertions do not.
    advertises: bool,
    /// Whether a type without `ToolParams` goes unreported here, because another item reports it.
    allows_unsupported: bool,
    runtime: &'a Path,
    /// The runtime's hidden module.
    private: TokenStream,
    source: Ident,
    at: Ident,
    shape: Ident,
    index: Ident,
    value: Ident,
    drive: Ident,
    rules: Ident,
}

fn local(name: &str) -> Ident {
    Ident::new(&format!("__{name}"), Span::mixed_site())
}

fn named(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// A span that errors point at, but that lints know to be generated.
fn pointing_at(span: Span) -> Span {
    Span::mixed_site().located_at(span)
}

pub(crate) fn params(
    Params {
        target,
        is_packed,
        plan,
    }: &Params,
) -> TokenStream {
    let emitter = Emitter::new(target);
    let Emitter {
        private,
        source,
        at,
        shape,
        drive,
        ..
    } = &emitter;
    let (outside, inside) = emitter.assertions(target, &[plan], Vec::new());
    let lenient = emitter.lenient();
    let own_shape = lenient.shape(plan, Link::Direct);
    let this_shape = emitter.item(&syn::parse_quote!(Self), "__SHAPE");
    let read = emitter.read_type(plan);
    let absent = lenient
        .absent(plan)
        .map(|absent| quote!(fn __absent() -> #private::Option<Self> { #absent }));
    // A struct reads its fields in `__collect`, and all other types in `__read`.
    let collector = if let Plan::Record(_) = plan.core() {
        &emitter
    } else {
        &lenient
    };
    let collect = collector.collect(plan).map(|collect| {
        quote! {
            fn __collect(#at: &#private::Context<'_>, #drive: &mut #private::Drive<'_>) -> #private::Outcome<Self> {
                let #shape = #this_shape;
                #collect
            }
        }
    });
    let first_pass = lenient.first_pass_method(plan, &this_shape);
    let items = quote! {
        const __SHAPE: &'static #private::Shape = #own_shape;

        fn __read(#source: &mut #private::JsonSource<'_>, #at: &#private::Context<'_>) -> #private::Outcome<Self> {
            #inside
            let #shape = #this_shape;
            #read
        }

        #first_pass
        #absent
        #collect
    };
    let implementation = emitter.implement(
        target,
        &emitter.bounded(&target.generics, &[plan]),
        "ToolParams",
        items,
    );
    // `Spell` takes a reference to a field, which a packed struct does not allow.
    let spell = emitter.spell(plan).filter(|_| !is_packed).map(|spell| {
        let ident = &target.ident;
        let (parameters, arguments, where_clause) = target.generics.split_for_impl();
        quote! {
            #[automatically_derived]
            impl #parameters #private::Spell for #ident #arguments #where_clause {
                fn spell(&self) -> #private::Option<#private::Value> { #spell }
            }
        }
    });
    let implementation = emitter.in_scope(implementation);
    quote!(#implementation #spell #outside)
}

/// Goes out with the errors, so that one typo does not also break every use of the type.
pub(crate) fn params_stub(refused: &Refused) -> TokenStream {
    let emitter = Emitter::new(&refused.target);
    let private = &emitter.private;
    let items = quote! {
        const __SHAPE: &'static #private::Shape = &#private::Shape::Record(&#private::Record::EMPTY);

        fn __read(_: &mut #private::JsonSource<'_>, _: &#private::Context<'_>) -> #private::Outcome<Self> {
            #private::Err(#private::Stop::Invalid)
        }
    };
    emitter.stub(refused, "ToolParams", items)
}

impl<'a> Emitter<'a> {
    fn new(target: &'a Target) -> Self {
        let runtime = &target.runtime;
        Self {
            generics: &target.generics,
            advertises: true,
            allows_unsupported: false,
            runtime,
            private: quote!(#runtime::__private),
            source: local("source"),
            at: local("at"),
            shape: local("shape"),
            index: local("index"),
            value: local("value"),
            drive: local("drive"),
            rules: local("rules"),
        }
    }

    /// `<Type as ToolParams>::item`, which underlines the type if it has no impl.
    fn item(&self, ty: &Type, item: &str) -> TokenStream {
        let runtime = self.runtime;
        let item = named(item);
        match self.allows_unsupported {
            true => quote!(#runtime::__private::MaybeParams::<#ty>::#item),
            false => quote_spanned!(pointing_at(ty.span())=> <#ty as #runtime::ToolParams>::#item),
        }
    }

    fn lenient(&self) -> Self {
        Self {
            allows_unsupported: true,
            ..self.clone()
        }
    }

    /// Brings in the trait that `MaybeParams` falls back on.
    fn in_scope(&self, code: TokenStream) -> TokenStream {
        let private = &self.private;
        quote!(const _: () = { use #private::Unsupported as _; #code };)
    }

    fn implement(
        &self,
        target: &Target,
        generics: &Generics,
        name: &str,
        items: TokenStream,
    ) -> TokenStream {
        let runtime = self.runtime;
        let ident = &target.ident;
        let name = named(name);
        let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
        quote! {
            #[automatically_derived]
            impl #impl_generics #runtime::#name for #ident #type_generics #where_clause { #items }
        }
    }

    fn stub(
        &self,
        Refused { target, errors }: &Refused,
        name: &str,
        items: TokenStream,
    ) -> TokenStream {
        let errors = errors.to_compile_error();
        let implementation = self.implement(target, &target.generics, name, items);
        quote!(#errors #implementation)
    }

    fn option(&self, value: Option<impl quote::ToTokens>) -> TokenStream {
        let private = &self.private;
        value.map_or_else(
            || quote!(#private::None),
            |value| quote!(#private::Some(#value)),
        )
    }
}
