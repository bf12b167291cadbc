//! Whether a statement is the judge's own word, by where it stands.

use super::cues::{Cues, leaves_open};
use super::labels::opens_line;
use super::statement::{Form, Role, Statement};
use crate::text::lexer::{Fence, Token, Tokens};
use crate::text::words::LEAD_UPS;

/// What is known about a reply as a whole.
pub(super) struct Outline<'a> {
    /// The first token of the last sentence.
    pub(super) last_sentence: Token<'a>,
    /// Whether one fence or block quote is all of the reply.
    is_wrapped: bool,
    /// Whether the reply ends in the middle of a sentence.
    is_unfinished: bool,
}

impl<'a> Outline<'a> {
    pub(super) fn of(tokens: &'a Tokens<'a>) -> Self {
        let mut from_last_word = tokens
            .iter()
            .rev()
            .skip_while(|token| token.is_symbol() || token.is_break());
        let mut content = tokens.iter().skip(1).filter(|token| !token.is_end());
        Self {
            last_sentence: from_last_word
                .find(|token| token.opens_sentence)
                .unwrap_or(tokens.get(0)),
            is_unfinished: tokens.get(usize::MAX).previous().is_word(),
            is_wrapped: content
                .all(|token| token.fence.is_some() || token.quoted || token.previous().quoted),
        }
    }

    /// The role that its place and the words around it leave to a statement.
    pub(super) fn role(&self, statement: &Statement<'_>, cues: Cues) -> Role {
        let lead = statement.start.before(Token::is_wrapper);
        // Only a statement that is part of a sentence can be denied: `There is no doubt: [[A]]` is not.
        let is_in_sentence = statement.form == Form::Sentence || lead.is_word();
        // `[[B]] over [[A]]` names what was not chosen.
        let is_denied = (is_in_sentence && cues.denies) || lead.is_in(&["over", "than"]);
        let is_hedged =
            is_in_sentence && (cues.generalizes || (cues.hedges && statement.form != Form::Marker));
        let is_left_open = statement.stated.is_some() && leaves_open(statement.end);
        let is_borrowed = !self.is_wrapped && (is_quoted(statement, cues) || is_fenced(statement));
        match statement.role {
            _ if is_denied => Role::Irrelevant,
            Role::Own | Role::Qualified if cues.mentions || is_left_open || is_borrowed => {
                Role::Mention
            }
            Role::Qualified if is_hedged => Role::Irrelevant,
            Role::Own if is_hedged || !self.is_prominent(statement, cues) => Role::Passing,
            role => role,
        }
    }

    /// Whether the statement opens or ends its line, is in the last sentence, or is a conclusion.
    fn is_prominent(&self, statement: &Statement<'_>, cues: Cues) -> bool {
        let Statement {
            form,
            start,
            value,
            end,
            ..
        } = *statement;
        // `I give [[10]] to flawless work` and `[[10]] is for flawless work` state a rule.
        let is_handed_out = end
            .skip(Token::is_closer)
            .is_in(&["to", "for", "is for", "means"]);
        let is_rule = is_handed_out
            && start.is("[")
            && !start.previous().is_in(LEAD_UPS)
            && !start.previous().spells("of");
        // `Draft (a) is better at rhyme` concedes a part.
        let is_conceded = form == Form::Sentence
            && (end.is_in(&[", but"]) || (end.spells("at") && !cues.concludes));
        // `The first try got a score of 9.` may end any line of the reasoning, and so may any sentence before a cut.
        let is_in_sentence = form == Form::Sentence || start.previous().is_word();
        let is_narrated =
            is_in_sentence && (self.is_unfinished || (form == Form::Sentence && value.is_number()));
        let ends_line = (end.ends_line() || end.is("<")) && !is_narrated;
        let is_set_off = form == Form::Key && (start.opens_sentence || start.previous().is(":"));
        let is_last = value.index >= self.last_sentence.index;
        let is_placed = opens_line(start) || ends_line || is_last || cues.concludes || is_set_off;
        is_placed && !is_conceded && !is_rule
    }
}

/// Whether the statement is inside a quotation. `"Decision:" TRUE` and `My verdict is "[[A]]"` are not.
fn is_quoted(statement: &Statement<'_>, cues: Cues) -> bool {
    let Statement {
        form,
        start,
        value,
        end,
        ..
    } = *statement;
    let is_inside = start.quoted && (start.index == value.index || value.previous().quoted);
    let is_offered =
        start.before(Token::is_wrapper).is_in(LEAD_UPS) && (cues.concludes || form != Form::Label);
    is_inside && (!is_offered || is_in_longer_quotation(start, end))
}

/// Whether the statement is in a fence, where only JSON counts.
fn is_fenced(statement: &Statement<'_>) -> bool {
    let start = statement.start;
    let is_json = (statement.form == Form::Key || start.previous().is("\"")) && start.opens_line();
    start.fence.is_some_and(|fence| fence != Fence::Json) && !is_json
}

/// Whether a quotation holds `first` up to `end`, and more than that.
pub(super) fn is_in_longer_quotation(first: Token<'_>, end: Token<'_>) -> bool {
    let before = first.before(Token::is_wrapper);
    let after = end.skip(|token| token.is_wrapper() || token.is("."));
    first.quoted && (first.quote_depth == 0 || before.quoted || after.quoted)
}

/// Whether the statement has a line of its own, which is no item of a list and ends the reply.
pub(super) fn is_last_word(statement: &Statement<'_>) -> bool {
    let first = statement.start.sentence_so_far().last();
    let is_item = first.is_some_and(|first| first.is("-*•|") || !first.previous().is_break());
    // BrowseComp's judges end with `confidence: 90%`.
    let rest = statement
        .end
        .skip(|token| token.is_symbol() || token.is_break());
    let end = rest.past(&["confidence :"]).map_or(rest, Token::next);
    opens_line(statement.start) && !is_item && end.ends_text()
}
