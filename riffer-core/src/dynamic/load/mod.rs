//! From a schema's normal form to the reader's model, in time and memory that are linear in its size.

mod arrange;
mod forms;

use std::collections::HashSet;

use serde_json::Value;

use super::model::{Model, Place};
use crate::schema::budget::{Budget, ENTRY};
use crate::schema::load::pointer::pointers_to;
use crate::schema::normalise::normalise;
use crate::schema::search::search;
use crate::schema::subschema::{Assertions, Id, ROOT, Subschema};
use crate::schema::types::dedup;
use arrange::arrange;
use forms::Builder;

/// What merging may copy, and flattening too: this many times the schema's size, and some more for a small one.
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
    let budget = || Budget(MAX_GROWTH * size + SPARE_BYTES);
    let normal = normalise(schema, budget());
    let mut reached = search(vec![ROOT], |&id| normal[id].children()).order;
    // Those nearest to the root come first, and are the last to run out of room.
    reached.sort();

    let mut builder = Builder::new(&normal, budget());
    let mut model = Model {
        root: builder.place_for(Some(ROOT)),
        ..Model::default()
    };
    let any = builder.forms(&Assertions::default());
    let mut singles = vec![Place::default(); normal.len()];
    for id in reached {
        builder.unchecked.extend(&normal[id].unchecked);
        if normal[id].any_of.is_empty() {
            singles[id] = builder.forms(&normal[id].assertions);
        }
    }
    model.places.push(any.clone());
    for &id in &builder.places {
        let place = flatten(id, &normal, &singles, &mut builder.budget);
        model.places.push(place.unwrap_or_else(|| {
            builder.unchecked.extend(normal[id].source);
            any.clone()
        }));
    }
    model.forms = builder.forms;
    for place in 0..model.places.len() {
        arrange(&mut model, place, &builder.lists, &mut builder.budget);
    }
    model.unchecked = pointers_to(schema, builder.unchecked);
    model
}

/// All that the branches of a choice allow, those of inner choices too. `None` if the budget runs out.
fn flatten(
    id: Id,
    normal: &[Subschema<'_>],
    singles: &[Place],
    budget: &mut Budget,
) -> Option<Place> {
    let mut place = Place::default();
    let mut seen = HashSet::new();
    let mut pending = vec![id];
    while let Some(id) = pending.pop() {
        let branches = &normal[id].any_of;
        if !seen.insert(id) {
            continue;
        }
        if branches.is_empty() {
            let single = &singles[id];
            if !single.forms.is_empty() {
                place.is_untyped = place.forms.is_empty() && single.is_untyped;
            }
            place.takes_null |= single.takes_null;
            place.forms.extend(&single.forms);
        } else {
            budget.spend(|| ENTRY * branches.len())?;
            pending.extend(branches.iter().rev());
        }
    }
    dedup(&mut place.forms);
    Some(place)
}
