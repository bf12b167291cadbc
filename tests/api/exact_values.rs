//! A value is read as it was written, or refused.

use std::collections::{BTreeMap, BTreeSet};

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime, Utc};
use riffer_runtime::{Recover, ToolParams};
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};
use url::Url;

use crate::{error, read, recovered};

fn is_read<T: ToolParams>(text: &str) -> bool {
    T::from_value(&json!(text)).is_ok()
}

#[test]
fn a_year_has_four_digits_and_no_digit_of_a_time_is_dropped() {
    assert_eq!(
        error::<NaiveDate>(r#""12-11-25""#),
        "arguments: expected a date, as YYYY-MM-DD"
    );
    assert!(
        !is_read::<NaiveDateTime>("25-01-02T03:04:05")
            && !is_read::<DateTime<Utc>>("25-01-02T03:04:05Z")
    );
    assert!(
        !is_read::<NaiveTime>("03:04:05.0000000001")
            && is_read::<NaiveTime>("03:04:05.123456789000")
    );
    assert_eq!(
        read::<NaiveDate>(r#""0012-1-25""#),
        NaiveDate::from_ymd_opt(12, 1, 25).unwrap()
    );
}

#[test]
fn a_url_is_not_patched_up() {
    let refused = [
        "example.com:8080/a",
        "localhost:3000",
        r"C:\x",
        "c:/x",
        "example.com:owner/repo",
        "https://a.test/x\ny",
        " https://a.test",
        "https://a.test/x https://b.test",
        r"https://a.test\@b.test",
        "https:a.test",
        "https:///a.test",
        "http://010.0.0.1/",
        "file:x",
    ];
    assert_eq!(
        refused
            .into_iter()
            .filter(|text| is_read::<Url>(text))
            .collect::<Vec<_>>(),
        [""; 0]
    );
    let taken = [
        "HTTPS://Example.test",
        "https://bücher.test/é?q=a\\b",
        "http://127.0.0.1:80/",
        "http://[::1]/",
        "mailto:a@b.test",
        "tel:112",
        "urn:isbn:1",
        "file:///C:/x",
        "com.example.app:/done",
        "postgres://u:p@db:5432/x",
        "data:,hi",
    ];
    assert_eq!(
        taken
            .into_iter()
            .filter(|text| !is_read::<Url>(text))
            .collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn an_f32_is_rounded_once() {
    #[derive(ToolParams)]
    struct Rates {
        #[riffer(min = 7.038531e-26, max = 7.038531e-26)]
        own: f32,
        #[riffer(serde)]
        foreign: f32,
    }
    let expected: f32 = "7.038531e-26".parse().unwrap();
    let rates = read::<Rates>(r#"{"own": 7.038531e-26, "foreign": 7.038531e-26}"#);
    assert_eq!(
        [
            rates.own,
            rates.foreign,
            f32::from_value(&json!(7.038531e-26)).unwrap()
        ],
        [expected; 3]
    );
    assert_eq!(
        recovered::<f32>(Recover::Lossless, r#""7.038531e-26""#).0,
        expected
    );
    assert_eq!(
        read::<f32>("9007199791611905"),
        "9007199791611905".parse::<f32>().unwrap()
    );
}

#[test]
fn serde_gets_every_digit() {
    fn wide<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u128, D::Error> {
        u128::deserialize(deserializer)
    }

    #[derive(Debug, PartialEq, ToolParams)]
    struct Wide {
        #[serde(deserialize_with = "wide")]
        one: u128,
        #[riffer(serde)]
        many: Vec<i128>,
    }
    let json = r#"{"one": 18446744073709551617, "many": [-9223372036854775809]}"#;
    assert_eq!(
        read::<Wide>(json),
        Wide {
            one: (1 << 64) + 1,
            many: vec![-(1 << 63) - 1],
        }
    );
    let message = error::<Wide>(&json.replace("809]", "809, []]"));
    assert!(
        message.starts_with("many: ") && !message.contains("column"),
        "{message}"
    );
}

#[test]
fn null_is_a_value_where_the_type_has_one() {
    #[derive(Debug, PartialEq, ToolParams)]
    struct Defaults {
        #[riffer(default = json!(1))]
        own: Value,
        #[riffer(serde, default = json!(1))]
        foreign: Value,
        #[riffer(default = 1)]
        number: u8,
    }
    let expected = Defaults {
        own: Value::Null,
        foreign: Value::Null,
        number: 1,
    };
    assert_eq!(
        read::<Defaults>(r#"{"own": null, "foreign": null, "number": null}"#),
        expected
    );
}

#[test]
fn a_length_counts_no_repeat_and_no_item_that_may_be_one() {
    #[derive(Debug, ToolParams)]
    struct Set(#[riffer(min_len = 1, max_len = 1)] BTreeSet<u8>);
    #[derive(Debug, ToolParams)]
    struct Map(#[riffer(max_len = 1)] BTreeMap<String, u8>);
    assert_eq!(
        (
            read::<Set>("[1, 1]").0.len(),
            read::<Map>(r#"{"a": 1}"#).0.len()
        ),
        (1, 1)
    );
    assert_eq!(
        error::<Set>(r#"[1, 1, "x"]"#),
        "[2]: expected integer, got string"
    );
    assert_eq!(
        error::<Set>(r#"["x"]"#),
        "[0]: expected integer, got string"
    );
    assert_eq!(
        error::<Set>(r#"[1, 2, "x"]"#),
        "[2]: expected integer, got string; arguments: expected at most 1 item, got 2"
    );
    assert_eq!(error::<Map>(r#"{"a": 1, "a": 2}"#), "a: duplicate field");
}

#[test]
fn a_key_given_twice_is_refused_before_serde_reads_it() {
    #[derive(Debug, Deserialize, ToolParams)]
    #[riffer(serde)]
    struct Target {
        id: u8,
    }
    assert_eq!(
        error::<Target>(r#"{"id": 1, "id": 2}"#),
        "id: duplicate field"
    );
    assert_eq!(
        error::<Vec<Target>>(r#"[{"id": 1, "all": [{"a": 1, "a": 2}]}]"#),
        "[0].all[0].a: duplicate field"
    );
    let targets = read::<Vec<Target>>(r#"[{"id": 1}, {"id": 2}]"#);
    assert_eq!([targets[0].id, targets[1].id], [1, 2]);
}
