//! The object that is being read, and what can be learned by looking ahead in it.

use std::cell::OnceCell;

use super::fields::{Fields, KeyPolicy};
use crate::error::Path;
use crate::json::{Bookmark, JsonSource, Kind, Scan};
use crate::parsed::RecoveryKind;
use crate::read::context::{Context, Enclosing};
use crate::support::bits::Bits;
use crate::support::names::{case_matters, cost_of_search, loosely_equal};

pub(super) struct OpenObject<'a, 's, F> {
    pub(super) fields: &'a F,
    pub(super) at: &'a Context<'a>,
    start: Bookmark<'s>,
    /// The object is looked through once, and only if a mistake raises a question.
    given: OnceCell<Given>,
}

/// The fields that have a value other than `null`, anywhere in the object.
#[derive(Default)]
struct Given {
    by_name: Bits,
    in_another_case: Bits,
}

impl<'a, 's, F: Fields> OpenObject<'a, 's, F> {
    /// The object that comes next.
    #[inline]
    pub(super) fn new(fields: &'a F, at: &'a Context<'a>, source: &JsonSource<'s>) -> Self {
        Self {
            fields,
            at,
            start: source.bookmark(),
            given: OnceCell::new(),
        }
    }

    /// The field that `key` is recovered as: `dryRun` is `dry_run` at `Lossless`, unless `dry_run` is there too.
    pub(super) fn recover_key(&self, key: &str) -> Scan<Option<usize>> {
        match self.field_in_another_case(key)? {
            Some(index) if !self.given()?.by_name.contains(index) => Ok(Some(index)),
            _ => Ok(None),
        }
    }

    pub(super) fn field_in_another_case(&self, key: &str) -> Scan<Option<usize>> {
        let Self { fields, at, .. } = *self;
        if !fields.may_recover_keys(at) || fields.branch_declares(key) {
            return Ok(None);
        }
        at.spend(cost_of_search(key, fields))?;
        let found = fields.find_loosely(key, |index| fields.recovers_key(index));
        Ok(found.filter(|&index| {
            let member = fields.member(index);
            // `-A` is another flag than `-a`, but `Id` is `id`.
            let is_word = key.len() > 1
                && key.starts_with(char::is_alphabetic)
                && key.ends_with(char::is_alphabetic);
            let is_other =
                !is_word && loosely_equal(key, member.name) && case_matters(key, member.name);
            !is_other
                && at
                    .with_level(member.key_level)
                    .allows(RecoveryKind::KeyCase)
        }))
    }

    /// Tells for a field's number whether the object has no value for it.
    pub(super) fn absence(&self) -> Scan<impl Fn(usize) -> bool> {
        let given = self.given()?;
        Ok(|index| !given.by_name.contains(index) && !given.in_another_case.contains(index))
    }

    fn given(&self) -> Scan<&Given> {
        if let Some(given) = self.given.get() {
            return Ok(given);
        }
        let mut source = self.start.open();
        let start = source.mark();
        let mut given = Given::default();
        // Text that is broken further on is reported when the reading comes to it.
        _ = self.look_through(&mut source, &mut given);
        self.at.spend(source.since(start))?;
        Ok(self.given.get_or_init(|| given))
    }

    fn look_through(&self, source: &mut JsonSource<'s>, given: &mut Given) -> Scan<()> {
        let mut members = source.open_object();
        while source.next_member(&mut members)? {
            let key = source.key()?;
            let (index, bits) = match self.fields.find(key) {
                None => (self.field_in_another_case(key)?, &mut given.in_another_case),
                exact => (exact, &mut given.by_name),
            };
            if let Some(index) = index
                && source.peek()? != Kind::Null
            {
                bits.replace(index, true);
            }
            self.at.skip(source)?;
        }
        Ok(())
    }
}

impl<F: Fields> Enclosing for OpenObject<'_, '_, F> {
    fn has_field(&self, key: &str) -> bool {
        self.fields
            .first_match(0, &|_| true, &|name| loosely_equal(key, name))
            .is_some()
    }

    fn absent_field(&self, key: &str) -> Scan<Option<&str>> {
        self.at.spend(cost_of_search(key, self.fields))?;
        let Some(index) = self
            .fields
            .find(key)
            .or_else(|| self.fields.find_loosely(key, |_| true))
        else {
            return Ok(None);
        };
        Ok(self.absence()?(index).then(|| self.fields.name(index)))
    }

    fn allows_unknown_keys(&self) -> bool {
        self.fields.key_policy(self.at) == KeyPolicy::Allowed
    }

    fn path(&self) -> Path {
        self.at.path()
    }
}
