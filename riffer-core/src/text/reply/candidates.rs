//! One walk over the tokens, for the values that stand on their own.

use super::broken::{closers, could_be_answer, is_template_at, names_own_key, starts_like_json};
use super::contents::{can_be_answer, has_closed_keys, is_template};
use super::fragment::{check_not_fragment, fragment, is_margin};
use super::position::{is_index, is_set_off, stands_apart};
use crate::shape::RootFacts;
use crate::text::lexer::{Breakage, Fence, Grammar, Token, Tokens};

#[derive(Default)]
pub(super) struct Found<'a> {
    pub(super) candidates: Vec<Token<'a>>,
    pub(super) mentions: Vec<Token<'a>>,
}

/// Fails at the first broken value that could be the answer, whatever was found before it.
pub(super) fn find<'a>(
    text: &str,
    tokens: &'a Tokens<'a>,
    shape: &dyn RootFacts,
    grammar: Grammar,
) -> Result<Found<'a>, Breakage> {
    let closers = closers(tokens);
    let has_json_fence = tokens
        .iter()
        .any(|token| token.fence == Some(Fence::Json) && !token.is_break());
    let last_object = tokens.iter().rfind(|token| token.text().starts_with('{'));
    let breakage = |opener: Token<'_>, end: usize| {
        let outcome = grammar.value_end(&text[..end], opener.span().start);
        outcome.err().unwrap_or(fragment(opener))
    };
    let mut found = Found::default();
    // `Shape: [1, 2, ...] Mine: [4, 5]` has a template. In `Input: [9, 8] Output: [1, 2, ...]` it was the answer.
    let mut template = None;
    // Whether this passage has a bracket that is never closed.
    let mut after_unclosed = false;
    let mut next = tokens.get(0);
    while !next.is_end() {
        let token = next;
        next = token.next();
        after_unclosed &= !ends_passage(token);
        let is_skipped = has_json_fence && is_other_code(token, !found.candidates.is_empty());
        if is_skipped {
            continue;
        }
        if token.is_value() {
            // Whatever `{<b>best</b>: {"n": 1}` is, the inner value is part of it.
            if after_unclosed && token.before(is_margin).is(":=,") {
                return Err(fragment(token));
            }
            if found.add(token, shape) {
                template = None;
            }
        } else if token.is("{[")
            && let Some(&closer) = closers.get(&token.index)
        {
            next = closer.next();
            // A list or a map has no keys to be recognised by, so beside a `json` fence, `x in [0, n]` counts as prose.
            let is_prose =
                is_index(token) || (has_json_fence && token.fence.is_none() && !is_set_off(token));
            if (is_prose && !has_closed_keys(shape)) || !could_be_answer(token, closer, shape) {
                continue;
            }
            let within = breakage(token, closer.span().end);
            if !is_template_at(token, within) {
                return Err(breakage(token, text.len()));
            }
            // `...`, or a placeholder after real items, may also be a gap in the answer.
            let (items, gap) =
                text[token.span().start..].split_at(within.offset - token.span().start);
            if items.contains(',') || gap.starts_with(['.', '…']) {
                template = Some(within);
            }
        } else if token.is("{[") {
            // In `the string "({["` the brackets are only named.
            let key = token.next().next();
            let is_named = token.quote_depth > 0 && (key.spaced || !key.is_alphanumeric());
            // An unclosed `[` after the last `{` cannot hold an object, so it only matters if a list is wanted.
            let may_hold_answer =
                shape.is_sequence() || last_object.is_some_and(|last| token.index <= last.index);
            if token.runs_out.is_some() || (!is_named && may_hold_answer && starts_like_json(token))
            {
                return Err(breakage(token, text.len()));
            }
            after_unclosed |= !is_named;
        } else if found.may_be_member(token) && names_own_key(token, shape) {
            return Err(fragment(token.previous()));
        }
    }
    // Without a better one, `{"town": "Oslo"}` stays, so that the reader can say which key it expected.
    if found.candidates.is_empty() {
        found
            .candidates
            .extend(found.mentions.iter().filter(|&&value| stands_apart(value)));
    }
    found
        .candidates
        .iter()
        .copied()
        .try_for_each(check_not_fragment)?;
    template.map_or(Ok(found), Err)
}

impl<'a> Found<'a> {
    /// Says whether the value is a candidate.
    fn add(&mut self, value: Token<'a>, shape: &dyn RootFacts) -> bool {
        if is_template(value.text()) {
            return false;
        }
        let is_candidate = stands_apart(value) && can_be_answer(value.text(), shape);
        match is_candidate {
            true => self.candidates.push(value),
            false => self.mentions.push(value),
        }
        is_candidate
    }

    /// Whether a word outside all brackets stands where a key would, as in `Correction: "city": "Oslo"`. Either the
    /// braces are missing, or a brace in a string seemed to close them.
    fn may_be_member(&self, word: Token<'_>) -> bool {
        let lead = word.before(|token| token.is("\""));
        let has_value = !self.candidates.is_empty() || !self.mentions.is_empty();
        let follows_answer = word.previous().is("\"") && !word.inline_code && has_value;
        (follows_answer && (lead.is_break() || lead.is(",:")))
            || (lead.is_break() && word.fence == Some(Fence::Json))
    }
}

/// Whether the token is in code that is no JSON. After a candidate, what opens code may correct it: ``I meant `{` ``.
fn is_other_code(token: Token<'_>, follows_candidate: bool) -> bool {
    let is_code = token
        .fence
        .map_or(token.inline_code, |fence| fence == Fence::Other);
    let lead = token.before(Token::is_break);
    is_code && !(follows_candidate && (lead.is("`") || lead.fence != token.fence))
}

/// Whether a full stop, a blank line or a fence puts what follows out of a stray bracket's reach.
fn ends_passage(token: Token<'_>) -> bool {
    let next = token.next();
    let ends_sentence = token.is(".!?。") && (next.opens_sentence || next.is_break());
    // After `,`, `{` or `[`, a blank line may still be inside the value.
    let ends_paragraph = token.is_break() && token.spaced && !token.previous().is(",{[");
    ends_sentence || ends_paragraph || token.fence != next.fence
}
