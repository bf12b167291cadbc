//! How a key that is no field can resemble one.

use crate::read::wrapper::without_wrapper_prefix;
use crate::support::names::{Names, loosely_equal, shares_an_end};
use crate::support::words::{Contrast, Words};

/// This much of a key is looked at. It may hold all the rest of a call.
const SEARCHED_BYTES: usize = 512;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Likeness {
    /// `dryRun` or `dry_rnu` for `dry_run`.
    Typo,
    /// `dry_run</arg_key>`, `is_dry_run`, `id` for `ids`, or `timeout_secs` for `timeout_ms`.
    Words,
    /// `address.city` or `parts[1]`.
    Path,
}

/// An unknown key, ready to be compared with names.
pub(super) struct Key<'a> {
    written: &'a str,
    /// The names that it may hold, if it has any markup.
    unmarked: Vec<String>,
}

impl<'a> Key<'a> {
    pub(super) fn new(written: &'a str) -> Self {
        let written = head(written);
        Self {
            written,
            unmarked: if has_marks(written) {
                without_markup(written)
            } else {
                Vec::new()
            },
        }
    }

    /// The names that it may hold.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        let written = self.unmarked.is_empty().then_some(self.written);
        written
            .into_iter()
            .chain(self.unmarked.iter().map(String::as_str))
    }

    /// The field that it resembles, and how. Only a path can point at a field that is not `absent`.
    pub(super) fn resembled(
        &self,
        fields: &(impl Names + ?Sized),
        absent: &dyn Fn(usize) -> bool,
    ) -> Option<(Likeness, usize)> {
        if let Some(index) = fields.find_near(self.written, absent) {
            return Some((Likeness::Typo, index));
        }
        if !self.unmarked.is_empty()
            && let Some(index) =
                fields.first_match(0, &|_| true, &|name| starts_path(self.written, name))
        {
            return Some((Likeness::Path, index));
        }
        // `dry_run</arg_key>` is near `dry_run` once its markup is gone. `is_dry_run` only shares its words.
        let near = self
            .unmarked
            .iter()
            .find_map(|name| fields.find_near(name, absent));
        let index = near.or_else(|| {
            self.names()
                .find_map(|name| find_by_words(name, fields, absent))
        })?;
        Some((Likeness::Words, index))
    }

    /// Whether it resembles this one name in any of those ways.
    pub(super) fn is_like(&self, name: &str) -> bool {
        self.resembled(&[name][..], &|_| true).is_some()
    }

    /// Whether it is this name in another spelling, as `dryRun` and `--dry-run` are `dry_run`.
    pub(super) fn spells(&self, name: &str) -> bool {
        self.names()
            .any(|own| loosely_equal(own, name) || Words::of(own).are_same(&Words::of(head(name))))
    }

    /// What would go wrong if its value were sent as this field, which it resembles.
    pub(super) fn contrast(&self, field: &str) -> Option<Contrast> {
        // `!force` means the opposite of `force`.
        if self.written.starts_with('!') {
            return Some(Contrast::Negation);
        }
        let name = self.names().find(|name| Key::new(name).is_like(field))?;
        Words::of(name)
            .contrast(&Words::of(head(field)))
            .filter(|_| !self.spells(field))
    }
}

/// `tags` is taken for `include_tags` rather than for `exclude_tags`.
fn find_by_words(
    key: &str,
    fields: &(impl Names + ?Sized),
    absent: &dyn Fn(usize) -> bool,
) -> Option<usize> {
    let key = Words::of(key);
    let is_like = |name: &str| key.resemble(&Words::of(head(name)));
    let first = fields.first_match(0, absent, &is_like)?;
    let is_plain = |name: &str| is_like(name) && key.contrast(&Words::of(head(name))).is_none();
    Some(
        fields
            .first_match(first, absent, &is_plain)
            .unwrap_or(first),
    )
}

/// What comparing `key` with every field costs, in bytes of the budget. The first `free` cost nothing.
pub(crate) fn cost_of_search(key: &str, fields: &impl Names, free: usize) -> usize {
    if fields.count() <= free {
        return 0;
    }
    let is_marked = has_marks(head(key));
    // A name that shares neither end with the key is ruled out at once. Any other takes a full comparison.
    let cost = |name: &str| {
        let is_close = is_marked || shares_an_end(key, name);
        8 + head(name).len() / 2
            + if is_close {
                128 + 8 * head(key).len()
            } else {
                0
            }
    };
    fields.names().skip(free).map(cost).sum()
}

fn head(name: &str) -> &str {
    &name[..name.floor_char_boundary(SEARCHED_BYTES)]
}

fn has_marks(key: &str) -> bool {
    key.bytes()
        .any(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric() && byte != b'_')
}

fn starts_path(key: &str, name: &str) -> bool {
    key.strip_prefix(name)
        .is_some_and(|rest| rest.starts_with(['.', '[']))
        || key
            .split_once(['.', '['])
            .is_some_and(|(first, _)| loosely_equal(first, name))
}

/// The names that a key with markup may hold. A tag may be cut at either end of the key.
///
/// | Key | Names |
/// |---|---|
/// | `<k>dry_run</k><v>true` | `dry_runtrue`, `dry_run`, `true` |
/// | `<parameter=dry_run>`, `--dry_run=true`, `'dry\_run'?`, `arguments.dry_run` | `dry_run` |
fn without_markup(key: &str) -> Vec<String> {
    const MAX_NAMES: usize = 16;
    let mut names = Vec::new();
    for (index, part) in key.split('<').enumerate() {
        // Each part follows a `<`: `parameter=dry_run>true` is a tag and its text.
        let (tag, text) =
            part.rsplit_once('>')
                .unwrap_or(if index == 0 { ("", part) } else { (part, "") });
        let attribute = tag.split_once('=').map_or("", |(_, value)| value);
        let before_value = text
            .split(['=', '\n'])
            .find(|part| !part.trim().is_empty())
            .unwrap_or_default();
        for name in [bare_name(attribute), bare_name(before_value)] {
            if !name.is_empty() {
                names.push(name);
            }
        }
    }
    names.truncate(MAX_NAMES);
    if names.len() > 1 {
        // A tag may have landed inside the name, as in `dry_<b>run`.
        names.insert(0, names.concat());
    }
    names
}

fn bare_name(text: &str) -> String {
    let text = text.replace(['"', '\'', '`', '\\'], "");
    let name = text.split(": ").next().unwrap_or_default().trim();
    without_wrapper_prefix(name.trim_start_matches('-').trim_end_matches(['?', ':'])).to_owned()
}
