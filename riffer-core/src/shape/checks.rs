//! The questions that generated code asks at compile time, because a macro cannot see through a type's name.
//!
//! A `const fn` has no iterators, so the loops here take slices apart by pattern.

use super::repeats::{Complaint, Sieve, same};
use super::{Bound, Enum, Field, Record, Shape, UnknownFields};

impl Shape {
    /// Whether `min` and `max` apply.
    pub const fn is_number(&self) -> bool {
        matches!(self.without_options(), Self::Integer(_) | Self::Float)
    }

    /// Whether `pattern` and `format` apply.
    pub const fn is_string(&self) -> bool {
        matches!(
            self.without_options(),
            Self::Text | Self::Char | Self::Formatted(_)
        )
    }

    /// Whether `one_or_many` applies.
    pub const fn is_list(&self) -> bool {
        matches!(self.without_options(), Self::List(_) | Self::Set(_))
    }

    /// Whether `min_len` and `max_len` apply.
    pub const fn has_length(&self) -> bool {
        self.is_list()
            || matches!(
                self.without_options(),
                Self::Text | Self::Formatted(_) | Self::Map(_)
            )
    }

    /// Whether `empty_as_none` and `none_if` apply.
    pub const fn is_option(&self) -> bool {
        matches!(self.without_attributes(), Self::Optional(_))
    }

    /// Whether some value of this shape lies within these bounds.
    pub const fn can_meet(
        &self,
        [min, max]: [Option<Bound>; 2],
        lengths: [Option<usize>; 2],
    ) -> bool {
        // `max = f64::NAN`
        let is_not_finite = matches!(min, Some(min) if !min.float.is_finite())
            || matches!(max, Some(max) if !max.float.is_finite());
        // `min = 5, max = 1`
        let is_reversed = matches!((min, max), (Some(min), Some(max)) if max.is_below(min))
            || matches!(lengths, [Some(min), Some(max)] if max < min);
        // `min = 300` on a `u8`
        let is_beyond_type =
            matches!(self.without_options(), Self::Integer(range) if !range.overlaps(min, max));
        !(is_not_finite || is_reversed || is_beyond_type)
    }

    /// Whether it can be the parameters of a tool.
    pub const fn is_object(&self) -> bool {
        matches!(
            self.without_attributes(),
            Self::Record(_) | Self::Map(_) | Self::Enum(Enum { tag: Some(_), .. })
        )
    }

    /// Whether `flatten` applies.
    pub const fn can_flatten(&self) -> bool {
        match self {
            Self::Annotated(annotated) => {
                annotated.rules.is_none() && annotated.inner.can_flatten()
            }
            _ => matches!(self, Self::Record(_) | Self::Map(_)),
        }
    }

    /// Whether it can be read from an object that also holds an enum's tag.
    pub const fn can_hold_tag(&self) -> bool {
        self.is_object()
            || matches!(
                self.without_attributes(),
                Self::Untagged(_) | Self::Any | Self::Foreign(_)
            )
    }

    /// Whether no field of this shape is read under `name`.
    pub const fn lacks_field(&self, name: &str) -> bool {
        self.record().count_fields_named(name) == 0
    }

    /// The error for two fields, flattened ones included, that are read under one name.
    pub const fn repeated_name(&self) -> Option<Complaint> {
        let record = self.record();
        let mut sieve = Sieve::EMPTY;
        let Some(name) = record.first_repeated(record, &mut sieve) else {
            return None;
        };
        let parts = [
            b"two fields are named \"",
            name.as_bytes(),
            b"\" after flattening; `rename` one of them",
        ];
        Some(Complaint::new(&parts))
    }

    /// Whether a flattened map, if there is one, is the only taker of the other keys.
    pub const fn has_one_use_for_other_keys(&self) -> bool {
        let denies = matches!(self.record().unknown_keys, Some(UnknownFields::Denied));
        self.count_maps() + denies as usize <= 1
    }

    const fn count_maps(&self) -> usize {
        let mut count = matches!(self.without_attributes(), Self::Map(_)) as usize;
        let mut rest = self.record().flattened;
        while let [first, others @ ..] = rest {
            count += first.shape.count_maps();
            rest = others;
        }
        count
    }
}

impl Record {
    /// The first name in this part of `whole` that `whole` has twice.
    const fn first_repeated(&self, whole: &Self, sieve: &mut Sieve) -> Option<&'static str> {
        let mut fields = self.fields;
        let mut flattened = self.flattened;
        while let [field, rest @ ..] = fields {
            let mut name = field.name;
            let mut aliases = field.aliases;
            loop {
                if sieve.may_repeat(name.as_bytes()) && whole.count_fields_named(name) > 1 {
                    return Some(name);
                }
                let [next, others @ ..] = aliases else { break };
                name = next;
                aliases = others;
            }
            fields = rest;
        }
        while let [first, rest @ ..] = flattened {
            if let Some(name) = first.shape.record().first_repeated(whole, sieve) {
                return Some(name);
            }
            flattened = rest;
        }
        None
    }

    const fn count_fields_named(&self, name: &str) -> usize {
        let mut count = 0;
        let mut fields = self.fields;
        let mut flattened = self.flattened;
        while let [field, rest @ ..] = fields {
            count = count + field.is_named(name.as_bytes()) as usize;
            fields = rest;
        }
        while let [first, rest @ ..] = flattened {
            count = count + first.shape.record().count_fields_named(name);
            flattened = rest;
        }
        count
    }
}

impl Field {
    const fn is_named(&self, name: &[u8]) -> bool {
        let mut found = same(self.name.as_bytes(), name);
        let mut aliases = self.aliases;
        while let [alias, rest @ ..] = aliases {
            found |= same(alias.as_bytes(), name);
            aliases = rest;
        }
        found
    }
}
