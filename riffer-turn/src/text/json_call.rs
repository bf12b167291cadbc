//! Finds the name and the JSON of a call. It only finds where the JSON ends: the runtime reads it, with its
//! recoveries and messages.

use super::cursor::Cursor;
use super::layout::{HARMONY_MESSAGE, MISTRAL_CALL, Pair};
use super::written::{Arguments, Call};
use crate::json::string_length;

/// Reads `{"name": …, "arguments": …}` and the call's end. `None` if no object starts here.
pub(super) fn envelope<'a>(cursor: &mut Cursor<'a>, call: Pair, keys: &[&str]) -> Option<Call<'a>> {
    cursor.sees("{").then_some(())?;
    cursor.skip_space();
    let (name, arguments) = open_envelope(&mut cursor.clone(), keys);
    match json_to_end(cursor, call) {
        Arguments::Json(_) => Some((name, arguments)),
        broken => Some((name, broken)),
    }
}

/// Reads an array of envelopes, and gives each with its end. `None` if no such array starts here.
pub(super) fn array<'a>(
    cursor: &mut Cursor<'a>,
    call: Pair,
) -> Option<Vec<(&'a str, Arguments<'a>, usize)>> {
    let mut items = *cursor;
    (items.eat("[") && items.sees("{")).then_some(())?;
    cursor.skip_space();
    let whole = json_to_end(cursor, call);
    let mut calls = Vec::new();
    loop {
        let (name, arguments) = open_envelope(&mut items, &["arguments"]);
        if whole.is_broken() {
            return Some(vec![(name, whole, cursor.offset)]);
        }
        let end = items.offset;
        let is_last = items.sees("]");
        if arguments.is_broken() || !(is_last || items.eat(",")) {
            return Some(vec![(name, Arguments::Malformed, cursor.offset)]);
        }
        calls.push((name, arguments, if is_last { cursor.offset } else { end }));
        if is_last {
            return Some(calls);
        }
    }
}

/// Reads a name, the separator, an object and the call's end. `None` if they do not start here.
pub(super) fn object<'a>(cursor: &mut Cursor<'a>, call: Pair, separator: &str) -> Option<Call<'a>> {
    let name = cursor.name();
    (!name.is_empty() && cursor.eat(separator) && cursor.sees("{")).then_some(())?;
    cursor.skip_space();
    Some((name, json_to_end(cursor, call)))
}

/// Reads a message of the harmony format from inside its header. `None` if it has no recipient.
pub(super) fn harmony<'a>(cursor: &mut Cursor<'a>, call: Pair) -> Option<Call<'a>> {
    const MAX_HEADER_BYTES: usize = 512;

    cursor.offset -= call.0.len();
    let head = &cursor.rest()[..cursor.rest().floor_char_boundary(MAX_HEADER_BYTES)];
    let line = head.lines().next()?;
    let header = line.split(HARMONY_MESSAGE).next()?;
    let mut recipient = *cursor;
    recipient.offset += header.find("to=")? + "to=".len();
    let label = recipient.name();
    cursor.offset += header.len();
    if !cursor.eat(HARMONY_MESSAGE) {
        return cursor
            .ends_within(HARMONY_MESSAGE)
            .then(|| (label, cursor.cut()));
    }
    cursor.skip_space();
    Some((label, json_to_end(cursor, call)))
}

/// Reads a label, the separator, JSON and the call's end. `None` if no label and separator start here.
pub(super) fn labelled<'a>(
    cursor: &mut Cursor<'a>,
    call: Pair,
    separator: &str,
) -> Option<Call<'a>> {
    const MISTRAL_ID: &str = "[CALL_ID]";
    let is_spaced = cursor.rest().starts_with(' ');
    let label = cursor.name();
    if cursor.eat(MISTRAL_ID) {
        cursor.name();
    }
    if cursor.eat(separator) {
        cursor.skip_space();
        return Some((label, json_to_end(cursor, call)));
    }
    // `a [TOOL_CALLS] token.` is a sentence, not a call that was cut in its name.
    let is_cut = !is_spaced && (cursor.ends_within(separator) || cursor.ends_within(MISTRAL_ID));
    is_cut.then(|| (label, cursor.cut()))
}

/// Whether an object with a name and arguments, and nothing else of substance, starts here.
pub(super) fn is_envelope(mut cursor: Cursor<'_>) -> bool {
    let (_, arguments) = open_envelope(&mut cursor, &["arguments", "parameters"]);
    matches!(arguments, Arguments::Json(json) if !json.is_empty())
}

/// Passes an envelope. It is malformed if it repeats a key, or has one that may hold what the tool was meant to get,
/// such as `parameters`.
fn open_envelope<'a>(cursor: &mut Cursor<'a>, keys: &[&str]) -> Call<'a> {
    let (mut name, mut arguments, mut id) = (None, None, None);
    let mut is_valid = cursor.eat("{");
    while !cursor.eat("}") {
        let Some((key, value)) = member(cursor) else {
            is_valid = false;
            break;
        };
        is_valid &= match key {
            "name" => name.replace(value).is_none(),
            _ if keys.contains(&key) => arguments.replace(value).is_none(),
            "type" => unquote(value) == Some("function"),
            "id" => id.replace(value).is_none(),
            _ => false,
        };
        is_valid &= cursor.eat(",") || cursor.sees("}");
    }
    let name = name.and_then(unquote);
    let arguments = match arguments {
        _ if !is_valid || name.is_none() => Arguments::Malformed,
        Some(json) => Arguments::Json(json.into()),
        // Without arguments beside it, an id may be one.
        None if id.is_some() => Arguments::Malformed,
        None => Arguments::Json("".into()),
    };
    (name.unwrap_or_default(), arguments)
}

fn member<'a>(cursor: &mut Cursor<'a>) -> Option<(&'a str, &'a str)> {
    let key = unquote(value(cursor)?)?;
    cursor.eat(":").then_some(())?;
    Some((key, value(cursor)?))
}

fn unquote(string: &str) -> Option<&str> {
    ['"', '\'']
        .into_iter()
        .find_map(|quote| string.strip_prefix(quote)?.strip_suffix(quote))
}

/// Passes JSON and the end of its call.
fn json_to_end<'a>(cursor: &mut Cursor<'a>, (open, close): Pair) -> Arguments<'a> {
    let json = if cursor.rest().starts_with(['{', '[', '"']) {
        value(cursor)
    } else {
        None
    };
    let is_at_end = |cursor: &mut Cursor<'_>| {
        // A server that stops at the closing marker leaves it out.
        if !close.is_empty() && cursor.ends_within(close) {
            cursor.offset = cursor.text.len();
        }
        cursor.rest().trim_start().is_empty()
            || cursor.sees(open)
            || (!close.is_empty() && cursor.eat(close))
    };
    // Without a closing marker prose may follow at once, but not more of an object that closed too early, or a second one.
    let is_continued = |mut cursor: Cursor<'_>| {
        cursor.eat("\"");
        cursor.sees("}")
            || cursor.sees("]")
            || cursor.sees("{\"")
            || (cursor.eat(",") && cursor.sees("\""))
    };
    // A quote that was not escaped ends a string early, and a brace in the rest of that string then ends the object.
    let is_shortened = |cursor: &Cursor<'_>| {
        let prose = cursor.rest().split(open).next().unwrap_or_default();
        prose.matches('}').count() > prose.matches('{').count()
    };
    match json {
        Some(json)
            if is_at_end(cursor)
                || (close.is_empty() && !is_continued(*cursor) && !is_shortened(cursor)) =>
        {
            Arguments::Json(json.into())
        }
        None if is_at_end(cursor) => Arguments::Cut,
        _ => {
            cursor.skip_call((open, close), |_| true);
            Arguments::Malformed
        }
    }
}

/// Passes a value, by its quotes and brackets alone. If it has no end, stops at the next marker outside a string.
fn value<'a>(cursor: &mut Cursor<'a>) -> Option<&'a str> {
    cursor.skip_space();
    let rest = cursor.rest();
    let mut bytes = rest.bytes().enumerate();
    let mut depth = 0_usize;
    let mut previous = b':';
    let mut end = None;
    while let Some((offset, byte)) = bytes.next() {
        match byte {
            b'<' | b'[' if byte == b'<' || rest[offset..].starts_with(MISTRAL_CALL) => {
                cursor.offset += offset;
                return None;
            }
            // An apostrophe opens one of Python's strings only where a value or key can start.
            b'"' | b'\'' if byte == b'"' || b"{[,:".contains(&previous) => {
                let Some(length) = string_length(&rest[offset..]) else {
                    break;
                };
                bytes.nth(length - 2);
                end = (depth == 0).then_some(offset + length);
            }
            b',' | b'}' | b']' if depth == 0 => end = Some(offset),
            b'{' | b'[' => depth += 1,
            b'}' | b']' => {
                depth -= 1;
                end = (depth == 0).then_some(offset + 1);
            }
            _ => {}
        }
        if let Some(end) = end {
            cursor.offset += end;
            return Some(&rest[..end]).filter(|value| !value.is_empty());
        }
        if !byte.is_ascii_whitespace() {
            previous = byte;
        }
    }
    cursor.offset = cursor.text.len();
    None
}
