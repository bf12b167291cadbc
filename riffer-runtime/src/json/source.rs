//! One pull interface over text and over a parsed value.

use serde_json::Value;

use super::literal_key::NextKey;
use super::tree::{NODE_SIZE, Tree};
use super::{Cause, Cursor, Fault, Kind, LiteralKey, Node, Number, Repairs, Scan};

/// Where values are read from. Each reading method expects that `peek` has just named its kind.
///
/// This is an enum and not a trait so that a type's reader is compiled once, and the same closure
/// can go on inside a decoded string.
#[repr(u8)]
pub enum Source<'a> {
    /// JSON text.
    Text(Cursor<'a>),
    /// A parsed value.
    Tree(Tree<'a>),
}

/// A place in a source to come back to.
#[derive(Clone, Copy)]
pub(crate) enum Mark<'a> {
    Text(usize, Repairs),
    Tree(Tree<'a>),
}

/// The progress through one array.
pub(crate) struct Items<'a> {
    first: bool,
    rest: std::slice::Iter<'a, Value>,
}

/// The progress through one object.
pub(crate) struct Members<'a> {
    first: bool,
    rest: Option<serde_json::map::Iter<'a>>,
}

const NOT_AS_PEEKED: Fault = Fault::Syntax(Cause::ExpectedValue);

impl<'a> Source<'a> {
    pub(crate) fn tree(node: Node<'a>) -> Self {
        Self::Tree(Tree { node, key: "", progress: 0 })
    }

    #[inline]
    pub(crate) fn peek(&mut self) -> Scan<Kind> {
        match self {
            Self::Text(cursor) => cursor.peek(),
            Self::Tree(tree) => Ok(tree.node.kind()),
        }
    }

    #[inline]
    pub(crate) fn skip_space(&mut self) {
        if let Self::Text(cursor) = self {
            _ = cursor.token();
        }
    }

    /// Whether a value of this kind comes next. It saves looking the kind up where a single byte tells.
    #[inline]
    pub(crate) fn next_is(&mut self, kind: Kind) -> Scan<bool> {
        let plainly = matches!(self, Self::Text(cursor) if matches!(
            (kind, cursor.byte()),
            (Kind::String, Some(b'"')) | (Kind::Array, Some(b'[')) | (Kind::Object, Some(b'{'))
        ));
        Ok(plainly || self.peek()? == kind)
    }

    #[inline]
    pub(crate) fn null(&mut self) -> Scan<()> {
        match self {
            Self::Text(cursor) => cursor.null(),
            Self::Tree(_) => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn boolean(&mut self) -> Scan<bool> {
        match self {
            Self::Text(cursor) => cursor.boolean(),
            Self::Tree(tree) => Ok(matches!(tree.node, Node::Value(Value::Bool(true)))),
        }
    }

    #[inline]
    pub(crate) fn number(&mut self) -> Scan<Number<'a>> {
        match (self.small_integer(), self) {
            (Some(small), _) => Ok(Number::Small(small)),
            (None, Self::Text(cursor)) => cursor.written_number(),
            (None, Self::Tree(Tree { node: Node::Value(Value::Number(number)), .. })) => Ok(Number::Stored(number)),
            (None, Self::Tree(_)) => Err(NOT_AS_PEEKED),
        }
    }

    #[inline(always)]
    pub(crate) fn string(&mut self) -> Scan<&str> {
        match self {
            Self::Text(cursor) => cursor.string(),
            Self::Tree(Tree { node: Node::Value(Value::String(text)), progress, .. }) => {
                *progress += text.len();
                Ok(text)
            }
            Self::Tree(_) => Err(NOT_AS_PEEKED),
        }
    }

    /// Whether a string that passes `test` comes next. Nothing is consumed.
    pub(crate) fn peek_string(&mut self, test: impl FnOnce(&str) -> bool) -> Scan<bool> {
        let start = self.mark();
        let passes = self.peek()? == Kind::String && test(self.string()?);
        self.rewind(start);
        Ok(passes)
    }

    #[inline]
    pub(crate) fn open_array(&mut self) -> Items<'a> {
        let items = match self {
            Self::Text(cursor) => {
                cursor.open();
                &[]
            }
            Self::Tree(Tree { node: Node::Value(Value::Array(items)), .. }) => items.as_slice(),
            Self::Tree(_) => &[],
        };
        Items { first: true, rest: items.iter() }
    }

    /// Moves to the next item, which the caller then reads or skips.
    #[inline]
    pub(crate) fn next_item(&mut self, items: &mut Items<'a>) -> Scan<bool> {
        match self {
            Self::Text(cursor) => cursor.next_item(std::mem::take(&mut items.first)),
            Self::Tree(tree) => Ok(items.rest.next().map(|item| tree.visit("", item)).is_some()),
        }
    }

    #[inline]
    pub(crate) fn open_object(&mut self) -> Members<'a> {
        let rest = match self {
            Self::Text(cursor) => {
                cursor.open();
                None
            }
            Self::Tree(tree) => match tree.node {
                Node::Value(Value::Object(map)) | Node::Object(map) => Some(map.iter()),
                Node::Value(_) => None,
            },
        };
        Members { first: true, rest }
    }

    /// Moves to the next member. The caller takes its key, then reads or skips its value.
    #[inline]
    pub(crate) fn next_member(&mut self, members: &mut Members<'a>) -> Scan<bool> {
        match self {
            Self::Text(cursor) => cursor.next_member(std::mem::take(&mut members.first)),
            Self::Tree(tree) => {
                let member = members.rest.as_mut().and_then(Iterator::next);
                Ok(member.map(|(key, value)| tree.visit(key, value)).is_some())
            }
        }
    }

    #[inline]
    pub(crate) fn key(&mut self) -> Scan<&str> {
        match self {
            Self::Text(cursor) => cursor.key(),
            Self::Tree(tree) => Ok(tree.key),
        }
    }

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
        let found = NextKey::in_text(cursor.text, cursor.at + gap).is("", key);
        if found {
            cursor.at += gap;
            members.first = false;
            self.take_key(key);
        }
        found
    }

    /// The key that comes next, to be compared with declared ones. Nothing is consumed.
    #[inline(always)]
    pub(crate) fn next_key(&self) -> NextKey<'a> {
        match self {
            Self::Text(cursor) => NextKey::in_text(cursor.text, cursor.at),
            Self::Tree(tree) => NextKey::Parsed(tree.key),
        }
    }

    /// Takes the key that comes next, which is this one.
    #[inline(always)]
    pub(crate) fn take_key(&mut self, key: &LiteralKey) {
        if let Self::Text(cursor) = self {
            cursor.at += key.len;
            cursor.at += usize::from(cursor.byte() == Some(b' '));
        }
    }

    /// Takes the value that comes next if it is a decimal of few digits, such as `-12.5`.
    #[inline(always)]
    pub(crate) fn short_decimal(&mut self) -> Option<f64> {
        match self {
            Self::Text(cursor) => cursor.short_decimal(),
            Self::Tree(Tree { node: Node::Value(Value::Number(number)), .. }) => number.as_f64(),
            Self::Tree(_) => None,
        }
    }

    /// Takes the number that comes next, as serde_json would hold it, if that is quickly done.
    #[inline(always)]
    pub(crate) fn short_number(&mut self) -> Option<serde_json::Number> {
        // Under `arbitrary_precision` a number is its text, so `1.50` must not pass through a float.
        const KEEPS_TEXT: bool = std::mem::needs_drop::<serde_json::Number>();
        match self {
            Self::Text(cursor) => match cursor.small_integer() {
                None if !KEEPS_TEXT => serde_json::Number::from_f64(cursor.short_decimal()?),
                small => small.map(Into::into),
            },
            Self::Tree(_) => None,
        }
    }

    /// Takes the value that comes next if it is an integer in its plainest form.
    #[inline(always)]
    pub(crate) fn small_integer(&mut self) -> Option<i64> {
        match self {
            Self::Text(cursor) => cursor.small_integer(),
            Self::Tree(Tree { node: Node::Value(Value::Number(number)), .. }) => {
                // `arbitrary_precision` keeps the sign of `-0`, which a float wants.
                number.as_i64().filter(|small| *small != 0 || number.is_u64())
            }
            Self::Tree(_) => None,
        }
    }

    #[inline]
    pub(crate) fn skip(&mut self, max_depth: usize) -> Scan<()> {
        match self {
            Self::Text(cursor) => cursor.skip(max_depth),
            Self::Tree(tree) => tree.node.measure(max_depth).map(|size| tree.progress += size),
        }
    }

    /// Checks that nothing follows the value.
    #[inline]
    pub(crate) fn end(&mut self) -> Scan<()> {
        match self {
            Self::Text(cursor) => cursor.end(),
            Self::Tree(_) => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn mark(&self) -> Mark<'a> {
        match self {
            Self::Text(cursor) => Mark::Text(cursor.at, cursor.repairs),
            Self::Tree(tree) => Mark::Tree(*tree),
        }
    }

    #[inline]
    pub(crate) fn rewind(&mut self, mark: Mark<'a>) {
        match (self, mark) {
            (Self::Text(cursor), Mark::Text(at, repairs)) => (cursor.at, cursor.repairs) = (at, repairs),
            (Self::Tree(tree), Mark::Tree(earlier)) => *tree = earlier,
            _ => {}
        }
    }

    /// How far reading has come. It is cheaper to keep than a mark.
    #[inline(always)]
    pub(crate) fn position(&self) -> usize {
        self.mark().position()
    }

    /// Whether all that was read since `position` is one string, which passes `test`.
    pub(crate) fn was_string(&self, position: usize, test: impl FnOnce(&str) -> bool) -> bool {
        match self {
            Self::Text(cursor) => Source::Text(Cursor::new(cursor.text, position)).peek_string(test) == Ok(true),
            // A string inside an array or object would have taken more than its own length to reach.
            Self::Tree(Tree { node: Node::Value(Value::String(text)), progress, .. }) => {
                progress - position <= text.len() && test(text)
            }
            Self::Tree(_) => false,
        }
    }

    /// What has been read since `mark`, if this is text.
    pub(crate) fn text_since(&self, mark: Mark<'a>) -> Option<&'a str> {
        match self {
            Self::Text(cursor) => cursor.text.get(mark.position()..cursor.at),
            Self::Tree(_) => None,
        }
    }

    /// How many bytes have been read since `mark`.
    pub(crate) fn since(&self, mark: Mark<'a>) -> usize {
        self.mark().position().saturating_sub(mark.position())
    }

    #[inline]
    pub(crate) fn take_repairs(&mut self) -> Option<Repairs> {
        match self {
            Self::Text(cursor) if cursor.repairs != Repairs::default() => Some(std::mem::take(&mut cursor.repairs)),
            _ => None,
        }
    }
}

impl Mark<'_> {
    pub(crate) fn position(self) -> usize {
        match self {
            Self::Text(at, _) => at,
            Self::Tree(tree) => tree.progress,
        }
    }
}

impl<'a> Tree<'a> {
    #[inline]
    fn visit(&mut self, key: &'a str, value: &'a Value) {
        *self = Self { node: Node::Value(value), key, progress: self.progress + key.len() + NODE_SIZE };
    }
}
