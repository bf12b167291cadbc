//! Tells a LaTeX command that has lost its backslash from a tab or a line break before a word.

use super::escape::Escape;

/// No word is left of these without their first letter, or a return comes first, which is rare alone.
#[rustfmt::skip]
const PLAIN: &[&str] = &[
    "times", "theta", "tilde", "tfrac", "therefore", "triangle", "triangleq", "textstyle",
    "nabla", "newline", "newpage", "noindent", "nonumber", "notin", "nleq", "ngeq",
    "rangle", "rbrace", "rceil", "rfloor", "rho", "right", "rightarrow", "rightleftharpoons", "rvert",
];

/// These are plain before a brace.
#[rustfmt::skip]
const WITH_ARGUMENT: &[&str] = &[
    "text", "textbf", "textcolor", "textit", "textrm", "textsc", "textsf", "texttt",
    "newcommand", "ref", "renewcommand", "rm",
];

/// These are plain between two operands: `a \neq b`.
const OPERATORS: &[&str] = &["neq", "to"];

/// These may as well begin a line of code or a cell, so they count only inside a formula.
#[rustfmt::skip]
const SHORT: &[&str] = &[
    "tan", "tanh", "tau", "text", "to", "top",
    "ne", "neg", "neq", "ni", "nmid", "not", "nu",
    "rm",
];

/// How far from a command the ends of its formula are looked for.
const REACH: usize = 160;

pub(super) fn began_a_command(escape: &Escape<'_>) -> bool {
    let Escape { before, after, .. } = *escape;
    // `\theta_1` and `\times3` go on with something else than a letter, and `heta_count` is a name.
    let goes_on = after.starts_with(char::is_alphabetic)
        || after
            .strip_prefix('_')
            .is_some_and(|name| name.bytes().take_while(u8::is_ascii_alphabetic).count() > 1);
    let is_between_operands = || {
        let left = before
            .strip_suffix(' ')
            .is_some_and(|left| left.ends_with(|c: char| !c.is_whitespace()));
        left && after
            .strip_prefix(' ')
            .is_some_and(|right| right.starts_with(|c: char| c.is_alphanumeric() || c == '\\'))
    };
    !goes_on
        && (escape.spells(PLAIN)
            || (after.starts_with('{') && escape.spells(WITH_ARGUMENT))
            || (escape.spells(OPERATORS) && is_between_operands())
            || (escape.spells(SHORT) && is_in_a_formula(before, after)))
}

/// Whether the line has opened `\(`, `\[`, `$` or `$$`, and the rest of it closes that.
fn is_in_a_formula(before: &str, after: &str) -> bool {
    let before = &before[before.floor_char_boundary(before.len().saturating_sub(REACH))..];
    let before = before
        .rsplit('\n')
        .next()
        .unwrap_or(before)
        .replace("$$", "$");
    let after = after[..after.floor_char_boundary(REACH)]
        .lines()
        .next()
        .unwrap_or_default();
    let is_in = |open, close| before.rfind(open) > before.rfind(close) && after.contains(close);
    // In `$HOME`, `$(CC)` and `$5` a dollar begins something, and so closes no formula.
    let closes =
        |(_, rest): (&str, &str)| rest.chars().next().is_none_or(|c| " .,;:)$".contains(c));
    is_in(r"\(", r"\)")
        || is_in(r"\[", r"\]")
        || (before.matches('$').count() % 2 == 1 && after.split_once('$').is_some_and(closes))
}
