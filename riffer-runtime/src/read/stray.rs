//! Keys that are no field: gathers the facts about each, and acts on its [`fate`].
//!
//! In `{"dryRun": true, "dry_run": false}` the first key is only noise, and without the second it is a mistake.
//! So a key that resembles a field is passed over when it is met, and read again once the object has ended.

use super::fate::{Facts, Fate, Held, Others, fate};
use super::fields::Fields;
use super::likeness::{Likeness, is_unlike, resembled};
use super::log::{Checkpoint, MAX_NOTES};
use super::slots::Slots;
use super::wrapper::{holds_a_field, is_wrapper_name};
use super::{Context, Outcome, REST};
use crate::data::RecoveryKind;
use crate::error::{Allowed, Hint, Problem, cut_name};
use crate::json::{Fault, Kind, Mark, Scan, Source};
use crate::support::bits::Bits;
use crate::support::names::{loosely_equal, near_miss};

/// No real object has this many keys that each resemble a field, and each one takes memory.
const MAX_WAITING: usize = 16_384;
/// How many skipped keys the hint for a missing field names.
const NAMED_SKIPS: usize = 4;

pub(super) struct Strays<'s> {
    others: Others,
    /// Where the object starts, and the log before its first stray key.
    start: (Mark<'s>, Checkpoint),
    /// How many stray keys were met.
    count: usize,
    /// Where the keys start that have to wait for the object's end.
    waiting: Vec<Mark<'s>>,
    /// How many keys were let through, and where the first of them start.
    skipped: (usize, [Option<Mark<'s>>; NAMED_SKIPS]),
    /// Whether any key was an enum's tag or resembled a field.
    related: bool,
    tags: Bits,
}

/// How much is known about the rest of the object when a key is settled.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// Nothing, but the key resembles no field.
    Met,
    /// The object has ended.
    Ended,
    /// It has ended, and none of its keys had to do with the type.
    Unrelated,
}

impl<'s> Strays<'s> {
    pub(super) fn new(slots: &Slots<'_, '_, impl Fields>, object: Mark<'s>) -> Self {
        let (others, start) = (slots.fields.others(slots.at), (object, slots.at.log.checkpoint()));
        let (waiting, skipped, tags) = Default::default();
        Self { others, start, count: 0, waiting, skipped, related: false, tags }
    }

    /// Takes the key that comes next and gives its field, or deals with the whole member if it has none.
    #[inline(never)]
    pub(super) fn meet(
        &mut self,
        slots: &mut Slots<'_, '_, impl Fields>,
        source: &mut Source<'s>,
    ) -> Outcome<Option<usize>> {
        let (at, start) = (slots.at, source.mark());
        let key = source.key()?;
        if let Some(index) = slots.fields.find(key) {
            return Ok(Some(index));
        }
        // Most stray keys are remarks such as `reason`, about which there is nothing more to know.
        let is_remark = at.scope.is_none() && self.waiting.is_empty() && fate(self.others, Facts::NONE) == Fate::Skip;
        if is_remark && is_unlike(key, slots.fields) && !(at.is_root() && is_wrapper_name(key, at)) {
            at.key(key).list_ignored();
            self.count += 1;
            self.note_skip(start);
            at.skip_member(source, start)?;
        } else {
            source.rewind(start);
            self.meet_stray(slots, source)?;
        }
        Ok(None)
    }

    fn meet_stray(&mut self, slots: &mut Slots<'_, '_, impl Fields>, source: &mut Source<'s>) -> Outcome<()> {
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
        slots.pay_for_search(key)?;
        let resembles = resembled(key, slots.fields, |_| true)
            .is_some_and(|(likeness, _)| likeness == Likeness::Typo || self.others != Others::Collected);
        self.related |= resembles;
        let doubtful = resembles || (at.is_root() && is_wrapper_name(key, at));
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
    pub(super) fn settle(&mut self, slots: &mut Slots<'_, '_, impl Fields>, source: &mut Source<'s>) -> Outcome<()> {
        let end = source.mark();
        let can_refuse = matches!(self.others, Others::Skipped | Others::Denied) && slots.fields.count() > 0;
        if can_refuse && slots.given == 0 && !self.related {
            self.settle_unrelated(slots, source)?;
        } else if !self.waiting.is_empty() {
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
    fn settle_unrelated(&mut self, slots: &mut Slots<'_, '_, impl Fields>, source: &mut Source<'s>) -> Outcome<()> {
        let (object, checkpoint) = self.start;
        slots.at.log.undo(checkpoint);
        self.skipped = Default::default();
        source.rewind(object);
        let mut members = source.open_object();
        while source.next_member(&mut members)? {
            self.settle_key(slots, source, Stage::Unrelated)?;
        }
        Ok(slots.at.spend(source.since(object))?)
    }

    /// Strict mode merges the branches of a root, which makes the model send `null` for the others' properties.
    fn settle_branch_key(&mut self, slots: &mut Slots<'_, '_, impl Fields>, source: &mut Source<'s>) -> Outcome<()> {
        self.related = true;
        let (start, key) = (source.mark(), source.key()?.to_owned());
        if self.others == Others::Denied && slots.at.allows(RecoveryKind::NullAsAbsent) && source.peek()? == Kind::Null
        {
            slots.at.key(&key).recovered(RecoveryKind::NullAsAbsent);
            return Ok(source.null()?);
        }
        source.rewind(start);
        self.settle_key(slots, source, Stage::Met)
    }

    /// Skips, keeps or reports the member that comes next.
    fn settle_key(
        &mut self,
        slots: &mut Slots<'_, '_, impl Fields>,
        source: &mut Source<'s>,
        stage: Stage,
    ) -> Outcome<()> {
        let (at, fields, start) = (slots.at, slots.fields, source.mark());
        let key = source.key()?;
        let like = if stage == Stage::Ended { resembled(key, fields, |index| slots.is_absent(index)) } else { None };
        let is_other = |name: &str| fields.find(name).is_none() && at.find_tag(name).is_none();
        let of_sibling = at.sibling_declares(&|name| loosely_equal(key, name) && is_other(name));
        let rivals = at.rivals(&|name| near_miss(key, name) && is_other(name));
        let is_wrapper = stage != Stage::Met && at.is_root() && is_wrapper_name(key, at);
        let unrelated = stage == Stage::Unrelated && !key.starts_with('_');
        // Trying the variants of an untagged enum comes through here, and must not allocate.
        let mut buffer = [0; 256];
        let key = copy(cut_name(key), &mut buffer);

        let wraps = is_wrapper && holds_a_field(source, at, fields)?;
        let for_sibling = if of_sibling { Some(held(source)?) } else { None };
        let likeness = like.map(|(likeness, _)| likeness);
        let fate = fate(self.others, Facts { likeness, wraps, for_sibling, of_rival: rivals != 0, unrelated });
        if fate != Fate::Refuse && for_sibling.is_none() && self.others != Others::Collected {
            self.note_skip(start);
        }
        match fate {
            Fate::Skip => {
                at.key(key).list_ignored();
                Ok(at.skip_member(source, start)?)
            }
            Fate::Keep => {
                source.rewind(start);
                let outcome = (slots.fill)(REST, source, &at.with_level(fields.level_of_others()));
                slots.absorb(outcome)
            }
            Fate::Refuse => {
                at.count_against_trials(rivals);
                let is_alone = stage != Stage::Met && self.count == 1 && slots.given == 0;
                let hint = match likeness {
                    _ if wraps || (is_alone && at.keeps_issues() && holds_a_field(source, at, fields)?) => {
                        unwrap_hint(at)
                    }
                    Some(Likeness::Path) => Some(Hint::Nest),
                    None if of_sibling => Some(Hint::OtherVariant),
                    _ => None,
                };
                slots.absorb(Err(at.key(key).report_with(hint, || match like {
                    Some((_, index)) => Problem::NearMiss(fields.name(index).into()),
                    None => Problem::UnknownField(Allowed::names(at.tags().chain(fields.names()), key)),
                })))?;
                Ok(at.key(key).skip(source)?)
            }
        }
    }

    fn note_skip(&mut self, start: Mark<'s>) {
        let (count, first) = &mut self.skipped;
        if let Some(place) = first.get_mut(*count) {
            *place = Some(start);
        }
        *count += 1;
    }

    /// What a missing field's issue says about the keys that were let through, one of which may have been meant.
    #[cold]
    pub(super) fn hint_for_missing(
        &self,
        slots: &Slots<'_, '_, impl Fields>,
        source: &mut Source<'s>,
    ) -> Scan<Option<Hint>> {
        let (end, mut keys) = (source.mark(), Vec::new());
        let mut wraps = false;
        for start in self.skipped.1.into_iter().flatten() {
            source.rewind(start);
            keys.push(cut_name(source.key()?).to_owned());
            wraps = self.count == 1 && slots.given == 0 && holds_a_field(source, slots.at, slots.fields)?;
        }
        source.rewind(end);
        Ok(if wraps { unwrap_hint(slots.at) } else { (!keys.is_empty()).then(|| Hint::skipped(&keys, self.skipped.0)) })
    }
}

/// Reads the member as the one field, not among the `exact` ones, that its key is loosely equal to.
fn recover_key(slots: &mut Slots<'_, '_, impl Fields>, source: &mut Source<'_>, exact: &Bits) -> Outcome<bool> {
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

fn unwrap_hint(at: &Context<'_>) -> Option<Hint> {
    Some(if at.is_root() { Hint::Unwrap } else { Hint::UnwrapInner })
}

/// What the value that comes next amounts to. Nothing is consumed.
fn held(source: &mut Source<'_>) -> Scan<Held> {
    let start = source.mark();
    let is_placeholder = match source.peek()? {
        Kind::Null => return Ok(Held::Null),
        Kind::Boolean => !source.boolean()?,
        Kind::Integer | Kind::Number => source.number()?.to_float() == 0.0,
        Kind::String => source.string()?.is_empty(),
        Kind::Array => {
            let mut items = source.open_array();
            !source.next_item(&mut items)?
        }
        Kind::Object => {
            let mut members = source.open_object();
            !source.next_member(&mut members)?
        }
    };
    source.rewind(start);
    Ok(if is_placeholder { Held::Placeholder } else { Held::Data })
}

/// Frees a key that was cut to 64 characters from its borrow of the source.
fn copy<'b>(key: &str, buffer: &'b mut [u8; 256]) -> &'b str {
    let bytes = &mut buffer[..key.len()];
    bytes.copy_from_slice(key.as_bytes());
    std::str::from_utf8(bytes).unwrap_or_default()
}
