//! Arguments that a model put inside something more, as in `{"arguments": {...}}`.

use std::cell::Cell;

use super::decode::read_stringified;
use super::{Context, Outcome};
use crate::json::{Cursor, Fault, JsonSource, Kind, Mark, Scan, python_to_json};
use crate::parsed::RecoveryKind;
use crate::shape::RootFacts;
use crate::support::names::{loosely_equal, near_miss};

/// A wrapper is taken off only if a field is among the first so many keys inside it.
const SEARCHED_KEYS: usize = 256;
/// A field is looked for through this many wrappers, arrays and strings.
const SEARCHED_LEVELS: usize = 4;

const WORDS_FOR_ARGUMENTS: [&str; 6] = [
    "arguments",
    "args",
    "parameters",
    "params",
    "input",
    "properties",
];

pub(super) type Read<'a> = dyn FnMut(&mut JsonSource<'_>, &Context<'_>) -> Outcome<()> + 'a;

fn is_wrapper_name(key: &str, at: &Context<'_>) -> bool {
    // A shorter name, such as `$NOT` or `$OR`, is a query's operator.
    let is_placeholder = |name: &str| {
        name.len() > 3
            && name
                .bytes()
                .all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_'))
    };
    WORDS_FOR_ARGUMENTS.contains(&key)
        || key.strip_prefix('$').is_some_and(is_placeholder)
        || at.log.tool.contains(&key)
}

/// Runs `read` on the value that comes next, or on the arguments inside it if it only wraps them.
pub(super) fn read_unwrapped(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    root_facts: &dyn RootFacts,
    read: &mut Read<'_>,
) -> Outcome<()> {
    let start = source.mark();
    let inside = Context {
        depth_left: at.depth_left.saturating_sub(1),
        ..*at
    };
    let content = match source.peek()? {
        Kind::Object => at
            .check_depth()
            .and_then(|()| content_of_object(source, &inside, root_facts))?,
        Kind::Array if root_facts.is_object() => at
            .check_depth()
            .and_then(|()| content_of_array(source, &inside, root_facts))?,
        // The wrapper may itself be in a string: `"{\"arguments\": {...}}"`.
        Kind::String if root_facts.is_object() && !root_facts.takes_null() => {
            let mut unwrap = |source: &mut JsonSource<'_>, at: &Context<'_>| {
                read_unwrapped(source, at, root_facts, read)
            };
            if read_stringified(source, at, Kind::Object, &mut unwrap)?.is_some() {
                return Ok(());
            }
            None
        }
        _ => None,
    };
    let Some(content) = content else {
        source.rewind(start);
        return read(source, at);
    };
    at.spend(source.since(start))?;
    let end = source.mark();
    at.recovered(RecoveryKind::Wrapper);
    source.rewind(content);
    let outcome = read_unwrapped(source, &inside, root_facts, read);
    at.note_repairs(source);
    source.rewind(end);
    outcome
}

/// Where the arguments start in `{"arguments": {...}}`, or in the whole call `{"name": ..., "arguments": ...}`.
fn content_of_object<'s>(
    source: &mut JsonSource<'s>,
    inside: &Context<'_>,
    root_facts: &dyn RootFacts,
) -> Scan<Option<Mark<'s>>> {
    let mut content = None;
    let mut is_named = false;
    let passes_keys_on = root_facts.passes_keys_on() && inside.lets_unknown_key_by(|| Ok(true))?;
    let mut members = source.open_object();
    while source.next_member(&mut members)? {
        let key = source.key()?;
        let is_name = key == "name" && !is_named;
        let is_wrapper = content.is_none() && is_wrapper_name(key, inside);
        // A type that takes any key would take a wrapper's too, and valid input is never changed.
        if !(is_name || is_wrapper)
            || root_facts.any_key(&|name| loosely_equal(key, name))
            || root_facts.takes_any_key()
        {
            return Ok(None);
        }
        // `name` has to be this tool's. Where a schema passes unknown keys on, `{"input": {"x": 1}}` is valid as it
        // stands, so it is unwrapped only if `x` is like a property.
        if is_name && source.peek_string(&|name| inside.log.tool.contains(&name))? {
            is_named = true;
        } else if is_wrapper && (!passes_keys_on || names_a_key(source, inside, root_facts)?) {
            content = Some((source.peek()?, source.mark()));
        } else {
            return Ok(None);
        }
        inside.skip(source)?;
        source.take_repairs();
    }
    // Providers themselves send a call's arguments as a string. Under a lone key, a string may be any field's value.
    let holds_arguments = |kind| kind == Kind::Object || (kind == Kind::String && is_named);
    Ok(content
        .filter(|(kind, _)| holds_arguments(*kind))
        .map(|(_, start)| start))
}

/// Where they start in `[{...}]`.
fn content_of_array<'s>(
    source: &mut JsonSource<'s>,
    inside: &Context<'_>,
    root_facts: &dyn RootFacts,
) -> Scan<Option<Mark<'s>>> {
    let mut items = source.open_array();
    if !source.next_item(&mut items)?
        || source.peek()? != Kind::Object
        || !names_a_key(source, inside, root_facts)?
    {
        return Ok(None);
    }
    let content = source.mark();
    inside.skip(source)?;
    source.take_repairs();
    // With a second item, it is a list of calls and no wrapper.
    Ok((!source.next_item(&mut items)?).then_some(content))
}

fn names_a_key(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    root_facts: &dyn RootFacts,
) -> Scan<bool> {
    let searched = Cell::new(0);
    names_a_field(source, at, &|key| {
        searched.update(|count| count + 1);
        Ok(searched.get() <= SEARCHED_KEYS && root_facts.any_key(&|name| near_miss(key, name)))
    })
}

type IsField<'a> = dyn Fn(&str) -> Scan<bool> + 'a;

/// Whether the value that comes next is an object that names a field, be it in a string, an array or more wrappers.
/// Nothing is consumed.
pub(super) fn names_a_field(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    is_field: &IsField<'_>,
) -> Scan<bool> {
    search(source, at, is_field, SEARCHED_LEVELS)
}

fn search(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    is_field: &IsField<'_>,
    levels: usize,
) -> Scan<bool> {
    let Some(levels) = levels.checked_sub(1) else {
        return Ok(false);
    };
    let start = source.mark();
    let mut found = false;
    match source.peek()? {
        Kind::Object => {
            let mut members = source.open_object();
            while !found && source.next_member(&mut members)? {
                let key = source.key()?;
                found = is_field(key)?
                    || (is_wrapper_name(key, at) && search(source, at, is_field, levels)?);
                if !found {
                    at.skip(source)?;
                }
            }
        }
        Kind::Array => {
            let mut items = source.open_array();
            found = source.next_item(&mut items)? && search(source, at, is_field, levels)?;
        }
        Kind::String => {
            let text = source.string()?.trim();
            let python = python_to_json(text);
            let mut inner =
                JsonSource::Text(Cursor::new(python.as_deref().unwrap_or(text), 0).lenient(true));
            // A string that holds no JSON names no field, and is no mistake.
            found = match search(&mut inner, at, is_field, levels) {
                Err(Fault::TooComplex) => return Err(Fault::TooComplex),
                outcome => outcome == Ok(true),
            };
        }
        _ => {}
    }
    at.spend(source.since(start))?;
    source.rewind(start);
    Ok(found)
}
