//! Statements in JSON: the top-level keys of a complete object.

use std::ops::Range;

use super::claim::Claim;
use super::decision::Source;
use super::phrase::GRAMMAR;
use super::rubric::{Grade, Rubric, Scale};
use super::statement::Statement;
use crate::json::{Cursor, Kind, Scan};
use crate::lexer::{Token, lex};

/// The members under the first of the reader's keys and labels that the object has.
pub(super) fn members<'a>(object: Token<'a>, rubric: &Rubric) -> Scan<Vec<Statement<'a>>> {
    let (mut found, mut cursor, mut first) = (Vec::new(), Cursor::new(object.text(), 0), true);
    cursor.open();
    while cursor.next_member(std::mem::take(&mut first))? {
        let preference = preference(cursor.key()?, rubric);
        let (kind, start) = (cursor.peek()?, cursor.position());
        cursor.skip(usize::MAX)?;
        let Some(preference) = preference else { continue };
        let offset = object.span().start + start;
        let stated = stated(&object.text()[start..cursor.position()], kind, &rubric.scale)
            .map(|(grade, span)| (grade, offset + span.start..offset + span.end));
        let (key, blank) = (
            (preference < rubric.keys.len()).then_some(preference),
            Statement::unusable(Source::JsonKey, object, object),
        );
        found.push((preference, Statement { stated, key, end: object.next(), ..blank }));
    }
    let best = found.iter().map(|(preference, _)| *preference).min();
    Ok(found.into_iter().filter(|(preference, _)| Some(*preference) == best).map(|(_, member)| member).collect())
}

fn preference(key: &str, rubric: &Rubric) -> Option<usize> {
    let tokens = lex(key, GRAMMAR).filter(|_| !key.starts_with('_'))?;
    rubric.keys.iter().chain(&rubric.labels).position(|name| name.end(tokens.get(1)).is_some_and(Token::is_end))
}

/// `1`, `"1"` and `[[1]]` state 1. Only a choice in a string may go on: `"TRUE, both match"`.
fn stated(json: &str, kind: Kind, scale: &Scale) -> Option<(Grade, Range<usize>)> {
    // JSON may write an exponent, which prose does not.
    if let (Scale::Score(_), Ok(score)) = (scale, json.parse().map(Grade::Score)) {
        return scale.holds(score).then_some((score, 0..json.len()));
    }
    let tokens = lex(json, GRAMMAR)?;
    let start = tokens.get(1).skip(|token| token.is("[") || token.is_break());
    let claim = Claim::complete(start, scale)?;
    let may_go_on = kind == Kind::String && !scale.is_score();
    claim.stated().filter(|_| may_go_on || claim.end.ends_text())
}
