//! What becomes of a key that is no field, and the issue for one that is refused.

use super::fields::{Fields, KeyPolicy};
use super::open_object::OpenObject;
use crate::error::{Allowed, Hint, Problem, shown_key};
use crate::json::{JsonSource, Kind, Scan};
use crate::read::context::Context;
use crate::read::scope::Scope;
use crate::read::wrapper::names_a_field;
use crate::read::{Outcome, carry_on};
use crate::support::names::{cost_of_search, loosely_equal, near_miss};

pub(super) enum Action {
    /// It is skipped and listed.
    Skip,
    /// It is read as data.
    Keep,
    Refuse,
}

/// Decides about the key whose value comes next.
pub(super) fn action(
    key: &str,
    object: &OpenObject<'_, '_, impl Fields>,
    source: &mut JsonSource<'_>,
) -> Scan<Action> {
    let OpenObject { fields, at, .. } = *object;
    let lacks_a_field = || {
        let is_absent = object.absence()?;
        at.spend(fields.count() / 8)?;
        Ok((0..fields.count()).any(is_absent))
    };
    // `"dueDate": null` was meant to clear `due_date`.
    let clears_a_field = || {
        at.spend(cost_of_search(key, fields))?;
        let is_near = |index| fields.is_called(index, |name| near_miss(key, name));
        Scan::Ok((0..fields.count()).any(|index| is_near(index) && fields.null_has_meaning(index)))
    };
    Ok(match fields.key_policy(at) {
        KeyPolicy::AllCollected => Action::Keep,
        KeyPolicy::Allowed => Action::Skip,
        KeyPolicy::Passed
            if fields.branch_declares(key) || at.lets_unknown_key_by(lacks_a_field)? =>
        {
            Action::Keep
        }
        KeyPolicy::Unstated if at.lets_unknown_key_by(lacks_a_field)? => Action::Skip,
        _ if at.carries_no_data(key, source.peek()? == Kind::Null) && !clears_a_field()? => {
            Action::Skip
        }
        _ => Action::Refuse,
    })
}

/// Reports the key whose value comes next, and skips that.
#[cold]
pub(super) fn refuse(
    key: &str,
    object: &OpenObject<'_, '_, impl Fields>,
    source: &mut JsonSource<'_>,
) -> Outcome<()> {
    let OpenObject { fields, at, .. } = *object;
    let stop = if !at.keeps_issues() {
        // The issue is only counted, so any problem will do.
        at.report(|| Problem::Missing)
    } else if let Some(index) = misspelled_field(key, object)? {
        at.key(&shown_key(key))
            .report(|| Problem::NearMiss(fields.name(index).into()))
    } else {
        let hint = misplaced(key, fields, source, at)?;
        let tags = at.scope.into_iter().flat_map(Scope::tags);
        let names: Vec<_> = tags.chain(fields.names()).collect();
        at.key(&shown_key(key))
            .report_with(hint, || Problem::UnknownField(Allowed::names(&names, key)))
    };
    at.log.count(|counts| &mut counts.unknown_keys);
    carry_on::<()>(Err(stop))?;
    at.key("").skip(source)?;
    Err(stop)
}

/// An absent field that is one typo away, or any field in another case.
fn misspelled_field(key: &str, object: &OpenObject<'_, '_, impl Fields>) -> Scan<Option<usize>> {
    let fields = object.fields;
    let near = fields.find_near(key, object.absence()?);
    Ok(near.or_else(|| fields.first_match(0, &|_| true, &|name| loosely_equal(key, name))))
}

/// The hint for a key that is a field one level up or down, or that wraps fields.
fn misplaced(
    key: &str,
    fields: &impl Fields,
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
) -> Scan<Option<Hint>> {
    let is_field = |inner: &str| {
        at.spend(cost_of_search(inner, fields))?;
        Ok(fields.find_near(inner, |_| true).is_some())
    };
    Ok(
        if let Some(enclosing) = at.enclosing.filter(|enclosing| enclosing.has_field(key)) {
            Some(Hint::belongs_in(&enclosing.path()))
        } else if let Some(index) = fields.find_below(key, at)? {
            Some(Hint::belongs_in(&at.key(fields.name(index)).path()))
        } else if names_a_field(source, at, &is_field)? {
            Some(if at.is_root() {
                Hint::Unwrap
            } else {
                Hint::UnwrapInner
            })
        } else {
            None
        },
    )
}
