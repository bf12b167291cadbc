//! Strings that are valid JSON, but plainly not what the model meant.

mod escape;
mod latex;
mod markup;
mod windows_path;

use escape::Escape;
pub(crate) use markup::Parameter;

/// What is wrong with a string, or may be.
pub(crate) enum Suspicion<'a> {
    /// A backslash was not doubled, so `\frac` became a form feed and `rac`.
    Backslash,
    /// It holds the markup for a call's parameter. That is a mistake if the call lacks this parameter.
    Parameter(Parameter<'a>),
}

/// Whether the string has to be left to the full reader.
#[inline]
pub(crate) fn is_suspect(text: &str) -> bool {
    next_sign(text.as_bytes(), 0).is_some() && suspicions(text).next().is_some()
}

pub(crate) fn suspicions(text: &str) -> impl Iterator<Item = Suspicion<'_>> {
    let bytes = text.as_bytes();
    let mut is_first_tag = true;
    let signs = std::iter::successors(next_sign(bytes, 0), |offset| next_sign(bytes, offset + 1));
    signs.filter_map(move |offset| match bytes[offset] {
        b'<' => markup::parameter(&text[offset..], std::mem::take(&mut is_first_tag))
            .map(Suspicion::Parameter),
        _ => is_mangled(text, offset).then_some(Suspicion::Backslash),
    })
}

/// The next `<` or control character that neither ends the text nor stands before white space.
#[inline]
fn next_sign(bytes: &[u8], mut offset: usize) -> Option<usize> {
    const BLOCK: usize = 16;
    let is_sign = |pair: &[u8]| ((pair[0] <= b'\r') | (pair[0] == b'<')) & (pair[1] > b' ');
    // Without a branch for each byte, the compiler tests a block at once.
    while let Some(block) = bytes[offset..].first_chunk::<{ BLOCK + 1 }>()
        && !block
            .windows(2)
            .fold(false, |any, pair| any | is_sign(pair))
    {
        offset += BLOCK;
    }
    Some(offset + bytes[offset..].windows(2).position(is_sign)?)
}

/// Whether the control character at `offset` was meant as a backslash and a letter.
fn is_mangled(text: &str, offset: usize) -> bool {
    let before = &text[..offset];
    let after = &text[offset + 1..];
    let letter = match text.as_bytes()[offset] {
        // `\b(cat|dog)\b` and `\b[A-Z]+` are word boundaries too.
        0x08 => {
            return after.starts_with(|c: char| c.is_alphabetic() || matches!(c, '(' | '[' | '\\'));
        }
        0x0C => return after.starts_with(char::is_alphabetic),
        b'\t' => b't',
        b'\n' => b'n',
        b'\r' => b'r',
        _ => return false,
    };
    // Tabs and line breaks are ordinary, so only a plain case counts.
    let (rest, after) = after.split_at(after.bytes().take_while(u8::is_ascii_lowercase).count());
    let escape = Escape {
        before,
        letter,
        rest,
        after,
    };
    !rest.is_empty()
        && (latex::began_a_command(&escape) || windows_path::began_a_part(&escape, text))
}
