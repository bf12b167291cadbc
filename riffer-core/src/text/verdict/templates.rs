//! Text that offers the choices instead of making one.

use std::ops::Range;

use super::claim::is_complete;
use super::rubric::{Grade, Rubric, Scale, Term};
use crate::text::lexer::tables::CRITERIA;
use crate::text::lexer::{Class, Token, Tokens};

/// Whether each token, by its index, is part of a template.
pub(super) fn find(tokens: &Tokens<'_>, choices: &[Term<'_>], rubric: &Rubric) -> Vec<bool> {
    let mut in_template = vec![false; tokens.get(usize::MAX).index + 1];
    if let Scale::Choices {
        count: count @ 2.., ..
    } = rubric.scale
    {
        let mut ranges = joined(choices, count);
        ranges.append(&mut listed(tokens, rubric, count));
        for range in ranges {
            in_template[range].fill(true);
        }
    }
    in_template
}

#[derive(PartialEq)]
enum Link {
    /// `X|Y`, `X/Y` or `X or Y`.
    Alternative,
    /// `X, Y`, or a second spelling of the same choice.
    Series,
}

/// How two neighbouring choices are joined, if they are.
fn link(left: Term<'_>, right: Term<'_>) -> Option<Link> {
    let gap = left
        .end
        .skip(|token| token.is_wrapper() && token.index < right.first.index);
    let is_gap = |gap: Token<'_>, entries| {
        gap.past(entries).is_some_and(|end| {
            end.index <= right.first.index && end.skip(Token::is_wrapper).index >= right.first.index
        })
    };
    // In `B or a similar grade`, the `a` is an article.
    if right.is_letter() && left.is_upper_case() && !right.is_upper_case() {
        None
    } else if left.grade == right.grade {
        (gap.index == right.first.index || is_gap(gap, &[":", "=", "-", "|", "/", "or", ","]))
            .then_some(Link::Series)
    } else if [gap, left.end.past_remark()]
        .iter()
        .any(|&gap| is_gap(gap, &["|", "/", "or", ", or"]))
    {
        Some(Link::Alternative)
    } else {
        is_gap(gap, &[","]).then_some(Link::Series)
    }
}

/// Chains of choices that hold an alternative, or that name all of three or more.
fn joined(choices: &[Term<'_>], count: usize) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    for chain in choices.chunk_by(|&left, &right| link(left, right).is_some()) {
        let names = |choice| chain.iter().any(|term| term.grade == Grade::Choice(choice));
        let offers = (1..chain.len())
            .any(|index| link(chain[index - 1], chain[index]) == Some(Link::Alternative));
        // `"A", "B", "C"` lists a reader's three choices. With only two choices, `Yes, no` is no template.
        let lists_all = count > 2 && (0..count).all(names);
        if offers || lists_all {
            ranges.push(chain[0].first.index..chain[chain.len() - 1].end.index);
        }
    }
    ranges
}

/// Runs of evenly spaced lines that list every choice once.
fn listed(tokens: &Tokens<'_>, rubric: &Rubric, count: usize) -> Vec<Range<usize>> {
    let mut lists = Vec::new();
    let mut run = Vec::<(Token<'_>, Grade)>::new();
    let gap = |line_break: Token<'_>| line_break.text().matches('\n').count();
    for line_break in tokens.iter().filter(|token| token.is_break()) {
        if run.len() == count {
            lists.push(run[0].0.index..line_break.index);
            run.clear();
        }
        let Some(grade) = listed_choice(line_break.next(), rubric) else {
            run.clear();
            continue;
        };
        // A change of spacing ends the list: in `A: CORRECT\nB: INCORRECT\n\nC`, the `C` is the verdict.
        if matches!(run[..], [_, .., (last, _)] if gap(last) != gap(line_break)) {
            run.drain(..run.len() - 1);
        }
        // A choice that comes again drops the lines up to its first mention: A, B, A leaves B, A.
        if let Some(repeat) = run.iter().position(|(_, listed)| *listed == grade) {
            run.drain(..repeat + 1);
        }
        run.push((line_break, grade));
    }
    lists
}

/// The choice that the line at `start` is about.
fn listed_choice(start: Token<'_>, rubric: &Rubric) -> Option<Grade> {
    let is_margin = |token: Token<'_>| token.is_symbol() && rubric.scale.term(token).is_none();
    let is_numbered =
        start.class == Class::Number && start.next().is(".)") && rubric.scale.term(start).is_none();
    let first = if is_numbered { start.next() } else { start }.skip(is_margin);
    let label_end = rubric
        .label_end(first)
        .filter(|end| end.skip(Token::is_wrapper).is(":"));
    let term = rubric
        .scale
        .term(label_end.map_or(first, |end| end.skip(is_margin)))?;
    // `Decision: TRUE if they match` is a line of a rubric.
    let is_explained = term.end.skip(Token::is_closer).is_in(CRITERIA);
    // Two plain `Decision: X` lines are a judge changing its mind, which is not a list.
    let is_statement = (term.is_sentence || label_end.is_some())
        && first.index == start.index
        && term.end.ends_line();
    ((is_explained || is_complete(term.end)) && !is_statement).then_some(term.grade)
}
