//! What the words before a token make of it: the judge's own decision, or talk about one.

use super::decision::Source;
use super::statement::Statement;
use crate::text::lexer::tables::{
    CHOOSING, CLAUSE_BREAKS, CONDITIONS, EXAMPLES, HEDGES, NEGATIONS, OPINIONS, PROVISOS, REASONS,
    REPORTS,
};
use crate::text::lexer::{Class, Token, Tokens};

#[derive(Clone, Copy, Default)]
pub(super) struct Stance {
    /// After a cue such as `says` or `for example`: in its clause, or in the line, block quote or fence that it
    /// introduces. A line that a search printed counts too.
    pub(super) cued: bool,
    /// After a negation or a hedge in its clause.
    pub(super) doubted: bool,
    /// After `if` in its sentence.
    pub(super) conditional: bool,
    /// After `I` in its clause.
    pub(super) personal: bool,
}

/// The stance of each token, by its index.
pub(super) fn stances(tokens: &Tokens<'_>) -> Vec<Stance> {
    let mut stance = Stance::default();
    let mut in_example = false;
    let mut after_lead_in = false;
    let mut covers_fence = false;
    let mut stances = Vec::new();
    for token in tokens.iter() {
        if token.is_break() {
            // `For example:` and `The student wrote:` introduce the next line.
            let colon = token.previous();
            let leads_in = colon.is(":") && (in_example || colon.previous().is_in(REPORTS));
            // If that line opens a fence or a block quote, they introduce all of it.
            covers_fence =
                (leads_in && colon.fence.is_none()) || (covers_fence && token.fence.is_some());
            let continues_quote = after_lead_in && token.next().is(">");
            after_lead_in =
                leads_in || covers_fence || continues_quote || starts_with_location(token.next());
        }
        if token.opens_sentence {
            stance = Stance::default();
            in_example = false;
        } else if ends_clause(token) {
            // In `It says 1985, so Decision: TRUE` the cue ends at the comma. Only an `if` outlasts its clause.
            stance = Stance {
                conditional: stance.conditional,
                ..Stance::default()
            };
            in_example = false;
        }
        stances.push(Stance {
            cued: stance.cued || after_lead_in,
            ..stance
        });
        if token.class == Class::Word {
            let is_example = token.is_in(EXAMPLES);
            let is_condition =
                token.is_in(CONDITIONS) || (token.opens_sentence && token.is_in(PROVISOS));
            in_example |= is_example;
            stance.conditional |= is_condition;
            stance.personal |= token.text().split(['\'', '’']).next() == Some("I");
            stance.cued |= is_example || is_condition || token.is_in(REPORTS);
            // `It lacks no detail and is CORRECT` is not in doubt.
            stance.doubted = (stance.doubted && !token.spells("and"))
                || is_negation(token)
                || token.is_in(HEDGES);
        }
    }
    stances
}

/// Whether the token ends a clause. The commas of `For example, ...` and `It says, "..."` do not, nor does one inside
/// a quotation.
fn ends_clause(token: Token<'_>) -> bool {
    let is_dash = token.is("-–") && token.spaced && token.next().spaced;
    if token.quoted || !(is_dash || token.is_in(CLAUSE_BREAKS)) {
        return false;
    }
    let cue_end = |cue: Token<'_>| {
        cue.past(EXAMPLES)
            .map(|end| end.skip(|token| token.is(".")).index)
    };
    let follows_example = token
        .backward()
        .take(5)
        .any(|cue| cue_end(cue) == Some(token.index));
    let opens_report = token.previous().is_in(REPORTS) && token.next().is_quote();
    !follows_example && !opens_report
}

/// Whether a quotation holds `first` up to `end`, and more than that.
pub(super) fn is_in_longer_quotation(first: Token<'_>, end: Token<'_>) -> bool {
    let before = first.before(Token::is_wrapper);
    let after = end.skip(|token| token.is_wrapper() || token.is("."));
    first.quoted && (first.quote_depth == 0 || before.quoted || after.quoted)
}

/// Whether the statement is inside a quotation. `"Decision:" TRUE` and `Verdict: "[[A]]"` are not.
pub(super) fn is_quoted(statement: &Statement<'_>) -> bool {
    let Statement {
        start, value, end, ..
    } = *statement;
    let is_offered =
        start.before(Token::is_wrapper).is_in(&[":", "is"]) && !is_in_longer_quotation(start, end);
    let has_label = statement.source == Source::Label && start.index < value.index;
    match has_label {
        true => start
            .onward()
            .take(value.index - start.index)
            .all(|token| token.quoted),
        false => start.quoted && !is_offered,
    }
}

/// Whether what follows makes the statement a question or a rule: `Decision: TRUE, if they match`.
pub(super) fn is_left_open(statement: &Statement<'_>) -> bool {
    statement.stated.is_some() && leaves_open(statement.end)
}

/// The same for a value that ends before `end`.
pub(super) fn leaves_open(end: Token<'_>) -> bool {
    let next = end.skip(|token| token.is_closer() || token.is(",("));
    // `[[8]] If it had tests` is 8: the capital shows that a new sentence starts.
    let word = next.skip(|word| word.is("-—–") || word.is_in(&["but only", "only if"]));
    let is_condition = (word.is_in(CONDITIONS) || word.is_in(PROVISOS)) && !is_capitalized(word);
    next.is("?") || is_condition
}

fn is_negation(word: Token<'_>) -> bool {
    word.is_in(NEGATIONS) || ["n't", "n’t"].iter().any(|end| word.text().ends_with(end))
}

/// Whether the words that lead up to a marker turn it down: `I would not choose [[A]]`.
pub(super) fn is_denied(marker: Token<'_>) -> bool {
    let mut clause = marker
        .previous()
        .backward()
        .take(8)
        .take_while(|word| word.is_alphanumeric() && !ends_clause(*word));
    clause.any(|word| {
        is_negation(word) && (word.next().is_in(OPINIONS) || word.next().is_in(CHOOSING))
    })
}

fn is_capitalized(word: Token<'_>) -> bool {
    word.text().starts_with(char::is_uppercase) && word.text().ends_with(char::is_lowercase)
}

/// Whether a line starts with the place that it was copied from, as a search prints it: `run.txt:12:` or `12:`.
fn starts_with_location(line: Token<'_>) -> bool {
    let first = line.skip(|bullet| bullet.is("-*+•"));
    let mut run = first
        .onward()
        .take(24)
        .take_while(|it| !it.is_break() && (it.index == first.index || !it.spaced));
    run.any(|colon| {
        let last = colon.previous();
        let is_glued = !colon.next().spaced && colon.next().class == Class::Word;
        // `run.txt:12:` and `12:Verdict` have a line number. The time in `12:30` has none.
        let is_line_number = last.class == Class::Number && (last.previous().is(":") || is_glued);
        let is_file = last.class == Class::Word
            && last.previous().is(".")
            && last.previous().previous().class == Class::Word;
        let is_place = is_line_number || (is_file && last.text().len() > 1);
        // Around a hit, a search writes `run.txt-11-`.
        (colon.is(":") && is_place)
            || (colon.is("-") && is_file && colon.next().class == Class::Number)
    })
}

/// Whether a sentence only grants its statement: `While X is better at style, ...` or `The grade is A, but ...`.
pub(super) fn is_conceded(statement: &Statement<'_>) -> bool {
    if !statement.in_sentence {
        return false;
    }
    let opening = statement
        .start
        .backward()
        .find(|token| token.opens_sentence || ends_clause(*token));
    if opening.is_some_and(|word| word.is_in(&["while", "although", "though"])) {
        return true;
    }
    // In `X is better because it is short, but complete`, the `but` belongs to the reason.
    let turn = statement
        .end
        .rest_of_sentence()
        .find(|token| token.is(",") || token.is_in(REASONS));
    turn.is_some_and(|comma| comma.is_in(&[", but"]))
}
