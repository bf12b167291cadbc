//! From a stranger's schema to the model, in time and memory that are linear in its size.
//!
//! `clauses` checks each subschema's keywords. A value has to meet a set of clauses, which `expand` splits at each
//! choice until none is left. `forms` merges each such set, and `place` arranges the results for the reader.

mod clause;
mod clauses;
mod expand;
mod forms;
mod place;
mod pointers;

use std::collections::HashMap;

use serde_json::Value;

use super::model::{ANY, FormId, Model, Place, PlaceId};
use clauses::Clauses;
use expand::{Demands, Expander};
use forms::Merger;

/// What merging may cost: this many steps for each byte of the schema, and some more for a small one.
const STEPS_PER_BYTE: usize = 2;
const SPARE_STEPS: usize = 200_000;

pub(super) fn load(schema: &Value, size: usize) -> Model {
    let clauses = Clauses::find(schema);
    let mut expander = Expander::new(&clauses, STEPS_PER_BYTE * size + SPARE_STEPS);
    let mut model = Model::default();
    let mut merged: HashMap<Demands, (bool, Vec<FormId>)> = HashMap::new();
    model.root = expander.place_for([clauses::ROOT]).unwrap_or(ANY);
    // Places are numbered as they are found, so those nearest to the root are the last to run out of steps.
    while let Some(demands) = expander.demands_of(model.places.len()) {
        let place = fill(&demands, &mut expander, &mut model, &mut merged).unwrap_or_else(|| {
            expander.give_up(&demands);
            model.places[ANY].clone()
        });
        model.places.push(place);
    }
    for place in 0..model.places.len() as PlaceId {
        place::arrange(&mut model, place, &mut expander.steps);
    }
    model.unchecked = pointers::of(schema, clauses.unchecked.iter().chain(&expander.unchecked).copied());
    model
}

/// `None` once the steps have run out.
fn fill(
    demands: &Demands,
    expander: &mut Expander<'_>,
    model: &mut Model,
    merged: &mut HashMap<Demands, (bool, Vec<FormId>)>,
) -> Option<Place> {
    let mut place = Place::default();
    for branch in expander.branches(demands)? {
        if !merged.contains_key(&branch) {
            let forms = Merger::new(&branch, expander, &mut model.forms).merge()?;
            merged.insert(branch.clone(), forms);
        }
        let (takes_null, forms) = &merged[&branch];
        place.takes_null |= takes_null;
        place.forms.extend(forms);
    }
    Some(place)
}
