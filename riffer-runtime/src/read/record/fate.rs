//! What becomes of a key that is no field. Nothing here reads or logs.

use super::likeness::Likeness;

/// What an object does with the keys that it does not declare.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Others {
    /// They are skipped where that is safe, which is the default.
    Skipped,
    /// `allow_unknown_fields`.
    Allowed,
    /// `deny_unknown_fields`.
    Denied,
    /// A flattened map takes them.
    Collected,
    /// A flattened map takes them beside `allow_unknown_fields`, or a run-time schema allows them in so many words.
    AllCollected,
    /// A run-time schema says nothing of them, so they are passed on to a server that may well drop them.
    Passed,
}

/// What is known about one such key and its value.
#[derive(Clone, Copy)]
pub(super) struct Facts {
    pub(super) likeness: Option<Likeness>,
    /// It is a wrapper's name, at the root, and holds an object that names a field.
    pub(super) wraps: bool,
    /// What it holds, if another variant of the enclosing enum declares it, or something like it.
    pub(super) for_sibling: Option<Held>,
    /// Another variant of an enclosing untagged enum declares it, or something like it.
    pub(super) of_rival: bool,
    /// No key of the object has to do with the type, and this one does not start with `_`.
    pub(super) unrelated: bool,
}

impl Facts {
    pub(super) const NONE: Self =
        Self { likeness: None, wraps: false, for_sibling: None, of_rival: false, unrelated: false };
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Held {
    Null,
    /// `""`, `[]`, `{}`, `false` or `0`.
    Placeholder,
    Data,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    /// It is skipped and listed.
    Skip,
    /// It is read as data.
    Keep,
    Refuse,
}

/// The first line that matches decides.
#[inline]
pub(super) fn fate(others: Others, facts: Facts) -> Fate {
    let is_typo = facts.likeness == Some(Likeness::Typo);
    match (others, facts.for_sibling) {
        (Others::Allowed, _) => Fate::Skip,
        (Others::AllCollected, _) => Fate::Keep,
        (Others::Passed, _) if facts.likeness.is_none() && !facts.wraps => Fate::Keep,
        (Others::Collected, _) if !is_typo => Fate::Keep,
        // A strict schema merges an enum's variants, which makes the model send `null` for the others' fields.
        (_, Some(Held::Null)) => Fate::Skip,
        (Others::Denied, _) | (_, Some(Held::Data)) => Fate::Refuse,
        _ if is_typo || facts.of_rival => Fate::Refuse,
        // Models fill in every field of a merged schema even without a strict mode.
        (_, Some(Held::Placeholder)) => Fate::Skip,
        _ if facts.likeness.is_some() || facts.wraps || facts.unrelated => Fate::Refuse,
        _ => Fate::Skip,
    }
}
