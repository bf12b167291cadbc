//! Going back in a source, and looking back at what was read.

use serde_json::Value;

use super::source::Tree;
use super::{Cursor, JsonSource, Kind, Node, Repairs, Scan};

/// A place in a source to come back to.
#[derive(Clone, Copy)]
pub(crate) enum Mark<'a> {
    Text(usize, Repairs),
    Tree(Tree<'a>),
}

/// A place from which a second source can be opened, while the first one reads on.
#[derive(Clone, Copy)]
pub(crate) enum Bookmark<'a> {
    Text {
        text: &'a str,
        offset: usize,
        lenient: bool,
    },
    Tree(Tree<'a>),
}

impl<'a> Bookmark<'a> {
    pub(crate) fn open(self) -> JsonSource<'a> {
        match self {
            Self::Text {
                text,
                offset,
                lenient,
            } => JsonSource::Text(Cursor::new(text, offset).lenient(lenient)),
            Self::Tree(tree) => JsonSource::Tree(tree),
        }
    }
}

impl<'a> JsonSource<'a> {
    #[inline]
    pub(crate) fn bookmark(&self) -> Bookmark<'a> {
        match *self {
            Self::Text(Cursor {
                text,
                offset,
                lenient,
                ..
            }) => Bookmark::Text {
                text,
                offset,
                lenient,
            },
            Self::Tree(tree) => Bookmark::Tree(tree),
        }
    }

    #[inline]
    pub(crate) fn mark(&self) -> Mark<'a> {
        match self {
            Self::Text(cursor) => Mark::Text(cursor.offset, cursor.repairs),
            Self::Tree(tree) => Mark::Tree(*tree),
        }
    }

    #[inline]
    pub(crate) fn rewind(&mut self, mark: Mark<'a>) {
        match (self, mark) {
            (Self::Text(cursor), Mark::Text(offset, repairs)) => {
                (cursor.offset, cursor.repairs) = (offset, repairs)
            }
            (Self::Tree(tree), Mark::Tree(earlier)) => *tree = earlier,
            _ => {}
        }
    }

    /// Moves on in text that something else has read.
    #[inline]
    pub(crate) fn advance_to(&mut self, offset: usize) {
        if let Self::Text(cursor) = self {
            cursor.offset = offset;
        }
    }

    /// How far reading has come. It is cheaper to keep than a mark.
    #[inline(always)]
    pub(crate) fn position(&self) -> usize {
        self.mark().position()
    }

    /// Whether all that was read since `position` is one string, which passes `test`.
    pub(crate) fn was_string(&self, position: usize, test: &dyn Fn(&str) -> bool) -> bool {
        match self {
            Self::Text(cursor) => {
                JsonSource::Text(Cursor::new(cursor.text, position)).peek_string(test) == Ok(true)
            }
            // After `["a"]` the node is the inner string too, but more than that string's length has been read.
            Self::Tree(Tree {
                node: Node::Value(Value::String(text)),
                progress,
                ..
            }) => progress - position <= text.len() && test(text),
            Self::Tree(_) => false,
        }
    }

    /// How many bytes have been read since `mark`.
    pub(crate) fn since(&self, mark: Mark<'a>) -> usize {
        self.mark().position().saturating_sub(mark.position())
    }

    /// Whether a string that passes `test` comes next. Nothing is consumed.
    pub(crate) fn peek_string(&mut self, test: &dyn Fn(&str) -> bool) -> Scan<bool> {
        let start = self.mark();
        let passes = self.peek()? == Kind::String && test(self.string()?);
        self.rewind(start);
        Ok(passes)
    }
}

impl Mark<'_> {
    pub(crate) fn position(self) -> usize {
        match self {
            Self::Text(offset, _) => offset,
            Self::Tree(tree) => tree.progress,
        }
    }
}
