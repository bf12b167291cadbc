//! Sets of subschemas that one value has to meet, and how a set with choices splits into sets without.
//!
//! `{"minimum": 1, "anyOf": [A, {"$ref": B}]}` demands its own keywords and the choice. That splits into its own
//! keywords with `A`, and the same with `B`. Equal sets are dealt with once, which ends recursion and fan-out.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::dynamic::model::{ANY, PlaceId};
use crate::schema::foreign::{Graph, Id, Subschema, UNKNOWN};
use crate::support::vectors::sort_by;

/// Choices that one value has to meet together are followed while they combine in at most this many ways.
const MAX_COMBINATIONS: usize = 256;

/// One subschema that a value has to meet.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Demand {
    pub(super) schema: Id,
    /// It stands under a `nullable`, so `null` need not meet it.
    pub(super) exempts_null: bool,
}

/// Sorted, and without repeats.
pub(super) type Demands = Vec<Demand>;

/// What is left of the work that loading may do.
pub(super) struct Steps(usize);

impl Steps {
    /// `None` if there are not that many left, which uses up the rest.
    pub(super) fn take(&mut self, steps: usize) -> Option<()> {
        let left = self.0.checked_sub(steps);
        self.0 = left.unwrap_or(0);
        left.map(drop)
    }
}

pub(super) struct Expander<'a> {
    pub(super) schemas: &'a [Subschema<'a>],
    pub(super) steps: Steps,
    /// What was too much work to follow.
    pub(super) unchecked: Vec<&'a Value>,
    /// The demands on each place that has been found so far.
    pub(super) places: Vec<Demands>,
    ids: HashMap<Demands, PlaceId>,
}

impl<'a> Expander<'a> {
    pub(super) fn new(graph: &'a Graph<'a>, steps: usize) -> Self {
        let places = vec![Demands::new()];
        let mut ids = HashMap::new();
        ids.insert(Demands::new(), ANY);
        Self {
            schemas: &graph.schemas,
            steps: Steps(steps),
            unchecked: Vec::new(),
            places,
            ids,
        }
    }

    /// The place of a value that has to meet all of these.
    pub(super) fn place_for(&mut self, schemas: &[Option<Id>]) -> Option<PlaceId> {
        let mut added = Vec::new();
        for &schema in schemas {
            if let Some(schema) = schema {
                added.push(Demand {
                    schema,
                    exempts_null: false,
                });
            }
        }
        let mut demands = self.with(Demands::new(), added)?;
        // A value with no schema, or only one that could not be understood, shares the place `ANY`.
        if demands
            .iter()
            .all(|demand| self.schemas[demand.schema].is_unknown())
        {
            demands.clear();
        }
        Some(*self.ids.entry(demands).or_insert_with_key(|demands| {
            self.places.push(demands.clone());
            self.places.len() - 1
        }))
    }

    /// Lists these schemas as unchecked.
    pub(super) fn give_up(&mut self, demands: &[Demand]) {
        for demand in demands {
            self.unchecked.extend(self.schemas[demand.schema].source);
        }
    }

    /// Adds schemas to a set, with all that they refer to.
    fn with(&mut self, mut demands: Demands, mut added: Vec<Demand>) -> Option<Demands> {
        let mut seen = HashSet::new();
        self.steps.take(demands.len() + added.len())?;
        while let Some(Demand {
            schema: id,
            exempts_null,
        }) = added.pop()
        {
            let schema = &self.schemas[id];
            let demand = Demand {
                schema: id,
                exempts_null: exempts_null || schema.is_nullable,
            };
            // `{"$ref": B}` demands nothing itself, so it gives the same set as `B`.
            if schema.has_demands {
                demands.push(demand);
            }
            let conjuncts = schema.conjuncts();
            if !conjuncts.is_empty() && seen.insert(demand) {
                self.steps.take(conjuncts.len())?;
                for schema in conjuncts {
                    added.push(Demand { schema, ..demand });
                }
            }
        }
        sort_by(&mut demands, &Ord::cmp);
        demands.dedup();
        Some(demands)
    }

    /// The sets without choices, in the schema's order. A value meets `demands` if it meets any of them.
    pub(super) fn branches(&mut self, demands: &Demands) -> Option<Vec<Demands>> {
        let mut branches = Vec::new();
        let mut seen = HashSet::new();
        let mut pending = vec![demands.clone()];
        while let Some(mut demands) = pending.pop() {
            let schemas = self.schemas;
            let is_choice = |demand: &Demand| !schemas[demand.schema].branches.is_empty();
            if !seen.insert(demands.clone()) {
                continue;
            }
            let Some(first) = demands.iter().position(is_choice) else {
                branches.push(demands);
                continue;
            };
            let choice = demands.remove(first);
            // Of three choices with 10 branches each, two are followed (100 ways) and the third is left unchecked.
            let mut combinations = schemas[choice.schema].branches.len();
            for other in demands.iter_mut().filter(|demand| is_choice(demand)) {
                combinations = combinations.saturating_mul(schemas[other.schema].branches.len());
                if combinations > MAX_COMBINATIONS {
                    self.give_up(&[*other]);
                    other.schema = UNKNOWN;
                }
            }
            for &schema in schemas[choice.schema].branches.iter().rev() {
                pending.push(self.with(demands.clone(), vec![Demand { schema, ..choice }])?);
            }
        }
        Some(branches)
    }
}
