//! The members of an object that a stream sends again and again, such as its usage.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::json::Json;

/// The latest value of each key, as JSON text, so that an event that repeats it costs little.
#[derive(Default)]
pub(crate) struct Members(BTreeMap<String, String>);

impl Members {
    /// `null` and `""` replace nothing.
    pub(crate) fn set(&mut self, key: &str, value: Json<'_>) {
        match (self.0.get_mut(key), value.raw) {
            (Some(_), "null" | "\"\"") => {}
            (Some(latest), json) => json.clone_into(latest),
            (None, json) => _ = self.0.insert(key.into(), json.into()),
        }
    }

    pub(crate) fn into_map(self) -> Map<String, Value> {
        let parse =
            |(key, json): (_, String)| (key, serde_json::from_str(&json).unwrap_or_default());
        self.0.into_iter().map(parse).collect()
    }
}
