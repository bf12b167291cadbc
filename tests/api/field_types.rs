use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::num::{NonZeroI8, NonZeroU32};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use riffer_runtime::ToolParams;
use serde_json::{Map, Value, json};

use crate::{error, read};

#[test]
fn integers_are_exact_at_both_ends() {
    macro_rules! check {
        ($($integer:ty)*) => {$(
            let min = <$integer>::MIN;
            let max = <$integer>::MAX;
            assert_eq!(read::<[$integer; 2]>(&format!("[{min},{max}]")), [min, max]);
            assert_eq!(error::<$integer>(&format!("{max}0")), format!("arguments: expected at most {max}"));
            assert_eq!(error::<$integer>(&format!("-{max}0")), format!("arguments: expected at least {min}"));
        )*};
    }
    check!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
}

#[test]
fn whole_floats_are_integers_by_their_digits() {
    for (text, value) in [
        ("5.0", 5),
        ("5e2", 500),
        ("50e-1", 5),
        ("0.05E+2", 5),
        ("-0", 0),
        ("0e99999999999999999999", 0),
        ("10.010e3", 10010),
    ] {
        assert_eq!(read::<i64>(text), value, "{text}");
    }
    for text in [
        "5.7",
        "1e15",
        "-1e15",
        "1e-1",
        "5.000000000000000000001",
        "1e99999999999999999999",
        "1e-9223372036854775808",
    ] {
        assert_eq!(
            error::<i64>(text),
            "arguments: expected integer, got number",
            "{text}"
        );
    }
    assert_eq!(u8::from_value(&json!(5.0)).unwrap(), 5);
}

#[test]
fn nonzero_refuses_zero() {
    assert_eq!(read::<NonZeroI8>("-1").get(), -1);
    assert_eq!(error::<NonZeroU32>("0"), "arguments: expected at least 1");
    assert_eq!(
        error::<NonZeroI8>("0"),
        "arguments: expected an integer other than 0"
    );
}

#[test]
fn floats_are_finite() {
    assert_eq!(read::<f32>("3.4028235e38"), f32::MAX);
    assert!(read::<f64>("-0").is_sign_negative());
    assert_eq!(
        error::<f32>("1e39"),
        "arguments: expected at most 3.4028235e38"
    );
    assert_eq!(
        error::<f64>("-1e400"),
        "arguments: expected at least -1.7976931348623157e308"
    );
}

#[test]
fn string_types_and_pointers() {
    type All = (
        char,
        PathBuf,
        Cow<'static, str>,
        Box<str>,
        Box<u8>,
        Arc<String>,
        Rc<Option<bool>>,
        (),
    );
    let expected = (
        'é',
        "a/b".into(),
        "c".into(),
        "d".into(),
        1.into(),
        Arc::new("e".into()),
        Rc::new(None),
        (),
    );
    assert_eq!(
        read::<All>(r#"["é", "a/b", "c", "d", 1, "e", null, null]"#),
        expected
    );
    assert_eq!(
        error::<char>(r#""ab""#),
        "arguments: expected 1 character, got 2"
    );
}

#[test]
fn every_sequence_is_recovered_from_a_string() {
    type All = (
        VecDeque<u8>,
        BTreeSet<u8>,
        HashSet<u8>,
        [u8; 2],
        (u8, bool),
        Box<[u8]>,
    );
    let expected = (
        [1, 1].into(),
        [1, 2].into(),
        [3].into(),
        [4, 5],
        (6, true),
        [7].into(),
    );
    assert_eq!(
        read::<All>(r#"["[1,1]", "[2,1,2]", "[3,3]", "[4,5]", "[6,true]", "[7]"]"#),
        expected
    );
}

#[test]
fn fixed_lengths_are_checked_with_their_items() {
    assert_eq!(
        error::<(f64, f64)>("[1, 2, 3]"),
        "arguments: expected 2 items, got 3"
    );
    assert_eq!(
        error::<[u8; 2]>("[true]"),
        "[0]: expected integer, got boolean; arguments: expected 2 items, got 1"
    );
}

#[test]
fn map_keys_cannot_repeat() {
    assert_eq!(
        read::<HashMap<Arc<str>, u8>>(r#"{"a": 1}"#),
        HashMap::from([("a".into(), 1)])
    );
    assert_eq!(
        error::<BTreeMap<String, u8>>(r#"{"a": 1, "\u0061": 2}"#),
        "a: duplicate field"
    );
    assert_eq!(
        error::<Map<String, Value>>(r#"{"a": 1, "a": 2}"#),
        "a: duplicate field"
    );
    assert_eq!(error::<Value>(r#"{"a": 1, "a": 2}"#), "a: duplicate field");
}

#[test]
fn uuid_url_and_chrono() {
    type All = (
        uuid::Uuid,
        url::Url,
        chrono::DateTime<chrono::Utc>,
        chrono::NaiveDate,
        chrono::NaiveTime,
        chrono::NaiveDateTime,
    );
    let text = r#"["67e55044-10b1-426f-9247-bb680e5fe0c8", "https://example.com/", "2026-01-02T03:04:05+01:00", "2026-01-02", "03:04:05", "2026-01-02T03:04:05"]"#;
    assert_eq!(
        read::<All>(text),
        serde_json::from_str::<All>(text).unwrap()
    );
    assert_eq!(
        error::<(uuid::Uuid, url::Url, chrono::NaiveDate)>(r#"["x", "x", "2026-02-30"]"#),
        "[0]: expected a UUID; [1]: expected an absolute URL; [2]: expected a date, as YYYY-MM-DD"
    );
}

#[test]
fn behaviour_follows_the_type_and_not_its_spelling() {
    type Maybe = Box<Option<Vec<u8>>>;
    #[derive(Debug, PartialEq, ToolParams)]
    struct Call {
        #[riffer(min_len = 1)]
        ids: Maybe,
    }
    assert_eq!(*read::<Call>("{}").ids, None);
    assert_eq!(*read::<Call>(r#"{"ids": "[1]"}"#).ids, Some(vec![1]));
    assert_eq!(
        error::<Call>(r#"{"ids": []}"#),
        "ids: expected at least 1 item, got 0"
    );
}

#[test]
fn unit_newtype_tuple_generic_and_recursive_structs() {
    #[derive(Debug, PartialEq, ToolParams)]
    struct Unit;
    #[derive(Debug, PartialEq, ToolParams)]
    struct Id(u8);
    #[derive(Debug, PartialEq, ToolParams)]
    struct Point(u8, bool);
    #[derive(Debug, PartialEq, ToolParams)]
    struct Tree<T, const N: usize> {
        values: [T; N],
        #[riffer(max_len = N)]
        children: Option<Vec<Self>>,
    }
    assert_eq!(
        read::<(Unit, Unit, Point)>("[null, {}, [1, true]]"),
        (Unit, Unit, Point(1, true))
    );
    let leaf = Tree {
        values: [Id(2)],
        children: None,
    };
    assert_eq!(
        read::<Tree<Id, 1>>(r#"{"values": [1], "children": [{"values": [2]}]}"#).children,
        Some(vec![leaf])
    );
    assert_eq!(
        error::<Tree<Id, 1>>(r#"{"values": [1], "children": [{}]}"#),
        "children[0].values: missing required field"
    );
}

#[test]
fn more_fields_than_fit_a_machine_word() {
    macro_rules! wide {
        ($($name:ident)*) => {
            #[derive(ToolParams)]
            struct Wide { $($name: u8,)* }
            let members: Vec<_> = [$(stringify!($name)),*].iter().map(|name| format!("\"{name}\":1")).collect();
            let wide = read::<Wide>(&format!("{{{}}}", members.join(",")));
            assert_eq!(0 $(+ wide.$name)*, 130);
            let repeated = format!("{{{},\"m9\":1}}", members[1..].join(","));
            assert_eq!(error::<Wide>(&repeated), "m9: duplicate field; a0: missing required field");
        };
    }
    wide!(
        a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 b0 b1 b2 b3 b4 b5 b6 b7 b8 b9 c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 d0 d1 d2 d3 d4 d5 d6
        d7 d8 d9 e0 e1 e2 e3 e4 e5 e6 e7 e8 e9 f0 f1 f2 f3 f4 f5 f6 f7 f8 f9 g0 g1 g2 g3 g4 g5 g6 g7 g8 g9 h0 h1 h2 h3
        h4 h5 h6 h7 h8 h9 i0 i1 i2 i3 i4 i5 i6 i7 i8 i9 j0 j1 j2 j3 j4 j5 j6 j7 j8 j9 k0 k1 k2 k3 k4 k5 k6 k7 k8 k9 l0
        l1 l2 l3 l4 l5 l6 l7 l8 l9 m0 m1 m2 m3 m4 m5 m6 m7 m8 m9
    );
}
