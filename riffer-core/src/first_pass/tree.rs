//! The first pass over a value that is already parsed.

use serde_json::{Map, Number, Value};

use super::source::{END, Source, find_field, long_integer};
use crate::json::{self, Kind, Node, is_suspect, may_be_rounded};
use crate::shape::Field;

pub(crate) struct Tree<'a> {
    /// The value that comes next.
    node: Node<'a>,
    depth_left: usize,
    /// The key of its tag, if that has been read.
    tag: Option<&'static str>,
}

pub(crate) struct Members<'a> {
    rest: serde_json::map::Iter<'a>,
    tag: Option<&'static str>,
}

impl<'a> Tree<'a> {
    #[inline]
    pub(crate) fn new(node: Node<'a>, depth_left: usize) -> Self {
        Self {
            node,
            depth_left,
            tag: None,
        }
    }

    #[inline]
    fn value(&self) -> Option<&'a Value> {
        if let Node::Value(value) = self.node {
            Some(value)
        } else {
            None
        }
    }

    #[inline]
    fn object(&self) -> Option<&'a Map<String, Value>> {
        match self.node {
            Node::Value(value) => value.as_object(),
            Node::Object(members) => Some(members),
        }
    }

    #[inline(always)]
    fn next_member(&mut self, members: &mut Members<'a>) -> Option<&'a str> {
        for (key, value) in members.rest.by_ref() {
            // The enum has read its tag, which is none of the variant's fields.
            if members.tag != Some(key) {
                self.node = Node::Value(value);
                return Some(key);
            }
        }
        self.depth_left += 1;
        None
    }
}

impl<'a> Source for Tree<'a> {
    type Items = std::slice::Iter<'a, Value>;
    type Members = Members<'a>;

    #[inline]
    fn peek(&mut self) -> Option<Kind> {
        Some(self.node.kind())
    }

    #[inline]
    fn take_null(&mut self) -> bool {
        self.value().is_some_and(Value::is_null)
    }

    #[inline]
    fn boolean(&mut self) -> Option<bool> {
        self.value()?.as_bool()
    }

    #[inline(always)]
    fn integer(&mut self) -> Option<i128> {
        let number = self.value()?.as_number()?;
        match number.as_i64() {
            Some(small) => Some(small.into()),
            None => long_integer(json::Number::Stored(number)),
        }
    }

    #[inline]
    fn float(&mut self) -> Option<f64> {
        self.value()?.as_f64()
    }

    #[inline]
    fn number(&mut self) -> Option<Number> {
        self.value()?
            .as_number()
            .filter(|number| !may_be_rounded(number))
            .cloned()
    }

    #[inline]
    fn string(&mut self) -> Option<&str> {
        self.value()?.as_str().filter(|text| !is_suspect(text))
    }

    #[inline]
    fn owned_string(&mut self) -> Option<String> {
        self.string().map(str::to_owned)
    }

    #[inline]
    fn open_array(&mut self) -> Option<(Self::Items, usize)> {
        let items = self.value()?.as_array()?;
        self.depth_left = self.depth_left.checked_sub(1)?;
        Some((items.iter(), items.len()))
    }

    #[inline]
    fn next_item(&mut self, items: &mut Self::Items) -> Option<bool> {
        let item = items.next();
        match item {
            Some(item) => self.node = Node::Value(item),
            None => self.depth_left += 1,
        }
        Some(item.is_some())
    }

    #[inline]
    fn open_object(&mut self) -> Option<Members<'a>> {
        let members = self.object()?;
        self.depth_left = self.depth_left.checked_sub(1)?;
        Some(Members {
            rest: members.iter(),
            tag: self.tag.take(),
        })
    }

    fn next_key(&mut self, members: &mut Members<'a>) -> Option<Option<&str>> {
        Some(self.next_member(members)).filter(|key| !key.is_some_and(is_suspect))
    }

    #[inline(always)]
    fn next_field(&mut self, members: &mut Members<'a>, fields: &[Field], _: usize) -> usize {
        match self.next_member(members) {
            Some(key) => find_field(key, fields),
            None => END,
        }
    }

    fn tag(&mut self, key: &'static str) -> Option<&str> {
        self.tag = Some(key);
        self.object()?.get(key)?.as_str()
    }
}
