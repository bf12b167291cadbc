//! Pairs the quotation marks of prose. A mark that is never closed quotes nothing, since `5"` and `'90s` have one too.

/// `„…“` stands before `“…”`, so that `“` closes the one before it opens the other.
const PAIRS: [(char, char); 8] = [
    ('"', '"'),
    ('\'', '\''),
    ('„', '“'),
    ('“', '”'),
    ('‘', '’'),
    ('«', '»'),
    ('「', '」'),
    ('『', '』'),
];

/// For each pair, where the quotations that are open start.
#[derive(Default)]
pub(super) struct Quotations([Vec<usize>; PAIRS.len()]);

pub(super) fn is_mark(c: char) -> bool {
    matches!(c, '"' | '\'')
        || (!c.is_ascii() && PAIRS.iter().any(|(open, close)| c == *open || c == *close))
}

/// The mark at the start of `text`. Python's `"""` is one.
pub(super) fn mark(text: &str) -> &str {
    let triple = [r#"""""#, "'''"]
        .into_iter()
        .find(|triple| text.starts_with(triple));
    triple.unwrap_or(&text[..text.ceil_char_boundary(1)])
}

impl Quotations {
    /// Takes the mark between `start` and `end`. If it closes a quotation, gives where that starts.
    pub(super) fn take(&mut self, text: &str, start: usize, end: usize) -> Option<usize> {
        let mark = text[start..].chars().next()?;
        let before = text[..start].chars().next_back().unwrap_or(' ');
        let after = text[end..].chars().next().unwrap_or(' ');
        let is_apostrophe =
            matches!(mark, '\'' | '’') && before.is_alphanumeric() && after.is_alphanumeric();
        if is_apostrophe {
            return None;
        }
        // A straight mark shows only by what stands beside it which end it is.
        let may_open = before.is_whitespace() || !before.is_ascii() || "([{=:*_>".contains(before);
        let is_nested = before == ' ' && !after.is_whitespace() && !".,;:)".contains(after);
        for ((open, close), starts) in PAIRS.into_iter().zip(&mut self.0) {
            if mark == close && !starts.is_empty() && !(open == close && is_nested) {
                return starts.pop();
            }
            if mark == open && (open != close || may_open) {
                starts.push(start);
                break;
            }
        }
        None
    }
}
