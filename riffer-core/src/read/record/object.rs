//! The loop over one object's members, and the record of which fields have been given so far.

use super::fields::{Blank, Fields, Member};
use super::unknown::{UnknownMembers, cost_of_search};
use super::written::Written;
use crate::data::RecoveryKind;
use crate::error::{Hint, Problem, Segment};
use crate::json::{Cursor, JsonSource, Kind, Scan};
use crate::read::context::Mode;
use crate::read::decode::read_container_or;
use crate::read::scope::Scope;
use crate::read::{Context, Fill, Outcome, Stop, carry_on, valid_if};
use crate::shape::{Record, Rules, Shape};
use crate::support::bits::Bits;
use crate::support::names::Names;
use crate::support::vectors::CollectVec;

/// How many fields are tried against the text as it stands, before the key is decoded and looked up.
pub(crate) const TRIED_IN_PLACE: usize = 32;

/// Reads an object of this shape into the slots behind `fill`.
#[inline]
pub fn read_record(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    shape: &'static Shape,
    fill: &mut Fill<'_>,
) -> Outcome<()> {
    let record = shape.record();
    if source.next_is(Kind::Object)? {
        read_derived(source, at, record, fill)
    } else {
        read_other_type(source, at, record, fill)
    }
}

#[cold]
fn read_other_type(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    record: &'static Record,
    fill: &mut Fill<'_>,
) -> Outcome<()> {
    // A unit struct is written as `null` or as `{}`.
    if record.unit && source.peek()? == Kind::Null {
        return Ok(source.null()?);
    }
    let hint = || Hint::fields(&record.names().collect_vec());
    read_container_or(source, at, Kind::Object, hint, |source, at| {
        read_derived(source, at, record, fill)
    })
}

/// Keeps [`read_object`] from being compiled again in every crate that derives.
#[inline(never)]
fn read_derived(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    record: &Record,
    fill: &mut Fill<'_>,
) -> Outcome<()> {
    read_object(source, at, record, fill)
}

/// Reads the object that comes next.
#[inline]
pub(crate) fn read_object<F: Fields>(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    fields: &F,
    fill: &mut Fill<'_>,
) -> Outcome<()> {
    at.check_depth()?;
    if at.mode == Mode::Trial && at.scope.is_some() && at.log.trials_nest.get() {
        precheck(source, at, fields, fill)?;
    }
    let start = source.mark();
    let written = Written::new(fields, at, source);
    let mut slots = Slots::new(&written, fill);
    let mut members = source.open_object();
    let mut unknown = None;
    let tried = fields.count().min(TRIED_IN_PLACE);
    // Keys mostly come in the order declared, so the field after the last one is tried first.
    let mut likely = 0;
    while source.next_member(&mut members)? {
        let index = match source.take_field(likely, tried, |index| fields.member(index).literal) {
            None => unknown
                .get_or_insert_with(|| UnknownMembers::new(&slots, start))
                .meet(&mut slots, source)?,
            found => found,
        };
        if let Some(index) = index {
            slots.read(index, fields.member(index), source)?;
            likely = index + 1;
        }
    }
    if let Some(unknown) = &mut unknown {
        unknown.settle(&mut slots, source)?;
    }
    if slots.given < fields.count() && slots.missing().next().is_some() {
        let hint = match unknown {
            Some(unknown) if at.keeps_issues() => unknown.hint_for_missing(source)?,
            _ => None,
        };
        return slots.report_missing(hint);
    }
    valid_if(slots.valid)
}

/// Looks at an object's plain values, before a trial goes down into its nested ones.
///
/// Take eight untagged variants `{l, op, r}` that differ only in `op`. Each would read all of `l` before it comes to
/// `op`, and so would each variant inside `l`: eight to the power of the depth. After this check only one goes down.
///
/// It ends the trial if a string, number or boolean does not fit, or a field is plainly missing. Otherwise nothing
/// is consumed or logged, and the slots that were filled will be filled again.
#[cold]
pub(super) fn precheck(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    fields: &impl Fields,
    fill: &mut Fill<'_>,
) -> Outcome<()> {
    let start = source.mark();
    let checkpoint = at.log.checkpoint();
    let mut seen = Bits::default();
    let mut may_recover = false;
    let mut members = source.open_object();
    while source.next_member(&mut members)? {
        let key = source.key()?;
        let index = fields.find(key);
        if index.is_none() {
            at.spend(cost_of_search(key, fields, fields.free_of_charge()))?;
            may_recover |= fields.find_near(key, |_| true).is_some();
        }
        let is_plain = matches!(source.peek()?, Kind::Boolean | Kind::Number | Kind::String);
        let may_be_none = at.log.options.empty_as_none && source.peek_string(&str::is_empty)?;
        match index {
            Some(index) if is_plain && !may_be_none => {
                let member = fields.member(index);
                let at = at.key(member.name).with_level(member.level);
                fill(
                    index,
                    source,
                    &Context {
                        rules: member.rules,
                        is_field: true,
                        ..at
                    },
                )?;
            }
            _ => at.key("").skip(source)?,
        }
        if let Some(index) = index {
            seen.replace(index, true);
        }
    }
    // An unknown key may yet be recovered as the missing field.
    if !may_recover
        && fields
            .required_among(|index| !seen.contains(index))
            .next()
            .is_some()
    {
        return Err(at.report(|| Problem::Missing));
    }
    at.log.undo(checkpoint);
    at.spend(source.since(start))?;
    source.rewind(start);
    Ok(())
}

/// In bytes of the budget. An untrusted schema can require any number of keys of each `{}`.
const COST_OF_MISSING: usize = 8;

pub(super) struct Slots<'r, 'f, 's, F> {
    pub(super) written: &'r Written<'r, 's, F>,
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

impl<'r, 'f, 's, F: Fields> Slots<'r, 'f, 's, F> {
    #[inline]
    pub(super) fn new(written: &'r Written<'r, 's, F>, fill: &'r mut Fill<'f>) -> Self {
        let Written { fields, at, .. } = *written;
        let field_at = Context {
            scope: at.scope.and_then(Scope::of_fields),
            ..written.inside()
        };
        Self {
            written,
            fields,
            at,
            field_at,
            fill,
            seen: Bits::default(),
            nulls: Bits::default(),
            given: 0,
            valid: true,
        }
    }

    /// Reads the value that comes next as this field.
    #[inline(always)]
    pub(super) fn read(
        &mut self,
        index: usize,
        member: Member<'r>,
        source: &mut JsonSource<'_>,
    ) -> Outcome<()> {
        let at = &mut self.field_at;
        at.step = Segment::Key(member.name);
        at.rules = member.rules;
        at.level = member.level.unwrap_or(self.at.level);
        if self.seen.replace(index, true) {
            let outcome = at.duplicate(source);
            return self.absorb(outcome);
        }
        self.given += 1;
        // `"limit": null` gives a `u32` its default.
        if member.may_drop_null && source.peek()? == Kind::Null && self.fields.drops_null(index, at)
        {
            self.nulls.replace(index, true);
            return Ok(source.null()?);
        }
        if at.log.options.empty_as_none && self.take_empty_string(index, source)? {
            return Ok(());
        }
        let at = &self.field_at;
        let start = source.position();
        let outcome = (self.fill)(index, source, at);
        at.note_repairs(source);
        if outcome.is_ok() {
            outcome
        } else {
            self.fail(index, outcome, source, start)
        }
    }

    /// `Options::empty_as_none`: takes `""` for an optional field, as `None` if the field refuses it as it stands.
    #[inline(never)]
    fn take_empty_string(&mut self, index: usize, source: &mut JsonSource<'_>) -> Outcome<bool> {
        if !source.peek_string(&str::is_empty)? {
            return Ok(false);
        }
        let Some(blank) = self.fields.blank(index) else {
            return Ok(false);
        };
        let at = &self.field_at;
        let checkpoint = at.log.checkpoint();
        let mut read = |json, at: &Context<'_>| {
            (self.fill)(index, &mut JsonSource::Text(Cursor::new(json, 0)), at)
        };
        // An `Option<String>` takes `""` as it is. An `Option<u32>` refuses it, and gets `None`.
        match read(
            "\"\"",
            &Context {
                mode: Mode::Trial,
                ..*at
            },
        ) {
            Ok(()) => {}
            Err(Stop::Invalid | Stop::Misfit) => {
                at.log.undo(checkpoint);
                at.recovered(RecoveryKind::EmptyAsNone);
                self.nulls.replace(index, true);
                let outcome = match blank {
                    Blank::Null => read("null", at),
                    Blank::LeftOut => Ok(()),
                };
                self.absorb(outcome)?;
            }
            Err(fatal) => return Err(fatal),
        }
        self.at.skip(source)?;
        Ok(true)
    }

    /// Models write `""` or `"None"` for an optional field that they have no value for.
    #[cold]
    fn fail(
        &mut self,
        index: usize,
        outcome: Outcome<()>,
        source: &JsonSource<'_>,
        start: usize,
    ) -> Outcome<()> {
        self.absorb(outcome)?;
        let is_blank =
            |text: &str| text.trim().is_empty() || text.trim().eq_ignore_ascii_case("none");
        if self.at.mode == Mode::Report
            && !self.fields.is_required(index)
            && source.was_string(start, &is_blank)
        {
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

    /// Counts every field that was given no value as absent: in `{"limit": null, "limt": 5}` the 5 was meant.
    pub(super) fn find_nulls(&mut self) -> Scan<()> {
        for index in self.seen.iter() {
            let member = self.fields.member(index);
            let Some(mut source) = self.written.value(member.name)? else {
                continue;
            };
            let rules = member.rules.unwrap_or(&Rules::NONE);
            let unquotes = self
                .at
                .with_level(member.level)
                .allows(RecoveryKind::StringifiedScalar);
            let is_none = |text: &str| {
                rules.spells_none(text).is_some() || (unquotes && text.trim() == "null")
            };
            if source.peek()? == Kind::Null
                || (self.fields.blank(index).is_some() && source.peek_string(&is_none)?)
            {
                self.nulls.replace(index, true);
            }
        }
        Ok(())
    }

    /// The fields that are not absent.
    pub(super) fn present(&self) -> Bits {
        self.seen.without(&self.nulls)
    }

    #[inline]
    pub(super) fn missing(&self) -> impl Iterator<Item = usize> {
        self.fields
            .required_among(|index| !self.seen.contains(index))
    }

    /// The `hint` goes with the first issue.
    #[cold]
    pub(super) fn report_missing(&self, mut hint: Option<Hint>) -> Outcome<()> {
        for index in self.missing() {
            self.at.spend(COST_OF_MISSING)?;
            let stop = self
                .at
                .key(self.fields.name(index))
                .report_with(hint.take(), || Problem::Missing);
            carry_on::<()>(Err(stop))?;
        }
        Err(Stop::Invalid)
    }
}
