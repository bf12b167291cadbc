//! Objects whose keys are data.

use std::cell::Cell;

use super::decode::read_container;
use super::text::check_meaning;
use super::{Context, Fill, Outcome, REST, carry_on, valid_if};
use crate::error::Unit;
use crate::json::{JsonSource, Kind};
use crate::support::bits::Bits;

/// Calls `entry` before each key, which it takes together with the value. `len` tells how many different keys
/// it has taken.
pub(crate) fn read_map(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    len: &Cell<usize>,
    entry: &mut Fill<'_>,
) -> Outcome<()> {
    read_container(source, at, Kind::Object, |source, at| {
        let entries = carry_on(read_entries(source, at, entry))?;
        at.check_length(Unit::Key, || len.get())
            .and(valid_if(entries.is_some()))
    })
}

pub(super) fn read_entries(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    entry: &mut Fill<'_>,
) -> Outcome<()> {
    at.check_depth()?;
    let mut members = source.open_object();
    let mut valid = true;
    let mut tags = Bits::default();
    while source.next_member(&mut members)? {
        let start = source.mark();
        // As the variant of a tagged enum, a map gets `{"type": "env", "A": "1"}` without `type`.
        let tag = match at.scope {
            Some(_) => at.pass_tag(&source.lasting_key()?, source, &mut tags),
            None => None,
        };
        let outcome = match tag {
            Some(outcome) => outcome,
            None => {
                source.rewind(start);
                read_entry(source, &at.as_map(), entry)
            }
        };
        valid &= carry_on(outcome)?.is_some();
    }
    valid_if(valid)
}

/// Checks the key that comes next, and hands the whole member to `entry`.
pub(super) fn read_entry(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    entry: &mut Fill<'_>,
) -> Outcome<()> {
    let start = source.mark();
    let key = source.key()?;
    let is_meant = carry_on(check_meaning(key, &at.key(key)))?.is_some();
    source.rewind(start);
    entry(REST, source, at).and(valid_if(is_meant))
}
