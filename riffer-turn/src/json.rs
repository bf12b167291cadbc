//! Looks into JSON without making a `Value` of it, which would lose the arguments' digits and repeated keys.
//!
//! serde_json parses the text once, into a tree in which every value knows how it was written.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

/// Where the APIs keep a call's arguments. Those may be large, and are only passed on, so they are not taken apart.
pub(crate) const ARGUMENT_KEYS: [&str; 4] = ["arguments", "args", "input", "parameters"];
/// No reader looks deeper.
const MAX_DEPTH: usize = 12;

/// One value of a tree. As with `Value`, a member that is not there is `null`.
pub(crate) type Json<'a> = &'a Node<'a>;

pub(crate) static NULL: Node<'_> = Node {
    raw: "null",
    contents: Contents::None,
};

pub(crate) struct Node<'a> {
    /// The value as it is written.
    pub(crate) raw: &'a str,
    contents: Contents<'a>,
}

enum Contents<'a> {
    None,
    String(Cow<'a, str>),
    /// An array's items, or an object's keys and values by turns.
    Children(Vec<Node<'a>>),
}

/// The text without the white space around it, if it is one JSON value.
pub(crate) fn validate(text: &str) -> serde_json::Result<&str> {
    serde_json::from_str(text).map(RawValue::get)
}

pub(crate) fn parse(text: &str) -> serde_json::Result<Node<'_>> {
    let build = |is_lenient| {
        let mut deserializer = serde_json::Deserializer::from_str(text);
        let mut builder = Builder {
            rest: text,
            nodes: Vec::with_capacity(16),
            depth: 0,
            is_lenient,
        };
        builder.deserialize(&mut deserializer)?;
        deserializer.end().map(|()| builder.nodes.remove(0))
    };
    build(false).or_else(|_| build(true))
}

/// Whether no more than `depth` arrays and objects lie inside each other.
pub(crate) fn is_within(value: &Value, depth: usize) -> bool {
    let fits = |inner| is_within(inner, depth - 1);
    match value {
        Value::Array(items) => depth > 0 && items.iter().all(fits),
        Value::Object(members) => depth > 0 && members.values().all(fits),
        _ => true,
    }
}

/// The length of the string that opens `text` with a quote of any kind, if it ends.
pub(crate) fn string_length(text: &str) -> Option<usize> {
    string_end(text, 1)
}

/// The same for a string whose closing quote is known not to stand before `from`.
fn string_end(text: &str, from: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let is_escaped = |end: usize| {
        bytes[..end]
            .iter()
            .rev()
            .take_while(|byte| **byte == b'\\')
            .count()
            % 2
            == 1
    };
    let end = (from..bytes.len()).find(|&end| bytes[end] == bytes[0] && !is_escaped(end))?;
    Some(end + 1)
}

/// Keeps pace with serde_json, which does not tell where a value starts and ends.
struct Builder<'a> {
    rest: &'a str,
    /// The finished children of the containers that are still open.
    nodes: Vec<Node<'a>>,
    depth: usize,
    /// Whether to take half a surrogate pair. serde_json does so only in a raw value or in bytes, which is slower.
    is_lenient: bool,
}

impl<'a> Builder<'a> {
    /// Adds the value in the next `length` bytes.
    #[inline(always)]
    fn push(&mut self, length: usize, contents: Contents<'a>) {
        let (raw, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.nodes.push(Node { raw, contents });
    }
}

impl<'a> DeserializeSeed<'a> for &mut Builder<'a> {
    type Value = ();

    #[inline(always)]
    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<(), D::Error> {
        let gap = self
            .rest
            .bytes()
            .take_while(|byte| matches!(byte, b',' | b':' | ..=b' '));
        let start = &self.rest[gap.count()..];
        self.rest = start;
        match start.as_bytes() {
            [b'"', ..] if !self.is_lenient => deserializer.deserialize_str(self)?,
            [b'{' | b'[', ..] if self.depth < MAX_DEPTH => {
                let (first, depth) = (self.nodes.len(), self.depth);
                self.rest = &start[1..];
                self.depth += 1;
                deserializer.deserialize_any(&mut *self)?;
                let length = start.len() - self.rest.trim_ascii_start().len() + 1;
                let children = self.nodes.split_off(first);
                self.rest = start;
                self.depth = depth;
                self.push(length, Contents::Children(children));
            }
            _ => match <&RawValue>::deserialize(deserializer)?.get() {
                raw if raw.starts_with('"') => serde_json::Deserializer::from_str(raw)
                    .deserialize_bytes(self)
                    .map_err(D::Error::custom)?,
                raw => self.push(raw.len(), Contents::None),
            },
        }
        Ok(())
    }
}

impl<'a> Visitor<'a> for &mut Builder<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut access: A) -> Result<(), A::Error> {
        while access.next_element_seed(&mut *self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut access: A) -> Result<(), A::Error> {
        let depth = self.depth;
        while access.next_key_seed(&mut *self)?.is_some() {
            let key = self.nodes.last().and_then(Node::as_str).unwrap_or_default();
            self.depth = if ARGUMENT_KEYS.contains(&key) {
                MAX_DEPTH
            } else {
                depth
            };
            access.next_value_seed(&mut *self)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<(), E> {
        self.push(text.len() + 2, Contents::String(text.into()));
        Ok(())
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        // An escape is longer than what it stands for.
        let length = string_end(self.rest, text.len() + 1).unwrap_or_default();
        self.push(length, Contents::String(text.to_owned().into()));
        Ok(())
    }

    /// Half a surrogate pair is three bytes that are each invalid.
    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<(), E> {
        match String::from_utf8_lossy(bytes) {
            Cow::Borrowed(text) => self.visit_str(text),
            Cow::Owned(text) => {
                self.visit_str(&text.replace("\u{fffd}\u{fffd}\u{fffd}", "\u{fffd}"))
            }
        }
    }
}

impl Node<'_> {
    pub(crate) fn is_null(&self) -> bool {
        self.raw == "null"
    }

    pub(crate) fn is_object(&self) -> bool {
        self.raw.starts_with('{')
    }

    pub(crate) fn is_empty_object(&self) -> bool {
        self.is_object() && self.raw[1..].trim_ascii_start() == "}"
    }

    /// This value, or `other` in place of `null`.
    pub(crate) fn or<'a>(&'a self, other: Json<'a>) -> Json<'a> {
        if self.is_null() { other } else { self }
    }

    /// Half a surrogate pair becomes U+FFFD.
    pub(crate) fn as_str(&self) -> Option<&str> {
        match &self.contents {
            Contents::String(text) => Some(text),
            _ => None,
        }
    }

    /// The children of an array after `[`, or of an object after `{`.
    fn children(&self, bracket: char) -> &[Node<'_>] {
        match &self.contents {
            Contents::Children(children) if self.raw.starts_with(bracket) => children,
            _ => &[],
        }
    }

    pub(crate) fn items(&self) -> &[Node<'_>] {
        self.children('[')
    }

    pub(crate) fn members(&self) -> impl DoubleEndedIterator<Item = (&str, Json<'_>)> {
        let (members, _) = self.children('{').as_chunks();
        members
            .iter()
            .map(|[key, value]| (key.as_str().unwrap_or_default(), value))
    }

    /// Of a key that is repeated, the last value.
    pub(crate) fn get(&self, key: &str) -> Json<'_> {
        let found = self.members().rfind(|(name, _)| *name == key);
        found.map_or(&NULL, |(_, value)| value)
    }

    /// Whether the key is there, if only with `null`.
    pub(crate) fn has_key(&self, key: &str) -> bool {
        self.members().any(|(name, _)| name == key)
    }

    /// The string under `key`, or `""`.
    pub(crate) fn text(&self, key: &str) -> &str {
        self.get(key).as_str().unwrap_or_default()
    }

    /// Providers write `""` for what they do not have, so that is `None` too.
    pub(crate) fn string(&self, key: &str) -> Option<&str> {
        Some(self.text(key)).filter(|text| !text.is_empty())
    }

    pub(crate) fn is_true(&self, key: &str) -> bool {
        self.get(key).raw == "true"
    }

    /// The objects in the array under `key`.
    pub(crate) fn objects(&self, key: &str) -> impl Iterator<Item = Json<'_>> {
        self.get(key).items().iter().filter(|item| item.is_object())
    }

    /// What a `Value` cannot hold, such as `1e400`, becomes `null`.
    pub(crate) fn to_value(&self) -> Value {
        match &self.contents {
            Contents::None => serde_json::from_str(self.raw).unwrap_or_default(),
            Contents::String(text) => text.as_ref().into(),
            _ if self.is_object() => self.to_object(&[]),
            Contents::Children(items) => items.iter().map(Self::to_value).collect(),
        }
    }

    /// An object, whatever this is, without the members under `keys`.
    pub(crate) fn to_object(&self, keys: &[&str]) -> Value {
        let kept = self.members().filter(|(key, _)| !keys.contains(key));
        kept.map(|(key, value)| (key, value.to_value())).collect()
    }
}
