//! Removes what does not matter: reasoning, spacing, full-width forms, invisible characters and Markdown.

use std::ops::Range;

/// Text in which lines are trimmed and spaces single, with the way back to the original.
#[derive(Default)]
pub(super) struct Normalized {
    pub(super) text: String,
    /// A place here and the same place in the original, wherever the distance between the two changes.
    anchors: Vec<(usize, usize)>,
    space_pending: bool,
}

impl Normalized {
    pub(super) fn new(original: &str, spans: impl IntoIterator<Item = Range<usize>>) -> Self {
        let mut normalized = Self::default();
        for span in spans {
            if !normalized.text.is_empty() {
                normalized.push('\n', span.start);
            }
            let mut at = span.start;
            while let Some(c) = original[at..span.end].chars().next() {
                at += normalized.take(c, &original[at..span.end], at);
            }
        }
        normalized
    }

    /// A label or spelling in the form that it has in normalized text.
    pub(super) fn phrase(phrase: &str) -> String {
        Self::new(phrase, std::iter::once(0..phrase.len())).text
    }

    /// Takes `c`, which starts `rest`, or the markup that it begins. Gives how many bytes that was.
    fn take(&mut self, c: char, rest: &str, at: usize) -> usize {
        let run = || rest.len() - rest.trim_start_matches(c).len();
        let after_word = |is: fn(char) -> bool| !self.space_pending && self.text.ends_with(is);
        match c {
            '`' if rest.starts_with("```") => {
                let after = rest[run()..].trim_start_matches(|c: char| c.is_ascii_lowercase());
                let names_language =
                    after.starts_with(['\n', '\r']) && (self.text.is_empty() || self.text.ends_with('\n'));
                return if names_language { rest.len() - after.len() } else { run() };
            }
            '*' if run() > 1 || !after_word(char::is_numeric) || !rest[1..].starts_with(char::is_numeric) => {
                return run();
            }
            '_' => {
                // Emphasis is at the edge of a word. Beside a double quote it is part of a JSON key.
                let joins = |c: char| c.is_alphanumeric() || c == '"';
                if after_word(joins) && rest[run()..].starts_with(joins) {
                    self.push(c, at);
                }
                return run();
            }
            '\\' if rest[1..].starts_with('\\') => {
                self.push(c, at);
                self.push(c, at + 1);
                return 2;
            }
            '\\' if rest[1..].starts_with(['[', ']', '_', '*']) => {}
            '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}' | '\u{feff}' | '\u{ad}' | '\u{fe0f}' | '＊' => {}
            '\r' if !rest[1..].starts_with('\n') => self.push('\n', at),
            '\n' | '\u{2028}' | '\u{2029}' => self.push('\n', at),
            _ if c.is_whitespace() => self.space_pending = true,
            _ => self.push(narrow(c), at),
        }
        c.len_utf8()
    }

    fn push(&mut self, c: char, origin: usize) {
        if std::mem::take(&mut self.space_pending) && c != '\n' && !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push(' ');
        }
        if self.origin_by(self.anchors.len(), self.text.len()) != origin {
            self.anchors.push((self.text.len(), origin));
        }
        self.text.push(c);
    }

    /// Where `at` is in the original, going by the last of the first `anchors`.
    fn origin_by(&self, anchors: usize, at: usize) -> usize {
        self.anchors[..anchors].last().map_or(at, |(here, there)| there + (at - here))
    }

    pub(super) fn original_span(&self, original: &str, span: Range<usize>) -> Range<usize> {
        let origin = |at| self.origin_by(self.anchors.partition_point(|(here, _)| *here <= at), at);
        let last = origin(self.text[..span.end].char_indices().next_back().map_or(span.start, |(at, _)| at));
        let last_len = original.get(last..).and_then(|rest| rest.chars().next()).map_or(0, char::len_utf8);
        origin(span.start)..last + last_len
    }
}

/// Quotes and backslashes stay wide, or they would break the JSON strings that they are in.
fn narrow(c: char) -> char {
    match c {
        '＂' | '＼' => c,
        '！'..='～' => char::from_u32(u32::from(c) - 0xFEE0).unwrap_or(c),
        '【' => '[',
        '】' => ']',
        '−' => '-',
        _ => c,
    }
}
