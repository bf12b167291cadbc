//! The loop over one object's members, and the record of which fields have been given so far.

use super::fields::{Blank, Fields, KeyPolicy, Member};
use super::open_object::OpenObject;
use super::unknown::{self, Action};
use crate::error::{Hint, Problem, Segment};
use crate::json::{Cursor, JsonSource, Kind};
use crate::parsed::RecoveryKind;
use crate::read::context::Mode;
use crate::read::decode::read_container_or;
use crate::read::map::read_entry;
use crate::read::{Context, Fill, Outcome, Stop, carry_on, valid_if};
use crate::shape::Shape;
use crate::support::bits::Bits;
use crate::support::names::Names;

/// How many fields are tried against the text as it stands, before the key is decoded and looked up.
pub(crate) const TRIED_IN_PLACE: usize = 32;

/// Reads an object of this shape into the slots behind `fill`.
pub fn read_record(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    shape: &'static Shape,
    fill: &mut Fill<'_>,
) -> Outcome<()> {
    let record = shape.record();
    // A unit struct is written as `null` or as `{}`.
    if record.unit && source.peek()? == Kind::Null {
        return Ok(source.null()?);
    }
    let hint = || Hint::fields(&record.names().collect::<Vec<_>>());
    read_container_or(source, at, Kind::Object, hint, |source, at| {
        read_object(source, at, record, fill)
    })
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
    let object = OpenObject::new(fields, at, source);
    if at.mode == Mode::Trial && at.scope.is_some() && at.log.trials_nest.get() {
        precheck(source, &object, fill)?;
    }
    let mut slots = Slots::new(&object, fill);
    let mut members = source.open_object();
    let tried = fields.count().min(TRIED_IN_PLACE);
    // Keys mostly come in the order declared, so the field after the last one is tried first.
    let mut likely = 0;
    while source.next_member(&mut members)? {
        let index = match source.take_field(likely, tried, |index| fields.member(index).literal) {
            None => slots.take_key(source)?,
            found => found,
        };
        if let Some(index) = index {
            slots.read(index, fields.member(index), source)?;
            likely = index + 1;
        }
    }
    if slots.given < fields.count() && slots.missing().next().is_some() {
        return slots.report_missing();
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
fn precheck(
    source: &mut JsonSource<'_>,
    object: &OpenObject<'_, '_, impl Fields>,
    fill: &mut Fill<'_>,
) -> Outcome<()> {
    let OpenObject { fields, at, .. } = *object;
    let start = source.mark();
    let checkpoint = at.log.checkpoint();
    let mut seen = Bits::default();
    let mut may_recover = false;
    let mut members = source.open_object();
    while source.next_member(&mut members)? {
        let key = source.key()?;
        let index = fields.find(key);
        may_recover |= index.is_none() && object.field_in_another_case(key)?.is_some();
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
                        verbatim: true,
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

struct Slots<'r, 'f, 's, F> {
    object: &'r OpenObject<'r, 's, F>,
    fields: &'r F,
    at: &'r Context<'r>,
    /// The context of the field being read, kept so that only its differences have to be written.
    field_at: Context<'r>,
    fill: &'r mut Fill<'f>,
    /// The fields whose key has come up.
    seen: Bits,
    /// How many fields are in `seen`.
    given: usize,
    /// The enclosing enums whose tag has come up.
    tags: Bits,
    valid: bool,
}

impl<'r, 'f, 's, F: Fields> Slots<'r, 'f, 's, F> {
    #[inline]
    fn new(object: &'r OpenObject<'r, 's, F>, fill: &'r mut Fill<'f>) -> Self {
        let OpenObject { fields, at, .. } = *object;
        Self {
            object,
            fields,
            at,
            field_at: Context {
                enclosing: Some(object),
                is_field: true,
                ..at.key("")
            },
            fill,
            seen: Bits::default(),
            given: 0,
            tags: Bits::default(),
            valid: true,
        }
    }

    /// Takes the key that comes next and gives its field, or deals with the whole member if it has none.
    #[inline(never)]
    fn take_key(&mut self, source: &mut JsonSource<'s>) -> Outcome<Option<usize>> {
        let Self {
            object, fields, at, ..
        } = *self;
        let start = source.mark();
        if let Some(index) = fields.find(source.key()?) {
            return Ok(Some(index));
        }
        source.rewind(start);
        // Most keys of a map are plain data, and need not be copied to be looked at.
        if fields.key_policy(at) == KeyPolicy::AllCollected
            && at.scope.is_none()
            && !fields.may_recover_keys(at)
        {
            return self.keep(source).map(|()| None);
        }
        let key = &*source.lasting_key()?;
        if let Some(outcome) = at.pass_tag(key, source, &mut self.tags) {
            return self.absorb(outcome).map(|()| None);
        }
        if let Some(index) = object.recover_key(key)? {
            at.key(fields.name(index)).recovered(RecoveryKind::KeyCase);
            return Ok(Some(index));
        }
        let outcome = match unknown::action(key, object, source)? {
            Action::Refuse => unknown::refuse(key, object, source),
            Action::Skip => {
                Ok(at.skip_member(key, fields.key_policy(at) == KeyPolicy::Allowed, source)?)
            }
            Action::Keep => {
                source.rewind(start);
                self.keep(source)
            }
        };
        self.absorb(outcome).map(|()| None)
    }

    /// Hands the member that comes next to the map that takes the other keys.
    fn keep(&mut self, source: &mut JsonSource<'s>) -> Outcome<()> {
        let outcome = read_entry(
            source,
            &self.at.with_level(self.fields.level_of_others()).as_map(),
            self.fill,
        );
        self.absorb(outcome)
    }

    /// Reads the value that comes next as this field.
    #[inline(always)]
    fn read(
        &mut self,
        index: usize,
        member: Member<'r>,
        source: &mut JsonSource<'_>,
    ) -> Outcome<()> {
        let at = &mut self.field_at;
        at.step = Segment::Key(member.name);
        at.rules = member.rules;
        at.level = member.level.unwrap_or(self.at.level);
        at.verbatim = member.verbatim || self.at.verbatim;
        if self.seen.replace(index, true) {
            let outcome = at.duplicate(source);
            return self.absorb(outcome);
        }
        self.given += 1;
        // `"limit": null` gives a `u32` its default.
        if member.may_drop_null && source.peek()? == Kind::Null && self.fields.drops_null(index, at)
        {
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
            Err(Stop::Invalid | Stop::Backtrack) => {
                at.log.undo(checkpoint);
                at.recovered(RecoveryKind::EmptyAsNone);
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
    fn absorb(&mut self, outcome: Outcome<()>) -> Outcome<()> {
        if carry_on(outcome)?.is_none() {
            self.valid = false;
        }
        Ok(())
    }

    #[inline]
    fn missing(&self) -> impl Iterator<Item = usize> {
        self.fields
            .required_among(|index| !self.seen.contains(index))
    }

    #[cold]
    fn report_missing(&self) -> Outcome<()> {
        for index in self.missing() {
            self.at.spend(COST_OF_MISSING)?;
            let stop = self
                .at
                .key(self.fields.name(index))
                .report(|| Problem::Missing);
            carry_on::<()>(Err(stop))?;
        }
        Err(Stop::Invalid)
    }
}
