//! One walk over the tokens, for the values that stand on their own.

use super::broken::{
    Placeholder, check_not_fragment, closers, could_be_answer, ends_in_string, fragment, is_margin,
    names_own_key, opens_with, placeholder, starts_like_json,
};
use super::contents::{has_closed_keys, is_own_key, is_template};
use super::position::{is_index, is_set_off, label, stands_apart};
use crate::shape::RootFacts;
use crate::text::lexer::{Breakage, Class, Fence, Grammar, Token, Tokens};

#[derive(Default)]
pub(super) struct Found<'a> {
    pub(super) candidates: Vec<Token<'a>>,
    pub(super) mentions: Vec<Token<'a>>,
    /// The last value that broke at a doubtful placeholder. It was a template only if a candidate follows it.
    doubtful_template: Option<Breakage>,
}

impl Found<'_> {
    pub(super) fn is_empty(&self) -> bool {
        self.candidates.is_empty() && self.mentions.is_empty()
    }

    /// Fails if the candidates that are left may be an example before the real answer, or a piece of it.
    pub(super) fn check(&self) -> Result<(), Breakage> {
        // `Shape: [1, 2, ...] Mine: [4, 5]` has a template. In `Input: [9, 8] Output: [1, 2, ...]` it was the answer.
        if let Some(breakage) = self.doubtful_template {
            let is_followed = self
                .candidates
                .last()
                .is_some_and(|last| last.span().start >= breakage.offset);
            if !is_followed {
                return Err(breakage);
            }
        }
        self.candidates
            .iter()
            .copied()
            .try_for_each(check_not_fragment)
    }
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
    let last_object = tokens
        .iter()
        .rfind(|&token| opens_with(token, '{'))
        .map_or(0, |token| token.index);
    let mut search = Search {
        text,
        shape,
        grammar,
        has_json_fence,
        last_object,
        found: Found::default(),
        after_unclosed: false,
    };
    let mut token = tokens.get(0);
    while !token.is_end() {
        token = search
            .step(
                token,
                closers.get(&token.index).map(|&closer| tokens.get(closer)),
            )?
            .next();
    }
    Ok(search.found)
}

struct Search<'a, 'b> {
    text: &'b str,
    shape: &'b dyn RootFacts,
    grammar: Grammar,
    has_json_fence: bool,
    /// The index of the last token that opens an object.
    last_object: usize,
    found: Found<'a>,
    /// Whether this passage has a bracket that is never closed.
    after_unclosed: bool,
}

impl<'a> Search<'a, '_> {
    /// Deals with `token`, or with all up to the bracket that closes it. Gives the last token that it dealt with.
    fn step(&mut self, token: Token<'a>, closer: Option<Token<'a>>) -> Result<Token<'a>, Breakage> {
        let is_code = token
            .fence
            .map_or(token.inline_code, |fence| fence == Fence::Other);
        self.after_unclosed &= !ends_passage(token);
        match (token.class, closer) {
            // Beside a `json` fence, the braces of `load({"city": "Rome"})` in any other code are skipped.
            _ if is_code && self.has_json_fence && !self.may_be_correction(token) => {}
            (Class::Value, _) => self.value(token)?,
            (_, Some(closer)) => return self.region(token, closer).map(|()| closer),
            (Class::Symbol('{' | '['), None) => self.unclosed(token)?,
            _ if self.is_member_without_braces(token) => return Err(fragment(token.previous())),
            _ => {}
        }
        Ok(token)
    }

    /// Whether a bracket opens its code, and comes after a candidate: ``Sorry, I meant `{"n": 2}` ``.
    fn may_be_correction(&self, token: Token<'_>) -> bool {
        let lead = token.before(Token::is_break);
        let opens_code = lead.is("`") || lead.fence != token.fence;
        opens_code
            && (opens_with(token, '{') || opens_with(token, '['))
            && !self.found.candidates.is_empty()
    }

    fn value(&mut self, value: Token<'a>) -> Result<(), Breakage> {
        if is_template(value.text()) {
            return Ok(());
        }
        if !stands_apart(value) {
            self.found.mentions.push(value);
            return Ok(());
        }
        // Whatever `{<b>best</b>: {"n": 1}` is, the inner value is part of it.
        if self.after_unclosed && value.before(is_margin).is(":=,") {
            return Err(fragment(value));
        }
        self.found.candidates.push(value);
        Ok(())
    }

    fn region(&mut self, opener: Token<'a>, closer: Token<'a>) -> Result<(), Breakage> {
        // A list or a map has no keys to be recognised by, so beside a `json` fence, `x in [0, n]` counts as prose.
        let is_prose = is_index(opener)
            || (self.has_json_fence && opener.fence.is_none() && !is_set_off(opener));
        if ends_in_string(opener, closer) {
            self.unclosed(opener)?;
        }
        // After the answer, `Findings: [{'line': 3}]` is an attempt at one of its fields.
        let is_part = !self.found.candidates.is_empty()
            && starts_like_json(opener)
            && opener.before(Token::is_break).is(":")
            && is_own_key(label(opener).text(), self.shape);
        if is_prose && !has_closed_keys(self.shape) {
            return Ok(());
        }
        if !is_part && !could_be_answer(opener, closer, self.shape) {
            return Ok(());
        }
        // `{"city": <name>}` is a template and is passed over. `{"city": "Oslo",}` is a broken answer, and an error.
        let within = self.breakage(opener, closer.span().end);
        match placeholder(opener, within) {
            None => return Err(self.breakage(opener, self.text.len())),
            Some(Placeholder::Doubtful) => self.found.doubtful_template = Some(within),
            Some(Placeholder::Certain) => {}
        }
        Ok(())
    }

    fn unclosed(&mut self, opener: Token<'a>) -> Result<(), Breakage> {
        // In `the string "({["` the brackets are only named, unlike in `"{"city": `.
        let after_quote = opener
            .next()
            .skip(|token| token.is_quote() || token.is("\\"));
        let opens_string = after_quote.index > opener.next().index
            && after_quote.is_alphanumeric()
            && !after_quote.spaced;
        let is_named = opener.quote_depth > 0 && !opens_string;
        // An unclosed `[` after the last `{` cannot hold an object, so it only matters if a list is wanted.
        let may_hold_answer = self.shape.is_sequence() || opener.index <= self.last_object;
        if opener.runs_out || (!is_named && may_hold_answer && starts_like_json(opener)) {
            return Err(self.breakage(opener, self.text.len()));
        }
        self.after_unclosed |= !is_named;
        Ok(())
    }

    /// Whether one of the shape's keys stands outside all brackets, in a `json` fence or after a candidate, as in
    /// `Correction: "city": "Oslo"`. Either the braces are missing, or a brace in a string seemed to close them.
    fn is_member_without_braces(&self, word: Token<'_>) -> bool {
        let lead = word.before(|token| token.is("\""));
        let is_quoted = word.previous().is("\"");
        let follows_answer = is_quoted && !word.inline_code && !self.found.is_empty();
        // `city: Oslo` opening a line of a `json` fence counts. Elsewhere the key must be quoted and follow an answer.
        let is_placed = match lead.is_break() {
            true => follows_answer || word.fence == Some(Fence::Json),
            false => follows_answer && lead.is(",:"),
        };
        is_placed && names_own_key(word, self.shape)
    }

    fn breakage(&self, opener: Token<'_>, end: usize) -> Breakage {
        self.grammar
            .value_end(&self.text[..end], opener.span().start)
            .err()
            .unwrap_or(fragment(opener))
    }
}

/// Whether a full stop, a blank line or a fence puts what follows out of a stray bracket's reach.
fn ends_passage(token: Token<'_>) -> bool {
    let next = token.next();
    let ends_sentence = token.is(".!?。") && (next.opens_sentence || next.is_break());
    // After `,`, `{` or `[`, a blank line may still be inside the value.
    let ends_paragraph = token.is_break() && token.spaced && !token.previous().is(",{[");
    ends_sentence || ends_paragraph || token.fence != next.fence
}
