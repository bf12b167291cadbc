//! Text that talks about a verdict instead of giving one.

use std::ops::Range;

use super::Source;
use super::statements::Statement;
use super::words::{
    Regions, any_phrase_end, ends_sentence, is_boundary, is_wrapper, lines, skip_back, strip_last_word,
};

const EXAMPLE_CUES: [&str; 2] = ["example", "e.g"];
const OTHER_CUES: [&str; 8] = ["if", "would be", "would get", "says", "said", "claims", "wrote", "quotes"];

#[derive(Default)]
pub(super) struct Mentions {
    /// Block quotes, and the insides of quotations that were opened mid-sentence.
    quoted: Regions,
    /// From a cue to the end of its sentence, and the line after a lead-in.
    cued: Regions,
}

#[derive(Clone, Copy)]
pub(super) struct Mention {
    pub(super) quoted: bool,
    pub(super) cued: bool,
}

impl Mentions {
    pub(super) fn find(text: &str, objects: &Regions) -> Self {
        let mut mentions = Self::default();
        let mut after_lead_in = false;
        for line in lines(text) {
            if after_lead_in {
                mentions.cued.add(line.clone());
            }
            if text[line.clone()].starts_with('>') {
                mentions.quoted.add(line.clone());
            }
            after_lead_in = mentions.scan_line(&text[..line.end], line.start, objects) && text[line].ends_with(':');
        }
        mentions
    }

    /// Scans the last line of `text`, and says whether it speaks of an example.
    fn scan_line(&mut self, text: &str, start: usize, objects: &Regions) -> bool {
        let mut has_example = false;
        let (mut mid_sentence, mut cue) = (false, None);
        // The closing character, and where the quotation began if that was mid-sentence.
        let mut open: Option<(char, Option<usize>)> = None;
        for (at, c) in
            text[start..].char_indices().map(|(at, c)| (start + at, c)).filter(|&(at, _)| !objects.contains(at))
        {
            let after = &text[at + c.len_utf8()..];
            let is_apostrophe = "'’".contains(c)
                && text[..at].ends_with(char::is_alphanumeric)
                && after.starts_with(char::is_alphabetic);
            match open {
                Some((closer, began)) if (c == closer || (is_double(c) && is_double(closer))) && !is_apostrophe => {
                    began.into_iter().for_each(|began| self.quoted.add(began..at));
                    open = None;
                }
                Some(_) => {}
                None => {
                    open = closer_of(c, &text[..at], after)
                        .map(|closer| (closer, mid_sentence.then_some(at + c.len_utf8())))
                }
            }
            if c.is_ascii_alphabetic() && is_boundary(text, at) {
                let example = any_phrase_end(text, at, &EXAMPLE_CUES);
                has_example |= example.is_some();
                cue = cue.or(example).or_else(|| any_phrase_end(text, at, &OTHER_CUES));
            }
            mid_sentence |= c.is_alphabetic();
            let inside_quotation = matches!(open, Some((closer, Some(_))) if !after.starts_with(closer));
            if !inside_quotation && ends_sentence(text, at) {
                cue.take().into_iter().for_each(|cue| self.cued.add(cue..at));
                mid_sentence = false;
            }
        }
        cue.into_iter().for_each(|cue| self.cued.add(cue..text.len()));
        // A quotation may be cut off, but a lone single quote is more likely an apostrophe.
        if let Some((closer, Some(began))) = open
            && closer != '\''
        {
            self.quoted.add(began..text.len());
        }
        has_example
    }

    /// How the statement is only mentioned, if it is.
    pub(super) fn of_statement(&self, text: &str, statement: &Statement) -> Option<Mention> {
        let value = &statement.value.span;
        let quoted = self.quoted.around(statement.start).is_some_and(|quotation| match statement.source {
            // Quotes around the label alone do not matter.
            Source::Label => quotation.end > value.start,
            // Nor do they in `Verdict: "[[A]]"`.
            Source::Marker => {
                let before = skip_back(text, quotation.start, is_wrapper);
                !(holds_only(text, quotation, value)
                    && (before.ends_with(':') || strip_last_word(before, &["is"]).is_some()))
            }
            _ => true,
        });
        let cued = self.cued.contains(statement.start);
        (quoted || cued).then_some(Mention { quoted, cued })
    }

    /// Whether a choice in prose is only mentioned. Quotes around the choice alone do not matter.
    pub(super) fn cover(&self, text: &str, choice: &Range<usize>) -> bool {
        self.cued.contains(choice.start)
            || self.quoted.around(choice.start).is_some_and(|quotation| !holds_only(text, quotation, choice))
    }
}

fn holds_only(text: &str, quotation: &Range<usize>, value: &Range<usize>) -> bool {
    let is_markup = |part: Option<&str>| {
        part.is_some_and(|part| part.len() <= 8 && part.chars().all(|c| is_wrapper(c) || c == '.'))
    };
    !text[quotation.start..].starts_with('>')
        && is_markup(text.get(quotation.start..value.start))
        && is_markup(text.get(value.end..quotation.end))
}

/// Models mix straight and curly quotes.
fn is_double(closer: char) -> bool {
    matches!(closer, '"' | '”')
}

/// What closes the quotation that `c` opens. After a letter or digit, a straight quote is an apostrophe or inches,
/// and before a space it closes a quotation from an earlier line.
fn closer_of(c: char, before: &str, after: &str) -> Option<char> {
    match c {
        '"' | '\'' if before.ends_with(|c: char| c.is_ascii_alphanumeric()) => None,
        '"' if after.is_empty() || after.starts_with(' ') => None,
        '\'' if !after.starts_with(|c: char| c.is_alphabetic() || c == '[' || c == '{') => None,
        '"' | '\'' | '`' | '＂' => Some(c),
        '“' => Some('”'),
        '‘' => Some('’'),
        '「' => Some('」'),
        '『' => Some('』'),
        _ => None,
    }
}
