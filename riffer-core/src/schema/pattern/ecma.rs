//! Checks a pattern against ECMA-262, and writes it again for the `regex` crate, in one pass without recursion.

use std::collections::HashSet;
use std::ops::Range;

/// Engines have limits of their own on groups and nesting, which a pattern of this many bytes stays within.
const MAX_BYTES: usize = 8 << 10;

/// Roughly how many states of an automaton a set needs, once it is spelled out in UTF-8.
const WIDE_WEIGHT: usize = 30;
/// What looking up a `\p{...}` costs. A quantifier does not repeat that.
const PROPERTY_WEIGHT: usize = 1500;

const EVERY_CHARACTER: &str = r"\x00-\x{10FFFF}";

/// A valid pattern, and what it uses.
#[derive(Default)]
pub(crate) struct Ecma {
    pub(crate) has_look_around: bool,
    pub(crate) has_back_reference: bool,
    pub(crate) has_named_group: bool,
    /// It has `\u{...}`.
    pub(crate) has_braced_code: bool,
    /// It escapes a letter or digit, other than in `\d`, `\w`, `\s`, their opposites, `\n`, `\r` and `\t`.
    pub(crate) has_special_escape: bool,
    /// It has `\p{...}`.
    pub(crate) has_property: bool,
    /// The largest number in a `{min,max}`.
    pub(crate) largest_count: usize,
    /// The same for the `regex` crate, unless it backtracks: `\d.` gives `[\d][^\n\r\x{2028}\x{2029}]`.
    /// What `\w`, `\d` and `\b` mean is left open.
    pub(super) translated: String,
    /// Where each set of characters stands in `translated`. A single character is a set too.
    pub(super) sets: Vec<Range<usize>>,
    /// It has `\w`, `\d` or `\b`, or the opposite of one.
    pub(super) has_word_class: bool,
    /// The most groups that are open at once.
    pub(super) depth: usize,
    /// An estimate of the size of its automaton.
    pub(super) weight: usize,
}

impl Ecma {
    /// `None` if `new RegExp(source, "u")` might throw.
    pub(crate) fn parse(source: &str) -> Option<Self> {
        if source.len() > MAX_BYTES {
            return None;
        }
        let mut parser = Parser {
            rest: source,
            ..Parser::default()
        };
        while let Some(c) = next(&mut parser.rest) {
            parser.term(c)?;
        }
        // `(a)\2` and `\k<x>` refer to groups that do not exist.
        let resolved = parser.highest_reference <= parser.captures
            && parser.referenced.is_subset(&parser.names);
        (parser.open.is_empty() && resolved).then_some(parser.found)
    }

    /// Whether it needs more than an automaton can do.
    pub(super) fn backtracks(&self) -> bool {
        self.has_look_around || self.has_back_reference
    }
}

#[derive(Default)]
struct Parser<'a> {
    rest: &'a str,
    found: Ecma,
    /// For each open group, the weight before it and whether it may be repeated.
    open: Vec<(usize, bool)>,
    /// The weight of the term just read, if a quantifier may follow it.
    repeatable: Option<usize>,
    captures: usize,
    names: HashSet<&'a str>,
    highest_reference: usize,
    referenced: HashSet<&'a str>,
}

impl<'a> Parser<'a> {
    fn term(&mut self, c: char) -> Option<()> {
        match c {
            '^' | '$' | '|' => self.assertion(c.encode_utf8(&mut [0; 4])),
            '(' => self.open_group()?,
            ')' => {
                let (before, repeatable) = self.open.pop()?;
                self.assertion(")");
                self.repeatable = repeatable.then_some(self.found.weight);
                self.found.weight = self.found.weight.saturating_add(before);
            }
            '*' | '+' | '?' => self.repeat(c.encode_utf8(&mut [0; 4]), 1)?,
            '{' => self.count()?,
            '}' | ']' => return None,
            '.' => self.set(true, r"\n\r\x{2028}\x{2029}", 0),
            '[' => self.class()?,
            '\\' => self.backslash()?,
            _ => self.item(Item::Point(c.into())),
        }
        Some(())
    }

    fn atom(&mut self, text: &str, weight: usize) {
        self.found.translated += text;
        self.found.weight = self.found.weight.saturating_add(weight);
        self.repeatable = Some(weight);
    }

    fn assertion(&mut self, text: &str) {
        self.atom(text, 1);
        self.repeatable = None;
    }

    fn item(&mut self, item: Item) {
        let (members, weight) = self.members(item);
        self.set(false, &members, weight);
    }

    /// The `regex` crate has no `[]` or `[^]`.
    fn set(&mut self, negated: bool, members: &str, weight: usize) {
        let extra = if negated || members.is_empty() {
            WIDE_WEIGHT
        } else {
            0
        };
        // `[]` becomes "not any character", and `[^]` becomes "any character".
        let (negated, members) = if members.is_empty() {
            (!negated, EVERY_CHARACTER)
        } else {
            (negated, members)
        };
        let caret = if negated { "^" } else { "" };
        let start = self.found.translated.len();
        self.atom(&format!("[{caret}{members}]"), weight + extra);
        self.found.sets.push(start..self.found.translated.len());
    }

    fn members(&mut self, item: Item) -> (String, usize) {
        match item {
            Item::Point(point) => range(point, point),
            Item::Ascii(set) => (set.into(), 4),
            Item::Wide(set) => (set, WIDE_WEIGHT),
            Item::Property(set) => {
                self.found.has_property = true;
                self.found.weight = self.found.weight.saturating_add(PROPERTY_WEIGHT);
                (set, WIDE_WEIGHT)
            }
        }
    }

    fn open_group(&mut self) -> Option<()> {
        let looks = ["?=", "?!", "?<=", "?<!"]
            .iter()
            .any(|opening| eat(&mut self.rest, opening));
        if !looks && !eat(&mut self.rest, "?:") {
            self.captures += 1;
            if eat(&mut self.rest, "?<") {
                let name = self.group_name()?;
                // `(?<a>x)(?<a>y)` uses a name twice.
                if !self.names.insert(name) {
                    return None;
                }
                self.found.has_named_group = true;
            }
        }
        self.found.has_look_around |= looks;
        self.open
            .push((std::mem::take(&mut self.found.weight), !looks));
        self.found.depth = self.found.depth.max(self.open.len());
        self.assertion("(?:");
        Some(())
    }

    fn group_name(&mut self) -> Option<&'a str> {
        let name = until(&mut self.rest, '>')?;
        let is_word = name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '$');
        (is_word && name.starts_with(|c: char| !c.is_ascii_digit())).then_some(name)
    }

    fn number(&mut self) -> Option<usize> {
        let after = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = self.rest[..self.rest.len() - after.len()].parse().ok()?;
        self.rest = after;
        Some(number)
    }

    fn count(&mut self) -> Option<()> {
        let min = self.number()?;
        let max = if eat(&mut self.rest, ",") {
            self.number()
        } else {
            Some(min)
        };
        let largest = max.unwrap_or(min);
        // `a{2` and `a{3,2}` are errors.
        if !eat(&mut self.rest, "}") || min > largest {
            return None;
        }
        self.found.largest_count = self.found.largest_count.max(largest);
        let quantifier = match max {
            Some(max) => format!("{{{min},{max}}}"),
            None => format!("{{{min},}}"),
        };
        self.repeat(&quantifier, largest)
    }

    fn repeat(&mut self, quantifier: &str, copies: usize) -> Option<()> {
        // `*a` and `^*` have nothing to repeat. `a{5}` weighs four more copies of `a`.
        let further = self
            .repeatable?
            .saturating_add(1)
            .saturating_mul(copies.saturating_sub(1));
        // Laziness changes which text matches, but not whether any does.
        eat(&mut self.rest, "?");
        self.assertion(quantifier);
        self.found.weight = self.found.weight.saturating_add(further);
        Some(())
    }

    fn backslash(&mut self) -> Option<()> {
        self.note_escape();
        if eat(&mut self.rest, "b") {
            self.assertion(r"\b");
        } else if eat(&mut self.rest, "B") {
            self.assertion(r"\B");
        } else if eat(&mut self.rest, "k<") {
            let name = self.group_name()?;
            self.referenced.insert(name);
            self.back_reference();
        } else if self.rest.starts_with(|c| matches!(c, '1'..='9')) {
            self.highest_reference = self.highest_reference.max(self.number()?);
            self.back_reference();
        } else {
            let item = escape(&mut self.rest)?;
            self.item(item);
        }
        Some(())
    }

    /// Notes what sort of escape comes next.
    fn note_escape(&mut self) {
        self.found.has_word_class |= self.rest.starts_with(['b', 'B', 'd', 'D', 'w', 'W']);
        self.found.has_braced_code |= self.rest.starts_with("u{");
        self.found.has_special_escape |= self
            .rest
            .starts_with(|c: char| c.is_ascii_alphanumeric() && !"dDwWsSnrt".contains(c));
    }

    fn back_reference(&mut self) {
        self.found.has_back_reference = true;
        self.atom("", 1);
    }

    fn class(&mut self) -> Option<()> {
        let negated = eat(&mut self.rest, "^");
        let mut members = String::new();
        let mut weight = 0;
        while !eat(&mut self.rest, "]") {
            let first = self.class_item()?;
            // `[a-z]` is a range, and `[a-]` two characters. `[z-a]` and `[\d-z]` are errors.
            let (text, cost) = if !self.rest.starts_with("-]") && eat(&mut self.rest, "-") {
                match (first, self.class_item()?) {
                    (Item::Point(low), Item::Point(high)) if low <= high => range(low, high),
                    _ => return None,
                }
            } else {
                self.members(first)
            };
            members += &text;
            weight += cost;
        }
        self.set(negated, &members, weight);
        Some(())
    }

    fn class_item(&mut self) -> Option<Item> {
        if !eat(&mut self.rest, "\\") {
            return next(&mut self.rest).map(|c| Item::Point(c.into()));
        }
        self.note_escape();
        if eat(&mut self.rest, "b") {
            // In a class, `\b` is a backspace and not a word boundary.
            Some(Item::Point(0x8))
        } else if eat(&mut self.rest, "-") {
            Some(Item::Point('-'.into()))
        } else {
            escape(&mut self.rest)
        }
    }
}

/// The members of a class and their weight. Surrogates are left out, since no Rust string holds one.
fn range(low: u32, high: u32) -> (String, usize) {
    let clip = |point, to| {
        if char::from_u32(point).is_some() {
            point
        } else {
            to
        }
    };
    let weight = match high {
        ..0x80 => 1,
        _ if low == high => 4,
        _ => WIDE_WEIGHT,
    };
    match (clip(low, 0xE000), clip(high, 0xD7FF)) {
        (low, high) if low <= high => (format!(r"\x{{{low:X}}}-\x{{{high:X}}}"), weight),
        _ => (String::new(), 0),
    }
}

/// The characters that have to be escaped to stand for themselves. With the `u` flag no other punctuation may be.
pub(super) const SYNTAX: &str = r"^$\.*+?()[]{}|/";

/// The names in `\p{...}` that ECMA-262 and the `regex` crate are both known to have. ECMA-262 throws on a name
/// that it lacks, so any other counts as invalid.
const CATEGORIES: &str = "L Lu Ll Lt Lm Lo M Mn Mc Me N Nd Nl No P Pc Pd Ps Pe Pi Pf Po S Sm Sc Sk So Z Zs Zl Zp Cc Cf \
    Co C Letter Uppercase_Letter Lowercase_Letter Mark Number Decimal_Number Punctuation Symbol Separator Control";
const BINARY: &str = "ASCII ASCII_Hex_Digit Alphabetic Any Emoji Emoji_Presentation Extended_Pictographic Hex_Digit \
    ID_Continue ID_Start Ideographic Lowercase Uppercase White_Space XID_Continue XID_Start";
const SCRIPTS: &str = "Arabic Armenian Bengali Cyrillic Devanagari Georgian Greek Han Hangul Hebrew Hiragana Katakana \
    Latin Tamil Thai";

const SPACE: &str =
    r"\t-\r \xA0\x{1680}\x{2000}-\x{200A}\x{2028}\x{2029}\x{202F}\x{205F}\x{3000}\x{FEFF}";

/// One character, or a set of them in the syntax of the `regex` crate.
pub(super) enum Item {
    /// A code point, which may be half of a surrogate pair.
    Point(u32),
    /// `\d` or `\w`.
    Ascii(&'static str),
    /// `\s`, or the complement of a set.
    Wide(String),
    /// `\p{...}` or its complement.
    Property(String),
}

/// Takes `prefix` off the front of `rest`, if it is there.
pub(super) fn eat(rest: &mut &str, prefix: &str) -> bool {
    let Some(after) = rest.strip_prefix(prefix) else {
        return false;
    };
    *rest = after;
    true
}

pub(super) fn next(rest: &mut &str) -> Option<char> {
    let c = rest.chars().next()?;
    *rest = &rest[c.len_utf8()..];
    Some(c)
}

/// Takes the text before `end`, and `end` too.
pub(super) fn until<'a>(rest: &mut &'a str, end: char) -> Option<&'a str> {
    let (before, after) = rest.split_once(end)?;
    *rest = after;
    Some(before)
}

/// Reads an escape whose backslash is already taken: `x41` gives the point 65.
pub(super) fn escape(rest: &mut &str) -> Option<Item> {
    Some(match next(rest)? {
        'd' => Item::Ascii(r"\d"),
        'w' => Item::Ascii(r"\w"),
        's' => Item::Wide(format!("[{SPACE}]")),
        'D' => Item::Wide(r"\D".into()),
        'W' => Item::Wide(r"\W".into()),
        'S' => Item::Wide(format!("[^{SPACE}]")),
        letter @ ('p' | 'P') if eat(rest, "{") => {
            Item::Property(format!(r"\{letter}{{{}}}", property(rest)?))
        }
        't' => Item::Point(0x9),
        'n' => Item::Point(0xA),
        'v' => Item::Point(0xB),
        'f' => Item::Point(0xC),
        'r' => Item::Point(0xD),
        '0' if !rest.starts_with(|c: char| c.is_ascii_digit()) => Item::Point(0),
        // `\cJ` is control-J, a line feed.
        'c' => Item::Point(u32::from(next(rest).filter(char::is_ascii_alphabetic)?) % 32),
        'x' => Item::Point(fixed_hex(rest, 2)?),
        'u' if eat(rest, "{") => {
            Item::Point(hex(until(rest, '}')?).filter(|point| *point <= 0x10_FFFF)?)
        }
        'u' => Item::Point(code_unit(rest)?),
        c if SYNTAX.contains(c) => Item::Point(c.into()),
        _ => return None,
    })
}

fn property(rest: &mut &str) -> Option<String> {
    let among = |names: &str, name: &str| names.split(' ').any(|known| known == name);
    let name = until(rest, '}')?;
    // `\p{Lu}` gives `gc=Lu`. `\p{Greek}` is an error, since ECMA-262 wants `\p{Script=Greek}`.
    match name.split_once('=') {
        None if among(BINARY, name) => Some(name.into()),
        None => among(CATEGORIES, name).then(|| format!("gc={name}")),
        Some(("gc" | "General_Category", category)) => {
            among(CATEGORIES, category).then(|| name.into())
        }
        Some(("sc" | "Script" | "scx" | "Script_Extensions", script)) => {
            among(SCRIPTS, script).then(|| name.into())
        }
        Some(_) => None,
    }
}

/// Four digits, or two escapes that make a surrogate pair: `D83D\uDE00` is one character.
fn code_unit(rest: &mut &str) -> Option<u32> {
    let unit = fixed_hex(rest, 4)?;
    let mut ahead = *rest;
    if (0xD800..0xDC00).contains(&unit)
        && eat(&mut ahead, r"\u")
        && let Some(low @ 0xDC00..0xE000) = fixed_hex(&mut ahead, 4)
    {
        *rest = ahead;
        return Some(0x1_0000 + ((unit - 0xD800) << 10) + (low - 0xDC00));
    }
    Some(unit)
}

fn fixed_hex(rest: &mut &str, len: usize) -> Option<u32> {
    let (digits, after) = rest.split_at_checked(len)?;
    *rest = after;
    hex(digits)
}

fn hex(digits: &str) -> Option<u32> {
    u32::from_str_radix(digits, 16)
        .ok()
        .filter(|_| !digits.starts_with('+'))
}
