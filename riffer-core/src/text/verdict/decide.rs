//! Which of a reply's statements is its verdict.

use super::cues::{self, Cues};
use super::decision::{Verdict, VerdictErrorKind};
use super::position::{Outline, is_last_word};
use super::rubric::{GRAMMAR, Grade, Rubric, Scale};
use super::statement::{Form, Role, Statement};
use super::{brackets, find, lines, prose};
use crate::json::Fault;
use crate::text::lexer::{Tokens, lex};

pub(super) fn decide(text: &str, rubric: &Rubric) -> Result<Verdict<Grade>, VerdictErrorKind> {
    let tokens = &lex(text, GRAMMAR).ok_or(VerdictErrorKind::Truncated)?;
    if tokens
        .iter()
        .any(|token| token.runs_out == Some(Fault::TooDeep))
    {
        return Err(VerdictErrorKind::Limit);
    }
    // `{"answer_score":` is cut off, and `Rating: [[1` may have gone on as `[[10]]`.
    if tokens.iter().any(|token| token.runs_out.is_some()) || brackets::is_cut_off(tokens, rubric) {
        return Err(VerdictErrorKind::Truncated);
    }
    let outline = Outline::of(tokens);
    let mut statements = find::statements(tokens, rubric);
    let cues = cues::find(tokens, |token| {
        let starts_statement =
            statements.binary_search_by_key(&token.index, |statement| statement.start.index);
        starts_statement.is_ok() || rubric.scale.term(token).is_some()
    });
    weigh(&mut statements, &outline, &cues);
    let last_line = outline.last_sentence.line_start();
    let own = statements.iter().rfind(|last| last.role == Role::Own);
    let qualified = statements
        .iter()
        .rfind(|last| last.role == Role::Qualified && last.value.index >= last_line.index);
    let from_prose = prose::verdict(outline.last_sentence, &rubric.scale, &cues)
        .filter(|_| rubric.reads_prose && !rubric.strict)
        .map(Statement::from_prose);
    let last = own
        .or(qualified)
        .or(from_prose.as_ref())
        .ok_or(VerdictErrorKind::NotFound)?;

    let (value, span) = last.stated.clone().ok_or(VerdictErrorKind::Invalid)?;
    let mut contested = false;
    for other in statements.iter().filter(|other| other.differs_from(value)) {
        let is_earlier = other.value.index < last.value.index;
        match other.role {
            Role::Mention => contested |= !is_earlier,
            Role::Passing if is_earlier && last.form != Form::Prose => {
                contested |= other.start.leads_sentence()
            }
            Role::Own if is_earlier && overrules(last, other, rubric) => contested = true,
            Role::Qualified if last.role == Role::Own => {}
            Role::Irrelevant => {}
            _ => return Err(VerdictErrorKind::Ambiguous),
        }
    }
    if is_taken_back(last, value, &rubric.scale, &cues) || (contested && rubric.strict) {
        return Err(VerdictErrorKind::Ambiguous);
    }
    Ok(Verdict {
        value,
        source: last.source(),
        contested,
        span: Some(span),
    })
}

/// Gives each statement its role.
fn weigh(statements: &mut [Statement<'_>], outline: &Outline<'_>, cues: &[Cues]) {
    for statement in statements.iter_mut() {
        statement.role = outline.role(statement, cues[statement.start.index]);
    }
    let own = statements
        .iter()
        .filter(|statement| statement.role == Role::Own);
    let has_explicit = own.clone().any(Statement::is_explicit);
    let first_key = own.filter_map(|statement| statement.key).min();
    for statement in statements {
        // Beside a label, a box holds the result of the work that is graded.
        if has_explicit && statement.form == Form::Boxed {
            statement.role = Role::Mention;
        }
        // A JSON key is used only if no key that the reader prefers is found.
        if first_key.is_some() && statement.key > first_key {
            statement.role = Role::Irrelevant;
        }
    }
}

/// Whether the last statement wins over an earlier one. A bare line wins over a label only where the prompt asks for one.
fn overrules(last: &Statement<'_>, earlier: &Statement<'_>, rubric: &Rubric) -> bool {
    let yields = last.form == Form::Line && rubric.labels_outrank_lines && earlier.is_explicit();
    // After `Overall score: 3`, a plain `Score: 9` is that of a part.
    let is_part = earlier.start.previous().spells("overall") && !last.start.previous().is_word();
    is_last_word(last) && !yields && !is_part
}

/// Whether the prose after a statement, or a later string of its JSON object, comes to another value.
fn is_taken_back(statement: &Statement<'_>, value: Grade, scale: &Scale, cues: &[Cues]) -> bool {
    let reverses = |reason: Tokens<'_>| {
        prose::disagrees(reason.get(2), value, scale, &cues::find(&reason, |_| true))
    };
    let mut reasons = statement
        .reasons
        .iter()
        .filter_map(|reason| lex(reason, GRAMMAR));
    let is_conceded = statement.form == Form::Line && lines::turns_round(statement.end);
    is_conceded || prose::disagrees(statement.end, value, scale, cues) || reasons.any(reverses)
}
