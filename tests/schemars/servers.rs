//! Arguments in the ways that servers write them, compared with what schemars makes of them.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use riffer_runtime::{IssueKind, ToolParams};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::compare::assert_nothing_is_lost;

macro_rules! arguments {
    ($($item:item)*) => { $(#[derive(Deserialize, Serialize, JsonSchema, ToolParams)] $item)* };
}

const MOST: usize = 50;
const ABOUT_QUERY: &str = "What to look for.";

fn lenient<'de, D: Deserializer<'de>, T: Deserialize<'de>>(value: D) -> Result<T, D::Error> {
    T::deserialize(value)
}

fn twenty() -> u32 {
    20
}

fn languages() -> Vec<String> {
    vec!["en".into()]
}

fn number_or_digits(_: &mut SchemaGenerator) -> Schema {
    json_schema!({"type": ["integer", "string"], "pattern": "^[0-9]+$", "minimum": 1})
}

fn list_of_places(generator: &mut SchemaGenerator) -> Schema {
    json_schema!({"type": "array", "items": generator.subschema_for::<Place>()})
}

/// A place that only serde and schemars know.
#[derive(Deserialize, Serialize, JsonSchema)]
struct Place {
    /// Its name.
    #[schemars(length(min = 1))]
    name: String,
    within: Option<Box<Place>>,
}

arguments! {
    #[derive(Default)]
    #[serde(rename_all = "snake_case")]
    #[schemars(description = "How to sort.")]
    enum Order {
        #[default]
        #[schemars(description = "Best match first.")]
        Relevance,
        /// Latest first.
        Newest,
        Oldest,
        #[schemars(skip)]
        Random,
    }

    /// Pages through results.
    struct Paging {
        #[serde(default = "twenty", deserialize_with = "lenient")]
        #[schemars(description = "Results on a page.", range(min = 1, max = MOST))]
        per_page: u32,
        #[serde(default, deserialize_with = "lenient", skip_serializing_if = "Option::is_none")]
        #[schemars(range(min = 1))]
        page: Option<u64>,
    }

    struct Tenant {
        tenant: Option<String>,
    }

    #[serde(rename_all = "camelCase")]
    struct Search {
        /// Outdated.
        #[schemars(description = ABOUT_QUERY, length(min = 1, max = 2 * MOST), example = &"rust", example = "two words")]
        query: String,
        #[schemars(description = format!("At most {MOST}."), length(max = "MOST"), inner(length(equal = 2), pattern("^[a-z]+$")))]
        #[serde(default = "languages")]
        languages: Vec<String>,
        #[serde(default)]
        sort_by: Order,
        /// Breaks ties.
        #[serde(default, deserialize_with = "lenient")]
        then_by: Option<Order>,
        #[serde(default, deserialize_with = "lenient")]
        exact: bool,
        #[schemars(range(min = 0.0, max = 1.0), default = "twenty")]
        threshold: Option<f32>,
        #[serde(flatten)]
        paging: Paging,
        #[serde(flatten)]
        #[schemars(skip)]
        tenant: Tenant,
        #[schemars(skip)]
        trace: Option<String>,
    }

    #[schemars(description = "Invites someone.", example = serde_json::json!({"to": "a@example.com"}), extend("type" = "object"))]
    struct Invite {
        #[schemars(email, required)]
        to: Option<String>,
        #[schemars(url, contains(pattern = "example.com"))]
        link: Option<String>,
        #[schemars(regex(pattern = r"^(?!-)\w+$"))]
        handle: Handle,
        #[validate(length(min = 1, max = MOST))]
        #[schemars(length(min = 2))]
        #[serde(default)]
        roles: BTreeSet<String>,
        #[garde(range(min = 1, max = 30))]
        days: u8,
        #[schemars(extend("enum" = ["en", "de"], "default" = "en"))]
        language: Option<String>,
        /// How to list them.
        #[schemars(with = "Option<Order>")]
        order: Option<String>,
        #[schemars(with = "BTreeMap<String, f64>")]
        weights: Value,
    }

    /// A user's name.
    #[schemars(inline)]
    struct Handle(#[schemars(length(max = 20))] String);

    struct Locate {
        #[serde(deserialize_with = "lenient")]
        #[schemars(schema_with = "number_or_digits", description = "The issue.")]
        issue: u64,
        #[serde(deserialize_with = "lenient")]
        from: Place,
        #[riffer(serde)]
        to: Option<Place>,
        #[schemars(schema_with = "list_of_places")]
        via: Value,
        #[riffer(serde)]
        host: IpAddr,
        #[serde(default, deserialize_with = "lenient")]
        handles: Option<Vec<Handle>>,
    }

    /// Changes a note.
    #[serde(tag = "action", rename_all = "snake_case")]
    #[schemars(extend("type" = "object"))]
    enum Edit {
        #[schemars(description = "Adds text.")]
        Append {
            #[schemars(description = "What to add.", length(min = 1))]
            text: String,
        },
        /// Empties it.
        Clear,
        #[schemars(skip)]
        Corrupt { seed: u8 },
    }

    #[serde(untagged)]
    enum Selector {
        #[schemars(description = "By number.")]
        Id(#[schemars(range(min = 1))] u32),
        #[schemars(with = "IpAddr")]
        Host(String),
    }

    enum Shape {
        #[schemars(description = "A circle.")]
        Circle { #[schemars(range(min = 0))] radius: f64 },
        /// Nothing.
        Empty,
    }

    #[schemars(bound = "T: JsonSchema")]
    struct Batch<T> {
        #[schemars(length(min = 1), description = "In order.")]
        items: Vec<T>,
        #[schemars(with = "Vec<T>")]
        undo: Value,
        #[schemars(description = "Runs afterwards.")]
        then: Option<Box<Batch<T>>>,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Settings {
        #[schemars(description = "Whether to wrap.")]
        wrap: bool,
        order: Order,
        name: String,
    }
}

#[test]
fn no_description_type_bound_default_or_property_is_lost() {
    assert_nothing_is_lost::<Search>();
    assert_nothing_is_lost::<Invite>();
    assert_nothing_is_lost::<Locate>();
    assert_nothing_is_lost::<Edit>();
    assert_nothing_is_lost::<Settings>();
    assert_nothing_is_lost::<Batch<Edit>>();
    assert_nothing_is_lost::<Batch<Selector>>();
    assert_nothing_is_lost::<Batch<Shape>>();
}

#[test]
#[should_panic(expected = "lost at `.count`: maximum 9")]
fn the_comparison_notices_a_loss() {
    arguments! {
        struct Transformed {
            #[schemars(transform = |schema: &mut Schema| drop(schema.insert("maximum".into(), 9.into())))]
            count: u32,
        }
    }
    assert_nothing_is_lost::<Transformed>();
}

#[test]
fn what_is_advertised_is_enforced() {
    let json = r#"{"query": "", "per_page": 999, "sortBy": "random", "languages": ["abc", "DE"]}"#;
    let error = Search::from_json(json).err().unwrap();
    let messages: Vec<_> = error.issues().iter().map(ToString::to_string).collect();
    assert_eq!(
        messages,
        [
            "query: expected at least 1 character, got 0",
            "per_page: expected at most 50",
            r#"sortBy: expected one of "relevance", "newest", "oldest""#,
            "languages[0]: expected at most 2 characters, got 3",
            "languages[1]: expected a string matching ^[a-z]+$",
        ]
    );
}

#[test]
fn what_is_hidden_cannot_be_set() {
    for key in ["trace", "tenant"] {
        let arguments = serde_json::json!({"query": "a", key: "x"});
        let error = Search::from_value(&arguments).err().unwrap();
        assert_eq!(error.issues()[0].kind(), IssueKind::UnknownField);
        assert_eq!(error.feedback_with_signature().matches(key).count(), 1);
    }
    let search = Search::from_json(r#"{"query": "a"}"#).unwrap();
    assert_eq!((search.trace, search.tenant.tenant), (None, None));
}
