//! Lists and dicts as Python prints them.

use super::Cursor;

const WORDS: [(&str, &str); 3] = [("True", "true"), ("False", "false"), ("None", "null")];

/// The JSON for a text that is one list or dict in Python's spelling: `['a', None]` gives `["a", null]`.
///
/// Strings may hold no backslash, whose escapes differ between the two. What is left after the quotes and the three
/// words are swapped has to be JSON, which rules out tuples, sets, adjacent strings, comments and a missing end.
pub(crate) fn python_to_json(text: &str) -> Option<String> {
    // `["it's"]` has its `'` inside double quotes, so it is JSON and not Python.
    let has_mark =
        |text: &str| text.contains('\'') || WORDS.iter().any(|(word, _)| text.contains(word));
    let is_python = || has_mark(text) && text.split('"').step_by(2).any(has_mark);
    if !text.starts_with(['[', '{']) || text.contains('\\') || !is_python() {
        return None;
    }
    let mut json = String::with_capacity(text.len());
    let mut rest = text;
    // The `e` of `1e5` is part of a number. Any other letter has to start one of the three words.
    let starts_string_or_word =
        |c: char| matches!(c, '"' | '\'') || (c.is_ascii_alphabetic() && !matches!(c, 'e' | 'E'));
    while let Some(start) = rest.find(starts_string_or_word) {
        json += &rest[..start];
        rest = &rest[start..];
        if let Some(quote) = rest.chars().next().filter(|c| matches!(c, '"' | '\'')) {
            let (content, after) = rest[1..].split_once(quote)?;
            json += &serde_json::to_string(content).ok()?;
            rest = after;
        } else {
            let (word, spelled) = WORDS.into_iter().find(|(word, _)| rest.starts_with(word))?;
            json += spelled;
            rest = &rest[word.len()..];
        }
    }
    json += rest;
    // Python allows a trailing comma. The reader of the result still has to allow it too.
    let mut cursor = Cursor::new(&json, 0).lenient(true);
    cursor.skip(usize::MAX).ok()?;
    cursor.end().ok()?;
    Some(json)
}
