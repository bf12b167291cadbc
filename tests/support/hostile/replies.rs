//! Replies and verdicts.

use riffer_runtime::Input;
use riffer_runtime::verdict::{self, Reader};

use super::arguments::Node;
use super::{Case, M, OK, case, fill, read};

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

#[rustfmt::skip]
pub const CASES: &[Case] = &[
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
