//! What trying one variant after another costs.

use riffer_runtime::ToolParams;
use serde_json::{Value, json};

macro_rules! expression {
    ($($variant:ident $op:ident)*) => {
        $(#[derive(Debug, PartialEq, ToolParams)] enum $op { $variant })*

        #[derive(Debug, PartialEq, ToolParams)]
        #[serde(untagged)]
        enum Expr {
            $($variant { op: $op, l: Box<Expr>, r: Box<Expr> },)*
            Leaf(u8),
        }
    };
}

expression!(Add A Sub B Mul C Div D Rem E Pow F Min G Max H);

fn chain(depth: usize, template: &str, leaf: &str) -> String {
    (0..depth).fold(leaf.to_owned(), |inner, _| template.replace('@', &inner))
}

#[test]
fn a_valid_chain_is_read_wherever_the_operator_stands() {
    let expected = (0..60).fold(Expr::Leaf(1), |l, _| Expr::Max {
        op: H::Max,
        l: l.into(),
        r: Expr::Leaf(2).into(),
    });
    for template in [
        r#"{"op": "Max", "l": @, "r": 2}"#,
        r#"{"l": @, "r": 2, "op": "Max"}"#,
    ] {
        let text = chain(60, template, "1");
        assert_eq!(Expr::from_json(&text).as_ref(), Ok(&expected), "{template}");
        assert_eq!(
            Expr::from_value(&serde_json::from_str::<Value>(&text).unwrap()).as_ref(),
            Ok(&expected)
        );
    }
}

#[test]
fn a_valid_chain_is_read_when_a_later_key_tells_the_variants_apart() {
    #[derive(Debug, PartialEq, ToolParams)]
    #[serde(untagged)]
    enum Sum {
        Leaf(u8),
        Add { left: Box<Sum>, plus: u8 },
        Mul { left: Box<Sum>, times: u8 },
    }
    let expected = (0..60).fold(Sum::Leaf(1), |left, _| Sum::Mul {
        left: left.into(),
        times: 2,
    });
    assert_eq!(
        Sum::from_json(&chain(60, r#"{"left": @, "times": 2}"#, "1")),
        Ok(expected)
    );
}

#[test]
fn a_mistake_at_the_end_of_a_chain_is_found() {
    for template in [
        r#"{"op": "Max", "l": @, "r": 2}"#,
        r#"{"l": @, "r": 2, "op": "Max"}"#,
    ] {
        let error = Expr::from_json(&chain(20, template, "300")).unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("{}: expected at most 255", ["l"; 20].join("."))
        );
    }
}

#[test]
fn a_string_that_breaks_after_a_mismatch_has_the_wrong_type() {
    #[derive(Debug, PartialEq, ToolParams)]
    #[serde(untagged)]
    enum Keys {
        Ids(Vec<u8>),
        Flags(Vec<bool>),
        One(u8),
    }
    for broken in ["[{}, ", "[1, {}, "] {
        let error = Vec::<Keys>::from_value(&json!([broken, 1])).unwrap_err();
        assert_eq!(
            error.to_string(),
            "[0]: expected array or integer, got string"
        );
    }
}

#[test]
fn broken_json_after_a_mismatch_is_still_found() {
    assert_eq!(
        Expr::from_json(r#"{"op": "?", "l": [1,"#)
            .unwrap_err()
            .to_string(),
        "arguments: JSON is cut off before its end"
    );
    assert!(
        Expr::from_value(&json!({"op": "?", "l": 1, "r": 1}))
            .unwrap_err()
            .to_string()
            .starts_with("op: expected")
    );
}
