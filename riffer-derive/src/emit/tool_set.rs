//! The impl of `ToolSet`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::parse_quote;
use syn::spanned::Spanned;

use super::shape::Link;
use super::{Emitter, local, named, pointing_at};
use crate::model::{Annotations, Entry, Included, Plan, Refused, Tool, ToolSet};
use crate::tokens::depends_on;

pub(crate) fn tool_set(
    ToolSet {
        target,
        entries,
        names,
        level,
    }: &ToolSet,
) -> TokenStream {
    let emitter = Emitter::new(target);
    let Emitter {
        private,
        runtime,
        value,
        ..
    } = &emitter;
    let mut tools = Vec::new();
    let mut sets = Vec::new();
    for entry in entries {
        match entry {
            Entry::Tool(tool) => tools.push(&tool.variant),
            Entry::Set(set) => sets.push(&**set),
        }
    }
    let plans: Vec<&Plan> = tools.iter().filter_map(|tool| tool.plan()).collect();

    let mut assertions = emitter.tool_assertions(&tools);
    // The macro has compared the names that it can see, which is enough unless one needs a stand-in.
    if !sets.is_empty() || tools.iter().any(|tool| needs_stand_in(&tool.names.name)) {
        assertions.push(emitter.objection(
            target.ident.span(),
            quote!(<Self as #runtime::ToolSet>::__TOOLS.clash()),
        ));
    }
    let (outside, inside) = emitter.assertions(target, &plans, assertions);

    let own_names = names
        .iter()
        .map(|(ident, name)| quote!(Self::#ident { .. } => #name));
    let included_names = sets.iter().map(|set| {
        let variant = &set.variant;
        let name = emitter.set_item(set, "name");
        quote!(Self::#variant(#value) => #name(#value))
    });
    let name = quote!(match self { #(#own_names,)* #(#included_names,)* });
    let read = emitter.read_entries(entries, sets.is_empty());
    let lenient = emitter.lenient();
    let listed = entries.iter().map(|entry| lenient.entry(entry));
    let items = emitter.tool_set_items(
        quote!(#(#listed),*),
        sets.is_empty(),
        name,
        quote!(#inside #read),
    );
    let first_pass = lenient.first_pass_entries(entries, sets.is_empty());
    let level = emitter.level(*level);
    let items =
        quote!(const __LEVEL: #private::Option<#runtime::Recover> = #level; #items #first_pass);

    let mut generics = emitter.bounded(&target.generics, &plans);
    for Included { ty, .. } in sets
        .iter()
        .filter(|set| depends_on(&set.ty, &target.generics))
    {
        generics
            .make_where_clause()
            .predicates
            .push(parse_quote!(#ty: #runtime::ToolSet));
    }
    let implementation = emitter.in_scope(emitter.implement(target, &generics, "ToolSet", items));
    quote!(#implementation #outside)
}

pub(crate) fn tool_set_stub(refused: &Refused) -> TokenStream {
    let emitter = Emitter::new(&refused.target);
    let private = &emitter.private;
    let items = emitter.tool_set_items(
        quote!(),
        true,
        quote!(""),
        quote!(#private::Err(#private::Stop::Invalid)),
    );
    emitter.stub(refused, "ToolSet", items)
}

/// Whether some provider may be told this name in a form that another tool has, as `a_b` is for `a.b`.
fn needs_stand_in(name: &str) -> bool {
    name.len() > 64
        || name.contains('.')
        || !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
}

impl Emitter<'_> {
    /// `<Type as ToolSet>::item`, which underlines the type if it has no impl.
    fn set_item(&self, Included { ty, .. }: &Included, item: &str) -> TokenStream {
        let runtime = self.runtime;
        let item = named(item);
        quote_spanned!(pointing_at(ty.span())=> <#ty as #runtime::ToolSet>::#item)
    }

    fn level(&self, level: Option<&str>) -> TokenStream {
        let runtime = self.runtime;
        self.option(
            level
                .map(named)
                .map(|level| quote!(#runtime::Recover::#level)),
        )
    }

    fn entry(&self, entry: &Entry) -> TokenStream {
        let private = &self.private;
        match entry {
            Entry::Tool(tool) => {
                let Tool {
                    variant,
                    title,
                    hints,
                } = &**tool;
                let variant = self.variant_shape(variant, Link::Direct);
                let title = self.option(title.as_ref());
                let names = hints.map(|(name, _)| named(name));
                let hints = hints.map(|(_, hint)| self.option(hint));
                quote!(#private::Entry::Tool(&#private::ToolRow { variant: #variant, title: #title, #(#names: #hints),* }))
            }
            Entry::Set(set) => {
                let tools = self.set_item(set, "__TOOLS");
                let level = self.level(set.level);
                quote!(#private::Entry::Set(#tools, #level))
            }
        }
    }

    fn read_entries(&self, entries: &[Entry], is_flat: bool) -> TokenStream {
        let Self { private, index, .. } = self;
        let inner = local("inner");
        let reads = entries.iter().map(|entry| match entry {
            Entry::Tool(tool) => self.read_payload(&tool.variant.payload, false),
            Entry::Set(set) => self.read_included(set, &inner),
        });
        let locate = self.locate(&inner, is_flat);
        let numbers = 0..entries.len();
        quote!(#locate match #index { #(#numbers => #reads,)* _ => #private::Err(#private::Stop::Invalid) })
    }

    /// Turns the local `index` of a tool into that of its entry, and `inner` into its number in an included set.
    fn locate(&self, inner: &syn::Ident, is_flat: bool) -> Option<TokenStream> {
        let Self { runtime, index, .. } = self;
        (!is_flat).then(
            || quote!(let (#index, #inner) = <Self as #runtime::ToolSet>::__TOOLS.locate(#index);),
        )
    }

    fn first_pass_entries(&self, entries: &[Entry], is_flat: bool) -> TokenStream {
        let Self {
            private,
            source,
            shape,
            index,
            ..
        } = self;
        let inner = local("inner");
        let reads = self.first_pass_match(entries.iter().map(|entry| match entry {
            Entry::Tool(tool) => self.first_pass_payload(&tool.variant.payload),
            Entry::Set(set) => {
                let variant = &set.variant;
                let read = self.set_item(set, "__first_pass_tool");
                Some(quote!(#read(#inner, #shape, #source).map(Self::#variant)))
            }
        }));
        let locate = self.locate(&inner, is_flat);
        quote! {
            fn __first_pass_tool(
                #index: #private::usize,
                #shape: &'static #private::Shape,
                #source: &mut impl #private::first_pass::Source,
            ) -> #private::Option<Self> {
                #locate
                #reads
            }
        }
    }

    fn read_included(&self, set: &Included, inner: &syn::Ident) -> TokenStream {
        let Self {
            private,
            source,
            at,
            shape,
            ..
        } = self;
        let variant = &set.variant;
        let read = self.set_item(set, "__read_tool");
        let read = quote!(#read(#inner, #shape, #source, #at).map(Self::#variant));
        if set.unknown_keys.is_none() && !set.verbatim {
            return read;
        }
        let annotations = Annotations {
            unknown_keys: set.unknown_keys,
            verbatim: set.verbatim,
            ..Annotations::default()
        };
        let members = self.annotation_members(&annotations);
        let annotated = quote!(&#private::Shape::Annotated(&#private::Annotated { #members ..#private::Annotated::NONE }));
        quote!(#private::read_annotated(#source, #at, const { #annotated }, |_, #source, #at| #read))
    }

    fn tool_set_items(
        &self,
        entries: TokenStream,
        is_flat: bool,
        name: TokenStream,
        read: TokenStream,
    ) -> TokenStream {
        let Self {
            private,
            source,
            at,
            shape,
            index,
            ..
        } = self;
        quote! {
            const __TOOLS: &'static #private::ToolTable = &#private::ToolTable { entries: &[#entries], is_flat: #is_flat };

            fn name(&self) -> &'static #private::str { #name }

            fn __read_tool(
                #index: #private::usize,
                #shape: &'static #private::Shape,
                #source: &mut #private::JsonSource<'_>,
                #at: &#private::Context<'_>,
            ) -> #private::Outcome<Self> {
                #read
            }
        }
    }
}
