//! Looks into JSON without making a `Value` of it, which would lose the arguments' digits and repeated keys.

mod document;

use serde_json::value::RawValue;
use serde_json::{Map, Value};

pub(crate) use document::{Document, Tables};

/// One value of a document.
#[derive(Clone, Copy)]
pub(crate) struct Json<'a> {
    document: &'a Document<'a>,
    node: u32,
}

/// An object, or by default an empty one. A getter takes `null`, and a value of another type, for an absent one.
#[derive(Clone, Copy, Default)]
pub(crate) struct Object<'a>(Option<Json<'a>>);

/// The text without the white space around it, if it is one JSON value.
pub(crate) fn validate(text: &str) -> serde_json::Result<&str> {
    serde_json::from_str(text).map(RawValue::get)
}

impl<'a> Json<'a> {
    fn node(self) -> &'a document::Node {
        &self.document.tables.nodes[self.node as usize]
    }

    /// The value as it is written.
    pub(crate) fn raw(self) -> &'a str {
        &self.document.text[self.node().start as usize..self.node().end as usize]
    }

    fn first_byte(self) -> u8 {
        self.document.text.as_bytes()[self.node().start as usize]
    }

    pub(crate) fn is_null(self) -> bool {
        self.first_byte() == b'n'
    }

    /// Half a surrogate pair becomes U+FFFD.
    #[inline(always)]
    pub(crate) fn string(self) -> Option<&'a str> {
        let node = self.node();
        match self.document.tables.decoded.get(node.decoded as usize) {
            Some(decoded) => self.document.tables.unescaped.get(decoded.range.clone()),
            None if self.first_byte() == b'"' => self
                .document
                .text
                .get(node.start as usize + 1..node.end as usize - 1),
            None => None,
        }
    }

    /// Whether this is a string with half a surrogate pair.
    pub(crate) fn is_lossy(self) -> bool {
        self.document
            .tables
            .decoded
            .get(self.node().decoded as usize)
            .is_some_and(|decoded| decoded.is_lossy)
    }

    pub(crate) fn object(self) -> Option<Object<'a>> {
        (self.first_byte() == b'{').then_some(Object(Some(self)))
    }

    /// Nothing, if this is no array.
    pub(crate) fn items(self) -> Children<'a> {
        Children::of(Some(self).filter(|json| json.first_byte() == b'['))
    }

    /// What a `Value` cannot hold, such as `1e400`, becomes `null`.
    pub(crate) fn to_value(self) -> Value {
        match self.string() {
            Some(text) => text.into(),
            None => serde_json::from_str(self.raw()).unwrap_or_default(),
        }
    }
}

/// An array's items, or an object's keys and values in turn.
pub(crate) struct Children<'a> {
    next: Option<Json<'a>>,
    end: u32,
}

impl<'a> Children<'a> {
    fn of(parent: Option<Json<'a>>) -> Self {
        let next = parent.map(|parent| Json {
            node: parent.node + 1,
            ..parent
        });
        Self {
            next,
            end: parent.map_or(0, |parent| parent.node().next),
        }
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = Json<'a>;

    fn next(&mut self) -> Option<Json<'a>> {
        let child = self.next.filter(|child| child.node < self.end)?;
        self.next = Some(Json {
            node: child.node().next,
            ..child
        });
        Some(child)
    }
}

impl<'a> Object<'a> {
    pub(crate) fn members(&self) -> impl Iterator<Item = (&'a str, Json<'a>)> + use<'a> {
        let mut children = Children::of(self.0);
        std::iter::from_fn(move || Some((children.next()?.string()?, children.next()?)))
    }

    /// Of a key that is repeated, the last value.
    #[inline]
    fn find(&self, key: &str) -> Option<Json<'a>> {
        let object = self.0?;
        let nodes = &object.document.tables.nodes;
        let mut found = None;
        let mut name = object.node + 1;
        while name < object.node().next {
            // Most keys differ in length, which is known without looking at them.
            let node = &nodes[name as usize];
            let may_match =
                (node.end - node.start) as usize == key.len() + 2 || node.decoded != u32::MAX;
            if may_match
                && (Json {
                    node: name,
                    ..object
                })
                .string()
                    == Some(key)
            {
                found = Some(Json {
                    node: name + 1,
                    ..object
                });
            }
            name = nodes[name as usize + 1].next;
        }
        found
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
        self.find(key)
            .map_or(Children::of(None), Json::items)
            .filter_map(Json::object)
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
