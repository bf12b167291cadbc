//! An enum whose variants are tools.

use syn::{Data, DeriveInput, Fields, LitStr};

use super::names::{Taken, own_name};
use super::variants::{self, Shared};
use super::{annotations, fields};
use crate::attr::Attrs;
use crate::case::Case;
use crate::model::{Entry, Included, Payload, Tool, ToolSet};

pub(super) fn tools(input: &DeriveInput, mut attrs: Attrs<'_>) -> ToolSet {
    let errors = attrs.errors;
    // These describe an envelope around name and arguments, which arrive separately here.
    attrs.ignore_serde(&["rename", "tag", "content", "untagged"]);
    let case = attrs
        .choice("rename_all", &Case::NAMES)
        .unwrap_or(Case::Snake);
    let mut shared = Shared::take(&mut attrs);
    shared.settings = annotations::settings(&mut attrs, shared.settings);
    shared.settings.unknown_keys = shared.unknown_keys;
    attrs.finish("a tool set");

    let mut set = ToolSet {
        level: shared.settings.level,
        ..ToolSet::default()
    };
    let variants = match &input.data {
        Data::Enum(data) if !data.variants.is_empty() => &data.variants,
        _ => {
            errors.at(
                &input.ident,
                "derive `ToolSet` on an enum with a variant for each tool",
            );
            return set;
        }
    };
    let mut taken = Taken::new("tool", None);
    for variant in variants {
        let mut attrs = Attrs::parse(&variant.attrs, errors);
        let recase = |name: &str| Some(case.variant(name));
        if fields::is_skipped(&mut attrs) || attrs.is_hidden {
            set.names.push((
                variant.ident.clone(),
                own_name(&variant.ident, &mut attrs, recase).value(),
            ));
            attrs.finish_skipped("variant");
            continue;
        }
        if attrs.flag("flatten").is_some() {
            set.entries
                .extend(included(variant, shared, attrs).map(|set| Entry::Set(set.into())));
            continue;
        }
        let names = taken.resolve(&variant.ident, &mut attrs, recase, |name| {
            if !is_tool_name(name) {
                errors.at(
                    name,
                    "MCP refuses this tool name; `rename` it to match `^[A-Za-z0-9_.-]{1,128}$`",
                );
            }
        });
        set.names.push((variant.ident.clone(), names.name.clone()));
        let payload = Payload::Read(variants::contents(variant, None, shared, &mut attrs).into());
        let hints = ["read_only", "destructive", "idempotent", "open_world"]
            .map(|hint| (hint, attrs.switch(hint)));
        let title = attrs.constant_text("title");
        let tool = Tool {
            variant: variants::finish(variant, names, payload, attrs),
            title,
            hints,
        };
        set.entries.push(Entry::Tool(tool.into()));
    }
    set
}

fn included(variant: &syn::Variant, shared: Shared, mut attrs: Attrs<'_>) -> Option<Included> {
    let errors = attrs.errors;
    let mut settings = annotations::settings(&mut attrs, shared.settings);
    settings.unknown_keys = annotations::unknown_keys(&mut attrs).or(shared.unknown_keys);
    attrs.ignore_serde(&["rename", "untagged"]);
    attrs.finish("an included set");
    match &variant.fields {
        Fields::Unnamed(fields) if fields.unnamed.len() == 1 => {
            let field = &fields.unnamed[0];
            Attrs::parse(&field.attrs, errors).finish("an included set");
            Some(Included {
                variant: variant.ident.clone(),
                ty: field.ty.clone(),
                settings,
            })
        }
        _ => {
            errors.at(
                &variant.ident,
                "`flatten` includes another tool set; hold just that, as in `Files(FileTools)`",
            );
            None
        }
    }
}

fn is_tool_name(name: &LitStr) -> bool {
    let name = name.value();
    (1..=128).contains(&name.len())
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.'))
}
