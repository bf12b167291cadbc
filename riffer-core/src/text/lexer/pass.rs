//! The one pass over a reply's characters.

use super::chars::{fold, is_invisible, is_line_break, is_quote, narrow, word_len};
use super::layout::Layout;
use super::reasoning::{Marker, block_end, marker_at, may_start_marker, opens_block};
use super::token::{Class, Fence, Tokens};
use super::values::{Attempts, Grammar};
use crate::json::Fault;
use crate::text::markers::{FENCES, FINAL_CHANNELS};

/// The longest text whose offsets a token can hold.
pub(crate) const MAX_TEXT_BYTES: usize = u32::MAX as usize;

/// The tokens outside reasoning, or `None` if the text ends inside it. The text has at most [`MAX_TEXT_BYTES`].
pub(crate) fn lex(text: &str, grammar: Grammar) -> Option<Tokens<'_>> {
    let mut lexer = Lexer::new(text, 0, Attempts::new(grammar));
    loop {
        while let Some(c) = text[lexer.offset..].chars().next() {
            lexer.step(c)?;
        }
        if !lexer.restart_after_closer() {
            lexer.layout.end_line(text.len());
            return Some(Tokens {
                text,
                lexemes: lexer.layout.lexemes,
            });
        }
    }
}

struct Lexer<'a> {
    text: &'a str,
    offset: usize,
    layout: Layout,
    attempts: Attempts,
    /// How far any broken value decoded. A marker in its strings is data.
    broken_to: usize,
    /// The number of tokens before an opening marker that this line only talks about: `the <think> and </think> tags`.
    named_opener: Option<usize>,
    /// The end of a closing marker, such as `</think>`, inside a quotation or a fence. If that never closes, the marker
    /// was real, and lexing starts again from here.
    doubtful_closer: Option<(usize, Attempts)>,
}

impl<'a> Lexer<'a> {
    fn new(text: &'a str, offset: usize, attempts: Attempts) -> Self {
        Self {
            text,
            offset,
            layout: Layout::new(),
            attempts,
            broken_to: 0,
            named_opener: None,
            doubtful_closer: None,
        }
    }

    fn step(&mut self, c: char) -> Option<()> {
        if may_start_marker(c)
            && let Some((marker, end)) = marker_at(self.text, self.offset)
            && !self.is_data(end)
        {
            return self.marker(marker, end);
        }
        let (before, rest) = self.text.split_at(self.offset);
        let after = &rest[c.len_utf8()..];
        let run = || rest.len() - rest.trim_start_matches(c).len();
        match narrow(c) {
            '\r' if after.starts_with('\n') => self.offset += 1,
            _ if is_line_break(c) => self.line_break(c),
            _ if c.is_whitespace() || is_invisible(c) => {
                self.layout.spaced |= c.is_whitespace();
                self.offset += c.len_utf8();
            }
            '`' if rest.starts_with(FENCES[0]) => self.fence(run()),
            '~' if rest.starts_with(FENCES[1]) && self.layout.last_class() == Class::Break => {
                self.fence(run())
            }
            // `Score: ~~8~~ 6` has no token for the 8.
            '~' if self.layout.fence.is_none() => match struck_len(before, rest) {
                Some(len) => self.offset += len,
                None => self.push(Class::Symbol('~'), c.len_utf8()),
            },

            '*' | '_' if is_emphasis(narrow(c), before, &rest[run()..], run() > c.len_utf8()) => {
                self.offset += run()
            }
            mark @ ('`' | '_') => self.push(Class::Symbol(mark), run()),
            // Markdown's `\[\[6\]\]` gives the same tokens as `[[6]]`.
            '\\' if after.starts_with(['[', ']', '(', ')', '_', '*']) => {
                self.offset += c.len_utf8()
            }
            // `Score: .5` has the number `.5`.
            '.' if after.starts_with(|c: char| c.is_ascii_digit())
                && before.ends_with([' ', '[', ':']) =>
            {
                self.word()
            }
            '{' | '[' => self.bracket(c, after),
            c if c.is_alphanumeric() => self.word(),
            symbol => self.push(Class::Symbol(symbol), c.len_utf8()),
        }
        Some(())
    }

    fn push(&mut self, class: Class, len: usize) {
        self.layout
            .push(self.text, class, self.offset..self.offset + len);
        self.offset += len;
        if !self.layout.in_quotation() && self.layout.fence.is_none() {
            self.doubtful_closer = None;
        }
    }

    fn word(&mut self) {
        let rest = &self.text[self.offset..];
        // A server that strips harmony's tokens leaves `differsassistantfinalB`, so a word ends where a marker starts.
        let word = &rest[..word_len(rest)];
        let glued = (1..word.len())
            .find(|&start| word.as_bytes()[start..].starts_with(FINAL_CHANNELS[1].as_bytes()));
        let word = &word[..glued.unwrap_or(word.len())];
        let is_number = fold(word).all(|c| c.is_ascii_digit() || c == '.');
        let class = if is_number {
            Class::Number
        } else {
            Class::Word
        };
        self.push(class, word.len());
    }

    fn bracket(&mut self, c: char, after: &str) {
        // In `the "{" character`, the quote after the bracket starts no string.
        let ends_quotation = self.layout.in_quotation()
            && after.strip_prefix(is_quote).is_some_and(|rest| {
                rest.starts_with(|c: char| c.is_whitespace() || ",.;:!?)`、。".contains(c))
            });
        let attempt = if ends_quotation {
            None
        } else {
            self.attempts.value_end(self.text, self.offset)
        };
        match attempt {
            Some(Ok(end)) => self.push(Class::Value, end - self.offset),
            Some(Err(breakage)) => {
                self.push(Class::Symbol(c), 1);
                self.layout.last_mut().runs_out = Some(breakage.fault)
                    .filter(|fault| matches!(fault, Fault::Truncated | Fault::TooDeep));
                let end = match breakage.fault {
                    Fault::Truncated => self.text.len(),
                    _ => breakage.offset,
                };
                self.broken_to = self.broken_to.max(end);
            }
            None => self.push(Class::Symbol(narrow(c)), c.len_utf8()),
        }
    }

    fn line_break(&mut self, c: char) {
        if self.layout.fence.is_some() || !self.restart_after_closer() {
            self.layout.end_line(self.offset);
            self.named_opener = None;
            self.offset += c.len_utf8();
        }
    }

    fn fence(&mut self, len: usize) {
        let after = &self.text[self.offset + len..];
        let language = language(
            after,
            self.layout.fence.is_none() || self.layout.last_class() == Class::Break,
        );
        // A mark that names a language, or has JSON after it, opens a fence even where one is open.
        let reopens = language.is_some() || after.trim_start().starts_with(['{', '[']);
        // A bare mark inside a quotation is only talked about, and neither opens nor closes a fence.
        if self.layout.in_quotation() && language.is_none() {
            self.offset += len;
        } else if !(reopens && self.restart_after_closer()) {
            let toggled = self.layout.fence.is_none().then_some(Fence::Unnamed);
            self.layout
                .set_fence(language.map(|(fence, _)| fence).or(toggled));
            self.offset += len + language.map_or(0, |(_, len)| len);
            self.doubtful_closer = None;
        }
    }

    /// Whether the marker that ends at `marker_end` is inside a string of a broken value.
    fn is_data(&self, marker_end: usize) -> bool {
        // In `{"note": "use </think> then`, the value is only cut off and the marker is part of its string.
        // In `try {"city": "Ro </think>\n`, a draft stopped inside a string and the marker is real.
        marker_end <= self.broken_to && !self.text[marker_end..].starts_with(is_line_break)
    }

    fn marker(&mut self, marker: Marker, end: usize) -> Option<()> {
        let start = std::mem::replace(&mut self.offset, end);
        let is_enclosed = self.layout.in_quotation() || self.layout.fence.is_some();
        match (marker, self.named_opener) {
            (Marker::CutOff, _) => return None,
            (Marker::Control, _) if is_enclosed => {}
            // In `7<|im_end|>`, the 7 ends its line.
            (Marker::Control, _) => self.layout.end_line(start),
            (Marker::Open, _)
                if !opens_block(self.text, start..end, self.layout.in_quotation()) =>
            {
                self.named_opener = Some(self.layout.lexemes.len());
            }
            (Marker::Open | Marker::SideChannel, _) => {
                self.offset = block_end(self.text, end, marker, &mut self.attempts)?;
                self.layout.end_line(start);
                self.named_opener = None;
            }
            // `I used <think> and </think> tags` loses only what stands between the two.
            (Marker::Close, Some(kept)) if !self.layout.in_quotation() => {
                self.layout.lexemes.truncate(kept)
            }
            (Marker::Close | Marker::FinalChannel, _) if is_enclosed => {
                self.doubtful_closer = Some((end, self.attempts))
            }
            // `Maybe Rome.</think>Oslo` has no opening marker because the prompt had it, so all before was reasoning.
            (Marker::Close | Marker::FinalChannel, _) => {
                *self = Self::new(self.text, end, self.attempts)
            }
        }
        Some(())
    }

    /// Starts again after `doubtful_closer`, whose quotation or fence has turned out not to close. Says whether it did.
    fn restart_after_closer(&mut self) -> bool {
        let Some((end, attempts)) = self.doubtful_closer else {
            return false;
        };
        *self = Self::new(self.text, end, attempts);
        true
    }
}

/// Whether a run of `*` or `_` is Markdown, unlike in `2 * 3`, `2*3`, `dry_run` and `"_id"`.
fn is_emphasis(mark: char, before: &str, after: &str, is_doubled: bool) -> bool {
    let is_between = |test: fn(char) -> bool| before.ends_with(test) && after.starts_with(test);
    match mark {
        '_' => !is_between(|c| c.is_alphanumeric() || "\"\\".contains(c)),
        _ => is_doubled || !(is_between(char::is_numeric) || is_between(char::is_whitespace)),
    }
}

/// The length of the `~~8~~` that `text` starts with. What might hide a marker is not taken for struck out.
fn struck_len(before: &str, text: &str) -> Option<usize> {
    let inside = text
        .strip_prefix("~~")
        .filter(|_| !before.ends_with(char::is_alphanumeric))?;
    let len = inside.find(|c| c == '~' || c == '<' || is_line_break(c))?;
    let is_tight = len > 0 && inside[..len].trim().len() == len;
    let is_closed = inside[len..].starts_with("~~");
    (is_tight && is_closed).then_some(len + "~~~~".len())
}

/// The language that follows a fence's mark, and its length. A word that the fence holds alone is its content.
fn language(after: &str, may_open: bool) -> Option<(Fence, usize)> {
    let name = after.trim_start_matches(' ');
    let rest = name.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "+#-".contains(c));
    let name = &name[..name.len() - rest.len()];
    let len = after.len() - rest.len();
    if name.to_ascii_lowercase().starts_with("json") {
        return Some((Fence::Json, len));
    }
    let ends_line = rest.trim_start_matches(' ').starts_with(is_line_break);
    let has_content = rest.trim_start().starts_with(|c| c != '`');
    // `python` names a language. `TRUE` and `8` on the fence's line are its content.
    let is_name = name.starts_with(char::is_alphabetic) && name.contains(char::is_lowercase);
    (may_open && is_name && ends_line && has_content).then_some((Fence::Other, len))
}
