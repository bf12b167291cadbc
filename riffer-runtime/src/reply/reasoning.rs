//! Finds the parts of a reply that are not reasoning. Both the JSON reader and the verdict readers start here.

use std::ops::Range;

use super::quotes::Quotes;
use super::value_end;
use crate::json::{Cause, Fault};

const TAG_NAMES: [&str; 3] = ["think", "thinking", "reasoning"];
const ANALYSIS: &str = "<|channel|>analysis";
const FINAL: &str = "<|channel|>final";
const MESSAGE: &str = "<|message|>";
/// Room for a content type, as in `<|channel|>final <|constrain|>json<|message|>`.
const MAX_HEADER_BYTES: usize = 48;

#[derive(Clone, Copy, PartialEq)]
enum Tag {
    Open,
    Close,
    Analysis,
    Final,
}

/// The spans outside reasoning, in order, or `None` if the reply ends inside it.
pub(crate) fn answer_spans(text: &str, max_depth: usize) -> Option<Vec<Range<usize>>> {
    let mut spans = Vec::new();
    let mut scanner = Scanner { text, max_depth, at: 0, broken_to: 0, quotes: Quotes::default() };
    let mut start = 0;
    while let Some((tag, place)) = scanner.next_tag(false) {
        match tag {
            Tag::Open if !opens_block(text, place.start) => continue,
            Tag::Close | Tag::Final if scanner.quotes.contains(text, place.start) => continue,
            Tag::Close | Tag::Final => spans.clear(),
            Tag::Open | Tag::Analysis => {
                spans.push(start..place.start);
                scanner.skip_block(tag)?;
            }
        }
        start = scanner.at;
        scanner.quotes.restart(start);
    }
    spans.push(start..text.len());
    Some(spans)
}

struct Scanner<'a> {
    text: &'a str,
    max_depth: usize,
    at: usize,
    /// Openers before this are inside a value already found broken. Trying each again would be quadratic.
    broken_to: usize,
    quotes: Quotes,
}

impl Scanner<'_> {
    fn skip_block(&mut self, opened_by: Tag) -> Option<()> {
        let mut depth = 1_usize;
        while depth > 0 {
            match (opened_by, self.next_tag(true)?) {
                (_, (Tag::Final, _)) => depth = 0,
                (Tag::Open, (Tag::Open, place)) if opens_block(self.text, place.start) => depth += 1,
                (Tag::Open, (Tag::Close, _)) => depth -= 1,
                _ => {}
            }
        }
        Some(())
    }

    /// The next tag that is neither inside a JSON value nor directly between quotes.
    fn next_tag(&mut self, in_block: bool) -> Option<(Tag, Range<usize>)> {
        loop {
            let start =
                self.at + self.text.as_bytes()[self.at..].iter().position(|byte| matches!(byte, b'<' | b'{' | b'['))?;
            self.at = start + 1;
            if let Some((tag, len)) = tag_at(&self.text[start..]) {
                self.at = start + len;
                if !is_named(self.text, start..self.at) {
                    return Some((tag, start..self.at));
                }
            } else if self.text.as_bytes()[start] != b'<'
                && start >= self.broken_to
                && !self.quotes.ends_with_bracket(self.text, start)
            {
                self.pass_json(start, in_block);
            }
        }
    }

    fn pass_json(&mut self, start: usize, in_block: bool) {
        match value_end(self.text, start, self.max_depth) {
            Ok(end) => self.at = end,
            // The strings of a value that is cut off are data too. A draft may stop anywhere, even in a string.
            Err(broken) if broken.fault == Fault::Truncated && !in_block => self.at = self.text.len(),
            Err(broken) => {
                self.broken_to = broken.at;
                let ends_line =
                    broken.fault == Fault::Syntax(Cause::ControlCharacter) && self.text[..broken.at].ends_with('>');
                if !in_block && !ends_line {
                    self.at = broken.at;
                }
            }
        }
    }
}

fn tag_at(text: &str) -> Option<(Tag, usize)> {
    let inside = text.strip_prefix('<')?;
    if text.starts_with(ANALYSIS) {
        return Some((Tag::Analysis, ANALYSIS.len()));
    }
    if let Some(header) = text.strip_prefix(FINAL) {
        let gap =
            header.as_bytes().windows(MESSAGE.len()).take(MAX_HEADER_BYTES).position(|at| at == MESSAGE.as_bytes())?;
        return Some((Tag::Final, FINAL.len() + gap + MESSAGE.len()));
    }
    let (tag, name) = inside.strip_prefix('/').map_or((Tag::Open, inside), |name| (Tag::Close, name));
    let is_name = |known: &&str| {
        name.split_at_checked(known.len())
            .is_some_and(|(own, rest)| own.eq_ignore_ascii_case(known) && rest.starts_with('>'))
    };
    let known = TAG_NAMES.into_iter().find(is_name)?;
    Some((tag, text.len() - name.len() + known.len() + 1))
}

/// Whether the tag is being talked about, as in `"</think>"`.
fn is_named(text: &str, tag: Range<usize>) -> bool {
    let (before, after) = (&text[..tag.start], &text[tag.end..]);
    let between = |(open, close)| before.ends_with(open) && after.starts_with(close);
    [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”')].into_iter().any(between) && !after.starts_with("```")
}

/// An opening tag counts where it opens a line or follows another tag.
fn opens_block(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end_matches(|c: char| c != '\n' && (c.is_whitespace() || c == '\u{feff}'));
    before.is_empty() || before.ends_with(['\n', '>'])
}
