//! Objects with declared keys.
//!
//! Generated code holds a slot for each field and passes in a closure that fills the slot with a given number.
//! Everything else happens here, once for all types.

use super::decode::read_container;
use super::stray::Strays;
use super::{Context, Outcome, carry_on, valid_if};
use crate::data::Recover;
use crate::error::{Problem, Segment};
use crate::json::{Kind, Scan, Source};
use crate::shape::{Field, Record, Shape};
use crate::support::bits::Bits;

/// Reads the value that comes next into the slot with this number.
pub type Fill<'a> = dyn FnMut(usize, &mut Source<'_>, &Context<'_>) -> Outcome<()> + 'a;

/// Runs over an object, filling slots. It succeeds only if every required slot was filled.
pub type Drive<'a> = dyn FnMut(&mut Fill<'_>) -> Outcome<()> + 'a;

/// The slot number of a map. Its `Fill` is called before the key, in the context of the object.
pub(super) const REST: usize = usize::MAX;

/// Reads a field's value into its slot.
#[inline]
pub fn read_into<T>(
    slot: &mut Option<T>,
    source: &mut Source<'_>,
    at: &Context<'_>,
    read: fn(&mut Source<'_>, &Context<'_>) -> Outcome<T>,
) -> Outcome<()> {
    fill(slot, read(source, at))
}

/// Stores a value that was read.
#[inline]
pub fn fill<T>(slot: &mut Option<T>, outcome: Outcome<T>) -> Outcome<()> {
    *slot = Some(outcome?);
    Ok(())
}

/// Extends `drive` so that it also fills a flattened field, whose slots are numbered from `position`.
pub fn flatten<'a, T>(
    drive: &'a mut Drive<'_>,
    position: usize,
    shape: &'static Shape,
    slot: &'a mut Option<T>,
    collect: impl Fn(&mut Drive<'_>) -> Outcome<T> + 'a,
) -> impl FnMut(&mut Fill<'_>) -> Outcome<()> {
    let (len, takes_rest) = (shape.record().len(), shape.takes_any_key());
    move |others| {
        let outcome = collect(&mut |inner| {
            drive(&mut |index, source, at| match index {
                REST if takes_rest => inner(REST, source, at),
                _ if index == REST || index < position => others(index, source, at),
                _ if index < position + len => inner(index - position, source, at),
                _ => others(index - len, source, at),
            })
        });
        fill(slot, outcome)
    }
}

/// Reads an object of this shape into the slots behind `fill`.
#[inline]
pub fn read_record(
    source: &mut Source<'_>,
    at: &Context<'_>,
    shape: &'static Shape,
    fill: &mut Fill<'_>,
) -> Outcome<()> {
    let record = shape.record();
    if source.next_is(Kind::Object)? {
        read_object(source, at, record, fill)
    } else {
        read_other_type(source, at, record, fill)
    }
}

#[cold]
fn read_other_type(
    source: &mut Source<'_>,
    at: &Context<'_>,
    record: &'static Record,
    fill: &mut Fill<'_>,
) -> Outcome<()> {
    if record.unit && source.peek()? == Kind::Null {
        return Ok(source.null()?);
    }
    read_container(source, at, Kind::Object, |source, at| read_object(source, at, record, fill))
}

#[inline(never)]
fn read_object(source: &mut Source<'_>, at: &Context<'_>, record: &'static Record, fill: &mut Fill<'_>) -> Outcome<()> {
    let (seen, nulls) = Default::default();
    RecordReader { record, at, field_at: at.key(""), fill, seen, nulls, given: 0, valid: true }.read(source)
}

pub(super) struct RecordReader<'r, 'f> {
    pub(super) record: &'static Record,
    pub(super) at: &'r Context<'r>,
    /// The context of the field being read, kept so that only its differences have to be written.
    field_at: Context<'r>,
    pub(super) fill: &'r mut Fill<'f>,
    /// The fields whose key has come up.
    pub(super) seen: Bits,
    /// Those of them that asked for their default with `null`.
    nulls: Bits,
    /// How many fields are in `seen`.
    pub(super) given: usize,
    pub(super) valid: bool,
}

impl RecordReader<'_, '_> {
    #[inline]
    fn read(&mut self, source: &mut Source<'_>) -> Outcome<()> {
        self.at.check_depth()?;
        let mut members = source.open_object();
        let mut strays = None;
        // The numbers of a record's own fields shift when others are flattened among them.
        let fields = if self.record.flattened.is_empty() { self.record.fields } else { &[] };
        let mut next = 0;
        loop {
            let (index, field) = match fields.get(next) {
                Some(field) if source.expected_member(&mut members, &field.literal) => (next, field),
                _ if !source.next_member(&mut members)? => break,
                _ => match source.declared_key(fields, |field| (field.name, &field.literal)) {
                    Some(index) => (index, &fields[index]),
                    None => {
                        self.read_member(source, &mut strays)?;
                        continue;
                    }
                },
            };
            self.read_field(index, field, None, source)?;
            next = index + 1;
        }
        if let Some(strays) = strays {
            strays.settle(self, source)?;
        }
        if self.given < fields.len() || fields.is_empty() {
            self.report_missing();
        }
        valid_if(self.valid)
    }

    /// The general way, for any key.
    #[inline(never)]
    fn read_member<'s>(&mut self, source: &mut Source<'s>, strays: &mut Option<Strays<'s>>) -> Scan<()> {
        let start = source.mark();
        let Some(index) = self.record.find(source.key()?) else {
            source.rewind(start);
            return strays.get_or_insert_default().meet(self, source);
        };
        let (field, owner_level) = self.record.field(index);
        self.read_field(index, field, owner_level, source)
    }

    #[inline(always)]
    pub(super) fn read_field(
        &mut self,
        index: usize,
        field: &Field,
        owner_level: Option<Recover>,
        source: &mut Source<'_>,
    ) -> Scan<()> {
        let at = &mut self.field_at;
        (at.step, at.rules) = (Segment::Key(field.name), field.rules);
        at.level = field.level.or(owner_level).unwrap_or(self.at.level);
        if self.seen.replace(index, true) {
            let outcome = at.duplicate(source);
            return self.absorb(outcome);
        }
        self.given += 1;
        if field.has_default && source.peek()? == Kind::Null && !field.shape.takes_null() {
            self.nulls.replace(index, true);
            return source.null();
        }
        let outcome = (self.fill)(index, source, at);
        at.note_repairs(source);
        self.absorb(outcome)
    }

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

    fn report_missing(&mut self) {
        for (index, field) in self.record.iter().enumerate() {
            if !self.seen.contains(index) && field.is_required() {
                self.at.key(field.name).report(|| Problem::Missing);
                self.valid = false;
            }
        }
    }
}
