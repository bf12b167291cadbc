//! The keys of one object that are no field, and when each is settled.
//!
//! In `{"dryRun": true, "dry_run": false}` the first key is only noise, and without the second it is a mistake.
//! So a key that resembles a field is passed over when it is met, and read again once the object has ended.

use std::collections::BTreeSet;

use super::fate::{Facts, Fate, Others, fate};
use super::fields::Fields;
use super::likeness::{Likeness, cost_of_search, is_unlike, resembled};
use super::skips::Skips;
use super::slots::Slots;
use super::stray::{Stage, Stray};
use crate::data::RecoveryKind;
use crate::json::{Fault, JsonSource, Kind, Mark};
use crate::read::log::{Checkpoint, MAX_NOTES};
use crate::read::wrapper::may_wrap;
use crate::read::{Context, Outcome};
use crate::support::bits::Bits;
use crate::support::names::Names;

/// No real object has this many keys that each resemble a field, and each one takes memory.
const MAX_WAITING: usize = 16_384;

pub(super) struct Strays<'s> {
    others: Others,
    /// Where the object starts, and the log before its first stray key.
    start: (Mark<'s>, Checkpoint),
    /// How many stray keys were met.
    count: usize,
    /// Where the keys start that have to wait for the object's end.
    waiting: Vec<Mark<'s>>,
    pub(super) skips: Skips<'s>,
    /// Whether any key was an enum's tag or resembled a field.
    related: bool,
    tags: Bits,
    /// The other branches' keys that were left out for being `null`.
    dropped: BTreeSet<String>,
}

impl<'s> Strays<'s> {
    pub(super) fn new(slots: &Slots<'_, '_, impl Fields>, object: Mark<'s>) -> Self {
        let (others, start) = (slots.fields.others(slots.at), (object, slots.at.log.checkpoint()));
        let (waiting, skips, tags, dropped) = Default::default();
        Self { others, start, count: 0, waiting, skips, related: false, tags, dropped }
    }

    /// Takes the key that comes next and gives its field, or deals with the whole member if it has none.
    #[inline(never)]
    pub(super) fn meet(
        &mut self,
        slots: &mut Slots<'_, '_, impl Fields>,
        source: &mut JsonSource<'s>,
    ) -> Outcome<Option<usize>> {
        let (at, start) = (slots.at, source.mark());
        let key = source.key()?;
        if let Some(index) = slots.fields.find(key) {
            return Ok(Some(index));
        }
        // Most stray keys are remarks such as `reason`, about which there is nothing more to know.
        let is_remark = at.scope.is_none() && self.waiting.is_empty() && fate(self.others, Facts::NONE) == Fate::Skip;
        if is_remark && is_unlike(key, slots.fields) && !(at.is_root() && may_wrap(key, at)) {
            at.key(key).list_ignored();
            self.count += 1;
            self.skips.add(start);
            at.skip_member(source, start)?;
        } else {
            source.rewind(start);
            self.meet_stray(slots, source)?;
        }
        Ok(None)
    }

    fn meet_stray(&mut self, slots: &mut Slots<'_, '_, impl Fields>, source: &mut JsonSource<'s>) -> Outcome<()> {
        let (at, start) = (slots.at, source.mark());
        let key = source.key()?;
        if let Some(tag) = at.find_tag(key) {
            self.related = true;
            return slots.absorb(tag.pass(source, at, &mut self.tags));
        }
        self.count += 1;
        if slots.fields.branch_declares(key) {
            source.rewind(start);
            return self.settle_branch_key(slots, source);
        }
        at.spend(cost_of_search(key, slots.fields, slots.fields.free_of_charge()))?;
        let resembles = resembled(key, slots.fields, |_| true)
            .is_some_and(|(likeness, _)| likeness == Likeness::Typo || self.others != Others::Collected);
        self.related |= resembles;
        let doubtful = resembles || (at.is_root() && may_wrap(key, at));
        // The skipped keys that can be listed stay in the order written.
        let queues =
            matches!(self.others, Others::Skipped | Others::Allowed) && (1..MAX_NOTES).contains(&self.waiting.len());
        if !doubtful && !queues {
            source.rewind(start);
            return self.settle_key(slots, source, Stage::Met);
        }
        if self.waiting.len() == MAX_WAITING {
            return Err(Fault::TooComplex.into());
        }
        self.waiting.push(start);
        at.key("").skip(source)?;
        // Repairs are logged when the member is read again.
        source.take_repairs();
        Ok(())
    }

    /// Deals with the keys that waited, now that all the fields are known.
    pub(super) fn settle(
        &mut self,
        slots: &mut Slots<'_, '_, impl Fields>,
        source: &mut JsonSource<'s>,
    ) -> Outcome<()> {
        let end = source.mark();
        let can_refuse = matches!(self.others, Others::Skipped | Others::Denied) && slots.fields.count() > 0;
        if can_refuse && slots.given == 0 && !self.related {
            self.settle_unrelated(slots, source)?;
        } else if !self.waiting.is_empty() {
            if matches!(self.others, Others::Skipped | Others::Passed) {
                slots.find_nulls(source, self.start.0)?;
            }
            // A field that is recovered is no longer absent, so all recovery comes before any refusal.
            let (exact, mut unrecovered) = (slots.present(), Vec::new());
            for start in std::mem::take(&mut self.waiting) {
                source.rewind(start);
                if !recover_key(slots, source, &exact)? {
                    unrecovered.push(start);
                }
                slots.at.spend(source.since(start))?;
            }
            for start in unrecovered {
                source.rewind(start);
                self.settle_key(slots, source, Stage::Ended)?;
                slots.at.spend(source.since(start))?;
            }
        }
        source.rewind(end);
        Ok(())
    }

    /// `{"q": "x"}` is no call of a tool whose fields are all optional. Its keys were skipped in the hope of a
    /// field, so that is taken back and the object is read again.
    #[cold]
    fn settle_unrelated(&mut self, slots: &mut Slots<'_, '_, impl Fields>, source: &mut JsonSource<'s>) -> Outcome<()> {
        let (object, checkpoint) = self.start;
        slots.at.log.undo(checkpoint);
        self.skips = Default::default();
        source.rewind(object);
        let mut members = source.open_object();
        while source.next_member(&mut members)? {
            self.settle_key(slots, source, Stage::Unrelated)?;
        }
        Ok(slots.at.spend(source.since(object))?)
    }

    /// Strict mode merges the branches of a root, which makes the model send `null` for the others' properties.
    fn settle_branch_key(
        &mut self,
        slots: &mut Slots<'_, '_, impl Fields>,
        source: &mut JsonSource<'s>,
    ) -> Outcome<()> {
        self.related = true;
        let (start, key) = (source.mark(), source.key()?.to_owned());
        if self.others == Others::Denied && slots.at.allows(RecoveryKind::NullAsAbsent) && source.peek()? == Kind::Null
        {
            if self.dropped.contains(&key) {
                return slots.absorb(slots.at.key(&key).duplicate(source));
            }
            slots.at.key(&key).recovered(RecoveryKind::NullAsAbsent);
            self.dropped.insert(key);
            return Ok(source.null()?);
        }
        source.rewind(start);
        self.settle_key(slots, source, Stage::Met)
    }

    fn settle_key(
        &mut self,
        slots: &mut Slots<'_, '_, impl Fields>,
        source: &mut JsonSource<'s>,
        stage: Stage,
    ) -> Outcome<()> {
        let (start, is_alone) = (source.mark(), stage != Stage::Met && self.count == 1 && slots.given == 0);
        if (Stray { others: self.others, stage, is_alone }).settle(slots, source)? {
            self.skips.add(start);
        }
        Ok(())
    }
}

/// Whether a key that is no field is [passed on](Others::Passed), whatever else its object holds.
#[inline(never)]
pub(crate) fn is_harmless(key: &str, fields: &impl Names, at: &Context<'_>) -> bool {
    at.spend(cost_of_search(key, fields, 0)).is_ok()
        && resembled(key, fields, |_| true).is_none()
        && !(at.is_root() && may_wrap(key, at))
}

/// Reads the member as the one field, not among the `exact` ones, that its key is loosely equal to.
fn recover_key(slots: &mut Slots<'_, '_, impl Fields>, source: &mut JsonSource<'_>, exact: &Bits) -> Outcome<bool> {
    let Some(index) =
        slots.fields.find_loosely(source.key()?, |index| !exact.contains(index) && slots.fields.recovers_key(index))
    else {
        return Ok(false);
    };
    let member = slots.fields.member(index);
    if !slots.at.with_level(member.key_level).allows(RecoveryKind::KeyCase) {
        return Ok(false);
    }
    slots.at.key(member.name).recovered(RecoveryKind::KeyCase);
    slots.read(index, member, source).map(|()| true)
}
