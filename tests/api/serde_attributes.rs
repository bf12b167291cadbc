//! A serde struct keeps its attributes and reads as serde reads it.

use std::fmt::Debug;
use std::marker::PhantomData;

use riffer_runtime::ToolParams;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};

use crate::error;

#[track_caller]
fn reads_like_serde<T: ToolParams + DeserializeOwned + PartialEq + Debug>(inputs: &[&str]) {
    for input in inputs {
        assert_eq!(
            T::from_json(input).unwrap(),
            serde_json::from_str::<T>(input).unwrap(),
            "{input}"
        );
    }
}

#[test]
fn names_defaults_and_skips() {
    struct NoParams;
    #[derive(Debug, PartialEq, Deserialize, Serialize, ToolParams)]
    #[serde(
        default,
        rename = "other",
        rename_all(serialize = "UPPERCASE", deserialize = "kebab-case"),
        bound = ""
    )]
    struct Call<T: Default> {
        #[serde(
            rename(serialize = "out"),
            alias = "n",
            skip_serializing_if = "Option::is_none"
        )]
        page_size: Option<u8>,
        #[serde(default = "seven")]
        depth: u8,
        #[serde(skip_deserializing)]
        cache: u8,
        #[serde(skip)]
        marker: PhantomData<T>,
    }
    impl<T: Default> Default for Call<T> {
        fn default() -> Self {
            Self {
                page_size: Some(1),
                depth: 2,
                cache: 3,
                marker: PhantomData,
            }
        }
    }
    impl Default for NoParams {
        fn default() -> Self {
            Self
        }
    }
    fn seven() -> u8 {
        7
    }
    reads_like_serde::<Call<()>>(&["{}", r#"{"page-size": null}"#, r#"{"n": 5, "depth": 6}"#]);
    assert_eq!(
        crate::error::<Call<()>>(r#"{"cache": 9}"#),
        r#"cache: unknown field, expected one of "page-size", "depth""#
    );
    assert_eq!(Call::<NoParams>::from_json("{}").unwrap().depth, 7);
}

#[test]
fn transparent_from_and_try_from() {
    #[derive(Debug, PartialEq, Deserialize, ToolParams)]
    #[serde(transparent)]
    struct Tags {
        items: Option<Vec<String>>,
        #[serde(skip)]
        seen: bool,
        #[serde(default)]
        uses: u8,
        marker: PhantomData<u8>,
    }
    #[derive(Debug, PartialEq, Deserialize, ToolParams)]
    #[serde(from = "Option<u8>")]
    struct Doubled(u16);
    impl From<Option<u8>> for Doubled {
        fn from(value: Option<u8>) -> Self {
            Self(2 * u16::from(value.unwrap_or(1)))
        }
    }
    #[derive(Debug, PartialEq, Deserialize, ToolParams)]
    #[serde(try_from = "u8")]
    struct Even(u8);
    impl TryFrom<u8> for Even {
        type Error = &'static str;
        fn try_from(value: u8) -> Result<Self, Self::Error> {
            if value.is_multiple_of(2) {
                Ok(Self(value))
            } else {
                Err("must be even")
            }
        }
    }
    #[derive(Debug, PartialEq, Deserialize, ToolParams)]
    struct Call {
        tags: Tags,
        doubled: Doubled,
        even: Even,
    }
    reads_like_serde::<Call>(&[
        r#"{"even": 2}"#,
        r#"{"tags": ["a"], "doubled": 200, "even": 0}"#,
    ]);
    assert_eq!(error::<Call>(r#"{"even": 1}"#), "even: must be even");
}

mod hex {
    use serde::{Deserialize, Deserializer, de::Error};

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
        u32::from_str_radix(<&str>::deserialize(deserializer)?, 16)
            .map_err(|_| D::Error::custom("expected hex digits"))
    }
}

#[test]
fn with_and_deserialize_with() {
    fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Option<u8>>, D::Error> {
        Option::deserialize(deserializer).map(Some)
    }
    #[derive(Debug, PartialEq, Deserialize, ToolParams)]
    struct Call {
        #[serde(with = "hex", default)]
        color: u32,
        #[serde(deserialize_with = "present", default)]
        owner: Option<Option<u8>>,
        paint: Option<Paint>,
    }
    #[derive(Debug, PartialEq, Deserialize, ToolParams)]
    enum Paint {
        #[serde(with = "hex")]
        Solid(u32),
    }
    reads_like_serde::<Call>(&[
        "{}",
        r#"{"color": "ff", "owner": null}"#,
        r#"{"owner": 1, "paint": {"Solid": "a"}}"#,
    ]);
    assert_eq!(Call::from_json(r#"{"color": null}"#).unwrap().color, 0);
    assert_eq!(
        error::<Call>(r#"{"color": "zz", "owner": "secret"}"#),
        "color: expected hex digits; owner: expected u8"
    );
}

#[test]
fn variant_attributes() {
    #[derive(Debug, PartialEq, Deserialize, ToolParams)]
    #[serde(tag = "op", rename_all = "snake_case", rename_all_fields = "camelCase")]
    enum Op {
        #[serde(alias = "mv")]
        MoveTo { new_path: String },
        #[serde(rename = "rm", rename_all = "UPPERCASE")]
        Remove { old_path: String },
        #[serde(skip)]
        _Internal(std::time::Instant),
        #[serde(other)]
        Unknown,
    }
    #[derive(Debug, PartialEq, Deserialize, ToolParams)]
    enum Model {
        Small,
        #[serde(untagged)]
        Named(String),
    }
    reads_like_serde::<Op>(&[
        r#"{"op": "mv", "newPath": "a"}"#,
        r#"{"OLD_PATH": "a", "op": "rm"}"#,
        r#"{"op": "__internal"}"#,
    ]);
    reads_like_serde::<Vec<Model>>(&[r#"["Small", "small"]"#]);
}

#[test]
fn an_associated_type_is_bounded_instead_of_its_owner() {
    #[derive(Debug, PartialEq, ToolParams)]
    struct Page<I: Iterator> {
        items: Vec<I::Item>,
    }
    assert_eq!(
        Page::<std::ops::Range<u8>>::from_json(r#"{"items": [1]}"#)
            .unwrap()
            .items,
        [1]
    );
}
