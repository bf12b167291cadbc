//! Arguments that a model put inside one more object, as in `{"arguments": {...}}`.

use super::{Context, Outcome};
use crate::data::RecoveryKind;
use crate::json::{Kind, Scan, Source};
use crate::shape::Outline;
use crate::support::names::{Names, loosely_equal};

pub(super) fn is_wrapper_name(key: &str) -> bool {
    matches!(key, "arguments" | "args" | "parameters" | "params" | "input" | "properties")
}

/// Runs `read` on the object that comes next, or on the one inside it if it is only a wrapper.
pub(super) fn read_unwrapped(
    source: &mut Source<'_>,
    at: &Context<'_>,
    shape: &dyn Outline,
    read: &mut dyn FnMut(&mut Source<'_>, &Context<'_>) -> Outcome<()>,
) -> Outcome<()> {
    let start = source.mark();
    let inside = Context { depth_left: at.depth_left.saturating_sub(1), ..*at };
    at.check_depth()?;
    let mut members = source.open_object();
    let is_wrapper = |key: &str| is_wrapper_name(key) && !shape.any_key(&|name| loosely_equal(key, name));
    if source.next_member(&mut members)? && is_wrapper(source.key()?) && source.peek()? == Kind::Object {
        let content = source.mark();
        inside.skip(source)?;
        source.take_repairs();
        if !source.next_member(&mut members)? {
            let end = source.mark();
            at.recovered(RecoveryKind::Wrapper);
            source.rewind(content);
            let outcome = read(source, &inside);
            at.note_repairs(source);
            source.rewind(end);
            return outcome;
        }
    }
    source.rewind(start);
    read(source, at)
}

/// Whether the value that comes next is an object that names a field of the record. Nothing is consumed.
pub(super) fn holds_a_field(source: &mut Source<'_>, at: &Context<'_>, fields: &impl Names) -> Scan<bool> {
    let start = source.mark();
    let mut found = false;
    if source.peek()? == Kind::Object {
        let mut members = source.open_object();
        while !found && source.next_member(&mut members)? {
            let key = source.key()?;
            found = fields.find_near(key, |_| true).is_some();
            at.skip(source)?;
        }
    }
    source.rewind(start);
    Ok(found)
}
