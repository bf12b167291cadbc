//! Checks a `pattern` and gives it the meaning that it has in JSON Schema.

/// The expression for the `regex` crate, or what is wrong with it.
pub(crate) fn compile(source: &str) -> Result<String, String> {
    check(source)?;
    let translated = with_ascii_classes(source);
    check(&translated).map(|()| translated)
}

#[cfg(feature = "pattern")]
fn check(source: &str) -> Result<(), String> {
    regex::Regex::new(source).map(drop).map_err(|error| {
        let text = error.to_string();
        let cause = text.lines().last().unwrap_or_default().trim_start_matches("error: ");
        format!("write a regular expression that the `regex` crate takes: {cause}")
    })
}

#[cfg(not(feature = "pattern"))]
fn check(_: &str) -> Result<(), String> {
    Err("turn on the feature `pattern` of riffer-runtime to use `pattern`".into())
}

/// In JSON Schema `\d`, `\w` and `\b` know only ASCII. In the `regex` crate they would let any script through.
fn with_ascii_classes(source: &str) -> String {
    let mut translated = String::new();
    let mut chars = source.chars();
    while let Some(c) = chars.next() {
        match (c == '\\').then(|| chars.next()).flatten() {
            Some('d') => translated += "[0-9]",
            Some('D') => translated += "[^0-9]",
            Some('w') => translated += "[0-9A-Za-z_]",
            Some('W') => translated += "[^0-9A-Za-z_]",
            Some('b') => translated += r"(?-u:\b)",
            Some('B') => translated += r"(?-u:\B)",
            escaped => translated.extend([c].into_iter().chain(escaped)),
        }
    }
    translated
}
