//! Statements in JSON: the top-level keys of each complete object.

use super::decide::Rules;
use super::statements::Statement;
use super::value::{Reading, Scale, State, Value};
use super::words::{Regions, ends_line, phrase_end};
use super::{Source, VerdictErrorKind};
use crate::data::Options;
use crate::json::{Cursor, Fault, Kind, Scan};
use crate::reply::{Quotes, value_end};

/// Adds the statements, and gives the objects, whose text is data to every other rule.
pub(super) fn find(text: &str, rules: &Rules, statements: &mut Vec<Statement>) -> Result<Regions, VerdictErrorKind> {
    let mut objects = Regions::default();
    let mut quotes = Quotes::default();
    let mut at = 0;
    while let Some(distance) = text[at..].find('{') {
        let start = at + distance;
        if quotes.ends_with_bracket(text, start) {
            at = start + 1;
            continue;
        }
        at = match value_end(text, start, Options::new().max_depth) {
            Ok(end) => {
                statements.extend(members(&text[..end], start, rules).unwrap_or_default());
                objects.add(start..end);
                end
            }
            Err(broken) if broken.fault == Fault::Truncated => return Err(VerdictErrorKind::Truncated),
            Err(broken) => broken.at.max(start + 1),
        };
    }
    Ok(objects)
}

/// The members under the first of the reader's keys and labels that the object has.
fn members(text: &str, start: usize, rules: &Rules) -> Scan<Vec<Statement>> {
    let mut found = Vec::new();
    let mut cursor = Cursor::new(&text[start..], 0);
    cursor.open();
    let mut first = true;
    while cursor.next_member(std::mem::take(&mut first))? {
        let key = cursor.key()?;
        let mut names = rules.keys.iter().chain(&rules.labels);
        let rank = names.position(|name| phrase_end(key, 0, name) == Some(key.len()));
        let kind = cursor.peek()?;
        let value_start = start + cursor.position();
        cursor.skip(usize::MAX)?;
        if let Some(rank) = rank {
            let value = value(&text[..start + cursor.position()], value_start, kind, &rules.scale);
            let key_rank = (rank < rules.keys.len()).then_some(rank);
            found.push((
                rank,
                Statement { key_rank, ..Statement::new(Source::JsonKey, start, Value { end: text.len(), ..value }) },
            ));
        }
    }
    let best = found.iter().map(|(rank, _)| *rank).min();
    Ok(found.into_iter().filter(|(rank, _)| Some(*rank) == best).map(|(_, statement)| statement).collect())
}

/// The value that runs from `start` to the end of `text`.
fn value(text: &str, start: usize, kind: Kind, scale: &Scale) -> Value {
    match (kind, scale, text[start..].parse().map(Reading::Score)) {
        (Kind::Array | Kind::Object, ..) => Value::unusable(start),
        // JSON may write an exponent, which prose does not.
        (Kind::Number, Scale::Score(_), Ok(score)) => {
            let state = if scale.holds(score) { State::Usable(score) } else { State::Invalid };
            Value { state, span: start..text.len(), end: text.len() }
        }
        _ => match scale.value(text, start, false) {
            value if matches!(scale, Scale::Score(_)) && !ends_line(text, value.end) => Value::unusable(start),
            value => value,
        },
    }
}
