//! What becomes of a key that is no field, and the issue for one that is refused.

use super::likeness::{Key, Likeness};
use crate::error::{Allowed, Hint, Problem, shown_key};
use crate::read::{Context, Stop};
use crate::support::names::Names;
use crate::support::vectors::CollectVec;

/// What an object does with the keys that it does not declare.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum KeyPolicy {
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
#[derive(Clone, Copy, Default)]
pub(super) struct Facts {
    pub(super) meant: Option<Meant>,
    /// What it holds, if another variant of the enclosing enum declares it, or something like it.
    pub(super) for_sibling: Option<Held>,
    /// Another variant of an enclosing untagged enum declares it, or something like it.
    pub(super) of_rival: bool,
    /// No key of the object has to do with the type, and this one does not start with `_`.
    pub(super) unrelated: bool,
}

/// The sign that a key was meant for a field. The numbers are those of the object's own fields.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meant {
    /// Rule 1: it resembles this absent field.
    Like(Likeness, usize),
    /// Rule 1: it spells this present field, or a tag, and has another value.
    Twin(Option<usize>),
    /// Rule 2: it is a field of the enclosing struct.
    Above,
    /// Rule 2: it is a field of the struct in this field.
    Below(usize),
    /// Rule 3: its value holds an absent field.
    Inside,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Held {
    Null,
    /// `""`, `[]`, `{}`, `false` or `0`.
    Placeholder,
    Data,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    /// It is skipped and listed.
    Skip,
    /// It is read as data.
    Keep,
    Refuse,
}

/// The first line that matches decides.
pub(super) fn action(key_policy: KeyPolicy, facts: Facts) -> Action {
    let is_typo = matches!(facts.meant, Some(Meant::Like(Likeness::Typo, _)));
    match (key_policy, facts.for_sibling) {
        (KeyPolicy::Allowed, _) => Action::Skip,
        (KeyPolicy::AllCollected, _) => Action::Keep,
        (KeyPolicy::Passed, _) if facts.meant.is_none() => Action::Keep,
        // A flattened map takes `is_dry_run`, but not `dry_rnu` while `dry_run` is absent.
        (KeyPolicy::Collected, _) if !is_typo => Action::Keep,
        // A strict schema merges an enum's variants, which makes the model send `null` for the others' fields.
        (_, Some(Held::Null)) => Action::Skip,
        // `{"action": "remove", "to": "b"}` has data for the variant `move`.
        (KeyPolicy::Denied, _) | (_, Some(Held::Data)) => Action::Refuse,
        _ if is_typo || facts.of_rival => Action::Refuse,
        // Models fill in every field of a merged schema even without a strict mode.
        (_, Some(Held::Placeholder)) => Action::Skip,
        _ if facts.meant.is_some() || facts.unrelated => Action::Refuse,
        _ => Action::Skip,
    }
}

/// `at` is the object's context.
#[cold]
pub(super) fn refuse(key: &str, facts: Facts, fields: &impl Names, at: &Context<'_>) -> Stop {
    // The issue is only counted, so any problem will do.
    if !at.keeps_issues() {
        return at.report(|| Problem::Missing);
    }
    let (suggestion, hint) = match facts.meant {
        Some(Meant::Like(Likeness::Path, index)) => (Some(index), Some(Hint::Nest)),
        // "Did you mean `force`?" would turn `no_force` into its opposite, so that key gets a warning instead.
        Some(Meant::Like(_, index)) => match Key::new(key).contrast(fields.name(index)) {
            None => (Some(index), None),
            Some(contrast) => (None, Some(Hint::contrast(contrast, fields.name(index)))),
        },
        _ if facts.for_sibling.is_some() => (None, Some(Hint::OtherVariant)),
        Some(Meant::Twin(index)) => (index, Some(Hint::Twin)),
        Some(Meant::Above) => (
            None,
            at.enclosing
                .map(|enclosing| Hint::belongs_in(&enclosing.path())),
        ),
        Some(Meant::Below(index)) => (
            None,
            Some(Hint::belongs_in(&at.key(fields.name(index)).path())),
        ),
        Some(Meant::Inside) => (
            None,
            Some(if at.is_root() {
                Hint::Unwrap
            } else {
                Hint::UnwrapInner
            }),
        ),
        None => (None, None),
    };
    at.key(&shown_key(key))
        .report_with(hint, || match suggestion {
            Some(index) => Problem::NearMiss(fields.name(index).into()),
            None => {
                let mut names = at.tags().collect_vec();
                names.append(&mut fields.names().collect_vec());
                Problem::UnknownField(Allowed::names(&names, key))
            }
        })
}
