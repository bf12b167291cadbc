//! Places a schema inside one that schemars is generating.

use schemars::SchemaGenerator;
use serde_json::Value;

use super::build::build;
use crate::schema::plain::{DEFS, Schema};
use crate::shape::Shape;

/// Hands the definitions to the generator, because a `$ref` points at the root of the whole schema.
pub(crate) fn for_schemars(shape: &Shape, generator: &mut SchemaGenerator) -> schemars::Schema {
    let path = &generator.settings().definitions_path;
    let path = path.trim_start_matches('#').trim_matches('/').to_owned();
    let document = build(shape);
    // `Tree` becomes `Validated_Tree`, apart from schemars' own types. A different `Tree` becomes `Validated2_Tree`.
    let mut prefix = "Validated_".to_owned();
    let mut attempt = 1;
    loop {
        let moved = |schema| {
            let mut json = Value::from(Schema::clone(schema));
            redirect(&mut json, &format!("#/{path}/{prefix}"));
            json
        };
        let defs = document.defs.iter();
        let defs: Vec<_> = defs
            .map(|(name, def)| (format!("{prefix}{name}"), moved(def)))
            .collect();
        let known = generator.definitions_mut();
        if defs
            .iter()
            .all(|(name, def)| known.get(name).is_none_or(|it| it == def))
        {
            known.extend(defs);
            return moved(&document.root).try_into().unwrap_or_default();
        }
        attempt += 1;
        prefix = format!("Validated{attempt}_");
    }
}

/// With the target `#/$defs/Validated_`, each `"$ref": "#/$defs/Tree"` becomes `"#/$defs/Validated_Tree"`.
fn redirect(json: &mut Value, target: &str) {
    if let Some(Value::String(uri)) = json.get_mut("$ref") {
        *uri = uri.replacen(DEFS, target, 1);
    }
    match json {
        Value::Array(items) => items.iter_mut().for_each(|it| redirect(it, target)),
        Value::Object(members) => members.values_mut().for_each(|it| redirect(it, target)),
        _ => {}
    }
}
