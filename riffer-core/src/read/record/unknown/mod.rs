//! The keys of one object that are no field, and when each is settled.
//!
//! In `{"days": 7, "days_back": 2}`, for a field `days_back`, `days` is only noise. Alone, it is a mistake.
//! So a key that may have been meant for a field is passed over when it is met, and read again once the object has
//! ended. `signs` gathers the facts about a key, and `rules` decides.

mod likeness;
mod rules;
mod signs;

use std::collections::HashSet;

use self::likeness::Key;
pub(crate) use self::likeness::cost_of_search;
pub(crate) use self::rules::KeyPolicy;
use self::rules::{Action, Facts, action};
pub(crate) use self::signs::{Remark, is_harmless};
use self::signs::{Unknown, held, in_other_variants};
use super::fields::Fields;
use super::object::Slots;
use crate::data::{RecoveryKind, UnknownKeys};
use crate::error::{Hint, shown_key};
use crate::json::{Fault, JsonSource, Kind, Mark, Scan};
use crate::read::log::{Checkpoint, MAX_NOTES};
use crate::read::{Context, Outcome, REST};
use crate::support::bits::Bits;
use crate::support::names::{case_matters, loosely_equal};
use rules::refuse;

/// No real object has this many keys that each resemble a field, and each one takes memory.
const MAX_WAITING: usize = 16_384;
/// How many of the skipped keys the hint of a missing field names.
const NAMED_SKIPS: usize = 4;

pub(super) struct UnknownMembers<'s> {
    key_policy: KeyPolicy,
    /// Where the object starts.
    start: Mark<'s>,
    /// The log before the first unknown key.
    checkpoint: Checkpoint,
    /// Where the keys start that have to wait for the object's end.
    waiting: Vec<Mark<'s>>,
    /// How many keys were let through with no sign of what they are, and where the first of them start.
    skipped: usize,
    first_skipped: [Option<Mark<'s>>; NAMED_SKIPS],
    /// Whether any key was an enum's tag or resembled a field.
    related: bool,
    tags: Bits,
    /// The other branches' keys that were left out for being `null`.
    dropped: HashSet<String>,
}

/// How much is known about the rest of the object when a key is settled.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// Nothing, but the key was meant for no field whatever follows.
    Met,
    /// The object has ended.
    Ended,
    /// It has ended, and none of its keys had to do with the type.
    Unrelated,
}

impl KeyPolicy {
    /// What the options make of an object's own policy.
    pub(crate) fn under_options(self, at: &Context<'_>) -> Self {
        match (self, at.log.options.unknown_keys) {
            (Self::Skipped | Self::Passed, UnknownKeys::Refuse) => Self::Denied,
            _ => self,
        }
    }
}

impl<'s> UnknownMembers<'s> {
    pub(super) fn new(slots: &Slots<'_, '_, 's, impl Fields>, start: Mark<'s>) -> Self {
        Self {
            key_policy: slots.fields.key_policy(slots.at).under_options(slots.at),
            start,
            checkpoint: slots.at.log.checkpoint(),
            waiting: Vec::new(),
            skipped: 0,
            first_skipped: [None; NAMED_SKIPS],
            related: false,
            tags: Bits::default(),
            dropped: HashSet::new(),
        }
    }

    /// Takes the key that comes next and gives its field, or deals with the whole member if it has none.
    #[inline(never)]
    pub(super) fn meet(
        &mut self,
        slots: &mut Slots<'_, '_, 's, impl Fields>,
        source: &mut JsonSource<'s>,
    ) -> Outcome<Option<usize>> {
        let Slots { fields, at, .. } = *slots;
        let start = source.mark();
        if let KeyPolicy::Collected | KeyPolicy::AllCollected = self.key_policy {
            // Most keys of a map are plain data, and need not be copied to be looked at.
            let key = source.key()?;
            if at.find_tag(key).is_none()
                && fields.find(key).is_none()
                && !is_typo(key, fields, at)?
            {
                return self.keep(slots, source, start).map(|()| None);
            }
            source.rewind(start);
        }
        let key = &*source.lasting_key()?;
        if let Some(index) = fields.find(key) {
            return Ok(Some(index));
        }
        // The key is no field. It is an enum's tag, another branch's property, or unknown.
        if let Some(tag) = at.find_tag(key) {
            self.related = true;
            slots.absorb(tag.pass(source, at, &mut self.tags))?;
        } else if fields.branch_declares(key) {
            self.related = true;
            self.settle_branch_key(key, slots, source, start)?;
        } else if self.has_to_wait(key, slots, source)? {
            if self.waiting.len() == MAX_WAITING {
                return Err(Fault::TooComplex.into());
            }
            self.waiting.push(start);
            at.key("").skip(source)?;
            // Repairs are logged when the member is read again.
            source.take_repairs();
        } else {
            self.settle_key(key, slots, source, start, Stage::Met)?;
        }
        Ok(None)
    }

    /// Whether the other keys can change what becomes of this one, whose value comes next.
    fn has_to_wait(
        &mut self,
        key: &str,
        slots: &Slots<'_, '_, 's, impl Fields>,
        source: &mut JsonSource<'s>,
    ) -> Scan<bool> {
        let is_doubtful =
            if let KeyPolicy::Skipped | KeyPolicy::Denied | KeyPolicy::Passed = self.key_policy {
                let is_remark = Unknown {
                    key,
                    object: slots.written,
                    is_unrelated: false,
                }
                .is_remark(source)?;
                self.related |=
                    !is_remark && Key::new(key).resembled(slots.fields, &|_| true).is_some();
                !is_remark
            } else {
                // These objects have a use for every other key, so only a typo matters.
                is_typo(key, slots.fields, slots.at)?
            };
        // The skipped keys that can be listed stay in the order written.
        let is_listed = matches!(self.key_policy, KeyPolicy::Skipped | KeyPolicy::Allowed);
        Ok(is_doubtful || (is_listed && (1..MAX_NOTES).contains(&self.waiting.len())))
    }

    /// Deals with the keys that waited, now that all the fields are known.
    pub(super) fn settle(
        &mut self,
        slots: &mut Slots<'_, '_, 's, impl Fields>,
        source: &mut JsonSource<'s>,
    ) -> Outcome<()> {
        let end = source.mark();
        let can_refuse = matches!(self.key_policy, KeyPolicy::Skipped | KeyPolicy::Denied)
            && slots.fields.count() > 0;
        if can_refuse && slots.given == 0 && !self.related {
            self.settle_unrelated(slots, source)?;
        } else if !self.waiting.is_empty() {
            if matches!(self.key_policy, KeyPolicy::Skipped | KeyPolicy::Passed) {
                slots.find_nulls()?;
            }
            // In `{"is_dry_run": true, "dryRun": true}` the second key is recovered as `dry_run`. That field is then no
            // longer absent, which decides about the first key. So all recovery comes before any refusal.
            let exact = slots.present();
            let mut unrecovered = Vec::new();
            for start in std::mem::take(&mut self.waiting) {
                source.rewind(start);
                if !recover_key(slots, source, &exact)? {
                    unrecovered.push(start);
                }
                slots.at.spend(source.since(start))?;
            }
            for start in unrecovered {
                source.rewind(start);
                self.settle_key(&source.lasting_key()?, slots, source, start, Stage::Ended)?;
                slots.at.spend(source.since(start))?;
            }
        }
        source.rewind(end);
        Ok(())
    }

    /// `{"q": "x"}` is no call of a tool whose fields are all optional. Its keys were skipped in the hope of a
    /// field, so that is taken back and the object is read again.
    #[cold]
    fn settle_unrelated(
        &mut self,
        slots: &mut Slots<'_, '_, 's, impl Fields>,
        source: &mut JsonSource<'s>,
    ) -> Outcome<()> {
        slots.at.log.undo(self.checkpoint);
        self.skipped = 0;
        source.rewind(self.start);
        let mut members = source.open_object();
        while source.next_member(&mut members)? {
            let start = source.mark();
            self.settle_key(
                &source.lasting_key()?,
                slots,
                source,
                start,
                Stage::Unrelated,
            )?;
        }
        Ok(slots.at.spend(source.since(self.start))?)
    }

    /// Strict mode merges the branches of a root, which makes the model send `null` for the others' properties.
    fn settle_branch_key(
        &mut self,
        key: &str,
        slots: &mut Slots<'_, '_, 's, impl Fields>,
        source: &mut JsonSource<'s>,
        start: Mark<'s>,
    ) -> Outcome<()> {
        // `{"op": "add", "to": null}` loses `to`, if only the branch `move` has it.
        let drops_null =
            self.key_policy == KeyPolicy::Denied && slots.at.allows(RecoveryKind::NullAsAbsent);
        if !drops_null || source.peek()? != Kind::Null {
            return self.settle_key(key, slots, source, start, Stage::Met);
        }
        if self.dropped.contains(key) {
            return slots.absorb(slots.at.key(key).duplicate(source));
        }
        slots.at.key(key).recovered(RecoveryKind::NullAsAbsent);
        self.dropped.insert(key.to_owned());
        Ok(slots.at.skip(source)?)
    }

    /// Skips, keeps or reports the member at `start`, whose value comes next.
    fn settle_key(
        &mut self,
        key: &str,
        slots: &mut Slots<'_, '_, 's, impl Fields>,
        source: &mut JsonSource<'s>,
        start: Mark<'s>,
        stage: Stage,
    ) -> Outcome<()> {
        let Slots { fields, at, .. } = *slots;
        let mut facts = Facts::default();
        if stage == Stage::Met && action(self.key_policy, facts) == Action::Keep {
            return self.keep(slots, source, start);
        }
        let (of_sibling, rivals) = in_other_variants(key, fields, at);
        facts.for_sibling = if of_sibling {
            Some(held(source)?)
        } else {
            None
        };
        facts.of_rival = rivals != 0;
        facts.unrelated = stage == Stage::Unrelated && !key.starts_with('_');
        if stage != Stage::Met {
            let unknown = Unknown {
                key,
                object: slots.written,
                is_unrelated: facts.unrelated,
            };
            facts.meant = unknown.meant(source, &|index| slots.is_absent(index))?;
        }
        match action(self.key_policy, facts) {
            Action::Keep => self.keep(slots, source, start),
            Action::Skip => {
                if !of_sibling {
                    self.count_skip(start);
                }
                Ok(at.skip_member(key, self.key_policy == KeyPolicy::Allowed, source)?)
            }
            Action::Refuse => {
                at.count_against_trials(rivals);
                slots.absorb(Err(refuse(key, facts, fields, at)))?;
                Ok(at.key("").skip(source)?)
            }
        }
    }

    /// Hands the member at `start` to the map that takes the other keys.
    fn keep(
        &mut self,
        slots: &mut Slots<'_, '_, 's, impl Fields>,
        source: &mut JsonSource<'s>,
        start: Mark<'s>,
    ) -> Outcome<()> {
        if self.key_policy != KeyPolicy::Collected {
            self.count_skip(start);
        }
        source.rewind(start);
        let outcome = (slots.fill)(
            REST,
            source,
            &slots.at.with_level(slots.fields.level_of_others()).as_map(),
        );
        slots.absorb(outcome)
    }

    fn count_skip(&mut self, start: Mark<'s>) {
        if let Some(place) = self.first_skipped.get_mut(self.skipped) {
            *place = Some(start);
        }
        self.skipped += 1;
    }

    /// Names the keys that were let through, one of which may have been meant for a field that is missing.
    #[cold]
    pub(super) fn hint_for_missing(&self, source: &mut JsonSource<'s>) -> Scan<Option<Hint>> {
        let end = source.mark();
        let mut keys = Vec::new();
        for start in self.first_skipped.into_iter().take(self.skipped).flatten() {
            source.rewind(start);
            keys.push(shown_key(source.key()?).into_owned());
        }
        source.rewind(end);
        Ok((!keys.is_empty()).then(|| Hint::skipped(&keys, self.skipped)))
    }
}

fn is_typo(key: &str, fields: &impl Fields, at: &Context<'_>) -> Scan<bool> {
    at.spend(cost_of_search(key, fields, fields.free_of_charge()))?;
    Ok(fields.find_near(key, |_| true).is_some())
}

/// Reads the member as the one field, not among the `exact` ones, that its key is loosely equal to.
fn recover_key(
    slots: &mut Slots<'_, '_, '_, impl Fields>,
    source: &mut JsonSource<'_>,
    exact: &Bits,
) -> Outcome<bool> {
    let is_eligible = |index| !exact.contains(index) && slots.fields.recovers_key(index);
    let key = source.key()?;
    let Some(index) = slots.fields.find_loosely(key, is_eligible) else {
        return Ok(false);
    };
    let member = slots.fields.member(index);
    // `-A` is another flag than `-a`, but `Id` is `id`.
    let is_word =
        key.len() > 1 && key.starts_with(char::is_alphabetic) && key.ends_with(char::is_alphabetic);
    let is_other = !is_word && loosely_equal(key, member.name) && case_matters(key, member.name);
    if is_other
        || !slots
            .at
            .with_level(member.key_level)
            .allows(RecoveryKind::KeyCase)
    {
        return Ok(false);
    }
    slots.at.key(member.name).recovered(RecoveryKind::KeyCase);
    slots.read(index, member, source).map(|()| true)
}
