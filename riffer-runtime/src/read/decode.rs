//! Recovers a value that was written inside a string.

use super::{Context, Outcome, Stop, carry_on};
use crate::data::RecoveryKind;
use crate::json::{Cursor, Fault, Kind, Scan, Source};

/// Runs `read` on an array or object, decoding it first if the model wrote it as a JSON string.
#[inline]
pub(super) fn read_container<T>(
    source: &mut Source<'_>,
    at: &Context<'_>,
    kind: Kind,
    mut read: impl FnMut(&mut Source<'_>, &Context<'_>) -> Outcome<T>,
) -> Outcome<T> {
    if source.next_is(kind)? {
        return read(source, at);
    }
    match read_stringified(source, at, kind, &mut read)? {
        Some(value) => Ok(value),
        None => Err(at.wrong_type(source, &[kind])),
    }
}

/// Runs `read` inside the string that comes next, if the level allows it and all of the string is one value of
/// this kind. Otherwise nothing is consumed and nothing is logged.
#[inline(never)]
pub(super) fn read_stringified<T>(
    source: &mut Source<'_>,
    at: &Context<'_>,
    kind: Kind,
    read: &mut dyn FnMut(&mut Source<'_>, &Context<'_>) -> Outcome<T>,
) -> Outcome<Option<T>> {
    let recovery = if kind == Kind::Array { RecoveryKind::StringifiedArray } else { RecoveryKind::StringifiedObject };
    if !at.allows(recovery) || source.peek()? != Kind::String {
        return Ok(None);
    }
    let (start, checkpoint) = (source.mark(), at.log.checkpoint());
    let text = source.string()?.trim();
    let mut inner = Source::Text(Cursor::new(text, 0).lenient(at.log.lenient));
    if inner.peek() == Ok(kind) {
        // Reading first and undoing on broken JSON saves a pass over every string that is good.
        at.recovered(recovery);
        let outcome = at.log.holding(text.len(), || read(&mut inner, at))?;
        match carry_on(outcome).and_then(|value| inner.end().map(|()| value)) {
            Ok(value) => {
                at.note_repairs(&mut inner);
                return value.map(Some).ok_or(Stop::Invalid);
            }
            Err(Fault::Truncated | Fault::Syntax(_)) => at.log.undo(checkpoint),
            Err(limit) => return Err(limit.into()),
        };
    }
    at.log.spend(source.since(start))?;
    source.rewind(start);
    Ok(None)
}

/// Gives what `parse` makes of the string that comes next, at `Lossless`. Otherwise nothing is consumed.
#[cold]
pub(super) fn read_stringified_scalar<T>(
    source: &mut Source<'_>,
    at: &Context<'_>,
    parse: impl FnOnce(&str) -> Option<T>,
) -> Scan<Option<T>> {
    if !at.allows(RecoveryKind::StringifiedScalar) || source.peek()? != Kind::String {
        return Ok(None);
    }
    let start = source.mark();
    let value = parse(source.string()?.trim());
    match value {
        Some(_) => at.recovered(RecoveryKind::StringifiedScalar),
        None => source.rewind(start),
    }
    Ok(value)
}

/// `true` or `false` in any case, since models trained on Python write `False`.
pub(super) fn parse_boolean(text: &str) -> Option<bool> {
    [("true", true), ("false", false)]
        .into_iter()
        .find_map(|(word, value)| text.eq_ignore_ascii_case(word).then_some(value))
}
