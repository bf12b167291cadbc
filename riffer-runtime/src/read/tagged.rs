//! Enums whose variant is named by a tag among the object's keys.

use super::choice::choose_variant;
use super::decode::read_container_or;
use super::scope::Scope;
use super::{Context, Fill, Outcome, Stop, carry_on, read_str};
use crate::data::RecoveryKind;
use crate::error::{Hint, Problem};
use crate::json::{Kind, Source};
use crate::shape::{Enum, Variant};
use crate::support::names::{loosely_equal, near_miss};

/// Looks ahead for the tag, then goes back and lets the variant read the whole object.
pub(super) fn read_tagged(
    source: &mut Source<'_>,
    at: &Context<'_>,
    of: &'static Enum,
    tag: &'static str,
    store: &mut Fill<'_>,
) -> Outcome<()> {
    read_container_or(
        source,
        at,
        Kind::Object,
        || Hint::fields([tag].into_iter()),
        |source, at| {
            at.check_depth()?;
            let start = source.mark();
            let chosen = carry_on(read_tag(source, at, of, tag))?;
            at.log.spend(source.since(start))?;
            source.rewind(start);
            match chosen {
                Some((index, miscased)) => {
                    let content = of.content.map(|_| Scope::payload(of));
                    store(index, source, &at.within(&Scope::tag(at, of, tag, miscased, content.as_ref())))
                }
                None => at.skip(source).map_err(Stop::from).and(Err(Stop::Invalid)),
            }
        },
    )
}

/// Gives the variant, and whether the tag's key was only loosely equal.
fn read_tag(source: &mut Source<'_>, at: &Context<'_>, of: &Enum, tag: &'static str) -> Outcome<(usize, bool)> {
    let at_tag = at.key(tag);
    let choose = |source: &mut Source<'_>| choose_variant(read_str(source, &at_tag)?, &at_tag, of);
    let is_field = |key: &str| Variant::any_key(of.variants, &|name| name == key);
    let mut members = source.open_object();
    let (mut loose, mut near) = (None, None);
    while source.next_member(&mut members)? {
        let start = source.mark();
        let key = source.key()?;
        if key == tag {
            return Ok((choose(source)?, false));
        }
        if near_miss(key, tag) && !is_field(key) {
            near = near.or(Some(start));
            loose = loose.or(loosely_equal(key, tag).then_some(start));
        }
        at_tag.skip(source)?;
    }
    let end = source.mark();
    let outcome = match (loose, near) {
        (Some(start), _) if at.allows(RecoveryKind::KeyCase) => {
            source.rewind(start);
            source.key()?;
            at_tag.recovered(RecoveryKind::KeyCase);
            choose(source).map(|index| (index, true))
        }
        _ => {
            if let Some(start) = near {
                source.rewind(start);
                at.key(source.key()?).report(|| Problem::NearMiss(tag.into()));
            }
            Err(at_tag.report(|| Problem::Missing))
        }
    };
    // The caller pays for everything up to here.
    source.rewind(end);
    outcome
}
