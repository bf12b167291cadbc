//! The impl of `ToolSet`.

use proc_macro2::TokenStream;
use quote::quote_spanned;
use syn::parse_quote;
use syn::spanned::Spanned;

use super::emitter::{Emitter, named, pointing_at};
use super::shape::Link;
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
        private, runtime, ..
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
            code!(<Self as #runtime::ToolSet>::__TOOLS.clash()),
        ));
    }
    let (outside, inside) = emitter.assertions(target, &plans, assertions);

    let own_names = names
        .iter()
        .map(|(ident, name)| code!(Self::#ident { .. } => #name));
    let included_names = sets.iter().map(|set| {
        let variant = &set.variant;
        let name = emitter.set_item(set, "name");
        code!(Self::#variant(__value) => #name(__value))
    });
    let name = code!(match self { #(#own_names,)* #(#included_names,)* });
    let read = emitter.read_entries(entries, sets.is_empty());
    let lenient = emitter.lenient();
    let listed = entries.iter().map(|entry| lenient.entry(entry));
    let items = emitter.tool_set_items(
        code!(#(#listed),*),
        sets.is_empty(),
        name,
        code!(#inside #read),
    );
    let first_pass = lenient.first_pass_entries(entries, sets.is_empty());
    let level = emitter.level(*level);
    let items =
        code!(const __LEVEL: #private::Option<#runtime::Recover> = #level; #items #first_pass);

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
    code!(#implementation #outside)
}

pub(crate) fn tool_set_stub(refused: &Refused) -> TokenStream {
    let emitter = Emitter::new(&refused.target);
    let private = &emitter.private;
    let items = emitter.tool_set_items(
        code!(),
        true,
        code!(""),
        code!(#private::Err(#private::Stop::Invalid)),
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
                .map(|level| code!(#runtime::Recover::#level)),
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
                code!(#private::Entry::Tool(&#private::ToolRow { variant: #variant, title: #title, #(#names: #hints),* }))
            }
            Entry::Set(set) => {
                let tools = self.set_item(set, "__TOOLS");
                let level = self.level(set.level);
                code!(#private::Entry::Set(#tools, #level))
            }
        }
    }

    fn read_entries(&self, entries: &[Entry], is_flat: bool) -> TokenStream {
        let reads = entries.iter().map(|entry| match entry {
            Entry::Tool(tool) => self.read_payload(&tool.variant.payload, false),
            Entry::Set(set) => self.read_included(set),
        });
        let locate = self.locate(is_flat);
        let read = self.read_by_index(reads);
        code!(#locate #read)
    }

    /// Turns the `__index` of a tool into that of its entry, and `__inner` into its number in an included set.
    fn locate(&self, is_flat: bool) -> Option<TokenStream> {
        let runtime = self.runtime;
        (!is_flat).then(
            || code!(let (__index, __inner) = <Self as #runtime::ToolSet>::__TOOLS.locate(__index);),
        )
    }

    fn first_pass_entries(&self, entries: &[Entry], is_flat: bool) -> TokenStream {
        let private = &self.private;
        let reads = self.first_pass_match(entries.iter().map(|entry| match entry {
            Entry::Tool(tool) => self.first_pass_payload(&tool.variant.payload),
            Entry::Set(set) => {
                let variant = &set.variant;
                let read = self.set_item(set, "__first_pass_tool");
                Some(code!(#read(__inner, __shape, __source).map(Self::#variant)))
            }
        }));
        let locate = self.locate(is_flat);
        code! {
            fn __first_pass_tool(
                __index: #private::usize,
                __shape: &'static #private::Shape,
                __source: &mut impl #private::first_pass::Source,
            ) -> #private::Option<Self> {
                #locate
                #reads
            }
        }
    }

    fn read_included(&self, set: &Included) -> TokenStream {
        let private = &self.private;
        let variant = &set.variant;
        let read = self.set_item(set, "__read_tool");
        let read = code!(#read(__inner, __shape, __source, __at).map(Self::#variant));
        if set.unknown_keys.is_none() && !set.verbatim {
            return read;
        }
        let annotations = Annotations {
            unknown_keys: set.unknown_keys,
            verbatim: set.verbatim,
            ..Annotations::default()
        };
        let members = self.annotation_members(&annotations);
        let annotated = code!(&#private::Shape::Annotated(&#private::Annotated { #members ..#private::Annotated::NONE }));
        code!(#private::read_annotated(__source, __at, const { #annotated }, |_, __source, __at| #read))
    }

    fn tool_set_items(
        &self,
        entries: TokenStream,
        is_flat: bool,
        name: TokenStream,
        read: TokenStream,
    ) -> TokenStream {
        let private = &self.private;
        code! {
            const __TOOLS: &'static #private::ToolTable = &#private::ToolTable { entries: &[#entries], is_flat: #is_flat };

            fn name(&self) -> &'static #private::str { #name }

            fn __read_tool(
                __index: #private::usize,
                __shape: &'static #private::Shape,
                __source: &mut #private::JsonSource<'_>,
                __at: &#private::Context<'_>,
            ) -> #private::Outcome<Self> {
                #read
            }
        }
    }
}
