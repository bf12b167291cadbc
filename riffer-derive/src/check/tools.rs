//! An enum whose variants are tools.

use syn::{Data, DeriveInput, Ident, LitStr};

use super::names::{Taken, own_name};
use super::variants::{self, Shared};
use super::{annotations, fields};
use crate::attr::Attrs;
use crate::case::Case;
use crate::model::{Payload, Variant};

/// Gives the tools, the name of every variant, and the set's recovery level.
pub(super) fn tools(
    input: &DeriveInput,
    mut attrs: Attrs<'_>,
) -> (Vec<Variant>, Vec<(Ident, String)>, Option<&'static str>) {
    let errors = attrs.errors;
    // These describe an envelope around name and arguments, which arrive separately here.
    attrs.ignore_serde(&["rename", "tag", "content", "untagged"]);
    let case = attrs.choice("rename_all", &Case::NAMES).unwrap_or(Case::Snake);
    let shared = Shared { level: annotations::level(&mut attrs), reaches_newtypes: true, ..Shared::take(&mut attrs) };
    attrs.finish("a tool set");

    let (mut tools, mut all_names) = (Vec::new(), Vec::new());
    let variants = match &input.data {
        Data::Enum(data) if !data.variants.is_empty() => &data.variants,
        _ => {
            errors.at(&input.ident, "derive `ToolSet` on an enum with a variant for each tool");
            return (tools, all_names, shared.level);
        }
    };
    let mut taken = Taken::new("tool", None);
    for variant in variants {
        let mut attrs = Attrs::parse(&variant.attrs, errors);
        let recase = |name: &str| Some(case.variant(name));
        if fields::is_skipped(&mut attrs) {
            all_names.push((variant.ident.clone(), own_name(&variant.ident, &mut attrs, recase).value()));
            attrs.finish_skipped("variant");
            continue;
        }
        let names = taken.resolve(&variant.ident, &mut attrs, recase, |name| {
            if !is_tool_name(name) {
                errors
                    .at(name, "providers refuse this tool name; `rename` it to match `^[A-Za-z_][A-Za-z0-9_-]{0,63}$`");
            }
        });
        all_names.push((variant.ident.clone(), names.name.clone()));
        let payload = Payload::Read(variants::contents(variant, None, shared, &mut attrs).into());
        tools.push(variants::finish(variant, names, payload, attrs));
    }
    (tools, all_names, shared.level)
}

fn is_tool_name(name: &LitStr) -> bool {
    let name = name.value();
    name.len() <= 64
        && name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-')
}
