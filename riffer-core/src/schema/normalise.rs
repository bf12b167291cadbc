//! Merges the subschemas that one value has to meet, until only choices and single subschemas are left.
//!
//! `{"minimum": 1, "anyOf": [A, {"$ref": B}]}` becomes a choice of `A` with that minimum and `B` with it. Each
//! combination is merged once, which ends recursion. A `$ref` that adds no assertion is a choice of one.

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;

use super::budget::{Budget, ENTRY};
use super::load::load;
use super::subschema::{Annotation, Assertions, Id, ROOT, Subschema};
use super::types::{common_kind, dedup, is_within, keep_common, kind_of};
use crate::support::name_table::NameTable;
use crate::support::names::Names;

/// Choices that one value has to meet together are followed while they combine in at most this many ways.
const MAX_COMBINATIONS: usize = 256;

/// The normal form of a schema. Merging draws on the budget, and what it has no room for is left unchecked.
pub(crate) fn normalise(schema: &Value, budget: Budget) -> Vec<Subschema<'_>> {
    let mut loaded = load(schema);
    loaded.push(Subschema::unknown());
    let mut normaliser = Normaliser {
        loaded: &loaded,
        budget,
        found: Vec::new(),
        ids: BTreeMap::new(),
    };
    normaliser.id_of(Vec::new(), vec![ROOT]);
    let mut normal = Vec::new();
    // They are merged as they are found, so those nearest to the root are the last to run out of room.
    while let Some(conjunction) = normaliser.found.get(normal.len()).cloned() {
        let merged = normaliser.merge(&conjunction);
        normal.push(merged.unwrap_or_else(|| normaliser.give_up(&conjunction)));
    }
    normal
}

/// The loaded subschemas that one value has to meet.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Conjunction {
    /// What stood beside the choice of which this is a branch. Their annotations and `all_of` are dealt with.
    inherited: Vec<Id>,
    own: Vec<Id>,
}

struct Normaliser<'l, 'a> {
    /// The last one is [unknown](Subschema::unknown).
    loaded: &'l [Subschema<'a>],
    budget: Budget,
    /// What each subschema of the normal form is made of.
    found: Vec<Conjunction>,
    ids: BTreeMap<Conjunction, Id>,
}

impl<'l, 'a> Normaliser<'l, 'a> {
    /// The position in the normal form that these are going to have.
    fn id_of(&mut self, inherited: Vec<Id>, own: Vec<Id>) -> Id {
        let entry = self.ids.entry(Conjunction { inherited, own });
        *entry.or_insert_with_key(|conjunction| {
            self.found.push(conjunction.clone());
            self.found.len() - 1
        })
    }

    fn child(&mut self, own: Vec<Id>) -> Option<Id> {
        (!own.is_empty()).then(|| self.id_of(Vec::new(), own))
    }

    fn give_up(&self, Conjunction { inherited, own }: &Conjunction) -> Subschema<'a> {
        let ids = inherited.iter().chain(own);
        Subschema {
            annotations: vec![Annotation::Incomplete],
            unchecked: ids.filter_map(|&id| self.loaded[id].source).collect(),
            ..Subschema::unknown()
        }
    }

    /// `None` if the budget runs out.
    fn merge(&mut self, Conjunction { inherited, own }: &Conjunction) -> Option<Subschema<'a>> {
        let loaded = self.loaded;
        let first = &loaded[own[0]];
        let is_alone = inherited.is_empty() && own.len() == 1;
        let is_alias = is_alone && first.all_of.len() == 1 && !first.has_assertions();
        let parts = if is_alias || (is_alone && first.all_of.is_empty()) {
            own.clone()
        } else {
            self.budget
                .spend(|| inherited.iter().map(|&id| loaded[id].size()).sum())?;
            self.with_conjuncts(own)?
        };
        let mut merged = Subschema {
            source: first.source,
            name: first.name.clone().filter(|_| is_alone),
            ..Subschema::default()
        };
        for &id in &parts {
            merged.annotations.extend(&loaded[id].annotations);
            merged.unchecked.extend(&loaded[id].unchecked);
        }
        let mut terms = [inherited, &parts[..]].concat();
        dedup(&mut terms);
        let (choices, mut terms): (Vec<_>, _) = terms
            .into_iter()
            .partition(|&id| !loaded[id].any_of.is_empty());
        terms.retain(|&id| loaded[id].has_assertions());
        if is_alias {
            merged.any_of.extend(self.child(first.all_of.clone()));
        } else if choices.is_empty() {
            let terms: Vec<_> = terms.iter().map(|&id| &loaded[id].assertions).collect();
            merged.assertions = self.intersect(&terms)?;
        } else {
            self.distribute(&choices, terms, &mut merged)?;
        }
        Some(merged)
    }

    /// These subschemas and all that their `all_of` leads to, each once.
    fn with_conjuncts(&mut self, ids: &[Id]) -> Option<Vec<Id>> {
        let mut found = Vec::new();
        let mut seen = HashSet::new();
        let mut pending: Vec<_> = ids.iter().rev().collect();
        while let Some(&id) = pending.pop() {
            if seen.insert(id) {
                self.budget.spend(|| self.loaded[id].size())?;
                found.push(id);
                pending.extend(self.loaded[id].all_of.iter().rev());
            }
        }
        Some(found)
    }

    /// Makes `merged` the first of the choices. Each of its branches inherits the other choices and the `terms`.
    fn distribute(
        &mut self,
        choices: &[Id],
        mut terms: Vec<Id>,
        merged: &mut Subschema<'a>,
    ) -> Option<()> {
        let branches = &self.loaded[choices[0]].any_of;
        // Of three choices with 10 branches each, two are followed (100 ways) and the third is left unchecked.
        let mut combinations = branches.len();
        for &id in &choices[1..] {
            combinations = combinations.saturating_mul(self.loaded[id].any_of.len());
            if combinations <= MAX_COMBINATIONS {
                terms.push(id);
            } else {
                terms.push(self.loaded.len() - 1);
                merged.unchecked.extend(self.loaded[id].source);
                merged.annotations.push(Annotation::Incomplete);
            }
        }
        dedup(&mut terms);
        for &branch in branches {
            if !terms.is_empty() {
                self.budget.spend(|| ENTRY * terms.len())?;
            }
            merged.any_of.push(self.id_of(terms.clone(), vec![branch]));
        }
        Some(())
    }

    /// What all of the terms accept.
    fn intersect(&mut self, terms: &[&'l Assertions<'a>]) -> Option<Assertions<'a>> {
        let mut merged = Assertions::default();
        for term in terms {
            if let Some(allowed) = &term.kinds {
                let narrowed = |&kind| allowed.iter().find_map(|&it| common_kind(kind, it));
                let kinds = merged.kinds.as_ref().unwrap_or(allowed);
                merged.kinds = Some(kinds.iter().filter_map(narrowed).collect());
            }
            if let Some(values) = &term.values {
                keep_common(&mut merged.values, values.clone());
            }
            merged.limits.extend(&term.limits);
            merged.required.extend(&term.required);
            merged.lists_keys |= term.lists_keys;
            merged.may_know_more_keys |= term.may_know_more_keys;
            merged.conditional_keys.extend(&term.conditional_keys);
        }
        dedup(&mut merged.required);
        // `"enum": [1, "a"]` and `"type": "string"` leave `["a"]`.
        if let (Some(kinds), Some(values)) = (&merged.kinds, &mut merged.values) {
            values.retain(|value| kinds.iter().any(|&kind| is_within(kind_of(value), kind)));
        }
        if merged.values.as_ref().is_some_and(Vec::is_empty) {
            merged.kinds = Some(Vec::new());
        }
        self.intersect_properties(terms, &mut merged)?;
        self.intersect_items(terms, &mut merged)?;
        Some(merged)
    }

    /// A property that a term does not declare is held to that term's `additionalProperties`.
    fn intersect_properties(
        &mut self,
        terms: &[&Assertions<'a>],
        merged: &mut Assertions<'a>,
    ) -> Option<()> {
        let mut keys = NameTable::default();
        let mut properties = Vec::new();
        for &(key, id) in terms.iter().flat_map(|term| term.declared()) {
            match keys.insert(key) {
                (_, true) => properties.push((key, vec![id])),
                (position, false) => properties[position].1.push(id),
            }
        }
        for term in terms.iter().filter(|term| term.additional.is_some()) {
            let declared: NameTable = term.declared().iter().map(|&(key, _)| key).collect();
            for (key, ids) in &mut properties {
                if declared.find(key).is_none() {
                    self.budget.spend(|| ENTRY + key.len())?;
                    ids.extend(term.additional);
                }
            }
        }
        if terms.iter().any(|term| term.properties.is_some()) {
            let property = |(key, ids)| Some((key, self.child(ids)?));
            merged.properties = properties.into_iter().map(property).collect();
        }
        merged.additional = self.child(terms.iter().filter_map(|it| it.additional).collect());
        let unchecked = terms.iter().filter_map(|term| term.unchecked_additional);
        merged.unchecked_additional = self.child(unchecked.collect());
        Some(())
    }

    /// A position that a term's `prefixItems` does not reach is held to that term's `items`.
    fn intersect_items(
        &mut self,
        terms: &[&Assertions<'a>],
        merged: &mut Assertions<'a>,
    ) -> Option<()> {
        let longest = terms.iter().map(|term| term.prefix.len()).max();
        let mut positions = vec![Vec::new(); longest.unwrap_or(0)];
        for term in terms {
            let (reached, beyond) = positions.split_at_mut(term.prefix.len());
            for (ids, &id) in reached.iter_mut().zip(&term.prefix) {
                ids.push(id);
            }
            let Some(items) = term.items else { continue };
            for ids in beyond {
                self.budget.spend(|| ENTRY)?;
                ids.push(items);
            }
        }
        merged.prefix = positions
            .into_iter()
            .filter_map(|ids| self.child(ids))
            .collect();
        merged.items = self.child(terms.iter().filter_map(|term| term.items).collect());
        Some(())
    }
}
