//! The text that goes back to the model.

use std::fmt::Write;

use super::text::disturbs_layout;
use super::{Issue, IssueKind, Root};

/// Leaves room below 4 KB for the last line.
const MAX_BYTES: usize = 3950;
/// How much of each end of a long path is shown.
const PATH_END_BYTES: usize = 160;

pub(super) fn render(issues: &[Issue], omitted: usize) -> String {
    let mut text = String::with_capacity(128 * (issues.len() + 1));
    text += match issues.first() {
        Some(issue) if issue.kind() == IssueKind::UnknownTool => "The tool was not run:",
        Some(issue) if issue.path().root() == Root::Reply => "The reply could not be used. Fix this and answer again:",
        _ => "The tool was not run. Fix the arguments and call it again:",
    };
    let mut listed = 0;
    for issue in issues {
        let before = text.len();
        push_line(&mut text, issue);
        if text.len() > MAX_BYTES {
            // The first line stays as far as it fits. Only a huge pattern makes one so long.
            text.truncate(if listed > 0 { before } else { text.floor_char_boundary(MAX_BYTES) });
            listed = listed.max(1);
            break;
        }
        listed += 1;
    }
    if let more @ 1.. = issues.len() - listed + omitted {
        _ = write!(text, "\n- and {more} more");
    }
    text
}

fn push_line(text: &mut String, issue: &Issue) {
    *text += "\n- ";
    let start = text.len();
    if issue.kind() != IssueKind::UnknownTool {
        _ = write!(text, "{}", issue.path());
        if text.len() - start > 3 * PATH_END_BYTES {
            let middle =
                text.floor_char_boundary(start + PATH_END_BYTES)..text.floor_char_boundary(text.len() - PATH_END_BYTES);
            text.replace_range(middle, "…");
        }
        *text += ": ";
    }
    _ = write!(text, "{}", issue.problem);
    // A user's check may quote the input, which must not be able to start a line of its own.
    if !text[start..].bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~')) {
        let message = text.split_off(start);
        *text += &message.replace(disturbs_layout, " ");
    }
    if let Some(hint) = issue.hint() {
        text.extend([" (", hint, ")"]);
    }
}
