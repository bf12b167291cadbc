//! A name as words: `maxRetryMs` and `max_retry_ms` are both `max`, `retry` and `ms`.

/// Words past this many are not looked at.
const MAX_WORDS: usize = 12;

/// Words that turn a name into its opposite.
const NEGATIONS: &str = "no not non never dont without except skip skipped exclude excluded excludes excluding ignore \
                         ignored omit disable disabled deny denied disallow block blocked hide off prevent suppress \
                         avoid bypass forbid keep preserve protect protected protection retain";

/// The units of each dimension, with a comma between units and a space between the spellings of one.
const UNITS: [&str; 8] = [
    "ns nanos nanosecond, us micros microsecond, ms msec millis millisecond, s sec second, m min minute, h hr hour, \
     d day, week, month, year",
    "bit, b byte, kb kilobyte, kib, mb megabyte, mib, gb gigabyte, gib, tb terabyte, char character, token, line",
    "mm millimeter, cm centimeter, m meter metre, km kilometer kilometre, inch, ft foot feet, yard, mi mile, px pixel, pt",
    "mg, g gram, kg kilogram, oz ounce, lb pound",
    "c celsius, f fahrenheit, k kelvin",
    "deg degree, rad radian",
    "cent, usd dollar, eur euro, gbp, jpy",
    "hz, khz, mhz, kph kmh, mph, pct percent, ratio fraction",
];

/// The endings of a singular and of its plural.
const PLURALS: [(&str, &str); 12] = [
    ("", "s"),
    ("y", "ies"),
    ("s", "ses"),
    ("x", "xes"),
    ("ch", "ches"),
    ("sh", "shes"),
    ("is", "es"),
    ("ex", "ices"),
    ("f", "ves"),
    ("ion", "ia"),
    ("child", "children"),
    ("person", "people"),
];

pub(crate) struct Words<'a> {
    words: [&'a str; MAX_WORDS],
    len: usize,
}

/// Why a name that is like another cannot stand in for it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Contrast {
    /// `no_force` and `force`.
    Negation,
    /// `timeout_secs` and `timeout_ms`.
    Unit,
}

impl<'a> Words<'a> {
    /// Splits at all but letters and digits, before a capital as in `dryRun` and `HTTPServer`, and before a number.
    pub(crate) fn of(name: &'a str) -> Self {
        let mut words = Self {
            words: [""; MAX_WORDS],
            len: 0,
        };
        let mut start = 0;
        let mut before = ' ';
        for (offset, c) in name.char_indices() {
            if c.is_ascii_lowercase() {
                // Most characters are these, and none of them ends a word.
            } else if !c.is_alphanumeric() {
                words.push(&name[start..offset]);
                start = offset + c.len_utf8();
            } else if starts_word(before, c, &name[offset + c.len_utf8()..]) {
                words.push(&name[start..offset]);
                start = offset;
            }
            before = c;
        }
        words.push(&name[start..]);
        words
    }

    fn push(&mut self, word: &'a str) {
        if !word.is_empty() && self.len < MAX_WORDS {
            self.words[self.len] = word;
            self.len += 1;
        }
    }

    fn iter(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.words[..self.len].iter().copied()
    }

    fn has(&self, word: &str) -> bool {
        self.iter().any(|own| is_same_noun(own, word))
    }

    /// The words that `other` lacks.
    fn not_in(&self, other: &Words<'_>) -> impl Iterator<Item = &'a str> + Clone {
        self.iter().filter(|word| !other.has(word))
    }

    /// Whether they are the same words in the same order.
    pub(crate) fn are_same(&self, other: &Words<'_>) -> bool {
        self.len > 0
            && self.len == other.len
            && self
                .iter()
                .zip(other.iter())
                .all(|(a, b)| is_same_word(a, b))
    }

    /// Whether they are equal but for a plural or a unit, or those of one are among those of the other.
    pub(crate) fn resemble(&self, other: &Words<'_>) -> bool {
        if !self.iter().any(|word| other.has(word)) {
            // `minutes` for `seconds` is an amount in another unit, where `day` for `month` is part of a date.
            let is_amount = |words: &Words<'_>| words.len == 1 && words.words[0].ends_with('s');
            return is_amount(self) && is_amount(other) && self.differ_only_in_unit(other);
        }
        // `tag` resembles `tags`, and `path` resembles `file_path`. `id` is too short to resemble `user_id`.
        match (self.not_in(other).next(), other.not_in(self).next()) {
            (None, None) => true,
            (None, Some(_)) if self.is_distinctive() => true,
            (Some(_), None) if other.is_distinctive() => true,
            _ => self.differ_only_in_unit(other),
        }
    }

    /// A name of fewer than four characters, such as `id` or `max`, is a word of too many unrelated names.
    fn is_distinctive(&self) -> bool {
        self.iter().flat_map(str::chars).nth(3).is_some()
    }

    /// `ttl` and `ttl_ms`, or `timeout_in_seconds` and `timeout_ms`.
    fn differ_only_in_unit(&self, other: &Words<'_>) -> bool {
        let is_meaningful = |word: &&str| !word.eq_ignore_ascii_case("in");
        let mut own = self.not_in(other).filter(is_meaningful);
        let mut others = other.not_in(self).filter(is_meaningful);
        let is_last_unit =
            |words: &Words<'_>, word| words.iter().last() == Some(word) && is_unit(word);
        let are_units = match (own.next(), others.next()) {
            (Some(a), Some(b)) => UNITS
                .iter()
                .any(|units| is_listed(units, a) && is_listed(units, b)),
            (Some(word), None) => is_last_unit(self, word),
            (None, Some(word)) => is_last_unit(other, word),
            (None, None) => true,
        };
        are_units && own.next().is_none() && others.next().is_none()
    }

    /// What would go wrong if the value for these words were sent under the name of the `field`.
    pub(crate) fn contrast(&self, field: &Words<'_>) -> Option<Contrast> {
        let is_negated = |words: &Words<'_>, other: &Words<'_>| {
            // `async` is the opposite of `sync`, though only one typo away.
            let negates = |word: &str| {
                word.strip_prefix(['a', 'A'])
                    .is_some_and(|rest| other.has(rest))
            };
            words
                .not_in(other)
                .any(|word| is_listed(NEGATIONS, word) || negates(word))
        };
        if is_negated(self, field) != is_negated(field, self) {
            return Some(Contrast::Negation);
        }
        // `timeout_secs` contrasts with `timeout_ms` and with `timeout`, but not with `timeout_seconds`.
        let is_in_field = |unit: &str| field.iter().any(|word| is_listed(unit, word));
        let is_lost = |word: &str| {
            let mut readings = UNITS
                .iter()
                .flat_map(|units| units.split(','))
                .filter(|unit| is_listed(unit, word));
            is_unit(word) && !readings.any(is_in_field)
        };
        self.not_in(field).any(is_lost).then_some(Contrast::Unit)
    }
}

fn starts_word(before: char, c: char, after: &str) -> bool {
    // In `HTTPServer`, the `S` starts a word because a small letter follows it.
    let is_capital =
        c.is_uppercase() && (!before.is_uppercase() || after.starts_with(char::is_lowercase));
    is_capital || (c.is_numeric() && !before.is_numeric())
}

fn is_unit(word: &str) -> bool {
    UNITS.iter().any(|units| is_listed(units, word))
}

/// Whether `word` is in the list, or is the plural of an entry of two letters or more: `ms` is no plural of `m`.
fn is_listed(list: &str, word: &str) -> bool {
    list.split([' ', ','])
        .any(|entry| is_same_word(entry, word) || (entry.len() > 1 && is_plural_of(word, entry)))
}

fn is_same_word(a: &str, b: &str) -> bool {
    let lower = |word| str::chars(word).flat_map(char::to_lowercase);
    a.eq_ignore_ascii_case(b) || (!a.is_ascii() && lower(a).eq(lower(b)))
}

#[inline]
fn is_same_noun(a: &str, b: &str) -> bool {
    let may_be = |(a, b): (u8, u8)| !a.is_ascii() || a.eq_ignore_ascii_case(&b);
    let starts_alike = a.bytes().next().zip(b.bytes().next()).is_some_and(may_be);
    let are_nouns = a.len() > 1 && b.len() > 1;
    starts_alike
        && (is_same_word(a, b) || (are_nouns && (is_plural_of(a, b) || is_plural_of(b, a))))
}

fn is_plural_of(plural: &str, singular: &str) -> bool {
    fn stem<'a>(word: &'a str, ending: &str) -> Option<&'a str> {
        let (stem, end) = word.split_at_checked(word.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending).then_some(stem)
    }
    PLURALS.iter().any(|(one, many)| {
        stem(plural, many)
            .zip(stem(singular, one))
            .is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
    })
}
