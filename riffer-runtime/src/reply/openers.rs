//! Decides what a `{` or `[` in a reply is: prose, a template, or an attempt at JSON.

use std::ops::Range;

use super::Broken;
use crate::json::Fault;

const QUOTES: [char; 4] = ['"', '\'', '“', '‘'];
const TYPE_NAMES: [&str; 14] = [
    "string", "str", "text", "number", "integer", "int", "float", "double", "boolean", "bool", "array", "list",
    "object", "dict",
];

/// Whether a value that failed to decode at `opener` was meant as JSON. `holds_json` says whether an array
/// here could be, or could contain, the answer.
pub(super) fn starts_like_json(opener: &str, broken: Broken, holds_json: impl FnOnce() -> bool) -> bool {
    let inside = opener[1..].trim_start();
    // `#` needs its space, because `[#12]` and `{#id}` are prose.
    let comment = ["//", "/*", "# "].iter().any(|opening| inside.starts_with(opening));
    if comment || matches!(broken.fault, Fault::Truncated | Fault::TooDeep) {
        return true;
    }
    // An escaped quote starts JSON that was stringified.
    let quote = inside.starts_with(QUOTES) || inside.trim_start_matches("\\n").trim_start().starts_with("\\\"");
    let token_before = |separator| {
        let after = inside.trim_start_matches(|c: char| c.is_alphanumeric() || "_-+.$".contains(c));
        after.len() < inside.len() && after.trim_start().starts_with(separator)
    };
    if opener.starts_with('{') {
        return quote || token_before(':');
    }
    inside.starts_with('{') || ((inside.starts_with('[') || quote || token_before(',')) && holds_json())
}

pub(super) enum Placeholder {
    /// `<name>`, a type name or `your ...`.
    Named,
    /// `...`, which may also stand for the rest of a real answer.
    Elision,
}

pub(super) fn placeholder(text: &str) -> Option<Placeholder> {
    if text.starts_with("...") || text.starts_with('…') {
        return Some(Placeholder::Elision);
    }
    let word = &text[..text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len())];
    let in_angles = text.strip_prefix('<').is_some_and(|name| {
        let end = name.find(['>', '<', '\n']).unwrap_or(name.len());
        name.starts_with(|c: char| !c.is_whitespace() && !"/|>".contains(c)) && name[end..].starts_with('>')
    });
    let named = in_angles || TYPE_NAMES.iter().chain(&["your"]).any(|name| word.eq_ignore_ascii_case(name));
    named.then_some(Placeholder::Named)
}

/// Where the brackets opened at `start` are all closed again, not counting those in strings.
pub(super) fn balanced_end(text: &str, start: usize) -> Option<usize> {
    let mut closers = Vec::new();
    let (mut in_string, mut escaped) = (false, false);
    for (at, byte) in (start..).zip(text[start..].bytes()) {
        match byte {
            _ if escaped => escaped = false,
            b'\\' if in_string => escaped = true,
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'{' => closers.push(b'}'),
            b'[' => closers.push(b']'),
            b'}' | b']' if closers.pop() != Some(byte) => return None,
            b'}' | b']' if closers.is_empty() => return Some(at + 1),
            _ => {}
        }
    }
    None
}

/// Whether a complete array is a checkbox, a citation or a type's `[]` in a line of prose.
pub(super) fn is_prose_array(text: &str, value: Range<usize>) -> bool {
    let Some(inside) = text[value.clone()].strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) else {
        return false;
    };
    let is_markup = |c: char| c != '\n' && (c.is_whitespace() || "*_`\u{feff}".contains(c));
    let attached = text[..value.start].ends_with(|c: char| c.is_ascii_alphanumeric());
    let (before, after) =
        (text[..value.start].trim_end_matches(is_markup), text[value.end..].trim_start_matches(is_markup));
    // Elsewhere `[]` is an empty answer, which must not leave an example as the only candidate.
    let doubtful = match inside {
        "" => attached || before.ends_with(['-', '+']),
        _ => inside.trim().bytes().all(|byte| byte.is_ascii_digit()) && !inside.contains('\n'),
    };
    let opens_line = before.is_empty()
        || before.ends_with(['\n', '>'])
        || before.strip_suffix("json").is_some_and(|fence| fence.ends_with("```"));
    let ends_line = after.is_empty() || after.starts_with(['\n', '<']);
    doubtful && !before.ends_with([':', '：']) && !(opens_line && ends_line)
}
