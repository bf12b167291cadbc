//! Statements with a label: `Decision: TRUE`, `[RESULT] 2`, `<grade>B</grade>`, `the grade is B`, or a heading.

use super::claim::{Claim, past_wrappers};
use super::decision::Source;
use super::rubric::{Rubric, Scale, joins_words, number};
use super::statement::{Rank, Statement, line_claim};
use crate::text::lexer::tables::{FOREIGN, HEDGES, NEGATIONS, OWN, VERBS};
use crate::text::lexer::{Class, Fence, Token};

/// The statement of the label or JSON key that starts at `start`.
pub(super) fn labelled<'a>(start: Token<'a>, rubric: &Rubric) -> Option<Statement<'a>> {
    let (key, end) = match rubric.label_end(start) {
        Some(end) => (None, end),
        None => rubric
            .keys
            .iter()
            .enumerate()
            .find_map(|(index, key)| Some((Some(index), key.end(start)?)))?,
    };
    // `<grade>B</grade>` has the label as a tag.
    if start.previous().is("<") && end.is(">") {
        return Some(Statement {
            key,
            ..tagged(start, end.next(), &rubric.scale)?
        });
    }
    // A JSON key is a label only where a key could stand: in broken JSON, or opening a line.
    let is_opening = is_opening(start, end);
    if key.is_some() && !is_opening {
        return None;
    }
    let statement = after_label(start, end, is_opening, &rubric.scale)?;
    Some(Statement {
        key,
        rank: statement.rank.min(rank_by_qualifier(&statement)),
        ..statement
    })
}

/// Whether the label opens a line, perhaps after `Final`, or stands as a key of broken JSON.
fn is_opening(start: Token<'_>, end: Token<'_>) -> bool {
    let before = start.before(Token::is_quote);
    let first = if start.previous().is_in(OWN) {
        start.previous()
    } else {
        start
    };
    first.opens_line() || before.is("{") || (before.is(",") && end.is_quote())
}

/// The highest rank that the word before the label allows: `Final score` is firm, `Style score` is qualified, and
/// `max score` is foreign.
fn rank_by_qualifier(statement: &Statement<'_>) -> Rank {
    let label = statement.start;
    let word = statement.start.before(joins_words);
    // `The predicted answer is INCORRECT` is a verdict, while `The predicted answer is A` only repeats the input.
    let is_judged = word.spells("predicted") && statement.is_description();
    // `it matches the reference Rating: 9` only lacks a full stop, so `reference` does not qualify the label.
    let is_new_sentence =
        word.text().starts_with(char::is_lowercase) && label.text().starts_with(char::is_uppercase);
    if word.class != Class::Word || label.is_symbol() || is_new_sentence || word.is_in(OWN) {
        Rank::Firm
    } else if !is_judged
        && [FOREIGN, HEDGES, NEGATIONS]
            .iter()
            .any(|words| word.is_in(words))
    {
        Rank::Foreign
    } else {
        Rank::Qualified
    }
}

/// The statement in a tag, such as `<score>7</score>`.
fn tagged<'a>(label: Token<'a>, content: Token<'a>, scale: &Scale) -> Option<Statement<'a>> {
    let content = content.skip(Token::is_break);
    let after = content
        .seek("<")
        .skip(Token::is_break)
        .past(&["< /"])
        .map(|name| name.seek(">").next());
    let is_closing = after.is_some_and(|after| after.ends_line() || after.is("<"));
    match Claim::complete(content, scale) {
        Some(claim) => {
            // A word after the tag, as in `<score>10</score> is what it asks for`, makes it part of a sentence.
            let rank = if after.is_some_and(Token::is_alphanumeric) {
                Rank::Loose
            } else {
                Rank::Firm
            };
            Some(Statement::new(Source::Label, rank, label, claim))
        }
        // `<score>high</score>` alone is invalid. `I used <score>N</score> as asked` is no statement.
        None => (label.opens_line() || is_closing)
            .then(|| Statement::unusable(Source::Label, label, content)),
    }
}

/// The statement that follows the label from `start` up to `end`.
fn after_label<'a>(
    start: Token<'a>,
    end: Token<'a>,
    is_opening: bool,
    scale: &Scale,
) -> Option<Statement<'a>> {
    let range = range_after(end.skip(Token::is_closer), scale);
    let after = range.map_or(end, |(end, _)| end).skip(Token::is_closer);
    let verb = after.past(&["is", "was", "of"]);
    let separator = verb.unwrap_or(after);
    // `Score = 8` is a statement, but `score = 0` in a `python` fence is code.
    let is_code = start.fence == Some(Fence::Other) || (start.inline_code && start.quoted);
    let is_row = separator.is("|") && is_opening && separator.next().seek("|").ends_line();
    let has_colon =
        separator.is(":") || (separator.is("=") && !separator.next().is("=") && !is_code);
    let value = if has_colon {
        separator.next().skip(|token| token.is(":"))
    } else {
        separator
    };

    // A heading or a verb may introduce anything, so it makes a statement only with a value after it.
    let is_formal = has_colon || end.previous().is("]");
    let content = past_wrappers(value, scale);
    let claim = if content.is_break() && (is_formal || is_opening) {
        // `## Decision\n\nTRUE` has its value on the next line.
        line_claim(content.next(), scale, true)
    } else if is_row {
        // `| Score | 8 |` is 8. `| Score | 8 | 5 |` is no statement.
        Claim::complete(separator.next(), scale)
    } else if is_formal {
        Claim::read(value, scale)
            .filter(|claim| claim.is_complete() || (is_opening && is_emphatic(*claim)))
    } else {
        // `the grade is B` and `a rating of 6.` count. `A score of 9 needs a proof` does not.
        let claim = Claim::complete(verb?, scale)?;
        let stands_out = scale.is_score() || claim.term.is_upper_case();
        let is_asserted = after.spells("is") || claim.end.ends_text();
        (stands_out && is_asserted).then_some(claim)
    };
    let Some(claim) = claim else {
        // `Decision: UNSURE` on its own line is invalid, so that no earlier draft wins in its place.
        return (is_formal && is_opening)
            .then(|| Statement::unusable(Source::Label, start, content));
    };
    let claim = Claim {
        is_valid: claim.is_valid && range.is_none_or(|(_, is_same)| is_same),
        ..claim
    };
    // A number has no upper case to set it apart, so `a good rating is 9` must not beat a real label.
    let in_sentence = verb.is_some() && !is_formal;
    let rank = if in_sentence && (scale.is_score() || !after.spells("is")) {
        Rank::Loose
    } else {
        Rank::Firm
    };
    Some(Statement {
        in_sentence,
        ..Statement::new(Source::Label, rank, start, claim)
    })
}

/// Whether the claim is an upper-case word that other words may follow, as in `Decision: TRUE as both match`.
fn is_emphatic(claim: Claim<'_>) -> bool {
    // `TRUE-ish`, `TRUE?` and `TRUE is not warranted` do not state TRUE.
    let has_suffix = claim.end.is("-/") && claim.end.is_joint();
    let is_changed = has_suffix || claim.end.is("?") || is_verb(claim.end);
    claim.term.is_upper_case() && !claim.term.is_letter() && !is_changed
}

fn is_verb(word: Token<'_>) -> bool {
    word.is_in(VERBS) || word.text().ends_with("n't") || word.text().ends_with("n’t")
}

/// The token after a `(0-10)` or `(yes/no)` at `open`, and whether that agrees with the scale.
fn range_after<'a>(open: Token<'a>, scale: &Scale) -> Option<(Token<'a>, bool)> {
    let close = open.past(&["(", "["])?.seek(")]");
    let separator = close.next().skip(Token::is_closer);
    let has_one_token = close.index == open.index + 2;
    let leads_to_value = separator.is(":=") || separator.is_break();
    if !close.is(")]") || has_one_token || !leads_to_value {
        return None;
    }
    let mut inside = open.onward().take(close.index - open.index);
    match scale {
        // For a reader from 0 to 10, `Score (0-10): 3` is 3, and `Score (0-100): 7` is invalid.
        Scale::Score(range) => {
            let top = inside.filter_map(number).reduce(f64::max)?;
            Some((close.next(), top == *range.end()))
        }
        Scale::Choices { .. } => inside
            .any(|token| token.is_in(&["/", "|", "or"]))
            .then_some((close.next(), true)),
    }
}
