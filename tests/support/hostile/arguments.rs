//! Tool arguments.

use std::collections::BTreeMap;

use riffer_runtime::{Input, ToolParams};

use super::{Case, M, OK, case, list, nest, read};

#[derive(Debug, PartialEq, ToolParams)]
pub struct Node {
    next: Option<Box<Node>>,
    items: Option<Vec<Node>>,
    by_name: Option<BTreeMap<String, Node>>,
    count: Option<u8>,
    text: Option<String>,
}

#[derive(Debug, PartialEq, ToolParams)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Tagged {
    Link { next: Box<Tagged> },
    End { ids: Option<Vec<u8>> },
}

#[derive(Debug, PartialEq, ToolParams)]
#[serde(untagged)]
pub enum Untagged {
    Left { left: Box<Untagged> },
    Right { right: Box<Untagged> },
    Ids(Vec<u8>),
}

/// Both variants read all of `next` before they can tell that they do not fit.
#[derive(Debug, PartialEq, ToolParams)]
#[serde(untagged)]
enum Twins {
    A { next: Option<Box<Twins>>, a: Vec<u8> },
    B { next: Option<Box<Twins>>, b: Vec<u8> },
}

fn json<T: ToolParams>(text: &str) -> String {
    read::<T>(Input::Json(text))
}

fn keys(count: usize) -> String {
    (0..count).map(|n| format!("\"k{n}\":0,")).collect()
}

/// `\u` escapes make each level only a little longer than the one inside it.
fn strings_in_strings(levels: usize, size: usize) -> String {
    (0..levels).fold(format!(r#"{{"text":"{}"}}"#, "x".repeat(size)), |inner, _| {
        format!(r#"{{"items":"[{}]"}}"#, inner.replace('\\', r"\u005c").replace('"', r"\u0022"))
    })
}

#[rustfmt::skip]
pub const CASES: &[Case] = &[
    case("wrong items", M, |n| list("\"x\"", n), json::<Vec<u8>>, "[19]: expected integer, got string\n- and "),
    case("unknown keys beside a field", M, |n| format!("{{{}\"count\":1}}", keys(n)), json::<Node>, OK),
    case("unknown keys alone", M, |n| format!("{{{}}}", keys(n)), json::<Node>, "k19: unknown field"),
    case("one typo, repeated", M, |n| format!("{{{}}}", "\"cuont\":0,".repeat(n)), json::<Node>, "too complex to read"),
    case("a long key", M, |n| format!("{{\"{}\":1}}", "k".repeat(n)), json::<Node>, "kk: unknown field"),
    case("a long string in the wrong field", 50 * M, |n| format!("{{\"items\":\"[{}\"}}", " ".repeat(n)), json::<Node>, "items: expected array, got string"),
    case("a long number", M, |n| format!("{{\"count\":1{}}}", "0".repeat(n)), json::<Node>, "count: expected at most 255"),
    case("deep nesting", 100_000, |n| nest("{\"next\":", "{}", "}", n), json::<Node>, "nested deeper than 128 levels"),
    case("deep nesting under an unknown key", 100_000, |n| format!("{{\"x\":{}}}", nest("[", "", "]", n)), json::<Node>, "nested deeper than 128 levels"),
    case("mistakes under long paths", 100_000, |n| nest(&format!("{{\"by_name\":{{\"{}\":", "\\n".repeat(64)), &format!("{{\"items\":{}}}", list("1", n)), "}}", 60), json::<Node>, "items[0]: expected object, got integer"),
    case("60 levels of miscased keys", M / 2, |n| nest("{\"Next\":", &format!("{{\"text\":\"{}\"}}", "x".repeat(n)), "}", 60), json::<Node>, OK),
    case("60 levels of tag-last enums", M / 2, |n| nest("{\"next\":", &format!("{{\"ids\":{},\"kind\":\"end\"}}", list("1", n)), ",\"kind\":\"link\"}", 60), json::<Tagged>, OK),
    case("60 levels of untagged enums", M / 2, |n| nest("{\"right\":", &list("1", n), "}", 60), json::<Untagged>, OK),
    case("60 levels of overlapping untagged enums", M / 2, |n| nest("{\"next\":", &format!("{{\"b\":{}}}", list("1", n)), ",\"b\":[]}", 60), json::<Twins>, "too complex to read"),
    case("3 levels of strings in strings", 50 * M, |n| strings_in_strings(3, n), json::<Node>, OK),
    case("60 levels of strings in strings", 50 * M, |n| strings_in_strings(60, n), json::<Node>, "too complex to read"),
];
