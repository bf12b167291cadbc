//! Turns the checked model into code. Nothing here can fail.
//!
//! The code only names fields and passes arguments; behaviour lives in the runtime.

mod assertions;
mod bounds;
mod constraints;
mod read;
mod record;
mod shape;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Generics, Path, Type};

use crate::model::{Params, Plan, Refused, Target, ToolSet};
use shape::Link;

/// The names that all generated code shares. Locals are hygienic, whatever spans surround them.
struct Emitter<'a> {
    runtime: &'a Path,
    /// The runtime's hidden module.
    private: TokenStream,
    source: Ident,
    at: Ident,
    shape: Ident,
    index: Ident,
    value: Ident,
    drive: Ident,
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

pub(crate) fn params(Params { target, plan }: &Params) -> TokenStream {
    let emitter = Emitter::new(target);
    let Emitter { private, source, at, shape, drive, .. } = &emitter;
    let (outside, inside) = emitter.assertions(target, &[plan], Vec::new());
    let own_shape = emitter.shape(plan, Link::Direct);
    let this_shape = emitter.item(&syn::parse_quote!(Self), "__SHAPE");
    let read = emitter.read_type(plan);
    let absent = emitter.absent(plan).map(|absent| quote!(fn __absent() -> #private::Option<Self> { #absent }));
    let collect = emitter.collect(plan).map(|collect| {
        quote! {
            fn __collect(#at: &#private::Context<'_>, #drive: &mut #private::Drive<'_>) -> #private::Outcome<Self> {
                let #shape = #this_shape;
                #collect
            }
        }
    });
    let items = quote! {
        const __SHAPE: &'static #private::Shape = #own_shape;

        fn __read(#source: &mut #private::Source<'_>, #at: &#private::Context<'_>) -> #private::Outcome<Self> {
            #inside
            let #shape = #this_shape;
            #read
        }

        #absent
        #collect
    };
    let implementation = emitter.implement(target, &emitter.bounded(&target.generics, &[plan]), "ToolParams", items);
    quote!(#implementation #outside)
}

pub(crate) fn tool_set(ToolSet { target, tools, names, level }: &ToolSet) -> TokenStream {
    let emitter = Emitter::new(target);
    let plans: Vec<&Plan> = tools.iter().filter_map(|tool| tool.plan()).collect();
    let (outside, inside) = emitter.assertions(target, &plans, emitter.tool_assertions(tools));
    let variants = tools.iter().map(|tool| emitter.variant_shape(tool, Link::Direct));
    let read = emitter.read_variants(tools, false);
    let arms = names.iter().map(|(ident, name)| quote!(Self::#ident { .. } => #name));
    let items =
        emitter.tool_set_items(quote!(#(#variants),*), quote!(match self { #(#arms,)* }), quote!(#inside #read));
    let (Emitter { private, runtime, .. }, level) = (&emitter, level.map(named).into_iter());
    let items = quote! {
        #(const __LEVEL: #private::Option<#runtime::Recover> = #private::Some(#runtime::Recover::#level);)*
        #items
    };
    let implementation = emitter.implement(target, &emitter.bounded(&target.generics, &plans), "ToolSet", items);
    quote!(#implementation #outside)
}

/// Goes out with the errors, so that one typo does not also break every use of the type.
pub(crate) fn params_stub(refused: &Refused) -> TokenStream {
    let emitter = Emitter::new(&refused.target);
    let private = &emitter.private;
    let items = quote! {
        const __SHAPE: &'static #private::Shape = &#private::Shape::Record(&#private::Record::EMPTY);

        fn __read(_: &mut #private::Source<'_>, _: &#private::Context<'_>) -> #private::Outcome<Self> {
            #private::Err(#private::Stop::Invalid)
        }
    };
    emitter.stub(refused, "ToolParams", items)
}

pub(crate) fn tool_set_stub(refused: &Refused) -> TokenStream {
    let emitter = Emitter::new(&refused.target);
    let private = &emitter.private;
    let items = emitter.tool_set_items(quote!(), quote!(""), quote!(#private::Err(#private::Stop::Invalid)));
    emitter.stub(refused, "ToolSet", items)
}

impl<'a> Emitter<'a> {
    fn new(target: &'a Target) -> Self {
        let runtime = &target.runtime;
        let [source, at, shape, index, value, drive] = ["source", "at", "shape", "index", "value", "drive"].map(local);
        Self { runtime, private: quote!(#runtime::__private), source, at, shape, index, value, drive }
    }

    /// `<Type as ToolParams>::item`, which underlines the type if it has no impl.
    fn item(&self, ty: &Type, item: &str) -> TokenStream {
        let (runtime, item) = (self.runtime, named(item));
        quote_spanned!(pointing_at(ty.span())=> <#ty as #runtime::ToolParams>::#item)
    }

    fn implement(&self, target: &Target, generics: &Generics, name: &str, items: TokenStream) -> TokenStream {
        let (runtime, ident, name) = (self.runtime, &target.ident, named(name));
        let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
        quote! {
            #[automatically_derived]
            impl #impl_generics #runtime::#name for #ident #type_generics #where_clause { #items }
        }
    }

    fn stub(&self, Refused { target, errors }: &Refused, name: &str, items: TokenStream) -> TokenStream {
        let (errors, implementation) =
            (errors.to_compile_error(), self.implement(target, &target.generics, name, items));
        quote!(#errors #implementation)
    }

    fn tool_set_items(&self, tools: TokenStream, name: TokenStream, read: TokenStream) -> TokenStream {
        let Self { private, source, at, shape, index, .. } = self;
        quote! {
            const __TOOLS: &'static [#private::Variant] = &[#tools];

            fn name(&self) -> &'static #private::str { #name }

            fn __read_tool(
                #index: #private::usize,
                #shape: &'static #private::Shape,
                #source: &mut #private::Source<'_>,
                #at: &#private::Context<'_>,
            ) -> #private::Outcome<Self> {
                #read
            }
        }
    }

    fn option(&self, value: Option<impl quote::ToTokens>) -> TokenStream {
        let private = &self.private;
        value.map_or_else(|| quote!(#private::None), |value| quote!(#private::Some(#value)))
    }
}
