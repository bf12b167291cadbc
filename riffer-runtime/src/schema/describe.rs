//! Turns doc comments into descriptions.

use super::node::Schema;
use super::notes::append;
use crate::shape::{Shape, Variant};

/// Drops the indentation that all lines share and the blank lines around them. It runs here and not in the
/// derive because a doc attribute may be a macro call.
pub(super) fn tidy(docs: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let shared = docs.lines().filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    let lines: Vec<_> = docs.lines().map(|line| line.get(shared..).unwrap_or_default().trim_end()).collect();
    lines.join("\n").trim().to_owned()
}

/// The variant's own docs, else those of the type that it holds.
pub(crate) fn variant_description(variant: &Variant) -> String {
    let mut description = tidy(variant.description);
    let mut shape = variant.shape();
    while description.is_empty()
        && let Shape::Annotated(annotated) = shape
    {
        (description, shape) = (tidy(annotated.description), annotated.inner);
    }
    description
}

/// Replaces the description if there are docs. A plain `enum` keyword has no room for the docs of its
/// variants, so they follow as a list.
pub(super) fn describe(schema: &mut Schema, docs: &str, shape: &Shape) {
    let docs = tidy(docs);
    if docs.is_empty() {
        return;
    }
    schema.insert("description".into(), docs.into());
    if let Shape::Enum(of) = shape.present()
        && of.variants.iter().all(|variant| variant.payload.is_none())
    {
        list_variants(schema, of.variants.iter().map(|variant| (variant.name, tidy(variant.description))));
    }
}

pub(super) fn list_variants(schema: &mut Schema, variants: impl Iterator<Item = (&'static str, String)>) {
    let lines: Vec<_> = variants
        .filter(|(_, docs)| !docs.is_empty())
        .map(|(name, docs)| format!("- {name}: {}", docs.replace('\n', "\n  ")))
        .collect();
    append(schema, &lines.join("\n"));
}
