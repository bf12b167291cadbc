//! Notices a candidate that is only a piece of a larger, broken value.

use std::ops::Range;

use super::{Broken, value_end};
use crate::json::{Cause, Fault};

pub(super) fn check(text: &str, candidate: &Range<usize>) -> Result<(), Broken> {
    let after = text[candidate.end..].trim_start();
    let at = if ends_with_key(&text[..candidate.start]) {
        candidate.start
    } else if after.starts_with(['}', ']']) || after.strip_prefix(',').is_some_and(starts_with_value) {
        text.len() - after.len()
    } else {
        return Ok(());
    };
    Err(Broken { fault: Fault::Syntax(Cause::Fragment), at })
}

/// A quoted key and its colon, opening their line or following a comma.
fn ends_with_key(text: &str) -> bool {
    let Some(key) = text.trim_end().strip_suffix(':').and_then(|key| key.trim_end().strip_suffix('"')) else {
        return false;
    };
    let Some(before) = key.rfind(['"', '\n']).filter(|&at| key[at..].starts_with('"')).map(|at| &key[..at]) else {
        return false;
    };
    let before = before.trim_end_matches([' ', '\t', '\u{feff}']);
    before.is_empty() || before.ends_with(['\n', ','])
}

/// A number or a literal may be the first word of prose, so it counts only if no word follows it.
fn starts_with_value(text: &str) -> bool {
    let text = text.trim_start();
    match value_end(text, 0, 1) {
        Ok(end) => {
            let after = text[end..].trim_start_matches([' ', '\t']);
            text.starts_with(['{', '[', '"']) || after.is_empty() || after.starts_with([',', ']', '}', '\n', '\r'])
        }
        Err(broken) => broken.fault == Fault::TooDeep || (broken.fault == Fault::Truncated && !text.is_empty()),
    }
}
