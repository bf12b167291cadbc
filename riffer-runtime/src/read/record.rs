//! Objects with declared keys.

use super::context::Mode;
use super::decode::read_container_or;
use super::fields::{Declared, Fields};
use super::glance::glance;
use super::slots::Slots;
use super::stray::Strays;
use super::{Context, Fill, Outcome, valid_if};
use crate::error::Hint;
use crate::json::{Kind, Source};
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
    match record.flattened {
        [] => read_object(source, at, &Declared::<false>(record), fill),
        _ => read_flattening(source, at, record, fill),
    }
}

#[inline(never)]
fn read_flattening(source: &mut Source<'_>, at: &Context<'_>, record: &Record, fill: &mut Fill<'_>) -> Outcome<()> {
    read_object(source, at, &Declared::<true>(record), fill)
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
    while source.next_member(&mut members)? {
        // Models mostly write fields in the order advertised, so the search starts after the last one.
        let key = source.next_key();
        let is_next = |index| key.is(fields.name(index), fields.member(index).literal);
        let index = match find_from(next, count.min(TRIED_IN_PLACE), is_next) {
            Some(index) => {
                source.take_key(fields.member(index).literal);
                index
            }
            None => match strays.get_or_insert_with(|| Strays::new(&slots, start)).meet(&mut slots, source)? {
                Some(index) => index,
                None => continue,
            },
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

/// The first of `0..count` that passes `test`, going round from `start`.
#[inline(always)]
fn find_from(start: usize, count: usize, test: impl Fn(usize) -> bool) -> Option<usize> {
    let mut index = start;
    for _ in 0..count {
        index = if index < count { index } else { 0 };
        if test(index) {
            return Some(index);
        }
        index += 1;
    }
    None
}
