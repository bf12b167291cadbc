//! Every place where the reply has the form of a verdict.

use super::decide::Rules;
use super::value::{Scale, State, Value};
use super::words::{Regions, ends_line, is_upper_case, is_word, is_wrapper, lines, skip, skip_back};
use super::{Source, VerdictErrorKind, keys, labels};

const MAX_MARKER_BYTES: usize = 64;

pub(super) struct Statement {
    pub(super) source: Source,
    /// Where its label, marker, object or line starts.
    pub(super) start: usize,
    pub(super) value: Value,
    /// Whether a label, marker or key outranks it.
    pub(super) weak: bool,
    /// Which of the reader's JSON keys it has.
    pub(super) key_rank: Option<usize>,
}

impl Statement {
    pub(super) fn new(source: Source, start: usize, value: Value) -> Self {
        Self { source, start, value, weak: source == Source::Line, key_rank: None }
    }
}

/// The statements in order, and the complete JSON objects.
pub(super) fn find(text: &str, rules: &Rules) -> Result<(Vec<Statement>, Regions), VerdictErrorKind> {
    let mut statements = Vec::new();
    let objects = keys::find(text, rules, &mut statements)?;
    let in_text = markers(text, &rules.scale).chain(labels::find(text, rules)).chain(bare_lines(text, &rules.scale));
    statements.extend(in_text.filter(|statement| !objects.contains(statement.start)));
    // `Rating: [[8]]` is found twice. The sort is stable, so the marker is the one that stays.
    statements.sort_by_key(|statement| statement.value.span.start);
    // The second marker of `[[8]]/[[10]]` is part of the first.
    statements.dedup_by(|next, kept| {
        let start = next.value.span.start;
        let same = start == kept.value.span.start;
        kept.weak &= next.weak || !same;
        same || (kept.source != Source::JsonKey && start < kept.value.end)
    });
    Ok((statements, objects))
}

/// `[[X]]`, X being one word or number.
fn markers<'a>(text: &'a str, scale: &'a Scale) -> impl Iterator<Item = Statement> + 'a {
    text.match_indices("[[").filter_map(move |(start, _)| {
        let len =
            text[start + 2..].bytes().take(MAX_MARKER_BYTES).position(|byte| matches!(byte, b'[' | b']' | b'\n'))?;
        let end = start + 2 + len;
        if !text[end..].starts_with("]]") {
            return None;
        }
        let mut value = scale.value(&text[..end], start + 2, false);
        if value.reading().is_none() || !ends_line(&text[..end], value.end) {
            let inside = text[start..end].trim_matches(is_wrapper);
            (inside.starts_with(|c| is_word(c) || c == '-') && !inside.contains([' ', ','])).then_some(())?;
            value.state = State::Invalid;
        }
        // What follows matters only if it changes a score, as in `[[4]]/5`.
        let in_context = Some(scale.value(text, start, false)).filter(|_| matches!(scale, Scale::Score(_)));
        if in_context.as_ref().is_some_and(|value| value.state == State::Invalid) {
            value.state = State::Invalid;
        }
        value.end = in_context.map_or(end, |value| value.end.max(end));
        // `rows[[1]]`, `print([[1]])` and `x = [[1]]` are most likely code, so they count only if nothing else does.
        let before = skip_back(text, start, |c| c == '(' || c == '[');
        let weak = before.ends_with(|c: char| c.is_ascii_alphanumeric()) || before.trim_end_matches(' ').ends_with('=');
        (!weak || value.reading().is_some())
            .then_some(Statement { weak, ..Statement::new(Source::Marker, start, value) })
    })
}

/// The first and the last line, if they hold a value.
fn bare_lines<'a>(text: &'a str, scale: &'a Scale) -> impl Iterator<Item = Statement> + 'a {
    let has_text = |line: &std::ops::Range<usize>| !text[line.clone()].chars().all(|c| c.is_ascii_punctuation());
    let mut lines = lines(text).filter(has_text);
    let ends = [(lines.next(), true), (lines.next_back(), false)];
    ends.into_iter().filter_map(|(line, is_first)| {
        let start = line?.start;
        Some(Statement::new(Source::Line, start, line_value(text, start, scale, is_first)?))
    })
}

/// The value that a line holds alone. With `may_go_on`, more may follow an upper-case choice and punctuation.
pub(super) fn line_value(text: &str, start: usize, scale: &Scale, may_go_on: bool) -> Option<Value> {
    let start = skip(text, start, |c| "#>• ".contains(c));
    let value = scale.value(text, if text[start..].starts_with("- ") { start + 2 } else { start }, false);
    let punctuated = !text[skip(text, value.span.end, |c| c == ' ')..].starts_with(char::is_alphanumeric);
    let goes_on = may_go_on && punctuated && is_upper_case(&text[value.span.clone()]);
    (value.state != State::Unusable && (goes_on || ends_line(text, value.end))).then_some(value)
}
