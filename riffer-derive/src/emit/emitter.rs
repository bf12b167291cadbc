//! What all the templates share.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote_spanned;
use syn::spanned::Spanned;
use syn::{Generics, Path, Type};

use crate::model::Target;

#[derive(Clone)]
pub(super) struct Emitter<'a> {
    pub target: &'a Target,
    /// Whether shapes get what only a schema needs. Those in assertions do not.
    pub advertises: bool,
    /// Whether a type without `ToolParams` goes unreported here, because another item reports it.
    pub allows_unsupported: bool,
    pub runtime: &'a Path,
    /// The runtime's hidden module.
    pub private: TokenStream,
}

pub(super) fn named(name: &str) -> Ident {
    Ident::new(name, Span::mixed_site())
}

/// A span that errors point at, but that lints know to be generated.
pub(super) fn pointing_at(span: Span) -> Span {
    Span::mixed_site().located_at(span)
}

impl<'a> Emitter<'a> {
    pub(super) fn new(target: &'a Target) -> Self {
        let runtime = &target.runtime;
        Self {
            target,
            advertises: true,
            allows_unsupported: false,
            runtime,
            private: code!(#runtime::__private),
        }
    }

    /// `<Type as ToolParams>::item`, which underlines the type if it has no impl.
    pub(super) fn item(&self, ty: &Type, item: &str) -> TokenStream {
        let runtime = self.runtime;
        let item = named(item);
        match self.allows_unsupported {
            true => code!(#runtime::__private::MaybeParams::<#ty>::#item),
            false => quote_spanned!(pointing_at(ty.span())=> <#ty as #runtime::ToolParams>::#item),
        }
    }

    pub(super) fn lenient(&self) -> Self {
        Self {
            allows_unsupported: true,
            ..self.clone()
        }
    }

    /// Brings in the trait that `MaybeParams` falls back on.
    pub(super) fn in_scope(&self, code: TokenStream) -> TokenStream {
        let private = &self.private;
        code!(const _: () = { use #private::Unsupported as _; #code };)
    }

    pub(super) fn implement(
        &self,
        generics: &Generics,
        name: &str,
        items: TokenStream,
    ) -> TokenStream {
        let runtime = self.runtime;
        let ident = &self.target.ident;
        let name = named(name);
        let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
        code! {
            #[automatically_derived]
            impl #impl_generics #runtime::#name for #ident #type_generics #where_clause { #items }
        }
    }

    pub(super) fn stub(&self, errors: syn::Error, name: &str, items: TokenStream) -> TokenStream {
        let errors = errors.to_compile_error();
        let implementation = self.implement(&self.target.generics, name, items);
        code!(#errors #implementation)
    }

    pub(super) fn option(&self, value: Option<impl quote::ToTokens>) -> TokenStream {
        let private = &self.private;
        value.map_or_else(
            || code!(#private::None),
            |value| code!(#private::Some(#value)),
        )
    }

    /// A `match` on `__index`, with an arm for each expression that there is.
    pub(super) fn by_index(
        &self,
        arms: impl Iterator<Item = Option<TokenStream>>,
        otherwise: TokenStream,
    ) -> TokenStream {
        let private = &self.private;
        let arms = arms
            .enumerate()
            .filter_map(|(number, arm)| arm.map(|arm| code!(#number => #arm)));
        code!(match __index { #(#arms,)* _ => #private::#otherwise })
    }
}
