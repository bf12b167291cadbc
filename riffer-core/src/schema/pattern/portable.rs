//! Spells a pattern that was written for the `regex` crate in ECMA-262.

use super::ecma::{Ecma, SYNTAX, eat, next, until};

/// The pattern to advertise: `\A\pL\-\z` gives `^\p{L}-$`. It is `None` for what ECMA-262 lacks, such as `(?i)`,
/// and for what it would read otherwise, such as `[a-z&&[^x]]`.
pub(crate) fn portable(mut rest: &str) -> Option<String> {
    let mut ecma = String::new();
    let mut in_class = false;
    while let Some(c) = next(&mut rest) {
        match c {
            '\\' => ecma += &escape(&mut rest, in_class)?,
            // To the `regex` crate `[[:alpha:]]` is a nested class and `[]a]` holds a bracket. ECMA-262 has neither.
            '[' if in_class || rest.starts_with(']') || rest.starts_with("^]") => return None,
            '&' | '-' | '~' if in_class && rest.starts_with(c) => return None,
            // `a]` gives `a\]`, since ECMA-262 refuses a lone closing bracket.
            ']' | '}' if !in_class => ecma.extend(['\\', c]),
            '[' | ']' => {
                in_class = c == '[';
                ecma.push(c);
            }
            '{' if !in_class => ecma += &format!("{{{}}}", until(&mut rest, '}')?),
            // `(?P<year>\d+)` gives `(\d+)`.
            '(' if !in_class && eat(&mut rest, "?P<") => {
                until(&mut rest, '>')?;
                ecma.push('(');
            }
            _ => ecma.push(c),
        }
    }
    if Ecma::parse(&ecma)?.backtracks() {
        None
    } else {
        Some(ecma)
    }
}

fn escape(rest: &mut &str, in_class: bool) -> Option<String> {
    Some(match next(rest)? {
        'A' => "^".into(),
        'z' => "$".into(),
        // `\<` and `\>` are the start and the end of a word, which ECMA-262 cannot spell so.
        '<' | '>' => return None,
        'x' | 'u' | 'U' if eat(rest, "{") => format!(r"\u{{{}}}", until(rest, '}')?),
        letter @ ('p' | 'P') if eat(rest, "{") => format!(r"\{letter}{{{}}}", until(rest, '}')?),
        letter @ ('p' | 'P') => format!(r"\{letter}{{{}}}", next(rest)?),
        c if c.is_ascii_alphanumeric() || SYNTAX.contains(c) || (in_class && c == '-') => {
            format!(r"\{c}")
        }
        c => c.into(),
    })
}
