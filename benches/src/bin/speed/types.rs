//! One tool call, declared once for each way of reading it.

use std::fmt;

use riffer_runtime::ToolParams;
use serde::de::{self, Deserializer, SeqAccess, Visitor, value::SeqAccessDeserializer};
use serde::{Deserialize, Serialize};

macro_rules! call {
    ($module:ident, #[$derive:meta] $(, #[$on_parts:meta])?) => {
        pub mod $module {
            use super::*;

            #[$derive]
            #[derive(Serialize)]
            pub struct Note {
                pub title: String,
                pub body: Option<String>,
                $(#[$on_parts])?
                pub parts: Vec<Part>,
                pub limit: Option<u32>,
                pub mode: Mode,
            }

            #[$derive]
            #[derive(Serialize)]
            pub struct Part {
                pub id: u32,
                pub label: String,
                pub done: bool,
                pub weight: i64,
                pub tags: Vec<String>,
            }

            #[$derive]
            #[derive(Serialize)]
            #[serde(rename_all = "snake_case")]
            pub enum Mode {
                Append,
                Replace,
            }
        }
    };
}

call!(plain, #[derive(Deserialize, ToolParams)]);
call!(all_errors, #[derive(eserde::Deserialize)]);
call!(lenient, #[derive(Deserialize)], #[serde(deserialize_with = "string_or_array")]);

/// What servers write by hand today.
fn string_or_array<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<lenient::Part>, D::Error> {
    struct Parts;

    impl<'de> Visitor<'de> for Parts {
        type Value = Vec<lenient::Part>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an array, or a string that holds one")
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
            serde_json::from_str(text).map_err(E::custom)
        }

        fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
            Vec::deserialize(SeqAccessDeserializer::new(items))
        }
    }

    deserializer.deserialize_any(Parts)
}
