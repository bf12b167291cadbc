//! The places where the reply has the form of a verdict, and how much each form counts.
//!
//! Markers such as `[[8]]` and bare lines are found here. `labels` and `keys` find the other two forms.

use std::ops::Range;

use super::claim::Claim;
use super::decision::Source;
use super::rubric::{Grade, Rubric, Scale, Term, number};
use super::stance::is_denied;
use super::{keys, labels};
use crate::support::vectors::sort_by;
use crate::text::lexer::tables::{ARTICLES, NEGATIONS};
use crate::text::lexer::{Class, Fence, Token, Tokens};

/// The last statement of the highest rank wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// `max score: 10` is never the verdict, though it contests one.
    Foreign,
    /// `Helpfulness score: 8` yields to anything else, prose included.
    Qualified,
    /// A bare line, a phrase, `a score of 7`, `\boxed{7}`: forms that a judge's reasoning has too.
    Loose,
    /// A label, a tag, a marker or a key.
    Firm,
}

pub(super) struct Statement<'a> {
    pub(super) source: Source,
    pub(super) rank: Rank,
    /// Where its label, marker, object or line starts.
    pub(super) start: Token<'a>,
    /// Its value's first token, or where one was expected. For a key, the object.
    pub(super) value: Token<'a>,
    pub(super) end: Token<'a>,
    /// What it states and the bytes that spell it, unless that is no usable value.
    pub(super) stated: Option<(Grade, Range<usize>)>,
    /// Which of the reader's JSON keys it has.
    pub(super) key: Option<usize>,
    /// Whether it is part of a sentence, which can negate it: `I doubt the grade is A`.
    pub(super) in_sentence: bool,
}

impl<'a> Statement<'a> {
    pub(super) fn new(source: Source, rank: Rank, start: Token<'a>, claim: Claim<'a>) -> Self {
        Self {
            rank,
            end: claim.end,
            stated: claim.stated(),
            ..Self::unusable(source, start, claim.term.first)
        }
    }

    /// A statement with no value at `value`, such as `Decision: UNSURE`.
    pub(super) fn unusable(source: Source, start: Token<'a>, value: Token<'a>) -> Self {
        Self {
            source,
            rank: Rank::Firm,
            start,
            value,
            end: value,
            stated: None,
            key: None,
            in_sentence: false,
        }
    }

    /// Whether it says in a word what something is like, as `the answer is WRONG` does. A letter or a number may be
    /// the thing itself: `the answer is C`.
    pub(super) fn is_description(&self) -> bool {
        self.in_sentence
            && self.value.class == Class::Word
            && self.value.text().chars().nth(1).is_some()
    }

    pub(super) fn grade(&self) -> Option<Grade> {
        self.stated.as_ref().map(|(grade, _)| *grade)
    }
}

/// Every statement, in the order of their values.
pub(super) fn collect<'a>(
    tokens: &'a Tokens<'a>,
    choices: &[Term<'a>],
    rubric: &Rubric,
) -> Vec<Statement<'a>> {
    let mut found = Vec::new();
    for object in tokens.iter().filter(|token| token.class == Class::Value) {
        found.append(&mut keys::members(object, rubric).unwrap_or_default());
    }
    for token in tokens.iter() {
        found.extend(bracketed(token, &rubric.scale));
    }
    for token in tokens.iter() {
        found.extend(labels::labelled(token, rubric));
    }
    for token in tokens.iter() {
        found.extend(boxed(token, &rubric.scale));
    }
    found.append(&mut outer_lines(tokens, rubric));
    for &term in choices {
        found.extend(sentence(term));
    }
    // `Rating: [[8]]` is found twice. The sort is stable, so the marker stays.
    sort_by(&mut found, &|first, second| {
        first.value.index.cmp(&second.value.index)
    });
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

/// Merges a label into the marker that follows it.
fn take_label(marker: &mut Statement<'_>, label: &Statement<'_>) {
    // `Rating = [[9]]` becomes firm although `=` looks like code, and `Style rating: [[9]]` becomes qualified.
    let is_qualified = label.rank < Rank::Loose && !label.in_sentence;
    marker.rank = if is_qualified {
        label.rank
    } else {
        marker.rank.max(label.rank)
    };
    // `Rating (0-100): [[9]]` is on another scale. `Rating: [[9]] for that` stays 9: there the label read no value.
    if label.stated.is_none() && label.end.index > label.value.index {
        marker.stated = None;
    }
}

/// How far before the end of the text a marker that is cut off may start.
const MAX_CUT_TOKENS: usize = 16;

/// The first token inside the `[[` at `start`, and the bracket or break after the last.
fn double_brackets(start: Token<'_>) -> Option<(Token<'_>, Token<'_>)> {
    let first = start.past(&["[ ["]).filter(|_| !start.next().spaced)?;
    Some((first, first.seek("[]")))
}

/// Whether the text ends in `[`, `[[1`, `[[1]`, `\boxed{1` or `<score>1`, any of which may have gone on.
pub(super) fn is_cut_off(tokens: &Tokens<'_>, rubric: &Rubric) -> bool {
    let last = tokens.get(usize::MAX).previous();
    let is_open = |start: Token<'_>| {
        let in_brackets = double_brackets(start)
            .is_some_and(|(_, close)| close.is_end() || (close.is("]") && close.next().is_end()));
        let in_box = start
            .past(&["\\ boxed"])
            .is_some_and(|open| open.seek("}").is_end());
        let tag_content = start
            .past(&["<"])
            .and_then(|name| rubric.label_end(name)?.past(&[">"]));
        let in_tag =
            tag_content.is_some_and(|content| content.skip(Token::is_break).seek("<").is_end());
        in_brackets || in_box || in_tag
    };
    last.is("[") || last.backward().take(MAX_CUT_TOKENS).any(is_open)
}

/// `[[X]]`, X being a value, or one word that was meant as one.
fn bracketed<'a>(start: Token<'a>, scale: &Scale) -> Option<Statement<'a>> {
    let (first, close) = double_brackets(start)?;
    if !close.is_in(&["] ]"]) || first.index >= close.index {
        return None;
    }
    let before = start.before(|token| token.is("([") && !token.next().spaced);
    let is_attached = before.is_alphanumeric() && before.text().is_ascii() && !before.next().spaced;
    // `rows[[1]]`, `print([[1]])`, `x = [[1]]` and the content of an `r` fence are most likely code.
    let is_code = is_attached || before.is("=") || start.fence == Some(Fence::Other);
    let rank = if is_code { Rank::Loose } else { Rank::Firm };
    // `[[B]] over [[A]]` and `not a [[10]]` name what was not chosen.
    if start
        .before(|token| token.is_in(ARTICLES))
        .is_in(&["not", "than", "over"])
        || is_denied(start)
    {
        return None;
    }
    let is_one_word = || {
        let mut rest = first.next().onward().take(close.index - first.index - 1);
        (first.is_alphanumeric() || first.is("-"))
            && !rest.any(|token| token.spaced || token.is(","))
    };
    // `[[11]]` on a scale to 10 and `[[unsure]]` are invalid. `[[a, b]]` is no statement at all.
    match Claim::enclosed(first, close, scale) {
        Some(claim) if claim.is_valid || rank == Rank::Firm => {
            Some(Statement::new(Source::Marker, rank, start, claim))
        }
        _ => (rank == Rank::Firm && is_one_word())
            .then(|| Statement::unusable(Source::Marker, start, first)),
    }
}

/// `\boxed{X}`. A judge also quotes the boxed result of the work that it grades, so a box is never firm.
fn boxed<'a>(start: Token<'a>, scale: &Scale) -> Option<Statement<'a>> {
    let open = start.past(&["\\ boxed"])?;
    let close = open.seek("}");
    // `Rating: 3\nThe right result is \boxed{5}.` is 3. A box in mid-reply also yields to a bare line.
    let rank = if close.ends_text() || start.opens_line() {
        Rank::Loose
    } else {
        Rank::Qualified
    };
    Some(Statement::new(
        Source::Marker,
        rank,
        start,
        Claim::enclosed(open, close, scale)?,
    ))
}

/// The first and the last line, if they hold a value.
fn outer_lines<'a>(tokens: &'a Tokens<'a>, rubric: &Rubric) -> Vec<Statement<'a>> {
    let has_content = |token: &Token<'_>| {
        token.is_alphanumeric()
            || token.class == Class::Value
            || rubric.scale.term(*token).is_some()
    };
    let line_start = |token: Token<'a>| {
        token
            .backward()
            .find(|token| token.is_break())
            .map(Token::next)
    };
    let first = tokens.iter().find(has_content).and_then(line_start);
    // The `3.` that ends `1. Clear\n2. Short\n3.` is no score.
    let last = tokens
        .iter()
        .rfind(has_content)
        .and_then(line_start)
        .filter(|&last| !continues_list(last));
    let rank = if rubric.labels_outrank_lines {
        Rank::Loose
    } else {
        Rank::Firm
    };
    let statement = |start: Option<Token<'a>>, is_first| {
        let start = start?;
        let claim = line_claim(start, &rubric.scale, is_first)?;
        Some(Statement::new(Source::Line, rank, start, claim))
    };
    let mut found = Vec::new();
    found.extend(statement(first, true));
    found.extend(statement(last, false));
    found
}

/// The value that a line holds alone. With `may_go_on`, more may follow a choice and punctuation: `Yes, both match`.
pub(super) fn line_claim<'a>(
    start: Token<'a>,
    scale: &Scale,
    may_go_on: bool,
) -> Option<Claim<'a>> {
    // `- TRUE` and `# TRUE` hold a value. The dash of `-3` is a sign.
    let is_bullet = |token: Token<'_>| token.is("#>•") || (token.is("-*") && token.next().spaced);
    let claim = Claim::complete(start.skip(is_bullet), scale)?;
    let term = claim.term;
    let mark = claim.term.end.skip(Token::is_closer);
    if claim.end.ends_line() {
        // `Issues:\n1.` ends in a list that was cut off, not in the score 1.
        let opens_list =
            scale.is_score() && start.index > 1 && list_number(term.first) == Some(1.0);
        return (!opens_list).then_some(claim);
    }
    // In lower case, `a) the year` is a list, and `Correct: Paris` a field, unlike `Correct: the year matches`.
    let word = mark.next();
    let is_clause = word.text().starts_with(char::is_lowercase) || word.is_in(ARTICLES);
    let has_reason =
        mark.is(":") && is_clause && word.next().is_alphanumeric() && !word.is_in(NEGATIONS);
    // `B. The year is off` and `Yes, both match` open with a verdict. `No errors were found` does not.
    let is_set_off = match term.first.class {
        Class::Number => !scale.is_score() && mark.is(",-–—") && mark.next().spaced,
        _ if term.is_upper_case() => mark.is_symbol() || mark.previous().is(")]"),
        _ => !term.is_letter() && (mark.is(".,;!-–—(。、") || has_reason),
    };
    (may_go_on && is_set_off && mark.quote_depth == 0).then_some(claim)
}

fn list_number(token: Token<'_>) -> Option<f64> {
    number(token).filter(|_| token.previous().is_break() && token.next().is(".)"))
}

/// Whether the line starts with the number after that of the list item before it.
fn continues_list(start: Token<'_>) -> bool {
    list_number(start)
        .is_some_and(|own| start.previous().backward().find_map(list_number) == Some(own - 1.0))
}

/// A spelling of three or more words, wherever it stands.
fn sentence(term: Term<'_>) -> Option<Statement<'_>> {
    let statement = Statement::new(Source::Label, Rank::Loose, term.first, Claim::bare(term));
    // `Draft (a) is better only at rhyme` is no verdict.
    (term.is_sentence && !term.end.spells("only")).then_some(Statement {
        in_sentence: true,
        ..statement
    })
}
