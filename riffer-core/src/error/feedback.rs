//! The text that goes back to the model.

use std::fmt::Write;

use super::text::disturbs_layout;
use super::{Hint, Issue, IssueKind, Path, Problem, Root};

/// Leaves room below 4 KB for the last line.
const MAX_BYTES: usize = 3950;
/// How much of each end of a long path is shown.
const PATH_END_BYTES: usize = 160;
/// How many skipped keys a notice names.
const NOTED_KEYS: usize = 10;

/// The line that tells the model which keys were skipped in a call that still ran.
pub(crate) fn skipped_keys_notice(keys: &[Path]) -> String {
    let mut text = "Note: unknown keys were skipped and had no effect: ".to_owned();
    for (index, key) in keys.iter().take(NOTED_KEYS).enumerate() {
        text += if index == 0 { "" } else { ", " };
        push_path(&mut text, key);
    }
    if keys.len() > NOTED_KEYS {
        text += " and more";
    }
    text
}

/// `signature` is the line that will follow, if one does.
pub(super) fn render(issues: &[Issue], omitted: usize, signature: &str) -> String {
    let mut text = String::with_capacity(128 * (issues.len() + 1));
    text += match issues.first() {
        Some(issue) if issue.kind() == IssueKind::UnknownTool => "The tool was not run:",
        Some(issue) if issue.problem == Problem::Unfinished => "The tool was not run:",
        Some(issue) if issue.path().root() == Root::Reply => {
            "The reply could not be used. Fix this and answer again:"
        }
        _ => "The tool was not run. Fix the arguments and call it again:",
    };
    let mut listed = 0;
    for issue in issues {
        let before = text.len();
        let is_repeated = listed_fields(issue).is_some_and(|fields| {
            // Two unknown keys in one object list its fields once, and not at all if the signature has them.
            let is_listed_above = issues[..listed]
                .iter()
                .any(|earlier| listed_fields(earlier) == Some(fields));
            let is_in_signature =
                || !fields.is_empty() && fields.split(", ").all(|name| signature.contains(name));
            is_listed_above || is_in_signature()
        });
        push_line(&mut text, issue, is_repeated);
        if text.len() > MAX_BYTES {
            // The first line stays as far as it fits. Only a huge pattern makes one so long.
            text.truncate(if listed > 0 {
                before
            } else {
                text.floor_char_boundary(MAX_BYTES)
            });
            listed = listed.max(1);
            break;
        }
        listed += 1;
    }
    let more = issues.len() - listed + omitted;
    if more > 0 {
        _ = write!(text, "\n- and {more} more");
    }
    text
}

/// The fields of an object, if the issue's line lists them.
fn listed_fields(issue: &Issue) -> Option<&str> {
    match &issue.problem {
        Problem::UnknownField(fields) => Some(fields.as_str()),
        _ => issue.hint.as_ref().and_then(Hint::listed_fields),
    }
}

fn push_path(text: &mut String, path: &Path) {
    let start = text.len();
    _ = write!(text, "{path}");
    if text.len() - start > 3 * PATH_END_BYTES {
        let head_end = text.floor_char_boundary(start + PATH_END_BYTES);
        let tail_start = text.floor_char_boundary(text.len() - PATH_END_BYTES);
        text.replace_range(head_end..tail_start, "…");
    }
}

/// `is_repeated` leaves out a list of fields that the model finds elsewhere in the feedback.
fn push_line(text: &mut String, issue: &Issue, is_repeated: bool) {
    *text += "\n- ";
    let start = text.len();
    if issue.kind() != IssueKind::UnknownTool {
        push_path(text, issue.path());
        *text += ": ";
    }
    match &issue.problem {
        Problem::UnknownField(_) if is_repeated => *text += "unknown field",
        problem => _ = write!(text, "{problem}"),
    }
    // A user's check may quote the input, which must not be able to start a line of its own.
    if !text[start..]
        .bytes()
        .fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~'))
    {
        let message = text.split_off(start);
        *text += &message.replace(disturbs_layout, " ");
    }
    match &issue.hint {
        Some(Hint::Fields(_)) if is_repeated => *text += " (send a JSON object)",
        Some(hint) => text.extend([" (", hint.as_str(), ")"]),
        None => {}
    }
}
