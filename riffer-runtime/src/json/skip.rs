//! Passes over a value, checking its syntax, without recursion.

use super::{Cursor, Fault, Kind, Scan};
use crate::support::bits::Bits;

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
                    self.open();
                    objects.replace(depth, kind == Kind::Object);
                    depth += 1;
                    first = true;
                }
            }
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
