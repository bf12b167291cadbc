//! The tokens of a reply, and how a rule moves among them.

use std::ops::{Deref, Range};

use super::chars::{fold, is_pictograph, is_quote};
use crate::json::Fault;

/// LaTeX commands that only dress a value up.
const LATEX: &[&str] = &["boxed", "text", "textbf", "mathrm", "mathbf", "texttt"];

/// No run of markup that matters is longer. The limit keeps a text that is all markup from taking quadratic time.
const MAX_SKIPPED: usize = 32;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Class {
    /// Line breaks, reasoning, a control token, or either end of the text.
    #[default]
    Break,
    Word,
    Number,
    /// A complete JSON array or object. Whatever its strings hold is data.
    Value,
    /// Any other character, in its narrow form.
    Symbol(char),
}

/// The language of a code fence.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fence {
    Unnamed,
    Json,
    Other,
}

/// What is known about one token. Offsets have 32 bits because a text may have a token for each byte.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lexeme {
    pub(super) start: u32,
    pub(super) end: u32,
    pub(super) class: Class,
    /// The first byte of its folded text, which rules out most entries of a word list at once.
    pub(super) initial: u8,
    /// Whether white space comes before it. For a break, whether it has a blank line.
    pub(crate) spaced: bool,
    pub(crate) opens_sentence: bool,
    /// Whether it is in a block quote, or between the marks of a quotation that was opened mid-sentence.
    pub(crate) quoted: bool,
    /// How many quotations of any kind close around it on its line.
    pub(crate) quote_depth: u8,
    pub(crate) inline_code: bool,
    pub(crate) fence: Option<Fence>,
    /// The fault, if it opens JSON that is valid until the text ends or the depth limit is passed.
    pub(crate) runs_out: Option<Fault>,
}

/// A text as tokens. The first and the last are breaks, and no two breaks are neighbours.
pub(crate) struct Tokens<'a> {
    pub(super) text: &'a str,
    pub(super) lexemes: Vec<Lexeme>,
}

impl Tokens<'_> {
    pub(crate) fn get(&self, index: usize) -> Token<'_> {
        Token {
            tokens: self,
            index: index.min(self.lexemes.len() - 1),
        }
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = Token<'_>> + Clone {
        self.range(0..self.lexemes.len())
    }

    fn range(&self, indices: Range<usize>) -> impl DoubleEndedIterator<Item = Token<'_>> + Clone {
        indices.map(|index| self.get(index))
    }
}

/// A place among the tokens. Moving past either end stays there.
#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    tokens: &'a Tokens<'a>,
    pub(crate) index: usize,
}

impl Deref for Token<'_> {
    type Target = Lexeme;

    fn deref(&self) -> &Lexeme {
        &self.tokens.lexemes[self.index]
    }
}

impl<'a> Token<'a> {
    pub(crate) fn next(self) -> Self {
        self.tokens.get(self.index + 1)
    }

    pub(crate) fn previous(self) -> Self {
        self.tokens.get(self.index.saturating_sub(1))
    }

    /// This token and those after it.
    pub(crate) fn onward(self) -> impl Iterator<Item = Self> + Clone {
        self.tokens.range(self.index..self.tokens.lexemes.len())
    }

    /// This token and those between it and `end`.
    pub(crate) fn up_to(self, end: Self) -> impl Iterator<Item = Self> + Clone {
        self.tokens.range(self.index..end.index)
    }

    /// This token and those before it, the nearest first.
    pub(crate) fn backward(self) -> impl Iterator<Item = Self> + Clone {
        self.tokens.range(0..self.index + 1).rev()
    }

    /// The first token of its line. This takes time in the line's length.
    pub(crate) fn line_start(self) -> Self {
        let line = self.backward().take_while(|token| !token.is_break());
        line.last().unwrap_or(self)
    }

    /// This token and the nearest of those before it in its sentence.
    pub(crate) fn sentence_so_far(self) -> impl Iterator<Item = Self> + Clone {
        let run = self.backward().take(MAX_SKIPPED);
        run.take_while(move |token| token.index == self.index || !token.next().opens_sentence)
    }

    /// This token and the nearest of those after it in its sentence.
    pub(crate) fn rest_of_sentence(self) -> impl Iterator<Item = Self> + Clone {
        self.onward().take(MAX_SKIPPED).take_while(move |token| {
            !token.is_break() && (token.index == self.index || !token.opens_sentence)
        })
    }

    /// The first token from here on that is not to be skipped.
    pub(crate) fn skip(self, skipped: impl Fn(Self) -> bool) -> Self {
        let run = self.onward().take(MAX_SKIPPED);
        self.tokens
            .get(self.index + run.take_while(|&token| skipped(token)).count())
    }

    /// The next of these symbols on the line, or where the search ended.
    pub(crate) fn seek(self, symbols: &str) -> Self {
        self.skip(|token| !token.is(symbols) && !token.is_break())
    }

    /// The token after any closers and a remark in parentheses.
    pub(crate) fn past_remark(self) -> Self {
        let open = self.skip(Self::is_closer);
        if open.is("(") {
            open.seek(")").skip(Self::is_closer)
        } else {
            open
        }
    }

    /// The nearest token before this one that is not to be skipped.
    pub(crate) fn before(self, skipped: impl Fn(Self) -> bool) -> Self {
        let run = self.previous().backward().take(MAX_SKIPPED);
        let first = run.take_while(|&token| skipped(token)).last();
        first.unwrap_or(self).previous()
    }

    /// The token after the first entry of a word list that stands here.
    pub(crate) fn past(self, entries: &[&str]) -> Option<Self> {
        let initial = self.initial;
        let step = |token: Self, piece| token.spells(piece).then(|| token.next());
        entries
            .iter()
            .filter(|entry| entry.as_bytes()[0] == initial)
            .find_map(|entry| entry.split_ascii_whitespace().try_fold(self, step))
    }

    pub(crate) fn is_in(self, entries: &[&str]) -> bool {
        self.past(entries).is_some()
    }

    /// Whether this token alone is `piece`, which is in folded form.
    #[inline]
    pub(crate) fn spells(self, piece: &str) -> bool {
        if self.initial.is_ascii() && piece.as_bytes().first() != Some(&self.initial) {
            return false;
        }
        let text = self.text();
        text.eq_ignore_ascii_case(piece)
            || (!self.is_value() && !text.is_ascii() && self.folded().eq(piece.chars()))
    }

    pub(crate) fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(crate) fn text(self) -> &'a str {
        &self.tokens.text[self.span()]
    }

    /// The text from this token to the end of `last`.
    pub(crate) fn text_to(self, last: Self) -> &'a str {
        &self.tokens.text[self.span().start..last.span().end]
    }

    /// The text in lower case, without wide forms and invisible characters.
    pub(crate) fn folded(self) -> impl Iterator<Item = char> {
        fold(self.text())
    }

    /// Whether it is one of these symbols.
    #[inline]
    pub(crate) fn is(self, symbols: &str) -> bool {
        matches!(self.class, Class::Symbol(c) if symbols.chars().any(|symbol| symbol == c))
    }

    pub(crate) fn is_symbol(self) -> bool {
        matches!(self.class, Class::Symbol(_))
    }

    pub(crate) fn is_quote(self) -> bool {
        matches!(self.class, Class::Symbol(c) if is_quote(c))
    }

    pub(crate) fn is_pictograph(self) -> bool {
        matches!(self.class, Class::Symbol(c) if is_pictograph(c))
    }

    /// Whether it may follow a label or a value without mattering: a quote, a closing bracket or a pictograph.
    pub(crate) fn is_closer(self) -> bool {
        self.is_quote() || self.is(")]}>$") || self.is_pictograph()
    }

    /// Whether it may surround a label or a value without mattering: also an opening bracket, or `\boxed`.
    pub(crate) fn is_wrapper(self) -> bool {
        self.is_closer() || self.is("([{<\\") || (self.previous().is("\\") && self.is_in(LATEX))
    }

    /// Whether it is a symbol between two words or numbers, without spaces: `N/A`, `7,5`.
    pub(crate) fn is_joint(self) -> bool {
        let is_attached = !self.spaced && !self.next().spaced;
        self.is_symbol()
            && is_attached
            && self.previous().is_alphanumeric()
            && self.next().is_alphanumeric()
    }

    pub(crate) fn is_word(self) -> bool {
        self.class == Class::Word
    }

    pub(crate) fn is_number(self) -> bool {
        self.class == Class::Number
    }

    pub(crate) fn is_alphanumeric(self) -> bool {
        self.is_word() || self.is_number()
    }

    pub(crate) fn is_value(self) -> bool {
        self.class == Class::Value
    }

    pub(crate) fn is_break(self) -> bool {
        self.class == Class::Break
    }

    pub(crate) fn is_end(self) -> bool {
        self.index + 1 == self.tokens.lexemes.len()
    }

    /// Whether only symbols, or a list's number, stand before it on its line.
    pub(crate) fn opens_line(self) -> bool {
        self.before(|token| token.is_symbol() || (token.is_number() && token.next().is(".)")))
            .is_break()
    }

    /// Whether only symbols stand before it in its sentence.
    pub(crate) fn leads_sentence(self) -> bool {
        let lead = self.before(|token| token.is_symbol() && !token.opens_sentence);
        self.opens_sentence || (lead.is_symbol() && lead.opens_sentence)
    }

    /// Whether nothing but symbols stands from here to the end of the line.
    pub(crate) fn ends_line(self) -> bool {
        self.skip(Self::is_symbol).is_break()
    }

    /// Whether nothing but symbols stands from here to the end of the text.
    pub(crate) fn ends_text(self) -> bool {
        self.skip(|token| token.is_symbol() || token.is_break())
            .is_end()
    }
}
