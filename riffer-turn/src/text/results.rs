//! Writes a result for a call that was written as text.

/// Mistral's special tokens look like ordinary text, so they are broken only in its own layout.
const MISTRAL_TOKENS: [&str; 6] = [
    "s",
    "INST",
    "SYSTEM_PROMPT",
    "AVAILABLE_TOOLS",
    "TOOL_CALLS",
    "TOOL_CONTENT",
];

/// `text` between a layout's markers. A backslash breaks what in it could end the result or start another: a tag of
/// those markers, and any template's special token.
pub(crate) fn enclose(open: &str, text: &str, close: &str) -> String {
    let tags: Vec<_> = open.split(['<', '[']).skip(1).map(tag_name).collect();
    let is_marker = |bracket: &str, rest: &str| {
        if bracket == "#" {
            return open.starts_with("##") && rest.starts_with("# Return of");
        }
        let is_token = bracket == "<"
            && rest
                .strip_prefix(['|', '｜'])
                .is_some_and(|token| !token.starts_with(char::is_whitespace));
        let name = tag_name(rest);
        let is_own = !name.is_empty() && tags.iter().any(|tag| tag.eq_ignore_ascii_case(name));
        let is_mistrals = open.starts_with('[')
            && MISTRAL_TOKENS.contains(&name)
            && (bracket == "<") == (name == "s");
        // Gemma ends a turn with `<turn|>`.
        let is_end = bracket == "<"
            && rest
                .strip_prefix(name)
                .is_some_and(|end| end.starts_with("|>"));
        is_token || is_mistrals || is_end || (is_own && open.starts_with(bracket))
    };
    let mut enclosed = String::from(open);
    let mut copied = 0;
    for (start, bracket) in text.match_indices(['<', '[', '#']) {
        if is_marker(bracket, &text[start + 1..]) {
            enclosed.push_str(&text[copied..=start]);
            enclosed.push('\\');
            copied = start + 1;
        }
    }
    enclosed + &text[copied..] + close
}

/// `result` in `/result>`.
fn tag_name(tag: &str) -> &str {
    let tag = tag.trim_start_matches(['/', '|', ' ']);
    let mut words = tag.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    words.next().unwrap_or_default()
}
