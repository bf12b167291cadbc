//! Replies and verdicts. A reading that succeeds gives its value between angle brackets.

use std::fmt::Debug;

use riffer_runtime::verdict::{self, Reader};
use riffer_runtime::{Input, Options, Recover, ToolParams};

use super::{Case, M, case, fill, nest};

#[derive(ToolParams)]
struct Tally {
    count: u32,
}

const ANSWER: &str = "\n\n{\"count\": 7}";

fn reply_as<T: ToolParams, V: Debug>(text: &str, value: fn(T) -> V) -> String {
    T::from_input(
        Input::Reply(text),
        &Options::new().recover(Recover::Lossless),
    )
    .map_or_else(
        |error| error.feedback(),
        |parsed| format!("<{:?}>", value(parsed.value)),
    )
}

fn reply(text: &str) -> String {
    reply_as(text, |tally: Tally| tally.count)
}

fn numbers(text: &str) -> String {
    reply_as(text, |numbers: Vec<u32>| numbers)
}

fn judge<T: Clone + Debug>(reader: Reader<T>, text: &str) -> String {
    reader.read(text).map_or_else(
        |error| error.to_string(),
        |verdict| format!("<{:?}>", verdict.value),
    )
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
    case("reply of stray brackets", M, |n| fill("[x {y ", n) + ANSWER, reply, "<7>"),
    case("reply of broken lists", M, |n| fill("[1,x ", n), reply, "no JSON found"),
    case("reply of nested code", M, |n| nest("{f(", "x", ")}", n / 5) + ANSWER, reply, "<7>"),
    case("reply of quoted tags", M, |n| format!("\"{}\"{ANSWER}", fill("</think> ", n)), reply, "<7>"),
    case("reply of tags in open quotes", M, |n| fill("so \"a</think>\n", n) + ANSWER, reply, "<7>"),
    case("reply of tags in open fences", M, |n| fill("```js\n</think>\n", n) + ANSWER, reply, "<7>"),
    case("reply of open tags", M, |n| fill("<think>", n), reply, "cut off"),
    case("reply of closed blocks", M, |n| fill("<think>[\"</think>", n) + ANSWER, reply, "<7>"),
    case("reply of tildes", M, |n| fill("~~a ~", n) + " " + ANSWER, reply, "<7>"),
    case("reply of one word", M, |n| fill("assistantf", n) + "x" + ANSWER, reply, "<7>"),
    case("reply of candidates", M, |n| (0..n / 16).map(|n| format!("{{\"count\":{n}}} ")).collect(), reply, "different JSON values"),
    case("reply of templates", M, |n| fill("{\"count\": <n>} ", n), reply, "no JSON found"),
    case("reply of citations", M, |n| fill("see [1] ", n) + "so: [4, 5]", numbers, "<[4, 5]>"),
    case("verdict of labels", M, |n| fill("Grade: A ", n) + ".", grade, "<Correct>"),
    case("verdict of bare labels", M, |n| fill("grade\n", n), grade, "no verdict found"),
    case("verdict of brackets", M, |n| fill("[[{\"(", n) + "\n.", grade, "no verdict found"),
    case("verdict of quotes and cues", M, |n| fill("if \"A\" or ", n), grade, "no verdict found"),
    case("verdict of one sentence", M, |n| fill("so B and ", n) + "so it is B", grade, "<Incorrect>"),
    case("verdict of conclusions", M, |n| "[[7]]\n".to_owned() + &fill("I pick 5 (a) ", n), rate, "<7.0>"),
    case("verdict of markers", M, |n| fill("[[7]] ", n), rate, "<7.0>"),
    case("verdict of scales", M, |n| fill("rating: 7 on a 1-10 scale, ", n), rate, "<7.0>"),
    case("verdict of objects", M, |n| fill("{\"rating\": \"7\"}", n), rate, "<7.0>"),
    case("verdict of afterthoughts", M, |n| "[[7]]\n".to_owned() + &fill("Wait: 7 ", n), rate, "<7.0>"),
    case("verdict of digits", M, |n| "[[7]]\nWait ".to_owned() + &fill("0", n), rate, "<7.0>"),
    case("verdict of tags", M, |n| fill("</think>*_", n) + "A", grade, "<Correct>"),
];
