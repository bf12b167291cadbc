//! Tells a Windows path that has lost a backslash from a tab or a line break after a colon or a word.

use super::escape::Escape;

/// Common folders and files of which no word is left without the first letter.
#[rustfmt::skip]
pub(super) fn is_common(word: &[u8]) -> bool {
    matches!(
        word,
        b"temp" | b"templates" | b"test" | b"tests" | b"tmp" | b"tools" | b"target" | b"todo"
        | b"new" | b"nginx" | b"node" | b"nodejs" | b"notes"
        | b"release" | b"reports" | b"repos" | b"resources"
    )
}

/// The longest path that Windows takes by default.
const MAX_PATH: usize = 260;

pub(super) fn began_a_part(escape: &Escape<'_>, whole: &str) -> bool {
    // A return is rare without a line feed.
    let is_telling = || escape.word[0] == b'r' || is_common(escape.word);
    let is_all_one_word = || whole.len() <= MAX_PATH && !whole.contains(' ');
    match drive(escape.before) {
        // `dir C:\temp`
        Some(_) if is_telling() => true,
        // `D:\things` alone. `A:` and `B:` are the labels of a list, and so is `Q:`.
        Some('C'..='P' | 'R'..='Z' | 'c' | 'd')
            if escape.before.len() == 2 && is_all_one_word() =>
        {
            !escape.after.contains(':')
        }
        // `open "C:\things\a.txt"`, but not `plan C:⏎main.c`.
        Some('C'..='P' | 'R'..='Z') => {
            let rest = first_word(escape.after);
            rest.contains('\\') || (escape.word[0] == b't' && has_extension(rest))
        }
        Some(_) => false,
        None if escape.before.is_empty() => false,
        // `target\release` and `src\report.txt`.
        None if is_all_one_word()
            && (is_common(escape.word) || (is_telling() && has_extension(escape.after))) =>
        {
            true
        }
        // `C:\\Program Files\nodejs` and `.\tests`.
        None => is_telling() && ends_in_a_path(escape.before),
    }
}

/// The letter of the `C:` that ends the text.
fn drive(before: &str) -> Option<char> {
    let mut chars = before.strip_suffix(':')?.chars();
    let letter = chars.next_back().filter(char::is_ascii_alphabetic)?;
    chars
        .next_back()
        .is_none_or(|c| c.is_whitespace() || "\"'`=(/".contains(c))
        .then_some(letter)
}

/// The last part of a path may hold a space.
fn ends_in_a_path(text: &str) -> bool {
    let text = &text[text.floor_char_boundary(text.len().saturating_sub(MAX_PATH))..];
    let mut words = text
        .rsplit(['"', '\'', '`', '\n'])
        .next()
        .unwrap_or(text)
        .rsplit(' ');
    let last = words.next().unwrap_or(text);
    let is_capitalized = last.starts_with(char::is_uppercase);
    let is_rooted = |word: &str| word.contains(":\\") || word.starts_with("\\\\");
    matches!(last, "." | "..")
        || is_rooted(last)
        || (is_capitalized && words.next().is_some_and(is_rooted))
}

fn has_extension(word: &str) -> bool {
    let word = word.trim_end_matches(['.', ',']);
    let is_extension = |text: &str| {
        (1..=4).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_lowercase())
    };
    word.rsplit_once('.')
        .is_some_and(|(_, extension)| is_extension(extension))
}

/// Tabs and line feeds may be further backslashes, so only spaces and quotes end this word.
fn first_word(text: &str) -> &str {
    let text = &text[..text.floor_char_boundary(MAX_PATH)];
    text.split([' ', '"', '\'', '`']).next().unwrap_or(text)
}
