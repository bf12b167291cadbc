//! Objects whose keys are data.

use super::decode::read_container;
use super::{Context, Fill, Outcome, REST, carry_on, valid_if};
use crate::error::Unit;
use crate::json::{Kind, Source};
use crate::support::bits::Bits;

/// Calls `entry` before each key, which it takes together with the value.
pub(crate) fn read_map(source: &mut Source<'_>, at: &Context<'_>, entry: &mut Fill<'_>) -> Outcome<()> {
    read_container(source, at, Kind::Object, |source, at| read_entries(source, at, entry))
}

pub(super) fn read_entries(source: &mut Source<'_>, at: &Context<'_>, entry: &mut Fill<'_>) -> Outcome<()> {
    at.check_depth()?;
    let mut members = source.open_object();
    let (mut valid, mut count, mut tags) = (true, 0, Bits::default());
    while source.next_member(&mut members)? {
        let start = source.mark();
        let tag = if at.scope.is_some() { at.find_tag(source.key()?) } else { None };
        let outcome = match tag {
            Some(tag) => tag.pass(source, at, &mut tags),
            None => {
                source.rewind(start);
                count += 1;
                entry(REST, source, at)
            }
        };
        valid &= carry_on(outcome)?.is_some();
    }
    at.check_length(Unit::Key, || count).and(valid_if(valid))
}
