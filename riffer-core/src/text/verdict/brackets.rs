//! Statements in brackets: `[[8]]` and `\boxed{8}`.

use super::claim::Claim;
use super::rubric::{Rubric, Scale};
use super::statement::{Form, Role, Statement};
use crate::text::lexer::{Token, Tokens};
use crate::text::words::LEAD_UPS;

/// The first token inside the `[[` at `start`, and the bracket or break after the last.
fn double_brackets(start: Token<'_>) -> Option<(Token<'_>, Token<'_>)> {
    let first = start.past(&["[ ["]).filter(|_| !start.next().spaced)?;
    Some((first, first.seek("[]")))
}

/// Whether the text ends in `[`, `[[1`, `[[1]`, `\boxed{1` or `<score>1`, any of which may have gone on.
pub(super) fn is_cut_off(tokens: &Tokens<'_>, rubric: &Rubric) -> bool {
    let is_open = |start: Token<'_>| {
        let in_brackets = double_brackets(start)
            .is_some_and(|(_, close)| close.is_end() || (close.is("]") && close.next().is_end()));
        let in_box = start.is_in(&["\\ boxed"]) && start.seek("}").is_end();
        let in_tag = start
            .past(&["<"])
            .and_then(|name| rubric.label_end(name)?.past(&[">"]))
            .is_some_and(|content| content.skip(Token::is_break).seek("<").is_end());
        in_brackets || in_box || in_tag
    };
    let last = tokens.get(usize::MAX).previous();
    last.is("[")
        || last
            .sentence_so_far()
            .chain(last.before(Token::is_break).sentence_so_far())
            .any(is_open)
}

/// `[[X]]`, X being a value, or one word that was meant as one.
pub(super) fn marker<'a>(start: Token<'a>, rubric: &Rubric) -> Option<Statement<'a>> {
    let (first, close) = double_brackets(start)?;
    close.past(&["] ]"])?;
    // `[[11]]` on a scale to 10 and `[[unsure]]` are invalid. `[[a, b]]` is no statement at all.
    let mut statement = match Claim::enclosed(first, close, &rubric.scale) {
        Some(claim) => Statement::new(Form::Marker, start, claim),
        None if first.next().index == close.index => {
            Statement::unusable(Form::Marker, start, first)
        }
        None => return None,
    };
    // `rows[[1]]`, `print([[1]])` and `x = [[1]]` are code.
    let name = start.before(|token| token.is("([") && !token.next().spaced);
    let is_attached = name.is_alphanumeric() && name.text().is_ascii() && !name.next().spaced;
    if name.is("=") || (is_attached && rubric.label_end(name).is_none()) {
        statement.role = Role::Mention;
    }
    Some(statement)
}

/// `\boxed{X}`, X being a valid value. A judge also boxes the result of the work that it grades.
pub(super) fn boxed<'a>(start: Token<'a>, scale: &Scale) -> Option<Statement<'a>> {
    let open = start.past(&["\\ boxed"])?;
    let claim = Claim::enclosed(open, open.seek("}"), scale).filter(|claim| claim.is_valid)?;
    let mut statement = Statement::new(Form::Boxed, start, claim);
    // Words that lead up to a box say what it holds, even from the line above: `The correct result is \boxed{7}.`
    let lead = start.before(|token| token.is_wrapper() || token.is_break());
    let is_introduced = lead.is(":=") || lead.is_in(LEAD_UPS);
    if !start.opens_line() && !claim.end.ends_text() {
        statement.role = Role::Mention;
    } else if is_introduced || !(start.opens_line() || start.leads_sentence()) {
        statement.role = Role::Passing;
    }
    Some(statement)
}
