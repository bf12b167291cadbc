//! Objects with declared keys.

use super::context::Mode;
use super::decode::read_container_or;
use super::fields::Fields;
use super::glance::glance;
use super::slots::Slots;
use super::stray::Strays;
use super::{Context, Fill, Outcome, valid_if};
use crate::error::Hint;
use crate::json::{Kind, Scan, Source};
use crate::shape::{Record, Shape};
use crate::support::names::Names;

/// How many fields are tried against the text as it stands, before the key is decoded and looked up.
const TRIED_IN_PLACE: usize = 32;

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
        read_derived(source, at, record, fill)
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
    let hint = || Hint::fields(record.names());
    read_container_or(source, at, Kind::Object, hint, |source, at| read_derived(source, at, record, fill))
}

/// Keeps [`read_object`] from being compiled again in every crate that derives.
#[inline(never)]
fn read_derived(source: &mut Source<'_>, at: &Context<'_>, record: &Record, fill: &mut Fill<'_>) -> Outcome<()> {
    read_object(source, at, record, fill)
}

/// Reads the object that comes next.
#[inline]
pub(crate) fn read_object<F: Fields>(
    source: &mut Source<'_>,
    at: &Context<'_>,
    fields: &F,
    fill: &mut Fill<'_>,
) -> Outcome<()> {
    at.check_depth()?;
    if at.mode == Mode::Trial && at.scope.is_some() && at.log.trials_nest.get() {
        glance(source, at, fields, fill)?;
    }
    let (mut slots, start) = (Slots::new(fields, at, fill), source.mark());
    let mut members = source.open_object();
    let mut strays = None;
    let (count, mut next) = (fields.count(), 0);
    loop {
        // Models mostly write fields in the order advertised.
        let index = if next < count && source.expected_member(&mut members, fields.member(next).literal) {
            next
        } else if !source.next_member(&mut members)? {
            break;
        } else if let Some(index) = find_key(source, fields)? {
            index
        } else {
            strays.get_or_insert_with(|| Strays::new(&slots, start)).meet(&mut slots, source)?;
            continue;
        };
        slots.read(index, fields.member(index), source)?;
        next = index + 1;
    }
    if let Some(strays) = &mut strays {
        strays.settle(&mut slots, source)?;
    }
    if slots.given < count && slots.missing().next().is_some() {
        let hint = match strays {
            Some(strays) if at.keeps_issues() => strays.hint_for_missing(&slots, source)?,
            _ => None,
        };
        return slots.report_missing(hint);
    }
    valid_if(slots.valid)
}

/// Takes the key that comes next if it is a field's.
#[inline]
fn find_key(source: &mut Source<'_>, fields: &impl Fields) -> Scan<Option<usize>> {
    let tried = (0..fields.count().min(TRIED_IN_PLACE)).map(|index| fields.member(index));
    if let Some(index) = source.declared_key(tried.map(|member| (member.name, member.literal))) {
        return Ok(Some(index));
    }
    let start = source.mark();
    let index = fields.find(source.key()?);
    if index.is_none() {
        source.rewind(start);
    }
    Ok(index)
}
