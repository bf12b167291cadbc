//! The questions that generated code asks at compile time, because a macro cannot see through a type's name.

use super::{Enum, Field, Record, Rules, Shape, UnknownKeys};

impl Shape {
    /// Whether `min` and `max` apply.
    pub const fn is_number(&self) -> bool {
        matches!(self.without_options(), Self::Integer(_) | Self::Float)
    }

    /// Whether `pattern` and `format` apply.
    pub const fn is_string(&self) -> bool {
        matches!(self.without_options(), Self::Text | Self::Char | Self::Formatted(_))
    }

    /// Whether `one_or_many` applies.
    pub const fn is_list(&self) -> bool {
        matches!(self.without_options(), Self::List(_) | Self::Set(_))
    }

    /// Whether `min_len` and `max_len` apply.
    pub const fn has_length(&self) -> bool {
        self.is_list() || matches!(self.without_options(), Self::Text | Self::Formatted(_) | Self::Map(_))
    }

    /// Whether `empty_as_none` applies.
    pub const fn is_option(&self) -> bool {
        matches!(self.without_attributes(), Self::Optional(_))
    }

    /// Whether no newtype on the way to the string has a `pattern` of its own.
    pub const fn lacks_pattern(&self) -> bool {
        match self {
            Self::Annotated(annotated) => {
                !matches!(annotated.rules, Some(Rules { pattern: Some(_), .. })) && annotated.inner.lacks_pattern()
            }
            Self::Optional(inner) => inner.lacks_pattern(),
            _ => true,
        }
    }

    /// Whether some value of this shape lies within the rules' bounds.
    pub const fn can_meet(&self, rules: &Rules) -> bool {
        let finite = !matches!(rules.min, Some(min) if !min.float.is_finite())
            && !matches!(rules.max, Some(max) if !max.float.is_finite());
        finite
            && !matches!((rules.min, rules.max), (Some(min), Some(max)) if max.is_below(min))
            && !matches!((rules.min_len, rules.max_len), (Some(min), Some(max)) if max < min)
            && !matches!(self.without_options(), Self::Integer(range) if !range.overlaps(rules))
    }

    /// Whether it can be the parameters of a tool.
    pub const fn is_object(&self) -> bool {
        matches!(self.without_attributes(), Self::Record(_) | Self::Map(_) | Self::Enum(Enum { tag: Some(_), .. }))
    }

    /// Whether `flatten` applies.
    pub const fn can_flatten(&self) -> bool {
        match self {
            Self::Annotated(annotated) => annotated.rules.is_none() && annotated.inner.can_flatten(),
            _ => matches!(self, Self::Record(_) | Self::Map(_)),
        }
    }

    /// Whether it can be read from an object that also holds an enum's tag.
    pub const fn can_hold_tag(&self) -> bool {
        self.is_object() || matches!(self.without_attributes(), Self::Untagged(_) | Self::Any | Self::Foreign(_))
    }

    /// Whether no field of this shape is read under `name`.
    pub const fn lacks_field(&self, name: &str) -> bool {
        self.record().count_fields_named(name) == 0
    }

    /// Whether no two fields, flattened ones included, are read under one name.
    pub const fn has_distinct_names(&self) -> bool {
        let record = self.record();
        let mut index = 0;
        while index < record.len() {
            let field = record.field(index).0;
            let (mut name, mut aliases) = (field.name, field.aliases);
            loop {
                if record.count_fields_named(name) > 1 {
                    return false;
                }
                let [next, rest @ ..] = aliases else { break };
                (name, aliases) = (next, rest);
            }
            index += 1;
        }
        true
    }

    /// Whether a flattened map, if there is one, is the only taker of the other keys.
    pub const fn has_one_use_for_other_keys(&self) -> bool {
        self.count_maps() + matches!(self.record().unknown_keys, Some(UnknownKeys::Denied)) as usize <= 1
    }

    const fn count_maps(&self) -> usize {
        let (mut count, mut rest) =
            (matches!(self.without_attributes(), Self::Map(_)) as usize, self.record().flattened);
        while let [first, others @ ..] = rest {
            count += first.shape.count_maps();
            rest = others;
        }
        count
    }
}

impl Record {
    const fn count_fields_named(&self, name: &str) -> usize {
        let (mut count, mut index, len) = (0, 0, self.len());
        while index < len {
            count += self.field(index).0.is_named(name) as usize;
            index += 1;
        }
        count
    }
}

impl Field {
    const fn is_named(&self, name: &str) -> bool {
        let (mut found, mut aliases) = (same(self.name, name), self.aliases);
        while let [alias, rest @ ..] = aliases {
            found |= same(alias, name);
            aliases = rest;
        }
        found
    }
}

const fn same(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([x, a_rest @ ..], [y, b_rest @ ..]) = (a, b)
        && *x == *y
    {
        (a, b) = (a_rest, b_rest);
    }
    a.is_empty() && b.is_empty()
}
