//! What the enums that enclose a value, and share its JSON, need from whoever reads it.

use std::cell::Cell;

use crate::shape::{Enum, Variant};

pub(super) struct Scope<'a> {
    pub(super) outer: Option<&'a Scope<'a>>,
    pub(super) role: Role<'a>,
}

pub(super) enum Role<'a> {
    /// The object holds the enum's tag, which is none of the variant's business.
    Tag { of: &'static Enum, name: &'static str, miscased: bool, content: Option<&'a Scope<'a>> },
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
        Self { outer, role: Role::Tag { of, name, miscased, content } }
    }

    pub(super) fn payload(of: &'static Enum) -> Self {
        Self { outer: None, role: Role::Payload(of) }
    }

    pub(super) fn trial(outer: Option<&'a Self>, variants: &'static [Variant], findings: &'a Findings) -> Self {
        Self { outer, role: Role::Trial(variants, findings) }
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
