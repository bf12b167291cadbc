//! Places a schema inside one that schemars is generating.

use schemars::SchemaGenerator;
use serde_json::Value;

use super::node::{DEFS, Schema, into_schema, take_map};
use super::plain::plain;
use crate::shape::Shape;

/// Hands the definitions to the generator, because a `$ref` points at the root of the whole schema.
pub(crate) fn for_schemars(shape: &Shape, generator: &mut SchemaGenerator) -> schemars::Schema {
    let mut root = into_schema(plain(shape));
    let defs = take_map(&mut root, "$defs");
    let place = generator.settings().definitions_path.trim_start_matches('#').trim_matches('/').to_owned();
    // The prefix keeps the names apart from those of schemars' own types, and from another type's of the same name.
    let mut attempt = 1;
    loop {
        let prefix = if attempt == 1 { "Validated_".to_owned() } else { format!("Validated{attempt}_") };
        let target = format!("#/{place}/{prefix}");
        let moved: Schema =
            defs.iter().map(|(name, def)| (format!("{prefix}{name}"), redirect(def.clone(), &target))).collect();
        if moved.iter().all(|(name, def)| generator.definitions().get(name).is_none_or(|known| known == def)) {
            generator.definitions_mut().extend(moved);
            return into_schema(redirect(root.into(), &target)).into();
        }
        attempt += 1;
    }
}

fn redirect(node: Value, target: &str) -> Value {
    match node {
        Value::Array(items) => items.into_iter().map(|item| redirect(item, target)).collect(),
        Value::Object(members) => {
            let members =
                members.into_iter().map(|(key, value)| match value.as_str().and_then(|to| to.strip_prefix(DEFS)) {
                    Some(name) if key == "$ref" => (key, format!("{target}{name}").into()),
                    _ => (key, redirect(value, target)),
                });
            Value::Object(members.collect())
        }
        scalar => scalar,
    }
}
