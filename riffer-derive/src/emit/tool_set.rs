//! The impl of `ToolSet`.

use proc_macro2::TokenStream;
use quote::quote_spanned;
use syn::parse_quote;
use syn::spanned::Spanned;

use super::emitter::{Emitter, named, pointing_at};
use super::shape::Link;
use crate::model::{Entry, Included, Plan, Settings, Target, Tool, ToolSet};
use crate::tokens::depends_on;

pub(crate) fn tool_set(
    target: &Target,
    ToolSet {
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
    let (outside, inside) = emitter.assertions(&plans, assertions);

    let own_names = names
        .iter()
        .map(|(ident, name)| code!(Self::#ident { .. } => #name));
    let included_names = sets.iter().map(|set| {
        let variant = &set.variant;
        let name = emitter.set_item(set, "name");
        code!(Self::#variant(__value) => #name(__value))
    });
    let name = code!(match self { #(#own_names,)* #(#included_names,)* });
    let read = emitter.read_entries(entries);
    let lenient = emitter.lenient();
    let listed = entries.iter().map(|entry| lenient.entry(entry));
    let items = emitter.tool_set_items(code!(#(#listed),*), name, code!(#inside #read));
    let first_pass = lenient.first_pass_entries(entries);
    let level = emitter.level(*level);
    let items =
        code!(const __LEVEL: #private::Option<#runtime::Recover> = #level; #items #first_pass);

    let mut generics = emitter.bounded(&plans);
    for Included { ty, .. } in sets
        .iter()
        .filter(|set| depends_on(&set.ty, &target.generics))
    {
        generics
            .make_where_clause()
            .predicates
            .push(parse_quote!(#ty: #runtime::ToolSet));
    }
    let implementation = emitter.in_scope(emitter.implement(&generics, "ToolSet", items));
    code!(#implementation #outside)
}

pub(crate) fn tool_set_stub(target: &Target, errors: syn::Error) -> TokenStream {
    let emitter = Emitter::new(target);
    let private = &emitter.private;
    let items = emitter.tool_set_items(
        code!(),
        code!(""),
        code!(#private::Err(#private::Stop::Invalid)),
    );
    emitter.stub(errors, "ToolSet", items)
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
                let level = self.level(set.settings.level);
                code!(#private::Entry::Set(#tools, #level))
            }
        }
    }

    fn read_entries(&self, entries: &[Entry]) -> TokenStream {
        let reads = entries.iter().map(|entry| match entry {
            Entry::Tool(tool) => self.read_payload(&tool.variant.payload, false),
            Entry::Set(set) => self.read_included(set),
        });
        let locate = self.locate();
        let read = self.read_by_index(reads);
        code!(#locate #read)
    }

    /// Turns the `__index` of a tool into that of its entry, and `__inner` into its number in an included set.
    fn locate(&self) -> TokenStream {
        let runtime = self.runtime;
        code!(let (__index, __inner) = <Self as #runtime::ToolSet>::__TOOLS.locate(__index);)
    }

    fn first_pass_entries(&self, entries: &[Entry]) -> TokenStream {
        let private = &self.private;
        let reads = self.first_pass_match(entries.iter().map(|entry| match entry {
            Entry::Tool(tool) => self.first_pass_payload(&tool.variant.payload),
            Entry::Set(set) => {
                let variant = &set.variant;
                let read = self.set_item(set, "__first_pass_tool");
                Some(code!(#read(__inner, __shape, __source).map(Self::#variant)))
            }
        }));
        let locate = self.locate();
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
        // The level is applied before the tool is read.
        let members = self.settings_members(Settings {
            level: None,
            ..set.settings
        });
        let annotated = code!(&#private::Shape::Annotated(&#private::Annotated { #members ..#private::Annotated::NONE }));
        code!(#private::read_annotated(__source, __at, const { #annotated }, |_, __source, __at| #read))
    }

    fn tool_set_items(
        &self,
        entries: TokenStream,
        name: TokenStream,
        read: TokenStream,
    ) -> TokenStream {
        let private = &self.private;
        code! {
            const __TOOLS: &'static #private::ToolTable = &#private::ToolTable::new(&[#entries]);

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
