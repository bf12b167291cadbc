//! Arranges a place's forms so that most values need no trial, and a mistake gets one clear message.

use super::forms::Lists;
use crate::dynamic::model::{Form, FormId, Model, Object, PlaceId, Tagged, Text};
use crate::json::Kind;
use crate::schema::budget::{Budget, ENTRY, size_of_value};
use crate::schema::types::{KINDS, is_within};
use crate::support::name_table::NameTable;
use crate::support::names::Names;

/// Joins forms, and works out the shortcuts of a place. None of it changes what is accepted, so once the budget runs
/// out, the joining is skipped.
pub(super) fn arrange(model: &mut Model, id: PlaceId, lists: &Lists<'_>, budget: &mut Budget) {
    for kind in KINDS {
        join_lists(model, id, kind, lists, budget);
    }
    let forms = model.places[id]
        .forms
        .iter()
        .map(|&form| model.unlisted(form));
    model.places[id].objects = forms.filter(|&form| model.object(form).is_some()).collect();
    if model.places[id].objects.len() > 1 {
        gather_keys(model, id, budget);
        find_tag(model, id, budget);
    }
    let forms = &model.places[id].forms;
    let takes_quoted_null = forms
        .iter()
        .filter_map(|&form| model.text(form))
        .any(|text| {
            text.names
                .as_ref()
                .is_none_or(|names| names.find("null").is_some())
        });
    model.places[id].sole = KINDS.map(|kind| sole_form(model, forms, kind));
    model.places[id].takes_quoted_null = takes_quoted_null;
}

/// The form that can read a value of this type without the others being tried.
fn sole_form(model: &Model, forms: &[FormId], kind: Kind) -> Option<FormId> {
    let mut of_kind = forms
        .iter()
        .copied()
        .filter(|&form| is_within(model.kind(form), kind));
    match (forms, kind) {
        (&[only], _) => Some(only),
        // Another form may recover a string that one refuses: "5" for `enum: ["all"]` beside an integer.
        (_, Kind::String) => {
            let takes_any = |text: &Text| text.is_unbounded() && text.names.is_none();
            of_kind.find(|&form| model.text(form).is_some_and(takes_any))
        }
        _ => of_kind.next().filter(|_| of_kind.next().is_none()),
    }
}

fn forms_where(model: &Model, id: PlaceId, test: impl Fn(FormId) -> bool) -> Vec<FormId> {
    model.places[id]
        .forms
        .iter()
        .copied()
        .filter(|&form| test(form))
        .collect()
}

/// Puts `new` where the first of the `old` forms stood, and removes the others. They are in the place's order.
fn replace(model: &mut Model, id: PlaceId, old: &[FormId], new: Form) {
    let mut others = old[1..].iter().peekable();
    model.places[id].forms.retain_mut(|form| {
        if *form == old[0] {
            *form = model.forms.len();
        }
        others.next_if(|&other| other == form).is_none()
    });
    model.forms.push(new);
}

/// Reads `anyOf: [{"const": "a"}, {"const": "b"}]` as `enum: ["a", "b"]`. Generators write it to describe each value.
fn join_lists(
    model: &mut Model,
    id: PlaceId,
    kind: Kind,
    lists: &Lists<'_>,
    budget: &mut Budget,
) -> Option<()> {
    let old = forms_where(model, id, |form| {
        model.kind(form) == kind && lists.contains_key(&form)
    });
    // With fewer than two lists there is nothing to join.
    old.get(1)?;
    let values = old.iter().flat_map(|form| &lists[form]).copied();
    budget.spend(|| {
        values
            .clone()
            .map(|value| ENTRY + size_of_value(value))
            .sum()
    })?;
    let joined = match kind {
        Kind::String => Form::Text(Text {
            names: Some(values.filter_map(|value| value.as_str()).collect()),
            ..Text::default()
        }),
        _ => Form::Listed(model.unlisted(old[0]), values.collect()),
    };
    replace(model, id, &old, joined);
    Some(())
}

fn add_names(all: &mut NameTable, more: &NameTable, budget: &mut Budget) -> Option<()> {
    for name in more.names() {
        budget.spend(|| ENTRY + name.len())?;
        all.insert(name);
    }
    Some(())
}

/// Collects the keys of all the objects in `branch_keys`.
fn gather_keys(model: &mut Model, id: PlaceId, budget: &mut Budget) -> Option<()> {
    let mut keys = NameTable::default();
    for object in model.objects(&model.places[id]) {
        add_names(&mut keys, &object.names, budget)?;
    }
    model.places[id].branch_keys = keys;
    Some(())
}

/// Looks for a key that every object requires, and for which no two of them allow the same name.
fn find_tag(model: &mut Model, id: PlaceId, budget: &mut Budget) -> Option<()> {
    let objects = forms_where(model, id, |form| model.kind(form) == Kind::Object);
    let first = model.object(objects[0])?;
    let mut candidates = first.required.iter().map(|&index| first.names.name(index));
    let tagged = candidates.find_map(|tag| {
        let mut names = NameTable::default();
        let mut chosen = Vec::new();
        for &form in &objects {
            budget.spend(|| ENTRY + tag.len())?;
            let own = tag_names(model, model.object(form)?, tag)?;
            add_names(&mut names, own, budget)?;
            // Two objects that both allow `"op": "add"` cannot be told apart by `op`.
            if names.count() < chosen.len() + own.count() {
                return None;
            }
            chosen.resize(names.count(), form);
        }
        let tag = tag.into();
        Some(Tagged { tag, names, chosen })
    })?;
    replace(model, id, &objects, Form::Tagged(tagged));
    Some(())
}

/// The strings that an object allows for `tag`, if the key is required and takes nothing else.
fn tag_names<'a>(model: &'a Model, object: &Object, tag: &str) -> Option<&'a NameTable> {
    let property = &object.properties[object.names.find(tag)?];
    let place = &model.places[property.place];
    match place.forms[..] {
        [form] if property.is_required && !place.takes_null => model
            .text(form)
            .filter(|text| text.is_unbounded())?
            .names
            .as_ref(),
        _ => None,
    }
}
