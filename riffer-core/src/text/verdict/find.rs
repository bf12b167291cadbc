//! One walk over the tokens, for the statements of every form.

use super::claim::Claim;
use super::rubric::Rubric;
use super::statement::{Form, Role, Statement};
use super::{brackets, keys, labels, lines};
use crate::text::lexer::{Class, Token, Tokens};

/// Every statement, in order. None is inside another.
pub(super) fn statements<'a>(tokens: &'a Tokens<'a>, rubric: &Rubric) -> Vec<Statement<'a>> {
    let scale = &rubric.scale;
    let has_content = |token: &Token<'_>| {
        !(token.is_symbol() || token.is_break()) || scale.term(*token).is_some()
    };
    let first_line = tokens
        .iter()
        .find(has_content)
        .map(|token| token.line_start().index);
    let last_line = tokens
        .iter()
        .rfind(has_content)
        .map(|token| token.line_start().index);
    let line = |start: Token<'a>| {
        let is_first = Some(start.index) == first_line;
        let claim = (is_first || Some(start.index) == last_line)
            .then(|| lines::claim(start, scale, is_first))??;
        Some(Statement::new(Form::Line, start, claim))
    };
    let sentence = |start: Token<'a>| {
        let term = scale.term(start).filter(|term| term.is_sentence)?;
        Some(Statement::new(
            Form::Sentence,
            start,
            Claim::choice(term, scale),
        ))
    };

    let mut found = Vec::new();
    for token in tokens.iter() {
        if token.class == Class::Value {
            found.extend(keys::members(token, rubric).unwrap_or_default());
        }
        let statement = brackets::marker(token, rubric)
            .or_else(|| labels::labelled(token, rubric))
            .or_else(|| brackets::boxed(token, scale))
            .or_else(|| line(token))
            .or_else(|| sentence(token));
        if let Some(statement) = statement {
            add(&mut found, statement);
        }
    }

    let rubrics = lines::rubrics(tokens, rubric);
    for statement in &mut found {
        let index = statement.value.index;
        let next = rubrics.partition_point(|list| list.end <= index);
        if rubrics.get(next).is_some_and(|list| list.contains(&index)) {
            statement.role = Role::Irrelevant;
        }
    }
    found
}

fn add<'a>(found: &mut Vec<Statement<'a>>, next: Statement<'a>) {
    match found.last_mut() {
        // `Rating: [[8]]` is found twice. It is one marker, which starts at its label.
        Some(last) if last.value.index == next.value.index && next.form == Form::Marker => {
            // `Rating (0-100): [[9]]` is invalid. In `Rating: [[9]] for that` the label only found no value.
            if last.end.index == last.value.index {
                last.stated = next.stated;
                last.end = next.end;
            }
            last.form = Form::Marker;
        }
        // The second marker of `[[8]]/[[10]]` is part of the first.
        Some(last) if next.value.index < last.end.index => {}
        _ => found.push(next),
    }
}
