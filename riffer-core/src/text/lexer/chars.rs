//! What a single character is, and the form in which it is compared.

/// All that closes the quotation which `mark` opens. Models mix straight and curly quotes.
pub(super) fn closing_quotes(mark: char) -> Option<&'static str> {
    match mark {
        '"' | '“' => Some("\"”"),
        '„' => Some("“”\""),
        '\'' => Some("'"),
        '‘' | '‚' => Some("‘’"),
        '`' => Some("`"),
        '«' | '「' | '『' => Some("»」』"),
        _ => None,
    }
}

/// `Ａ` gives `A`, and `【` gives `[`.
pub(super) fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xFEE0).unwrap_or(c),
        '【' => '[',
        '】' => ']',
        '−' => '-',
        _ => c,
    }
}

/// The text in lower case, without wide forms and invisible characters.
pub(super) fn fold(text: &str) -> impl Iterator<Item = char> {
    text.chars()
        .filter(|&c| !is_invisible(c))
        .map(narrow)
        .flat_map(char::to_lowercase)
}

pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}' | '\u{feff}' | '\u{ad}' | '\u{fe0f}')
}

pub(super) fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}

pub(super) fn is_quote(c: char) -> bool {
    closing_quotes(c).is_some() || matches!(c, '”' | '’' | '»' | '」' | '』')
}

/// Emoji, stars and ticks. Arrows and mathematical signs have a meaning, and are none.
pub(super) fn is_pictograph(c: char) -> bool {
    matches!(c, '⌚'..='\u{23ff}' | '■'..='➿' | '⬀'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}' | '‼' | '\u{20e3}')
}

/// The length of the word or number that `text` starts with: `isn't`, `8.5`, `2nd`.
///
/// Scripts without spaces run straight into Latin text, so a change to or from one of them ends a word.
pub(super) fn word_len(text: &str) -> usize {
    // Most words are plain and end at a space.
    let plain = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    if text[plain..].starts_with(' ') {
        return plain;
    }
    let is_unspaced = |c: char| c >= '\u{2e80}';
    let mut chars = text
        .char_indices()
        .filter(|&(_, c)| !is_invisible(c))
        .peekable();
    let mut len = 0;
    let mut last = None;
    let mut is_integer = true;
    while let Some((offset, written)) = chars.next() {
        let c = narrow(written);
        let next = chars.peek().map_or(' ', |&(_, next)| narrow(next));
        let belongs = match c {
            // `8.5` is one number, and the second dot of `8.5.1` ends it.
            '.' => is_integer && next.is_ascii_digit(),
            '\'' | '’' => {
                last.is_some_and(|last: char| last.is_ascii_alphabetic())
                    && next.is_ascii_alphabetic()
            }
            _ => c.is_alphanumeric() && last.is_none_or(|last| is_unspaced(last) == is_unspaced(c)),
        };
        if !belongs {
            break;
        }
        len = offset + written.len_utf8();
        last = Some(c);
        is_integer = is_integer && c.is_ascii_digit();
    }
    len
}
