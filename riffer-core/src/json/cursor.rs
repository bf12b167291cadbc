//! The structure of JSON text: white space, literals, brackets, commas and colons, and how to pass over a value.

use super::{Cause, Fault, Kind, Scan};
use crate::support::bits::Bits;

/// A position in JSON text. Each reading method expects that `peek` has just named its kind.
pub struct Cursor<'a> {
    pub(super) text: &'a str,
    pub(super) offset: usize,
    /// Holds the latest string that had escapes.
    pub(super) scratch: String,
    pub(super) lenient: bool,
    /// Where the check for mixed backslashes starts, if it is still to be made. It is made at the first raw backslash.
    pub(super) unchecked_from: Option<usize>,
    pub(super) repairs: Repairs,
    /// Whether an escape may have been a mangled backslash, since this was last asked.
    pub(super) has_doubt: bool,
}

/// What a lenient cursor has let through since it was last asked.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Repairs {
    pub(crate) raw_control: bool,
    pub(crate) raw_backslash: bool,
    pub(crate) trailing_comma: bool,
}

impl<'a> Cursor<'a> {
    /// A strict cursor at byte `offset` of `text`.
    #[inline]
    pub(crate) fn new(text: &'a str, offset: usize) -> Self {
        Self {
            text,
            offset,
            scratch: String::new(),
            lenient: false,
            unchecked_from: None,
            repairs: Repairs::default(),
            has_doubt: false,
        }
    }

    /// Lets trailing commas, and raw control characters and backslashes in strings, through.
    #[inline]
    pub(crate) fn lenient(self, lenient: bool) -> Self {
        Self { lenient, ..self }
    }

    /// Refuses raw backslashes if those from here to the end of the text do not all have one reading.
    #[inline]
    pub(crate) fn without_mixed_backslashes(self) -> Self {
        Self {
            unchecked_from: Some(self.offset),
            ..self
        }
    }

    #[inline]
    pub(crate) fn position(&self) -> usize {
        self.offset
    }

    #[inline]
    pub(crate) fn byte(&self) -> Option<u8> {
        self.text.as_bytes().get(self.offset).copied()
    }

    #[inline]
    pub(super) fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.offset..).unwrap_or_default()
    }

    /// Moves past white space and gives the next byte.
    #[inline]
    pub(crate) fn token(&mut self) -> Scan<u8> {
        self.token_from(self.offset)
    }

    #[inline(always)]
    pub(super) fn token_from(&mut self, mut offset: usize) -> Scan<u8> {
        let bytes = self.text.as_bytes();
        let byte = loop {
            match bytes.get(offset) {
                Some(&byte) if byte > b' ' => break Ok(byte),
                Some(b' ') => offset += 1,
                Some(b'\n' | b'\r' | b'\t') => offset += 1 + indentation(bytes, offset + 1),
                byte => break byte.copied().ok_or(Fault::Truncated),
            }
        };
        self.offset = offset;
        byte
    }

    #[inline]
    pub(crate) fn peek(&mut self) -> Scan<Kind> {
        const KINDS: [Option<Kind>; 256] = {
            let mut kinds = [None; 256];
            let mut byte = 0;
            while byte < kinds.len() {
                kinds[byte] = match byte as u8 {
                    b'"' => Some(Kind::String),
                    b'-' | b'0'..=b'9' => Some(Kind::Number),
                    b'{' => Some(Kind::Object),
                    b'[' => Some(Kind::Array),
                    b't' | b'f' => Some(Kind::Boolean),
                    b'n' => Some(Kind::Null),
                    _ => None,
                };
                byte += 1;
            }
            kinds
        };
        KINDS[usize::from(self.token()?)].ok_or(Fault::Syntax(Cause::ExpectedValue))
    }

    #[inline]
    pub(crate) fn null(&mut self) -> Scan<()> {
        self.literal(b"null")
    }

    #[inline]
    pub(crate) fn boolean(&mut self) -> Scan<bool> {
        match self.byte() {
            Some(b't') => self.literal(b"true").map(|()| true),
            _ => self.literal(b"false").map(|()| false),
        }
    }

    #[inline]
    fn literal(&mut self, word: &[u8]) -> Scan<()> {
        // `tru` at the end of the text is cut off, while `trux` is a syntax error.
        if self.rest().starts_with(word) {
            self.offset += word.len();
            Ok(())
        } else if word.starts_with(self.rest()) {
            Err(Fault::Truncated)
        } else {
            Err(Fault::Syntax(Cause::ExpectedValue))
        }
    }

    /// Steps over the bracket that comes next.
    #[inline]
    pub(crate) fn take_bracket(&mut self) {
        self.offset += 1;
    }

    /// Moves to the next item, or past the end of the array.
    #[inline(always)]
    pub(crate) fn next_item(&mut self, first: bool) -> Scan<bool> {
        self.next_entry(first, b']', Cause::ExpectedArrayEnd)
    }

    /// Moves to the next key, or past the end of the object.
    #[inline(always)]
    pub(crate) fn next_member(&mut self, first: bool) -> Scan<bool> {
        self.next_entry(first, b'}', Cause::ExpectedObjectEnd)
    }

    #[inline(always)]
    fn next_entry(&mut self, first: bool, close: u8, otherwise: Cause) -> Scan<bool> {
        // This is how models mostly space it.
        if let Some(&[b',', b' ', next]) = self.text.as_bytes().get(self.offset..self.offset + 3)
            && !first
            && next > b' '
            && next != close
        {
            self.offset += 2;
            return Ok(true);
        }
        match self.token_from(self.offset)? {
            byte if byte == close => {}
            _ if first => return Ok(true),
            b',' => {
                match self.token_from(self.offset + 1)? {
                    byte if byte != close => return Ok(true),
                    // Only a comma before the closing bracket is left, as in `[1, 2,]`.
                    _ if self.lenient => self.repairs.trailing_comma = true,
                    _ => return Err(Fault::Syntax(Cause::TrailingComma)),
                }
            }
            _ => return Err(Fault::Syntax(otherwise)),
        }
        self.offset += 1;
        Ok(false)
    }

    /// Reads a key and its colon.
    pub(crate) fn key(&mut self) -> Scan<&str> {
        Ok(self.read_key()?.unwrap_or(&self.scratch))
    }

    /// Reads a key, its colon and the white space after that.
    pub(crate) fn key_and_space(&mut self) -> Scan<&str> {
        let key = self.read_key()?;
        self.token()?;
        Ok(key.unwrap_or(&self.scratch))
    }

    /// Gives the key as it stands in the text, or `None` if it had escapes and is in the scratch buffer.
    #[inline]
    pub(super) fn read_key(&mut self) -> Scan<Option<&'a str>> {
        self.expect_key()?;
        let key = self.read_string()?;
        self.colon()?;
        Ok(key)
    }

    pub(super) fn expect_key(&self) -> Scan<()> {
        match self.byte() {
            Some(b'"') => Ok(()),
            _ => Err(Fault::Syntax(Cause::ExpectedKey)),
        }
    }

    pub(super) fn colon(&mut self) -> Scan<()> {
        if self.token()? != b':' {
            return Err(Fault::Syntax(Cause::ExpectedColon));
        }
        self.offset += 1;
        Ok(())
    }

    /// Checks that only white space is left.
    #[inline]
    pub(crate) fn end(&mut self) -> Scan<()> {
        match self.token() {
            Ok(_) => Err(Fault::Syntax(Cause::TrailingText)),
            Err(_) => Ok(()),
        }
    }
}

/// How many of the eight bytes from `offset` on are spaces, before any other.
#[inline]
fn indentation(bytes: &[u8], offset: usize) -> usize {
    let chunk = bytes.get(offset..).and_then(<[u8]>::first_chunk);
    chunk.map_or(0, |chunk| {
        (u64::from_le_bytes(*chunk) ^ u64::from_le_bytes([b' '; 8])).trailing_zeros() as usize / 8
    })
}

impl Cursor<'_> {
    /// Skips one value that nests at most `max_depth` levels.
    pub(crate) fn skip(&mut self, max_depth: usize) -> Scan<()> {
        match self.peek()? {
            Kind::String => self.skip_string(),
            Kind::Number => self.number().map(drop),
            _ => self.skip_any(max_depth),
        }
    }

    #[inline(never)]
    fn skip_any(&mut self, max_depth: usize) -> Scan<()> {
        let mut objects = Bits::default();
        let mut depth = 0;
        loop {
            let mut first = false;
            match self.peek()? {
                Kind::Null => self.null()?,
                Kind::Boolean => self.boolean().map(drop)?,
                Kind::Integer | Kind::Number => self.number().map(drop)?,
                Kind::String => self.skip_string()?,
                Kind::Array | Kind::Object if depth == max_depth => return Err(Fault::TooDeep),
                kind @ (Kind::Array | Kind::Object) => {
                    self.take_bracket();
                    objects.replace(depth, kind == Kind::Object);
                    depth += 1;
                    first = true;
                }
            }
            // After the 1 of `[[1]]`, two containers end in a row.
            while depth > 0 && !self.skip_to_value(objects.contains(depth - 1), first)? {
                depth -= 1;
                first = false;
            }
            if depth == 0 {
                return Ok(());
            }
        }
    }

    /// Moves to the next value of the open container, or past its end.
    #[inline]
    fn skip_to_value(&mut self, in_object: bool, first: bool) -> Scan<bool> {
        if !in_object {
            return self.next_item(first);
        }
        let more = self.next_member(first)?;
        if more {
            self.expect_key()?;
            self.skip_string()?;
            self.colon()?;
        }
        Ok(more)
    }
}
