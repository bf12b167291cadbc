//! Recovers a value that was written inside a string.

use super::{Context, Outcome, Stop, carry_on};
use crate::error::Hint;
use crate::json::{Backslashes, Cursor, Fault, JsonSource, Kind, Scan, python_to_json};
use crate::parsed::RecoveryKind;

/// Runs `read` on an array or object, decoding it first if the model wrote it in a string.
#[inline]
pub(super) fn read_container<T>(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    kind: Kind,
    read: impl FnMut(&mut JsonSource<'_>, &Context<'_>) -> Outcome<T>,
) -> Outcome<T> {
    read_container_or(source, at, kind, || None, read)
}

/// The same, with a hint for when something else came in its place.
#[inline]
pub(crate) fn read_container_or<T>(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    kind: Kind,
    hint: impl Fn() -> Option<Hint>,
    mut read: impl FnMut(&mut JsonSource<'_>, &Context<'_>) -> Outcome<T>,
) -> Outcome<T> {
    if source.next_is(kind)? {
        return read(source, at);
    }
    match read_stringified(source, at, kind, &mut read)? {
        Some(value) => Ok(value),
        None => Err(at.wrong_type_or(source, &[kind], &hint)),
    }
}

/// Runs `read` inside the string that comes next, if the level allows it and all of the string is one value of
/// this kind. Otherwise nothing is consumed and nothing is logged.
#[inline(never)]
pub(super) fn read_stringified<T>(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    kind: Kind,
    read: &mut dyn FnMut(&mut JsonSource<'_>, &Context<'_>) -> Outcome<T>,
) -> Outcome<Option<T>> {
    let recovery = if kind == Kind::Array {
        RecoveryKind::StringifiedArray
    } else {
        RecoveryKind::StringifiedObject
    };
    if !at.allows(recovery) || source.peek()? != Kind::String {
        return Ok(None);
    }
    let start = source.mark();
    let text = source.string()?.trim();
    // `['a']` becomes `["a"]` before anything is read. `read` keeps the items that it has collected, so it cannot
    // be run on the text as JSON first and as Python afterwards.
    let python = if at.allows(RecoveryKind::PythonLiteral) {
        python_to_json(text)
    } else {
        None
    };
    let (json, recovery) = match &python {
        Some(json) => (json.as_str(), RecoveryKind::PythonLiteral),
        None => (text, recovery),
    };
    if let Some(value) = read_text(json, at, (kind, recovery), read)? {
        return Ok(Some(value));
    }
    // The caller reads the string again, to report it.
    at.spend(source.since(start))?;
    source.rewind(start);
    Ok(None)
}

/// Reads `text` as a recovery if all of it is one JSON value of this kind. Otherwise nothing is logged.
fn read_text<T>(
    text: &str,
    at: &Context<'_>,
    (kind, recovery): (Kind, RecoveryKind),
    read: &mut dyn FnMut(&mut JsonSource<'_>, &Context<'_>) -> Outcome<T>,
) -> Outcome<Option<T>> {
    let mut inner = JsonSource::Text(Cursor::new(text, 0).lenient(at.log.lenient));
    if inner.peek() != Ok(kind) {
        return Ok(None);
    }
    // The strings of one call are judged together: `"[\"C:\\Work\"]"` casts doubt on `"[\"C:\\temp\"]"`.
    let backslashes = if at.log.lenient {
        at.log.decoded_backslashes.get().and_those_of(text)
    } else {
        Backslashes::Unseen
    };
    if backslashes == Backslashes::Mixed {
        return Ok(None);
    }
    // Reading first and undoing on broken JSON saves a pass over every string that is good.
    let checkpoint = at.log.checkpoint();
    at.recovered(recovery);
    let outcome = at.log.holding(text.len(), || read(&mut inner, at))?;
    match carry_on(outcome).and_then(|value| Ok(inner.end().map(|()| value)?)) {
        Ok(value) => {
            if backslashes != Backslashes::Unseen {
                at.log.decoded_backslashes.set(backslashes);
            }
            at.note_repairs(&mut inner);
            value.map(Some).ok_or(Stop::Invalid)
        }
        // `"[1, 2"` holds no whole array, so it is a string where an array belongs. The call itself is not cut off.
        Err(Stop::Fatal(Fault::Truncated | Fault::Syntax(_))) => {
            at.log.undo(checkpoint);
            Ok(None)
        }
        Err(stop) => Err(stop),
    }
}

/// Gives what `parse` makes of the string that comes next, at `Lossless`. Otherwise nothing is consumed.
#[cold]
pub(crate) fn read_stringified_scalar<T>(
    source: &mut JsonSource<'_>,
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
