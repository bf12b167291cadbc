//! The steps that the readers of calls take through the text.

use super::layout::Pair;
use super::written::Arguments;

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub(super) text: &'a str,
    pub(super) offset: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    pub(super) fn skip_space(&mut self) {
        self.offset = self.text.len() - self.rest().trim_start().len();
    }

    /// Passes white space and `marker`, or stays where it is.
    pub(super) fn eat(&mut self, marker: &str) -> bool {
        let after = self.rest().trim_start().strip_prefix(marker);
        after
            .inspect(|after| self.offset = self.text.len() - after.len())
            .is_some()
    }

    pub(super) fn sees(&self, marker: &str) -> bool {
        !marker.is_empty() && self.rest().trim_start().starts_with(marker)
    }

    /// Whether the text ends before `marker`, or inside it.
    pub(super) fn ends_within(&self, marker: &str) -> bool {
        marker.starts_with(self.rest().trim_start())
    }

    /// Passes the rest of a text that ends inside a call.
    pub(super) fn cut(&mut self) -> Arguments<'a> {
        self.offset = self.text.len();
        Arguments::Cut
    }

    /// Passes what may be a tool's name.
    pub(super) fn name(&mut self) -> &'a str {
        const MAX_BYTES: usize = 256;
        self.skip_space();
        let head = &self.rest()[..self.rest().floor_char_boundary(MAX_BYTES)];
        let name = head
            .split(|c: char| !c.is_alphanumeric() && !"_-.:/".contains(c))
            .next()
            .unwrap_or_default();
        self.offset += name.len();
        name
    }

    /// Passes all up to `marker` and the marker, and gives what stood before it.
    pub(super) fn until(&mut self, marker: &str) -> Option<&'a str> {
        let (before, _) = self.rest().split_once(marker)?;
        self.offset += before.len() + marker.len();
        Some(before)
    }

    /// Passes the rest of a call that cannot be read, with any call that stands inside it: that may be a value.
    /// Only a closing marker for which `may_end` holds, given the text before it, ends the call.
    pub(super) fn skip_call(&mut self, (open, close): Pair, may_end: impl Fn(&str) -> bool) {
        let mut depth = 1_usize;
        while let Some(before) = Some(close)
            .filter(|close| !close.is_empty())
            .and_then(|close| self.until(close))
        {
            depth = (depth + before.matches(open).count()).saturating_sub(1);
            if depth == 0 && may_end(before) {
                return;
            }
        }
        self.offset = self.text.len();
    }
}
