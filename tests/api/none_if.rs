use riffer_runtime::{Recover, ToolParams};
use serde::{Deserialize, Deserializer};
use serde_json::json;

use crate::{error, read, recovered};

fn by_serde<'de, D: Deserializer<'de>, T: Deserialize<'de>>(value: D) -> Result<T, D::Error> {
    T::deserialize(value)
}

#[derive(Debug, Default, PartialEq, ToolParams)]
#[riffer(none_if = ["", "null"])]
#[serde(default)]
struct Filter {
    query: String,
    label: Option<String>,
    #[riffer(none_if = ["any"], min = 1)]
    year: Option<u16>,
    #[riffer(none_if = [])]
    prefix: Option<String>,
    #[serde(deserialize_with = "by_serde")]
    page: Option<u8>,
    #[serde(deserialize_with = "by_serde")]
    note: String,
    tags: Option<Vec<Option<String>>>,
    next: Option<Box<Self>>,
}

#[test]
fn listed_strings_are_none_at_any_level() {
    let json = r#"{"label": "null", "year": "any", "page": "", "next": ""}"#;
    for level in [Recover::Nothing, Recover::Arrays, Recover::Lossless] {
        let notes = ["label", "year", "page", "next"]
            .map(|field| format!("none_if at {field}"))
            .to_vec();
        assert_eq!(recovered::<Filter>(level, json), (Filter::default(), notes));
    }
}

#[test]
fn other_strings_and_other_places_are_left_alone() {
    let filter = read::<Filter>(
        r#"{"query": "null", "label": "NULL", "prefix": "", "note": "null", "tags": [""]}"#,
    );
    let label = Some("NULL".into());
    let prefix = Some(String::new());
    let tags = Some(vec![Some(String::new())]);
    assert_eq!(
        filter,
        Filter {
            query: "null".into(),
            label,
            prefix,
            note: "null".into(),
            tags,
            ..Filter::default()
        }
    );
    assert!(error::<Filter>(r#"{"year": ""}"#).starts_with("year: expected integer, got string"));
}

#[test]
fn on_a_field_that_serde_reads_and_on_a_variant() {
    #[derive(Debug, PartialEq, ToolParams)]
    enum Step {
        #[riffer(none_if = ["-"])]
        Go {
            to: Option<String>,
            #[riffer(serde, none_if = ["n/a"])]
            via: Option<std::net::IpAddr>,
        },
    }
    assert_eq!(
        read::<Step>(r#"{"Go": {"to": "-", "via": "n/a"}}"#),
        Step::Go {
            to: None,
            via: None
        }
    );
}

#[test]
fn a_type_that_holds_itself_under_such_a_rule_has_a_finite_schema() {
    #[derive(Debug, PartialEq, ToolParams)]
    struct Link {
        #[riffer(empty_as_none)]
        next: Option<Box<Self>>,
    }
    assert_eq!(
        Link::schema()["$defs"]["Link"]["properties"]["next"],
        json!({"$ref": "#/$defs/Link"})
    );
    assert_eq!(
        Filter::schema()["properties"]["next"],
        json!({"$ref": "#/$defs/Filter"})
    );
}

#[test]
fn only_a_helper_makes_null_clear_and_a_listed_string_never_does() {
    fn present<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Option<u8>>, D::Error> {
        Option::deserialize(value).map(Some)
    }
    #[derive(Debug, PartialEq, Deserialize, ToolParams)]
    #[riffer(none_if = [""])]
    struct Update {
        bare: Option<Option<u8>>,
        #[serde(default, deserialize_with = "present")]
        patch: Option<Option<u8>>,
    }
    let nulls = r#"{"bare": null, "patch": null}"#;
    assert_eq!(
        read::<Update>(nulls),
        Update {
            bare: None,
            patch: Some(None)
        }
    );
    assert_eq!(read::<Update>(nulls), serde_json::from_str(nulls).unwrap());
    assert_eq!(
        read::<Update>(r#"{"bare": "", "patch": ""}"#),
        Update {
            bare: None,
            patch: None
        }
    );
}
