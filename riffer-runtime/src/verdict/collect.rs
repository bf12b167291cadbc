//! Gathers the statements of every form.

use super::decision::Source;
use super::rubric::{Rubric, Term};
use super::statement::{Rank, Statement};
use super::{keys, labels, lines, markers};
use crate::lexer::{Class, Tokens};

/// Every statement, in the order of their values.
pub(super) fn statements<'a>(tokens: &'a Tokens<'a>, choices: &[Term<'a>], rubric: &Rubric) -> Vec<Statement<'a>> {
    let objects = tokens.iter().filter(|token| token.class == Class::Value);
    let mut found: Vec<_> = objects
        .flat_map(|object| keys::members(object, rubric).unwrap_or_default())
        .chain(tokens.iter().filter_map(|token| markers::bracketed(token, &rubric.scale)))
        .chain(tokens.iter().filter_map(|token| labels::labelled(token, rubric)))
        .chain(tokens.iter().filter_map(|token| markers::boxed(token, &rubric.scale)))
        .chain(lines::outer_lines(tokens, rubric))
        .chain(choices.iter().copied().filter_map(lines::sentence))
        .collect();
    // `Rating: [[8]]` is found twice. The sort is stable, so the marker stays.
    found.sort_by_key(|statement| statement.value.index);
    found.dedup_by(|next, kept| {
        let is_same = next.value.index == kept.value.index && next.source != Source::JsonKey;
        if is_same && kept.source == Source::Marker && next.source == Source::Label {
            // A qualified label passes its rank on, and one that names another scale spoils the value.
            kept.rank = if next.rank < Rank::Loose && !next.in_sentence { next.rank } else { kept.rank.max(next.rank) };
            kept.stated = kept.stated.take().filter(|_| next.stated.is_some() || next.end.index == next.value.index);
        }
        // The second marker of `[[8]]/[[10]]` is part of the first.
        is_same || (kept.source != Source::JsonKey && next.value.index < kept.end.index)
    });
    found
}
