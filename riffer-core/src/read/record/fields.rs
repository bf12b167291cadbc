//! What the reader of an object needs to know about its declared keys.

use crate::json::{LiteralKey, Scan};
use crate::options::Recover;
use crate::parsed::RecoveryKind;
use crate::read::Context;
use crate::shape::{Record, Rules, UnknownFields};
use crate::support::names::{Names, loosely_equal};

/// What an object says about the keys that it does not declare.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum KeyPolicy {
    /// A derived type says nothing, so the options decide whether they are refused or skipped.
    Unstated,
    /// A run-time schema says nothing, so the options decide whether they are refused or passed on.
    Passed,
    /// `allow_unknown_fields`.
    Allowed,
    /// `deny_unknown_fields`, or `"additionalProperties": false`.
    Denied,
    /// A flattened map takes them, or a run-time schema allows them in so many words.
    AllCollected,
}

/// A derived type answers from its [`Record`], and a schema known at run time from its `properties`.
pub(crate) trait Fields: Names {
    fn member(&self, index: usize) -> Member<'_>;

    /// Whether `null` for this field means that it was left out. It is asked only if the member `may_drop_null`.
    fn drops_null(&self, index: usize, at: &Context<'_>) -> bool;

    fn is_required(&self, index: usize) -> bool;

    /// The numbers of the fields that pass `test` and may not be left out.
    #[inline]
    fn required_among(&self, test: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
        (0..self.count()).filter(move |&index| test(index) && self.is_required(index))
    }

    /// What becomes of the keys that are no field.
    fn key_policy(&self, at: &Context<'_>) -> KeyPolicy;

    /// The field that holds a struct, or structs in an array, with a field that is `key` up to case and separators.
    fn find_below(&self, key: &str, at: &Context<'_>) -> Scan<Option<usize>>;

    /// What an empty string can be taken for, if the field is optional.
    fn blank(&self, index: usize) -> Option<Blank>;

    /// Whether the level of any field lets a key in another case be taken for it.
    fn may_recover_keys(&self, at: &Context<'_>) -> bool {
        at.allows(RecoveryKind::KeyCase)
    }

    /// Whether `null` says something else for this field than leaving it out.
    fn null_has_meaning(&self, _index: usize) -> bool {
        false
    }

    /// Whether a key in another case may be taken for this field.
    fn recovers_key(&self, _index: usize) -> bool {
        true
    }

    /// Whether another branch of a run-time schema declares this key for the same object.
    fn branch_declares(&self, _key: &str) -> bool {
        false
    }

    /// The recovery level that is set for the values of those keys.
    fn level_of_others(&self) -> Option<Recover> {
        None
    }
}

/// How an optional field is given no value.
#[derive(Clone, Copy)]
pub(crate) enum Blank {
    Null,
    LeftOut,
}

/// One declared key.
#[derive(Clone, Copy)]
pub(crate) struct Member<'a> {
    pub(crate) name: &'a str,
    pub(crate) literal: &'a LiteralKey,
    pub(crate) rules: Option<&'a Rules<'a>>,
    /// The recovery level that is set for its value.
    pub(crate) level: Option<Recover>,
    /// The recovery level that is set for its key, by a flattened struct that owns it.
    pub(crate) key_level: Option<Recover>,
    pub(crate) verbatim: bool,
    pub(crate) may_drop_null: bool,
}

impl Fields for Record {
    #[inline(always)]
    fn member(&self, index: usize) -> Member<'_> {
        let (field, key_level) = self.field(index);
        let level = field.level.or(key_level);
        let may_drop_null = field.has_default && !field.is_required();
        Member {
            name: field.name,
            literal: &field.literal,
            rules: field.rules,
            level,
            key_level,
            verbatim: field.verbatim,
            may_drop_null,
        }
    }

    fn drops_null(&self, index: usize, _: &Context<'_>) -> bool {
        !self.field(index).0.shape.takes_null()
    }

    #[inline(always)]
    fn is_required(&self, index: usize) -> bool {
        self.field(index).0.is_required()
    }

    #[inline]
    fn key_policy(&self, at: &Context<'_>) -> KeyPolicy {
        match self.unknown_keys().or(at.unknown_keys) {
            _ if self.rest().is_some() => KeyPolicy::AllCollected,
            Some(UnknownFields::Allowed) => KeyPolicy::Allowed,
            Some(UnknownFields::Denied) => KeyPolicy::Denied,
            None => KeyPolicy::Unstated,
        }
    }

    /// A flattened struct may have a level of its own.
    fn may_recover_keys(&self, at: &Context<'_>) -> bool {
        at.allows(RecoveryKind::KeyCase)
            || (0..self.count()).any(|index| self.field(index).1.is_some())
    }

    fn find_below(&self, key: &str, _: &Context<'_>) -> Scan<Option<usize>> {
        let is_spelled = |name: &str| loosely_equal(key, name);
        Ok(
            (0..self.count())
                .find(|&index| self.field(index).0.shape.any_key_in_items(&is_spelled)),
        )
    }

    fn null_has_meaning(&self, index: usize) -> bool {
        let (field, _) = self.field(index);
        field.has_default && (field.default)().differs_from_null
    }

    fn blank(&self, index: usize) -> Option<Blank> {
        self.field(index)
            .0
            .shape
            .resolved()
            .is_option()
            .then_some(Blank::Null)
    }

    fn level_of_others(&self) -> Option<Recover> {
        self.rest()?.1
    }
}
