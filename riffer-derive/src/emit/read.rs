//! The expressions that read a node. Each gives an `Outcome`, and finds its own shape in the local `shape`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{ExprPath, Type, parse_quote};

use super::shape::Link;
use super::{Emitter, local, pointing_at};
use crate::model::{Annotations, Constructor, Node, Payload, Tagging, Variant};

impl Emitter<'_> {
    /// The body of `__read`. A struct's fields are spelled out once, in `__collect`.
    pub(super) fn read_type(&self, node: &Node) -> TokenStream {
        let (mut inner, at) = (node, &self.at);
        while let Node::Annotated(next, _) | Node::Check(next, _) = inner {
            inner = next;
        }
        match (node, inner) {
            (Node::Annotated(checked, annotations), Node::Record(_)) => {
                let (collect, drive) = (self.item(&parse_quote!(Self), "__collect"), self.drive_record());
                self.read_annotated(checked, annotations, quote!(#collect(#at, #drive)))
            }
            _ => self.read(node),
        }
    }

    pub(super) fn read(&self, node: &Node) -> TokenStream {
        let Self { private, source, at, shape, index, drive, .. } = self;
        match node {
            Node::Type(ty) => self.read_plain(ty),
            Node::Foreign { ty, with, .. } => {
                let convert = self.foreign_convert(ty, with.as_ref());
                quote!(#private::read_foreign::<#ty>(#source, #at, #convert))
            }
            Node::Convert { from, .. } => self.finish(node, self.read_plain(from)),
            Node::Check(inner, _) | Node::Construct(inner, _) => self.finish(node, self.read(inner)),
            Node::Annotated(inner, annotations) => self.read_annotated(inner, annotations, self.read(inner)),
            Node::Record(record) => {
                let (driver, collect) = (self.drive_record(), self.collect_record(record));
                quote!({ let #drive: &mut #private::Drive<'_> = #driver; #collect })
            }
            Node::Enum(of) => {
                let variants = self.read_variants(&of.variants, matches!(of.tagging, Tagging::Untagged));
                quote!(#private::read_enum(#source, #at, #shape, &|#index, #shape, #source, #at| #variants))
            }
        }
    }

    fn read_plain(&self, ty: &Type) -> TokenStream {
        let (read, Self { source, at, .. }) = (self.item(ty, "__read"), self);
        quote!(#read(#source, #at))
    }

    fn drive_record(&self) -> TokenStream {
        let (Self { private, source, at, shape, .. }, fill) = (self, local("fill"));
        quote!(&mut |#fill| #private::read_record(#source, #at, #shape, #fill))
    }

    fn read_annotated(&self, inner: &Node, annotations: &Annotations, read: TokenStream) -> TokenStream {
        let Self { private, source, at, shape, .. } = self;
        let mut has_inner_annotations = false;
        let mut wrapped = inner;
        while let Node::Check(next, _) | Node::Construct(next, _) | Node::Annotated(next, _) = wrapped {
            has_inner_annotations |= matches!(wrapped, Node::Annotated(..));
            wrapped = next;
        }
        // Only an inner annotation needs this one peeled off its shape; records and enums look through it.
        if annotations.level.or(annotations.unknown_keys).is_none()
            && self.rules(&annotations.rules).is_none()
            && !has_inner_annotations
        {
            return read;
        }
        quote!(#private::read_annotated(#source, #at, #shape, |#shape, #source, #at| #read))
    }

    pub(super) fn read_variants(&self, variants: &[Variant], units_are_null: bool) -> TokenStream {
        let Self { private, source, at, index, .. } = self;
        let arms = variants.iter().enumerate().map(|(number, variant)| match &variant.payload {
            Payload::Unit(path) if units_are_null => {
                quote!(#number => #private::read_null(#source, #at).map(|()| #path))
            }
            Payload::Unit(path) => quote!(#number => #private::Ok(#path)),
            Payload::Read(node) => {
                let read = self.read(node);
                quote!(#number => #read)
            }
        });
        quote!(match #index { #(#arms,)* _ => #private::Err(#private::Stop::Invalid) })
    }

    pub(super) fn foreign_convert(&self, ty: &Type, with: Option<&ExprPath>) -> TokenStream {
        let Self { private, value, .. } = self;
        match with {
            Some(with) => quote_spanned!(pointing_at(with.span())=> |#value| #with(#value)),
            None => quote!(#private::deserialize::<#ty>),
        }
    }

    /// The body of `__collect`, for a node that may turn out to be a struct or a map.
    pub(super) fn collect(&self, node: &Node) -> Option<TokenStream> {
        let Self { at, drive, .. } = self;
        match node {
            Node::Type(ty) | Node::Convert { from: ty, .. } => {
                let collect = self.item(ty, "__collect");
                Some(self.finish(node, quote!(#collect(#at, #drive))))
            }
            Node::Check(inner, _) | Node::Construct(inner, _) | Node::Annotated(inner, _) => {
                Some(self.finish(node, self.collect(inner)?))
            }
            Node::Record(record) => Some(self.collect_record(record)),
            Node::Foreign { .. } | Node::Enum(_) => None,
        }
    }

    /// An `Option` of the node's value when it is left out, unless it never can be.
    pub(super) fn absent(&self, node: &Node) -> Option<TokenStream> {
        let private = &self.private;
        match node {
            Node::Type(ty) | Node::Convert { from: ty, fallible: false, .. } => {
                let absent = self.item(ty, "__absent");
                Some(self.finish(node, quote!(#absent())))
            }
            Node::Foreign { ty, with: None, .. } => Some(quote!(#private::deserialize_absent::<#ty>())),
            Node::Construct(inner, _) | Node::Annotated(inner, _) => Some(self.finish(node, self.absent(inner)?)),
            _ => None,
        }
    }

    /// Applies the node's own step to the result of what it wraps.
    fn finish(&self, node: &Node, result: TokenStream) -> TokenStream {
        let Self { private, at, value, .. } = self;
        match node {
            Node::Convert { from, to, fallible: false } => {
                quote_spanned!(pointing_at(from.span())=> #result.map(<#to as #private::From<#from>>::from))
            }
            Node::Convert { from, to, fallible: true } => {
                let shape = self.item(from, "__SHAPE");
                quote_spanned! { pointing_at(from.span())=>
                    #private::convert(#at, #shape, #result, <#to as #private::TryFrom<#from>>::try_from)
                }
            }
            Node::Check(inner, check) => self.check(inner, check, result),
            Node::Construct(_, Constructor { path, members, tuple, skipped }) => {
                let values = (0..members.len())
                    .map(syn::Index::from)
                    .map(|index| if *tuple { quote!(#value.#index) } else { quote!(#value) });
                let skipped = skipped.iter().map(|skipped| self.skipped(skipped));
                quote!(#result.map(|#value| #path { #(#members: #values,)* #(#skipped,)* }))
            }
            _ => result,
        }
    }

    /// The closure lets a check take `&str` or a slice where the field is a `String` or a `Vec`.
    pub(super) fn check(&self, checked: &Node, check: &ExprPath, outcome: TokenStream) -> TokenStream {
        let Self { private, at, shape, .. } = self;
        let shape = if let Node::Type(_) = checked { self.shape(checked, Link::Direct) } else { quote!(#shape) };
        let span = pointing_at(check.span());
        let (value, function) = (syn::Ident::new("__value", span), syn::Ident::new("check", span));
        quote_spanned!(span=> #private::#function(#at, #shape, #outcome, |#value| #check(#value)))
    }
}
