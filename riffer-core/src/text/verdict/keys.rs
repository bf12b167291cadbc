//! Statements in JSON: the keys of a complete object.

use std::ops::Range;

use super::claim::Claim;
use super::decision::Source;
use super::rubric::{GRAMMAR, Grade, Rubric, Scale, Term};
use super::stance::leaves_open;
use super::statement::{Rank, Statement};
use super::templates;
use crate::json::{Cursor, Kind, Scan};
use crate::support::vectors::{CollectVec, retain};
use crate::text::lexer::tables::{EXAMPLES, FOREIGN, PARTS};
use crate::text::lexer::{Token, lex};

/// How many arrays and objects deep a key is looked for.
const MAX_LEVELS: usize = 4;

/// The statements in a JSON object. Of the reader's keys and labels, only the first that the object has counts.
pub(super) fn members<'a>(object: Token<'a>, rubric: &Rubric) -> Scan<Vec<Statement<'a>>> {
    members_at(object, 0, MAX_LEVELS, rubric)
}

/// The same for the array or object at byte `start` of `object`. If it has no such key, those further in count.
fn members_at<'a>(
    object: Token<'a>,
    start: usize,
    levels: usize,
    rubric: &Rubric,
) -> Scan<Vec<Statement<'a>>> {
    let mut cursor = Cursor::new(object.text(), start);
    let is_object = cursor.peek()? == Kind::Object;
    let mut found = Vec::new();
    let mut nested = Vec::new();
    let mut count = 0;
    let mut is_own = is_object;
    cursor.open();
    while if is_object {
        cursor.next_member(count == 0)?
    } else {
        cursor.next_item(count == 0)?
    } {
        count += 1;
        let key = if is_object { cursor.key()? } else { "" };
        let preference = preference(key, rubric);
        // Only an object with a single key is a wrapper, and `{"reference": {"score": 10}}` wraps someone else's score.
        is_own = is_own && count == 1 && !is_foreign(key);
        let kind = cursor.peek()?;
        let start = cursor.position();
        cursor.skip(usize::MAX)?;
        match preference {
            Some(preference) => found.extend(member(
                object,
                start..cursor.position(),
                kind,
                preference,
                rubric,
            )),
            None if levels > 1 && matches!(kind, Kind::Array | Kind::Object) => nested.push(start),
            None => {}
        }
    }
    if let Some(best) = found.iter().map(|(preference, _)| *preference).min() {
        // `{"answer_score": 0, "score": 1}` is 0 for a reader that lists `answer_score` first.
        retain(&mut found, &mut |(preference, _)| *preference == best);
        return Ok(found
            .into_iter()
            .map(|(_, statement)| statement)
            .collect_vec());
    }
    let mut inner = Vec::new();
    for start in nested {
        inner.append(&mut members_at(object, start, levels - 1, rubric)?);
    }
    // `{"evaluation": {"score": 2}}` is 2. In `{"style": {"score": 4}, "note": "x"}` the 4 may be the score of one
    // part, so it can contest a verdict but cannot be one.
    let rank = if is_own { Rank::Loose } else { Rank::Foreign };
    for statement in &mut inner {
        statement.rank = statement.rank.min(rank);
    }
    Ok(inner)
}

/// The statement that the value at `span` of `object` makes, unless it only offers the choices.
fn member<'a>(
    object: Token<'a>,
    span: Range<usize>,
    kind: Kind,
    preference: usize,
    rubric: &Rubric,
) -> Option<(usize, Statement<'a>)> {
    let json = &object.text()[span.clone()];
    if kind == Kind::String && is_template(json, rubric) {
        return None;
    }
    let offset = object.span().start + span.start;
    let stated = json_grade(json, kind, &rubric.scale).or_else(|| yes_or_no(json, &rubric.scale));
    let statement = Statement {
        stated: stated.map(|(grade, span)| (grade, offset + span.start..offset + span.end)),
        key: (preference < rubric.keys.len()).then_some(preference),
        end: object.next(),
        ..Statement::unusable(Source::JsonKey, object, object)
    };
    Some((preference, statement))
}

/// Whether a key such as `reference` or `example_output` says that what it holds is not the judge's.
fn is_foreign(key: &str) -> bool {
    let is_cue = |word: Token<'_>| {
        [FOREIGN, EXAMPLES, PARTS]
            .iter()
            .any(|words| word.is_in(words))
    };
    key.starts_with('_') || lex(key, GRAMMAR).is_none_or(|words| words.iter().any(is_cue))
}

/// Whether a string starts like `"TRUE|FALSE"`.
fn is_template(json: &str, rubric: &Rubric) -> bool {
    if rubric.scale.is_score() {
        return false;
    }
    let Some(tokens) = lex(json, GRAMMAR) else {
        return false;
    };
    let choices = rubric.scale.terms(tokens.iter()).collect_vec();
    let is_offered =
        |first: &Term<'_>| templates::find(&tokens, &choices, rubric)[first.first.index];
    choices
        .first()
        .is_some_and(|first| first.first.opens_line() && is_offered(first))
}

/// A JSON boolean, for a reader whose choices are `yes` and `no`.
fn yes_or_no(json: &str, scale: &Scale) -> Option<(Grade, Range<usize>)> {
    let word = match json {
        "true" => "yes",
        "false" => "no",
        _ => return None,
    };
    json_grade(word, Kind::Boolean, scale).map(|(grade, _)| (grade, 0..json.len()))
}

/// The place of `key` among the reader's keys, and after them its labels. The lowest place wins.
fn preference(key: &str, rubric: &Rubric) -> Option<usize> {
    if key.starts_with('_') {
        return None;
    }
    let tokens = lex(key, GRAMMAR)?;
    rubric
        .keys
        .iter()
        .chain(&rubric.labels)
        .position(|name| name.end(tokens.get(1)).is_some_and(Token::is_end))
}

/// `1`, `"1"` and `[[1]]` state 1. Only a choice in a string may go on: `"TRUE, both match"`.
fn json_grade(json: &str, kind: Kind, scale: &Scale) -> Option<(Grade, Range<usize>)> {
    // `{"score": 5e-1}` is 0.5, although the lexer reads no exponents in prose.
    if let (Scale::Score(_), Ok(score)) = (scale, json.parse().map(Grade::Score)) {
        return scale.holds(score).then_some((score, 0..json.len()));
    }
    let tokens = lex(json, GRAMMAR)?;
    let start = tokens
        .get(1)
        .skip(|token| token.is("[") || token.is_break());
    let claim = Claim::complete(start, scale)?;
    let may_go_on = kind == Kind::String && !scale.is_score() && !leaves_open(claim.end);
    claim
        .stated()
        .filter(|_| may_go_on || claim.end.ends_text())
}
