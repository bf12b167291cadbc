//! The tool calls, declared once for each way of reading it.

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
                pub weight: f64,
                pub tags: Vec<String>,
            }

            #[$derive]
            #[derive(Serialize)]
            #[serde(rename_all = "snake_case")]
            pub enum Mode {
                Append,
                Replace,
            }

            #[$derive]
            #[derive(Serialize)]
            pub struct Edit {
                pub path: String,
                pub line: u32,
                pub text: String,
                pub replace: bool,
            }

            #[$derive]
            #[derive(Serialize)]
            pub struct Write {
                pub path: String,
                pub content: String,
            }

            #[$derive]
            #[derive(Serialize)]
            pub struct Route {
                pub name: String,
                pub points: Vec<[f64; 2]>,
            }

            #[$derive]
            #[derive(Serialize)]
            pub struct Settings {
                pub repository_full_name: String,
                pub include_closed_issues: bool,
                pub maximum_result_count: u32,
                pub sort_descending_by_date: bool,
                pub assignee_user_login: String,
                pub minimum_comments: u32,
            }

            #[$derive]
            #[derive(Serialize)]
            pub struct Query {
                pub query: String,
                pub author: Option<String>,
                pub since: Option<String>,
                pub tags: Option<Vec<String>>,
                pub limit: Option<u32>,
                pub offset: Option<u32>,
                pub mode: Option<Mode>,
                pub exact: Option<bool>,
            }
        }
    };
}

call!(plain, #[derive(Deserialize, ToolParams)]);
call!(all_errors, #[derive(eserde::Deserialize)]);
call!(lenient, #[derive(Deserialize)], #[serde(deserialize_with = "string_or_array")]);

macro_rules! calls {
    ($($call:ident)*) => {$(
        impl crate::contenders::Call for plain::$call {
            type AllErrors = all_errors::$call;
            type Lenient = lenient::$call;
        }
    )*};
}

calls!(Note Edit Write Route Settings Query);

/// What servers write by hand today.
fn string_or_array<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<lenient::Part>, D::Error> {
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
