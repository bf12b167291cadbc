//! Prepares each choice so that most values need no trial, and a mistake gets one clear message.

use std::mem::take;

use crate::dynamic::model::{Branch, BranchId, Choice, Model, Object, Tagged, Text};
use crate::json::{Kind, LiteralKey};
use crate::schema::budget::{Budget, ENTRY};
use crate::schema::types::{KINDS, is_within};
use crate::support::name_table::NameTable;
use crate::support::names::Names;

pub(super) fn add(model: &mut Model, mut budget: Budget) {
    for id in 0..model.choices.len() {
        let mut choice = take(&mut model.choices[id]);
        let unlisted = choice.branches.iter().map(|&id| model.unlisted(id));
        choice.objects = unlisted.filter(|&id| model.object(id).is_some()).collect();
        if choice.objects.len() > 1 {
            let mut keys = NameTable::default();
            for object in model.objects(&choice) {
                add_names(&mut keys, &object.names, &mut budget);
            }
            choice.keys = keys;
            join_by_tag(model, &mut choice, &mut budget);
        }
        let takes_null = |text: &Text| {
            text.names
                .as_ref()
                .is_none_or(|it| it.find("null").is_some())
        };
        let mut texts = choice.branches.iter().filter_map(|&id| model.text(id));
        choice.takes_quoted_null = texts.any(takes_null);
        choice.by_kind = KINDS.map(|kind| deciding_branch(model, &choice.branches, kind));
        model.choices[id] = choice;
    }
}

/// The branch that can read a value of this type without the others being tried.
fn deciding_branch(model: &Model, branches: &[BranchId], kind: Kind) -> Option<BranchId> {
    let all = branches.iter().copied();
    let mut of_kind = all.filter(|&id| is_within(model.kind(id), kind));
    match (branches, kind) {
        (&[only], _) => Some(only),
        // Another branch may recover a string that one refuses: "5" for `enum: ["all"]` beside an integer.
        (_, Kind::String) => {
            let takes_any = |text: &Text| text.is_unbounded() && text.names.is_none();
            of_kind.find(|&id| model.text(id).is_some_and(takes_any))
        }
        _ => of_kind.next().filter(|_| of_kind.next().is_none()),
    }
}

fn add_names(all: &mut NameTable, more: &NameTable, budget: &mut Budget) -> Option<()> {
    for name in more.names() {
        budget.spend(|| ENTRY + name.len())?;
        all.insert(name);
    }
    Some(())
}

/// Makes one branch of the objects, if all of them require a key for which no two allow the same name.
fn join_by_tag(model: &mut Model, choice: &mut Choice, budget: &mut Budget) -> Option<()> {
    let is_object = |&id: &BranchId| model.kind(id) == Kind::Object;
    let position = choice.branches.iter().position(is_object)?;
    let (objects, mut others): (Vec<_>, _) = choice.branches.iter().copied().partition(is_object);
    let first = model.object(objects[0])?;
    let mut candidates = first.required.iter().map(|&index| first.names.name(index));
    let tagged = candidates.find_map(|tag| {
        let mut names = NameTable::default();
        let mut chosen = Vec::new();
        for &id in &objects {
            budget.spend(|| ENTRY + tag.len())?;
            let own = tag_names(model, model.object(id)?, tag)?;
            add_names(&mut names, own, budget)?;
            // Two objects that both allow `"op": "add"` cannot be told apart by `op`.
            if names.count() < chosen.len() + own.count() {
                return None;
            }
            chosen.resize(names.count(), id);
        }
        Some(Tagged {
            tag: tag.into(),
            literal: LiteralKey::new(tag),
            names,
            chosen,
        })
    })?;
    others.insert(position, model.add(Branch::Tagged(tagged)));
    choice.branches = others;
    Some(())
}

/// The strings that an object allows for `tag`, if the key is required and takes nothing else.
fn tag_names<'a>(model: &'a Model, object: &Object, tag: &str) -> Option<&'a NameTable> {
    let property = &object.properties[object.names.find(tag)?];
    let choice = &model.choices[property.choice];
    let [only] = choice.branches[..] else {
        return None;
    };
    let text = model.text(only)?;
    let is_tag = property.is_required && !choice.takes_null && text.is_unbounded();
    text.names.as_ref().filter(|_| is_tag)
}
