//! JSON strings: finding their end and resolving their escapes.

use super::{Cause, Cursor, Fault, Scan};

impl<'a> Cursor<'a> {
    #[inline]
    pub(crate) fn string(&mut self) -> Scan<&str> {
        Ok(self.read_string()?.unwrap_or(&self.scratch))
    }

    /// Gives the string as it stands in the text, or `None` if it had escapes and is in the scratch buffer.
    #[inline]
    pub(super) fn read_string(&mut self) -> Scan<Option<&'a str>> {
        let start = self.at + 1;
        self.at = plain_end(self.text.as_bytes(), start);
        if self.byte() == Some(b'"') {
            self.at += 1;
            return Ok(Some(&self.text[start..self.at - 1]));
        }
        self.unescape(start).map(|()| None)
    }

    #[inline(never)]
    fn unescape(&mut self, mut start: usize) -> Scan<()> {
        self.scratch.clear();
        // No string is longer than the text, so this is the only allocation.
        self.scratch.reserve(self.text.len());
        loop {
            self.scratch.push_str(&self.text[start..self.at]);
            let Some(c) = self.special()? else { return Ok(()) };
            self.scratch.push(c);
            start = self.at;
            self.at = plain_end(self.text.as_bytes(), start);
        }
    }

    pub(super) fn skip_string(&mut self) -> Scan<()> {
        self.at += 1;
        loop {
            self.at = plain_end(self.text.as_bytes(), self.at);
            if self.special()?.is_none() {
                return Ok(());
            }
        }
    }

    /// Reads what ended a plain run: the character it stands for, or `None` for the closing quote.
    #[inline(always)]
    fn special(&mut self) -> Scan<Option<char>> {
        let (c, len) = match *self.rest() {
            [b'\\', b'u', ..] => return self.unicode_escape().map(Some),
            [b'\\', escape, ..] => (Some(simple_escape(escape)?), 2),
            [b'"', ..] => (None, 1),
            [] | [b'\\'] => return Err(Fault::Truncated),
            [raw @ (b'\n' | b'\r' | b'\t'), ..] if self.lenient => {
                self.repairs.raw_control = true;
                (Some(char::from(raw)), 1)
            }
            _ => return Err(Fault::Syntax(Cause::ControlCharacter)),
        };
        self.at += len;
        Ok(c)
    }

    #[inline]
    fn unicode_escape(&mut self) -> Scan<char> {
        const LONE: Fault = Fault::Syntax(Cause::LoneSurrogate);
        let rest = self.rest();
        let (code, len) = match hex(&rest[2..])? {
            high @ 0xD800..=0xDBFF => match &rest[6..] {
                [b'\\', b'u', digits @ ..] => match hex(digits)? {
                    low @ 0xDC00..=0xDFFF => (0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00), 12),
                    _ => return Err(LONE),
                },
                [] | [b'\\'] => return Err(Fault::Truncated),
                _ => return Err(LONE),
            },
            code => (code, 6),
        };
        let c = char::from_u32(code).ok_or(LONE)?;
        self.at += len;
        Ok(c)
    }
}

#[inline]
fn simple_escape(escape: u8) -> Scan<char> {
    Ok(match escape {
        b'"' => '"',
        b'\\' => '\\',
        b'/' => '/',
        b'n' => '\n',
        b't' => '\t',
        b'r' => '\r',
        b'b' => '\u{8}',
        b'f' => '\u{c}',
        _ => return Err(Fault::Syntax(Cause::InvalidEscape)),
    })
}

/// The four hexadecimal digits that `bytes` starts with.
#[inline]
fn hex(bytes: &[u8]) -> Scan<u32> {
    /// A byte that is no digit has every bit set, so it still shows after the digits are combined.
    const DIGITS: [i8; 256] = {
        let mut digits = [-1; 256];
        let mut byte = 0;
        while byte < digits.len() {
            if let Some(digit) = (byte as u8 as char).to_digit(16) {
                digits[byte] = digit as i8;
            }
            byte += 1;
        }
        digits
    };
    const INVALID: Fault = Fault::Syntax(Cause::InvalidEscape);
    let Some(digits) = bytes.first_chunk::<4>() else {
        return Err(if bytes.iter().all(u8::is_ascii_hexdigit) { Fault::Truncated } else { INVALID });
    };
    let code = digits.iter().fold(0, |code, &byte| code << 4 | i32::from(DIGITS[usize::from(byte)]));
    u32::try_from(code).map_err(|_| INVALID)
}

/// The first quote, backslash or control character at or after `at`, found eight bytes at a time.
#[inline]
fn plain_end(bytes: &[u8], mut at: usize) -> usize {
    const ONES: u64 = u64::MAX / 255;
    while let Some(chunk) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        let word = u64::from_le_bytes(*chunk);
        // Subtracting sets the high bit of a byte that was too small. The lowest such byte is exact.
        // Flipping bit 1 turns a quote into 0x20, next to the control characters.
        let quote_or_control = (word ^ (ONES * 0x02)).wrapping_sub(ONES * 0x21);
        let backslash = (word ^ (ONES * u64::from(b'\\'))).wrapping_sub(ONES);
        let found = (quote_or_control | backslash) & !word & (ONES * 0x80);
        if found != 0 {
            return at + found.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    while bytes.get(at).is_some_and(|byte| !matches!(byte, b'"' | b'\\' | ..b' ')) {
        at += 1;
    }
    at
}
