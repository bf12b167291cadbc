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
    let place = generator
        .settings()
        .definitions_path
        .trim_start_matches('#')
        .trim_matches('/')
        .to_owned();
    // `Tree` becomes `Validated_Tree`, apart from schemars' own types. A different `Tree` becomes `Validated2_Tree`.
    let mut attempt = 1;
    loop {
        let prefix = if attempt == 1 {
            "Validated_".to_owned()
        } else {
            format!("Validated{attempt}_")
        };
        let target = format!("#/{place}/{prefix}");
        let mut moved = Schema::new();
        for (name, def) in &defs {
            moved.insert(format!("{prefix}{name}"), redirect(def.clone(), &target));
        }
        let clashes = |(name, def): (&String, &Value)| {
            generator
                .definitions()
                .get(name)
                .is_some_and(|known| known != def)
        };
        if !moved.iter().any(clashes) {
            generator.definitions_mut().extend(moved);
            return into_schema(redirect(root.into(), &target)).into();
        }
        attempt += 1;
    }
}

/// With the target `#/$defs/Validated_`, each `"$ref": "#/$defs/Tree"` becomes `"#/$defs/Validated_Tree"`.
fn redirect(node: Value, target: &str) -> Value {
    match node {
        Value::Array(items) => items
            .into_iter()
            .map(|item| redirect(item, target))
            .collect(),
        Value::Object(members) => {
            let mut redirected = Schema::new();
            for (key, value) in members {
                let value = match value.as_str().and_then(|uri| uri.strip_prefix(DEFS)) {
                    Some(name) if key == "$ref" => format!("{target}{name}").into(),
                    _ => redirect(value, target),
                };
                redirected.insert(key, value);
            }
            redirected.into()
        }
        scalar => scalar,
    }
}
