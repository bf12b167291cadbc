//! Looks into JSON without making a `Value` of it, which would lose the arguments' digits and repeated keys.
//!
//! serde_json parses the text once, into a tree in which every value knows how it was written.

use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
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
    /// An array's items, or an object's keys and values in turn.
    Children(Vec<Node<'a>>),
    /// A string that has escapes, without them.
    Unescaped(Box<str>),
}

/// The text without the white space around it, if it is one JSON value.
pub(crate) fn validate(text: &str) -> serde_json::Result<&str> {
    serde_json::from_str(text).map(RawValue::get)
}

pub(crate) fn parse(text: &str) -> serde_json::Result<Node<'_>> {
    let mut deserializer = serde_json::Deserializer::from_str(text);
    let root = Builder {
        rest: text,
        depth: 0,
    }
    .deserialize(&mut deserializer)?;
    deserializer.end().map(|()| root)
}

/// Keeps pace with serde_json, which does not tell where an object or array starts and ends.
struct Builder<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> DeserializeSeed<'a> for &mut Builder<'a> {
    type Value = Node<'a>;

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<Node<'a>, D::Error> {
        let start = self
            .rest
            .trim_start_matches([',', ':', ' ', '\t', '\n', '\r']);
        let mut contents = Contents::None;
        if self.depth < MAX_DEPTH && start.starts_with(['{', '[']) {
            let mut inner = Builder {
                rest: &start[1..],
                depth: self.depth + 1,
            };
            contents = deserializer.deserialize_any(&mut inner)?;
            self.rest = &inner.rest.trim_ascii_start()[1..];
        } else {
            let raw = <&RawValue>::deserialize(deserializer)?.get();
            self.rest = &start[raw.len()..];
            if raw.starts_with('"') && raw.contains('\\') {
                let unescaped =
                    serde_json::Deserializer::from_str(raw).deserialize_bytes(&mut *self);
                contents = unescaped.map_err(serde::de::Error::custom)?;
            }
        }
        let raw = &start[..start.len() - self.rest.len()];
        Ok(Node { raw, contents })
    }
}

impl<'a> Visitor<'a> for &mut Builder<'a> {
    type Value = Contents<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or array")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Contents<'a>, A::Error> {
        let mut nodes = Vec::new();
        while let Some(item) = items.next_element_seed(&mut *self)? {
            nodes.push(item);
        }
        Ok(Contents::Children(nodes))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<Contents<'a>, A::Error> {
        let mut nodes = Vec::new();
        let depth = self.depth;
        while let Some(key) = members.next_key_seed(&mut *self)? {
            let holds_arguments = key.as_str().is_some_and(|key| ARGUMENT_KEYS.contains(&key));
            self.depth = if holds_arguments { MAX_DEPTH } else { depth };
            nodes.extend([key, members.next_value_seed(&mut *self)?]);
        }
        Ok(Contents::Children(nodes))
    }

    /// In bytes, serde_json allows half a surrogate pair. That is three bytes which are each invalid.
    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Contents<'a>, E> {
        Ok(Contents::Unescaped(match str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => String::from_utf8_lossy(bytes)
                .replace("\u{fffd}\u{fffd}\u{fffd}", "\u{fffd}")
                .into(),
        }))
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
            Contents::Unescaped(text) => Some(text),
            _ => self.raw.strip_prefix('"')?.strip_suffix('"'),
        }
    }

    /// None, unless the value opens with `bracket`.
    fn children(&self, bracket: char) -> &[Node<'_>] {
        match &self.contents {
            Contents::Children(nodes) if self.raw.starts_with(bracket) => nodes,
            _ => &[],
        }
    }

    pub(crate) fn items(&self) -> &[Node<'_>] {
        self.children('[')
    }

    pub(crate) fn members(&self) -> impl DoubleEndedIterator<Item = (&str, Json<'_>)> {
        let (pairs, _) = self.children('{').as_chunks();
        pairs
            .iter()
            .filter_map(|[key, value]| Some((key.as_str()?, value)))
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
        match self.as_str() {
            Some(text) => text.into(),
            None => serde_json::from_str(self.raw).unwrap_or_default(),
        }
    }

    /// An object, whatever this is, without the members under `keys`.
    pub(crate) fn to_object(&self, keys: &[&str]) -> Value {
        let kept = self.members().filter(|(key, _)| !keys.contains(key));
        kept.map(|(key, value)| (key, value.to_value())).collect()
    }
}
