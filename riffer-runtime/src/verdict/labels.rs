//! Statements with a label: `Decision: TRUE`, `[RESULT] 2`, `the grade is B`, or a heading above the value.

use super::Source;
use super::decide::Rules;
use super::statements::{Statement, line_value};
use super::value::{Scale, State, Value, number};
use super::words::{
    any_phrase_end, is_closer, is_quote, is_upper_case, is_wrapper, opens_line, phrase_end, skip, skip_back,
    strip_last_word, word_starts,
};

/// How long the `(0-10)` between a label and its colon may be.
const MAX_RANGE_BYTES: usize = 48;

pub(super) fn find<'a>(text: &'a str, rules: &'a Rules) -> impl Iterator<Item = Statement> + 'a {
    word_starts(text, 0..text.len()).filter_map(|start| {
        let key =
            rules.keys.iter().enumerate().find_map(|(rank, key)| Some((Some(rank), phrase_end(text, start, key)?)));
        let label = any_phrase_end(text, start, &rules.labels).map(|end| (None, end));
        let (key_rank, end) = label.or(key)?;
        let opening = is_opening(text, start, end);
        // A JSON key is a label only where a key could stand: in broken JSON, or opening a line.
        let statement = statement(text, start, end, opening, &rules.scale).filter(|_| opening || key_rank.is_none())?;
        Some(Statement { key_rank, ..statement })
    })
}

/// Whether the label opens a line, perhaps after `Final`, or stands as a key of broken JSON.
fn is_opening(text: &str, start: usize, end: usize) -> bool {
    let qualified = strip_last_word(skip_back(text, start, |c| c == ' '), &["final", "overall"]);
    let before_key = skip_back(text, start, |c| c == ' ' || is_quote(c));
    let is_key = before_key.ends_with('{') || (before_key.ends_with(',') && text[end..].starts_with(is_quote));
    is_key || opens_line(text, qualified.map_or(start, str::len))
}

fn statement(text: &str, start: usize, end: usize, opening: bool, scale: &Scale) -> Option<Statement> {
    let past_markup = |at| skip(text, at, |c| c == ' ' || is_closer(c));
    let range = range_after(text, past_markup(end), scale);
    let after_label = past_markup(range.map_or(end, |(end, _)| end));
    let after_is = phrase_end(text, after_label, "is");
    let separator = after_is.map_or(after_label, |at| skip(text, at, |c| c == ' '));
    let has_colon = text[separator..].starts_with([':', '=']) && !text[separator..].starts_with("==");
    let value_at = if has_colon { skip(text, separator + 1, |c| c == ' ' || c == ':') } else { separator };

    // A heading or `is` may introduce anything, so it makes a statement only with a value after it.
    let formal = has_colon || text[..end].ends_with(']');
    let rest_of_line = skip(text, value_at, is_wrapper);
    let mut value = if text[rest_of_line..].starts_with('\n') && (formal || opening) {
        let next_line = skip(text, rest_of_line, |c| c == '\n');
        line_value(text, next_line, scale, true).unwrap_or(Value::unusable(rest_of_line))
    } else if formal {
        scale.value(text, value_at, opening)
    } else {
        let value = scale.value(text, after_is.map(|_| value_at)?, false);
        Some(value).filter(|value| matches!(scale, Scale::Score(_)) || is_upper_case(&text[value.span.clone()]))?
    };
    if range.is_some_and(|(_, same_scale)| !same_scale) && value.state != State::Unusable {
        value.state = State::Invalid;
    }
    let counts = value.state != State::Unusable || (formal && opening);
    // A number has no upper case to set it apart, so `a perfect rating is 10` must not beat a real label.
    let weak = !formal && after_is.is_some() && matches!(scale, Scale::Score(_));
    counts.then(|| Statement { weak, ..Statement::new(Source::Label, start, value) })
}

/// The end of a `(0-10)` or `(yes/no)` at `at`, and whether it agrees with the scale.
fn range_after(text: &str, at: usize, scale: &Scale) -> Option<(usize, bool)> {
    let inside = text[at..].strip_prefix(['(', '['])?;
    let len = inside.bytes().take(MAX_RANGE_BYTES).position(|byte| matches!(byte, b')' | b']' | b'\n'))?;
    let (inside, end) = (&inside[..len], at + len + 2);
    if text[..end].ends_with('\n')
        || !text[skip(text, end, |c| c == ' ' || is_closer(c))..].starts_with([':', '=', '\n'])
    {
        return None;
    }
    let Scale::Score(range) = scale else {
        return (inside.contains(['/', '|']) || inside.contains(" or ")).then_some((end, true));
    };
    let digits = inside.trim_end_matches(|c: char| !c.is_ascii_digit());
    let (_, top) = number(digits, digits.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').len())?;
    Some((end, top == *range.end()))
}
