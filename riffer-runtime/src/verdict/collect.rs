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
            take_label(kept, next);
        }
        // The second marker of `[[8]]/[[10]]` is part of the first.
        is_same || (kept.source != Source::JsonKey && next.value.index < kept.end.index)
    });
    found
}

/// A marker takes on what its label says: `Rating = [[9]]` is no code, `Style rating: [[9]]` is qualified, and
/// `Rating (0-100): [[9]]` is on another scale. The label's own view of `Rating: [[9]] for that` does not count.
fn take_label(marker: &mut Statement<'_>, label: &Statement<'_>) {
    let is_qualified = label.rank < Rank::Loose && !label.in_sentence;
    marker.rank = if is_qualified { label.rank } else { marker.rank.max(label.rank) };
    if label.stated.is_none() && label.end.index > label.value.index {
        marker.stated = None;
    }
}
