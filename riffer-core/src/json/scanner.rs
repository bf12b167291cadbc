//! Reads text that is still growing, token by token. Only a cut-off escape or literal is ever read twice.

use super::string::{INVALID_ESCAPE, plain_end};
use super::{Cause, Cursor, Fault, Kind, Number, Scan};
use crate::support::bits::Bits;

/// What no further text can change. Keys and strings are added to the caller's buffer.
pub(crate) enum Piece<'a> {
    Null,
    Boolean(bool),
    Number(Number<'a>),
    OpenString,
    /// The open string has grown, or ended, or both.
    Text {
        closed: bool,
    },
    OpenArray,
    OpenObject,
    Key,
    /// The end of the innermost array or object.
    Close,
}

/// A place in JSON text, and what has to come there.
pub(crate) struct Scanner {
    offset: usize,
    state: Expecting,
    /// Which of the `depth` open containers are objects.
    objects: Bits,
    depth: usize,
    max_depth: usize,
    lenient: bool,
    backslashes: StringBackslashes,
}

#[derive(Clone, Copy)]
enum Expecting {
    Start,
    BeforeValue,
    BeforeEntry { after_comma: bool },
    InKey,
    BeforeColon,
    InString,
    InNumber { start: usize },
    AfterValue,
}

/// What the backslashes of the open string or key are. Its first one settles that.
#[derive(Clone, Copy, PartialEq)]
enum StringBackslashes {
    Unseen,
    Escapes,
    Raw,
}

impl Scanner {
    pub(crate) fn new(max_depth: usize, lenient: bool) -> Self {
        let state = Expecting::Start;
        let backslashes = StringBackslashes::Unseen;
        Self {
            offset: 0,
            state,
            objects: Bits::default(),
            depth: 0,
            max_depth,
            lenient,
            backslashes,
        }
    }

    /// The next token of `text`, which starts with the text of the last call. `Truncated` asks for more of it.
    ///
    /// `[12, "a\u00` gives `OpenArray`, `Number`, `OpenString` and `Text`, with `a` in `decoded`.
    #[inline]
    pub(crate) fn next<'a>(&mut self, text: &'a str, decoded: &mut String) -> Scan<Piece<'a>> {
        let mut cursor = Cursor::new(text, self.offset).lenient(self.lenient);
        let token = loop {
            if let Some(token) = self.step(&mut cursor, decoded).transpose() {
                break token;
            }
        };
        self.offset = cursor.position();
        token
    }

    /// Passes over `delta`, which starts at `start` of the text, if it only adds its own characters to an open string.
    /// Most deltas of a long string do.
    #[inline]
    pub(crate) fn pass_plain(&mut self, start: usize, delta: &str) -> bool {
        let plain = matches!(self.state, Expecting::InString)
            && self.offset == start
            && plain_end(delta.as_bytes(), 0) == delta.len();
        self.offset += if plain { delta.len() } else { 0 };
        plain
    }

    #[inline]
    fn step<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        decoded: &mut String,
    ) -> Scan<Option<Piece<'a>>> {
        let (state, token) = match self.state {
            Expecting::Start if cursor.rest().is_empty() => return Err(Fault::Truncated),
            Expecting::Start => {
                cursor.offset += if cursor.text.starts_with('\u{feff}') {
                    '\u{feff}'.len_utf8()
                } else {
                    0
                };
                (Expecting::BeforeValue, None)
            }
            Expecting::BeforeValue => self.value(cursor)?,
            Expecting::BeforeEntry { after_comma } => self.entry(cursor, after_comma)?,
            Expecting::InKey => self
                .string(cursor, decoded)
                .map(|()| (Expecting::BeforeColon, Some(Piece::Key)))?,
            Expecting::BeforeColon => cursor.colon().map(|()| (Expecting::BeforeValue, None))?,
            Expecting::InString => {
                let before = decoded.len();
                match self.string(cursor, decoded) {
                    Ok(()) => (Expecting::AfterValue, Some(Piece::Text { closed: true })),
                    // `"ab\q` first gives `ab`, and the fault on the next call. So cuts do not change the events.
                    Err(_) if decoded.len() > before => {
                        (Expecting::InString, Some(Piece::Text { closed: false }))
                    }
                    Err(fault) => return Err(fault),
                }
            }
            Expecting::InNumber { start } => (
                Expecting::AfterValue,
                Some(Piece::Number(number(cursor, start)?)),
            ),
            Expecting::AfterValue => self.separator(cursor)?,
        };
        self.state = state;
        Ok(token)
    }

    fn value<'a>(&mut self, cursor: &mut Cursor<'a>) -> Scan<(Expecting, Option<Piece<'a>>)> {
        Ok(match cursor.peek()? {
            Kind::Null => (
                Expecting::AfterValue,
                Some(cursor.null().map(|()| Piece::Null)?),
            ),
            Kind::Boolean => (
                Expecting::AfterValue,
                Some(Piece::Boolean(cursor.boolean()?)),
            ),
            Kind::Integer | Kind::Number => (
                Expecting::InNumber {
                    start: cursor.position(),
                },
                None,
            ),
            Kind::String => {
                self.open_string(cursor);
                (Expecting::InString, Some(Piece::OpenString))
            }
            Kind::Array | Kind::Object if self.depth == self.max_depth => {
                return Err(Fault::TooDeep);
            }
            kind @ (Kind::Array | Kind::Object) => {
                cursor.take_bracket();
                self.objects.replace(self.depth, kind == Kind::Object);
                self.depth += 1;
                let token = if kind == Kind::Object {
                    Piece::OpenObject
                } else {
                    Piece::OpenArray
                };
                (Expecting::BeforeEntry { after_comma: false }, Some(token))
            }
        })
    }

    /// The start of an item or member, or the closing bracket.
    fn entry<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        after_comma: bool,
    ) -> Scan<(Expecting, Option<Piece<'a>>)> {
        match (cursor.token()?, self.in_object()) {
            (b'}', true) | (b']', false) if after_comma && !self.lenient => {
                Err(Fault::Syntax(Cause::TrailingComma))
            }
            (b'}', true) | (b']', false) => Ok(self.close(cursor)),
            (_, true) => {
                cursor.expect_key()?;
                self.open_string(cursor);
                Ok((Expecting::InKey, None))
            }
            (_, false) => Ok((Expecting::BeforeValue, None)),
        }
    }

    /// The comma or the closing bracket after a value.
    fn separator<'a>(&mut self, cursor: &mut Cursor<'a>) -> Scan<(Expecting, Option<Piece<'a>>)> {
        let byte = cursor.token()?;
        if self.depth == 0 {
            return Err(Fault::Syntax(Cause::TrailingText));
        }
        match (byte, self.in_object()) {
            (b',', _) => {
                cursor.offset += 1;
                Ok((Expecting::BeforeEntry { after_comma: true }, None))
            }
            (b'}', true) | (b']', false) => Ok(self.close(cursor)),
            // A preview only stops, so one cause does for all.
            _ => Err(Fault::Syntax(Cause::TrailingText)),
        }
    }

    fn in_object(&self) -> bool {
        self.objects.contains(self.depth - 1)
    }

    fn close<'a>(&mut self, cursor: &mut Cursor<'a>) -> (Expecting, Option<Piece<'a>>) {
        cursor.offset += 1;
        self.depth -= 1;
        (Expecting::AfterValue, Some(Piece::Close))
    }

    fn open_string(&mut self, cursor: &mut Cursor<'_>) {
        cursor.offset += 1;
        self.backslashes = StringBackslashes::Unseen;
    }

    /// Decodes as much of the open string as there is.
    ///
    /// After `"D:\W` no backslash can be an escape any more. So `D:\W` is either how the string starts, or the text is
    /// an error, as `"D:\Work\new"` is.
    #[inline]
    fn string(&mut self, cursor: &mut Cursor<'_>, decoded: &mut String) -> Scan<()> {
        let text = cursor.text;
        let start = cursor.position();
        if self.backslashes != StringBackslashes::Raw {
            let outcome = cursor.decode(start, decoded, String::push, |decoded, run| {
                decoded.push_str(&text[run])
            });
            if !self.lenient || self.backslashes == StringBackslashes::Escapes || outcome.is_ok() {
                return outcome;
            }
            // `"a\n` has had an escape, so a later `\d` in this string is an error.
            if text[start..cursor.position()].contains('\\') {
                self.backslashes = StringBackslashes::Escapes;
                return outcome;
            }
            if outcome != Err(INVALID_ESCAPE) {
                return outcome;
            }
            // The first backslash starts no escape, as in `"\d+`, so all in this string stand for themselves.
            self.backslashes = StringBackslashes::Raw;
        }
        let start = cursor.position();
        let outcome = cursor.pass_raw();
        decoded.push_str(&text[start..cursor.position()]);
        outcome.map(|()| cursor.offset += 1)
    }
}

/// The number at `start`, once something has ended it: `12` may yet become `1234`, and `12px` is no number.
fn number<'a>(cursor: &mut Cursor<'a>, start: usize) -> Scan<Number<'a>> {
    let in_number = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E');
    cursor.offset += cursor.rest().iter().take_while(in_number).count();
    let ended = matches!(
        cursor.byte().ok_or(Fault::Truncated)?,
        b',' | b']' | b'}' | b' ' | b'\n' | b'\r' | b'\t'
    );
    Number::parse(&cursor.text[start..cursor.position()])
        .filter(|_| ended)
        .ok_or(Fault::Syntax(Cause::InvalidNumber))
}
