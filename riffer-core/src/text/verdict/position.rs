//! Whether a statement is the judge's own word, by where it stands.

use super::cues::{Cues, leaves_open};
use super::labels::opens_line;
use super::statement::{Form, Role, Statement};
use crate::text::lexer::{Class, Fence, Token, Tokens};
use crate::text::words::{ARTICLES, LEAD_UPS};

/// What is known about a reply as a whole.
pub(super) struct Outline<'a> {
    /// The first token of the last sentence.
    pub(super) last_sentence: Token<'a>,
    /// Whether one fence is all of the reply.
    is_fenced: bool,
    /// Whether a block quote is all of the reply.
    is_quoted: bool,
}

impl<'a> Outline<'a> {
    pub(super) fn of(tokens: &'a Tokens<'a>) -> Self {
        let last_word = tokens
            .iter()
            .rfind(|token| !token.is_symbol() && !token.is_break());
        let mut content = tokens.get(1).up_to(tokens.last());
        Self {
            last_sentence: last_word
                .and_then(|word| word.backward().find(|token| token.opens_sentence))
                .unwrap_or(tokens.last()),
            is_fenced: content.clone().all(|token| token.fence.is_some()),
            is_quoted: content.all(|token| token.quoted || token.is_break()),
        }
    }

    /// The role that its place and the words around it leave to a statement.
    pub(super) fn role(&self, statement: &Statement<'_>, cues: Cues) -> Role {
        let Statement {
            form,
            role,
            start,
            end,
            ..
        } = *statement;
        // Only a statement that is part of a sentence can be denied: `There is no doubt: [[A]]` is not.
        let is_in_sentence =
            form == Form::Sentence || start.before(Token::is_wrapper).class == Class::Word;
        // `[[B]] over [[A]]` names what was not chosen.
        let is_passed_over = start
            .before(|word| word.is_in(ARTICLES))
            .is_in(&["over", "than"]);
        let is_hedged =
            is_in_sentence && (cues.generalizes || (cues.hedges && form != Form::Marker));
        let is_conceded = form == Form::Sentence && end.is_in(&[", but"]);
        let is_left_open = statement.stated.is_some() && leaves_open(end);

        if role == Role::Irrelevant || is_passed_over || (is_in_sentence && cues.denies) {
            Role::Irrelevant
        } else if cues.mentions
            || is_left_open
            || self.quotes(statement, cues)
            || self.fences(statement)
        {
            Role::Mention
        } else if role == Role::Qualified && is_hedged {
            Role::Irrelevant
        } else if role == Role::Own
            && (is_hedged || is_conceded || !self.is_prominent(statement, cues))
        {
            Role::Passing
        } else {
            role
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
        // `The first try got a score of 9.` may end any line of the reasoning.
        let is_narrated = form == Form::Sentence && value.class == Class::Number;
        let ends_line = (end.ends_line() || end.is("<")) && !is_narrated;
        // `I give [[10]] to flawless work.` concludes nothing.
        let is_handed_out =
            end.skip(Token::is_closer).is_in(&["to", "for"]) && !start.previous().is_in(LEAD_UPS);
        let concludes = cues.concludes && (form == Form::Sentence || !is_handed_out);
        let is_set_off = form == Form::Key && (start.opens_sentence || start.previous().is(":"));
        opens_line(start)
            || ends_line
            || value.index >= self.last_sentence.index
            || concludes
            || is_set_off
    }

    /// Whether the statement is inside a quotation. `"Decision:" TRUE` and `My verdict is "[[A]]"` are not.
    fn quotes(&self, statement: &Statement<'_>, cues: Cues) -> bool {
        let Statement {
            form,
            start,
            value,
            end,
            ..
        } = *statement;
        let is_inside = start.quoted && (start.index == value.index || value.previous().quoted);
        let lead = start.before(Token::is_wrapper);
        let is_offered = lead.is_in(LEAD_UPS) && (cues.concludes || form != Form::Label);
        is_inside && !self.is_quoted && (!is_offered || is_in_longer_quotation(start, end))
    }

    /// Whether the statement is in a fence, where only JSON counts.
    fn fences(&self, statement: &Statement<'_>) -> bool {
        let start = statement.start;
        let is_json =
            (statement.form == Form::Key || start.previous().is("\"")) && start.opens_line();
        start.fence.is_some_and(|fence| fence != Fence::Json) && !is_json && !self.is_fenced
    }
}

/// Whether a quotation holds `first` up to `end`, and more than that.
pub(super) fn is_in_longer_quotation(first: Token<'_>, end: Token<'_>) -> bool {
    let before = first.before(Token::is_wrapper);
    let after = end.skip(|token| token.is_wrapper() || token.is("."));
    first.quoted && (first.quote_depth == 0 || before.quoted || after.quoted)
}

/// Whether the statement has a line of its own, which is no item of a list and ends the reply.
pub(super) fn is_last_word(statement: &Statement<'_>) -> bool {
    let first = statement.start.line_start();
    let is_item =
        first.is("-*•|") || first.index < statement.start.index && first.class == Class::Number;
    // BrowseComp's judges end with `confidence: 90%`.
    let rest = statement
        .end
        .skip(|token| token.is_symbol() || token.is_break());
    let end = rest.past(&["confidence :"]).map_or(rest, Token::next);
    opens_line(statement.start) && !is_item && end.ends_text()
}
