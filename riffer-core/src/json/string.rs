//! JSON strings: finding their end, resolving their escapes, and telling escapes from raw backslashes.

use std::ops::Range;

use super::suspect::{is_suspect, may_be_mangled, parameters};
use super::{Cause, Cursor, Fault, Scan};

/// The most that the scratch buffer reserves up front. That is enough for all the strings of most calls, and does not
/// double the memory that a huge call takes.
const FIRST_SCRATCH_BYTES: usize = 96 << 10;

pub(super) const INVALID_ESCAPE: Fault = Fault::Syntax(Cause::InvalidEscape);

impl<'a> Cursor<'a> {
    #[inline(always)]
    pub(crate) fn string(&mut self) -> Scan<&str> {
        Ok(self.read_string()?.unwrap_or(&self.scratch))
    }

    /// Takes a string that has no escape and no `<`, and so needs no further look. Nothing is consumed otherwise.
    #[inline(always)]
    pub(crate) fn harmless_string(&mut self) -> Option<&'a str> {
        let start = self.offset + 1;
        // With these two bits set, `<` equals a backslash. So does `|`, which costs only time.
        let end = end_of_run::<0x60>(self.text.as_bytes(), start);
        (self.text.as_bytes().get(end) == Some(&b'"')).then(|| {
            self.offset = end + 1;
            &self.text[start..end]
        })
    }

    /// Takes a string, and says whether it may not be what was meant.
    #[inline(never)]
    pub(super) fn judged_string(&mut self) -> Scan<(&str, bool)> {
        let text = self.read_string()?.unwrap_or(&self.scratch);
        let is_suspect = match std::mem::take(&mut self.has_doubt) {
            true => is_suspect(text),
            false => parameters(text).next().is_some(),
        };
        Ok((text, is_suspect))
    }

    /// Takes a string, unless it is broken or suspect.
    #[inline]
    pub(crate) fn meant_string(&mut self) -> Option<&str> {
        let (text, is_suspect) = self.judged_string().ok()?;
        (!is_suspect).then_some(text)
    }

    /// The same, but owned. One that fills most of the scratch buffer takes that buffer, and is not copied.
    #[inline(never)]
    pub(crate) fn owned_string(&mut self) -> Option<String> {
        self.scratch.clear();
        let start = self.offset + 1;
        self.meant_string()?;
        Some(match self.scratch.len() {
            0 => self.text[start..self.offset - 1].to_owned(),
            len if len >= self.scratch.capacity() / 2 => std::mem::take(&mut self.scratch),
            _ => self.scratch.clone(),
        })
    }

    /// Gives the string as it stands in the text, or `None` if it had escapes and is in the scratch buffer.
    #[inline(always)]
    pub(super) fn read_string(&mut self) -> Scan<Option<&'a str>> {
        let start = self.offset + 1;
        let end = plain_end(self.text.as_bytes(), start);
        if self.text.as_bytes().get(end) == Some(&b'"') {
            self.offset = end + 1;
            return Ok(Some(&self.text[start..end]));
        }
        self.unescape(start, end).map(|()| None)
    }

    #[inline(never)]
    fn unescape(&mut self, start: usize, end: usize) -> Scan<()> {
        let text = self.text;
        let mut scratch = std::mem::take(&mut self.scratch);
        scratch.clear();
        scratch.reserve((text.len() - start).min(FIRST_SCRATCH_BYTES));
        scratch.push_str(&text[start..end]);
        let earlier = std::mem::take(&mut self.repairs);
        let outcome = self.finish_string(
            end,
            &mut scratch,
            String::push,
            #[inline(always)]
            |scratch, run| push_run(scratch, text, run),
        );
        self.scratch = scratch;
        let has_raw_control = self.repairs.raw_control && !self.repairs.raw_backslash;
        self.repairs.raw_control |= earlier.raw_control;
        self.repairs.raw_backslash |= earlier.raw_backslash;
        self.repairs.trailing_comma = earlier.trailing_comma;
        if outcome.is_ok() && has_raw_control {
            self.refuse_escapes(start)
        } else {
            outcome
        }
    }

    /// A model that leaves its line breaks raw may have left its backslashes raw too. So beside a raw line break, the
    /// `\n` of `print('a\nb')` has two readings.
    #[cold]
    fn refuse_escapes(&mut self, start: usize) -> Scan<()> {
        let written = &self.text.as_bytes()[start..self.offset];
        if !written
            .windows(2)
            .any(|pair| pair[0] == b'\\' && pair[1] != b'"')
        {
            return Ok(());
        }
        self.offset = start + written.iter().take_while(|&&byte| byte >= b' ').count();
        Err(Fault::Syntax(Cause::ControlCharacter))
    }

    pub(super) fn skip_string(&mut self) -> Scan<()> {
        self.finish_string(self.offset + 1, &mut (), |(), _| (), |(), _| ())
    }

    /// Goes from `offset` past the closing quote, handing on each escaped character and each run of plain text.
    #[inline(always)]
    fn finish_string<T>(
        &mut self,
        offset: usize,
        out: &mut T,
        escaped: impl Fn(&mut T, char),
        plain: impl Fn(&mut T, Range<usize>) + Copy,
    ) -> Scan<()> {
        let quote = self.offset;
        match self.decode(offset, out, escaped, plain) {
            Err(INVALID_ESCAPE) if self.lenient => self.raw_rest(quote).map(|run| plain(out, run)),
            outcome => outcome,
        }
    }

    /// Like `finish_string`, with every backslash starting an escape. At a fault, all before the cursor has been
    /// handed on, so a string that is cut off can be taken up there.
    #[inline(always)]
    pub(super) fn decode<T>(
        &mut self,
        mut offset: usize,
        out: &mut T,
        escaped: impl Fn(&mut T, char),
        plain: impl Fn(&mut T, Range<usize>),
    ) -> Scan<()> {
        let bytes = self.text.as_bytes();
        // The run of plain text that is being passed over starts here.
        let mut start = offset;
        let fault = loop {
            offset = plain_end(bytes, offset);
            if start < offset {
                plain(out, start..offset);
            }
            // Most escapes are line breaks that can be nothing else.
            if let Some([b'\\', b'n', next]) = bytes.get(offset..offset + 3)
                && !next.is_ascii_lowercase()
            {
                escaped(out, '\n');
                offset += 2;
                start = offset;
                continue;
            }
            let (c, len) = match bytes.get(offset..).unwrap_or_default() {
                // `\"` and `\\` stand for the character after the backslash, so that character can start the next run.
                [b'\\', b'"' | b'\\', ..] => {
                    start = offset + 1;
                    offset += 2;
                    continue;
                }
                [b'\\', b'u', ..] => match unicode_escapes(bytes, &mut offset, |c| {
                    self.has_doubt |= c.is_ascii();
                    escaped(out, c)
                }) {
                    Ok(()) => {
                        start = offset;
                        continue;
                    }
                    Err(fault) => break fault,
                },
                [b'\\', escape, ..] => match simple_escape(*escape) {
                    Some(c) => {
                        self.has_doubt |= may_be_mangled(bytes, offset);
                        (c, 2)
                    }
                    None => break INVALID_ESCAPE,
                },
                [b'"', ..] => {
                    self.offset = offset + 1;
                    return Ok(());
                }
                [] | [b'\\'] => break Fault::Truncated,
                // A raw line break or tab is kept as it is. A NUL is refused even here.
                [raw @ 1..b' ', ..] if self.lenient => {
                    self.repairs.raw_control = true;
                    self.has_doubt = true;
                    (*raw, 1)
                }
                _ => break Fault::Syntax(Cause::ControlCharacter),
            };
            escaped(out, char::from(c & 0x7F));
            offset += len;
            start = offset;
        };
        self.offset = offset;
        Err(fault)
    }

    /// Goes from a backslash that starts no escape past the end of the string that opens at `quote`.
    ///
    /// `"\d+\.rs"` has one reading. `"D:\Work\new"` has two, since `\n` may or may not be a line break.
    #[cold]
    fn raw_rest(&mut self, quote: usize) -> Scan<Range<usize>> {
        let first = self.offset;
        if self.unchecked_from.is_some_and(|start| {
            Backslashes::Unseen.and_those_of(&self.text[start..]) != Backslashes::Raw
        }) {
            return Err(INVALID_ESCAPE);
        }
        self.unchecked_from = None;
        // In `"a\tb\d"` an earlier backslash has already been read as an escape.
        if self.text.as_bytes()[quote..first].contains(&b'\\') {
            return Err(INVALID_ESCAPE);
        }
        self.pass_raw().inspect_err(|_| self.offset = first)?;
        self.repairs.raw_backslash = true;
        self.has_doubt = true;
        self.offset += 1;
        Ok(first..self.offset - 1)
    }

    /// Moves up to the closing quote, over text whose backslashes stand for themselves.
    pub(super) fn pass_raw(&mut self) -> Scan<()> {
        loop {
            self.offset = plain_end(self.text.as_bytes(), self.offset);
            match *self.rest() {
                [b'"', ..] => return Ok(()),
                [] | [b'\\'] => return Err(Fault::Truncated),
                [b'\\', next, ..] if !starts_escape(next) => {}
                [1..b' ', ..] => self.repairs.raw_control = true,
                _ => return Err(INVALID_ESCAPE),
            }
            self.offset += 1;
        }
    }
}

/// Lines are short, and a copy of fixed size needs no call. So more is copied, and then cut off.
#[inline(always)]
fn push_run(out: &mut String, text: &str, run: Range<usize>) {
    const CHUNK: usize = 32;
    match text.get(run.start..run.start + CHUNK) {
        Some(chunk) if run.len() <= CHUNK => {
            let len = out.len() + run.len();
            out.push_str(chunk);
            out.truncate(len);
        }
        _ => out.push_str(&text[run]),
    }
}

/// Passes over `\u` escapes for as long as they follow each other, as they do in text of other scripts.
#[inline(always)]
fn unicode_escapes(bytes: &[u8], offset: &mut usize, mut escaped: impl FnMut(char)) -> Scan<()> {
    while let Some([b'\\', b'u', digits @ ..]) = bytes.get(*offset..) {
        let (c, len) = unicode_escape(digits)?;
        escaped(c);
        *offset += len;
    }
    Ok(())
}

/// The character that the digits after a `\u` stand for, and the length of the whole escape.
#[inline(always)]
fn unicode_escape(digits: &[u8]) -> Scan<(char, usize)> {
    const LONE: Fault = Fault::Syntax(Cause::LoneSurrogate);
    let code = hex(digits)?;
    if let Some(c) = char::from_u32(code) {
        return Ok((c, 6));
    }
    // `\uD83D\uDE00` is one emoji. `\uDE00` alone is an error, and a text that ends after `\uD83D` is cut off.
    let low = match &digits[4..] {
        _ if code >= 0xDC00 => return Err(LONE),
        [b'\\', b'u', digits @ ..] => hex(digits)?,
        [] | [b'\\'] => return Err(Fault::Truncated),
        _ => return Err(LONE),
    };
    let pair = char::decode_utf16([code as u16, low as u16])
        .next()
        .and_then(Result::ok);
    pair.map(|c| (c, 12)).ok_or(LONE)
}

/// Whether a backslash before this byte is an escape of JSON's, or the `\'` of most other languages.
fn starts_escape(next: u8) -> bool {
    matches!(next, b'"' | b'\\' | b'u' | b'\'') || simple_escape(next).is_some()
}

#[inline(always)]
fn simple_escape(escape: u8) -> Option<u8> {
    Some(match escape {
        b'/' => b'/',
        b'n' => b'\n',
        b't' => b'\t',
        b'r' => b'\r',
        b'b' => 0x08,
        b'f' => 0x0C,
        _ => return None,
    })
}

/// The four hexadecimal digits that `bytes` starts with.
#[inline(always)]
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
    let Some(digits) = bytes.first_chunk::<4>() else {
        return Err(if bytes.iter().all(u8::is_ascii_hexdigit) {
            Fault::Truncated
        } else {
            INVALID_ESCAPE
        });
    };
    let code = digits.iter().fold(0, |code, &byte| {
        code << 4 | i32::from(DIGITS[usize::from(byte)])
    });
    u32::try_from(code).map_err(|_| INVALID_ESCAPE)
}

/// The first quote, backslash or control character at or after `offset`.
#[inline(always)]
pub(super) fn plain_end(bytes: &[u8], offset: usize) -> usize {
    end_of_run::<0>(bytes, offset)
}

/// The same, found eight bytes at a time. A byte that differs from a backslash only in the `IGNORED` bits counts as one.
#[inline(always)]
fn end_of_run<const IGNORED: u8>(bytes: &[u8], mut offset: usize) -> usize {
    const ONES: u64 = u64::MAX / 255;
    let Some(rest) = bytes.get(offset..) else {
        return offset;
    };
    for chunk in rest.as_chunks().0 {
        let word = u64::from_le_bytes(*chunk);
        // Subtracting sets the high bit of a byte that was too small. The lowest such byte is exact.
        // Flipping bit 1 turns a quote into 0x20, next to the control characters.
        let quote_or_control = (word ^ (ONES * 0x02)).wrapping_sub(ONES * 0x21);
        let backslash = ((word | (ONES * u64::from(IGNORED)))
            ^ (ONES * u64::from(b'\\' | IGNORED)))
        .wrapping_sub(ONES);
        let found = (quote_or_control | backslash) & !word & (ONES * 0x80);
        if found != 0 {
            return offset + found.trailing_zeros() as usize / 8;
        }
        offset += 8;
    }
    while bytes
        .get(offset)
        .is_some_and(|byte| !matches!(byte, b'"' | ..b' ') && byte | IGNORED != b'\\' | IGNORED)
    {
        offset += 1;
    }
    offset
}

/// Whether a text's backslashes so far are escapes, or stand for themselves.
///
/// In `{"from": "C:\Work", "to": "C:\temp"}` the first backslash can only be raw. The second may be a tab or may be raw
/// too, so the text has two readings and neither is taken. `\"` says nothing, since a string cannot hold a quote in any
/// other way.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Backslashes {
    #[default]
    Unseen,
    Escapes,
    Raw,
    /// Both, or an escape of another language: `\xe9`, `\U0001F600` or Markdown's `\_`.
    Mixed,
}

impl Backslashes {
    /// Adds the backslashes of a complete text.
    pub(crate) fn and_those_of(mut self, text: &str) -> Self {
        let end = self.advance(text);
        // A text that ends in `\xe` can no longer become the escape `\xe9`, so that backslash is raw.
        if self != Self::Mixed && text.len() - end > 1 {
            self.and(Self::Raw)
        } else {
            self
        }
    }

    /// Adds the backslashes of a text that may still grow. Gives the offset of the first that is undecided or makes
    /// them mixed, or else the text's length.
    pub(crate) fn advance(&mut self, text: &str) -> usize {
        let mut offset = 0;
        while let Some(gap) = text[offset..].find('\\') {
            offset += gap;
            let Some(kind) = kind_of(&text.as_bytes()[offset + 1..]) else {
                return offset;
            };
            *self = self.and(kind);
            if *self == Self::Mixed {
                return offset;
            }
            offset += if kind == Self::Raw { 1 } else { 2 };
        }
        text.len()
    }

    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unseen, kind) | (kind, Self::Unseen) => kind,
            _ if self == other => self,
            _ => Self::Mixed,
        }
    }
}

/// What a backslash is, from the bytes after it. It is `None` if they are too few to tell.
fn kind_of(after: &[u8]) -> Option<Backslashes> {
    let (next, rest) = after.split_first()?;
    let digits = match next {
        b'"' => return Some(Backslashes::Unseen),
        b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't' | b'u' => {
            return Some(Backslashes::Escapes);
        }
        b'_' => return Some(Backslashes::Mixed),
        b'x' => 2,
        b'U' => 8,
        _ => return Some(Backslashes::Raw),
    };
    // `\xe9` is another language's escape, `\xyz` is raw, and `\xe` is undecided.
    match rest.iter().take(digits).all(u8::is_ascii_hexdigit) {
        true => (rest.len() >= digits).then_some(Backslashes::Mixed),
        false => Some(Backslashes::Raw),
    }
}
