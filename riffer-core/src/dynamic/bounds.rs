//! The limits on a number and on a length, and what a value outside them is told.

use std::ops::RangeInclusive;

use serde_json::{Number, Value};

use crate::error::{Limit, Problem, Relation, Unit};
use crate::json::Whole;
use crate::schema::subschema::Assertions;
use crate::shape::Bound;

pub(super) struct Bounds {
    /// The tightest lower and upper bound.
    sides: [Option<(Relation, Number)>; 2],
    /// A number whose nearest float is in here lies strictly between them, and needs no exact comparison.
    pub(super) well_within: RangeInclusive<f64>,
}

#[derive(Clone, Copy)]
pub(super) struct Lengths {
    pub(super) min: usize,
    pub(super) max: usize,
}

impl Bounds {
    pub(super) fn of(assertions: &Assertions<'_>) -> Self {
        let mut sides = [None, None];
        for (keyword, side, relation) in [
            ("minimum", 0, Relation::AtLeast),
            ("exclusiveMinimum", 0, Relation::Above),
            ("maximum", 1, Relation::AtMost),
            ("exclusiveMaximum", 1, Relation::Below),
        ] {
            for limit in assertions.limit(keyword).filter_map(Value::as_number) {
                // A bound is at least as tight as another if that one takes its limit.
                if sides[side].as_ref().is_none_or(|old| holds(limit, old)) {
                    sides[side] = Some((relation, limit.clone()));
                }
            }
        }
        let [min, max] = sides.each_ref().map(|side| side.as_ref()?.1.as_f64());
        Self {
            sides,
            well_within: min.map_or(f64::MIN, f64::next_up)..=max.map_or(f64::MAX, f64::next_down),
        }
    }

    pub(super) fn problem(&self, number: &Number) -> Option<Problem> {
        let mut bounds = self.sides.iter().flatten();
        let (relation, limit) = bounds.find(|bound| !holds(number, bound))?;
        let limit = match limit
            .as_i64()
            .map(i128::from)
            .or(limit.as_u64().map(i128::from))
        {
            Some(integer) => Limit::Whole(Whole::Signed(integer)),
            None => Limit::Float(limit.as_f64()?),
        };
        Some(Problem::Range(*relation, limit))
    }
}

fn holds(value: &Number, (relation, limit): &(Relation, Number)) -> bool {
    let both = Bound::of(value).zip(Bound::of(limit));
    both.is_none_or(|(value, limit)| match relation {
        Relation::AtLeast => !value.is_below(limit),
        Relation::Above => limit.is_below(value),
        Relation::Below => value.is_below(limit),
        _ => !limit.is_below(value),
    })
}

impl Lengths {
    /// The tightest that the two keywords give.
    pub(super) fn of(assertions: &Assertions<'_>, min: &str, max: &str) -> Self {
        let length = |value: &Value| Some(value.as_f64()? as usize);
        Self {
            min: assertions.limit(min).filter_map(length).fold(0, usize::max),
            max: assertions
                .limit(max)
                .filter_map(length)
                .fold(usize::MAX, usize::min),
        }
    }

    #[inline]
    pub(super) fn allow(self, length: usize) -> bool {
        (self.min..=self.max).contains(&length)
    }

    pub(super) fn problem(self, unit: Unit, length: usize) -> Option<Problem> {
        let mut problem = Problem::of_length(self.min..=self.max, unit, [length; 2])?;
        // With `minItems: 2` and `maxItems: 2`, as for a tuple, three items give "expected 2 items, got 3".
        if let Problem::Length { relation, .. } = &mut problem
            && self.min == self.max
        {
            *relation = Relation::Exactly;
        }
        Some(problem)
    }
}
