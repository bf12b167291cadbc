//! Text that offers the choices instead of making one.

use std::ops::Range;

use super::decide::Rules;
use super::value::{Reading, Scale, Token, is_complete};
use super::words::{
    Regions, any_phrase_end, ends_line, is_closer, is_decoration, is_upper_case, is_wrapper, lines, skip, word_starts,
};

pub(super) struct Templates {
    joined: Regions,
    listed: Regions,
}

impl Templates {
    pub(super) fn find(text: &str, rules: &Rules) -> Self {
        match rules.scale {
            Scale::Choices { count, .. } if count > 1 => {
                Self { joined: joined(text, &rules.scale, count), listed: listed(text, rules, count) }
            }
            _ => Self { joined: Regions::default(), listed: Regions::default() },
        }
    }

    pub(super) fn contain(&self, at: usize) -> bool {
        self.joined.contains(at) || self.listed.contains(at)
    }
}

/// The tokens in `range`, none inside another.
pub(super) fn tokens<'a>(text: &'a str, range: Range<usize>, scale: &'a Scale) -> impl Iterator<Item = Token> + 'a {
    let mut taken_to = 0;
    word_starts(text, range).filter_map(move |at| {
        let token = (at >= taken_to).then(|| scale.token(text, at))??;
        taken_to = token.span.end;
        Some(token)
    })
}

/// `X|Y`, `X/Y` and `X or Y`, with the commas and second spellings that lead up to them.
fn joined(text: &str, scale: &Scale, count: usize) -> Regions {
    let mut regions = Regions::default();
    let (mut start, mut readings, mut has_joiner) = (0, Vec::new(), false);
    let mut previous: Option<Token> = None;
    for token in tokens(text, 0..text.len(), scale) {
        let link = previous.as_ref().and_then(|previous| {
            let gap = text[previous.span.end..token.span.start].trim_matches(is_wrapper);
            let is_joiner = ["|", "/", "or", ", or"].iter().any(|joiner| gap.eq_ignore_ascii_case(joiner));
            // In `B or a similar grade`, the `a` is an article.
            let is_article = token.span.len() == 1
                && is_upper_case(&text[previous.span.clone()])
                && !is_upper_case(&text[token.span.clone()]);
            let restates = previous.reading == token.reading && ["", ":", "=", "-"].contains(&gap);
            (!is_article && (is_joiner || gap == "," || restates))
                .then_some(is_joiner && previous.reading != token.reading)
        });
        if link.is_none() {
            (start, has_joiner) = (token.span.start, false);
            readings.clear();
        }
        has_joiner |= link == Some(true);
        if !readings.contains(&token.reading) {
            readings.push(token.reading);
        }
        if has_joiner || (readings.len() == count && count > 2) {
            regions.add(start..token.span.end);
        }
        previous = Some(token);
    }
    regions
}

/// Runs of evenly spaced lines that list every choice once.
fn listed(text: &str, rules: &Rules, count: usize) -> Regions {
    let mut regions = Regions::default();
    let mut run: Vec<(Range<usize>, Reading)> = Vec::new();
    for line in lines(text) {
        let Some(reading) = listed_choice(&text[..line.end], line.start, rules) else {
            run.clear();
            continue;
        };
        if let [.., (before, _), (last, _)] = run.as_slice()
            && last.start - before.end != line.start - last.end
        {
            run.drain(..run.len() - 1);
        }
        run.drain(..run.iter().position(|(_, listed)| *listed == reading).map_or(0, |repeat| repeat + 1));
        run.push((line.clone(), reading));
        if run.len() == count {
            regions.add(run[0].0.start..line.end);
            run.clear();
        }
    }
    regions
}

/// The choice that the line at `start`, the last of `text`, is about.
fn listed_choice(text: &str, start: usize, rules: &Rules) -> Option<Reading> {
    let numbered = skip(text, start, |c| c.is_ascii_digit());
    let has_number =
        numbered > start && text[numbered..].starts_with(['.', ')']) && rules.scale.token(text, start).is_none();
    let first_word = skip(text, if has_number { numbered } else { start }, is_decoration);
    let label_end = any_phrase_end(text, first_word, &rules.labels)
        .filter(|&end| text[skip(text, end, is_wrapper)..].starts_with(':'));
    let token = rules.scale.token(text, label_end.map_or(first_word, |end| skip(text, end, is_decoration)))?;
    let next = skip(text, token.span.end, |c| c == ' ' || is_closer(c));
    let explained = any_phrase_end(text, next, &["if", "for", "when", "means", "otherwise"]).is_some();
    // Two plain `Decision: X` lines are a judge changing its mind, which is not a list.
    let is_statement = label_end.is_some() && first_word == start && ends_line(text, token.span.end);
    ((explained || is_complete(text, token.span.end)) && !is_statement).then_some(token.reading)
}
