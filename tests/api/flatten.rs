use std::collections::BTreeMap;

use riffer_runtime::{Recover, ToolParams};

use crate::{error, read, recovered};

#[derive(Debug, PartialEq, ToolParams)]
#[riffer(check = Paging::fits)]
struct Paging {
    #[riffer(default = 10)]
    page_size: u8,
    #[serde(flatten)]
    order: Box<Order>,
}

impl Paging {
    fn fits(&self) -> Result<(), &'static str> {
        if self.page_size == 0 {
            Err("a page cannot be empty")
        } else {
            Ok(())
        }
    }
}

#[derive(Debug, PartialEq, ToolParams)]
#[riffer(recover = "lossless")]
struct Order {
    newest_first: Option<bool>,
}

#[derive(Debug, PartialEq, ToolParams)]
struct Search {
    query: String,
    #[serde(flatten)]
    paging: Paging,
    lang: Option<String>,
    #[serde(flatten)]
    filters: BTreeMap<String, Vec<u8>>,
    last: u8,
}

#[test]
fn flattened_structs_and_a_map_share_the_keys() {
    let search = read::<Search>(
        r#"{"year": "[1]", "last": 3, "newest_first": true, "lang": "nb", "page_size": 2, "query": "q"}"#,
    );
    let paging = Paging {
        page_size: 2,
        order: Box::new(Order {
            newest_first: Some(true),
        }),
    };
    let filters = [("year".into(), vec![1])].into();
    assert_eq!(
        search,
        Search {
            query: "q".into(),
            paging,
            lang: Some("nb".into()),
            filters,
            last: 3
        }
    );
}

#[test]
fn issues_of_all_parts_come_together() {
    assert_eq!(
        error::<Search>(r#"{"page_size": -1, "year": 1, "a": [], "a": []}"#),
        "page_size: expected at least 0; year: expected array, got integer; a: duplicate field; \
         query: missing required field; last: missing required field"
    );
    assert_eq!(
        error::<Search>(r#"{"query": "q", "last": 1, "page_size": 0}"#),
        "arguments: a page cannot be empty"
    );
}

#[test]
fn a_flattened_type_keeps_its_own_level() {
    let (search, recoveries) = recovered::<Search>(
        Recover::Nothing,
        r#"{"query": "q", "last": 1, "newestFirst": "true"}"#,
    );
    assert_eq!(search.paging.order.newest_first, Some(true));
    assert_eq!(
        recoveries,
        [
            "key_case at newest_first",
            "stringified_scalar at newest_first"
        ]
    );
}

#[test]
fn deny_unknown_fields_knows_the_flattened_keys() {
    #[derive(Debug, PartialEq, ToolParams)]
    #[serde(deny_unknown_fields)]
    struct Strict {
        #[serde(flatten)]
        paging: Paging,
        id: u8,
    }
    assert_eq!(
        error::<Strict>(r#"{"id": 1, "page_size": 1, "x": 1}"#),
        r#"x: unknown field, expected one of "page_size", "newest_first", "id""#
    );
}
