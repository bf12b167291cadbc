//! Which fields of one object have been given so far.

use super::fields::{Fields, Member};
use crate::error::{Hint, Problem, Segment};
use crate::json::{JsonSource, Kind, Mark, Scan};
use crate::read::context::Mode;
use crate::read::scope::Scope;
use crate::read::{Context, Fill, Outcome, Stop, carry_on};
use crate::support::bits::Bits;

/// In bytes of the budget. A stranger's schema can require any number of keys of each `{}`.
const COST_OF_MISSING: usize = 8;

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
        let field_at = Context { scope: at.scope.and_then(Scope::of_fields), ..at.key("") };
        Self { fields, at, field_at, fill, seen, nulls, given: 0, valid: true }
    }

    /// Reads the value that comes next as this field.
    #[inline(always)]
    pub(super) fn read(&mut self, index: usize, member: Member<'r>, source: &mut JsonSource<'_>) -> Outcome<()> {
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
            return Ok(source.null()?);
        }
        let start = source.position();
        let outcome = (self.fill)(index, source, at);
        at.note_repairs(source);
        if outcome.is_ok() { outcome } else { self.fail(index, outcome, source, start) }
    }

    /// Models write `""` or `"None"` for an optional field that they have no value for.
    #[cold]
    fn fail(&mut self, index: usize, outcome: Outcome<()>, source: &JsonSource<'_>, start: usize) -> Outcome<()> {
        self.absorb(outcome)?;
        let is_blank = |text: &str| text.trim().is_empty() || text.trim().eq_ignore_ascii_case("none");
        if self.at.mode == Mode::Report && !self.fields.is_required(index) && source.was_string(start, is_blank) {
            self.at.log.amend_hint(Hint::LeaveOut);
        }
        Ok(())
    }

    /// Carries on past an invalid member, which makes the object invalid.
    #[inline]
    pub(super) fn absorb(&mut self, outcome: Outcome<()>) -> Outcome<()> {
        if carry_on(outcome)?.is_none() {
            self.valid = false;
        }
        Ok(())
    }

    pub(super) fn is_absent(&self, index: usize) -> bool {
        !self.seen.contains(index) || self.nulls.contains(index)
    }

    /// Counts every field that was given as `null` as absent: in `{"limit": null, "limt": 5}` the 5 was meant.
    pub(super) fn find_nulls<'s>(&mut self, source: &mut JsonSource<'s>, object: Mark<'s>) -> Scan<()> {
        source.rewind(object);
        let mut members = source.open_object();
        while source.next_member(&mut members)? {
            if let (Some(index), Kind::Null) = (self.fields.find(source.key()?), source.peek()?) {
                self.nulls.replace(index, true);
            }
            self.at.skip(source)?;
        }
        self.at.spend(source.since(object))
    }

    /// The fields that are not absent.
    pub(super) fn present(&self) -> Bits {
        self.seen.without(&self.nulls)
    }

    #[inline]
    pub(super) fn missing(&self) -> impl Iterator<Item = usize> {
        self.fields.required_among(|index| !self.seen.contains(index))
    }

    /// The `hint` goes with the first issue.
    #[cold]
    pub(super) fn report_missing(&self, mut hint: Option<Hint>) -> Outcome<()> {
        for index in self.missing() {
            self.at.spend(COST_OF_MISSING)?;
            let stop = self.at.key(self.fields.name(index)).report_with(hint.take(), || Problem::Missing);
            carry_on::<()>(Err(stop))?;
        }
        Err(Stop::Invalid)
    }
}
