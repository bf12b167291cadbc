//! The limits on a number and on a length, and what a value outside them is told.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use serde_json::{Number, Value};

use super::subschema::Assertions;
use crate::error::{Limit, Problem, Relation, Unit};
use crate::json::Whole;

/// The tightest lower and upper bound.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Bounds([Option<(Relation, Limit)>; 2]);

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Lengths {
    pub(crate) min: usize,
    pub(crate) max: Option<usize>,
}

impl Bounds {
    pub(crate) fn of(assertions: &Assertions<'_>) -> Self {
        let mut tightest = [None; 2];
        for (keyword, side, relation) in [
            ("minimum", 0, Relation::AtLeast),
            ("exclusiveMinimum", 0, Relation::Above),
            ("maximum", 1, Relation::AtMost),
            ("exclusiveMaximum", 1, Relation::Below),
        ] {
            for limit in assertions
                .limit(keyword)
                .filter_map(Value::as_number)
                .map(exact)
            {
                // `> 1` is tighter than `>= 1` and than `>= 0`, because it refuses the other bound's limit.
                if tightest[side].is_none_or(|old| holds(limit, old)) {
                    tightest[side] = Some((relation, limit));
                }
            }
        }
        Self(tightest)
    }

    /// The floats that lie strictly between the limits. A number that rounds to one of them is within the limits too.
    pub(crate) fn well_within(&self) -> RangeInclusive<f64> {
        let [min, max] = self
            .0
            .map(|bound| bound.map(|(_, limit)| sort_key(limit).0));
        min.map_or(f64::MIN, f64::next_up)..=max.map_or(f64::MAX, f64::next_down)
    }

    pub(crate) fn problem(&self, number: &Number) -> Option<Problem> {
        let passed = self
            .0
            .iter()
            .flatten()
            .find(|bound| !holds(exact(number), **bound));
        passed.map(|&(relation, limit)| Problem::Range(relation, limit))
    }
}

fn exact(number: &Number) -> Limit {
    match number
        .as_i64()
        .map(i128::from)
        .or(number.as_u64().map(i128::from))
    {
        Some(integer) => Limit::Whole(Whole::Signed(integer)),
        None => Limit::Float(crate::json::Number::Stored(number).to_float()),
    }
}

/// Orders by the float and then by the integer, since 2^53 + 1 and 2^53 are the same float.
fn sort_key(number: Limit) -> (f64, i128) {
    match number {
        Limit::Whole(Whole::Signed(integer)) => (integer as f64, integer),
        Limit::Whole(_) => (f64::NAN, 0),
        Limit::Float(float) => (float, float as i128),
    }
}

fn holds(value: Limit, (relation, limit): (Relation, Limit)) -> bool {
    let order = sort_key(value)
        .partial_cmp(&sort_key(limit))
        .unwrap_or(Ordering::Equal);
    match relation {
        Relation::AtLeast => order.is_ge(),
        Relation::Above => order.is_gt(),
        Relation::AtMost => order.is_le(),
        Relation::Below => order.is_lt(),
        Relation::Exactly => order.is_eq(),
    }
}

impl Lengths {
    /// The tightest that the two keywords give.
    pub(crate) fn of(assertions: &Assertions<'_>, min: &str, max: &str) -> Self {
        let all = |keyword| {
            assertions
                .limit(keyword)
                .filter_map(|it| Some(it.as_f64()? as usize))
        };
        Self {
            min: all(min).max().unwrap_or(0),
            max: all(max).min(),
        }
    }

    pub(crate) fn is_exact(self) -> bool {
        self.max == Some(self.min)
    }

    #[inline]
    pub(crate) fn problem(self, unit: Unit, length: impl FnOnce() -> usize) -> Option<Problem> {
        if self == Self::default() {
            None
        } else {
            self.problem_with(unit, length())
        }
    }

    fn problem_with(self, unit: Unit, length: usize) -> Option<Problem> {
        let mut problem =
            Problem::of_length(self.min..=self.max.unwrap_or(usize::MAX), unit, [length; 2])?;
        // With `minItems: 2` and `maxItems: 2`, as for a tuple, three items give "expected 2 items, got 3".
        if let Problem::Length { relation, .. } = &mut problem
            && self.is_exact()
        {
            *relation = Relation::Exactly;
        }
        Some(problem)
    }
}
