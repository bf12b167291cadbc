//! Collects the tokens, and follows their lines, sentences, quotations and fences.

use std::ops::Range;

use super::chars::{closing_quotes, is_quote, narrow};
use super::token::{Class, Fence, Lexeme};

const MAX_QUOTE_DEPTH: usize = 4;

/// A quotation that is open. None reaches past the end of its line.
struct Quotation {
    closers: &'static str,
    /// The index of the first token inside it.
    first: usize,
    mid_sentence: bool,
}

#[derive(Default)]
pub(super) struct Layout {
    pub(super) lexemes: Vec<Lexeme>,
    /// Whether white space has been passed since the last token.
    pub(super) spaced: bool,
    pub(super) fence: Option<Fence>,
    quotations: Vec<Quotation>,
    in_block_quote: bool,
    mid_sentence: bool,
    after_full_stop: bool,
}

impl Layout {
    pub(super) fn new() -> Self {
        Self {
            lexemes: vec![Lexeme::default()],
            ..Self::default()
        }
    }

    pub(super) fn last_class(&self) -> Class {
        self.lexemes.last().map_or(Class::Break, |last| last.class)
    }

    pub(super) fn last_mut(&mut self) -> &mut Lexeme {
        let last = self.lexemes.len() - 1;
        &mut self.lexemes[last]
    }

    pub(super) fn in_quotation(&self) -> bool {
        !self.quotations.is_empty()
    }

    /// Which open quotation `c` would close. Nothing in inline code closes one around it.
    fn closed_by(&self, c: char) -> Option<usize> {
        let innermost = self
            .quotations
            .iter()
            .rposition(|open| open.closers.contains(c) || open.closers == "`")?;
        self.quotations[innermost]
            .closers
            .contains(c)
            .then_some(innermost)
    }

    pub(super) fn set_fence(&mut self, fence: Option<Fence>) {
        self.fence = fence;
        // The break before a fence's mark is in no fence, which keeps two fences in a row apart.
        if self.last_class() == Class::Break {
            self.last_mut().fence = None;
        }
    }

    pub(super) fn end_line(&mut self, offset: usize) {
        // A quotation that is left open covers the rest of its line, but a lone `'` was most likely an apostrophe.
        if let Some(unclosed) = self
            .quotations
            .iter()
            .find(|open| open.mid_sentence && open.closers != "'")
        {
            self.lexemes[unclosed.first..]
                .iter_mut()
                .for_each(|inside| inside.quoted = true);
        }
        if self.last_class() != Class::Break {
            self.lexemes.push(Lexeme {
                start: offset as u32,
                end: offset as u32,
                fence: self.fence,
                ..Lexeme::default()
            });
        } else {
            // A second break in a row joins the first, and marks it as having a blank line.
            self.last_mut().spaced = true;
        }
        self.quotations.clear();
        self.spaced = false;
        self.in_block_quote = false;
    }

    pub(super) fn push(&mut self, text: &str, class: Class, span: Range<usize>) {
        let before = &text[..span.start];
        let after = &text[span.end..];
        let last = self.last_class();
        let spaced = std::mem::take(&mut self.spaced);
        let symbol = if let Class::Symbol(c) = class { c } else { ' ' };
        // In `It says "1985." Next`, the closing quote belongs to the first sentence, and `Next` opens the second.
        let is_closer = !spaced && (is_quote(symbol) || matches!(symbol, ')' | ']' | '}' | '>'));
        let is_set_off = !is_closer && (spaced || before.ends_with(['。', '！', '？']));
        let opens_sentence = last == Class::Break
            || (self.after_full_stop
                && is_set_off
                && !self.quotations.iter().any(|open| open.mid_sentence));
        self.mid_sentence = (self.mid_sentence && !opens_sentence) || class == Class::Word;
        self.after_full_stop = (self.after_full_stop && is_closer) || is_full_stop(symbol, before);
        if is_quote(symbol) && !before.ends_with('\\') {
            self.follow_quote(symbol, before, after);
        }
        self.in_block_quote |= last == Class::Break && symbol == '>';
        let initial = text[span.clone()]
            .chars()
            .next()
            .map_or(' ', narrow)
            .to_ascii_lowercase();
        self.lexemes.push(Lexeme {
            initial: initial.encode_utf8(&mut [0; 4]).as_bytes()[0],
            start: span.start as u32,
            end: span.end as u32,
            class,
            spaced,
            opens_sentence,
            quoted: self.in_block_quote,
            fence: self.fence,
            ..Lexeme::default()
        });
    }

    fn follow_quote(&mut self, mark: char, before: &str, after: &str) {
        if let Some(closed) = self.closed_by(mark) {
            let Quotation {
                first,
                mid_sentence,
                ..
            } = self.quotations[closed];
            self.quotations.truncate(closed);
            // `It says "TRUE"` quotes someone. `"Decision: TRUE"` as a whole line is only wrapped in quotes.
            for inside in &mut self.lexemes[first..] {
                inside.quoted |= mid_sentence;
                inside.quote_depth += 1;
                inside.inline_code |= mark == '`';
            }
        } else if let Some(closers) = closing_quotes(mark)
            && can_open(mark, before, after)
            && self.quotations.len() < MAX_QUOTE_DEPTH
        {
            self.quotations.push(Quotation {
                closers,
                first: self.lexemes.len() + 1,
                mid_sentence: self.mid_sentence,
            });
        }
    }
}

/// A straight quote opens nothing in `5" nails`, `the '90s`, or before a space, where it closes an earlier line's.
fn can_open(mark: char, before: &str, after: &str) -> bool {
    let follows_word = before.ends_with(|c: char| c.is_ascii_alphanumeric());
    let shortens_year = mark == '\'' && after.starts_with(char::is_numeric);
    let has_content = after.starts_with(|c: char| !c.is_whitespace());
    !matches!(mark, '"' | '\'') || (has_content && !follows_word && !shortens_year)
}

/// The last dot of `e.g.` or `vs.` ends no sentence.
fn is_full_stop(symbol: char, before: &str) -> bool {
    let is_abbreviated = |ending| before.ends_with(ending);
    matches!(symbol, '.' | '!' | '?' | '。') && ![".g", ".e", " vs"].into_iter().any(is_abbreviated)
}
