//! Looks into JSON without making a `Value` of it, which would lose the arguments' digits and repeated keys.
//!
//! serde_json splits an object or array into `RawValue`s when it is first looked into, and the parts are kept.

use std::cell::OnceCell;
use std::fmt;
use std::ops::Range;

use serde::de::{Deserializer as _, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Deserializer, Map, Value};

pub(crate) struct Document<'a> {
    text: &'a str,
    root: Node,
}

/// A place in a document.
struct Node {
    range: Range<usize>,
    contents: OnceCell<Contents>,
}

enum Contents {
    /// An array's items, or an object's keys and values in turn.
    Children(Vec<Node>),
    /// A string without its escapes.
    Unescaped(Box<str>),
    /// The same for one with half a surrogate pair.
    Lossy(Box<str>),
}

/// One value of a document.
#[derive(Clone, Copy)]
pub(crate) struct Json<'a> {
    text: &'a str,
    node: &'a Node,
}

/// An object, or by default an empty one. A getter takes `null`, and a value of another type, for an absent one.
#[derive(Clone, Copy, Default)]
pub(crate) struct Object<'a> {
    text: &'a str,
    children: &'a [Node],
}

/// The text without the white space around it, if it is one JSON value.
pub(crate) fn validate(text: &str) -> serde_json::Result<&str> {
    serde_json::from_str(text).map(RawValue::get)
}

impl<'a> Document<'a> {
    pub(crate) fn parse(text: &'a str) -> serde_json::Result<Self> {
        let root = match split(text, text) {
            Ok(children) => Node {
                contents: Contents::Children(children).into(),
                ..Node::new(text, text.trim_ascii())
            },
            Err(_) => Node::new(text, validate(text)?),
        };
        Ok(Self { text, root })
    }

    pub(crate) fn root(&self) -> Json<'_> {
        Json {
            text: self.text,
            node: &self.root,
        }
    }
}

impl Node {
    /// `part` is a slice of `text`.
    fn new(text: &str, part: &str) -> Self {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        Self {
            range: start..start + part.len(),
            contents: OnceCell::new(),
        }
    }
}

/// The children of an object or array that is a slice of `text`.
fn split(text: &str, container: &str) -> serde_json::Result<Vec<Node>> {
    let mut deserializer = Deserializer::from_str(container);
    let children = deserializer.deserialize_any(Split(text))?;
    deserializer.end().map(|()| children)
}

struct Split<'a>(&'a str);

impl<'de> Visitor<'de> for Split<'_> {
    type Value = Vec<Node>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or array")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<Node>, A::Error> {
        let mut nodes = Vec::new();
        while let Some(item) = items.next_element::<&RawValue>()? {
            nodes.push(Node::new(self.0, item.get()));
        }
        Ok(nodes)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Vec<Node>, A::Error> {
        let mut nodes = Vec::with_capacity(10);
        while let Some((key, value)) = members.next_entry::<&RawValue, &RawValue>()? {
            let key = Node::new(self.0, key.get());
            nodes.extend([key, Node::new(self.0, value.get())]);
        }
        Ok(nodes)
    }
}

/// Takes a string as bytes, for which serde_json allows half a surrogate pair.
struct Unescape;

impl Visitor<'_> for Unescape {
    type Value = Contents;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Contents, E> {
        if let Ok(text) = str::from_utf8(bytes) {
            return Ok(Contents::Unescaped(text.into()));
        }
        let mut text = String::new();
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            // Half a pair is three bytes that are each invalid, and only the first is 0xED.
            if chunk.invalid() == [0xED] {
                text.push(char::REPLACEMENT_CHARACTER);
            }
        }
        Ok(Contents::Lossy(text.into()))
    }
}

impl<'a> Json<'a> {
    /// The value as it is written.
    pub(crate) fn raw(self) -> &'a str {
        &self.text[self.node.range.clone()]
    }

    pub(crate) fn is_null(self) -> bool {
        self.raw() == "null"
    }

    /// Half a surrogate pair becomes U+FFFD.
    pub(crate) fn string(self) -> Option<&'a str> {
        let raw = self.raw();
        let written = raw.strip_prefix('"')?.strip_suffix('"')?;
        if self.node.contents.get().is_none() && !written.contains('\\') {
            return Some(written);
        }
        let unescape = || {
            let contents = Deserializer::from_str(raw).deserialize_bytes(Unescape);
            contents.unwrap_or(Contents::Lossy("".into()))
        };
        match self.node.contents.get_or_init(unescape) {
            Contents::Unescaped(text) | Contents::Lossy(text) => Some(text),
            Contents::Children(_) => None,
        }
    }

    /// Whether this is a string with half a surrogate pair.
    pub(crate) fn is_lossy(self) -> bool {
        self.string().is_some() && matches!(self.node.contents.get(), Some(Contents::Lossy(_)))
    }

    fn children(self, bracket: char) -> Option<&'a [Node]> {
        let raw = Some(self.raw()).filter(|raw| raw.starts_with(bracket))?;
        let split = || Contents::Children(split(self.text, raw).unwrap_or_default());
        match self.node.contents.get_or_init(split) {
            Contents::Children(children) => Some(children),
            _ => None,
        }
    }

    pub(crate) fn object(self) -> Option<Object<'a>> {
        Some(Object {
            text: self.text,
            children: self.children('{')?,
        })
    }

    /// Nothing, if this is no array.
    pub(crate) fn items(self) -> impl Iterator<Item = Self> {
        let nodes = self.children('[').unwrap_or_default();
        nodes.iter().map(move |node| Self { node, ..self })
    }

    /// What a `Value` cannot hold, such as `1e400`, becomes `null`.
    pub(crate) fn to_value(self) -> Value {
        match self.string() {
            Some(text) => text.into(),
            None => serde_json::from_str(self.raw()).unwrap_or_default(),
        }
    }
}

impl<'a> Object<'a> {
    pub(crate) fn members(&self) -> impl DoubleEndedIterator<Item = (&'a str, Json<'a>)> + use<'a> {
        let text = self.text;
        let (pairs, _) = self.children.as_chunks();
        pairs.iter().filter_map(move |[key, node]| {
            Some((Json { text, node: key }.string()?, Json { text, node }))
        })
    }

    /// Of a key that is repeated, the last value.
    fn find(&self, key: &str) -> Option<Json<'a>> {
        let (_, value) = self.members().rfind(|(name, _)| *name == key)?;
        Some(value)
    }

    /// Whether the key is there, if only with `null`.
    pub(crate) fn has_key(&self, key: &str) -> bool {
        self.find(key).is_some()
    }

    pub(crate) fn get(&self, key: &str) -> Option<Json<'a>> {
        self.find(key).filter(|value| !value.is_null())
    }

    /// Providers write `""` for what they do not have, so that is absent too.
    pub(crate) fn string(&self, key: &str) -> Option<&'a str> {
        self.find(key)?.string().filter(|text| !text.is_empty())
    }

    /// The string, or `""`.
    pub(crate) fn text(&self, key: &str) -> &'a str {
        self.string(key).unwrap_or_default()
    }

    pub(crate) fn is_true(&self, key: &str) -> bool {
        self.find(key).is_some_and(|value| value.raw() == "true")
    }

    pub(crate) fn object(&self, key: &str) -> Option<Self> {
        self.find(key)?.object()
    }

    /// The objects in an array.
    pub(crate) fn objects(&self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        let items = self.find(key).into_iter().flat_map(Json::items);
        items.filter_map(Json::object)
    }

    pub(crate) fn to_map(self) -> Map<String, Value> {
        self.to_map_without(&[])
    }

    /// For members that are written in later, such as the arguments.
    pub(crate) fn to_map_without(self, keys: &[&str]) -> Map<String, Value> {
        let mut map = Map::new();
        map.extend(
            self.members()
                .filter(|(key, _)| !keys.contains(key))
                .map(|(key, value)| (key.into(), value.to_value())),
        );
        map
    }
}
