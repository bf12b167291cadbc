//! A place where the reply has the form of a verdict.

use std::ops::Range;

use super::claim::Claim;
use super::decision::Source;
use super::rubric::{Grade, Term};
use crate::text::lexer::Token;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// `Decision: TRUE` or `<score>7</score>`.
    Label,
    /// `the grade is B`, or a spelling of three or more words.
    Sentence,
    /// `[[8]]`.
    Marker,
    /// `\boxed{8}`.
    Boxed,
    /// `{"score": 8}`.
    Key,
    /// A first or last line that holds a value.
    Line,
    /// `so it is FALSE.`
    Prose,
}

/// What a statement is to the judge.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// Its own word.
    Own,
    /// `Helpfulness score: 8`, which counts only if nothing else does.
    Qualified,
    /// Perhaps its own word, but not where a verdict stands. It never wins, and no verdict before it does.
    Passing,
    /// A quotation, an example or code. It only flags a verdict before it as contested.
    Mention,
    /// A template, `max score: 10`, or what the judge denies.
    Irrelevant,
}

pub(super) struct Statement<'a> {
    pub(super) form: Form,
    pub(super) role: Role,
    /// Where its label, marker, object or line starts.
    pub(super) start: Token<'a>,
    /// Its value's first token, or where one was expected. For a key, the object.
    pub(super) value: Token<'a>,
    pub(super) end: Token<'a>,
    /// What it states and the bytes that spell it, unless that is no usable value.
    pub(super) stated: Option<(Grade, Range<usize>)>,
    /// Which of the reader's JSON keys it has.
    pub(super) key: Option<usize>,
    /// The sentences that its JSON object holds after it.
    pub(super) reasons: Vec<String>,
}

impl<'a> Statement<'a> {
    pub(super) fn new(form: Form, start: Token<'a>, claim: Claim<'a>) -> Self {
        Self {
            role: if claim.is_template {
                Role::Irrelevant
            } else {
                Role::Own
            },
            end: claim.end,
            stated: claim.stated(),
            ..Self::unusable(form, start, claim.term.first)
        }
    }

    pub(super) fn from_prose(term: Term<'a>) -> Self {
        Self {
            stated: Some(term.stated()),
            ..Self::unusable(Form::Prose, term.first, term.end)
        }
    }

    /// A statement with no value at `value`, such as `Decision: UNSURE`.
    pub(super) fn unusable(form: Form, start: Token<'a>, value: Token<'a>) -> Self {
        Self {
            form,
            role: Role::Own,
            start,
            value,
            end: value,
            stated: None,
            key: None,
            reasons: Vec::new(),
        }
    }

    pub(super) fn differs_from(&self, grade: Grade) -> bool {
        self.stated.as_ref().is_some_and(|(own, _)| *own != grade)
    }

    /// Whether it has a form that only a verdict has. A judge's reasoning has bare lines and boxes too.
    pub(super) fn is_explicit(&self) -> bool {
        matches!(self.form, Form::Label | Form::Marker | Form::Key)
    }

    pub(super) fn source(&self) -> Source {
        match self.form {
            Form::Label | Form::Sentence => Source::Label,
            Form::Marker | Form::Boxed => Source::Marker,
            Form::Key => Source::JsonKey,
            Form::Line => Source::Line,
            Form::Prose => Source::Prose,
        }
    }
}
