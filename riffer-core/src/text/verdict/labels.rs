//! Statements with a label: `Decision: TRUE`, `[RESULT] 2`, `<grade>B</grade>`, `the grade is B`, or a heading.

use super::claim::Claim;
use super::cues::leaves_open;
use super::lines;
use super::rubric::{Rubric, Scale, number};
use super::statement::{Form, Role, Statement};
use crate::text::lexer::Token;

/// Before a label, these leave it the judge's own: `Final score`. Any other word qualifies it.
#[rustfmt::skip]
const OWN: &[&str] = &[
    "final", "overall", "total", "revised", "corrected", "updated", "adjusted", "new", "my", "mine", "our", "the", "a",
    "an", "its", "so", "therefore", "thus", "hence", "and", "verdict", "is",
];
/// Before a label, these make it something other than a verdict: `max score`.
#[rustfmt::skip]
const FOREIGN: &[&str] = &[
    "max", "maximum", "min", "minimum", "possible", "passing", "predicted", "gold", "expected", "reference", "previous",
    "correct", "student's",
];

/// Whether only symbols and words such as `Final` stand before the token on its line.
pub(super) fn opens_line(token: Token<'_>) -> bool {
    token
        .before(|token| token.is_symbol() || token.is_in(OWN))
        .next()
        .opens_line()
}

/// The statement of the label or JSON key that starts at `start`.
pub(super) fn labelled<'a>(start: Token<'a>, rubric: &Rubric) -> Option<Statement<'a>> {
    let key = rubric.keys.iter().position(|key| key.end(start).is_some());
    let end = match key {
        Some(key) => rubric.keys[key].end(start)?,
        None => rubric.label_end(start)?,
    };
    // A key of broken JSON opens its line as much as a label does.
    let before = start.before(Token::is_quote);
    let is_opening = opens_line(start) || before.is("{") || (before.is(",") && end.is_quote());
    let mut statement = if start.previous().is("<") && end.is(">") {
        tagged(start, end.next(), &rubric.scale)?
    } else if is_opening || rubric.label_end(start).is_some() {
        after_label(start, end, is_opening, &rubric.scale)?
    } else {
        return None;
    };
    statement.key = key;
    if statement.role == Role::Own {
        statement.role = role_by_qualifier(start);
    }
    // `The F1 score is 0.8` is about the work that is graded.
    let has_colon = start.up_to(statement.value).any(|token| token.is(":"));
    (statement.role != Role::Qualified || has_colon).then_some(statement)
}

fn role_by_qualifier(label: Token<'_>) -> Role {
    let word = label.previous();
    // A search prints a hit as `run.txt:12:Decision: TRUE`.
    if word.is(":-")
        && (word.is_joint() || word.previous().previous().is_joint())
        && label.text().is_ascii()
    {
        return Role::Mention;
    }
    // `it matches the reference Rating: 9` only lacks a full stop, so `reference` does not qualify the label.
    let is_new_sentence =
        word.text().starts_with(char::is_lowercase) && label.text().starts_with(char::is_uppercase);
    if !word.is_alphanumeric() || label.is_symbol() || is_new_sentence || word.is_in(OWN) {
        Role::Own
    } else if word.is_in(FOREIGN) {
        Role::Irrelevant
    } else {
        Role::Qualified
    }
}

/// The statement in a tag, such as `<score>7</score>`.
fn tagged<'a>(label: Token<'a>, content: Token<'a>, scale: &Scale) -> Option<Statement<'a>> {
    let content = content.skip(Token::is_break);
    let end = content.seek("<").skip(Token::is_break).seek(">").next();
    let statement = match Claim::complete(content, scale) {
        Some(claim) => Statement::new(Form::Label, label, claim),
        // `<score>high</score>` is invalid. `I used <score>N</score> as asked` is no statement.
        None if label.opens_line() || end.ends_line() => {
            Statement::unusable(Form::Label, label, content)
        }
        None => return None,
    };
    let is_closed = end.previous().is(">");
    Some(Statement {
        end: if is_closed { end } else { statement.end },
        ..statement
    })
}

/// The statement that follows the label from `start` up to `end`.
fn after_label<'a>(
    start: Token<'a>,
    end: Token<'a>,
    is_opening: bool,
    scale: &Scale,
) -> Option<Statement<'a>> {
    let (after, is_same_scale) =
        past_range(end.skip(Token::is_closer), scale).unwrap_or((end, true));
    let after = after.skip(Token::is_closer);
    let verb = after.past(&["is", "was", "of"]);
    let separator = verb.unwrap_or(after);
    // `Score = 8` is a statement, but `score = 0` in a fence is code.
    let is_assigned = separator.is("=") && start.fence.is_none() && !separator.next().is("=");
    let has_colon = separator.is(":") || is_assigned;
    let has_dash = separator.is("-–—") && separator.spaced && separator.next().spaced;
    // `| Score | 8 |` is 8. `| Score | 8 | 5 |` is no statement.
    let is_row = separator.is("|") && is_opening && separator.next().seek("|").ends_line();
    let value = if has_colon || has_dash || is_row {
        separator.next()
    } else {
        separator
    };

    // A heading, a dash or a verb may introduce anything, so it makes a statement only with a value after it.
    let is_formal = has_colon || end.previous().is("]");
    let content = value.skip(Token::is_wrapper);
    let claim = if content.is_break()
        && (is_formal || is_opening)
        && scale.term(content.previous()).is_none()
    {
        // `## Decision\n\nTRUE` has its value on the next line.
        lines::claim(content.next(), scale, true)
    } else if is_formal || has_dash || is_row {
        Claim::read(value, scale)
            .filter(|claim| claim.is_complete() || claim.end.is_word() && leaves_open(claim.end))
    } else {
        // `the grade is B` and `a rating of 6.` count. `A score of 9 needs a proof` does not.
        let claim = Claim::complete(verb?, scale)?;
        (scale.is_score() || claim.term.is_upper_case()).then_some(claim)
    };
    let Some(mut claim) = claim else {
        // `Decision: UNSURE` on its own line is invalid, so that no earlier draft wins in its place.
        return (is_formal && is_opening).then(|| Statement::unusable(Form::Label, start, content));
    };
    claim.is_valid &= is_same_scale;
    let form = if verb.is_some() && !is_formal {
        Form::Sentence
    } else {
        Form::Label
    };
    Some(Statement::new(form, start, claim))
}

/// The token after a `(0-10)` or `(yes/no)` at `open`, and whether that agrees with the scale.
fn past_range<'a>(open: Token<'a>, scale: &Scale) -> Option<(Token<'a>, bool)> {
    let close = open.past(&["(", "["])?.seek(")]");
    let is_range = open
        .up_to(close)
        .any(|token| token.is_in(&["-", "–", "to", "of", "/", "|", "or"]));
    let is_same = match scale {
        // For a reader from 0 to 10, `Score (0-10): 3` is 3, and `Score (0-100): 7` is invalid.
        Scale::Score(range) => open.up_to(close).filter_map(number).last() == Some(*range.end()),
        Scale::Choices { .. } => true,
    };
    is_range.then_some((close.next(), is_same))
}
