//! Looks into a message without parsing the values in it, which would lose their repeated keys and digits.

use std::collections::BTreeMap;

use riffer_runtime::serde_json::{self, value::RawValue};

/// One JSON value, as it is written.
#[derive(Clone, Copy)]
pub struct Raw<'a>(pub &'a str);

/// The members of one object.
pub struct Object<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Raw<'a> {
    pub fn object(self) -> Option<Object<'a>> {
        serde_json::from_str(self.0).ok().map(Object)
    }

    pub fn items(self) -> Option<Vec<Self>> {
        let items: Vec<&RawValue> = serde_json::from_str(self.0).ok()?;
        Some(items.into_iter().map(|item| Self(item.get())).collect())
    }

    pub fn string(self) -> Option<String> {
        serde_json::from_str(self.0).ok()
    }

    /// Where this value starts in the text that it was taken from.
    pub fn offset_in(self, text: &[u8]) -> usize {
        self.0.as_ptr().addr() - text.as_ptr().addr()
    }
}

impl<'a> Object<'a> {
    pub fn get(&self, key: &str) -> Option<Raw<'a>> {
        self.0.get(key).map(|value| Raw(value.get()))
    }

    pub fn string(&self, key: &str) -> Option<String> {
        self.get(key)?.string()
    }
}
