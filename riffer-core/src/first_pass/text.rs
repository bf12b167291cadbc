//! The first pass over JSON text. Between two values, the cursor always stands at the first byte of the next.

use super::source::{END, GIVE_UP, Source, find_field, long_integer};
use crate::json::{Cursor, Kind, Number, is_suspect};
use crate::shape::Field;

pub(crate) struct Text<'a> {
    cursor: Cursor<'a>,
    depth_left: usize,
    /// Whether an object was opened for its tag, and the variant has yet to take it over.
    is_after_tag: bool,
}

/// Whether no item or member has been taken yet.
pub(crate) struct IsFirst(bool);

impl<'a> Text<'a> {
    #[inline]
    pub(crate) fn new(text: &'a str, offset: usize, depth_left: usize) -> Self {
        let mut cursor = Cursor::new(text, offset);
        _ = cursor.token();
        Self {
            cursor,
            depth_left,
            is_after_tag: false,
        }
    }

    #[inline]
    pub(crate) fn position(&self) -> usize {
        self.cursor.position()
    }

    #[inline]
    pub(super) fn is_at_end(&mut self) -> bool {
        self.cursor.end().is_ok()
    }

    #[inline]
    fn open(&mut self, bracket: u8) -> Option<IsFirst> {
        if self.cursor.byte() != Some(bracket) {
            return None;
        }
        self.depth_left = self.depth_left.checked_sub(1)?;
        self.cursor.take_bracket();
        Some(IsFirst(true))
    }

    #[inline(always)]
    fn next_member(&mut self, members: &mut IsFirst) -> Option<bool> {
        let has_next = self
            .cursor
            .next_member(std::mem::take(&mut members.0))
            .ok()?;
        self.depth_left += usize::from(!has_next);
        Some(has_next)
    }

    #[inline(never)]
    fn field(&mut self, mut members: IsFirst, fields: &[Field], likely: usize) -> usize {
        match self.next_member(&mut members) {
            Some(true) => {}
            Some(false) => return END,
            None => return GIVE_UP,
        }
        // Models mostly write fields in the order advertised, and leave some out.
        let key = self.cursor.next_key();
        let is_key = |index: &usize| key.is(&fields[*index].literal);
        let later = (likely..fields.len()).find(is_key);
        match later.or_else(|| (0..fields.len()).find(is_key)) {
            Some(index) => {
                self.cursor.take_key(&fields[index].literal);
                index
            }
            None => self.decoded_field(fields),
        }
    }

    /// A key that has an escape, is an alias, or is too long to be compared in place.
    #[inline(never)]
    fn decoded_field(&mut self, fields: &[Field]) -> usize {
        self.cursor
            .key_and_space()
            .map_or(GIVE_UP, |key| find_field(key, fields))
    }

    #[cold]
    fn long_number(&mut self) -> Option<Number<'a>> {
        self.cursor.number().ok()
    }
}

impl Source for Text<'_> {
    type Items = IsFirst;
    type Members = IsFirst;

    #[inline]
    fn peek(&mut self) -> Option<Kind> {
        self.cursor.peek().ok()
    }

    #[inline]
    fn take_null(&mut self) -> bool {
        self.cursor.byte() == Some(b'n') && self.cursor.null().is_ok()
    }

    #[inline]
    fn boolean(&mut self) -> Option<bool> {
        self.cursor.boolean().ok()
    }

    #[inline(always)]
    fn integer(&mut self) -> Option<i128> {
        match self.cursor.small_integer() {
            Some(small) => Some(small.into()),
            None => self.long_number().and_then(long_integer),
        }
    }

    #[inline]
    fn float(&mut self) -> Option<f64> {
        self.cursor
            .short_decimal()
            .or_else(|| Some(self.long_number()?.to_float()))
    }

    #[inline]
    fn number(&mut self) -> Option<serde_json::Number> {
        self.cursor
            .short_number()
            .or_else(|| self.long_number()?.to_stored().ok())
    }

    #[inline(always)]
    fn string(&mut self) -> Option<&str> {
        if self.cursor.byte() != Some(b'"') {
            return None;
        }
        match self.cursor.harmless_string() {
            None => self.cursor.meant_string(),
            harmless => harmless,
        }
    }

    #[inline(always)]
    fn owned_string(&mut self) -> Option<String> {
        if self.cursor.byte() != Some(b'"') {
            return None;
        }
        match self.cursor.harmless_string() {
            Some(harmless) => Some(harmless.to_owned()),
            None => self.cursor.owned_string(),
        }
    }

    #[inline]
    fn open_array(&mut self) -> Option<(IsFirst, usize)> {
        Some((self.open(b'[')?, 0))
    }

    #[inline(always)]
    fn next_item(&mut self, items: &mut IsFirst) -> Option<bool> {
        let has_next = self.cursor.next_item(std::mem::take(&mut items.0)).ok()?;
        self.depth_left += usize::from(!has_next);
        Some(has_next)
    }

    #[inline]
    fn open_object(&mut self) -> Option<IsFirst> {
        if std::mem::take(&mut self.is_after_tag) {
            Some(IsFirst(false))
        } else {
            self.open(b'{')
        }
    }

    fn next_key(&mut self, members: &mut IsFirst) -> Option<Option<&str>> {
        if self.next_member(members)? {
            self.cursor
                .key_and_space()
                .ok()
                .filter(|key| !is_suspect(key))
                .map(Some)
        } else {
            Some(None)
        }
    }

    #[inline(always)]
    fn next_field(&mut self, members: &mut IsFirst, fields: &[Field], likely: usize) -> usize {
        if self.cursor.byte() == Some(b'}') {
            self.cursor.take_bracket();
            self.depth_left += 1;
            return END;
        }
        // Passed by value, the loop's state can stay in registers.
        self.field(IsFirst(std::mem::take(&mut members.0)), fields, likely)
    }

    fn tag(&mut self, key: &'static str) -> Option<&str> {
        let mut members = self.open(b'{')?;
        // A tag that comes later would need a second look at the keys before it.
        if self.next_key(&mut members)?? != key {
            return None;
        }
        self.is_after_tag = true;
        self.string()
    }
}
