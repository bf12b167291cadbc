//! Merges a choice of objects into one object, since providers refuse `anyOf` as a tool's root.
//!
//! The object has the properties of all. Which of them go together is for the caller to say in words.

use super::plain::Schema;
use crate::support::name_table::NameTable;

/// One object's schema for a key, and the position of that object.
pub(crate) type Declaration<'a> = (&'a Schema, usize);

/// `join` makes one schema of a key's declarations. A key stays required if every object requires it.
pub(crate) fn merge(objects: &[&Schema], join: impl Fn(&[Declaration<'_>]) -> Schema) -> Schema {
    let mut keys = NameTable::default();
    let mut declarations = Vec::new();
    let mut required = objects.first().map_or(Vec::new(), |it| it.required.clone());
    for (position, object) in objects.iter().enumerate() {
        for (key, property) in &object.properties {
            match keys.insert(key) {
                (_, true) => declarations.push((key, vec![(property, position)])),
                (number, false) => declarations[number].1.push((property, position)),
            }
        }
        let own = object.required_keys();
        required.retain(|key| own.contains(key));
    }
    let properties = declarations.into_iter();
    let properties = properties.map(|(key, declared)| (key.clone(), join(&declared)));
    Schema::object(properties.collect(), required)
}

/// How to write each property of an object, with whether it is required: `op: "put"`, `path`, `force (optional)`.
pub(crate) fn usage(object: &Schema) -> Vec<(&str, bool, String)> {
    let required = object.required_keys();
    let properties = object.properties.iter().map(|(key, property)| {
        let mut words = key.clone();
        if let [only] = property.values() {
            words += &format!(": {only}");
        }
        if !required.contains(key) {
            words += " (optional)";
        }
        (key.as_str(), required.contains(key), words)
    });
    properties.collect()
}
