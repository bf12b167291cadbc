//! An object's properties, as the reader of records asks about them.

use crate::data::RecoveryKind;
use crate::dynamic::model::{Model, Object, Place};
use crate::read::{Context, Fields, Member, Others};
use crate::support::names::Names;

pub(super) struct Properties<'a> {
    pub(super) model: &'a Model,
    pub(super) object: &'a Object,
    /// The place of which the object is one form.
    pub(super) place: &'a Place,
}

impl Names for Properties<'_> {
    #[inline]
    fn count(&self) -> usize {
        self.object.properties.len()
    }

    #[inline]
    fn name(&self, index: usize) -> &str {
        self.object.names.name(index)
    }

    #[inline]
    fn find(&self, written: &str) -> Option<usize> {
        self.object.names.find(written)
    }
}

impl Fields for Properties<'_> {
    #[inline(always)]
    fn member(&self, index: usize) -> Member<'_> {
        let property = &self.object.properties[index];
        let (name, literal, may_drop_null) = (self.name(index), &property.literal, !property.is_required);
        Member { name, literal, rules: None, level: None, key_level: None, may_drop_null }
    }

    fn drops_null(&self, index: usize, at: &Context<'_>) -> bool {
        let place = &self.model.places[self.object.properties[index].place];
        let drops = !place.takes_null && at.allows(RecoveryKind::NullAsAbsent);
        if drops {
            at.recovered(RecoveryKind::NullAsAbsent);
        }
        drops
    }

    #[inline]
    fn is_required(&self, index: usize) -> bool {
        self.object.properties[index].is_required
    }

    #[inline]
    fn required_among(&self, test: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
        self.object.required.iter().copied().filter(move |&index| test(index))
    }

    #[inline]
    fn others(&self, _: &Context<'_>) -> Others {
        self.object.others
    }

    /// Where the schema itself allows `dryRun`, taking it for an optional `dry_run` would change a valid call.
    fn recovers_key(&self, index: usize) -> bool {
        self.object.others != Others::AllCollected || self.is_required(index)
    }

    fn free_of_charge(&self) -> usize {
        64
    }

    fn branch_declares(&self, key: &str) -> bool {
        self.place.branch_keys.contains(key)
    }
}
