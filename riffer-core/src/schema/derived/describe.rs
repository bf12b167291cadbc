//! Turns doc comments into descriptions.

use crate::schema::annotations::bullets;
use crate::schema::plain::Schema;
use crate::shape::{Extras, Record, SchemaOverride, Shape, Variant};

/// Drops the indentation that all lines share and the blank lines around them. It runs here and not in the
/// derive because a doc attribute may be a macro call.
fn tidy(docs: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let written = docs.lines().filter(|line| !line.trim().is_empty());
    let shared = written.map(indent).min().unwrap_or(0);
    let lines = docs
        .lines()
        .map(|line| line.get(shared..).unwrap_or_default().trim_end());
    lines.collect::<Vec<_>>().join("\n").trim().into()
}

/// What one type, variant or field says of itself.
pub(super) fn own_docs(description: &str, extras: &Extras) -> String {
    extras
        .description
        .map_or_else(|| tidy(description), |description| tidy(&description()))
}

/// The variant's own docs, else those of the type that it holds.
pub(crate) fn variant_description(variant: &Variant) -> String {
    or_type_docs(
        own_docs(variant.description, variant.extras),
        variant.shape(),
    )
}

/// `docs`, or if they are empty, the docs of the type.
fn or_type_docs(docs: String, shape: &Shape) -> String {
    match shape {
        _ if !docs.is_empty() => docs,
        Shape::Annotated(annotated) => or_type_docs(
            own_docs(annotated.description, annotated.extras),
            annotated.inner,
        ),
        Shape::Record(record) => flattened_docs(record),
        _ => docs,
    }
}

/// The docs of the first flattened struct that has any.
pub(super) fn flattened_docs(record: &Record) -> String {
    let parts = record.flattened.iter().map(|part| part.shape);
    let structs = parts.filter(|shape| matches!(shape.present(), Shape::Record(_)));
    let mut docs = structs.map(|shape| or_type_docs(String::new(), shape));
    docs.find(|docs| !docs.is_empty()).unwrap_or_default()
}

/// Replaces the description if there are docs. A plain `enum` keyword has no room for the docs of its
/// variants, so they follow as a list.
pub(super) fn describe(schema: &mut Schema, docs: String, shape: &Shape) {
    if docs.is_empty() {
        return;
    }
    schema.annotations.description = docs;
    let shown = match shape.present() {
        Shape::Foreign(foreign) => match (foreign.schema_override)() {
            SchemaOverride::Shape(declared) => declared.present(),
            _ => return,
        },
        shape => shape,
    };
    if let Shape::Enum(of) = shown
        && of.variants.iter().all(|variant| variant.payload.is_none())
    {
        list_units(schema, of.variants.iter().collect());
    }
}

pub(super) fn list_units(schema: &mut Schema, units: Vec<&Variant>) {
    let docs = |unit: &Variant| (unit.name, own_docs(unit.description, unit.extras));
    list_variants(schema, units.into_iter().map(docs).collect());
}

/// If any variant has docs, all are listed, since a list of some would read as if the others did not exist:
/// `- fast\n- exact: Slower.`
pub(super) fn list_variants(schema: &mut Schema, variants: Vec<(&str, String)>) {
    if variants.iter().all(|(_, docs)| docs.is_empty()) {
        return;
    }
    let line = |(name, docs): (&str, String)| match docs.as_str() {
        "" => name.into(),
        docs => format!("{name}: {docs}"),
    };
    let lines: Vec<_> = variants.into_iter().map(line).collect();
    schema.annotations.append(&bullets(&lines));
}

/// `- [0]: Latitude.\n- [1]: Longitude.` On the items themselves the docs would need `prefixItems`, which strict modes
/// refuse.
pub(super) fn list_positions(schema: &mut Schema, docs: &[String]) {
    let mut lines = Vec::new();
    for (position, docs) in docs.iter().enumerate() {
        let docs = tidy(docs);
        if !docs.is_empty() {
            lines.push(format!("[{position}]: {docs}"));
        }
    }
    if !lines.is_empty() {
        schema.annotations.note(bullets(&lines));
    }
}
