//! Statements in JSON: the keys of a complete object.

use super::claim::Claim;
use super::cues::leaves_open;
use super::rubric::{GRAMMAR, Grade, Rubric, Scale};
use super::statement::{Form, Role, Statement};
use crate::json::{Cursor, Kind, Scan};
use crate::text::lexer::{Token, lex};

/// The keys that wrap the judge's own object. Any other may hold the score of a part, or of what was judged.
#[rustfmt::skip]
const WRAPPERS: &[&str] = &[
    "evaluation", "result", "grading", "assessment", "judgment", "judgement", "verdict", "review", "output",
];

/// The statements in a JSON object. Of the reader's keys and labels, only the first that the object has counts.
pub(super) fn members<'a>(object: Token<'a>, rubric: &Rubric) -> Scan<Vec<Statement<'a>>> {
    let mut cursor = Cursor::new(object.text(), 0);
    let mut found = Vec::new();
    collect(object, &mut cursor, rubric, false, &mut found)?;
    // `{"answer_score": 0, "score": 1}` is 0 for a reader that lists `answer_score` first.
    let best = found.iter().map(|(preference, _)| *preference).min();
    found.retain(|(preference, _)| Some(*preference) == best);
    Ok(found.into_iter().map(|(_, statement)| statement).collect())
}

/// Adds the statements of the object at the cursor, each with its key's preference. The score of a part is only
/// a mention, and comes last. The lexer has limited the depth.
fn collect<'a>(
    object: Token<'a>,
    cursor: &mut Cursor<'_>,
    rubric: &Rubric,
    is_part: bool,
    found: &mut Vec<(usize, Statement<'a>)>,
) -> Scan<()> {
    let mut is_first = true;
    cursor.take_bracket();
    while cursor.next_member(std::mem::take(&mut is_first))? {
        let key = cursor.key()?;
        let is_wrapper = WRAPPERS.iter().any(|name| key.eq_ignore_ascii_case(name));
        let preference = preference(key, rubric);
        match (cursor.peek()?, preference, found.last_mut()) {
            (Kind::Object, ..) if is_wrapper || preference.is_none() => {
                collect(object, cursor, rubric, is_part || !is_wrapper, found)?
            }
            (_, Some(preference), _) => {
                let start = cursor.position();
                cursor.skip(usize::MAX)?;
                let json = &object.text()[start..cursor.position()];
                let mut statement =
                    member(object, json, object.span().start + start, &rubric.scale);
                statement.key = (preference < rubric.keys.len()).then_some(preference);
                if is_part {
                    statement.role = Role::Mention;
                }
                found.push((if is_part { usize::MAX } else { preference }, statement));
            }
            (Kind::String, None, Some((_, last))) => {
                last.reasons.push(cursor.string()?.to_string())
            }
            _ => cursor.skip(usize::MAX)?,
        }
    }
    Ok(())
}

/// The place of `key` among the reader's keys, and after them its labels. The lowest place wins.
fn preference(key: &str, rubric: &Rubric) -> Option<usize> {
    let tokens = lex(key, GRAMMAR).filter(|_| !key.starts_with('_'))?;
    let mut names = rubric.keys.iter().chain(&rubric.labels);
    names.position(|name| name.end(tokens.get(1)).is_some_and(Token::is_end))
}

/// The statement that `json` makes, which starts at byte `offset` of the reply. `1`, `"1"` and `[[1]]` state 1.
fn member<'a>(object: Token<'a>, json: &str, offset: usize, scale: &Scale) -> Statement<'a> {
    let mut statement = Statement::unusable(Form::Key, object, object);
    statement.end = object.next();
    let whole = offset..offset + json.len();
    // `{"score": 5e-1}` is 0.5, although the lexer reads no exponents in prose.
    if let (Scale::Score(_), Ok(score)) = (scale, json.parse().map(Grade::Score)) {
        statement.stated = scale.holds(score).then_some((score, whole));
        return statement;
    }
    // A JSON boolean also states `yes` or `no`.
    let word = match json {
        "true" => "yes",
        "false" => "no",
        _ => "",
    };
    for (text, span) in [(word, Some(whole)), (json, None)] {
        let Some(tokens) = lex(text, GRAMMAR) else {
            continue;
        };
        let start = tokens
            .get(1)
            .skip(|token| token.is("[") || token.is_break());
        let Some(claim) = Claim::complete(start, scale) else {
            continue;
        };
        // Only a choice in a string may go on: `"TRUE, both match"`.
        let may_go_on = json.starts_with('"') && !scale.is_score() && !leaves_open(claim.end);
        if claim.is_template {
            statement.role = Role::Irrelevant;
        } else if may_go_on || claim.end.ends_text() {
            statement.stated = claim
                .stated()
                .map(|(grade, own)| (grade, span.unwrap_or(offset + own.start..offset + own.end)));
        }
    }
    statement
}
