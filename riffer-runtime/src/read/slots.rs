//! Which fields of one object have been given so far.

use super::fields::{Fields, Member};
use super::{Context, Fill, Outcome, carry_on};
use crate::error::{Problem, Segment};
use crate::json::{Kind, Scan, Source};
use crate::support::bits::Bits;

pub(super) struct Slots<'r, 'f, F> {
    pub(super) fields: &'r F,
    pub(super) at: &'r Context<'r>,
    /// The context of the field being read, kept so that only its differences have to be written.
    field_at: Context<'r>,
    pub(super) fill: &'r mut Fill<'f>,
    /// The fields whose key has come up.
    seen: Bits,
    /// Those of them whose `null` meant that they were left out.
    nulls: Bits,
    /// How many fields are in `seen`.
    pub(super) given: usize,
    pub(super) valid: bool,
}

impl<'r, 'f, F: Fields> Slots<'r, 'f, F> {
    #[inline]
    pub(super) fn new(fields: &'r F, at: &'r Context<'r>, fill: &'r mut Fill<'f>) -> Self {
        let (seen, nulls) = Default::default();
        Self { fields, at, field_at: at.key(""), fill, seen, nulls, given: 0, valid: true }
    }

    /// Reads the value that comes next as this field.
    #[inline(always)]
    pub(super) fn read(&mut self, index: usize, member: Member<'r>, source: &mut Source<'_>) -> Scan<()> {
        let at = &mut self.field_at;
        (at.step, at.rules) = (Segment::Key(member.name), member.rules);
        at.level = member.level.unwrap_or(self.at.level);
        if self.seen.replace(index, true) {
            let outcome = at.duplicate(source);
            return self.absorb(outcome);
        }
        self.given += 1;
        if member.may_drop_null && source.peek()? == Kind::Null && self.fields.drops_null(index, at) {
            self.nulls.replace(index, true);
            return source.null();
        }
        let outcome = (self.fill)(index, source, at);
        at.note_repairs(source);
        self.absorb(outcome)
    }

    /// Carries on past an invalid member, which makes the object invalid.
    #[inline]
    pub(super) fn absorb(&mut self, outcome: Outcome<()>) -> Scan<()> {
        if carry_on(outcome)?.is_none() {
            self.valid = false;
        }
        Ok(())
    }

    pub(super) fn is_absent(&self, index: usize) -> bool {
        !self.seen.contains(index) || self.nulls.contains(index)
    }

    pub(super) fn report_missing(&mut self) {
        for index in self.fields.required().filter(|&index| !self.seen.contains(index)) {
            self.at.key(self.fields.name(index)).report(|| Problem::Missing);
            self.valid = false;
        }
    }
}
