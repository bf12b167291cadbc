//! Arrays, for every type that is written as one.

use std::cell::Cell;

use super::decode::read_container;
use super::scope::Role;
use super::{Context, Fill, Outcome, carry_on, valid_if};
use crate::error::{Problem, Relation, Segment, Unit};
use crate::json::{JsonSource, Kind, Number, Scan};
use crate::parsed::RecoveryKind;
use crate::shape::Rules;

/// How many items an array had, and how many of them were invalid.
pub(crate) struct Tally {
    pub(crate) count: usize,
    pub(crate) invalid: usize,
}

/// Calls `item` with each item's index, and leaves it to the caller to check the length.
#[inline]
pub(crate) fn read_sequence(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    mut item: impl FnMut(usize, &mut JsonSource<'_>, &Context<'_>) -> Outcome<()>,
) -> Outcome<Tally> {
    let takes_lone_item = at.rules().one_or_many || (at.is_field && at.log.options.one_or_many);
    if takes_lone_item && is_lone_item(source)? {
        return read_lone_item(source, at, &mut item);
    }
    read_container(
        source,
        at,
        Kind::Array,
        #[inline]
        |source, at| read_items(source, at, &mut item),
    )
}

/// Reads an array of exactly `len` items.
#[inline]
pub(crate) fn read_fixed(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    len: usize,
    mut item: impl FnMut(usize, &mut JsonSource<'_>, &Context<'_>) -> Outcome<()>,
) -> Outcome<()> {
    // Items past the end are only counted, for the message.
    let tally = read_sequence(source, &at.as_tuple(), |index, source, at| {
        match index < len {
            true => item(index, source, at),
            false => Ok(at.skip(source)?),
        }
    })?;
    if tally.count != len {
        return Err(at.report(|| Problem::Length {
            relation: Relation::Exactly,
            limit: len,
            unit: Unit::Item,
            found: tally.count,
        }));
    }
    valid_if(tally.invalid == 0)
}

#[inline]
pub(super) fn read_items(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    item: &mut impl FnMut(usize, &mut JsonSource<'_>, &Context<'_>) -> Outcome<()>,
) -> Outcome<Tally> {
    at.check_depth()?;
    let mut items = source.open_array();
    let mut tally = Tally {
        count: 0,
        invalid: 0,
    };
    let rules = at.rules.and_then(Rules::for_items);
    let mut at = Context {
        rules: rules.as_ref(),
        ..at.child(Segment::Index(0))
    };
    while source.next_item(&mut items)? {
        at.step = Segment::Index(tally.count);
        if carry_on(item(tally.count, source, &at))?.is_none() {
            tally.invalid += 1;
        }
        at.note_repairs(source);
        tally.count += 1;
    }
    Ok(tally)
}

/// Whether the value that comes next can be the only item of the array that was expected.
fn is_lone_item(source: &mut JsonSource<'_>) -> Scan<bool> {
    match source.peek()? {
        Kind::Null | Kind::Array => Ok(false),
        Kind::String => source.peek_string(&|text| !may_be_no_item(text)),
        _ => Ok(true),
    }
}

/// Whether the text may be a failed attempt at an array, or at no value.
fn may_be_no_item(text: &str) -> bool {
    let trimmed = text.trim();
    if matches!(trimmed, "" | "null") {
        return true;
    }

    // `[1, 2`, also after stray quotes, in inline code or in a code fence.
    let is_padding =
        |c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '‘' | '“' | '\u{feff}');
    let start = text.trim_start_matches(is_padding);
    let is_fenced = start.starts_with("```") || start.starts_with("~~~");
    let is_array = start.trim_start_matches('`').starts_with('[');

    // `('a', 'b')`, and `'a', 'b'` without its brackets.
    let is_tuple =
        (trimmed.starts_with("('") || trimmed.starts_with("(\"")) && trimmed.ends_with(')');
    let is_quoted_list = ["\", \"", "', '"]
        .iter()
        .any(|gap| text.starts_with(&gap[..1]) && text.contains(gap));

    is_fenced || is_array || is_tuple || is_quoted_list || is_set_literal(trimmed)
}

/// `{'a', 'b'}` and `{1, 2}` are sets. `{a,b}` is a glob, and `{"a": 1}` an object.
fn is_set_literal(text: &str) -> bool {
    let Some(items) = text
        .strip_prefix('{')
        .and_then(|text| text.strip_suffix('}'))
    else {
        return false;
    };
    let items = items.trim();
    match items.chars().next() {
        Some(quote @ ('\'' | '"')) => items[1..]
            .split_once(quote)
            .is_some_and(|(_, after)| !after.trim_start().starts_with(':')),
        _ => {
            items.contains(", ")
                && items
                    .split(',')
                    .all(|item| Number::parse(item.trim()).is_some())
        }
    }
}

#[cold]
fn read_lone_item(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    item: &mut Fill<'_>,
) -> Outcome<Tally> {
    at.check_depth()?;
    let start = source.mark();
    let checkpoint = at.log.checkpoint();
    at.recovered(RecoveryKind::OneOrMany);
    let rules = at.rules.and_then(Rules::for_items);
    let first = Context {
        rules: rules.as_ref(),
        ..at.child(Segment::Index(0))
    };
    let wrong_type = &Cell::new(false);
    let outcome = first.within(Role::Trial { wrong_type }, |at| item(0, source, at));
    let invalid = usize::from(carry_on(outcome)?.is_none());
    if wrong_type.get() {
        // `true` for a `Vec<u32>` is no item either, so the issue is `expected array`, not `expected integer`.
        at.log.undo(checkpoint);
        source.rewind(start);
        return Err(at.wrong_type(source, &[Kind::Array]));
    }
    Ok(Tally { count: 1, invalid })
}
