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
    Items(Vec<Node<'a>>),
    Members(Vec<(Cow<'a, str>, Node<'a>)>),
}

/// The text without the white space around it, if it is one JSON value.
pub(crate) fn validate(text: &str) -> serde_json::Result<&str> {
    serde_json::from_str(text).map(RawValue::get)
}

pub(crate) fn parse(text: &str) -> serde_json::Result<Node<'_>> {
    let build = |is_lenient| {
        let mut deserializer = serde_json::Deserializer::from_str(text);
        let root = Builder {
            rest: text,
            depth: 0,
            is_lenient,
        }
        .deserialize(&mut deserializer)?;
        deserializer.end().map(|()| root)
    };
    build(false).or_else(|_| build(true))
}

/// The length of the string that opens `text` with a quote of any kind, if it ends.
pub(crate) fn string_length(text: &str) -> Option<usize> {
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
    let mut quotes = memchr::memchr_iter(bytes[0], bytes).skip(1);
    Some(quotes.find(|end| !is_escaped(*end))? + 1)
}

/// Keeps pace with serde_json, which does not tell where a value starts and ends.
struct Builder<'a> {
    rest: &'a str,
    depth: usize,
    /// Whether to take half a surrogate pair. serde_json does so only in a raw value or in bytes, which is slower.
    is_lenient: bool,
}

impl<'a> DeserializeSeed<'a> for &mut Builder<'a> {
    type Value = Node<'a>;

    #[inline(always)]
    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<Node<'a>, D::Error> {
        let gap = self
            .rest
            .bytes()
            .take_while(|byte| matches!(byte, b',' | b':' | ..=b' '));
        let start = &self.rest[gap.count()..];
        self.rest = start;
        let contents = match start.as_bytes() {
            [b'"', ..] if !self.is_lenient => deserializer.deserialize_str(&mut *self)?,
            [b'{' | b'[', ..] if self.depth < MAX_DEPTH => {
                let mut inner = Builder {
                    rest: &start[1..],
                    depth: self.depth + 1,
                    ..*self
                };
                let contents = deserializer.deserialize_any(&mut inner)?;
                self.rest = &inner.rest.trim_ascii_start()[1..];
                contents
            }
            _ => {
                let raw = <&RawValue>::deserialize(deserializer)?.get();
                self.rest = &start[raw.len()..];
                if raw.starts_with('"') {
                    serde_json::Deserializer::from_str(raw)
                        .deserialize_bytes(&mut *self)
                        .map_err(D::Error::custom)?
                } else {
                    Contents::None
                }
            }
        };
        let raw = &start[..start.len() - self.rest.len()];
        Ok(Node { raw, contents })
    }
}

impl<'a> Visitor<'a> for &mut Builder<'a> {
    type Value = Contents<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut access: A) -> Result<Contents<'a>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(&mut *self)? {
            items.push(item);
        }
        Ok(Contents::Items(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut access: A) -> Result<Contents<'a>, A::Error> {
        let mut members = Vec::with_capacity(4);
        let depth = self.depth;
        while let Some(Node {
            contents: Contents::String(key),
            ..
        }) = access.next_key_seed(&mut *self)?
        {
            self.depth = if ARGUMENT_KEYS.contains(&&*key) {
                MAX_DEPTH
            } else {
                depth
            };
            members.push((key, access.next_value_seed(&mut *self)?));
        }
        Ok(Contents::Members(members))
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Contents<'a>, E> {
        self.rest = &self.rest[text.len() + 2..];
        Ok(Contents::String(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Contents<'a>, E> {
        self.rest = &self.rest[string_length(self.rest).unwrap_or_default()..];
        Ok(Contents::String(text.to_owned().into()))
    }

    /// Half a surrogate pair is three bytes that are each invalid.
    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Contents<'a>, E> {
        Ok(Contents::String(Cow::Owned(
            match String::from_utf8_lossy(bytes) {
                Cow::Borrowed(text) => text.into(),
                Cow::Owned(text) => text.replace("\u{fffd}\u{fffd}\u{fffd}", "\u{fffd}"),
            },
        )))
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

    pub(crate) fn items(&self) -> &[Node<'_>] {
        match &self.contents {
            Contents::Items(items) => items,
            _ => &[],
        }
    }

    pub(crate) fn members(&self) -> impl DoubleEndedIterator<Item = (&str, Json<'_>)> {
        let members = match &self.contents {
            Contents::Members(members) => members.as_slice(),
            _ => &[],
        };
        members.iter().map(|(key, value)| (&**key, value))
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
            Contents::Items(items) => items.iter().map(Self::to_value).collect(),
            Contents::Members(_) => self.to_object(&[]),
        }
    }

    /// An object, whatever this is, without the members under `keys`.
    pub(crate) fn to_object(&self, keys: &[&str]) -> Value {
        let kept = self.members().filter(|(key, _)| !keys.contains(key));
        kept.map(|(key, value)| (key, value.to_value())).collect()
    }
}
