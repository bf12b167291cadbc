//! Keys that are no field: which are recovered, which are errors and which are safe to skip.
//!
//! The answer often depends on which fields turn out to be absent, so such a key is skipped when it is met and
//! read again once the object has ended.

use super::REST;
use super::fate::{Facts, Fate, Others, Refusal, fate};
use super::fields::Fields;
use super::log::MAX_NOTES;
use super::scope::Scope;
use super::slots::Slots;
use super::wrapper::{holds_a_field, is_wrapper_name};
use crate::data::RecoveryKind;
use crate::error::{Allowed, Hint, Problem, cut_name};
use crate::json::{Fault, Kind, Mark, Scan, Source};
use crate::shape::Variant;
use crate::support::bits::Bits;
use crate::support::names::near_miss;

/// No real object has this many keys that each resemble a field, and each one takes memory.
const MAX_WAITING: usize = 16_384;

#[derive(Default)]
pub(super) struct Strays<'s> {
    /// Where the keys start that have to wait for the object's end.
    waiting: Vec<Mark<'s>>,
    /// How many more waited that resemble nothing, beyond those that any list could show.
    overflow: usize,
    /// Whether any key was an enum's tag or came near a field.
    related: bool,
    tags: Bits,
}

impl<'s> Strays<'s> {
    /// Deals with the member that comes next, whose key is no field.
    pub(super) fn meet(&mut self, reader: &mut Slots<'_, '_, impl Fields>, source: &mut Source<'s>) -> Scan<()> {
        let (at, record, start) = (reader.at, reader.fields, source.mark());
        let key = source.key()?;
        if let Some(tag) = at.find_tag(key) {
            self.related = true;
            return reader.absorb(tag.pass(source, at, &mut self.tags));
        }
        let near = record.find_near(key, |_| true).is_some();
        self.related |= near;
        let doubtful = near || (at.is_root() && is_wrapper_name(key));
        let settled = record.others() != Others::Skipped
            || (reader.given > 0 && self.waiting.is_empty())
            || reader.rivals(key).next().is_some();
        if settled && !doubtful {
            source.rewind(start);
            return reader.settle_key(source, true);
        }
        match self.waiting.len() {
            MAX_WAITING.. if doubtful => return Err(Fault::TooComplex),
            MAX_NOTES.. if !doubtful => self.overflow += 1,
            _ => self.waiting.push(start),
        }
        at.key("").skip(source)?;
        // Repairs are logged when the member is read again.
        source.take_repairs();
        Ok(())
    }

    /// Deals with the keys that waited, now that all the fields are known.
    pub(super) fn settle(self, reader: &mut Slots<'_, '_, impl Fields>, source: &mut Source<'s>) -> Scan<()> {
        let end = source.mark();
        let related = self.related || reader.given > 0 || reader.fields.count() == 0;
        // A field that is recovered is no longer absent, so all recovery comes before any near miss.
        let mut exact = Bits::default();
        for index in 0..reader.fields.count() {
            exact.replace(index, !reader.is_absent(index));
        }
        let mut unrecovered = Vec::new();
        for start in self.waiting {
            source.rewind(start);
            if !reader.recover_key(source, &exact)? {
                unrecovered.push(start);
            }
            reader.at.log.spend(source.since(start))?;
        }
        for start in unrecovered {
            source.rewind(start);
            reader.settle_key(source, related)?;
            reader.at.log.spend(source.since(start))?;
        }
        if !related {
            (0..self.overflow).for_each(|_| reader.at.log.issue(None));
        }
        source.rewind(end);
        Ok(())
    }
}

impl<'r, F: Fields> Slots<'r, '_, F> {
    /// Reads the member as the one field, absent from `exact`, that its key is loosely equal to.
    fn recover_key(&mut self, source: &mut Source<'_>, exact: &Bits) -> Scan<bool> {
        let key = source.key()?;
        let Some(index) = self.fields.find_loosely(key, |index| !exact.contains(index)) else { return Ok(false) };
        let member = self.fields.member(index);
        if !self.at.with_level(member.key_level).allows(RecoveryKind::KeyCase) {
            return Ok(false);
        }
        self.at.key(member.name).recovered(RecoveryKind::KeyCase);
        self.read(index, member, source).map(|()| true)
    }

    /// Reports the member that comes next, hands it to the flattened map, or ignores it. `related` says whether
    /// any key of the object has to do with the type.
    fn settle_key(&mut self, source: &mut Source<'_>, related: bool) -> Scan<()> {
        let (at, start) = (self.at, source.mark());
        let key = source.key()?;
        let near = self.fields.find_near(key, |index| self.is_absent(index));
        let wrapper = at.is_root() && is_wrapper_name(key);
        let of_sibling = at
            .scopes()
            .any(|scope| scope.tag_name().is_some() && Variant::any_key(scope.variants, &|name| name == key));
        let of_rival = self.rivals(key).next().is_some();
        // Trying the variants of an untagged enum comes through here, and must not allocate.
        let mut buffer = [0; 256];
        let key = copy(cut_name(key), &mut buffer);
        let (is_null, wraps) = (source.peek()? == Kind::Null, wrapper && holds_a_field(source, at, self.fields)?);

        let refusal =
            match fate(self.fields.others(), Facts { near, wraps, of_sibling, of_rival, unrelated: !related, is_null })
            {
                Fate::Skip => return at.key(key).ignore(source),
                Fate::Keep => {
                    source.rewind(start);
                    let outcome = (self.fill)(REST, source, &at.with_level(self.fields.level_of_others()));
                    return self.absorb(outcome);
                }
                Fate::Refuse(refusal) => refusal,
            };
        for trial in self.rivals(key).filter_map(Scope::as_trial) {
            trial.skipped.set(trial.skipped.get() + 1);
        }
        at.key(key).report_with(wraps.then_some(Hint::Unwrap), || match refusal {
            Refusal::NearMiss(field) => Problem::NearMiss(self.fields.name(field).into()),
            Refusal::Wrapper | Refusal::Unknown => {
                let tags = at.scopes().filter_map(Scope::tag_name).map(|tag| -> &str { tag });
                Problem::UnknownField(Allowed::names(tags.chain(self.fields.names())))
            }
        });
        self.valid = false;
        at.key(key).skip(source)
    }

    /// The enclosing untagged enums in which another variant declares `key` or something near it.
    fn rivals(&self, key: &str) -> impl Iterator<Item = &'r Scope<'r>> {
        let is_rival =
            move |name| near_miss(key, name) && self.fields.find(name).is_none() && self.at.find_tag(name).is_none();
        self.at.scopes().filter(move |scope| scope.as_trial().is_some() && Variant::any_key(scope.variants, &is_rival))
    }
}

/// Frees a key that was cut to 64 characters from its borrow of the source.
fn copy<'b>(key: &str, buffer: &'b mut [u8; 256]) -> &'b str {
    let bytes = &mut buffer[..key.len()];
    bytes.copy_from_slice(key.as_bytes());
    std::str::from_utf8(bytes).unwrap_or_default()
}
