//! An object's properties, as the reader of records asks about them.

use crate::dynamic::model::{Branch, Choice, Model, Object};
use crate::json::Scan;
use crate::parsed::RecoveryKind;
use crate::read::{Blank, Context, Fields, KeyPolicy, Member};
use crate::support::names::{Names, cost_of_search, loosely_equal};

pub(super) struct Properties<'a> {
    pub(super) model: &'a Model,
    pub(super) object: &'a Object,
    /// The choice of which the object is one branch.
    pub(super) choice: &'a Choice,
}

/// A property is looked for through this many arrays, since one may hold itself.
const MAX_ARRAYS: usize = 4;

impl Model {
    /// Whether an object of this choice, or one in its arrays, has `key` as a property, up to case and separators.
    fn has_in_items(
        &self,
        choice: &Choice,
        key: &str,
        arrays: usize,
        at: &Context<'_>,
    ) -> Scan<bool> {
        at.spend(1 + choice.branches.len())?;
        for object in self.objects(choice) {
            at.spend(1 + cost_of_search(key, &object.names))?;
            if object.names.names().any(|name| loosely_equal(key, name)) {
                return Ok(true);
            }
        }
        if arrays >= MAX_ARRAYS {
            return Ok(false);
        }
        for &branch in &choice.branches {
            let Branch::Array(array) = &self.branches[branch] else {
                continue;
            };
            for &item in array.prefix.iter().chain([&array.rest]) {
                if self.has_in_items(&self.choices[item], key, arrays + 1, at)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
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
        let name = self.name(index);
        let literal = &property.literal;
        let may_drop_null = !property.is_required;
        Member {
            name,
            literal,
            rules: None,
            level: None,
            key_level: None,
            verbatim: false,
            may_drop_null,
        }
    }

    /// `{"limit": null}` for an optional integer is read as `{}`. If the schema accepts `null`, it is passed on.
    fn drops_null(&self, index: usize, at: &Context<'_>) -> bool {
        let choice = &self.model.choices[self.object.properties[index].choice];
        let drops = !choice.takes_null && at.allows(RecoveryKind::NullAsAbsent);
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
        self.object
            .required
            .iter()
            .copied()
            .filter(move |&index| test(index))
    }

    #[inline]
    fn key_policy(&self, _: &Context<'_>) -> KeyPolicy {
        self.object.key_policy
    }

    fn find_below(&self, key: &str, at: &Context<'_>) -> Scan<Option<usize>> {
        for (index, property) in self.object.properties.iter().enumerate() {
            if self
                .model
                .has_in_items(&self.model.choices[property.choice], key, 0, at)?
            {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn blank(&self, index: usize) -> Option<Blank> {
        let property = &self.object.properties[index];
        match self.model.choices[property.choice].takes_null {
            true => Some(Blank::Null),
            false => (!property.is_required).then_some(Blank::LeftOut),
        }
    }

    /// Where the schema itself allows `dryRun`, taking it for an optional `dry_run` would change a valid call.
    fn recovers_key(&self, index: usize) -> bool {
        self.object.key_policy != KeyPolicy::AllCollected || self.is_required(index)
    }

    fn branch_declares(&self, key: &str) -> bool {
        self.choice.keys.find(key).is_some()
    }
}
