//! `Option`, and the strings that can stand for `None`.

use super::context::Mode;
use super::{Context, Outcome, carry_on};
use crate::error::Problem;
use crate::json::{Cursor, JsonSource, Kind};
use crate::parsed::RecoveryKind;
use crate::shape::Shape;

#[inline]
pub(crate) fn read_optional<T>(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    inner: &Shape,
    read: impl Fn(&mut JsonSource<'_>, &Context<'_>) -> Outcome<T>,
) -> Outcome<Option<T>> {
    let none = match source.peek()? {
        Kind::Null => source.null().map(|()| true)?,
        // `"null"` is `None` for an `Option<u8>` at `Lossless`, but a valid value of an `Option<String>`.
        Kind::String
            if at.rules().may_spell_none()
                || (at.allows(RecoveryKind::StringifiedScalar)
                    && !matches!(inner, Shape::Text)) =>
        {
            take_none_string(source, at, &|source, at| read(source, at).map(drop))?
        }
        _ => false,
    };
    match none {
        false => read(source, at).map(Some),
        true if at.rules().required => Err(at.report(|| Problem::Missing)),
        true => Ok(None),
    }
}

/// Consumes the string that comes next if it stands for `None`.
#[cold]
fn take_none_string(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    read: &dyn Fn(&mut JsonSource<'_>, &Context<'_>) -> Outcome<()>,
) -> Outcome<bool> {
    let start = source.mark();
    let text = source.string()?;
    let recovery = match at.rules().spells_none(text) {
        None if at.allows(RecoveryKind::StringifiedScalar)
            && text.trim() == "null"
            && !takes_string(text, at, read)? =>
        {
            Some(RecoveryKind::StringifiedScalar)
        }
        by_attribute => by_attribute,
    };
    match recovery {
        Some(kind) => at.recovered(kind),
        None => source.rewind(start),
    }
    Ok(recovery.is_some())
}

/// Asks the type alone: a string that only the field's rules refuse is an error, not a `None`.
fn takes_string(
    text: &str,
    at: &Context<'_>,
    read: &dyn Fn(&mut JsonSource<'_>, &Context<'_>) -> Outcome<()>,
) -> Outcome<bool> {
    // An enum with a variant named `null` takes the string, so it stays that variant.
    let json = serde_json::Value::from(text).to_string();
    let checkpoint = at.log.checkpoint();
    let trial = Context {
        rules: None,
        scope: None,
        mode: Mode::Count,
        ..*at
    };
    let outcome = carry_on(read(&mut JsonSource::Text(Cursor::new(&json, 0)), &trial))?;
    // The inner `Option` of an `Option<Option<u8>>` takes it only by this same recovery, which does not count.
    let is_clean = at.log.is_clean_since(checkpoint);
    at.log.undo(checkpoint);
    Ok(outcome.is_some() && is_clean)
}
