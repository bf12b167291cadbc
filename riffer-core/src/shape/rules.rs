//! The constraints that attributes put on a value.

use std::ops::RangeInclusive;

use crate::data::RecoveryKind;
use crate::error::{Problem, Relation, Unit};
use crate::json::Whole;

/// The attributes that a field's type has to know about while it reads.
#[derive(Clone, Copy)]
pub struct Rules {
    /// The `min` attribute.
    pub min: Option<Bound>,
    /// The `max` attribute.
    pub max: Option<Bound>,
    /// The `min_len` attribute.
    pub min_len: Option<usize>,
    /// The `max_len` attribute.
    pub max_len: Option<usize>,
    /// The `pattern` attribute.
    pub pattern: Option<Pattern>,
    /// The `format` attribute.
    pub format: Option<&'static str>,
    /// The `one_or_many` attribute.
    pub one_or_many: bool,
    /// The `empty_as_none` attribute.
    pub empty_as_none: bool,
    /// The `none_if` attribute. An empty list still replaces that of a struct further out.
    pub none_if: Option<&'static [&'static str]>,
}

/// A `min` or `max`, exact whether it was given as an integer or as a float.
#[derive(Clone, Copy)]
pub struct Bound {
    floor: i128,
    ceiling: i128,
    pub(crate) float: f64,
}

/// A `pattern` as written, and its compiled form.
#[derive(Clone, Copy)]
pub struct Pattern {
    /// For messages and schemas.
    pub source: &'static str,
    /// Whether it matches anywhere in a string.
    pub matches: fn(&str) -> bool,
}

/// The values of one integer type.
#[derive(Clone, Copy)]
pub struct IntegerRange {
    pub(crate) min: i128,
    pub(crate) max: u128,
    pub(crate) nonzero: bool,
}

impl Rules {
    /// No constraints.
    pub const NONE: Self = Self {
        min: None,
        max: None,
        min_len: None,
        max_len: None,
        pattern: None,
        format: None,
        one_or_many: false,
        empty_as_none: false,
        none_if: None,
    };

    /// What it takes to satisfy both. Two patterns on one value do not compile.
    pub(crate) fn and(&self, outer: &Self) -> Self {
        fn tighter<T: Copy>(
            a: Option<T>,
            b: Option<T>,
            is_tighter: impl Fn(T, T) -> bool,
        ) -> Option<T> {
            match (a, b) {
                (Some(a), Some(b)) if !is_tighter(a, b) => Some(b),
                _ => a.or(b),
            }
        }
        Self {
            min: tighter(self.min, outer.min, |a, b| b.is_below(a)),
            max: tighter(self.max, outer.max, Bound::is_below),
            min_len: self.min_len.max(outer.min_len),
            max_len: tighter(self.max_len, outer.max_len, |a, b| a < b),
            pattern: self.pattern.or(outer.pattern),
            format: outer.format.or(self.format),
            one_or_many: self.one_or_many || outer.one_or_many,
            empty_as_none: self.empty_as_none || outer.empty_as_none,
            none_if: outer
                .none_if
                .filter(|texts| !texts.is_empty())
                .or(self.none_if),
        }
    }

    /// The attribute, if any, that takes this string for `None`.
    pub(crate) fn spells_none(&self, text: &str) -> Option<RecoveryKind> {
        if self.empty_as_none && text.is_empty() {
            return Some(RecoveryKind::EmptyAsNone);
        }
        self.none_if?
            .contains(&text)
            .then_some(RecoveryKind::NoneIf)
    }

    /// Whether any of them shows in a schema.
    pub(crate) fn are_advertised(&self) -> bool {
        self.min.or(self.max).is_some()
            || self.min_len.or(self.max_len).is_some()
            || self.pattern.is_some()
            || self.format.is_some()
    }

    #[inline]
    pub(crate) fn may_spell_none(&self) -> bool {
        self.empty_as_none || self.none_if.is_some()
    }

    /// The floats that are allowed of a type whose greatest value is `largest`.
    pub(crate) fn float_limits(&self, largest: f64) -> RangeInclusive<f64> {
        let min = self.min.map_or(-largest, |min| min.float.max(-largest));
        let max = self.max.map_or(largest, |max| max.float.min(largest));
        min..=max
    }

    /// The lengths that are allowed.
    #[inline]
    pub(crate) fn lengths(&self) -> RangeInclusive<usize> {
        self.min_len.unwrap_or(0)..=self.max_len.unwrap_or(usize::MAX)
    }

    pub(crate) fn admits_text(&self, text: &str) -> bool {
        // A character has one to four bytes, which settles most lengths without a count.
        let lengths = self.lengths();
        let is_surely_within =
            lengths.contains(&text.len().div_ceil(4)) && lengths.contains(&text.len());
        (is_surely_within || lengths.contains(&text.chars().count()))
            && self.pattern.is_none_or(|pattern| (pattern.matches)(text))
    }

    #[inline]
    pub(crate) fn admits(&self, integer: i128) -> bool {
        self.min.is_none_or(|min| integer >= min.ceiling)
            && self.max.is_none_or(|max| integer <= max.floor)
    }
}

impl Problem {
    /// What is wrong with a length that is only known to lie between `least` and `most`, if it cannot be `allowed`.
    #[inline]
    pub(crate) fn of_length(
        allowed: RangeInclusive<usize>,
        unit: Unit,
        [least, most]: [usize; 2],
    ) -> Option<Self> {
        let (relation, limit, found) = match allowed.into_inner() {
            (min, _) if most < min => (Relation::AtLeast, min, most),
            (_, max) if least > max => (Relation::AtMost, max, least),
            _ => return None,
        };
        Some(Self::Length {
            relation,
            limit,
            unit,
            found,
        })
    }
}

impl Bound {
    /// Takes one constant cast both ways, since a macro cannot see its type.
    pub const fn new(integer: i128, float: f64) -> Self {
        if integer as f64 == float {
            return Self {
                floor: integer,
                ceiling: integer,
                float,
            };
        }
        // `2.5` has the floor 2 and the ceiling 3, so an integer has to be at least 3 for `min`, and at most 2 for
        // `max`.
        let toward_zero = float as i128;
        Self {
            floor: toward_zero.saturating_sub((float < toward_zero as f64) as i128),
            ceiling: toward_zero.saturating_add((float > toward_zero as f64) as i128),
            float,
        }
    }

    pub(super) const fn is_below(self, other: Self) -> bool {
        // Two large integers can be the same float, and then their floors tell.
        self.float < other.float || self.floor < other.floor
    }
}

impl IntegerRange {
    /// The least and the greatest value that both the type and the rules allow.
    pub(crate) fn limits(self, rules: &Rules) -> (Whole, Whole) {
        let min = Whole::Signed(self.min);
        let max = Whole::unsigned(self.max);
        // A `u128` can have a `max` beyond what `floor` holds.
        let upper = |bound: Bound| match bound.float > i128::MAX as f64 {
            true => Whole::unsigned(bound.float as u128),
            false => Whole::Signed(bound.floor),
        };
        (
            rules
                .min
                .map_or(min, |bound| min.max(Whole::Signed(bound.ceiling))),
            rules.max.map_or(max, |bound| max.min(upper(bound))),
        )
    }

    pub(super) const fn overlaps(self, rules: &Rules) -> bool {
        let mut least = self.min;
        let mut most = if self.max > i128::MAX as u128 {
            i128::MAX
        } else {
            self.max as i128
        };
        if let Some(min) = rules.min
            && min.ceiling > least
        {
            least = min.ceiling;
        }
        if let Some(max) = rules.max
            && max.floor < most
        {
            most = max.floor;
        }
        least <= most
    }
}
