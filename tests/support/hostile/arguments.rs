//! Tool arguments.

use std::collections::BTreeMap;

use riffer_runtime::{Input, Options, Recover, ToolParams};

use super::{Case, M, case, list, nest, read};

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

/// Both variants read all of `next` before they can tell that they do not fit: they differ only inside `last`.
#[derive(Debug, PartialEq, ToolParams)]
#[serde(untagged)]
enum Twins {
    A {
        next: Option<Box<Twins>>,
        last: Vec<bool>,
    },
    B {
        next: Option<Box<Twins>>,
        last: Vec<u8>,
    },
}

fn json<T: ToolParams>(text: &str) -> String {
    read::<T>(Input::Json(text))
}

/// For input that is valid: how deep the value goes, and what it ends in.
fn walk<T: ToolParams + Chain>(text: &str) -> String {
    let value = match T::from_input(text, &Options::new().recover(Recover::Lossless)) {
        Ok(parsed) => parsed.value,
        Err(error) => return error.feedback(),
    };
    let links: Vec<_> = std::iter::successors(Some(&value), |link| link.inner()).collect();
    format!(
        "{} levels, then {}",
        links.len() - 1,
        links[links.len() - 1].end(text)
    )
}

trait Chain {
    fn inner(&self) -> Option<&Self>;

    /// Describes the innermost value, saying whether it holds all that the input does.
    fn end(&self, input: &str) -> String;
}

fn share(read: usize, input: &str, byte: u8) -> String {
    // Counting would take longer than reading, so the run's length is taken from its two ends.
    let bytes = input.as_bytes();
    let is_it = |other: &u8| *other == byte;
    let run = bytes
        .iter()
        .rposition(is_it)
        .zip(bytes.iter().position(is_it))
        .map_or(0, |(last, first)| last + 1 - first);
    format!(
        "{} {}",
        if read == run { "every" } else { "not every" },
        char::from(byte)
    )
}

impl Chain for Node {
    fn inner(&self) -> Option<&Self> {
        self.next
            .as_deref()
            .or_else(|| self.items.as_ref()?.first())
    }

    fn end(&self, input: &str) -> String {
        self.text
            .as_ref()
            .map_or(format!("count {:?}", self.count), |text| {
                share(text.len(), input, b'z')
            })
    }
}

impl Chain for Tagged {
    fn inner(&self) -> Option<&Self> {
        if let Self::Link { next } = self {
            Some(next)
        } else {
            None
        }
    }

    fn end(&self, input: &str) -> String {
        share(
            if let Self::End { ids: Some(ids) } = self {
                2 * ids.len() - 1
            } else {
                0
            },
            input,
            b'1',
        )
    }
}

impl Chain for Untagged {
    fn inner(&self) -> Option<&Self> {
        if let Self::Right { right } = self {
            Some(right)
        } else {
            None
        }
    }

    fn end(&self, input: &str) -> String {
        share(
            if let Self::Ids(ids) = self {
                2 * ids.len() - 1
            } else {
                0
            },
            input,
            b'1',
        )
    }
}

fn keys(count: usize) -> String {
    (0..count).map(|n| format!("\"k{n}\":0,")).collect()
}

/// `\u` escapes make each level only a little longer than the one inside it.
fn strings_in_strings(levels: usize, size: usize) -> String {
    (0..levels).fold(
        format!(r#"{{"text":"{}"}}"#, "z".repeat(size)),
        |inner, _| {
            format!(
                r#"{{"items":"[{}]"}}"#,
                inner.replace('\\', r"\u005c").replace('"', r"\u0022")
            )
        },
    )
}

#[rustfmt::skip]
pub const CASES: &[Case] = &[
    case("wrong items", M, |n| list("\"x\"", n), json::<Vec<u8>>, "without quotes or a unit)\n- and "),
    case("null keys beside a field", M, |n| format!("{{{}\"count\":1}}", keys(n).replace(":0", ":null")), walk::<Node>, "0 levels, then count Some(1)"),
    case("unknown keys alone", M, |n| format!("{{{}}}", keys(n)), json::<Node>, "k19: unknown field"),
    case("one typo, repeated", M, |n| format!("{{{}}}", "\"cuont\":0,".repeat(n)), json::<Node>, "cuont: unknown field"),
    case("strings that hold objects", M / 10, |n| format!("{{{}\"count\":1}}", keys(n).replace(":0", r#":"{\"a\":{\"b\":1}}""#)), json::<Node>, "unknown field"),
    case("one string that holds a wide object", M, |n| format!("{{\"x\":{:?},\"count\":1}}", format!("{{{}\"text\":0}}", keys(n))), json::<Node>, "x: unknown field"),
    case("keys full of markup", M / 100, |n| format!("{{{}\"count\":1}}", format!("\"{}\":0,", "<a=b>c".repeat(80)).repeat(n)), json::<Node>, "unknown field"),
    case("a long key", M, |n| format!("{{\"{}\":1}}", "k".repeat(n)), json::<Node>, "kk: unknown field"),
    case("a long string in the wrong field", 50 * M, |n| format!("{{\"items\":\"[{}\"}}", " ".repeat(n)), json::<Node>, "items: expected array, got string"),
    case("a long number", M, |n| format!("{{\"count\":1{}}}", "0".repeat(n)), json::<Node>, "count: expected at most 255"),
    case("deep nesting", 100_000, |n| nest("{\"next\":", "{}", "}", n), json::<Node>, "nested deeper than 128 levels"),
    case("deep nesting under an unknown key", 100_000, |n| format!("{{\"x\":{}}}", nest("[", "", "]", n)), json::<Node>, "nested deeper than 128 levels"),
    case("mistakes under long paths", 100_000, |n| nest(&format!("{{\"by_name\":{{\"{}\":", "\\n".repeat(64)), &format!("{{\"items\":{}}}", list("1", n)), "}}", 60), json::<Node>, "items[0]: expected object, got integer"),
    case("60 levels of miscased keys", M / 2, |n| nest("{\"Next\":", &format!("{{\"text\":\"{}\"}}", "z".repeat(n)), "}", 60), walk::<Node>, "60 levels, then every z"),
    case("60 levels of tag-last enums", M / 2, |n| nest("{\"next\":", &format!("{{\"ids\":{},\"kind\":\"end\"}}", list("1", n)), ",\"kind\":\"link\"}", 60), walk::<Tagged>, "60 levels, then every 1"),
    case("60 levels of untagged enums", M / 2, |n| nest("{\"right\":", &list("1", n), "}", 60), walk::<Untagged>, "60 levels, then every 1"),
    case("60 levels of overlapping untagged enums", M / 2, |n| nest("{\"next\":", &format!("{{\"last\":{}}}", list("1", n)), ",\"last\":[1]}", 60), json::<Twins>, "too complex to read"),
    case("a long Python list", M, |n| format!("{{'items':{},'count':'x'}}", list("{'text':'z'}", n / 10)), json::<Node>, "count: expected integer, got string"),
    case("120 wrappers", M, |n| nest("{\"arguments\":", &format!("{{\"text\":\"{}\"}}", "z".repeat(n)), "}", 120), walk::<Node>, "0 levels, then every z"),
    case("raw backslashes", M, |n| format!("{{\"count\":\"{}\"}}", "\\d".repeat(n)), json::<Node>, "count: expected integer, got string"),
    case("3 levels of strings in strings", 50 * M, |n| strings_in_strings(3, n), walk::<Node>, "3 levels, then every z"),
    case("60 levels of strings in strings", 50 * M, |n| strings_in_strings(60, n), json::<Node>, "too complex to read"),
];
