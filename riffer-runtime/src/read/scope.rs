//! What the enums that enclose a value, and share its JSON, need from whoever reads it.

use std::cell::Cell;

use super::{Context, Outcome};
use crate::json::Source;
use crate::shape::Variant;
use crate::support::bits::Bits;
use crate::support::names::loosely_equal;

pub(super) struct Scope<'a> {
    outer: Option<&'a Scope<'a>>,
    /// All the variants of the enum, one of which is being read.
    pub(super) variants: &'static [Variant],
    pub(super) role: Role,
}

pub(super) enum Role {
    /// The object holds the enum's tag, which is none of the variant's business.
    Tag { name: &'static str, miscased: bool },
    /// The reading may be taken back.
    Trial(Trial),
}

#[derive(Default)]
pub(super) struct Trial {
    /// The value has another JSON type. It is then left unread.
    pub(super) wrong_type: Cell<bool>,
    /// How many keys that another variant declares were skipped.
    pub(super) skipped: Cell<usize>,
}

impl<'a> Scope<'a> {
    pub(super) fn tag(at: &Context<'a>, variants: &'static [Variant], name: &'static str, miscased: bool) -> Self {
        Self { outer: at.scope, variants, role: Role::Tag { name, miscased } }
    }

    pub(super) fn trial(at: &Context<'a>, variants: &'static [Variant]) -> Self {
        Self { outer: at.scope, variants, role: Role::Trial(Trial::default()) }
    }

    pub(super) fn as_trial(&self) -> Option<&Trial> {
        match &self.role {
            Role::Trial(trial) => Some(trial),
            Role::Tag { .. } => None,
        }
    }

    pub(super) fn found_wrong_type(&self) -> bool {
        self.as_trial().is_some_and(|trial| trial.wrong_type.get())
    }

    pub(super) fn tag_name(&self) -> Option<&'static str> {
        match self.role {
            Role::Tag { name, .. } => Some(name),
            Role::Trial(_) => None,
        }
    }
}

impl<'a> Context<'a> {
    pub(super) fn within(&self, scope: &'a Scope<'a>) -> Self {
        Self { scope: Some(scope), ..*self }
    }

    /// The enclosing scopes, the innermost first.
    pub(super) fn scopes(&self) -> impl Iterator<Item = &'a Scope<'a>> + use<'a> {
        std::iter::successors(self.scope, |scope| scope.outer)
    }

    /// The tag of an enclosing enum that `key` stands for.
    pub(super) fn find_tag(&self, key: &str) -> Option<FoundTag> {
        self.scopes().enumerate().find_map(|(depth, scope)| match scope.role {
            Role::Tag { name, miscased } if key == name || (miscased && loosely_equal(key, name)) => {
                Some(FoundTag { depth, name })
            }
            _ => None,
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct FoundTag {
    depth: usize,
    name: &'static str,
}

impl FoundTag {
    /// Skips the tag's value, which the enum has already read. A second one is a duplicate.
    pub(super) fn pass(self, source: &mut Source<'_>, at: &Context<'_>, seen: &mut Bits) -> Outcome<()> {
        let at = at.key(self.name);
        if seen.replace(self.depth, true) {
            return at.duplicate(source);
        }
        at.skip(source)?;
        at.note_repairs(source);
        Ok(())
    }
}
