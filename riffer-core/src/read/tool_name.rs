//! From the name that a model called to one tool of a set.

use super::log::Notes;
use crate::error::{Allowed, Error, Hint, Issue, Path, Problem, Root, cut_name};
use crate::input::Input;
use crate::options::Recover;
use crate::parsed::{Recovery, RecoveryKind};
use crate::support::names::{Names, is_tool_name_char, loosely_equal};

/// What OpenAI's harmony format puts after a tool's name.
const CHANNEL_WORDS: [&str; 4] = ["commentary", "analysis", "final", "json"];

/// Finds the tool, and runs `read` with its number and with the names that can wrap its arguments.
#[inline]
pub(crate) fn read_call<T>(
    tools: &(impl Names + ?Sized),
    (written, input): (&str, Input<'_>),
    level: Recover,
    mut notes: Option<&mut Notes>,
    read: impl FnOnce(usize, &[&str], Option<&mut Notes>) -> Result<T, Error>,
) -> Result<T, Error> {
    let exact = tools.find(written);
    let recovered = || {
        level
            .allows(RecoveryKind::ToolName)
            .then(|| meant_tool(tools, written))?
    };
    let index = exact
        .or_else(recovered)
        .ok_or_else(|| unknown_tool(tools, written, input))?;
    let value = read(index, &[tools.name(index), written], notes.as_deref_mut())?;
    if exact.is_none()
        && let Some(notes) = notes
    {
        notes.prepend(Recovery {
            path: Path::new(Root::Arguments),
            kind: RecoveryKind::ToolName,
        });
    }
    Ok(value)
}

/// ` Grep<|channel|>commentary` is `grep`. A typo or a namespace is not, since another tool may have been meant.
#[cold]
pub(crate) fn meant_tool(tools: &(impl Names + ?Sized), written: &str) -> Option<usize> {
    let written = written.trim();
    let find = |name: &str| {
        tools
            .find(name)
            .or_else(|| tools.find_loosely(name, |_| true))
    };
    // The name may end at the first `<` or the first space: `grep</tool_call>`, `grep commentary`.
    let ends = [written.find('<'), written.find(char::is_whitespace)]
        .into_iter()
        .flatten();
    let mut names = ends
        .filter(|&end| is_only_markup(&written[end..]))
        .map(|end| written[..end].trim_end());
    find(written).or_else(|| names.find_map(find))
}

/// Whether all of `rest` is control tokens, closing tags, channel words and white space.
fn is_only_markup(mut rest: &str) -> bool {
    loop {
        rest = rest.trim_start();
        // `<|channel|>`
        let after_token = || {
            Some(rest.strip_prefix("<|")?.split_once("|>")?)
                .filter(|(token, _)| token.chars().all(is_tool_name_char))
        };
        // `</tool_call>`
        let after_tag = || {
            Some(rest.strip_prefix("</")?.split_once('>')?)
                .filter(|(tag, _)| tag.chars().all(is_tool_name_char))
        };
        // `commentary`
        let after_word = || {
            CHANNEL_WORDS
                .iter()
                .find_map(|word| rest.strip_prefix(word))
        };
        match after_token()
            .or_else(after_tag)
            .map(|(_, after)| after)
            .or_else(after_word)
        {
            Some(after) => rest = after,
            None => return rest.is_empty(),
        }
    }
}

#[cold]
fn unknown_tool(tools: &(impl Names + ?Sized), written: &str, input: Input<'_>) -> Error {
    // What follows the name may be the arguments, which no message repeats.
    let head = |is_kept: fn(char) -> bool| {
        written
            .trim_start()
            .split(|c| !is_kept(c))
            .next()
            .unwrap_or_default()
    };
    let name = head(is_tool_name_char);
    let qualified = head(|c| is_tool_name_char(c) || matches!(c, '/' | ':'));
    let near = (tools.find_near(written.trim(), |_| true))
        .or_else(|| tools.find_near(name, |_| true))
        .or_else(|| in_namespace(tools, cut_name(qualified)));
    // `grep(pattern="x")` is shown as `grep…`.
    let cut = |is_cut| if is_cut { "…" } else { "" };
    let shown = [
        cut(!written.starts_with(name)),
        cut_name(name),
        cut(written.trim_start() != name),
    ]
    .concat();
    let known = Allowed::names(&tools.names().collect::<Vec<_>>(), name);
    let problem = Problem::UnknownTool {
        name: shown,
        near: near.map(|index| tools.name(index).into()),
        known,
    };
    let hint = (name != written).then_some(Hint::BareName);
    let error = Error::new(
        vec![Issue::new(Path::new(Root::Arguments), problem, hint)],
        0,
    );
    match input {
        Input::Reply(text) => error.with_raw_text(text),
        _ => error,
    }
}

/// The tool that `functions.grep:0` or `mcp__files__grep` names, or that is `grep` in a namespace.
fn in_namespace(tools: &(impl Names + ?Sized), written: &str) -> Option<usize> {
    let written = written
        .rsplit_once(':')
        .filter(|(_, id)| id.parse::<u64>().is_ok())
        .map_or(written, |(name, _)| name);
    // `files.grep`, `files/grep` and `files__grep` all end in `grep`.
    let ends_in = |long: &str, short: &str| {
        let separators = long
            .match_indices(['.', '/', ':'])
            .chain(long.match_indices("__"));
        separators
            .map(|(start, separator)| &long[start + separator.len()..])
            .any(|tail| loosely_equal(tail, short))
    };
    let first = |test: &dyn Fn(&str) -> bool| {
        (0..tools.count()).find(|&index| tools.is_called(index, test))
    };
    first(&|name| ends_in(written, name)).or_else(|| first(&|name| ends_in(name, written)))
}
