//! From a schema's normal form to the reader's model, in time and memory that are linear in its size.

mod branches;
mod shortcuts;

use serde_json::Value;

use super::model::Model;
use crate::schema::budget::Budget;
use crate::schema::load::pointer::pointers_to;
use crate::schema::normalise::normalise;
use crate::schema::search::search;
use crate::schema::subschema::{ROOT, Subschema};

/// What each stage may copy: this many times the schema's size, and some more for a small one.
const MAX_GROWTH: usize = 32;
const SPARE_BYTES: usize = 3 << 20;

pub(super) fn load(schema: &Value, size: usize) -> Model {
    // A meta-schema such as "https://example.com/mine" can switch any keyword off, so nothing is enforced.
    let meta_schema = schema["$schema"].as_str().unwrap_or_default();
    if meta_schema.contains("://") && !meta_schema.contains("json-schema.org") {
        return Model {
            unchecked: vec!["/$schema".into()],
            ..load(&Value::Bool(true), 0)
        };
    }
    let budget = Budget(MAX_GROWTH * size + SPARE_BYTES);
    let mut normal = normalise(schema, budget);
    normal.push(Subschema::default());
    let (mut model, mut unchecked) = branches::build(&normal, budget);
    shortcuts::add(&mut model, budget);
    for id in search(vec![ROOT], |&id| normal[id].children()).order {
        unchecked.extend(&normal[id].unchecked);
    }
    model.unchecked = pointers_to(schema, unchecked);
    model
}
