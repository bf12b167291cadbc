//! How close a name that a model wrote is to one that was declared.

/// A shorter name is one typo away from too many real words.
const SHORTEST_NAME_WITH_TYPOS: usize = 5;

/// Declared names, by number: the fields of an object, the variants of an enum or the tools of a set.
pub(crate) trait Names {
    fn count(&self) -> usize;

    fn name(&self, index: usize) -> &str;

    /// The other names that it is read under.
    fn aliases(&self, _index: usize) -> &[&str] {
        &[]
    }

    /// The one that has exactly this name or alias.
    #[inline]
    fn find(&self, written: &str) -> Option<usize> {
        (0..self.count())
            .find(|&index| self.name(index) == written || self.aliases(index).contains(&written))
    }

    /// Whether `test` holds for its name or for an alias.
    fn is_called(&self, index: usize, test: impl Fn(&str) -> bool) -> bool {
        test(self.name(index)) || any_name(self.aliases(index), &test)
    }

    /// The first from `start` on that is `eligible`, and whose name or alias passes `test`.
    fn first_match(
        &self,
        start: usize,
        eligible: &dyn Fn(usize) -> bool,
        test: &dyn Fn(&str) -> bool,
    ) -> Option<usize> {
        (start..self.count()).find(|&index| eligible(index) && self.is_called(index, test))
    }

    fn names(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.count()).map(|index| self.name(index))
    }

    /// The only one among the `eligible` that `written` is loosely equal to.
    fn find_loosely(&self, written: &str, eligible: impl Fn(usize) -> bool) -> Option<usize> {
        let is_equal = |name: &str| loosely_equal(written, name);
        let first = self.first_match(0, &eligible, &is_equal)?;
        if self.first_match(first + 1, &eligible, &is_equal).is_none() {
            Some(first)
        } else {
            None
        }
    }

    /// The first among the `eligible` that `written` is loosely equal to, else the first that it is a near miss of.
    fn find_near(&self, written: &str, eligible: impl Fn(usize) -> bool) -> Option<usize> {
        // What is loosely equal is also a near miss, so an unrelated name costs one search.
        let near = self.first_match(0, &eligible, &|name| near_miss(written, name))?;
        Some(
            self.first_match(near, &eligible, &|name| loosely_equal(written, name))
                .unwrap_or(near),
        )
    }
}

fn any_name(names: &[&str], test: &dyn Fn(&str) -> bool) -> bool {
    names.iter().any(|name| test(name))
}

impl Names for [&str] {
    fn count(&self) -> usize {
        self.len()
    }

    fn name(&self, index: usize) -> &str {
        self[index]
    }
}

/// Whether two names differ only in case and in the separators between their words.
pub(crate) fn loosely_equal(written: &str, name: &str) -> bool {
    comparable(written, name) && fold(written).eq(fold(name))
}

/// In a short name, case carries meaning: `1M` is a month, `-I` another flag than `-i`, and `MB` eight times `Mb`.
pub(crate) fn case_matters(written: &str, name: &str) -> bool {
    let letters = |text| str::chars(text).filter(|c| c.is_alphabetic());
    let is_word =
        |text: &str| text.chars().all(char::is_uppercase) || text.chars().all(char::is_lowercase);
    match letters(name).count() {
        _ if letters(written).eq(letters(name)) => false,
        1 => true,
        2 => !is_word(written) || !is_word(name),
        _ => false,
    }
}

/// Whether each has both capitals and small letters, and they disagree on which are which.
pub(crate) fn both_mix_cases(written: &str, name: &str) -> bool {
    let letters = |text| str::chars(text).filter(|c| c.is_alphabetic());
    let mixes = |text: &str| text.contains(char::is_uppercase) && text.contains(char::is_lowercase);
    mixes(written) && mixes(name) && !letters(written).eq(letters(name))
}

/// Whether `written` is loosely equal to `name`, or one typo away from it.
pub(crate) fn near_miss(written: &str, name: &str) -> bool {
    // `qeury` is a near miss of `query`, but `same` is none of `name`.
    if name.chars().nth(SHORTEST_NAME_WITH_TYPOS - 1).is_none() {
        return loosely_equal(written, name);
    }
    comparable(written, name) && within_one_typo(fold(written), fold(name))
}

/// Whether MCP allows this character in a tool's name.
pub(crate) fn is_tool_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.')
}

fn is_separator(c: char) -> bool {
    matches!(c, '_' | '-' | ' ')
}

/// Keeps a huge key from costing its length once for every declared name.
fn comparable(written: &str, name: &str) -> bool {
    written.len() <= 8 * (name.len() + 1) && shares_an_end(written, name)
}

/// Names that are close in any of the ways here start alike or end alike, and most others do neither.
#[inline]
fn shares_an_end(written: &str, name: &str) -> bool {
    // `| 0x20` lowers an ASCII letter. A byte beyond ASCII always passes, since its case cannot be told here.
    let alike = |a: Option<&u8>, b: Option<&u8>| {
        a.zip(b)
            .is_none_or(|(a, b)| (a | b) >= 0x80 || a | 0x20 == b | 0x20)
    };
    let written = written.as_bytes();
    let name = name.as_bytes();
    alike(written.first(), name.first()) || alike(written.last(), name.last())
}

/// The name in lower case, without the separators that stand between a letter or digit and a letter.
fn fold(name: &str) -> impl Iterator<Item = char> + Clone {
    // `dry_run` and `Dry-Run` both give `dryrun`. `_id` and `v_1` keep their underscores.
    let separates_words = |offset: usize| {
        name[..offset].ends_with(char::is_alphanumeric)
            && name[offset + 1..].starts_with(char::is_alphabetic)
    };
    name.char_indices()
        .filter(move |&(offset, c)| !(is_separator(c) && separates_words(offset)))
        .map(|(_, c)| match c {
            _ if c.is_ascii() => c.to_ascii_lowercase(),
            _ => c.to_lowercase().next().unwrap_or(c),
        })
}

fn within_one_typo<I: Iterator<Item = char> + Clone>(mut left: I, mut right: I) -> bool {
    loop {
        let a = left.next();
        let b = right.next();
        if a == b {
            match a {
                Some(_) => continue,
                None => return true,
            }
        }
        // At the first difference from `query`: `quary` changed a letter, `queery` added one, `qery` dropped one, and
        // `qeury` swapped two.
        let changed = left.clone().eq(right.clone());
        let after_a = left.clone().next();
        let after_b = right.clone().next();
        let added = after_a == b && left.clone().skip(1).eq(right.clone());
        let dropped = after_b == a && right.clone().skip(1).eq(left.clone());
        let is_swapped = || after_a == b && after_b == a && left.skip(1).eq(right.skip(1));
        return changed || added || dropped || is_swapped();
    }
}

/// Names are short, so comparing their two ends beats a call to `memcmp`.
#[inline(always)]
pub(crate) fn same(a: &[u8], b: &[u8]) -> bool {
    match a.len() {
        len if len != b.len() => false,
        ..4 => a.iter().zip(b).all(|(a, b)| a == b),
        4..=8 => a.first_chunk::<4>() == b.first_chunk() && a.last_chunk::<4>() == b.last_chunk(),
        _ => a == b,
    }
}

/// What comparing `written` loosely with all the names costs, in bytes.
pub(crate) fn cost_of_search(written: &str, names: &impl Names) -> usize {
    let cost = |name: &str| {
        if comparable(written, name) {
            written.len().min(name.len())
        } else {
            0
        }
    };
    names.count() + names.names().map(cost).sum::<usize>()
}
