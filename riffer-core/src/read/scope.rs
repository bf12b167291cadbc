//! What a variant's reader has to know about the enums that share its JSON value.
//!
//! In `{"type": "move", "to": "b"}` the enum reads `type`, and then the variant reads the same object. Its scope tells
//! it that `type` is no unknown key, and which keys belong to other variants.

use std::cell::Cell;

use super::{Context, Outcome};
use crate::json::JsonSource;
use crate::shape::{Enum, Variant};
use crate::support::bits::Bits;
use crate::support::names::loosely_equal;

pub(super) struct Scope<'a> {
    pub(super) outer: Option<&'a Scope<'a>>,
    pub(super) role: Role<'a>,
}

pub(super) enum Role<'a> {
    /// The object holds the enum's tag, which is none of the variant's business.
    Tag {
        of: &'static Enum,
        name: &'static str,
        miscased: bool,
        content: Option<&'a Scope<'a>>,
    },
    /// The value is what a variant holds under its own name or under the `content` key.
    Payload(&'static Enum),
    /// One of these variants is being tried, and the reading may be taken back.
    Trial(&'static [Variant], &'a Findings),
}

/// What a trial learns about how far off its variant is.
#[derive(Default)]
pub(super) struct Findings {
    /// The value has another JSON type. It is then left unread.
    pub(super) wrong_type: Cell<bool>,
    /// How many of its keys only another variant declares.
    pub(super) rival_keys: Cell<usize>,
}

impl<'a> Scope<'a> {
    /// `content` is the scope for the value under the `content` key, if the tag is adjacent.
    pub(super) fn tag(
        outer: Option<&'a Self>,
        of: &'static Enum,
        name: &'static str,
        miscased: bool,
        content: Option<&'a Self>,
    ) -> Self {
        Self {
            outer,
            role: Role::Tag {
                of,
                name,
                miscased,
                content,
            },
        }
    }

    pub(super) fn payload(of: &'static Enum) -> Self {
        Self {
            outer: None,
            role: Role::Payload(of),
        }
    }

    pub(super) fn trial(
        outer: Option<&'a Self>,
        variants: &'static [Variant],
        findings: &'a Findings,
    ) -> Self {
        Self {
            outer,
            role: Role::Trial(variants, findings),
        }
    }

    /// The scope that the fields of this object are read in.
    #[inline]
    pub(super) fn of_fields(&self) -> Option<&'a Self> {
        match self.role {
            Role::Tag { content, .. } => content,
            Role::Payload(_) | Role::Trial(..) => None,
        }
    }

    pub(super) fn findings(&self) -> Option<&Findings> {
        match self.role {
            Role::Trial(_, findings) => Some(findings),
            Role::Tag { .. } | Role::Payload(_) => None,
        }
    }
}

impl<'a> Context<'a> {
    pub(super) fn within(&self, scope: &'a Scope<'a>) -> Self {
        Self {
            scope: Some(scope),
            ..*self
        }
    }

    /// The enclosing scopes, the innermost first.
    fn scopes(&self) -> impl Iterator<Item = &'a Scope<'a>> + Clone + use<'a> {
        std::iter::successors(self.scope, |scope| scope.outer)
    }

    /// The keys of the enclosing enums' tags.
    pub(super) fn tags<'n>(&self) -> impl Iterator<Item = &'n str> + Clone + use<'a, 'n> {
        self.scopes().filter_map(|scope| {
            if let Role::Tag { name, .. } = scope.role {
                Some(name)
            } else {
                None
            }
        })
    }

    /// Whether `test` holds for a key that any variant of an enclosing enum with named variants declares here.
    pub(super) fn sibling_declares(&self, test: &dyn Fn(&str) -> bool) -> bool {
        self.scopes().any(|scope| match scope.role {
            Role::Tag { of, .. } => {
                of.content.is_some_and(test) || Variant::any_key(of.variants, test)
            }
            Role::Payload(of) => of.any_inner_key(test),
            Role::Trial(..) => false,
        })
    }

    /// The enclosing untagged enums in which `test` holds for a key of any variant, as a bit for each scope.
    pub(super) fn rivals(&self, test: &dyn Fn(&str) -> bool) -> u64 {
        let is_rival = |scope: &Scope<'_>| matches!(scope.role, Role::Trial(variants, _) if Variant::any_key(variants, test));
        let mut rivals = 0;
        for (scope, bit) in self.scopes().zip(0..u64::BITS) {
            rivals |= u64::from(is_rival(scope)) << bit;
        }
        rivals
    }

    /// Tells the trials among these [`rivals`](Self::rivals) that their variant lacks a key that another one has.
    pub(super) fn count_against_trials(&self, rivals: u64) {
        let scopes = self
            .scopes()
            .zip(0..u64::BITS)
            .filter(|(_, bit)| rivals >> bit & 1 == 1);
        for findings in scopes.filter_map(|(scope, _)| scope.findings()) {
            findings.rival_keys.update(|count| count + 1);
        }
    }

    /// The tag of an enclosing enum that `key` stands for.
    pub(super) fn find_tag(&self, key: &str) -> Option<FoundTag> {
        self.scopes()
            .enumerate()
            .find_map(|(depth, scope)| match scope.role {
                Role::Tag { name, miscased, .. }
                    if key == name || (miscased && loosely_equal(key, name)) =>
                {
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
    pub(super) fn pass(
        self,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
        seen: &mut Bits,
    ) -> Outcome<()> {
        let at = at.key(self.name);
        if seen.replace(self.depth, true) {
            return at.duplicate(source);
        }
        at.skip(source)?;
        at.note_repairs(source);
        Ok(())
    }
}
