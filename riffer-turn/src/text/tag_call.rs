//! Reads a call whose parameters stand in tags. A value is raw text without escapes, so one that holds a parameter's
//! own tags has several readings, and its call is refused.

use super::cursor::Cursor;
use super::layout::{Body, Layout, Pair, Tags};
use super::written::{Arguments, Call, Parameter};

/// Reads from the name to the call's end. `None` if no name and tag start here.
pub(super) fn read<'a>(cursor: &mut Cursor<'a>, call: Pair, tags: &Tags) -> Option<Call<'a>> {
    // GLM's name has no marker of its own, and `<tool_call> and </tool_call>` is prose.
    let is_unmarked = tags.name_end.is_empty();
    if is_unmarked
        && cursor.rest().starts_with(' ')
        && !cursor.rest().trim_start_matches(' ').starts_with('\n')
    {
        let mut ahead = *cursor;
        ahead.name();
        ahead.sees(tags.key.0).then_some(())?;
    }
    let name = cursor.name();
    if tags.name_end.starts_with('"') && (cursor.eat("\"/>") || cursor.eat("\" />")) {
        return Some((name, Arguments::Tags(Vec::new())));
    }
    if !cursor.eat(tags.name_end) {
        return cursor
            .ends_within(tags.name_end)
            .then(|| (name, cursor.cut()));
    }
    let has_tag = [tags.key.0, call.1]
        .into_iter()
        .any(|tag| cursor.sees(tag) || cursor.ends_within(tag));
    if is_unmarked && !(has_tag && name.starts_with(|c: char| c.is_alphanumeric() || c == '_')) {
        return None;
    }

    // In `it starts with <function=name> and`, a sentence goes on.
    if !has_tag && cursor.rest().starts_with([' ', ',', '.']) && !cursor.sees("{") {
        return None;
    }

    let start = *cursor;
    let arguments = match parameters(cursor, call, tags) {
        Ok(parameters) => Arguments::Tags(parameters),
        Err(Arguments::Cut) => cursor.cut(),
        Err(malformed) => {
            *cursor = start;
            cursor.skip_call(call, |before| before.trim_end().ends_with(tags.value.1));
            malformed
        }
    };
    Some((name, arguments))
}

fn parameters<'a>(
    cursor: &mut Cursor<'a>,
    call: Pair,
    tags: &Tags,
) -> Result<Vec<Parameter<'a>>, Arguments<'a>> {
    let mut parameters = Vec::new();
    while !cursor.eat(call.1) {
        if cursor.ends_within(call.1) {
            return Err(Arguments::Cut);
        }
        expect(cursor, tags.key.0)?;
        let key = cursor.rest().split(['<', '>']).next().unwrap_or_default();
        cursor.offset += key.len();
        expect(cursor, tags.key.1)?;
        let (key, is_string) = split_key(key, tags).ok_or(Arguments::Malformed)?;
        if !tags.value.0.is_empty() {
            expect(cursor, tags.value.0)?;
        }
        let value = cursor.until(tags.value.1).ok_or(Arguments::Cut)?;
        if holds_markup(value, tags) {
            return Err(Arguments::Malformed);
        }
        parameters.push(Parameter {
            key,
            value: if tags.pads_values {
                unpad(value)
            } else {
                value
            },
            is_string,
        });
    }
    // The call closed too early.
    if cursor.sees(tags.key.0) {
        return Err(Arguments::Malformed);
    }
    Ok(parameters)
}

fn expect<'a>(cursor: &mut Cursor<'a>, tag: &str) -> Result<(), Arguments<'a>> {
    if cursor.eat(tag) {
        Ok(())
    } else if cursor.ends_within(tag) {
        Err(Arguments::Cut)
    } else {
        Err(Arguments::Malformed)
    }
}

/// Whether a parameter that was left open has swallowed the next, or its own misspelt end.
fn holds_markup(value: &str, tags: &Tags) -> bool {
    let holds = |tag: &str| !tag.is_empty() && value.contains(tag);
    let holds_token = tags.key.0.contains("DSML") && (holds("｜DSML｜") || holds("|DSML|"));
    holds(tags.key.0) || holds(tags.value.0) || holds_token
}

/// The key and the `string` attribute in `path" string="true"`, `path"` or `path`.
fn split_key<'a>(written: &'a str, tags: &Tags) -> Option<(&'a str, Option<bool>)> {
    let (key, attribute) = if tags.key.0.ends_with('"') {
        written.split_once('"')?
    } else {
        (written.trim(), "")
    };
    let is_string = match attribute.trim() {
        "" => None,
        "string=\"true\"" => Some(true),
        "string=\"false\"" => Some(false),
        _ => return None,
    };
    // In `<parameter=force=true>` or `<parameter="force">`, the key is not the one that was meant.
    (!key.is_empty() && !key.contains(['\n', '=', '"'])).then_some((key, is_string))
}

fn unpad(value: &str) -> &str {
    let line_break = if value.starts_with("\r\n") {
        "\r\n"
    } else {
        "\n"
    };
    let value = value.strip_prefix(line_break).unwrap_or(value);
    value.strip_suffix(line_break).unwrap_or(value)
}

/// Where a call that never began ends in this prose: at `</parameter></function>` without a `<function=`.
///
/// Then an earlier call ended too soon, at tags that were part of a value.
pub(super) fn stray_end(prose: &str, layout: &Layout) -> Option<usize> {
    let (call, value_end) = (layout.call, layout.raw_value_end()?);
    let mut cursor = Cursor {
        text: prose,
        offset: 0,
    };
    let mut end = None;
    let mut depth = 0;
    while let Some(before) = cursor.until(call.1) {
        depth += before
            .split(call.0)
            .skip(1)
            .filter(|after| starts_call(after, &layout.body))
            .count();
        if depth == 0 && before.trim_end().ends_with(value_end) {
            end = Some(cursor.offset);
        }
        depth = depth.saturating_sub(1);
    }
    end
}

/// Whether a name follows an opening marker, and then a parameter or nothing.
fn starts_call(after: &str, body: &Body) -> bool {
    let Body::Tags(tags) = body else {
        return after.starts_with("call:");
    };
    let mut cursor = Cursor {
        text: after,
        offset: 0,
    };
    !cursor.name().is_empty()
        && cursor.eat(tags.name_end)
        && (cursor.sees(tags.key.0) || cursor.rest().trim().is_empty())
}
