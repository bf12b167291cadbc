//! Refuses a string that is valid JSON, but plainly not what the model meant.

use super::Outcome;
use super::context::Context;
use crate::error::{Hint, Problem};
use crate::json::{JsonSource, Parameter, Scan, Suspicion, is_suspect, suspicions};

/// Checks a map's key for a mangled backslash and for a swallowed parameter.
#[inline]
pub(super) fn check_meaning(text: &str, at: &Context<'_>) -> Outcome<()> {
    if is_suspect(text) {
        judge(text, at)
    } else {
        Ok(())
    }
}

/// Takes the string that comes next, and checks it likewise.
#[inline]
pub(crate) fn take_meant_string<'s>(
    source: &'s mut JsonSource<'_>,
    at: &Context<'_>,
) -> Outcome<&'s str> {
    let (text, is_suspect) = source.judged_string()?;
    if is_suspect {
        judge(text, at)?;
    }
    Ok(text)
}

#[cold]
fn judge(text: &str, at: &Context<'_>) -> Outcome<()> {
    if at.verbatim {
        return Ok(());
    }
    for suspicion in suspicions(text) {
        match suspicion {
            Suspicion::Parameter(parameter) if !at.log.is_first_pass => {
                if let Some(field) = swallowed_field(&parameter, at)? {
                    return Err(
                        at.report_with(Some(Hint::own_key(field)), || Problem::SwallowedParameter)
                    );
                }
            }
            // A first pass does not know the object around the string, and so gives up at any suspicion.
            Suspicion::Parameter(_) | Suspicion::Backslash => {
                return Err(at.report(|| Problem::MangledBackslash));
            }
        }
    }
    Ok(())
}

fn swallowed_field<'a>(parameter: &Parameter<'_>, at: &Context<'a>) -> Scan<Option<&'a str>> {
    match at.enclosing {
        Some(object)
            if parameter
                .follows
                .is_none_or(|closed| object.has_field(closed)) =>
        {
            object.absent_field(parameter.name)
        }
        _ => Ok(None),
    }
}

/// The text of the array, if that is not empty and seems to be all of the string.
pub(crate) fn quoted_array(text: &str) -> Option<&str> {
    let text = text.trim();
    let items = text.strip_prefix('[')?.strip_suffix(']')?;
    (!items.trim().is_empty()).then_some(text)
}
