//! One walk over the tokens, for the statements of every form.

use super::claim::Claim;
use super::rubric::Rubric;
use super::statement::{Form, Statement};
use super::{brackets, keys, labels, lines};
use crate::text::lexer::{Token, Tokens};

/// Every statement, in order. None is inside another.
pub(super) fn statements<'a>(tokens: &'a Tokens<'a>, rubric: &Rubric) -> Vec<Statement<'a>> {
    let scale = &rubric.scale;
    let mut content = tokens.iter().filter(|&token| {
        token.is_alphanumeric() || token.is_value() || scale.term(token).is_some()
    });
    let first_line = content.clone().next().map(|token| token.line_start().index);
    let last_line = content.next_back().map(|token| token.line_start().index);
    let line = |start: Token<'a>| {
        let is_first = Some(start.index) == first_line;
        if !is_first && Some(start.index) != last_line {
            return None;
        }
        Some(Statement::new(
            Form::Line,
            start,
            lines::claim(start, scale, is_first)?,
        ))
    };
    let sentence = |start: Token<'a>| {
        scale.term(start).filter(|term| term.is_sentence)?;
        Some(Statement::new(
            Form::Sentence,
            start,
            Claim::read(start, scale)?,
        ))
    };

    let mut found = Vec::new();
    for token in tokens.iter() {
        if token.is_value() {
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
    let listed = lines::listed_choices(tokens, scale);
    found.retain(|statement| !listed.contains(&statement.value.index));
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
