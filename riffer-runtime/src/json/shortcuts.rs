//! Faster ways to take the keys that most calls consist of. Each consumes nothing if it does not apply.

use super::literal_key::{LiteralKey, NextKey};
use super::source::{JsonSource, Members};

impl<'a> JsonSource<'a> {
    /// Moves to the next member and takes its key, if the text goes on with exactly this key.
    #[inline(always)]
    pub(crate) fn expected_member(&mut self, members: &mut Members<'a>, key: &LiteralKey) -> bool {
        let Self::Text(cursor) = self else { return false };
        let gap = match (members.first, cursor.rest()) {
            (true, _) => 0,
            (false, [b',', b' ', ..]) => 2,
            (false, [b',', ..]) => 1,
            _ => return false,
        };
        let found = NextKey::in_text(cursor.text, cursor.offset + gap).is("", key);
        if found {
            cursor.offset += gap;
            members.first = false;
            self.take_key(key);
        }
        found
    }

    /// Takes the key that comes next if it is written exactly as one of these, and gives its number.
    #[inline(always)]
    pub(crate) fn take_one_of<'k>(&mut self, keys: impl Iterator<Item = &'k LiteralKey>) -> Option<usize> {
        let Self::Text(cursor) = self else { return None };
        let next = NextKey::in_text(cursor.text, cursor.offset);
        let (index, key) = keys.enumerate().find(|(_, key)| next.is("", key))?;
        self.take_key(key);
        Some(index)
    }

    /// The key that comes next, to be compared with declared ones. Nothing is consumed.
    #[inline(always)]
    pub(crate) fn next_key(&self) -> NextKey<'a> {
        match self {
            Self::Text(cursor) => NextKey::in_text(cursor.text, cursor.offset),
            Self::Tree(tree) => NextKey::Parsed(tree.key),
        }
    }

    /// Takes the key that comes next, which is this one.
    #[inline(always)]
    pub(crate) fn take_key(&mut self, key: &LiteralKey) {
        if let Self::Text(cursor) = self {
            cursor.offset += key.len;
            cursor.offset += usize::from(cursor.byte() == Some(b' '));
        }
    }
}
