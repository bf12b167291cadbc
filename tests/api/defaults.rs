//! What a schema says about defaults, and about the fields for which only leaving them out gives theirs.

#![expect(dead_code, reason = "most types here are only described")]

use std::sync::atomic::{AtomicU32, Ordering};

use riffer_runtime::{Provider, ToolParams};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value, json};

fn defaults<T: ToolParams>() -> Value {
    let schema = T::schema();
    let properties = schema["properties"].as_object().unwrap().iter();
    properties
        .filter_map(|(key, it)| Some((key.clone(), it.get("default")?.clone())))
        .collect::<Map<_, _>>()
        .into()
}

#[derive(Default, ToolParams)]
#[serde(rename_all = "kebab-case")]
enum Order {
    Oldest,
    #[default]
    NewestFirst,
}

#[test]
fn a_scalar_is_advertised_however_it_was_given() {
    const PAGE: u32 = 20;
    fn warm() -> f32 {
        0.7
    }
    #[derive(Default, ToolParams)]
    struct Port(u16);
    #[derive(Default, ToolParams)]
    #[serde(tag = "kind")]
    enum Scope {
        #[default]
        All,
    }
    #[derive(ToolParams)]
    struct Args {
        #[serde(default)]
        flag: bool,
        #[serde(default)]
        text: String,
        #[serde(default = "warm")]
        heat: f32,
        #[riffer(default = PAGE * 2)]
        page: u32,
        #[serde(default)]
        order: Order,
        #[riffer(default = Some(Box::new(Order::Oldest)))]
        then: Option<Box<Order>>,
        #[serde(default)]
        port: Port,
        #[serde(default)]
        scope: Scope,
        #[riffer(default = vec![Order::Oldest])]
        orders: Vec<Order>,
        #[serde(default)]
        none: Option<u8>,
        #[serde(default)]
        empty: Vec<u8>,
    }
    let expected = json!({
        "flag": false, "text": "", "heat": 0.7, "page": 40, "order": "newest-first", "then": "oldest", "port": 0,
        "scope": {"kind": "All"}, "orders": ["oldest"],
    });
    assert_eq!(defaults::<Args>(), expected);
}

#[test]
fn a_structs_default_is_advertised_on_each_field() {
    #[derive(ToolParams)]
    #[serde(default)]
    struct Args<T: Default> {
        limit: u8,
        name: Option<String>,
        item: T,
    }
    impl<T: Default> Default for Args<T> {
        fn default() -> Self {
            Self {
                limit: 9,
                name: Some("a".into()),
                item: T::default(),
            }
        }
    }
    assert_eq!(defaults::<Args<u8>>(), json!({"limit": 9, "name": "a"}));
}

#[test]
fn a_default_that_sending_would_not_give_is_not_advertised() {
    fn fresh() -> u32 {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        NEXT.fetch_add(1, Ordering::Relaxed)
    }
    fn millis<'de, D: Deserializer<'de>>(seconds: D) -> Result<u32, D::Error> {
        Ok(u32::deserialize(seconds)? * 1000)
    }
    #[derive(ToolParams)]
    struct Args {
        #[serde(default = "fresh")]
        id: u32,
        #[serde(deserialize_with = "millis")]
        #[riffer(default = 5 * 1000)]
        wait: u32,
        #[riffer(default = u64::MAX)]
        most: u64,
    }
    assert_eq!(defaults::<Args>(), json!({}));
    assert_eq!(
        Args::schema()["properties"]["most"]["description"],
        "default: 18446744073709551615"
    );
}

#[test]
fn a_field_that_null_clears_advertises_null_and_cannot_be_forced() {
    fn present<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Option<String>>, D::Error> {
        Option::deserialize(value).map(Some)
    }
    #[derive(ToolParams)]
    struct ThroughSerde {
        #[serde(default, deserialize_with = "present")]
        owner: Option<Option<String>>,
    }
    #[derive(Default, ToolParams)]
    #[serde(untagged)]
    enum Patch {
        #[default]
        #[serde(skip)]
        Keep,
        Set(String),
        Clear,
    }
    #[derive(ToolParams)]
    struct ThroughAnEnum {
        #[serde(default)]
        owner: Patch,
    }
    let refusals = [
        ThroughSerde::strict_schema(Provider::OpenAiChat),
        ThroughAnEnum::strict_schema(Provider::OpenAiChat),
    ];
    for (schema, strict) in [ThroughSerde::schema(), ThroughAnEnum::schema()]
        .into_iter()
        .zip(refusals)
    {
        assert_eq!(
            schema["properties"]["owner"],
            json!({"anyOf": [{"type": "string"}, {"type": "null"}]})
        );
        let refusal = strict.unwrap_err().to_string();
        assert!(
            refusal.contains("owner") && refusal.contains("`null` differs from leaving it out"),
            "{refusal}"
        );
    }
}

#[test]
fn a_lenient_option_is_no_patch() {
    fn lenient<'de, D: Deserializer<'de>>(value: D) -> Result<Option<u8>, D::Error> {
        Option::deserialize(value)
    }
    #[derive(ToolParams)]
    struct Args {
        #[serde(default, deserialize_with = "lenient")]
        limit: Option<u8>,
    }
    assert_eq!(
        Args::schema()["properties"]["limit"],
        json!({"type": "integer", "minimum": 0, "maximum": 255})
    );
    assert_eq!(
        Args::strict_schema(Provider::OpenAiChat).unwrap()["required"],
        json!(["limit"])
    );
}

#[test]
fn a_packed_newtype_still_derives() {
    #[derive(Clone, Copy, Debug, PartialEq, ToolParams)]
    #[repr(C, packed)]
    struct Id(u32);
    assert_eq!(Id::from_json("7").unwrap(), Id(7));
}
