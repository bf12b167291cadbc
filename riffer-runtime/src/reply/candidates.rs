//! One strict scan from left to right for the complete values of a reply.

use std::ops::Range;

use super::openers::{Placeholder, balanced_end, is_prose_array, placeholder, starts_like_json};
use super::quotes::Quotes;
use super::{Broken, value_end};
use crate::json::{Cause, Fault};

#[derive(Default)]
pub(super) struct Found {
    pub(super) candidates: Vec<Range<usize>>,
    /// The last value that broke at `...`. It was a template only if a candidate follows it.
    pub(super) elision: Option<Broken>,
}

/// Fails at the first value that starts like JSON and is broken, whatever was found before it.
pub(super) fn scan(
    text: &str,
    spans: Vec<Range<usize>>,
    wants_sequence: bool,
    max_depth: usize,
) -> Result<Found, Broken> {
    let mut found = Found::default();
    for span in spans {
        let mut scan = SpanScan { text: &text[..span.end], found: &mut found, wants_sequence, max_depth, lookahead: 0 };
        let mut quotes = Quotes::default();
        quotes.restart(span.start);
        let mut at = span.start;
        while let Some(distance) = scan.text[at..].find(['{', '[']) {
            let start = at + distance;
            at = if quotes.ends_with_bracket(scan.text, start) { start + 1 } else { scan.opener(span.start, start)? };
        }
    }
    Ok(found)
}

struct SpanScan<'a> {
    /// The reply up to the end of the span.
    text: &'a str,
    found: &'a mut Found,
    wants_sequence: bool,
    max_depth: usize,
    /// Where the next `{` or `]` was last seen, so that no stretch of text is searched twice.
    lookahead: usize,
}

impl SpanScan<'_> {
    /// Deals with the bracket at `start`, and gives the place to go on from.
    fn opener(&mut self, span_start: usize, start: usize) -> Result<usize, Broken> {
        let text = self.text;
        let broken = match value_end(text, start, self.max_depth) {
            Ok(end) => {
                if !is_prose_array(&text[span_start..], start - span_start..end - span_start) {
                    self.found.candidates.push(start..end);
                }
                return Ok(end);
            }
            Err(broken) => broken,
        };
        if !starts_like_json(&text[start..], broken, || self.wants_sequence || self.object_before_close(start)) {
            // The arrays in the part that did decode are fragments, and an object there is looked at next.
            let decoded = &text[start + 1..broken.at];
            return Ok(start + 1 + decoded.find('{').unwrap_or(decoded.len()));
        }
        // A word after a string is the sign of an unescaped quote in a real answer, not of a template.
        let in_place = matches!(broken.fault, Fault::Syntax(Cause::ExpectedValue | Cause::ExpectedKey));
        let placeholder =
            placeholder(&text[broken.at..]).filter(|kind| in_place || matches!(kind, Placeholder::Elision));
        let placeholder = placeholder.ok_or(broken)?;
        let end = balanced_end(text, start).ok_or(broken)?;
        if let Placeholder::Elision = placeholder {
            self.found.elision = Some(broken);
        }
        Ok(end)
    }

    fn object_before_close(&mut self, start: usize) -> bool {
        if self.lookahead <= start {
            self.lookahead = self.text[start..].find(['{', ']']).map_or(self.text.len(), |distance| start + distance);
        }
        self.text[self.lookahead..].starts_with('{')
    }
}
