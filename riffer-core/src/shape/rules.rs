//! The constraints that attributes put on a value: riffer's own, and those of schemars, validator and garde.

use std::ops::RangeInclusive;

use crate::error::{Problem, Relation, Unit};
use crate::json::Whole;
use crate::parsed::RecoveryKind;

/// The attributes that a field's type has to know about while it reads. One that does not suit the type has no effect.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    /// The least number.
    pub min: Option<LazyBound>,
    /// The greatest number.
    pub max: Option<LazyBound>,
    /// The fewest characters, items or keys.
    pub min_len: Option<LazyBound>,
    /// The most characters, items or keys.
    pub max_len: Option<LazyBound>,
    /// What a string has to match.
    pub patterns: &'static [Pattern],
    /// What a string is said to be. It is only advertised.
    pub format: Option<&'static str>,
    /// The rules for an array's items.
    pub items: Option<&'static Rules<'static>>,
    /// Whether a field has to be given, and not as `None`.
    pub required: bool,
    /// The `one_or_many` attribute.
    pub one_or_many: bool,
    /// The `empty_as_none` attribute.
    pub empty_as_none: bool,
    /// The `none_if` attribute. An empty list still replaces that of a struct further out.
    pub none_if: Option<&'static [&'static str]>,
    /// The rules of the field or newtype around this type, which hold too.
    pub outer: Option<&'a Rules<'a>>,
}

/// schemars takes any expression for a bound. It gives `None` if that is no number.
type LazyBound = fn() -> Option<Bound>;

/// A `min` or `max`, exact whether it was given as an integer or as a float.
#[derive(Clone, Copy)]
pub struct Bound {
    floor: i128,
    ceiling: i128,
    pub(crate) float: f64,
}

/// A regular expression.
#[derive(Clone, Copy)]
pub struct Pattern {
    /// For messages and schemas.
    pub source: fn() -> String,
    /// Whether it matches anywhere in a string. One that cannot be compiled gives `None`, and is only advertised.
    pub matches: fn(&str) -> Option<bool>,
}

/// The values of one integer type.
#[derive(Clone, Copy)]
pub struct IntegerRange {
    pub(crate) min: i128,
    pub(crate) max: u128,
    pub(crate) nonzero: bool,
}

impl Rules<'static> {
    /// No constraints.
    pub const NONE: Self = Self {
        min: None,
        max: None,
        min_len: None,
        max_len: None,
        patterns: &[],
        format: None,
        items: None,
        required: false,
        one_or_many: false,
        empty_as_none: false,
        none_if: None,
        outer: None,
    };

    /// What it takes to satisfy both a type's own rules and those around it.
    pub(crate) fn and<'a>(&self, outer: &'a Rules<'a>) -> Rules<'a> {
        Rules {
            format: outer.format.or(self.format),
            required: outer.required,
            one_or_many: self.one_or_many || outer.one_or_many,
            empty_as_none: self.empty_as_none || outer.empty_as_none,
            none_if: outer
                .none_if
                .filter(|texts| !texts.is_empty())
                .or(self.none_if),
            outer: Some(outer),
            ..*self
        }
    }
}

impl Rules<'_> {
    #[inline]
    fn layers(&self) -> impl Iterator<Item = &Rules<'_>> {
        std::iter::successors(Some(self), |rules| rules.outer)
    }

    /// The highest of one kind of lower bound.
    #[inline]
    fn highest(&self, bound: fn(&Rules<'_>) -> Option<LazyBound>) -> Option<Bound> {
        let bounds = self.layers().filter_map(|rules| bound(rules)?());
        bounds.reduce(|a, b| if a.is_below(b) { b } else { a })
    }

    /// The lowest of one kind of upper bound.
    #[inline]
    fn lowest(&self, bound: fn(&Rules<'_>) -> Option<LazyBound>) -> Option<Bound> {
        let bounds = self.layers().filter_map(|rules| bound(rules)?());
        bounds.reduce(|a, b| if a.is_below(b) { a } else { b })
    }

    /// The least and the greatest number.
    #[inline]
    pub(crate) fn bounds(&self) -> [Option<Bound>; 2] {
        [
            self.highest(|rules| rules.min),
            self.lowest(|rules| rules.max),
        ]
    }

    /// The least and the greatest length.
    #[inline]
    pub(crate) fn length_bounds(&self) -> [Option<usize>; 2] {
        let length = |whole: i128| usize::try_from(whole).ok();
        [
            self.highest(|rules| rules.min_len)
                .and_then(|bound| length(bound.ceiling)),
            self.lowest(|rules| rules.max_len)
                .and_then(|bound| length(bound.floor)),
        ]
    }

    pub(crate) fn all_patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.layers().flat_map(|rules| rules.patterns)
    }

    /// The first pattern that refuses the text.
    pub(crate) fn failed_pattern(&self, text: &str) -> Option<&Pattern> {
        self.all_patterns()
            .find(|pattern| (pattern.matches)(text) == Some(false))
    }

    /// The rules for an array's items: those of its type, and those of the field.
    #[inline]
    pub(crate) fn for_items(&self) -> Option<Rules<'static>> {
        let mut layers = self.layers().filter_map(|rules| rules.items);
        let innermost = layers.next()?;
        Some(
            layers
                .last()
                .map_or(*innermost, |outer| innermost.and(outer)),
        )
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
        self.layers().any(|rules| {
            let has_bound = rules
                .min
                .or(rules.max)
                .or(rules.min_len)
                .or(rules.max_len)
                .is_some();
            has_bound
                || !rules.patterns.is_empty()
                || rules.format.is_some()
                || rules.items.is_some()
        })
    }

    #[inline]
    pub(crate) fn may_spell_none(&self) -> bool {
        self.empty_as_none || self.none_if.is_some()
    }

    /// The floats that are allowed of a type whose greatest value is `largest`.
    #[inline]
    pub(crate) fn float_limits(&self, largest: f64) -> RangeInclusive<f64> {
        let [min, max] = self.bounds();
        let min = min.map_or(-largest, |min| min.float.max(-largest));
        let max = max.map_or(largest, |max| max.float.min(largest));
        min..=max
    }

    /// The lengths that are allowed.
    #[inline]
    pub(crate) fn lengths(&self) -> RangeInclusive<usize> {
        let [min, max] = self.length_bounds();
        min.unwrap_or(0)..=max.unwrap_or(usize::MAX)
    }

    pub(crate) fn admits_text(&self, text: &str) -> bool {
        // A character has one to four bytes, which settles most lengths without a count.
        let lengths = self.lengths();
        let is_surely_within =
            lengths.contains(&text.len().div_ceil(4)) && lengths.contains(&text.len());
        (is_surely_within || lengths.contains(&text.chars().count()))
            && self.failed_pattern(text).is_none()
    }

    #[inline]
    pub(crate) fn admits(&self, integer: i128) -> bool {
        let [min, max] = self.bounds();
        min.is_none_or(|min| integer >= min.ceiling) && max.is_none_or(|max| integer <= max.floor)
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

    /// The bound that a JSON number is.
    pub(crate) fn of(number: &serde_json::Number) -> Option<Self> {
        let float = number.as_f64()?;
        let integer = number
            .as_i64()
            .map(i128::from)
            .or(number.as_u64().map(i128::from));
        Some(Self::new(integer.unwrap_or(float as i128), float))
    }

    pub(crate) const fn is_below(self, other: Self) -> bool {
        // Two large integers can be the same float, and then their floors tell.
        self.float < other.float || self.floor < other.floor
    }
}

impl IntegerRange {
    /// The least and the greatest value that both the type and the rules allow.
    pub(crate) fn limits(self, rules: &Rules<'_>) -> (Whole, Whole) {
        let [least, most] = rules.bounds();
        let min = Whole::Signed(self.min);
        let max = Whole::unsigned(self.max);
        // A `u128` can have a `max` beyond what `floor` holds.
        let upper = |bound: Bound| match bound.float > i128::MAX as f64 {
            true => Whole::unsigned(bound.float as u128),
            false => Whole::Signed(bound.floor),
        };
        (
            least.map_or(min, |bound| min.max(Whole::Signed(bound.ceiling))),
            most.map_or(max, |bound| max.min(upper(bound))),
        )
    }

    pub(super) const fn overlaps(self, min: Option<Bound>, max: Option<Bound>) -> bool {
        let mut least = self.min;
        let mut most = if self.max > i128::MAX as u128 {
            i128::MAX
        } else {
            self.max as i128
        };
        if let Some(min) = min
            && min.ceiling > least
        {
            least = min.ceiling;
        }
        if let Some(max) = max
            && max.floor < most
        {
            most = max.floor;
        }
        least <= most
    }
}
