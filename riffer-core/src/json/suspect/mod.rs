//! Strings that are valid JSON, but plainly not what the model meant.

mod escape;
mod latex;
mod markup;
mod windows_path;

use escape::Escape;
pub(crate) use markup::Parameter;
pub(super) use markup::parameters;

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
    // Without a branch for each byte, the compiler tests many at once.
    let has_sign = text
        .bytes()
        .fold(false, |any, byte| any | (byte <= b'\r') | (byte == b'<'));
    has_sign && suspicions(text).next().is_some()
}

pub(crate) fn suspicions(text: &str) -> impl Iterator<Item = Suspicion<'_>> {
    let bytes = text.as_bytes();
    let controls = std::iter::successors(next_control(bytes, 0), |offset| {
        next_control(bytes, offset + 1)
    });
    let mangled = controls.filter(|&offset| is_mangled(text, offset));
    let parameters = markup::parameters(text).map(Suspicion::Parameter);
    mangled.map(|_| Suspicion::Backslash).chain(parameters)
}

/// The next backspace or form feed, or other control character before a small letter.
fn next_control(bytes: &[u8], mut offset: usize) -> Option<usize> {
    const BLOCK: usize = 16;
    let is_sign = |pair: &[u8]| {
        matches!(pair[0], 0x08 | 0x0C) | ((pair[0] <= b'\r') & pair[1].is_ascii_lowercase())
    };
    while let Some(block) = bytes[offset..].first_chunk::<{ BLOCK + 1 }>()
        && !block
            .windows(2)
            .fold(false, |any, pair| any | is_sign(pair))
    {
        offset += BLOCK;
    }
    Some(offset + bytes[offset..].windows(2).position(is_sign)?)
}

/// Whether the escape at `offset` of JSON text is worth a look once its string is decoded. Few are, and a string
/// without one is spared that second pass.
#[inline(always)]
pub(super) fn may_be_mangled(json: &[u8], offset: usize) -> bool {
    match &json[offset + 1..] {
        written @ [b'n' | b't', b'a'..=b'z', ..] => {
            json[offset - 1] == b':' || is_known(&written[..small_letters(written)])
        }
        [b'r', b'a'..=b'z', ..] | [b'b' | b'f', ..] => true,
        _ => false,
    }
}

fn is_known(word: &[u8]) -> bool {
    latex::is_command(word) || windows_path::is_common(word)
}

fn small_letters(bytes: &[u8]) -> usize {
    bytes
        .iter()
        .take_while(|byte| byte.is_ascii_lowercase())
        .count()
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
    let (rest, after) = after.split_at(small_letters(after.as_bytes()));
    // No word that we know fills this.
    let mut word = [letter; 24];
    let rest = &rest.as_bytes()[..rest.len().min(word.len() - 1)];
    word[1..=rest.len()].copy_from_slice(rest);
    let word = &word[..=rest.len()];
    let escape = Escape {
        before,
        word,
        after,
    };
    latex::began_a_command(&escape) || windows_path::began_a_part(&escape, text)
}
