//! Which of a reply's statements is its verdict.

use super::cues::{self, Cues};
use super::decision::{Source, Verdict, VerdictErrorKind};
use super::position::{Outline, is_last_word};
use super::rubric::{GRAMMAR, Grade, Rubric};
use super::statement::{Form, Role, Statement};
use super::{brackets, find, prose};
use crate::json::Fault;
use crate::text::lexer::{Tokens, lex};

type Outcome<T> = Result<T, VerdictErrorKind>;

pub(super) fn decide(text: &str, rubric: &Rubric) -> Outcome<Verdict<Grade>> {
    let tokens = &lex(text, GRAMMAR).ok_or(VerdictErrorKind::Truncated)?;
    check_finished(text, tokens, rubric)?;
    let evidence = Evidence::gather(tokens, rubric);
    let last_line = evidence.outline.last_sentence.line_start();
    let qualified = || {
        evidence
            .with(Role::Qualified)
            .next_back()
            .filter(|last| last.value.index >= last_line.index)
    };
    match evidence.with(Role::Own).next_back().or_else(qualified) {
        Some(last) => evidence.verdict_from_statement(last),
        None => evidence.verdict_from_prose(),
    }
}

/// Fails if the reply ends inside a JSON object or a marker.
fn check_finished(text: &str, tokens: &Tokens<'_>, rubric: &Rubric) -> Outcome<()> {
    // `{"answer_score":` is truncated, and an object that nests too deep is over the limit.
    if let Some(opener) = tokens.iter().find(|token| token.runs_out) {
        return match GRAMMAR.value_end(text, opener.span().start) {
            Err(breakage) if breakage.fault == Fault::TooDeep => Err(VerdictErrorKind::Limit),
            _ => Err(VerdictErrorKind::Truncated),
        };
    }
    // `Rating: [[1` may have gone on as `[[10]]`.
    if brackets::is_cut_off(tokens.last().previous(), rubric) {
        return Err(VerdictErrorKind::Truncated);
    }
    Ok(())
}

/// Everything in one reply that bears on its verdict.
struct Evidence<'a> {
    rubric: &'a Rubric,
    outline: Outline<'a>,
    cues: Vec<Cues>,
    statements: Vec<Statement<'a>>,
}

impl<'a> Evidence<'a> {
    fn gather(tokens: &'a Tokens<'a>, rubric: &'a Rubric) -> Self {
        let outline = Outline::of(tokens);
        let cues = cues::find(tokens);
        let mut statements = find::statements(tokens, rubric);
        for statement in &mut statements {
            statement.role = outline.role(statement, cues[statement.start.index]);
        }

        let own = statements
            .iter()
            .filter(|statement| statement.role == Role::Own);
        let has_explicit = own.clone().any(Statement::is_explicit);
        let first_key = own.filter_map(|statement| statement.key).min();
        for statement in &mut statements {
            // Beside a label, a box holds the result of the work that is graded.
            if has_explicit && statement.form == Form::Boxed {
                statement.role = Role::Mention;
            }
            // A JSON key is used only if no key that the reader prefers is found.
            if first_key.is_some() && statement.key > first_key {
                statement.role = Role::Irrelevant;
            }
        }
        Self {
            rubric,
            outline,
            cues,
            statements,
        }
    }

    fn with(&self, role: Role) -> impl DoubleEndedIterator<Item = &Statement<'a>> {
        self.statements
            .iter()
            .filter(move |statement| statement.role == role)
    }

    fn verdict_from_statement(&self, last: &Statement<'a>) -> Outcome<Verdict<Grade>> {
        let (value, span) = last.stated.clone().ok_or(VerdictErrorKind::Invalid)?;
        let may_overrule = last.role == Role::Own && is_last_word(last);
        let yields_to_labels = last.form == Form::Line && self.rubric.labels_outrank_lines;
        let mut contested = false;
        for other in self
            .statements
            .iter()
            .filter(|other| other.differs_from(value))
        {
            let is_earlier = other.value.index < last.value.index;
            let is_overruled =
                is_earlier && may_overrule && !(yields_to_labels && other.is_explicit());
            match other.role {
                role if role == last.role && is_overruled => contested = true,
                role if role == last.role => return Err(VerdictErrorKind::Ambiguous),
                Role::Passing if is_earlier => contested |= other.start.leads_sentence(),
                Role::Passing => return Err(VerdictErrorKind::Ambiguous),
                Role::Mention => contested |= !is_earlier,
                _ => {}
            }
        }
        if self.is_taken_back(last, value) || (contested && self.rubric.strict) {
            return Err(VerdictErrorKind::Ambiguous);
        }
        Ok(Verdict {
            value,
            source: last.source(),
            contested,
            span: Some(span),
        })
    }

    /// Whether the prose after a statement, or a later string of its JSON object, comes to another value.
    fn is_taken_back(&self, statement: &Statement<'_>, value: Grade) -> bool {
        let scale = &self.rubric.scale;
        let reverses = |tokens: Tokens<'_>| {
            let reason = Evidence::gather(&tokens, self.rubric);
            reason
                .with(Role::Own)
                .any(|other| other.is_explicit() && other.differs_from(value))
                || prose::disagrees(tokens.get(2), value, scale, &reason.cues)
        };
        prose::disagrees(statement.end, value, scale, &self.cues)
            || statement
                .reasons
                .iter()
                .filter_map(|reason| lex(reason, GRAMMAR))
                .any(reverses)
    }

    fn verdict_from_prose(&self) -> Outcome<Verdict<Grade>> {
        let (value, span) =
            prose::verdict(self.outline.last_sentence, &self.rubric.scale, &self.cues)
                .filter(|_| self.rubric.reads_prose && !self.rubric.strict)
                .ok_or(VerdictErrorKind::NotFound)?
                .stated();
        if self
            .with(Role::Passing)
            .any(|other| other.differs_from(value))
        {
            return Err(VerdictErrorKind::Ambiguous);
        }
        Ok(Verdict {
            value,
            source: Source::Prose,
            contested: false,
            span: Some(span),
        })
    }
}
