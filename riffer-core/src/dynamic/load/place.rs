//! Arranges a place's forms so that most values need no trial, and a mistake gets one clear message.

use super::expand::Steps;
use crate::dynamic::model::{ANY, Form, FormId, Listed, Model, Object, PlaceId, Tagged, Text};
use crate::json::Kind;
use crate::schema::foreign::{Bounds, Lengths, is_within};
use crate::support::name_table::NameTable;
use crate::support::names::Names;
use crate::support::vectors::{CollectVec, retain};

/// Joins forms, and works out the shortcuts of a place. None of it changes what is accepted, so once the steps run
/// out, the joining is skipped.
pub(super) fn arrange(model: &mut Model, id: PlaceId, steps: &mut Steps) {
    if model.places[id].forms.len() > 1 {
        join_names(model, id, steps);
        for kind in [
            Kind::Boolean,
            Kind::Integer,
            Kind::Number,
            Kind::Array,
            Kind::Object,
        ] {
            join_values(model, id, kind, steps);
        }
    }
    let unlisted = |&form: &FormId| {
        if let Form::Listed(inner, _) = model.forms[form] {
            inner
        } else {
            form
        }
    };
    let objects = model.places[id]
        .forms
        .iter()
        .map(unlisted)
        .filter(|&form| model.object(form).is_some());
    model.places[id].objects = objects.collect_vec();
    if model.places[id].objects.len() > 1 {
        gather_keys(model, id, steps);
        find_tag(model, id, steps);
    }
    model.places[id].takes_quoted_null = model.places[id]
        .forms
        .iter()
        .any(|&form| takes_quoted_null(model, form));
    for kind in [
        Kind::Null,
        Kind::Boolean,
        Kind::Number,
        Kind::String,
        Kind::Array,
        Kind::Object,
    ] {
        model.places[id].sole[kind as usize] = sole_form(model, &model.places[id].forms, kind);
    }
}

fn takes_quoted_null(model: &Model, form: FormId) -> bool {
    let Form::Text(text) = &model.forms[form] else {
        return false;
    };
    text.names
        .as_ref()
        .is_none_or(|names| names.find("null").is_some())
}

/// The form that can read a value of this type without the others being tried.
fn sole_form(model: &Model, forms: &[FormId], kind: Kind) -> Option<FormId> {
    if let [only] = forms {
        return Some(*only);
    }
    let mut of_kind = forms
        .iter()
        .copied()
        .filter(|&form| is_within(model.kind(form), kind));
    if kind == Kind::String {
        // Another form may recover a string that one refuses: "5" for `enum: ["all"]` beside an integer.
        let takes_any_string = |text: &Text| text.is_unbounded() && text.names.is_none();
        return of_kind.find(
            |&form| matches!(&model.forms[form], Form::Text(text) if takes_any_string(text)),
        );
    }
    match (of_kind.next(), of_kind.next()) {
        (Some(only), None) => Some(only),
        _ => None,
    }
}

/// The names that a form allows, if that is all that it says.
fn names_of(model: &Model, form: FormId) -> Option<&NameTable> {
    match &model.forms[form] {
        Form::Text(text) if text.is_unbounded() => text.names.as_ref(),
        _ => None,
    }
}

fn pay_for(name: &str, steps: &mut Steps) -> Option<()> {
    steps.take(1 + name.len() / 16)
}

fn add_names(all: &mut NameTable, more: &NameTable, steps: &mut Steps) -> Option<()> {
    for name in more.names() {
        pay_for(name, steps)?;
        all.insert(name);
    }
    Some(())
}

/// Removes the forms that `is_old` picks, and puts `form` where the first of them stood.
fn replace(model: &mut Model, id: PlaceId, is_old: &dyn Fn(&Model, FormId) -> bool, form: Form) {
    let mut new = Some(model.forms.len());
    let forms = model.places[id].forms.iter().filter_map(|&old| {
        if is_old(model, old) {
            new.take()
        } else {
            Some(old)
        }
    });
    model.places[id].forms = forms.collect_vec();
    model.forms.push(form);
}

/// Reads `anyOf: [{"const": "a"}, {"const": "b"}]` as `enum: ["a", "b"]`. Generators write it to describe each value.
fn join_names(model: &mut Model, id: PlaceId, steps: &mut Steps) -> Option<()> {
    let tables = model.places[id]
        .forms
        .iter()
        .filter_map(|&form| names_of(model, form));
    if tables.clone().count() < 2 {
        return None;
    }
    let mut names = NameTable::default();
    for table in tables {
        add_names(&mut names, table, steps)?;
    }
    let joined = Form::Text(Text {
        names: Some(names),
        ..Text::default()
    });
    replace(
        model,
        id,
        &|model, form| names_of(model, form).is_some(),
        joined,
    );
    Some(())
}

/// The same for the constants of another type, so that finding a value among them is one look-up.
fn join_values(model: &mut Model, id: PlaceId, kind: Kind, steps: &mut Steps) -> Option<()> {
    let lists = model.places[id]
        .forms
        .iter()
        .filter_map(|&form| values_of(model, form, kind));
    // With fewer than two lists there is nothing to join.
    let (inner, _) = lists.clone().nth(1)?;
    let mut joined = Listed::default();
    let mut seen = NameTable::default();
    for (_, listed) in lists {
        for text in &listed.texts {
            pay_for(text, steps)?;
            let (_, is_new) = seen.insert(text);
            if is_new {
                joined.texts.push(text.clone());
            }
        }
        for value in &listed.comparable {
            joined.comparable.insert(value.clone());
        }
    }
    replace(
        model,
        id,
        &|model, form| values_of(model, form, kind).is_some(),
        Form::Listed(inner, joined),
    );
    Some(())
}

/// The values of one type that a form allows, if that is all that it says, and the form that reads them.
fn values_of(model: &Model, form: FormId, kind: Kind) -> Option<(FormId, &Listed)> {
    let Form::Listed(inner, listed) = &model.forms[form] else {
        return None;
    };
    let is_unbounded = match &model.forms[*inner] {
        Form::Number(numeric) => numeric.bounds == Bounds::default(),
        Form::Array(array) => {
            array.prefix.is_empty()
                && array.rest == ANY
                && array.lengths == Lengths::default()
                && !array.is_unique
        }
        Form::Object(object) => {
            object.is_map() && object.rest == ANY && object.lengths == Lengths::default()
        }
        _ => true,
    };
    (is_unbounded && model.kind(form) == kind).then_some((*inner, listed))
}

/// Collects the keys of all the objects in `branch_keys`.
fn gather_keys(model: &mut Model, id: PlaceId, steps: &mut Steps) -> Option<()> {
    let mut keys = NameTable::default();
    for object in model.objects(&model.places[id]) {
        add_names(&mut keys, &object.names, steps)?;
    }
    model.places[id].branch_keys = keys;
    Some(())
}

/// Looks for a key that every object requires, and for which no two of them allow the same name.
fn find_tag(model: &mut Model, id: PlaceId, steps: &mut Steps) -> Option<()> {
    let mut objects = model.places[id].forms.clone();
    retain(&mut objects, &mut |&form| model.kind(form) == Kind::Object);
    let first = model.object(objects[0])?;
    let mut candidates = first.required.iter().map(|&index| first.names.name(index));
    let tagged = candidates.find_map(|tag| {
        let mut names = NameTable::default();
        let mut chosen = Vec::new();
        for &form in &objects {
            let own = tag_names(model, model.object(form)?, tag)?;
            pay_for(tag, steps)?;
            add_names(&mut names, own, steps)?;
            // Two objects that both allow `"op": "add"` cannot be told apart by `op`.
            if names.count() < chosen.len() + own.count() {
                return None;
            }
            chosen.resize(names.count(), form);
        }
        Some(Tagged {
            tag: tag.into(),
            names,
            chosen,
        })
    })?;
    replace(
        model,
        id,
        &|model, form| model.kind(form) == Kind::Object,
        Form::Tagged(tagged),
    );
    Some(())
}

/// The strings that an object allows for `tag`, if the key is required and takes nothing else.
fn tag_names<'a>(model: &'a Model, object: &Object, tag: &str) -> Option<&'a NameTable> {
    let property = &object.properties[object.names.find(tag)?];
    let place = &model.places[property.place];
    match place.forms[..] {
        [form] if property.is_required && !place.takes_null => names_of(model, form),
        _ => None,
    }
}
