//! Inputs built to exhaust time, memory or stack. The tests check their results and `benches/` times them.

use std::collections::BTreeMap;

use riffer_runtime::verdict::{self, Reader};
use riffer_runtime::{Input, Options, Recover, ToolParams};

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

pub struct Case {
    pub name: &'static str,
    /// The size that the benchmark passes to `input`.
    pub size: usize,
    pub input: fn(usize) -> String,
    /// Gives `ok`, or the feedback.
    read: fn(&str) -> String,
    expected: &'static str,
}

impl Case {
    /// Fails with the result if it is not the expected one, or is 4 KB or more.
    pub fn run(&self, input: &str) -> Result<(), String> {
        let result = (self.read)(input);
        if result.contains(self.expected) && result.len() < 4000 { Ok(()) } else { Err(result) }
    }
}

const OK: &str = "all is well";

fn read<T: ToolParams>(input: Input<'_>) -> String {
    T::from_input(input, &Options::new().recover(Recover::Lossless))
        .map_or_else(|error| error.feedback(), |_| OK.into())
}

fn json<T: ToolParams>(text: &str) -> String {
    read::<T>(Input::Json(text))
}

fn reply(text: &str) -> String {
    read::<Node>(Input::Reply(text))
}

fn judge<T: Clone>(reader: Reader<T>, text: &str) -> String {
    reader.read(text).map_or_else(|error| error.to_string(), |_| OK.into())
}

fn grade(text: &str) -> String {
    judge(verdict::simple_qa(), text)
}

fn rate(text: &str) -> String {
    judge(verdict::mt_bench_score(), text)
}

fn list(item: &str, count: usize) -> String {
    format!("[{}]", vec![item; count].join(","))
}

fn keys(count: usize) -> String {
    (0..count).map(|n| format!("\"k{n}\":0,")).collect()
}

fn nest(open: &str, inside: &str, close: &str, levels: usize) -> String {
    open.repeat(levels) + inside + &close.repeat(levels)
}

/// `\u` escapes make each level only a little longer than the one inside it.
fn strings_in_strings(levels: usize, size: usize) -> String {
    (0..levels).fold(format!(r#"{{"text":"{}"}}"#, "x".repeat(size)), |inner, _| {
        format!(r#"{{"items":"[{}]"}}"#, inner.replace('\\', r"\u005c").replace('"', r"\u0022"))
    })
}

fn fill(piece: &str, bytes: usize) -> String {
    piece.repeat(bytes / piece.len())
}

const M: usize = 1_000_000;

const fn case(
    name: &'static str,
    size: usize,
    input: fn(usize) -> String,
    read: fn(&str) -> String,
    expected: &'static str,
) -> Case {
    Case { name, size, input, read, expected }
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
    case("reply of open brackets", M, |n| fill("[", n), reply, "nested deeper than 128 levels"),
    case("reply of stray brackets", M, |n| fill("[x {y ", n) + "{}", reply, OK),
    case("reply of broken lists", M, |n| fill("[1,x ", n), reply, "no JSON found"),
    case("reply of quoted tags", M, |n| format!("\"{}\" {{}}", fill("</think> ", n)), reply, OK),
    case("reply of open tags", M, |n| fill("<think>", n), reply, "cut off"),
    case("reply of closed blocks", M, |n| fill("<think>[\"</think>", n) + "{}", reply, OK),
    case("reply of candidates", M, |n| (0..n / 16).map(|n| format!("{{\"count\":{n}}} ")).collect(), reply, "different JSON values"),
    case("reply of templates", M, |n| fill("{\"count\": <n>} ", n), reply, "no JSON found"),
    case("verdict of labels", M, |n| fill("Grade: A ", n) + ".", grade, OK),
    case("verdict of bare labels", M, |n| fill("grade\n", n), grade, "no verdict found"),
    case("verdict of brackets", M, |n| fill("[[{\"(", n), grade, "no verdict found"),
    case("verdict of quotes and cues", M, |n| fill("if \"A\" or ", n), grade, "no verdict found"),
    case("verdict of markers", M, |n| fill("[[7]] ", n), rate, OK),
    case("verdict of afterthoughts", M, |n| "[[7]]\n".to_owned() + &fill("Wait: 7 ", n), rate, OK),
    case("verdict of digits", M, |n| "[[7]]\nWait ".to_owned() + &fill("0", n), rate, OK),
    case("verdict of tags", M, |n| fill("</think>*_", n) + "A", grade, OK),
];
