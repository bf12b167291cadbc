//! What becomes of a key that is no field. Nothing here reads or logs.

/// What an object does with the keys that it does not declare.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Others {
    /// They are skipped where that is safe, which is the default.
    Skipped,
    /// `deny_unknown_fields`.
    Denied,
    /// A flattened map takes them.
    Collected,
}

/// What is known about one such key and its value.
#[derive(Clone, Copy, Default)]
pub(super) struct Facts {
    /// The absent field that it is a near miss of.
    pub(super) near: Option<usize>,
    /// It is a wrapper's name, at the root, and holds an object that names a field.
    pub(super) wraps: bool,
    /// Another variant of the enclosing tagged enum declares it.
    pub(super) of_sibling: bool,
    /// Another variant of an enclosing untagged enum declares it, or something near it.
    pub(super) of_rival: bool,
    /// No key of the object has to do with the type.
    pub(super) unrelated: bool,
    pub(super) is_null: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Fate {
    /// It is skipped and listed.
    Skip,
    /// It is read as data.
    Keep,
    Refuse(Refusal),
}

#[derive(Clone, Copy)]
pub(super) enum Refusal {
    NearMiss(usize),
    Wrapper,
    Unknown,
}

pub(super) fn fate(others: Others, facts: Facts) -> Fate {
    match (others, facts) {
        (Others::Collected, Facts { near: None, .. }) => Fate::Keep,
        // A strict schema merges an enum's variants, which makes the model send `null` for the others' fields.
        (_, Facts { of_sibling: true, is_null: true, .. }) => Fate::Skip,
        (_, Facts { near: Some(field), .. }) => Fate::Refuse(Refusal::NearMiss(field)),
        (_, Facts { wraps: true, .. }) => Fate::Refuse(Refusal::Wrapper),
        (Others::Denied, _) | (_, Facts { of_rival: true, .. } | Facts { unrelated: true, .. }) => {
            Fate::Refuse(Refusal::Unknown)
        }
        _ => Fate::Skip,
    }
}
