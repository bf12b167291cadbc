//! Sets of clauses that one value has to meet, and how a set with choices splits into sets without.
//!
//! `{"minimum": 1, "anyOf": [A, {"$ref": B}]}` demands its own clause and the choice. That splits into its own
//! clause with `A`, and its own clause with `B`. Equal sets are dealt with once, which ends recursion and fan-out.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::clause::{Clause, ClauseId};
use super::clauses::{Clauses, UNKNOWN};
use crate::dynamic::model::{ANY, PlaceId};

/// Choices that one value has to meet together are followed while they combine in at most this many ways.
const MOST_COMBINATIONS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Demand {
    pub(super) clause: ClauseId,
    /// It stands under a `nullable`, so `null` need not meet it.
    pub(super) spares_null: bool,
}

/// Sorted, and without repeats.
pub(super) type Demands = Vec<Demand>;

/// What is left of the work that loading may do.
pub(super) struct Steps(usize);

impl Steps {
    pub(super) fn take(&mut self, steps: usize) -> Option<()> {
        let left = self.0.checked_sub(steps);
        self.0 = left.unwrap_or(0);
        left.map(drop)
    }
}

pub(super) struct Expander<'a> {
    pub(super) clauses: &'a [Clause<'a>],
    pub(super) steps: Steps,
    /// What was too much work to follow.
    pub(super) unchecked: Vec<&'a Value>,
    places: Vec<Demands>,
    ids: HashMap<Demands, PlaceId>,
}

impl<'a> Expander<'a> {
    pub(super) fn new(clauses: &'a Clauses<'a>, steps: usize) -> Self {
        let (places, ids) = (vec![Demands::new()], [(Demands::new(), ANY)].into());
        Self { clauses: &clauses.all, steps: Steps(steps), unchecked: Vec::new(), places, ids }
    }

    /// The place of a value that has to meet all of these.
    pub(super) fn place_for(&mut self, clauses: impl IntoIterator<Item = ClauseId>) -> Option<PlaceId> {
        let added = clauses.into_iter().map(|clause| Demand { clause, spares_null: false }).collect();
        let mut demands = self.with(Demands::new(), added)?;
        if demands.iter().all(|demand| demand.clause == UNKNOWN) {
            demands.clear();
        }
        Some(*self.ids.entry(demands).or_insert_with_key(|demands| {
            self.places.push(demands.clone());
            self.places.len() - 1
        }))
    }

    pub(super) fn demands_of(&self, place: PlaceId) -> Option<Demands> {
        self.places.get(place).cloned()
    }

    pub(super) fn give_up(&mut self, demands: &[Demand]) {
        self.unchecked.extend(demands.iter().filter_map(|demand| self.clauses[demand.clause].source));
    }

    /// Adds clauses to a set, with all that they refer to.
    fn with(&mut self, mut demands: Demands, mut added: Vec<Demand>) -> Option<Demands> {
        let mut seen = HashSet::new();
        self.steps.take(demands.len() + added.len())?;
        while let Some(Demand { clause: id, spares_null }) = added.pop() {
            let clause = &self.clauses[id];
            let demand = Demand { clause: id, spares_null: spares_null || clause.is_nullable };
            demands.extend(clause.has_demands.then_some(demand));
            if !clause.all.is_empty() && seen.insert(demand) {
                self.steps.take(clause.all.len())?;
                added.extend(clause.all.iter().map(|&clause| Demand { clause, ..demand }));
            }
        }
        demands.sort_unstable();
        demands.dedup();
        Some(demands)
    }

    /// The sets without choices, in the schema's order. A value meets `demands` if it meets any of them.
    pub(super) fn branches(&mut self, demands: &Demands) -> Option<Vec<Demands>> {
        let (mut branches, mut seen, mut pending) = (Vec::new(), HashSet::new(), vec![demands.clone()]);
        while let Some(mut demands) = pending.pop() {
            let clauses = self.clauses;
            let is_choice = |demand: &Demand| !clauses[demand.clause].branches.is_empty();
            if !seen.insert(demands.clone()) {
                continue;
            }
            let Some(first) = demands.iter().position(is_choice) else {
                branches.push(demands);
                continue;
            };
            let choice = demands.remove(first);
            let mut combinations = clauses[choice.clause].branches.len();
            for other in demands.iter_mut().filter(|demand| is_choice(demand)) {
                combinations = combinations.saturating_mul(clauses[other.clause].branches.len());
                if combinations > MOST_COMBINATIONS {
                    self.give_up(&[*other]);
                    other.clause = UNKNOWN;
                }
            }
            for &clause in clauses[choice.clause].branches.iter().rev() {
                pending.push(self.with(demands.clone(), vec![Demand { clause, ..choice }])?);
            }
        }
        Some(branches)
    }
}
