//! What a variant's reader has to know about the enums that share its JSON value.
//!
//! In `{"type": "move", "to": "b"}` the enum reads `type`, and then the variant reads the same object. Its scope tells
//! it that `type` is no unknown key.

use std::cell::Cell;

use crate::support::names::loosely_equal;

pub(super) struct Scope<'a> {
    pub(super) outer: Option<&'a Scope<'a>>,
    pub(super) role: Role<'a>,
}

pub(super) enum Role<'a> {
    /// The object holds the enum's tag, which is none of the variant's business.
    Tag { name: &'static str, miscased: bool },
    /// A variant is being tried, and the reading may be taken back. If the value has another JSON type, that is noted
    /// here and the value is left unread.
    Trial { wrong_type: &'a Cell<bool> },
}

impl Scope<'_> {
    /// The tags of this scope and of those around it, the innermost first, and whether each key is miscased.
    fn tag_keys(&self) -> impl Iterator<Item = (&'static str, bool)> {
        std::iter::successors(Some(self), |scope| scope.outer).filter_map(|scope| {
            match scope.role {
                Role::Tag { name, miscased } => Some((name, miscased)),
                Role::Trial { .. } => None,
            }
        })
    }

    pub(super) fn tags<'n>(&self) -> impl Iterator<Item = &'n str> {
        self.tag_keys().map(|(name, _)| name)
    }

    /// The tag that `key` stands for, and its position among the tags.
    pub(super) fn find_tag(&self, key: &str) -> Option<(usize, &'static str)> {
        let mut tags = self.tag_keys().enumerate();
        let (position, (name, _)) = tags
            .find(|&(_, (name, miscased))| key == name || (miscased && loosely_equal(key, name)))?;
        Some((position, name))
    }
}
