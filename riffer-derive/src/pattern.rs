//! Checks a `pattern`. The runtime gives it the meaning that it has in JSON Schema.

#[cfg(feature = "pattern")]
pub(crate) fn check(source: &str) -> Result<(), String> {
    regex::Regex::new(source).map(drop).map_err(|error| {
        let text = error.to_string();
        // The regex crate's message repeats the pattern, and has the cause on its last line.
        let cause = text
            .lines()
            .last()
            .unwrap_or_default()
            .trim_start_matches("error: ");
        format!("write a regular expression that the `regex` crate takes: {cause}")
    })
}

#[cfg(not(feature = "pattern"))]
pub(crate) fn check(_: &str) -> Result<(), String> {
    Err("turn on the feature `pattern` of riffer-runtime to use `pattern`".into())
}
