//! Looks into JSON without parsing the values in it, which would lose their repeated keys and their digits.
//!
//! Python writes `NaN` and `Infinity`, and reads them too. They are no JSON, but are let through here, so that they
//! spoil only the value that holds them.

use std::fmt;

use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// The members of an object in their order, each value as a slice of the object's text.
#[derive(Default)]
pub struct Object<'a>(Vec<(String, &'a str)>);

impl<'a> Object<'a> {
    pub fn parse(json: &'a str) -> Option<Self> {
        serde_json::from_str(json).ok().or_else(|| {
            let masked = mask_non_finite(json)?;
            let Object(members) = serde_json::from_str(&masked).ok()?;
            let members = members
                .into_iter()
                .map(|(key, value)| (key, same_span(json, &masked, value)));
            Some(Self(members.collect()))
        })
    }

    /// Every value that `key` has.
    pub fn all(&self, key: &str) -> impl Iterator<Item = &'a str> {
        let members = self.0.iter().filter(move |(name, _)| name == key);
        members.map(|&(_, value)| value)
    }

    /// The last value of a repeated key, as most parsers take it.
    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.all(key).last()
    }

    /// Whether `key` has a value other than `null`.
    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| value != "null")
    }

    pub fn repeats(&self, key: &str) -> bool {
        self.all(key).count() > 1
    }

    /// `None` if the value is absent or no `T`.
    pub fn read<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_json::from_str(self.get(key)?).ok()
    }
}

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Object::default())
    }
}

impl<'de> Visitor<'de> for Object<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<String, &RawValue>()? {
            self.0.push((key, value.get()));
        }
        Ok(self)
    }
}

/// The items of an array, each as a slice of its text.
pub fn items(json: &str) -> Option<Vec<&str>> {
    strict_items(json).or_else(|| {
        let masked = mask_non_finite(json)?;
        let items = strict_items(&masked)?.into_iter();
        Some(items.map(|item| same_span(json, &masked, item)).collect())
    })
}

fn strict_items(json: &str) -> Option<Vec<&str>> {
    let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
    Some(items.into_iter().map(RawValue::get).collect())
}

/// `json` with an empty array of the same length for each `NaN` and `Infinity`, if it has any. It only serves to find
/// where values start and end, so it does not matter that strings change too.
fn mask_non_finite(json: &str) -> Option<String> {
    let masked = json
        .replace("-Infinity", "[       ]")
        .replace("Infinity", "[      ]")
        .replace("NaN", "[ ]");
    (masked != json).then_some(masked)
}

/// The slice of `json` that lies where `part` does in `masked`.
fn same_span<'a>(json: &'a str, masked: &str, part: &str) -> &'a str {
    &json[offset(part, masked.as_bytes())..][..part.len()]
}

fn offset(part: &str, whole: &[u8]) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// `text` with other JSON in place of some slices of it, and every other byte as it was.
pub fn splice(text: &[u8], mut edits: Vec<(&str, String)>) -> Vec<u8> {
    edits.sort_by_key(|(old, _)| old.as_ptr());
    let mut spliced = Vec::with_capacity(text.len());
    let mut copied = 0;
    for (old, new) in edits {
        let start = offset(old, text);
        spliced.extend_from_slice(&text[copied..start]);
        spliced.extend_from_slice(new.as_bytes());
        copied = start + old.len();
    }
    spliced.extend_from_slice(&text[copied..]);
    spliced
}
