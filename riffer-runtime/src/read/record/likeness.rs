//! How a key that is no field can resemble one.

use crate::support::names::{Names, loosely_equal, one_word_apart, shares_an_end};

/// Markup is looked for in this much of a key, which may hold all the rest of a call.
const SEARCHED_BYTES: usize = 512;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Likeness {
    /// `dryRun` or `dry_rnu` for `dry_run`.
    Typo,
    /// `dry_run</arg_key>` or `--dry-run`.
    Markup,
    /// `is_dry_run`, or `days` for `days_back`.
    Words,
    /// `address.city` or `parts[1]`.
    Path,
}

/// A quick test that most unrelated keys pass. One that fails it may still resemble nothing.
#[inline]
pub(super) fn is_unlike(key: &str, fields: &impl Names) -> bool {
    !has_marks(key) && !(0..fields.count()).any(|index| fields.is_called(index, |name| shares_an_end(key, name)))
}

/// What comparing `key` with every field costs, in bytes of the budget. The first `free` cost nothing.
pub(super) fn cost_of_search(key: &str, fields: &impl Names, free: usize) -> usize {
    let (is_marked, close) = (has_marks(key), 128 + 8 * key.len().min(SEARCHED_BYTES));
    let paid = (free..fields.count()).map(|index| fields.name(index));
    paid.map(|name| if is_marked || shares_an_end(key, name) { close } else { 8 }).sum()
}

fn has_marks(key: &str) -> bool {
    key.bytes().any(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric() && byte != b'_')
}

/// The field that `key` resembles, and how. Only a path can point at a field that is not `absent`.
pub(super) fn resembled(key: &str, fields: &impl Names, absent: impl Fn(usize) -> bool) -> Option<(Likeness, usize)> {
    let found = |likeness, index: Option<usize>| index.map(|index| (likeness, index));
    let first = |test: &dyn Fn(usize) -> bool| (0..fields.count()).find(|&index| test(index));
    let has_marks = has_marks(key);
    found(Likeness::Typo, fields.find_near(key, &absent))
        .or_else(|| {
            let is_start = |index| fields.is_called(index, |name| starts_path(key, name));
            found(Likeness::Path, has_marks.then(|| first(&is_start))?)
        })
        .or_else(|| {
            let pieces = has_marks.then(|| without_markup(key))?;
            found(Likeness::Markup, pieces.iter().find_map(|piece| fields.find_near(piece, &absent)))
        })
        .or_else(|| {
            let is_apart = |index| absent(index) && fields.is_called(index, |name| one_word_apart(key, name));
            found(Likeness::Words, first(&is_apart))
        })
}

/// Whether `key` resembles this one name in any of those ways.
pub(super) fn is_like(key: &str, name: &str) -> bool {
    struct One<'a>(&'a str);

    impl Names for One<'_> {
        fn count(&self) -> usize {
            1
        }

        fn name(&self, _: usize) -> &str {
            self.0
        }
    }
    resembled(key, &One(name), |_| true).is_some()
}

fn starts_path(key: &str, name: &str) -> bool {
    let head = &key[..key.floor_char_boundary(2 * name.len() + 1)];
    key.strip_prefix(name).is_some_and(|rest| rest.starts_with(['.', '[']))
        || head.split_once(['.', '[']).is_some_and(|(first, _)| loosely_equal(first, name))
}

/// The text between the tags and tokens of a key, without quotes or leading dashes: joined, and then each piece.
///
/// `<k>dry_run</k><v>true` gives `dry_runtrue`, `dry_run` and `true`. A tag may be cut at either end of the key.
fn without_markup(key: &str) -> Vec<String> {
    let key = &key[..key.floor_char_boundary(SEARCHED_BYTES)];
    let after_tags = key.split('<').enumerate().map(|(index, part)| match part.rsplit_once('>') {
        Some((_, after)) => after,
        None if index == 0 => part,
        None => "",
    });
    let cleaned = after_tags.map(|piece| piece.replace(['"', '\'', '`'], "").trim().trim_start_matches('-').to_owned());
    let mut pieces: Vec<_> = cleaned.filter(|piece| !piece.is_empty()).collect();
    if pieces.len() > 1 {
        pieces.insert(0, pieces.concat());
    }
    pieces
}
