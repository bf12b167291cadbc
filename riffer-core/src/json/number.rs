//! JSON numbers, kept as written until the caller says which type it wants.

use std::fmt;
use std::io::Write;

use super::{Cause, Cursor, Fault, Kind, Scan};

/// Any integer with this many digits fits an `i64`.
const SMALL_DIGITS: usize = 18;
/// An integer written like a float may have been rounded on its way here if it has more digits.
const EXACT_FLOAT_DIGITS: i64 = 15;

#[derive(Clone, Copy)]
pub(crate) enum Number<'a> {
    Small(i64),
    Written(&'a str),
    Stored(&'a serde_json::Number),
}

/// An integer of any size, exact wherever a Rust integer type could hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Whole {
    BelowAll,
    Signed(i128),
    AboveSigned(u128),
    AboveAll,
}

impl<'a> Cursor<'a> {
    pub(crate) fn number(&mut self) -> Scan<Number<'a>> {
        self.small_integer()
            .map_or_else(|| self.written_number(), |small| Ok(Number::Small(small)))
    }

    /// Takes an integer of few digits, without fraction or exponent. Anything else is left unread.
    #[inline(always)]
    pub(crate) fn small_integer(&mut self) -> Option<i64> {
        let bytes = self.rest();
        let first = usize::from(*bytes.first()? == b'-');
        let (end, value) = add_digits(bytes, first, 0);
        // `0` and `-12` are taken. `-0`, `012`, `1.5` and `1e3` are left to `written_number`.
        let small = (1..=SMALL_DIGITS).contains(&(end - first))
            && (bytes[first] != b'0' || end == 1)
            && !matches!(bytes.get(end), Some(b'.' | b'e' | b'E'));
        small.then(|| {
            self.offset += end;
            if first == 1 { -value } else { value }
        })
    }

    /// Takes a number of few digits and without exponent. Anything else is left unread.
    #[inline(always)]
    pub(crate) fn short_decimal(&mut self) -> Option<f64> {
        const POWERS: [f64; EXACT_FLOAT_DIGITS as usize] = [
            1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14,
        ];
        let bytes = self.rest();
        let first = usize::from(*bytes.first()? == b'-');
        let (point, whole) = add_digits(bytes, first, 0);
        let has_point = bytes.get(point) == Some(&b'.');
        let (end, digits) = if has_point {
            add_digits(bytes, point + 1, whole)
        } else {
            (point, whole)
        };
        let decimals = end - point - usize::from(has_point);
        // `12.5` is taken, as 125 / 10. `.5`, `012.5`, `12.` and `1.5e3` are not.
        let is_short = point > first
            && (bytes[first] != b'0' || point == first + 1)
            && (decimals > 0 || !has_point)
            && point - first + decimals <= POWERS.len()
            && !matches!(bytes.get(end), Some(b'e' | b'E'));
        // Both sides of the division are exact, so its result is the nearest float.
        let size = digits as f64 / POWERS.get(decimals).filter(|_| is_short)?;
        self.offset += end;
        Some(if first == 1 { -size } else { size })
    }

    /// Takes the number that comes next, as serde_json would hold it, if that is quickly done.
    #[inline(always)]
    pub(crate) fn short_number(&mut self) -> Option<serde_json::Number> {
        // Under `arbitrary_precision` a number is its text, so `1.50` must not pass through a float.
        const KEEPS_TEXT: bool = std::mem::needs_drop::<serde_json::Number>();
        match self.small_integer() {
            None if !KEEPS_TEXT => serde_json::Number::from_f64(self.short_decimal()?),
            small => small.map(Into::into),
        }
    }

    fn written_number(&mut self) -> Scan<Number<'a>> {
        let start = self.offset;
        self.offset += usize::from(self.byte() == Some(b'-'));
        // JSON has no leading zeros, so `007` is an error.
        if let [b'0', b'0'..=b'9', ..] = self.rest() {
            return Err(Fault::Syntax(Cause::InvalidNumber));
        }
        self.digits()?;
        if self.byte() == Some(b'.') {
            self.offset += 1;
            self.digits()?;
        }
        if let Some(b'e' | b'E') = self.byte() {
            self.offset += 1;
            self.offset += usize::from(matches!(self.byte(), Some(b'+' | b'-')));
            self.digits()?;
        }
        Ok(Number::Written(&self.text[start..self.offset]))
    }

    fn digits(&mut self) -> Scan<()> {
        let count = self
            .rest()
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        self.offset += count;
        // `1.` at the end of the text is cut off, while `1.x` is malformed.
        match (count, self.byte()) {
            (0, None) => Err(Fault::Truncated),
            (0, Some(_)) => Err(Fault::Syntax(Cause::InvalidNumber)),
            _ => Ok(()),
        }
    }
}

/// Appends the digits from `end` on to `value`, which wraps if they are many. Gives where they end, too.
#[inline(always)]
fn add_digits(bytes: &[u8], mut end: usize, mut value: i64) -> (usize, i64) {
    while let Some(digit @ b'0'..=b'9') = bytes.get(end) {
        value = value.wrapping_mul(10).wrapping_add(i64::from(digit - b'0'));
        end += 1;
    }
    (end, value)
}

impl<'a> Number<'a> {
    /// The number that is all of `text`.
    pub(crate) fn parse(text: &'a str) -> Option<Self> {
        let mut cursor = Cursor::new(text, 0);
        cursor
            .number()
            .ok()
            .filter(|_| cursor.position() == text.len())
    }

    /// The integer that is all of `text`. `10.000` is none, since that is ten thousand in much of the world.
    pub(crate) fn parse_whole(text: &'a str) -> Option<Whole> {
        Self::parse(text)
            .filter(|_| !text.ends_with(".000"))?
            .to_whole()
    }

    /// `Integer` if it was written without fraction or exponent.
    pub(crate) fn kind(self) -> Kind {
        let integer = match self {
            Self::Small(_) => true,
            Self::Written(text) => is_plain(text),
            Self::Stored(number) => with_text(number, is_plain),
        };
        if integer { Kind::Integer } else { Kind::Number }
    }

    /// The nearest float, which is infinite for a number that is too large.
    #[inline]
    pub(crate) fn to_float(self) -> f64 {
        let parse = |text: &str| text.parse().unwrap_or(f64::INFINITY);
        match self {
            Self::Small(value) => value as f64,
            Self::Written(text) => parse(text),
            Self::Stored(number) => number.as_f64().unwrap_or_else(|| with_text(number, parse)),
        }
    }

    /// The exact integer, unless the number has a fraction or may have been rounded.
    pub(crate) fn to_whole(self) -> Option<Whole> {
        match self {
            Self::Small(value) => Some(Whole::Signed(value.into())),
            Self::Written(text) => whole(text),
            Self::Stored(number) => with_text(number, whole),
        }
    }

    /// The number as serde_json would hold it, unless it is too large for that or is an integer that would be rounded.
    pub(crate) fn to_stored(self) -> Result<serde_json::Number, Unheld> {
        match self {
            Self::Small(value) => Ok(value.into()),
            Self::Stored(number) => Ok(number.clone()),
            Self::Written(text) => {
                let number = text.parse().map_err(|_| Unheld::TooLarge)?;
                let is_rounded = text.len() > EXACT_FLOAT_DIGITS as usize
                    && with_text(&number, |held| rounds_an_integer(text, held));
                if is_rounded {
                    Err(Unheld::Rounded(number))
                } else {
                    Ok(number)
                }
            }
        }
    }
}

/// Why no `Value` holds a number.
pub(crate) enum Unheld {
    /// `1e400`.
    TooLarge,
    /// An integer, of which this float is only the nearest.
    Rounded(serde_json::Number),
}

/// The digits without the zeros at both ends: `15` for `-1.50e3`.
fn significant_digits(text: &str) -> impl Iterator<Item = u8> {
    let mantissa = text.split(['e', 'E']).next().unwrap_or(text);
    mantissa
        .trim_matches(['-', '0', '.'])
        .bytes()
        .filter(u8::is_ascii_digit)
}

/// Whether `written` is an integer, as `12` and `12.0` are, of which the float that is `held` has other digits.
pub(crate) fn rounds_an_integer(written: &str, held: &str) -> bool {
    let whole = written
        .split_once('.')
        .filter(|(_, fraction)| fraction.bytes().all(|digit| digit == b'0'));
    is_plain(whole.map_or(written, |(whole, _)| whole))
        && !significant_digits(written).eq(significant_digits(held))
}

/// Whether it has more digits than a float is sure to keep.
pub(crate) fn has_many_digits(number: Number<'_>) -> bool {
    let has_many = |text: &str| significant_digits(text).count() > EXACT_FLOAT_DIGITS as usize;
    match number {
        Number::Small(_) => false,
        Number::Written(text) => has_many(text),
        Number::Stored(number) => with_text(number, has_many),
    }
}

/// Whether a number that someone else has parsed looks like an integer of 65 to 128 bits that they rounded.
#[inline]
pub(crate) fn may_be_rounded(number: &serde_json::Number) -> bool {
    let is_beyond = |float: f64| {
        (float >= u64::MAX as f64 || float <= i64::MIN as f64) && float.abs() <= u128::MAX as f64
    };
    number.is_f64()
        && number.as_f64().is_some_and(is_beyond)
        && has_many_digits(Number::Stored(number))
}

/// Goes through the text, because `arbitrary_precision` may have kept digits that no accessor gives.
fn with_text<T>(number: &serde_json::Number, read: impl FnOnce(&str) -> T) -> T {
    let mut buffer = std::io::Cursor::new([0; 48]);
    let written =
        write!(buffer, "{number}").map(|()| &buffer.get_ref()[..buffer.position() as usize]);
    match written
        .ok()
        .and_then(|bytes| std::str::from_utf8(bytes).ok())
    {
        Some(text) => read(text),
        None => read(&number.to_string()),
    }
}

fn is_plain(text: &str) -> bool {
    !text.contains(['.', 'e', 'E'])
}

fn whole(text: &str) -> Option<Whole> {
    let negative = text.starts_with('-');
    // `5.0` gives 5 and `1e3` gives 1000. `5.5` gives `None`, and so does `1e20`, which may have been rounded.
    if !is_plain(text) {
        let size = whole_magnitude(text.trim_start_matches('-'))?;
        return Some(Whole::Signed(if negative { -size } else { size }));
    }
    Some(match text.parse() {
        Ok(value) => Whole::Signed(value),
        Err(_) if negative => Whole::BelowAll,
        Err(_) => text.parse().map_or(Whole::AboveAll, Whole::AboveSigned),
    })
}

/// The value of an unsigned number with a fraction or exponent, if it is a small enough integer.
fn whole_magnitude(text: &str) -> Option<i128> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let significant = mantissa.trim_matches(['0', '.']);
    if significant.is_empty() {
        return Some(0);
    }
    let count_digits = |text: &str| text.bytes().filter(u8::is_ascii_digit).count() as i64;
    let fraction_digits = mantissa
        .split_once('.')
        .map_or(0, |(_, fraction)| count_digits(fraction));
    let trailing_zeros = count_digits(&mantissa[mantissa.trim_end_matches(['0', '.']).len()..]);
    // `1.50e3` has the significant digits 15 and the scale 2, which make 1500.
    let scale = exponent
        .parse::<i64>()
        .ok()?
        .checked_add(trailing_zeros - fraction_digits)?;
    if scale < 0 || scale > EXACT_FLOAT_DIGITS - count_digits(significant) {
        return None;
    }
    let digits = significant.bytes().filter(u8::is_ascii_digit);
    Some(
        digits.fold(0, |value, digit| value * 10 + i128::from(digit - b'0'))
            * 10_i128.pow(scale as u32),
    )
}

impl Whole {
    pub(crate) const fn unsigned(value: u128) -> Self {
        if value <= i128::MAX as u128 {
            Self::Signed(value as i128)
        } else {
            Self::AboveSigned(value)
        }
    }
}

impl fmt::Display for Whole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BelowAll => i128::MIN.fmt(f),
            Self::Signed(value) => value.fmt(f),
            Self::AboveSigned(value) => value.fmt(f),
            Self::AboveAll => u128::MAX.fmt(f),
        }
    }
}

impl Number<'_> {
    /// The nearest `f32`, which is not always the one nearest to the nearest `f64`.
    pub(crate) fn to_single(self) -> f32 {
        let parse = |text: &str| text.parse().unwrap_or(f32::INFINITY);
        match self {
            Self::Small(value) => value as f32,
            Self::Written(text) => parse(text),
            Self::Stored(number) => match number.as_f64() {
                Some(float) if !rounds_twice(float) => float as f32,
                _ => parse(&number.to_string()),
            },
        }
    }
}

/// The `f32` for the shortest digits that give this `f64`.
pub(crate) fn narrow(float: f64) -> f32 {
    if rounds_twice(float) {
        format!("{float:e}").parse().unwrap_or(f32::INFINITY)
    } else {
        float as f32
    }
}

/// Whether the float may lie exactly between two `f32`, so that only the digits which it came from can decide.
pub(crate) fn rounds_twice(float: f64) -> bool {
    const DROPPED_BITS: u32 = f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS;
    let is_subnormal = float != 0.0 && float.abs() < f32::MIN_POSITIVE.into();
    is_subnormal || float.to_bits().trailing_zeros() == DROPPED_BITS - 1
}
