//! One key that is no field: gathers the facts about it, and acts on its [`fate`].

use super::fate::{Facts, Fate, Held, Others, fate};
use super::fields::Fields;
use super::likeness::{Likeness, is_like, resembled};
use super::slots::Slots;
use crate::error::{Allowed, Hint, Problem, cut_name};
use crate::json::{JsonSource, Kind, Scan};
use crate::read::wrapper::{holds_a_field, may_wrap};
use crate::read::{Context, Outcome, REST};

/// How much is known about the rest of the object when a key is settled.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    /// Nothing, but the key resembles no field.
    Met,
    /// The object has ended.
    Ended,
    /// It has ended, and none of its keys had to do with the type.
    Unrelated,
}

#[derive(Clone, Copy)]
pub(super) struct Stray {
    pub(super) others: Others,
    pub(super) stage: Stage,
    /// It is the object's only key.
    pub(super) is_alone: bool,
}

impl Stray {
    /// Skips, keeps or reports the member that comes next. Says whether it was let through with no sign of what it is.
    pub(super) fn settle(self, slots: &mut Slots<'_, '_, impl Fields>, source: &mut JsonSource<'_>) -> Outcome<bool> {
        let Self { others, stage, is_alone } = self;
        let (at, fields, start) = (slots.at, slots.fields, source.mark());
        let key = source.key()?;
        let like = if stage == Stage::Ended { resembled(key, fields, |index| slots.is_absent(index)) } else { None };
        let is_other = |name: &str| fields.find(name).is_none() && at.find_tag(name).is_none();
        let of_sibling = at.sibling_declares(&|name| is_like(key, name) && is_other(name));
        let rivals = at.rivals(&|name| is_like(key, name) && is_other(name));
        let is_wrapper = stage != Stage::Met && at.is_root() && may_wrap(key, at);
        let unrelated = stage == Stage::Unrelated && !key.starts_with('_');
        // Trying the variants of an untagged enum comes through here, and must not allocate.
        let mut buffer = [0; 256];
        let key = copy(cut_name(key), &mut buffer);

        let wraps = is_wrapper && holds_a_field(source, at, fields)?;
        let for_sibling = if of_sibling { Some(held(source)?) } else { None };
        let likeness = like.map(|(likeness, _)| likeness);
        let fate = fate(others, Facts { likeness, wraps, for_sibling, of_rival: rivals != 0, unrelated });
        match fate {
            Fate::Skip => {
                at.key(key).list_ignored();
                at.skip_member(source, start)?;
            }
            Fate::Keep => {
                source.rewind(start);
                let outcome = (slots.fill)(REST, source, &at.with_level(fields.level_of_others()));
                slots.absorb(outcome)?;
            }
            Fate::Refuse => {
                at.count_against_trials(rivals);
                let hint = match likeness {
                    _ if wraps || (is_alone && at.keeps_issues() && holds_a_field(source, at, fields)?) => {
                        unwrap_hint(at)
                    }
                    Some(Likeness::Path) => Some(Hint::Nest),
                    None if of_sibling => Some(Hint::OtherVariant),
                    _ => None,
                };
                slots.absorb(Err(at.key(key).report_with(hint, || match like {
                    Some((_, index)) => Problem::NearMiss(fields.name(index).into()),
                    None => Problem::UnknownField(Allowed::names(at.tags().chain(fields.names()), key)),
                })))?;
                at.key(key).skip(source)?;
            }
        }
        Ok(fate != Fate::Refuse && for_sibling.is_none() && others != Others::Collected)
    }
}

pub(super) fn unwrap_hint(at: &Context<'_>) -> Option<Hint> {
    Some(if at.is_root() { Hint::Unwrap } else { Hint::UnwrapInner })
}

/// What the value that comes next amounts to. Nothing is consumed.
fn held(source: &mut JsonSource<'_>) -> Scan<Held> {
    let start = source.mark();
    let is_placeholder = match source.peek()? {
        Kind::Null => return Ok(Held::Null),
        Kind::Boolean => !source.boolean()?,
        Kind::Integer | Kind::Number => source.number()?.to_float() == 0.0,
        Kind::String => source.string()?.is_empty(),
        Kind::Array => {
            let mut items = source.open_array();
            !source.next_item(&mut items)?
        }
        Kind::Object => {
            let mut members = source.open_object();
            !source.next_member(&mut members)?
        }
    };
    source.rewind(start);
    Ok(if is_placeholder { Held::Placeholder } else { Held::Data })
}

/// Frees a key that was cut to 64 characters from its borrow of the source.
fn copy<'b>(key: &str, buffer: &'b mut [u8; 256]) -> &'b str {
    let bytes = &mut buffer[..key.len()];
    bytes.copy_from_slice(key.as_bytes());
    std::str::from_utf8(bytes).unwrap_or_default()
}
