//! Tells a LaTeX command that has lost its backslash from a tab or a line break before a word.

use super::escape::Escape;

/// No word is left of these without their first letter, or a return comes first, which is rare alone.
#[rustfmt::skip]
fn is_plain(word: &[u8]) -> bool {
    matches!(
        word,
        b"times" | b"theta" | b"tilde" | b"tfrac" | b"therefore" | b"triangle" | b"triangleq" | b"textstyle"
        | b"nabla" | b"newline" | b"newpage" | b"noindent" | b"nonumber" | b"notin" | b"nleq" | b"ngeq"
        | b"rangle" | b"rbrace" | b"rceil" | b"rfloor" | b"rho" | b"right" | b"rightarrow" | b"rightleftharpoons" | b"rvert"
    )
}

/// These are plain before a brace.
#[rustfmt::skip]
fn takes_an_argument(word: &[u8]) -> bool {
    matches!(
        word,
        b"text" | b"textbf" | b"textcolor" | b"textit" | b"textrm" | b"textsc" | b"textsf" | b"texttt"
        | b"newcommand" | b"ref" | b"renewcommand" | b"rm"
    )
}

/// These are plain between two operands: `a \neq b`.
fn is_operator(word: &[u8]) -> bool {
    matches!(word, b"neq" | b"to")
}

/// These may as well begin a line of code or a cell, so they count only inside a formula.
#[rustfmt::skip]
fn is_short(word: &[u8]) -> bool {
    matches!(
        word,
        b"tan" | b"tanh" | b"tau" | b"text" | b"to" | b"top"
        | b"ne" | b"neg" | b"neq" | b"ni" | b"nmid" | b"not" | b"nu"
        | b"rm"
    )
}

/// How far from a command the ends of its formula are looked for.
const REACH: usize = 160;

pub(super) fn is_command(word: &[u8]) -> bool {
    is_plain(word) || takes_an_argument(word) || is_short(word)
}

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
        && (is_plain(escape.word)
            || (after.starts_with('{') && takes_an_argument(escape.word))
            || (is_operator(escape.word) && is_between_operands())
            || (is_short(escape.word) && is_in_a_formula(before, after)))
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
