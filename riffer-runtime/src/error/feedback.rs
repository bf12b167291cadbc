//! The text that goes back to the model.

use super::text::disturbs_layout;
use super::{Issue, IssueKind, Root};

/// Leaves room below 4 KB for the last line.
const MAX_BYTES: usize = 3950;
/// How much of each end of a long path is shown.
const PATH_END_BYTES: usize = 160;

pub(super) fn render(issues: &[Issue], omitted: usize) -> String {
    let mut text = String::from(match issues.first() {
        Some(issue) if issue.kind() == IssueKind::UnknownTool => "The tool was not run:",
        Some(issue) if issue.path().root() == Root::Reply => "The reply could not be used. Fix this and answer again:",
        _ => "The tool was not run. Fix the arguments and call it again:",
    });
    let mut listed = 0;
    for line in issues.iter().map(line) {
        // The first line stays however long it is: only the tool's own list of names can make it so.
        if listed > 0 && text.len() + line.len() > MAX_BYTES {
            break;
        }
        text += &line;
        listed += 1;
    }
    match issues.len() - listed + omitted {
        0 => text,
        more => format!("{text}\n- and {more} more"),
    }
}

fn line(issue: &Issue) -> String {
    let message = match issue.kind() {
        IssueKind::UnknownTool => issue.to_string(),
        _ => format!("{}: {}", shorten(issue.path().to_string()), issue.problem),
    };
    // A user's check may quote the input, which must not be able to start a line of its own.
    let message = message.replace(disturbs_layout, " ");
    match issue.hint() {
        Some(hint) => format!("\n- {message} ({hint})"),
        None => format!("\n- {message}"),
    }
}

fn shorten(mut path: String) -> String {
    if path.len() > 3 * PATH_END_BYTES {
        let middle = path.floor_char_boundary(PATH_END_BYTES)..path.floor_char_boundary(path.len() - PATH_END_BYTES);
        path.replace_range(middle, "…");
    }
    path
}
