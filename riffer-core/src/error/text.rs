//! Makes text from the input or from the user safe to put in a message.

use std::borrow::Cow;
use std::fmt::{self, Write};

/// A key or tool name from the input, cut to a length that cannot flood a message.
pub(crate) fn cut_name(name: &str) -> &str {
    cut(name, 64)
}

/// An unknown key, up to where a value may start: `token=secret` gives `token=…`.
///
/// A closing tag holds no value and shows the model its mistake, so `token</k><v>secret` gives `token</k>…`.
pub(crate) fn shown_key(key: &str) -> Cow<'_, str> {
    let key = cut_name(key);
    let symbol = key.find(['<', '>', '=', '"']);
    // `token: secret` gives `token:…`, but `xml:lang` is shown whole.
    let colon = key.find(": ");
    let Some(mark) = symbol.into_iter().chain(colon).min() else {
        return key.into();
    };
    let tag = key[mark..]
        .strip_prefix("</")
        .and_then(|rest| rest.split_once('>'))
        .map(|(tag, _)| tag);
    let tag = tag.filter(|tag| tag.chars().all(|c| c.is_ascii_alphabetic() || c == '_'));
    let end = mark + tag.map_or(1, |tag| tag.len() + "</>".len());
    if end < key.len() {
        format!("{}…", &key[..end]).into()
    } else {
        key.into()
    }
}

/// Text from a user's check or a foreign type, cut likewise.
pub(crate) fn cut_text(text: &str) -> &str {
    cut(text, 200)
}

fn cut(text: &str, chars: usize) -> &str {
    if text.len() <= chars {
        return text;
    }
    text.char_indices()
        .nth(chars)
        .map_or(text, |(end, _)| &text[..end])
}

/// Whether a character could start a new line or reorder the text around it.
pub(super) fn disturbs_layout(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Displays as a JSON string that stays on one line.
pub(super) struct Quoted<'a>(pub(super) &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for c in self.0.chars() {
            match c {
                '"' | '\\' => write!(f, "\\{c}")?,
                '\n' => f.write_str("\\n")?,
                '\r' => f.write_str("\\r")?,
                '\t' => f.write_str("\\t")?,
                _ if disturbs_layout(c) => write!(f, "\\u{:04x}", u32::from(c))?,
                _ => f.write_char(c)?,
            }
        }
        f.write_char('"')
    }
}

/// Appends [`Quoted`] text. Most names need no escapes, and so no formatter.
pub(super) fn push_quoted(out: &mut String, text: &str) {
    if text
        .bytes()
        .all(|byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\'))
    {
        out.extend(["\"", text, "\""]);
    } else {
        _ = write!(out, "{}", Quoted(text));
    }
}

pub(super) fn join(
    f: &mut fmt::Formatter<'_>,
    items: impl IntoIterator<Item: fmt::Display>,
    separator: &str,
) -> fmt::Result {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            f.write_str(separator)?;
        }
        fmt::Display::fmt(&item, f)?;
    }
    Ok(())
}
