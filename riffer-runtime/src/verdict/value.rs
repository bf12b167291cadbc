//! What counts as a value: a whole token, followed by nothing that changes its meaning.

use std::ops::{Range, RangeInclusive};

use super::words::{any_phrase_end, is_boundary, is_closer, is_quote, is_upper_case, is_wrapper, phrase_end, skip};

#[derive(Clone, Debug)]
pub(super) enum Scale {
    /// Each spelling with the number of its choice, the longest first.
    Choices {
        spellings: Vec<(String, usize)>,
        count: usize,
    },
    Score(RangeInclusive<f64>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    Choice(usize),
    Score(f64),
}

/// A spelling or a number.
pub(super) struct Token {
    pub(super) span: Range<usize>,
    pub(super) reading: Reading,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    Usable(Reading),
    /// Clearly meant as a verdict, but it contradicts itself or the scale.
    Invalid,
    /// Not a value, or the start of a sentence.
    Unusable,
}

pub(super) struct Value {
    pub(super) state: State,
    /// The token, or the place where one was expected.
    pub(super) span: Range<usize>,
    /// After the token and all that belongs to it, such as a second spelling or `/10`.
    pub(super) end: usize,
}

impl Value {
    pub(super) fn unusable(at: usize) -> Self {
        Self { state: State::Unusable, span: at..at, end: at }
    }

    pub(super) fn reading(&self) -> Option<Reading> {
        match self.state {
            State::Usable(reading) => Some(reading),
            State::Invalid | State::Unusable => None,
        }
    }
}

impl Scale {
    pub(super) fn token(&self, text: &str, at: usize) -> Option<Token> {
        let (end, reading) = match self {
            Self::Choices { spellings, .. } => spellings
                .iter()
                .find_map(|(spelling, index)| Some((phrase_end(text, at, spelling)?, Reading::Choice(*index))))?,
            Self::Score(_) => number(text, at).map(|(end, score)| (end, Reading::Score(score)))?,
        };
        Some(Token { span: at..end, reading })
    }

    pub(super) fn holds(&self, reading: Reading) -> bool {
        !matches!((self, reading), (Self::Score(range), Reading::Score(score)) if !range.contains(&score))
    }

    /// The value at `at`, past any quotes and brackets. With `open_ended`, anything may follow an upper-case
    /// spelling of two or more letters.
    pub(super) fn value(&self, text: &str, at: usize, open_ended: bool) -> Value {
        let start = skip(text, at, is_wrapper);
        let Some(token) = self.token(text, start) else { return Value::unusable(start) };
        // `<5` is a comparison, and `{"a": ...` an object.
        let (openers, closed) = (&text[at..start], skip(text, token.span.end, is_closer));
        let closers = &text[token.span.end..closed];
        let is_wrapped =
            [('<', '>'), ('{', '}')].iter().all(|&(open, close)| !openers.contains(open) || closers.contains(close));
        let (state, end) = match self {
            _ if !is_wrapped => (State::Unusable, closed),
            Self::Choices { .. } => self.choice(text, &token, open_ended),
            Self::Score(range) => self.score(text, &token, *range.end()),
        };
        Value { state, span: token.span, end }
    }

    fn choice(&self, text: &str, first: &Token, open_ended: bool) -> (State, usize) {
        let spelling = &text[first.span.clone()];
        let complete = is_complete(text, first.span.end)
            || (open_ended && is_upper_case(spelling) && spelling.chars().count() > 1);
        match self.second_spelling(text, first) {
            Some(second) if second.reading != first.reading => (State::Invalid, second.span.end),
            Some(second) if complete || is_complete(text, second.span.end) => {
                (State::Usable(first.reading), second.span.end)
            }
            _ if complete => (State::Usable(first.reading), first.span.end),
            _ => (State::Unusable, first.span.end),
        }
    }

    /// As in `B: INCORRECT`. A spelling that only starts the next sentence or clause is none.
    fn second_spelling(&self, text: &str, first: &Token) -> Option<Token> {
        let at = skip(text, first.span.end, |c| is_wrapper(c) || ":=,.-–—".contains(c));
        let second = self.token(text, at)?;
        let (spelling, gap) = (&text[second.span.clone()], &text[first.span.end..at]);
        let emphatic = is_upper_case(spelling) && !gap.contains('.') && !is_article(text, &second.span);
        let plain = is_complete(text, second.span.end) && (is_upper_case(spelling) || spelling.chars().count() > 1);
        (emphatic || plain).then_some(second)
    }

    fn score(&self, text: &str, token: &Token, top: f64) -> (State, usize) {
        let closed = skip(text, token.span.end, is_closer);
        let number_after = |at: usize| number(text, skip(text, at, is_wrapper));
        let next = skip(text, closed, |c| c == ' ' || c == '(');
        let joined_by = |symbols: &[char], word: &str| {
            let symbol = text[next..].strip_prefix(symbols).map(|after| text.len() - after.len());
            number_after(symbol.or_else(|| phrase_end(text, next, word))?)
        };
        // `7,5` and `8.5.1` are no scores, and `7-8` is two. In `8 - 3 errors`, the dash is punctuation.
        let glued =
            text[token.span.end..].strip_prefix([',', '.', '|', '-']).and_then(|_| number(text, token.span.end + 1));
        let upper_end = joined_by(&['-', '–', '—', '~', '〜'], "to")
            .filter(|&(_, upper)| Reading::Score(upper).is_above(token.reading));
        if let Some((end, _)) = glued.or(upper_end) {
            return (State::Invalid, end);
        }
        let scale = joined_by(&['/'], "out of");
        let end = scale.map_or(token.span.end, |(end, _)| end);
        let state = match scale {
            Some((_, stated)) if stated != top => State::Invalid,
            _ if !is_complete(text, end) => State::Unusable,
            _ if self.holds(token.reading) => State::Usable(token.reading),
            _ => State::Invalid,
        };
        (state, end)
    }
}

impl Reading {
    fn is_above(self, other: Self) -> bool {
        matches!((self, other), (Self::Score(own), Self::Score(other)) if own > other)
    }
}

/// The end and the value of the decimal number at `at`.
pub(super) fn number(text: &str, at: usize) -> Option<(usize, f64)> {
    let digits = |at: usize| at + text[at..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(at + usize::from(text[at..].starts_with(['-', '+'])));
    if text[end..].starts_with('.') && digits(end + 1) > end + 1 {
        end = digits(end + 1);
    }
    Some((end, text[at..end].parse().ok().filter(|_| is_boundary(text, end))?))
}

/// Whether the token that ends at `end` is followed by the line's end, punctuation, `because` or `since`.
pub(super) fn is_complete(text: &str, end: usize) -> bool {
    let mut attached = text[end..].chars();
    if attached.next().is_some_and(|c| "-'’/".contains(c)) && attached.next().is_some_and(char::is_alphanumeric) {
        return false;
    }
    let closed = skip(text, end, is_closer);
    let next = skip(text, closed, |c| c == ' ');
    match text[next..].chars().next() {
        None => true,
        Some(c) if c.is_alphanumeric() => any_phrase_end(text, next, &["because", "since"]).is_some(),
        Some(c) => !is_quote(c) && !"+%#&*".contains(c),
    }
}

/// Whether the token is `A` before a word that it could be the article of.
pub(super) fn is_article(text: &str, span: &Range<usize>) -> bool {
    let next = skip(text, span.end, |c| c == ' ' || is_quote(c));
    text[span.start..].starts_with("A ")
        && span.len() == 1
        && text[next..].starts_with(char::is_alphanumeric)
        && any_phrase_end(text, next, &["is", "because", "since"]).is_none()
}
