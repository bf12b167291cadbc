use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use riffer_runtime::{Invalid, Recover, ToolParams};
use serde_json::json;

use crate::{error, error_at, read, recovered};

#[test]
fn paths_use_the_json_name_whichever_alias_was_sent() {
    #[derive(Debug, PartialEq, ToolParams)]
    #[riffer(rename_all = "camelCase")]
    struct Call {
        #[riffer(rename = "q", alias = "query", alias = "text")]
        search: String,
        page_size: Option<u8>,
        r#type: Option<u8>,
    }
    assert_eq!(
        read::<Call>(r#"{"text": "a", "pageSize": 1, "type": 2}"#),
        Call {
            search: "a".into(),
            page_size: Some(1),
            r#type: Some(2)
        }
    );
    assert_eq!(
        error::<Call>(r#"{"query": 1}"#),
        "q: expected string, got integer"
    );
    assert_eq!(
        error::<Call>(r#"{"q": "a", "query": "b"}"#),
        "q: duplicate field"
    );
}

#[test]
fn defaults_apply_when_absent_or_null_except_for_an_option() {
    #[derive(Debug, PartialEq, ToolParams)]
    struct Call {
        #[riffer(default = "main")]
        branch: String,
        #[riffer(default = vec![1, 2])]
        ids: Vec<u8>,
        #[riffer(default = Some(-3))]
        depth: Option<i8>,
    }
    let defaults = |depth| Call {
        branch: "main".into(),
        ids: vec![1, 2],
        depth,
    };
    assert_eq!(read::<Call>("{}"), defaults(Some(-3)));
    assert_eq!(
        read::<Call>(r#"{"branch": null, "ids": null, "depth": null}"#),
        defaults(None)
    );
    assert_eq!(
        error::<Call>(r#"{"branch": null, "Branch": "dev"}"#),
        r#"Branch: unknown field, did you mean "branch"?"#
    );
}

#[test]
fn bounds_are_inclusive_and_the_tighter_one_is_named() {
    const LIMIT: u64 = 10 * 1024;
    #[derive(Debug, PartialEq, ToolParams)]
    struct Call {
        #[riffer(min = -5, max = 1000)]
        level: Option<u8>,
        #[riffer(max = LIMIT)]
        size: Option<u64>,
        #[riffer(min = 0, max = 0.1)]
        rate: Option<f32>,
        #[riffer(max = 9007199254740993)]
        id: Option<u64>,
    }
    let expected = Call {
        level: Some(255),
        size: Some(LIMIT),
        rate: Some(0.1),
        id: Some(9_007_199_254_740_993),
    };
    assert_eq!(
        read::<Call>(r#"{"level": 255, "size": 10240, "rate": 0.1, "id": 9007199254740993}"#),
        expected
    );
    assert_eq!(
        error::<Call>(r#"{"level": 256, "size": 10241, "rate": 0.11, "id": 9007199254740994}"#),
        "level: expected at most 255; size: expected at most 10240; rate: expected at most 0.1; id: expected at most 9007199254740993"
    );
    assert_eq!(
        error::<Call>(r#"{"level": -1, "rate": -1}"#),
        "level: expected at least 0; rate: expected at least 0"
    );
}

#[test]
fn rules_on_a_newtype_and_on_its_use_both_hold() {
    #[derive(Debug, PartialEq, ToolParams)]
    #[riffer(max = 100)]
    struct Percent(#[riffer(min = 1)] u8);
    #[derive(Debug, PartialEq, ToolParams)]
    struct Call {
        #[riffer(max = 50)]
        share: Percent,
    }
    assert_eq!(read::<Call>(r#"{"share": 50}"#).share, Percent(50));
    assert_eq!(
        error::<Call>(r#"{"share": 0}"#),
        "share: expected at least 1"
    );
    assert_eq!(
        error::<Call>(r#"{"share": 51}"#),
        "share: expected at most 50"
    );
    assert_eq!(error::<Percent>("101"), "arguments: expected at most 100");
}

#[test]
fn lengths_count_what_the_tool_gets() {
    #[derive(Debug, PartialEq, ToolParams)]
    struct Call {
        #[riffer(min_len = 2)]
        ids: BTreeSet<u8>,
        #[riffer(max_len = 1)]
        env: BTreeMap<String, u8>,
    }
    assert_eq!(
        error::<Call>(r#"{"ids": [1, 1], "env": {"a": 1, "b": 2}}"#),
        "ids: expected at least 2 items, got 1; env: expected at most 1 key, got 2"
    );
}

#[test]
fn patterns_mean_what_they_do_in_json_schema() {
    #[derive(Debug, PartialEq, ToolParams)]
    struct Call {
        #[riffer(pattern = r"^[\d-]+\\d$", max_len = 4, format = "date")]
        code: String,
    }
    assert_eq!(read::<Call>(r#"{"code": "1-\\d"}"#).code, r"1-\d");
    assert_eq!(
        error::<Call>(r#"{"code": "١\\d"}"#),
        r"code: expected a string matching ^[\d-]+\\d$"
    );
    assert_eq!(
        error::<Call>(r#"{"code": "abcde"}"#),
        r"code: expected at most 4 characters, got 5; code: expected a string matching ^[\d-]+\\d$"
    );
}

#[test]
fn a_types_check_runs_once_its_fields_have_passed() {
    #[derive(Debug, ToolParams)]
    #[riffer(check = Self::ordered, rename_all = "camelCase")]
    struct Span {
        #[riffer(check = not_blank)]
        name: String,
        start_line: u8,
        end_line: u8,
    }
    fn not_blank(name: &str) -> Result<(), &'static str> {
        if name.trim().is_empty() {
            Err("must not be blank")
        } else {
            Ok(())
        }
    }
    impl Span {
        fn ordered(&self) -> Result<(), Invalid> {
            if self.end_line < self.start_line {
                Err(Invalid::at("end_line", "is before the start"))
            } else {
                Ok(())
            }
        }
    }
    assert_eq!(
        read::<Span>(r#"{"name": "a", "startLine": 1, "endLine": 1}"#).name,
        "a"
    );
    assert_eq!(
        error::<Vec<Span>>(r#"[{"name": "a", "startLine": 2, "endLine": 1}]"#),
        "[0].endLine: is before the start"
    );
    assert_eq!(
        error::<Span>(r#"{"name": " ", "startLine": 2, "endLine": 1}"#),
        "name: must not be blank"
    );
}

#[test]
fn try_from_reads_another_type_with_its_recoveries() {
    #[derive(Debug, PartialEq, ToolParams)]
    #[riffer(try_from = Vec<u8>, max_len = 3)]
    struct Sum(u32, std::time::Duration);
    impl TryFrom<Vec<u8>> for Sum {
        type Error = String;
        fn try_from(items: Vec<u8>) -> Result<Self, String> {
            if items.is_empty() {
                Err("é".repeat(300))
            } else {
                Ok(Self(
                    items.into_iter().map(u32::from).sum(),
                    Default::default(),
                ))
            }
        }
    }
    #[derive(Debug, PartialEq, ToolParams)]
    struct Call {
        #[riffer(try_from = u32)]
        letter: char,
    }
    assert_eq!(read::<Sum>(r#""[1, 2]""#).0, 3);
    assert_eq!(
        error::<Sum>("[]"),
        format!("arguments: {}", "é".repeat(200))
    );
    assert_eq!(
        error::<Sum>("[1, 2, 3, 4]"),
        "arguments: expected at most 3 items, got 4"
    );
    assert_eq!(read::<Call>(r#"{"letter": 97}"#).letter, 'a');
}

#[test]
fn serde_reads_a_foreign_type() {
    #[derive(Debug, PartialEq, ToolParams)]
    struct Call {
        #[riffer(serde, schema = address)]
        host: IpAddr,
        #[riffer(serde)]
        proxy: Option<IpAddr>,
    }
    fn address() -> serde_json::Value {
        json!({"type": "string", "format": "ipv4"})
    }
    assert_eq!(
        read::<Call>(r#"{"host": "127.0.0.1"}"#),
        Call {
            host: [127, 0, 0, 1].into(),
            proxy: None
        }
    );
    assert_eq!(
        error::<Call>(r#"{"proxy": 7}"#),
        "proxy: expected IP address; host: missing required field"
    );
    let proxy = json!({"anyOf": [{"type": "string", "format": "ip"}, {"type": "null"}]});
    assert_eq!(
        Call::schema()["properties"],
        json!({"host": address(), "proxy": proxy})
    );
    assert_eq!(Call::schema()["required"], json!(["host"]));
}

#[test]
fn the_nearest_recover_attribute_wins() {
    #[derive(Debug, PartialEq, ToolParams)]
    #[riffer(recover = "lossless")]
    struct Loose {
        count: u8,
        #[riffer(recover = "nothing")]
        ids: Option<Vec<u8>>,
    }
    #[derive(Debug, PartialEq, ToolParams)]
    #[riffer(recover = "nothing")]
    struct Outer {
        inner: Loose,
    }
    assert_eq!(
        recovered::<Loose>(Recover::Nothing, r#"{"count": "1",}"#).1,
        ["stringified_scalar at count", "trailing_comma at arguments"]
    );
    assert_eq!(
        read::<Outer>(r#"{"inner": "{\"count\": \"1\"}"}"#)
            .inner
            .count,
        1
    );
    assert_eq!(
        error::<Loose>(r#"{"count": 1, "ids": "[1]"}"#),
        "ids: expected array, got string"
    );
    // Text is scanned at the root's level alone.
    assert_eq!(
        error_at::<Outer>(Recover::Lossless, r#"{"inner": {"count": 1,}}"#),
        "arguments: invalid JSON at line 1 column 23: a comma before the closing bracket"
    );
}
