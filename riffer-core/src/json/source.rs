//! One pull interface over text and over a parsed value.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::{Cause, Cursor, Fault, Kind, Number, Repairs, Scan, is_suspect};

/// Where values are read from. Each reading method expects that `peek` has just named its kind.
///
/// This is an enum and not a trait so that a type's reader is compiled once, and the same closure
/// can go on inside a decoded string.
#[repr(u8)]
pub enum JsonSource<'a> {
    /// JSON text.
    Text(Cursor<'a>),
    /// A parsed value.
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

impl<'a> JsonSource<'a> {
    pub(crate) fn tree(node: Node<'a>) -> Self {
        Self::Tree(Tree {
            node,
            key: "",
            progress: 0,
        })
    }

    #[inline]
    pub(crate) fn peek(&mut self) -> Scan<Kind> {
        match self {
            Self::Text(cursor) => cursor.peek(),
            Self::Tree(tree) => Ok(tree.node.kind()),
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
        match self {
            Self::Text(cursor) => cursor.number(),
            Self::Tree(Tree {
                node: Node::Value(Value::Number(number)),
                ..
            }) => {
                // `arbitrary_precision` keeps the sign of `-0`, which a float wants.
                let small = number
                    .as_i64()
                    .filter(|small| *small != 0 || number.is_u64());
                Ok(small.map_or(Number::Stored(number), Number::Small))
            }
            Self::Tree(_) => Err(NOT_AS_PEEKED),
        }
    }

    #[inline(always)]
    pub(crate) fn string(&mut self) -> Scan<&str> {
        match self {
            Self::Text(cursor) => cursor.string(),
            Self::Tree(Tree {
                node: Node::Value(Value::String(text)),
                progress,
                ..
            }) => {
                *progress += text.len();
                Ok(text)
            }
            Self::Tree(_) => Err(NOT_AS_PEEKED),
        }
    }

    /// Takes a string, and says whether it may not be what was meant.
    #[inline(always)]
    pub(crate) fn judged_string(&mut self) -> Scan<(&str, bool)> {
        match self {
            Self::Text(cursor) => match cursor.harmless_string() {
                Some(text) => Ok((text, false)),
                None => cursor.judged_string(),
            },
            Self::Tree(_) => self.string().map(|text| (text, is_suspect(text))),
        }
    }

    #[inline]
    pub(crate) fn open_array(&mut self) -> Items<'a> {
        let items = match self {
            Self::Text(cursor) => {
                cursor.take_bracket();
                &[]
            }
            Self::Tree(Tree {
                node: Node::Value(Value::Array(items)),
                ..
            }) => items.as_slice(),
            Self::Tree(_) => &[],
        };
        Items {
            first: true,
            rest: items.iter(),
        }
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
                cursor.take_bracket();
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
    #[inline(always)]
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

    /// Like `key`, but the result does not borrow the source, so it can be kept while the value is read.
    pub(crate) fn lasting_key(&mut self) -> Scan<Cow<'a, str>> {
        match self {
            Self::Text(cursor) => Ok(cursor
                .read_key()?
                .map_or_else(|| cursor.scratch.clone().into(), Cow::Borrowed)),
            Self::Tree(tree) => Ok(tree.key.into()),
        }
    }

    /// Takes the number that comes next, as serde_json would hold it, if that is quickly done.
    #[inline(always)]
    pub(crate) fn short_number(&mut self) -> Option<serde_json::Number> {
        match self {
            Self::Text(cursor) => cursor.short_number(),
            Self::Tree(_) => None,
        }
    }

    #[inline]
    pub(crate) fn skip(&mut self, max_depth: usize) -> Scan<()> {
        match self {
            Self::Text(cursor) => cursor.skip(max_depth),
            Self::Tree(tree) => tree
                .node
                .measure(max_depth)
                .map(|size| tree.progress += size),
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
    pub(crate) fn take_repairs(&mut self) -> Option<Repairs> {
        match self {
            Self::Text(cursor) if cursor.repairs != Repairs::default() => {
                Some(std::mem::take(&mut cursor.repairs))
            }
            _ => None,
        }
    }
}

impl<'a> Tree<'a> {
    #[inline]
    fn visit(&mut self, key: &'a str, value: &'a Value) {
        *self = Self {
            node: Node::Value(value),
            key,
            progress: self.progress + key.len() + NODE_SIZE,
        };
    }
}

/// A `Value`, or the bare `Map` that some frameworks hand over.
#[derive(Clone, Copy)]
pub(crate) enum Node<'a> {
    Value(&'a Value),
    Object(&'a Map<String, Value>),
}

#[derive(Clone, Copy)]
pub struct Tree<'a> {
    pub(super) node: Node<'a>,
    /// The key of `node`, if it is a member of an object.
    pub(super) key: &'a str,
    /// Stands in for the position in a text: it grows with the work done.
    pub(super) progress: usize,
}

/// About what a value takes up in text, apart from its strings.
const NODE_SIZE: usize = 4;

impl<'a> Node<'a> {
    #[inline]
    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Value(Value::Null) => Kind::Null,
            Self::Value(Value::Bool(_)) => Kind::Boolean,
            Self::Value(Value::Number(_)) => Kind::Number,
            Self::Value(Value::String(_)) => Kind::String,
            Self::Value(Value::Array(_)) => Kind::Array,
            Self::Value(Value::Object(_)) | Self::Object(_) => Kind::Object,
        }
    }

    /// About how long the text of this value is. Its depth is checked on the way.
    pub(crate) fn measure(self, max_depth: usize) -> Scan<usize> {
        let inner_depth = || max_depth.checked_sub(1).ok_or(Fault::TooDeep);
        let mut size = NODE_SIZE;
        match self {
            Self::Value(Value::String(text)) => size += text.len(),
            Self::Value(Value::Array(items)) => {
                let depth = inner_depth()?;
                for item in items {
                    size += Self::Value(item).measure(depth)?;
                }
            }
            Self::Value(Value::Object(members)) | Self::Object(members) => {
                let depth = inner_depth()?;
                for (key, value) in members {
                    size += key.len() + Self::Value(value).measure(depth)?;
                }
            }
            Self::Value(_) => {}
        }
        Ok(size)
    }
}
