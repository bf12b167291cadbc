//! The pipeline: find the statements, set aside templates and mentions, and decide.

use super::mentions::{Mention, Mentions};
use super::statements::{self, Statement};
use super::templates::Templates;
use super::value::{Reading, Scale};
use super::{Source, Verdict, VerdictErrorKind, prose};

/// What one reader looks for.
#[derive(Clone, Debug)]
pub(super) struct Rules {
    pub(super) scale: Scale,
    pub(super) labels: Vec<String>,
    pub(super) keys: Vec<String>,
    pub(super) strict: bool,
    pub(super) reads_prose: bool,
    pub(super) labels_outrank_lines: bool,
}

impl Rules {
    pub(super) fn new(scale: Scale) -> Self {
        Self {
            scale,
            labels: Vec::new(),
            keys: Vec::new(),
            strict: false,
            reads_prose: true,
            labels_outrank_lines: true,
        }
    }
}

type Decision = Result<Verdict<Reading>, VerdictErrorKind>;

pub(super) fn decide(text: &str, rules: &Rules) -> Decision {
    let (found, objects) = statements::find(text, rules)?;
    let (templates, mentions) = (Templates::find(text, rules), Mentions::find(text, &objects));
    let is_data = |at| objects.contains(at) || templates.contain(at);

    let (mut stated, mut mentioned) = (Vec::new(), Vec::new());
    for statement in found.into_iter().filter(|statement| !templates.contain(statement.value.span.start)) {
        match mentions.of_statement(text, &statement) {
            Some(mention) => mentioned.push((statement, mention)),
            None => stated.push(statement),
        }
    }
    keep_first_key(&mut stated);

    let Some(winner) = winner(&stated, rules) else {
        if !rules.reads_prose {
            return Err(VerdictErrorKind::NotFound);
        }
        let choices = prose::choices(text, &rules.scale)
            .filter(|choice| !is_data(choice.span.start) && !mentions.cover(text, &choice.span));
        let choices = choices.map(|choice| (choice.reading, choice.span)).collect();
        return from_prose(text, mentioned.last(), choices).ok_or(VerdictErrorKind::NotFound);
    };
    let value = winner.value.reading().ok_or(VerdictErrorKind::Invalid)?;
    let later = mentioned
        .iter()
        .map(|(statement, _)| statement)
        .filter(|other| other.value.span.start > winner.value.span.start);
    let contested = stated.iter().chain(later).any(|other| other.value.reading().is_some_and(|other| other != value));
    if (contested && rules.strict) || prose::retracts(text, winner.value.end, value, &rules.scale, is_data) {
        return Err(VerdictErrorKind::Ambiguous);
    }
    Ok(Verdict { value, source: winner.source, contested, span: Some(winner.value.span.clone()) })
}

/// A JSON key is used only if no key that the reader prefers is found.
fn keep_first_key(stated: &mut Vec<Statement>) {
    let first = stated.iter().filter_map(|statement| statement.key_rank).min();
    stated.retain(|statement| statement.key_rank.is_none() || statement.key_rank == first);
}

/// The last statement, a bare line counting only if there is nothing else.
fn winner<'a>(stated: &'a [Statement], rules: &Rules) -> Option<&'a Statement> {
    stated.iter().rfind(|statement| !statement.weak || !rules.labels_outrank_lines).or(stated.last())
}

/// A mention that ends the reply, else the last choice in the running text.
fn from_prose(
    text: &str,
    last_mention: Option<&(Statement, Mention)>,
    choices: Vec<(Reading, std::ops::Range<usize>)>,
) -> Option<Verdict<Reading>> {
    let closing = last_mention.and_then(|(Statement { value, .. }, mention)| {
        let is_borrowed = mention.quoted && mention.cued;
        let ends_reply = !text[value.end..].contains(char::is_alphanumeric);
        value.reading().filter(|_| ends_reply && !is_borrowed).map(|reading| (reading, value.span.clone()))
    });
    let (value, span) = closing.or_else(|| choices.last().cloned())?;
    let contested = choices.iter().any(|(other, _)| *other != value);
    Some(Verdict { value, source: Source::Prose, contested, span: Some(span) })
}
