//! Takes apart a JSON Schema that riffer did not write, of draft 7 or 2020-12.
//!
//! Only this module knows how such a schema is spelled, and when a keyword is broken.

mod keywords;
mod loader;
pub(crate) mod pointer;

use serde_json::Value;

use super::search::search;
use super::subschema::{Id, Subschema};
use loader::Loader;

/// Every subschema that can apply to a value, each once. Each loop among them passes through an item or a property.
pub(super) fn load(root: &Value) -> Vec<Subschema<'_>> {
    // Up to draft 7, as in "http://json-schema.org/draft-07/schema#", the keywords beside a `$ref` count for nothing.
    let dialect = root["$schema"].as_str().unwrap_or_default();
    let ignores_siblings = dialect.contains("/draft-0");
    let mut loader = Loader::default();
    loader.add(root, root);
    while let Some((id, schema, base)) = loader.pending.pop() {
        let mut parsed = keywords::parse(&mut loader, id, schema, base, ignores_siblings);
        parsed.name = loader.schemas[id].name.take();
        loader.schemas[id] = parsed;
    }
    cut_endless_loops(&mut loader.schemas);
    loader.schemas
}

/// `{"anyOf": [{"$ref": "#"}]}` comes back to itself without going further into the value, and so means nothing.
fn cut_endless_loops(schemas: &mut Vec<Subschema<'_>>) {
    let same_value = |&id: &Id| [&schemas[id].all_of[..], &schemas[id].any_of].concat();
    let starts = (0..schemas.len()).filter(|&id| !schemas[id].all_of.is_empty());
    let loops = search(starts.collect(), same_value).loops;
    let unknown = schemas.len();
    for (from, schema) in schemas.iter_mut().enumerate() {
        for to in schema.all_of.iter_mut().chain(&mut schema.any_of) {
            if loops.contains(&(from, *to)) {
                *to = unknown;
                let cause = schema.source.map(|it| it.get("$ref").unwrap_or(it));
                schema.unchecked.extend(cause);
            }
        }
    }
    schemas.push(Subschema::unknown());
}
